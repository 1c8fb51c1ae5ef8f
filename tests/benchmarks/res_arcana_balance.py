"""How games of Res Arcana are won, which `kifu simulate` does not break down."""

import json
from collections import Counter

from kifu_catalog import games
from kifu_domain.games.res_arcana import RULES, facts, state
from kifu_domain.games.res_arcana.play.scoring import points_of
from kifu_domain.kit import RESULT
from kifu_sim.playout import Playout

WAYS = {
    **dict.fromkeys(("creature", "artifact", "place", "spell", "kinds", "art"), "front_line"),
    **dict.fromkeys(("gold", "elixir", "death", "power", "hand"), "hoarding"),
    **dict.fromkeys(("converted", "retired"), "spent_cards"),
    **dict.fromkeys(("life", "wounds"), "life"),
}
NOTABLE = 3  # points


def way_of(t, seat):
    """What gave a seat the most points that were not printed, if that was a notable number."""
    points = Counter(printed_points=NOTABLE - 1)
    for card in map(t.content.cards.get, t[state.FRONT][seat]):
        for score in card.scores + card.end_scores:
            points[WAYS[score.tally]] += points_of(t, seat, score)
    return points.most_common(1)[0][0]


def measure(count=1000):
    pack = games.content_of(RULES)
    ways, played, ties = Counter(), set(), 0
    for seed in range(count):
        playout = Playout(RULES, pack, [RULES.smart_bot(seed) for _ in range(4)], seed)
        told = [fact for step in playout.steps() for fact, _ in step.told]
        played |= {fact.card for fact in told if isinstance(fact, facts.Played)}
        t = playout.table
        result = t.value(RESULT)
        ways.update(way_of(t, seat) for seat in result.winners)
        reached = [result.scores[seat] for seat in t.value(state.REACHED)]
        ties += reached.count(max(reached, default=0)) > 1
    return {
        "games": count,
        "cards_never_played": len(pack.cards) - len(played),
        "share_decided_by_who_got_there_first": ties / count,
        **{f"share_won_by_{way}": round(n / ways.total(), 3) for way, n in ways.most_common()},
    }


if __name__ == "__main__":
    print(json.dumps(measure(), indent=2))
