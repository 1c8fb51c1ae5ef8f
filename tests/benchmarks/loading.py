"""What it costs to load a game and to show a past view at step 10,000, against step 1,000."""

import tempfile
import time
from pathlib import Path

from kifu_domain.kit import SPECTATOR
from kifu_service.server import checkpoints, history
from kifu_service.server.limits import Limits
from kifu_service.server.workers import WorkerContext
from tests.benchmarks.report import RUNS, at_most, in_turns, table, times
from tests.support.long_games import HISTORIES, store_long_game

SMOKE = {"early": 210, "late": 420, "runs": 1}
MUST, SAMPLES = 2, 20


def load(context, game_id, step):
    """With the look-up that a game's first command makes."""
    game = context.app.repository.get(game_id, version=step)
    game.applied_command("seat", 0, "key")


def view(context, game_id, step):
    history.past_view(context, game_id, step, SPECTATOR)


def costs(work, context, game_id, ends):
    """The mean milliseconds at steps that lie evenly between two checkpoints."""
    took = dict.fromkeys(ends, 0.0)
    for back in range(0, checkpoints.INTERVAL, checkpoints.INTERVAL // SAMPLES):
        for name, end in ends.items():
            began = time.process_time()
            work(context, game_id, end - back)
            took[name] += (time.process_time() - began) * 1000 / SAMPLES
    return took


def measure(early=1_000, late=10_000, runs=RUNS):
    figures, ends = {}, {"early": early, "late": late}
    for name, how in HISTORIES.items():
        with tempfile.TemporaryDirectory() as folder:
            location = str(Path(folder) / "games.db")
            game_id = store_long_game(location, late + 1, how).id
            context = WorkerContext(location, Limits())
            history.build_checkpoints(context, game_id)
            works = {
                what: lambda work=work, on=(context, game_id): costs(work, *on, ends)
                for what, work in (("loading", load), ("a past view", view))
            }
            figures[name] = in_turns(works, runs)
    return figures


def markdown(figures):
    rows = []
    for game, works in figures.items():
        for work, each in works.items():
            ratio = each["late"] / each["early"]
            rows.append(
                [game, work, *each.values(), times(ratio), f"{MUST}×", at_most(ratio, MUST)]
            )
    head = ("game", "work", "ms at step 1,000", "at step 10,000", "ratio", "at most", "verdict")
    return table(head, *rows)
