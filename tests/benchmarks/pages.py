"""Writing the page of a long game, against the first release."""

import os
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

from kifu_replays.record import seal_record
from tests.benchmarks import release
from tests.benchmarks.replay import SIZES, long_game
from tests.benchmarks.report import RUNS, at_most, in_turns, table, times
from tests.support.recording import GAME_ID, SERVER_KEY

SMOKE = {"steps": 30, "runs": 1, "with_release": False}
MOST, GOAL = 0.25, 0.1


def measure(steps=SIZES[-1], runs=RUNS, with_release=True):
    with tempfile.TemporaryDirectory() as folder, release.environment(with_release) as env:
        seal_record(GAME_ID, long_game(steps, version=1), SERVER_KEY).write(Path(folder, "g.kifu"))

        def write(env):
            command = [sys.executable, "-m", "kifu_service", "replay", "g.kifu", "--html", "g.html"]
            began = time.perf_counter()
            subprocess.run(
                command, cwd=folder, env=os.environ | env, capture_output=True, check=True
            )
            seconds = time.perf_counter() - began
            Path(folder, "g.html").unlink()
            return seconds

        works = {"now": partial(write, {})} | ({"release": partial(write, env)} if env else {})
        return in_turns(works, runs) | {"steps": steps}


def markdown(figures):
    head = ("steps", "seconds", "the release's", "ratio", "at most", "goal", "verdict")
    row = [figures["steps"], figures["now"], "", "", f"{MOST}×", f"{GOAL}×", ""]
    if "release" not in figures:
        return f"{table(head, row)}\n\nThe release was not measured: {release.MISSING}"
    ratio = figures["now"] / figures["release"]
    row[2], row[3], row[6] = figures["release"], times(ratio), at_most(ratio, MOST, GOAL)
    return table(head, row)
