"""Many tables at once, each starting another game as soon as one ends."""

import asyncio
import itertools
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import ExitStack, asynccontextmanager
from typing import NamedTuple

from kifu.addresses import Address
from kifu_service.bench.connection import Connection, LoadError
from kifu_service.bench.process import ServerProcess, cpu_seconds
from kifu_service.bench.scripts import Script
from kifu_service.bench.table import Table, Waits


class Figures(NamedTuple):
    moves: int
    seconds: float
    moves_per_second: float
    p50_ms: float  # from a move to its receipt
    p99_ms: float
    told_p99_ms: float  # from a move until every seat has it
    server_cpu_us: float | None  # for each move
    driver_cpu_us: float


class Load:
    """Tables take the servers in turn. With `mixed`, the seats of each table do."""

    def __init__(
        self,
        servers: Sequence[ServerProcess],
        scripts: Sequence[Script],
        *,
        signed: bool = False,
        mixed: bool = False,
    ) -> None:
        self._servers, self._signed, self._mixed = servers, signed, mixed
        self._scripts, self._numbers = itertools.cycle(scripts), itertools.count()
        self._waits = Waits([], [])

    async def play(self, moves: int | None = None) -> None:
        """Play the next game, or its first moves."""
        script, number = next(self._scripts), next(self._numbers)
        with ExitStack() as stack:
            connections = []
            for seat in range(len(script.joins)):
                connections.append(await Connection.to(self._address(number + seat * self._mixed)))
                stack.callback(connections[-1].close)
            await Table(script, connections, self._waits, signed=self._signed).play(moves)

    @asynccontextmanager
    async def running(self, tables: int) -> AsyncIterator[None]:
        """Keep so many tables playing while in the block, which the first failure ends."""

        async def keep_playing() -> None:
            while True:
                await self.play()

        try:
            async with asyncio.TaskGroup() as group:
                tasks = [group.create_task(keep_playing()) for _ in range(tables)]
                try:
                    yield
                finally:
                    for task in tasks:
                        task.cancel()
        except ExceptionGroup as failures:
            raise failures.exceptions[0] from None

    async def sample(self, seconds: float) -> Figures:
        """The figures of the moves that get their receipts from now on."""
        for each in self._waits:
            each.clear()
        began, own, used = time.perf_counter(), time.process_time(), self._cpu()
        await asyncio.sleep(seconds)
        seconds, own, now = time.perf_counter() - began, time.process_time() - own, self._cpu()
        waits, told = map(sorted, self._waits)
        if not (moves := len(waits)) or not told:
            raise LoadError(f"No move was accepted in {seconds:.2f} seconds.")
        return Figures(
            moves,
            seconds,
            moves / seconds,
            waits[moves // 2] * 1e3,
            waits[moves * 99 // 100] * 1e3,
            told[len(told) * 99 // 100] * 1e3,
            None if now is None or used is None else (now - used) / moves * 1e6,
            own / moves * 1e6,
        )

    async def measure(self, tables: int, seconds: float, warm_up: float) -> Figures:
        async with self.running(tables):
            await asyncio.sleep(warm_up)
            return await self.sample(seconds)

    def _address(self, number: int) -> Address:
        return self._servers[number % len(self._servers)].address

    def _cpu(self) -> float | None:
        used = [cpu_seconds(server.pid) for server in self._servers]
        return None if None in used else sum(filter(None, used))
