"""Where the winners of Lacrimosa get their points, which `kifu simulate` does not break down."""

import json
from collections import Counter

from kifu_catalog import games
from kifu_domain.games.lacrimosa import RULES, facts, state
from kifu_domain.games.lacrimosa.content import bonuses
from kifu_domain.games.lacrimosa.play import scoring
from kifu_domain.kit import RESULT
from kifu_sim.playout import Playout

SOURCES = {
    bonuses.Sets: "sets",
    bonuses.Suites: "sets",
    bonuses.Spending: "spending",
    bonuses.Matching: "patrons",
}


def main_source(t, seat):
    """What scored a seat the most, printed points aside."""
    held, parts = scoring.cards_of(t, seat), scoring.breakdown(t, seat)
    points = Counter(track=parts.track, coins=parts.coins)
    for card in held:
        if card.bonus:
            points[SOURCES[type(card.bonus)]] += card.bonus.worth(held, t[state.SPENT][seat])
    return points.most_common(1)[0][0]


def measure(count=1000):
    pack = games.content_of(RULES)
    sources, used, with_a_finisher = Counter(), set(), 0
    for seed in range(count):
        playout = Playout(RULES, pack, [RULES.smart_bot(seed) for _ in range(4)], seed)
        told = [fact for step in playout.steps() for fact, _ in step.told]
        used |= {f.card for f in told if isinstance(f, facts.CardShown | facts.ScoreCardGained)}
        t = playout.table
        sources.update(main_source(t, seat) for seat in t.value(RESULT).winners)
        with_a_finisher += bool(t.value(state.FINISHERS))
    return {
        "games": count,
        "share_of_games_in_which_a_pawn_finishes": with_a_finisher / count,
        "cards_never_used": len(pack.actions) + len(pack.score_cards) - len(used),
        **{
            f"share_of_wins_by_{source}": round(wins / sources.total(), 3)
            for source, wins in sources.most_common()
        },
    }


if __name__ == "__main__":
    print(json.dumps(measure(), indent=2))
