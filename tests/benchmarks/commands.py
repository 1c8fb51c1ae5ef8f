"""How soon `kifu --help` answers, and how many cores the long commands keep busy."""

import os
import subprocess
import tempfile
import time
from functools import partial
from pathlib import Path

from tests.benchmarks.report import RUNS, at_most, in_turns, table
from tests.benchmarks.stores import GAME
from tests.support.recording import record_of
from tests.support.serving import KIFU

SMOKE = {"games": 1, "runs": 1}
HELP, MOST_MS = "`kifu --help`", 300


def run(*arguments):
    began, before = time.perf_counter(), os.times()
    subprocess.run([*KIFU, *map(str, arguments)], check=True, capture_output=True)
    seconds, after = time.perf_counter() - began, os.times()
    used = after.children_user + after.children_system
    used -= before.children_user + before.children_system
    return {"ms": seconds * 1e3, "cores": used / seconds}


def measure(games=400, runs=RUNS):
    with tempfile.TemporaryDirectory(prefix="kifu-bench-") as folder:
        files = [Path(folder, f"{seed}.kifu") for seed in range(games)]
        for seed, file in enumerate(files):
            record_of(GAME, 4, seed).write(file)
        simulate = ("simulate", GAME, "--games", 4 * games)
        works = {
            HELP: partial(run, "--help"),
            f"`kifu {' '.join(map(str, simulate))}`": partial(run, *simulate),
            f"`kifu verify` of {games:,} records": partial(run, "verify", *files),
        }
        return in_turns(works, runs)


def markdown(figures):
    judged = {HELP: [f"{MOST_MS} ms", at_most(figures[HELP]["ms"], MOST_MS)]}
    rows = [[name, *each.values(), *judged.get(name, ["", ""])] for name, each in figures.items()]
    return table(("command", "ms", "cores kept busy", "at most", "verdict"), *rows)
