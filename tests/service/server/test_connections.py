"""Connections: many of them, dead ones, and those through nginx."""

import asyncio
import queue
import resource
import signal
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import replace
from types import SimpleNamespace

import grpc
import pytest

from kifu.addresses import Address
from kifu.client import channels
from kifu.v1 import deals_pb2
from kifu.v1 import service_pb2 as api
from kifu_service.server.limits import Limits
from tests.service.operating import JSON_LOG, METRICS, log_of, metrics_of
from tests.service.server.api.helpers import command
from tests.service.server.test_tls import files, issue
from tests.service.traffic import traffic_on
from tests.support import serving
from tests.support.programs import needs
from tests.support.proxies import nginx, shipped_configuration
from tests.support.serving import ServerProcess, bearer, client_of, running, seated, stub_of

# nginx at its defaults, with its minute for a silent stream scaled down.
STOCK = """events {{}}
http {{ access_log off;
    server {{ listen LISTEN http2; location / {{ grpc_pass {}; grpc_read_timeout 2s; }} }} }}"""


def test_a_server_takes_more_connections_than_its_soft_limit_on_files(tmp_path, monkeypatch):
    if resource.getrlimit(resource.RLIMIT_NOFILE)[1] < 400:
        pytest.skip("The hard limit on open files is too low.")
    limited = ["sh", "-c", 'ulimit -Sn 64; ulimit -Hn 400; exec "$@"', "sh", *serving.KIFU]
    monkeypatch.setattr(serving, "KIFU", limited)
    with (
        ServerProcess(tmp_path / "db", tmp_path / "log", *JSON_LOG) as server,
        ExitStack() as stack,
    ):
        address = Address.parse(server.address)
        for _ in range(150):
            opened = socket.create_connection((address.host, address.port), timeout=10)
            assert stack.enter_context(opened).recv(9)  # the server's first frame
    warning = log_of(server)[0]
    assert (warning["event"], warning["allowed"]) == ("too few open files", 400)


def test_a_client_gives_up_on_a_frozen_server_when_its_ping_times_out(tmp_path, monkeypatch):
    monkeypatch.setattr(channels, "PING_MS", 1000)
    monkeypatch.setattr(channels, "PING_TIMEOUT_MS", 300)
    with (
        ServerProcess(tmp_path / "db", tmp_path / "log") as server,
        client_of(server) as client,
        stub_of(server) as stub,
    ):
        game_id = client.create_table("rising-sun").table.game_id
        stream = stub.Watch(api.WatchRequest(game_id=game_id), timeout=20)
        next(stream)
        server.process.send_signal(signal.SIGSTOP)
        with pytest.raises(grpc.RpcError) as ended:
            next(stream)
        assert ended.value.code().name == "UNAVAILABLE"  # and not its deadline


def test_pings_keep_an_idle_stream_open_through_a_stock_nginx(tmp_path):
    def survives(ping_seconds):
        with (
            running(
                tmp_path / f"{ping_seconds}.db", limits=Limits(ping_seconds=ping_seconds)
            ) as up,
            nginx(STOCK.format(up.local.target)) as proxy,
            client_of(up) as client,
            stub_of(SimpleNamespace(address=proxy)) as stub,
        ):
            _, (red, _) = seated(client, guest=True)
            stream = stub.Watch(api.WatchRequest(game_id=red.game_id))
            next(stream)
            time.sleep(3.5)
            red.say("Still there?")
            try:
                return bool(next(stream).updates)
            except grpc.RpcError:
                return False

    needs("nginx")
    with ThreadPoolExecutor() as pool:
        assert list(pool.map(survives, (1, 60))) == [True, False]
    assert Limits().ping_seconds <= 60 / 2


def test_the_shipped_nginx_carries_a_long_play_stream_over_tls(tmp_path):
    needs("nginx")
    key, certificate = issue("games.example.org")
    tls = list(files(tmp_path, key, certificate).values())
    pin = certificate.fingerprint(certificate.signature_hash_algorithm).hex()
    with (
        running(tmp_path / "games.db") as server,
        nginx(shipped_configuration([server.local], tls)) as proxy,
        client_of(front := SimpleNamespace(address=replace(proxy, cert=pin))) as client,
        stub_of(front) as stub,
    ):
        _, (red, _) = seated(client, guest=True)
        requests = queue.SimpleQueue()
        requests.put(api.PlayRequest(watch=api.WatchRequest(game_id=red.game_id)))
        stream = stub.Play(iter(requests.get, None), metadata=bearer(red.token), timeout=30)
        for text in ["x" * 30_000] * 50 + ["After 1.5 MB."]:
            requests.put(api.PlayRequest(command=command(deals_pb2.Say(text=text))))
        replies = (reply for response in stream for reply in response.replies)
        assert [next(replies).HasField("receipt") for _ in range(51)] == [False] * 50 + [True]
        requests.put(None)
        stream.cancel()


def test_nginx_gives_each_game_one_server_and_a_killed_one_loses_nothing(postgres, tmp_path):
    async def play_and_kill(front):
        async with traffic_on(front, front, tables=4) as traffic:
            while not all(metrics_of(each)["kifu_steps_total"] > 20 for each in servers):
                await traffic.progress(10)
            games = [
                {line["game"] for line in log_of(each) if line["event"] == "step"}
                for each in servers
            ]
            assert not games[0] & games[1]
            assert not any(metrics_of(each)["kifu_conflicts_total"] for each in servers)
            max(servers, key=lambda each: metrics_of(each)["kifu_streams"]).stop(signal.SIGKILL)
            await traffic.progress(20)

    needs("nginx")
    database = postgres.new_database()
    with ThreadPoolExecutor() as pool:
        flags = (*METRICS, *JSON_LOG)
        servers = list(pool.map(lambda log: ServerProcess(database, tmp_path / log, *flags), "ab"))
    with servers[0], servers[1], nginx(shipped_configuration(servers)) as proxy:
        asyncio.run(play_and_kill(SimpleNamespace(address=proxy.target)))
