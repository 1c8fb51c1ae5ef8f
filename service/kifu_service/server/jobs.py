"""What a server does by itself, over and over. Its health is whether that goes well."""

import asyncio
import time
from collections.abc import Awaitable, Callable

from eventsourcing.persistence import PersistenceError
from grpc_health.v1 import health, health_pb2

from kifu_service.logs import log, log_fault
from kifu_service.server.api.service import SERVICE, Service
from kifu_service.server.live.registry import GameRegistry
from kifu_service.storage.database import cause_of

_PAUSE_SECONDS = 0.5
_HEALTH = health_pb2.HealthCheckResponse


class BackgroundJobs:
    """The server's repeating jobs. Each has its own task, so that a slow one delays no other."""

    def __init__(
        self, registry: GameRegistry, service: Service, checks: health.aio.HealthServicer
    ) -> None:
        self._registry, self._service, self._checks = registry, service, checks
        self._failures: dict[object, str] = {}
        self._answered = time.monotonic()

    async def start(self, *others: Callable[[], Awaitable[None]]) -> list[asyncio.Task[None]]:
        await self._report(is_up=True)
        registry = self._registry
        repeated = map(
            self._repeat,
            (self._probe, registry.wake_overdue_games, registry.update_projections, *others),
        )
        endless = (*repeated, self._sweep_and_report(), registry.follow_other_servers())
        return [asyncio.create_task(job) for job in endless]

    async def _probe(self) -> None:
        await self._registry.probe()
        self._answered = time.monotonic()

    async def _repeat(self, job: Callable[[], Awaitable[None]]) -> None:
        while True:
            try:
                await job()
                self._failures.pop(job, None)
            except PersistenceError as error:
                self._failures[job] = cause_of(error)
            except Exception as error:
                if job not in self._failures:
                    log_fault(error, None, None)
                self._failures[job] = type(error).__name__
            await asyncio.sleep(_PAUSE_SECONDS)

    async def _sweep_and_report(self) -> None:
        """This never waits for the database."""
        was_up = True
        while True:
            self._service.calls.sweep()
            self._registry.sweep()
            cause = self._trouble()
            if was_up and cause:
                log.error("store is down", cause=cause)
            elif not (was_up or cause):
                log.warning("store is back")
            if was_up == bool(cause):
                was_up = not cause
                await self._report(is_up=was_up)
            await asyncio.sleep(_PAUSE_SECONDS)

    def _trouble(self) -> str:
        """Why the store counts as down, or nothing."""
        if failure := self._registry.committer.failure or next(iter(self._failures.values()), ""):
            return failure
        patience = _PAUSE_SECONDS + self._registry.limits.store_seconds
        return "it does not answer" if time.monotonic() > self._answered + patience else ""

    async def _report(self, *, is_up: bool) -> None:
        self._registry.metrics.store_up.set(is_up)
        for name in ("", SERVICE.full_name):
            await self._checks.set(name, _HEALTH.SERVING if is_up else _HEALTH.NOT_SERVING)
