import asyncio
import socket
import subprocess
import sys
from functools import partial

import pytest

pytest.importorskip("uvloop")

from kifu_service import fast_loop, loop

GRPC_READERS = """
import grpc
from kifu_service import fast_loop, loop

async def main():
    found, tell = [], fast_loop.is_grpc_reader
    fast_loop.is_grpc_reader = lambda function: found.append(tell(function)) or found[-1]
    server = grpc.aio.server()
    await server.start()
    await server.stop(None)
    print(found)

loop.run(main())
"""


def test_the_reader_of_this_grpcio_is_recognised():
    done = subprocess.run([sys.executable, "-c", GRPC_READERS], capture_output=True, text=True)
    assert done.stdout == "[True]\n", done.stderr


@pytest.mark.parametrize(("shared", "read"), [(False, b"9"), (True, b"123456789")])
def test_many_signals_wake_the_reader_once_unless_grpc_is_shared(monkeypatch, shared, read):
    monkeypatch.setattr(fast_loop, "is_grpc_reader", lambda _: True)

    async def main():
        ours, theirs = socket.socketpair()
        with ours, theirs:
            ours.setblocking(False)
            theirs.send(b"123456789")
            taken, running = [], asyncio.get_running_loop()
            running.add_reader(ours, partial(lambda: taken.append(ours.recv(1))))
            for _ in range(20):
                await asyncio.sleep(0)
            running.remove_reader(ours)
            return taken

    assert b"".join(loop.run(main(), shares_grpc=shared)) == read
