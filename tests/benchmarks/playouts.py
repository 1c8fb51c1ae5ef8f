"""Random playouts in process, legal moves included, beside python-chess."""

import itertools
import math
import time
from collections import Counter

from kifu_catalog import games
from tests.benchmarks import yardstick
from tests.benchmarks.report import RUNS, at_least, in_turns, table, times
from tests.support.recording import playout

SMOKE = {"moves": 50, "runs": 1}
CHESS, MUST, GOAL = "python-chess", 1, 2


def lengths(game):
    """Play whole games without end, set-up included, and give the moves of each."""
    for seed in itertools.count():
        yield sum(1 for _ in playout(game, games.find(game).usual_seats, seed).steps())


def one_run(played, moves):
    """Whichever has made the fewest moves plays its next game, so a busy spell slows all alike."""
    made, took = dict.fromkeys(played, 0), Counter()
    while made[name := min(made, key=made.get)] < moves:
        began = time.process_time()
        made[name] += next(played[name])
        took[name] += time.process_time() - began
    return {name: 1e6 * took[name] / made[name] for name in played}


def measure(moves=60_000, runs=RUNS):
    """Microseconds a move."""
    played = {CHESS: (board.ply() for board in yardstick.random_games(math.inf))}
    played |= {game: lengths(game) for game in games.names()}
    for each in played.values():
        next(each)  # reads its pack
    return in_turns({"all": lambda: one_run(played, moves)}, runs)["all"]


def markdown(figures):
    rows = []
    for game, took in figures.items():
        ratio = figures[CHESS] / took
        judged = [times(ratio), f"{MUST}×", f"{GOAL}×", at_least(ratio, MUST, GOAL)]
        rows.append([game, 1e6 / took, took, *([""] * 4 if game == CHESS else judged)])
    head = ("game", "moves/s", "µs a move", "against python-chess", "must reach", "goal", "verdict")
    return table(head, *rows)
