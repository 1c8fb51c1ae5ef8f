"""Many tables at once, each starting another game as soon as one ends."""

import asyncio
import itertools
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import ExitStack, asynccontextmanager
from functools import partial
from typing import NamedTuple

from kifu.addresses import Address
from kifu_service.bench.connection import LoadError
from kifu_service.bench.process import ServerProcess, cpu_seconds
from kifu_service.bench.scripted_game import Latencies, ScriptedGame
from kifu_service.bench.scripts import Script
from kifu_service.bench.seats import PythonSeat, Seat

_PATIENCE_SECONDS = 15


class Measurement(NamedTuple):
    """The throughput, latencies and CPU time of one period under load."""

    moves: int
    seconds: float
    moves_per_second: float
    p50_ms: float  # from a move to its receipt
    p99_ms: float
    told_p99_ms: float  # from a move until every seat has it
    server_cpu_us: float | None  # for each move
    driver_cpu_us: float


class Load:
    """A load on some servers, which tables take in turn. With `mixed`, each table's seats do.

    With a `proxy`, all connect to that instead.
    """

    def __init__(
        self,
        servers: Sequence[ServerProcess],
        scripts: Sequence[Script],
        *,
        seat: type[Seat] = PythonSeat,
        signed: bool = True,
        mixed: bool = False,
        proxy: Address | None = None,
    ) -> None:
        self._servers, self._mixed = servers, mixed
        self._seat_at = partial(seat.at, signs=signed)
        addresses = [each.web if seat.uses_web else each.address for each in servers]
        self._addresses = [proxy] if proxy else addresses
        self._scripts, self._numbers = itertools.cycle(scripts), itertools.count()
        self._latencies = Latencies([], [])

    async def play(self, moves: int | None = None) -> None:
        """Play the next game, or its first moves."""
        script, number = next(self._scripts), next(self._numbers)
        with ExitStack() as stack:
            seats = []
            for seat in range(len(script.joins)):
                at = (number + seat if self._mixed else number) % len(self._addresses)
                seats.append(await self._seat_at(self._addresses[at], seat))
                stack.callback(seats[-1].connection.close)
            await ScriptedGame(script, seats, self._latencies).play(moves)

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

    async def sample(self, seconds: float) -> Measurement:
        """Measure the moves that get their receipts from now on, for longer if there is none."""
        for each in self._latencies:
            each.clear()
        began, own, used = time.perf_counter(), time.process_time(), self._cpu()
        await asyncio.sleep(seconds)
        while not all(self._latencies) and time.perf_counter() - began < _PATIENCE_SECONDS:
            await asyncio.sleep(0.05)
        seconds, own, now = time.perf_counter() - began, time.process_time() - own, self._cpu()
        latencies, told = map(sorted, self._latencies)
        if not (moves := len(latencies)) or not told:
            raise LoadError(f"No move was accepted in {seconds:.2f} seconds.")
        return Measurement(
            moves,
            seconds,
            moves / seconds,
            latencies[moves // 2] * 1e3,
            latencies[moves * 99 // 100] * 1e3,
            told[len(told) * 99 // 100] * 1e3,
            None if now is None or used is None else (now - used) / moves * 1e6,
            own / moves * 1e6,
        )

    async def measure(self, tables: int, seconds: float, warm_up: float) -> Measurement:
        async with self.running(tables):
            await asyncio.sleep(warm_up)
            return await self.sample(seconds)

    def _cpu(self) -> float | None:
        used = [cpu_seconds(server.pid) for server in self._servers]
        return None if None in used else sum(filter(None, used))
