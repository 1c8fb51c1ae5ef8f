"""What a move costs the server at step 10,000, against step 100."""

import itertools
import time

from kifu_service.storage.events import StepMapper
from tests.benchmarks.opening import forget
from tests.benchmarks.report import RUNS, at_most, in_turns, table, times
from tests.support.long_games import HISTORIES, Served

SMOKE = {"late": 150, "moves": 10, "runs": 1}
EARLY, MUST, GOAL = 100, 1.2, 1
NOISE = 0.03  # two timings of the same work differ by this much


def costs(game, options, pass_time, late, moves):
    """Microseconds a move in a young game and in an old one, which move in turns."""
    games, took = {}, {"early": 0.0, "late": 0.0}
    for name, length in (("early", EARLY), ("late", late)):
        games[name] = Served(game, options)
        while games[name].game.length < length:
            pass_time(games[name])
            games[name].game.collect_events()
    forget(game)  # or the young game would find its steps encoded already, by the old one
    orders = itertools.cycle([("early", "late"), ("late", "early")])
    for order in itertools.islice(orders, moves):
        for name in order:
            began = time.process_time()
            games[name].move()
            for event in games[name].game.collect_events():
                StepMapper().to_stored_event(event)
            took[name] += time.process_time() - began
    return {name: seconds / moves * 1e6 for name, seconds in took.items()}


def measure(late=10_000, moves=200, runs=RUNS):
    works = {name: lambda how=how: costs(*how, late, moves) for name, how in HISTORIES.items()}
    return in_turns(works, runs)


def markdown(figures):
    rows = []
    for name, each in figures.items():
        ratio = each["late"] / each["early"]
        verdict = at_most(ratio, MUST, GOAL + NOISE)
        rows.append([name, *each.values(), times(ratio), f"{MUST}×", f"{GOAL}×", verdict])
    costs = ("µs a move from step 100", "from step 10,000", "ratio")
    return table(("game", *costs, "at most", "goal", "verdict"), *rows)
