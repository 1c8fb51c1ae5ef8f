"""How often `kifu investigate` flags an honest league, and a player who helps another."""

import copy
import itertools
from collections import Counter, defaultdict
from random import Random

from kifu_catalog import games
from kifu_catalog.bots import load_bot
from kifu_domain.bots import Bot
from kifu_domain.kit.common import Player
from kifu_replays.investigate import investigate, summarize
from kifu_replays.record import Record
from kifu_sim.playout import Playout
from tests.benchmarks.report import at_least, at_most, table
from tests.support.recording import chained

SMOKE = {"names": ("rising-sun",), "leagues": 1, "pool": 1, "most_games": 2}
STYLES = ("opportunist", "smart", "honest", "treacherous") * 2
HELPER, PARTNER = 0, 1
# By case: how often the helper helps, the games in a season, and Rising Sun's target.
CASES = {
    "honest, 16 games": (0, 16, 0.05),
    "honest, 40 games": (0, 40, 0.05),
    "always helps, 16 games": (1, 16, 0.9),
    "helps half the time, 40 games": (0.5, 40, 0.8),
}


class Helper(Bot):
    """Plays as its inner bot does, but often only among the moves that are best for a partner."""

    def __init__(self, inner, partner, rate, seed):
        super().__init__(seed)
        self.inner, self.partner, self.rate = inner, partner, rate

    def negotiate(self, t, seat):
        return self.inner.negotiate(t, seat)

    def choose(self, prompt):
        t, own = prompt.table, self.inner.choose(prompt)
        if self.random.random() >= self.rate:
            return own
        moves = (own, *prompt.moves)
        good = {move: t.rules.impact(t, prompt.seat, move).get(self.partner, 0) for move in moves}
        if good[own] == max(good.values()):
            return own
        narrowed = copy.copy(prompt)
        narrowed.moves = [move for move in good if good[move] == max(good.values())]
        chosen = self.inner.choose(narrowed)
        return chosen if chosen in narrowed.moves else narrowed.moves[0]


def season(random, count):
    """Rounds of two tables of four, at which everyone meets everyone about as often."""
    met, tables = Counter(), []
    while len(tables) < count:
        orders = [random.sample(range(8), 8) for _ in range(20)]
        rounds = [(order[:4], order[4:]) for order in orders]
        pairs = [
            [p for at in each for p in itertools.combinations(sorted(at), 2)] for each in rounds
        ]
        best = min(range(20), key=lambda at: sum(met[pair] for pair in pairs[at]))
        met.update(pairs[best])
        tables += rounds[best]
    return tables[:count]


def played(rules, members, rate, seed):
    """The record of a game between members, in seat order."""
    bots = [
        load_bot(STYLES[member], rules, seed * 10 + seat) for seat, member in enumerate(members)
    ]
    if rate and {HELPER, PARTNER} <= set(members):
        seat = members.index(HELPER)
        bots[seat] = Helper(bots[seat], members.index(PARTNER), rate, seed)
    play = Playout(rules, games.content_of(rules), bots, seed)
    return Record(f"game{seed}", chained([*play.opening, *play.steps()], rules, 4, f"game{seed}"))


class Pool:
    """Games by the styles at their table. Leagues draw on it, each with its own members' names."""

    def __init__(self, rules, size):
        self.rules, self.size, self.games = rules, size, defaultdict(dict)
        self.seeds = itertools.count()

    def league(self, random, rate, count):
        used, summaries = defaultdict(set), []
        for members in season(random, count):
            helps = rate if {HELPER, PARTNER} <= set(members) else 0
            role = {m: (STYLES[m], bool(helps) and m in (HELPER, PARTNER)) for m in members}
            key = (helps, *sorted(role.values()))
            free = [at for at in range(max(self.size, len(used[key]) + 1)) if at not in used[key]]
            used[key].add(at := random.choice(free))
            if at not in self.games[key]:
                summary = summarize(played(self.rules, members, helps, next(self.seeds)))
                self.games[key][at] = summary, [role[member] for member in members]
            summary, roles = self.games[key][at]
            seats = zip(
                sorted(range(4), key=roles.__getitem__), sorted(members, key=role.get), strict=True
            )
            players = {seat: [(0, Player(f"P{member}"))] for seat, member in seats}
            summaries.append(summary._replace(players=players))
        return summaries


def share_flagged(pool, rate, count, leagues):
    hits = 0
    for seed in range(leagues):
        pairs = investigate(pool.league(Random(f"{rate} {count} {seed}"), rate, count)).pairs
        flagged = [set(pair.players) for pair in pairs if pair.flagged]
        hits += {f"P{HELPER}", f"P{PARTNER}"} in flagged if rate else bool(flagged)
    return hits / leagues


def measure(
    names=("rising-sun", "l5r", "res-arcana", "lacrimosa"), leagues=100, pool=16, most_games=40
):
    pools = {name: Pool(games.find(name), pool) for name in names}
    return {
        name: {
            case: share_flagged(pools[name], rate, min(count, most_games), leagues)
            for case, (rate, count, _) in CASES.items()
        }
        for name in names
    }


def markdown(figures):
    rows = []
    for name, shares in figures.items():
        cells = []
        for case, (rate, _, target) in CASES.items():
            verdict = (at_least if rate else at_most)(shares[case], target)
            is_judged = not rate or name == "rising-sun"
            cells.append(f"{shares[case]:.0%}" + (f" ({verdict})" if is_judged else ""))
        rows.append([name, *cells])
    return table(("leagues flagged", *CASES), *rows)
