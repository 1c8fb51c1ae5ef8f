"""Checking commands' signatures on another core, while the server is crowded."""

import asyncio
import math
import os
import sys
import time
from collections import deque
from contextlib import suppress
from typing import Any

from kifu.v1.record_pb2 import Command
from kifu_service.server.commands.acting import Signed, signed_in
from kifu_service.server.live import signature_process
from kifu_service.server.loaded_game import LoadedGame

_MOST_WAITING = 256
_SILENT_SECONDS, _RETRY_SECONDS = 1.0, 60.0


class SignatureChecker(asyncio.SubprocessProtocol):
    """The server's side of a process that checks signatures, which starts when it is first wanted.

    It only saves work: whatever it does not confirm, the game checks as it takes the command.
    """

    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._process: Any = None
        self._starting: asyncio.Task[None] | None = None
        self._waiting: deque[tuple[asyncio.Future[bool], float]] = deque()
        self._unsent: list[bytes] = []
        self._is_ready, self._next_start = False, 0.0

    async def confirm(self, game: LoadedGame, digest: bytes, command: Command) -> Signed | None:
        """What the holder of a token has signed, if the process finds the signature true."""
        if (signed := signed_in(game, digest, command)) is None:
            return None
        if not self._is_ready:
            self._start()
            return None
        return signed if len(self._waiting) < _MOST_WAITING and await self._ask(signed) else None

    def sweep(self) -> None:
        """End a process that has stopped answering."""
        asked = self._waiting[0][1] if self._is_ready and self._waiting else math.inf
        if asked < time.monotonic() - _SILENT_SECONDS:
            self.close()

    def close(self) -> None:
        if self._starting:
            self._starting.cancel()
        if self._process:
            self._process.close()
        self._process, self._starting, self._is_ready = None, None, False
        self._unsent.clear()
        self._answer(bytes(len(self._waiting)))

    def _start(self) -> None:
        if self._process or time.monotonic() < self._next_start:
            return
        self._next_start = time.monotonic() + _RETRY_SECONDS
        command = [sys.executable, "-P", "-m", signature_process.__name__]
        env = os.environ | {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))}

        async def start() -> None:
            with suppress(OSError):  # it is tried again later
                await self._loop.subprocess_exec(
                    lambda: self,
                    *command,
                    env=env,
                    stderr=asyncio.subprocess.DEVNULL,
                    start_new_session=True,  # Ctrl-C is for the server
                )

        self._starting = asyncio.create_task(start())

    def _ask(self, signed: Signed) -> asyncio.Future[bool]:
        if not self._unsent:
            self._loop.call_soon(self._send)
        key, signature, message = signed
        self._unsent += (signature_process.HEADER.pack(key, signature, len(message)), message)
        answer: asyncio.Future[bool] = self._loop.create_future()
        self._waiting.append((answer, time.monotonic()))
        return answer

    def _send(self) -> None:
        if self._process:
            self._process.get_pipe_transport(0).write(b"".join(self._unsent))
        self._unsent.clear()

    def _answer(self, answers: bytes) -> None:
        for is_true in answers:
            if not (answer := self._waiting.popleft()[0]).done():
                answer.set_result(is_true == 1)

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._process = transport
        self._ask(Signed(b"", b"", b""))  # its answer shows that the process has started

    def pipe_data_received(self, fd: int, data: bytes) -> None:
        if fd == 1 and self._process:
            self._is_ready = True
            self._answer(data)

    def process_exited(self) -> None:
        self.close()
