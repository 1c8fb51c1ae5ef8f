"""Other tables' moves and CreateTable, while spectators read a long game as fast as they can."""

import itertools
import multiprocessing
import os
import statistics
import tempfile
import time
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
# What the spectators ask for. Audits come last, since one that has begun outlasts its caller.
CROWDS = {"past views": (2,), "exports": (1,), "audits, exports and past views": (2, 1, 0)}


def spectate(channel, game_id, steps, kind, answered):
    """Ask until the channel closes. Answers stay as bytes, so that the time goes to asking."""
    random = Random()
    while True:
        method, request = [
            ("GetAudit", api.GetAuditRequest(game_id=game_id)),
            ("ExportRecord", api.ExportRecordRequest(game_id=game_id)),
            ("GetView", api.GetViewRequest(game_id=game_id, step=random.randrange(steps))),
        ][kind]
        for _ in channel.unary_stream(f"/kifu.v1.KifuService/{method}")(
            request.SerializeToString()
        ):
            pass
        with answered.get_lock():
            answered[kind] += 1


def crowd(port, game_id, steps, kinds, stop, answered):
    os.nice(5)  # real spectators have machines of their own
    options = [("grpc.max_receive_message_length", -1)]
    channels = [grpc.insecure_channel(f"{host}:{port}", options) for host in HOSTS]
    places = zip(range(SPECTATORS), itertools.cycle(channels), itertools.cycle(kinds))
    with ThreadPoolExecutor(SPECTATORS) as threads:
        asking = [
            threads.submit(spectate, channel, game_id, steps, kind, answered)
            for _, channel, kind in places
        ]
        while not (stop.wait(0.1) or any(each.done() for each in asking)):
            pass
        refused = [each for each in asking if each.done()]
        for channel in channels:
            channel.close()
    for each in refused:
        each.result()


@contextmanager
def hammering(server, game, kinds):
    """Gives how many of each kind have been answered so far."""
    spawn = multiprocessing.get_context("spawn")
    stop, answered = spawn.Event(), spawn.Array("i", len(KINDS))
    arguments = (server.address.port, game.id, game.length - 1, kinds, stop, answered)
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


def one_run(location, game, seconds):
    # On a busy machine an audit can outlast the default, and a refused one would be less load.
    flags = ("--listen", "localhost:0", "--limit", "worker_seconds=600")
    with ServerProcess(location, *flags) as server, client_of(server) as client:
        client.spectate(game.id).view()
        latencies(client, seconds / 10)
        figures = {"quiet": latencies(client, seconds)}
        for name, kinds in CROWDS.items():
            with hammering(server, game, kinds) as answered:
                figures[name] = latencies(client, seconds)
                figures[name]["mib"] = sum(map(peak_mib, [server.pid, *children_of(server.pid)]))
            figures[name]["served"] = sum(answered)
    return figures


def measure(steps=10_000, seconds=10, runs=RUNS):
    with tempfile.TemporaryDirectory() as folder:
        location = str(Path(folder) / "games.db")
        game = store_long_game(location, steps, to_its_end=True)
        return in_turns({"run": lambda: one_run(location, game, seconds)}, runs)["run"]


def markdown(figures):
    quiet = figures["quiet"]
    rows = [["nothing", "", quiet["a move"], "", quiet["CreateTable"], "", "", ""]]
    for name in CROWDS:
        busy, cells = figures[name], []
        for call in quiet:
            cells += [busy[call], times(busy[call] / quiet[call])]
        slower = max(busy[call] / quiet[call] for call in quiet)
        verdict = at_most(max(slower / MOST_SLOWER, busy["mib"] / MOST_MIB), 1)
        rows.append([name, round(busy["served"]), *cells, busy["mib"], verdict])
    calls = ("a move, p99 ms", "ratio", "CreateTable, p99 ms", "ratio")
    verdict = f"verdict (at most {MOST_SLOWER}× and {MOST_MIB:,} MiB)"
    return table(("spectators ask for", "served", *calls, "peak MiB", verdict), *rows)
