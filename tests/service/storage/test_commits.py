"""Durable before told: a full disk, and calls and connections that end around a commit."""

import os
import resource
import signal
import threading
import time
from contextlib import contextmanager, suppress

import grpc
import pytest
from eventsourcing.persistence import OperationalError

from kifu import Unavailable
from kifu.v1 import deals_pb2
from kifu.v1 import service_pb2 as api
from tests.service.operating import (
    METRICS,
    assert_proven,
    commits_held,
    is_healthy,
    is_postgres,
    metrics_of,
    receipts_of,
    stored_steps,
)
from tests.service.server.api.helpers import act, command, first_move, refused
from tests.support.serving import (
    ServerProcess,
    bearer,
    client_of,
    eventually,
    play_on,
    running,
    seated,
    stub_of,
)

UNLIMITED = resource.RLIM_INFINITY


def listening(witness):
    """The steps that a watcher has been told so far, as a list that grows."""
    heard = []

    def listen():
        for update in witness.watch():
            heard.append(update)

    threading.Thread(target=listen, daemon=True).start()
    eventually(lambda: heard)
    return heard


def assert_finishes(players, heard):
    play_on(players)
    assert_proven(players[0].export(), receipts_of(players))
    stored = list(players[0].watch())
    eventually(lambda: len(heard) >= len(stored))
    assert [update.head for update in heard] == [update.head for update in stored]


@contextmanager
def small_disk(server, request):
    """No file of the database grows much more. On SQLite the server's log is hit too."""
    if not is_postgres(server.database):
        pid, size = server.process.pid, os.path.getsize(f"{server.database}-wal") + 100_000
        with server.log.open("a") as log:
            log.write(" " * size + "\n")
        resource.prlimit(pid, resource.RLIMIT_FSIZE, (size, UNLIMITED))
        yield
        resource.prlimit(pid, resource.RLIMIT_FSIZE, (UNLIMITED, UNLIMITED))
        return
    postgres = request.getfixturevalue("postgres")
    postgres.stop()
    postgres.start(file_bytes=1 << 20)
    try:
        yield
    finally:
        postgres.stop(crash=True)
        postgres.start()


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="It needs Linux's prlimit.")
def test_a_full_disk_is_a_retryable_error_and_nothing_unstored_is_told(database, tmp_path, request):
    with (
        ServerProcess(database, tmp_path / "log") as server,
        client_of(server, patience=60) as client,
        client_of(server, patience=0) as hasty,
    ):
        made, players = seated(client, "rising-sun", options={"rounds": "1"})
        game_id, red = made.table.game_id, hasty.seat(players[0].ticket)
        heard = listening(client.spectate(game_id))
        with small_disk(server, request):
            eventually(lambda: is_healthy(server))
            for number in range(5000):
                line = deals_pb2.Say(text="".join(chr(0x4E00 + b) for b in os.urandom(180)))
                try:
                    red.act(line, key=str(number))
                except Unavailable as error:
                    assert error.reason == "STORE_UNAVAILABLE" and "again" in error.message
                    if not is_postgres(database) or "is full" in error.message:
                        break
                    players[0].act(line, key=str(number))  # a connection from before the restart
            else:
                pytest.fail("The disk never filled.")
            stored = stored_steps(database, game_id)
            assert players[1].view().step == red.view().step == stored - 1  # reading goes on
            assert len(heard) <= stored
            if not is_postgres(database):  # there, only the table of events is at its limit
                eventually(lambda: not is_healthy(server))
        eventually(lambda: is_healthy(server))
        assert players[0].act(line, key=str(number)).step == stored
        players[0].receipts += red.receipts
        assert_finishes(players, heard)


def test_a_call_cancelled_around_its_commit_is_applied_once(database, tmp_path):
    with (
        ServerProcess(database, tmp_path / "log", *METRICS) as server,
        client_of(server, patience=60) as client,
        stub_of(server) as stub,
    ):
        _, players = seated(client, "rising-sun", guest=True, options={"rounds": "1"})
        red, heard = players[0], listening(client.spectate(players[0].game_id))
        move, length = first_move(red), red.view().step + 1

        def send(sent, **options):
            request = api.ActRequest(game_id=red.game_id, command=sent)
            return stub.Act.future(request, metadata=bearer(red.token), **options)

        with commits_held(database):
            call = send(move)
            eventually(lambda: metrics_of(server)["kifu_calls_total Act"])
            time.sleep(0.2)
            assert len(heard) <= length and (call.cancel() or call.exception())
        assert act(stub, red, move).step == length == red.view().step

        for at in range(30):  # deadlines from before the call arrives to after it is answered
            line = command(deals_pb2.Say(text=f"line {at}"), key=f"line {at}")
            with suppress(grpc.RpcError):
                send(line, timeout=0.0002 * 1.25**at).result()
            assert act(stub, red, line).step == length + 1 + at
        assert_finishes(players, heard)


def test_a_commit_that_is_stored_but_never_confirmed(database, monkeypatch):
    with running(database) as server, client_of(server) as client, stub_of(server) as stub:
        _, players = seated(client, guest=True)
        red, heard = players[0], listening(client.spectate(players[0].game_id))
        move, recorder = first_move(red), server.registry.database.recorder

        def insert_and_lose_the_connection(*arguments, **keywords):
            monkeypatch.undo()
            recorder.insert_events(*arguments, **keywords)
            raise OperationalError("server closed the connection unexpectedly")

        monkeypatch.setattr(recorder, "insert_events", insert_and_lose_the_connection)
        with refused("UNAVAILABLE", "STORE_UNAVAILABLE", "Send the same request again"):
            act(stub, red, move)
        eventually(lambda: len(heard) == 4)  # with no further call to prompt it
        assert act(stub, red, move).step == 3
        assert_finishes(players, heard)


def test_sigterm_answers_what_it_has_accepted(database, tmp_path):
    with (
        ServerProcess(database, tmp_path / "log", *METRICS) as server,
        client_of(server) as client,
        stub_of(server) as stub,
    ):
        _, (red, _) = seated(client, "rising-sun", guest=True)
        request = api.ActRequest(game_id=red.game_id, command=first_move(red))
        watch = stub.Watch(api.WatchRequest(game_id=red.game_id))
        next(watch)
        with commits_held(database):
            call = stub.Act.future(request, metadata=bearer(red.token))
            eventually(lambda: metrics_of(server)["kifu_calls_total Act"])
            server.process.send_signal(signal.SIGTERM)
            eventually(lambda: not is_healthy(server))
            with refused("UNAVAILABLE", "SHUTTING_DOWN"):
                stub.GetServer(api.GetServerRequest())
        assert call.result().receipt.step == stored_steps(database, red.game_id) - 1 == 3
        with refused("UNAVAILABLE", "SHUTTING_DOWN", "Reconnect"):
            list(watch)
        assert server.process.wait(60) == 0
