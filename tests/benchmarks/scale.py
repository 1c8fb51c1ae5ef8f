"""Many open games and connected seats: the server's memory, its start-up, and its disk."""

import asyncio
import resource
import sqlite3
import statistics
import time
from contextlib import closing
from functools import partial
from pathlib import Path

from kifu_service import loop
from kifu_service.bench.load import Load
from kifu_service.bench.process import ServerProcess
from tests.benchmarks.report import at_most, in_turns, table, times
from tests.benchmarks.stores import absent, scripts, stores

SMOKE = {"games": 10, "seats": 8, "soak": 0.3, "starts": 1, "prepared": 100}
MOST_MIB = 1024
# "Flat" and "no slower" leave this much for noise.
MOST_GROWTH, MOST_SLOWING = 1.05, 1.1
OPENING_MOVES, AT_ONCE, SAMPLES = 2, 32, 15
SEATING_SECONDS = 0.04  # for each table: all connect and join before any has moved


def mib(server, field="VmRSS"):
    lines = Path(f"/proc/{server.pid}/status").read_text().splitlines()
    return next(int(line.split()[1]) for line in lines if line.startswith(field)) / 1024


async def open_games(load, count):
    """Games that are seated and begun, and whose players then leave."""
    left = iter(range(count))

    async def keep_opening():
        for _ in left:
            await load.play(OPENING_MOVES)

    await loop.run_together(*(keep_opening() for _ in range(AT_ONCE)))


async def soak_in(load, server, tables, seconds):
    """Memory in the middle and last thirds of a soak. In the first, the caches fill."""
    samples = []
    async with load.running(tables):
        await asyncio.sleep(tables * SEATING_SECONDS)
        for _ in range(SAMPLES):
            samples.append(((await load.sample(seconds / SAMPLES)).moves, mib(server)))
    moves, memory = zip(*samples, strict=True)
    return {
        "moves": sum(moves),
        "middle_mib": statistics.median(memory[SAMPLES // 3 : -SAMPLES // 3]),
        "last_mib": statistics.median(memory[-SAMPLES // 3 :]),
        "peak_mib": mib(server, "VmHWM"),
    }


def start_up(database):
    began = time.perf_counter()
    with ServerProcess(database):
        return time.perf_counter() - began


def stored(fresh, database):
    """How many steps are stored, and the bytes of those alone and of the whole database."""
    query = "SELECT COUNT(*), SUM(LENGTH(state)) FROM kifu_events"
    if "://" in database:
        size = "SELECT SUM(pg_total_relation_size(relid))::bigint FROM pg_stat_user_tables"
        return [*fresh.postgres.run(query, database)[0], *fresh.postgres.run(size, database)[0]]
    with closing(sqlite3.connect(database)) as connection:
        return [*connection.execute(query).fetchone(), Path(database).stat().st_size]


def on_disk(fresh, kind, games, count):
    """Bytes for each step of whole games, of which the first step holds the content pack."""
    database = fresh.new(kind)
    with ServerProcess(database) as server:
        load = Load([server], games)
        loop.run(loop.run_together(*(load.play() for _ in range(count))))
    steps, own, whole = stored(fresh, database)
    return {"step_bytes": own / steps, "disk_bytes": whole / steps}


def on_store(fresh, kind, prepared, games, seats, soak, starts):
    few, many = fresh.new(kind), fresh.new(kind)
    with ServerProcess(few) as server:
        loop.run(open_games(Load([server], prepared), games // 10))
    with ServerProcess(many) as server:
        load = Load([server], prepared)
        loop.run(open_games(load, games))
        figures = {"games": games, "seats": seats, "seconds": soak}
        figures |= loop.run(soak_in(load, server, seats // 4, soak))
    works = {"few_start": partial(start_up, few), "many_start": partial(start_up, many)}
    return figures | in_turns(works, starts) | on_disk(fresh, kind, prepared, games // 100 + 1)


def measure(games=10_000, seats=1_000, soak=75, starts=21, prepared=54_000):
    files, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(files, 2 * seats), most))
    with stores() as fresh:
        sizes = (scripts(prepared), games, seats, soak, starts)
        return {kind: on_store(fresh, kind, *sizes) for kind in fresh.kinds}


def markdown(figures):
    def row(title, cell, target="", judge=None):
        cells = [cell(each) for each in figures.values()]
        verdict = at_most(max(cells), judge) if judge else ""
        return [title, *(map(times, cells) if "×" in target else cells), target, verdict]

    games, seats, seconds = (next(iter(figures.values()))[k] for k in ("games", "seats", "seconds"))
    return table(
        ("measure", *figures, "at most", "verdict"),
        row(
            f"peak MiB, with {games:,} open games and {seats:,} connected seats",
            lambda each: each["peak_mib"],
            f"{MOST_MIB:,}",
            MOST_MIB,
        ),
        row(f"moves in a soak of {seconds} s", lambda each: each["moves"]),
        row("MiB in its middle third", lambda each: each["middle_mib"]),
        row(
            "its last third against that",
            lambda each: each["last_mib"] / each["middle_mib"],
            f"{MOST_GROWTH}×",
            MOST_GROWTH,
        ),
        row(f"start-up ms, with {games // 10:,} games", lambda each: each["few_start"] * 1e3),
        row(
            "start-up after the soak against that",
            lambda each: each["many_start"] / each["few_start"],
            f"{MOST_SLOWING}×",
            MOST_SLOWING,
        ),
        row("bytes stored for each step", lambda each: each["step_bytes"]),
        row("the same on disk, with indexes and projections", lambda each: each["disk_bytes"]),
    ) + absent(figures)
