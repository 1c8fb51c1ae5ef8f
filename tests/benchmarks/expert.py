"""The expert against the smart bot at two seats. Each deal is played from both seats."""

import statistics
import time
from random import Random

from kifu_catalog import games
from kifu_domain.bots import win_chances
from kifu_domain.bots.expert import Expert
from kifu_sim.playout import Playout
from tests.benchmarks import report

SMOKE = {"pairs": 2, "effort": 0.01, "names": ("rising-sun",)}
MUST = {"rising-sun": 70, "lacrimosa": 60, "res-arcana": 60, "l5r": 60}
GAMES, GOAL, MOST_SECONDS = 200, 80, 0.5
FIRST_SEED = 3_000_000  # past those that anything was fitted or tuned to


class TimedExpert(Expert):
    slowest = 0

    def choose(self, prompt):
        began = time.process_time()
        move = super().choose(prompt)
        self.slowest = max(self.slowest, time.process_time() - began)
        return move


def play(name, seed, seat, effort=1):
    """The finished table, and the expert. A seat has the same deck whichever bot holds it."""
    rules, random = games.find(name), Random(seed)
    content = games.content_of(rules)
    brought = [rules.sample_bring(rules.prepared(content), random) for _ in range(2)]
    bots = [rules.smart_bot(seed), rules.smart_bot(seed)]
    bots[seat] = TimedExpert(seed, effort=effort)
    playout = Playout(rules, content, bots, seed, brought=brought)
    for _ in playout.steps():
        pass
    return playout.table, bots[seat]


def measure_game(name, pairs, effort):
    report.progress(name)
    began, shares, slowest = time.process_time(), [], 0
    for seed in range(FIRST_SEED, FIRST_SEED + pairs):
        played = [play(name, seed, seat, effort) for seat in (0, 1)]
        shares.append(50 * sum(win_chances(t)[seat] for seat, (t, _) in enumerate(played)))
        slowest = max(slowest, *(expert.slowest for _, expert in played))
    return {
        "games": 2 * pairs,
        "wins": statistics.mean(shares),
        "margin": 1.96 * statistics.stdev(shares) / pairs**0.5,
        "seconds": (time.process_time() - began) / pairs / 2,
        "slowest": slowest,
    }


def measure(pairs=GAMES // 2, effort=1, names=tuple(MUST)):
    return {name: measure_game(name, pairs, effort) for name in names}


def _verdict(figures, must):
    if figures["slowest"] > MOST_SECONDS or figures["wins"] < must:
        return report.MISSED
    if figures["games"] < GAMES:
        return "too few games"
    return report.at_least(figures["wins"], must, GOAL)


def markdown(figures):
    rows = [
        (
            name,
            each["games"],
            f"{each['wins']:.1f}% ± {each['margin']:.1f}",
            f"{each['seconds']:.2f}",
            f"{each['slowest']:.2f}",
            f"{MUST[name]}%",
            _verdict(each, MUST[name]),
        )
        for name, each in figures.items()
    ]
    head = ("game", "games", "expert wins", "CPU s a game", "slowest move, s", "must reach")
    return report.table((*head, "verdict"), *rows)
