"""Real servers for tests: in a thread of this process, or in a process of their own."""

import asyncio
import signal
import socket
import subprocess
import sys
import threading
import time
from concurrent.futures import Future
from contextlib import contextmanager
from pathlib import Path

import grpc

from kifu import Client
from kifu.addresses import Address
from kifu.client.channels import open_channel
from kifu.v1.service_pb2 import WatchRequest
from kifu.v1.service_pb2_grpc import KifuServiceStub
from kifu_service.server.app import Settings, serving
from kifu_service.server.responses import StreamForm

KIFU = [sys.executable, "-m", "kifu_service"]


def free_port():
    """A port for a server to take. For the next minute, the system picks it for nobody else."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        address = listener.getsockname()
        with socket.create_connection(address):
            listener.accept()[0].close()  # the end that closes first keeps its port in TIME_WAIT
    return address[1]


@contextmanager
def running(database, **settings):
    """A server in a thread. It has the games that tests register, and starts in a moment."""
    started, stop = Future(), Future()

    async def serve():
        try:
            async with serving(
                Settings(str(database), **{"listen": "127.0.0.1:0"} | settings)
            ) as up:
                started.set_result(up)
                await asyncio.wrap_future(stop)
        except Exception as error:
            if started.done():
                raise
            started.set_exception(error)

    thread = threading.Thread(target=asyncio.run, args=(serve(),))
    thread.start()
    try:
        yield started.result(60)
    finally:
        stop.set_result(None)
        thread.join()


class ServerProcess:
    """`kifu serve`, which can be killed and started again on the same port."""

    def __init__(self, database, log, *flags, **popen):
        self.database, self.log, self.flags, self.popen = str(database), Path(log), flags, popen
        self.target = "127.0.0.1:0"
        self.start()

    def start(self):
        command = [*KIFU, "serve", "--db", self.database, "--listen", self.target, *self.flags]
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                command, stdout=subprocess.PIPE, stderr=log, text=True, **self.popen
            )
        self.printed = ""
        while "pinned address" not in (line := self.process.stdout.readline()):
            assert line, self.log.read_text()
            self.printed += line
        self.address = line.split()[-1]
        self.target = Address.parse(self.address).target

    def stop(self, how=signal.SIGTERM):
        self.process.send_signal(how)
        self.process.stdout.close()
        return self.process.wait(30)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop(signal.SIGKILL)


def client_of(server, **options):
    """A client that keeps nothing on disk, and does not wait long for an absent server."""
    return Client(
        str(getattr(server, "local", server.address)), **{"home": None, "patience": 5} | options
    )


@contextmanager
def stub_of(server):
    """The bare generated stub, as a client in another language would have it."""
    with open_channel(
        grpc, Address.parse(str(getattr(server, "local", server.address)))
    ) as channel:
        yield KifuServiceStub(channel)


def bearer(token):
    return [("authorization", f"Bearer {token}")] if token else []


def seated(client, game="bluff", seats=2, guest=False, **table):
    """A table that has started, and the seats of those that are not the server's bots."""
    made = client.create_table(game, seats, **table)
    players = [
        client.join(invitation, f"Player {at}", guest=guest)
        for at, invitation in enumerate(made.invitations)
    ]
    for player in players:
        player.show_share()
    return made, players


def play_on(players, moves=10**6, choose=lambda choices: choices[-1]):
    """Make moves, one seat at a time, until that many are made or none of these seats is asked."""
    by_number, player = {player.number: player for player in players}, players[0]
    for _ in range(moves):
        view = player.view()
        waited = [each.seat for each in view.waiting if each.seat in by_number]
        if not waited:
            return
        if waited[0] != player.number:
            player = by_number[waited[0]]
            view = player.view()
        player.act(choose(view.prompt.choices))


def kifu(*arguments, check=True, **options):
    """Run the command as a user would. It never ends in a traceback."""
    done = subprocess.run(
        [*KIFU, *map(str, arguments)], capture_output=True, text=True, timeout=150, **options
    )
    assert "Traceback" not in done.stderr, done.stderr
    assert not (check and done.returncode), done.stderr
    return done


def eventually(condition, seconds=30):
    """What `condition` gives once it is true."""
    until = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < until, "It never happened."
        time.sleep(0.02)
    return found


def as_in_the_first_release(monkeypatch):
    """Make every server in this process ignore the fields that a WatchRequest has gained."""
    form_of = StreamForm.of
    monkeypatch.setattr(StreamForm, "of", lambda asked: form_of(WatchRequest(form=asked.form)))
