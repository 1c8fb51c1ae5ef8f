"""Other tables' moves and CreateTable, while spectators read a long game as fast as they can."""

import itertools
import multiprocessing
import os
import statistics
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from random import Random

import grpc

from kifu.v1 import service_pb2 as api
from kifu_service.bench.process import ServerProcess
from tests.benchmarks.report import RUNS, at_most, in_turns, table, times
from tests.support.long_games import store_long_game
from tests.support.processes import children_of, peak_mib
from tests.support.serving import client_of, seated

SMOKE = {"steps": 30, "seconds": 0.3, "runs": 1}
MOST_SLOWER, MOST_MIB = 3, 1024
SPECTATORS, PAUSE_SECONDS = 12, 0.005
HOSTS = ("127.0.0.1", "[::1]")
KINDS = ("audits", "exports", "past views")


def spectate(target, game_id, steps, kind, stop, answered):
    """Answers stay as bytes, so that the machine's time goes to asking."""
    random = Random(kind)
    with grpc.insecure_channel(target, [("grpc.max_receive_message_length", -1)]) as channel:
        while not stop.is_set():
            method, request = [
                ("GetAudit", api.GetAuditRequest(game_id=game_id)),
                ("ExportRecord", api.ExportRecordRequest(game_id=game_id)),
                ("GetView", api.GetViewRequest(game_id=game_id, step=random.randrange(steps))),
            ][kind]
            call = channel.unary_stream(f"/kifu.v1.KifuService/{method}")
            for _ in call(request.SerializeToString()):
                pass
            with answered.get_lock():
                answered[kind] += 1


def crowd(port, game_id, steps, stop, answered):
    os.nice(5)  # real spectators have machines of their own
    with ThreadPoolExecutor(SPECTATORS) as threads:
        asking = [
            threads.submit(
                spectate, f"{HOSTS[at % 2]}:{port}", game_id, steps, at % 3, stop, answered
            )
            for at in range(SPECTATORS)
        ]
        for each in asking:
            each.result()


@contextmanager
def hammering(server, game):
    """Gives how many of each kind have been answered so far."""
    spawn = multiprocessing.get_context("spawn")
    stop, answered = spawn.Event(), spawn.Array("i", len(KINDS))
    arguments = (server.address.port, game.id, game.length - 1, stop, answered)
    process = spawn.Process(target=crowd, args=arguments)
    process.start()
    try:
        while process.is_alive() and not any(answered):
            time.sleep(0.01)
        yield answered
    finally:
        stop.set()
        process.join()
    assert process.exitcode == 0, "A spectator was refused."


def latencies(client, seconds):
    """The p99 in ms of moves and of CreateTable, which take turns."""
    took, players = {"a move": [], "CreateTable": []}, None

    def timed(name, call, *arguments):
        time.sleep(PAUSE_SECONDS)
        began = time.perf_counter()
        call(*arguments)
        took[name].append((time.perf_counter() - began) * 1000)

    until = time.monotonic() + seconds
    for turn in itertools.count():
        if turn > 1 and time.monotonic() > until:
            break
        if not (waiting := players and players[0].view().waiting):
            players = seated(client, "rising-sun", 4, guest=True)[1]
            waiting = players[0].view().waiting
        player = players[waiting[0].seat]
        timed("a move", player.act, player.view().prompt.choices[0])
        timed("CreateTable", client.create_table, "rising-sun", 4)
    return {
        name: statistics.quantiles(each, n=100, method="inclusive")[-1]
        for name, each in took.items()
    }


def measure(steps=10_000, seconds=15, runs=RUNS):
    peaks, served = [], Counter()
    with tempfile.TemporaryDirectory() as folder:
        location = str(Path(folder) / "games.db")
        game = store_long_game(location, steps, to_its_end=True)
        with (
            ServerProcess(location, "--listen", "localhost:0") as server,
            client_of(server) as client,
        ):

            def busy():
                with hammering(server, game) as answered:
                    figures = latencies(client, seconds)
                    peaks.append(sum(map(peak_mib, [server.pid, *children_of(server.pid)])))
                served.update(dict(zip(KINDS, answered, strict=True)))
                return figures

            latencies(client, seconds / 10)
            figures = in_turns({"quiet": lambda: latencies(client, seconds), "busy": busy}, runs)
    return figures | {"mib": max(peaks), "served": dict(served)}


def markdown(figures):
    rows = []
    for name, quiet in figures["quiet"].items():
        busy = figures["busy"][name]
        verdict = at_most(busy / quiet, MOST_SLOWER)
        rows.append([f"p99 ms of {name}", quiet, busy, times(busy / quiet), "3×", verdict])
    mib = figures["mib"]
    rows.append(["peak MiB of all processes", "", mib, "", MOST_MIB, at_most(mib, MOST_MIB)])
    head = ("measure", "quiet", "with spectators", "ratio", "at most", "verdict")
    served = ", ".join(f"{count:,} {kind}" for kind, count in figures["served"].items())
    return f"{table(head, *rows)}\n\nThe spectators were served {served}."
