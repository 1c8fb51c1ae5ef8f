"""What the benchmarks share: runs in turns, their medians, and Markdown tables with verdicts."""

import json
import os
import platform
import sqlite3
import statistics
import sys
import time
from importlib.metadata import version
from pathlib import Path

RUNS = 3
MISSED = "**missed**"


def in_turns(works, runs=RUNS):
    """Each work's median figure. They take turns, so that a busy spell slows them alike."""
    rounds = [{name: work() for name, work in works.items()} for _ in range(runs)]
    return {name: _median([each[name] for each in rounds]) for name in works}


def _median(results):
    if isinstance(results[0], dict):
        return {key: _median([each[key] for each in results]) for key in results[0]}
    return statistics.median(results)


def cpu_us(work):
    """Microseconds of CPU for each of the things that `work` says it did."""
    began = time.process_time()
    count = work()
    return (time.process_time() - began) / count * 1e6


def at_least(figure, must, goal=None):
    if figure < must:
        return MISSED
    return "goal met" if goal is not None and figure >= goal else "met"


def at_most(figure, must, goal=None):
    return at_least(-figure, -must, goal and -goal)


def table(head, *rows):
    lines = [head, ["---"] * len(head), *rows]
    return "\n".join(f"| {' | '.join(map(_cell, line))} |" for line in lines)


def _cell(value):
    if isinstance(value, float):
        return f"{value:,.0f}" if value >= 100 else f"{value:.1f}"
    return f"{value:,}" if isinstance(value, int) else value


def times(ratio):
    return f"{ratio:.2f}×"


def as_json(figures):
    return f"```json\n{json.dumps(figures, indent=2)}\n```"


def machine():
    info = Path("/proc/cpuinfo")
    lines = info.read_text().splitlines() if info.exists() else []
    named = [line.partition(":")[2].strip() for line in lines if line.startswith("model name")]
    memory = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES") / 2**30
    return (
        f"{named[0] if named else platform.machine()}, {os.cpu_count()} cores, {memory:.0f} GiB,"
        f" {platform.system()}; Python {platform.python_version()}, grpcio {version('grpcio')},"
        f" SQLite {sqlite3.sqlite_version}, python-chess {version('chess')}"
    )


def progress(text):
    print(text, file=sys.stderr, flush=True)
