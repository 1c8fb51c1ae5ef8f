"""What a move of the Python client's `turns()` costs the server, against the first release."""

import os
import subprocess
import sys
import time
from functools import partial
from pathlib import Path

from kifu.v1 import service_pb2 as api
from kifu_service.bench.grpc_connection import GrpcConnection
from kifu_service.bench.process import ServerProcess, cpu_seconds
from kifu_service.bench.seats import BrowserSeat, PythonSeat
from tests.benchmarks import release
from tests.benchmarks.report import RUNS, at_most, in_turns, table, times
from tests.benchmarks.stores import SQLITE, TABLES, load, stores

SMOKE = {"tables": 2, "seconds": 0.2, "warm_up": 0, "runs": 1, "with_release": False}
MOST_CPU, GOAL = 0.5, 0.3
PLAYERS = Path(__file__).with_name("random_players.py")
DRIVER, REAL, OLD = "the driver", "the clients themselves", "the driver, as the release's client"


class ReleaseSeat(BrowserSeat):
    """The first release's `turns()`, which watches with views, and makes a call for each move."""

    connect = GrpcConnection.to
    uses_web = False

    async def follow(self, receive):
        await self.look()
        watch = api.WatchRequest(game_id=self.connection.game_id)
        self.connection.open("Watch", watch.SerializeToString(), self.token, receive, is_last=True)


def real_clients(database, tables, seconds, warm_up, env=None):
    with ServerProcess(database, env=env) as server:
        command = [sys.executable, "-P", PLAYERS, str(server.address), str(tables)]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        with subprocess.Popen(command, env=os.environ | (env or {}), **pipes) as players:

            def sample():
                print(file=players.stdin, flush=True)
                return int(players.stdout.readline()), cpu_seconds(server.pid), time.monotonic()

            while not sample()[0]:
                time.sleep(0.05)
            time.sleep(warm_up)
            first = sample()
            time.sleep(seconds)
            while (last := sample())[0] == first[0]:
                time.sleep(0.05)
    moves, cpu, took = (after - before for before, after in zip(first, last, strict=True))
    return {"moves_per_second": moves / took, "server_cpu_us": cpu / moves * 1e6}


def measure(tables=TABLES, seconds=10, warm_up=5, runs=RUNS, with_release=True):
    with stores(with_postgres=False) as fresh, release.environment(with_release) as env:

        def run(work, **options):
            return work(fresh.new(SQLITE), tables, seconds, warm_up, **options)

        works = {
            (DRIVER, "now"): partial(run, load, seat=PythonSeat),
            (REAL, "now"): partial(run, real_clients),
            (OLD, "now"): partial(run, load, seat=ReleaseSeat),
        }
        if env:
            works[DRIVER, "release"] = partial(run, load, seat=ReleaseSeat, env=env)
            works[REAL, "release"] = partial(run, real_clients, env=env)
        return in_turns(works, runs)


def markdown(figures):
    head = ("load", "moves/s", "server µs a move", "the release's moves/s", "its µs", "ratio")
    rows = []
    for name in (DRIVER, REAL, OLD):
        now, old = figures[name, "now"], figures.get((DRIVER if name == OLD else name, "release"))
        row = [name, now["moves_per_second"], now["server_cpu_us"], "", "", "", ""]
        if old:
            ratio = now["server_cpu_us"] / old["server_cpu_us"]
            verdict = "" if name == OLD else at_most(ratio, MOST_CPU, GOAL)
            row[3:] = [old["moves_per_second"], old["server_cpu_us"], times(ratio), verdict]
        rows.append(row)
    text = table((*head, f"verdict (at most {MOST_CPU}×, goal {GOAL}×)"), *rows)
    is_compared = (DRIVER, "release") in figures
    return text if is_compared else f"{text}\n\nThe release was not measured: {release.MISSING}"
