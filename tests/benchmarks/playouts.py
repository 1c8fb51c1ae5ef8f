"""Random playouts in process, legal moves included, beside python-chess."""

import itertools
from functools import partial

from kifu_catalog import games
from tests.benchmarks import yardstick
from tests.benchmarks.report import RUNS, at_least, cpu_us, in_turns, table, times
from tests.support.recording import playout

SMOKE = {"moves": 50, "runs": 1}
CHESS, MUST, GOAL = "python-chess", 1, 2


def play(game, seeds, moves):
    """Whole games, set-up included, with at least so many moves in all."""
    seats, made = games.find(game).usual_seats, 0
    while made < moves:
        made += sum(1 for _ in playout(game, seats, next(seeds)).steps())
    return made


def measure(moves=30_000, runs=RUNS):
    """Microseconds a move."""
    works = {CHESS: partial(cpu_us, partial(yardstick.play, moves))}
    for game in games.names():
        seeds = itertools.count()
        play(game, seeds, 1)  # reads its pack
        works[game] = partial(cpu_us, partial(play, game, seeds, moves))
    return in_turns(works, runs)


def markdown(figures):
    rows = []
    for game, took in figures.items():
        ratio = figures[CHESS] / took
        judged = [times(ratio), f"{MUST}×", f"{GOAL}×", at_least(ratio, MUST, GOAL)]
        rows.append([game, 1e6 / took, took, *([""] * 4 if game == CHESS else judged)])
    head = ("game", "moves/s", "µs a move", "against python-chess", "must reach", "goal", "verdict")
    return table(head, *rows)
