"""Counting finished games for the standings, each in a worker."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any

from kifu_domain.kit import Refusal
from kifu_replays.record import RecordError
from kifu_service.logs import log
from kifu_service.server import history
from kifu_service.server.errors import ApiError
from kifu_service.server.workers import WorkerPool
from kifu_service.storage.projections.standings import MarkedGame, Results, Standings

_TRIES = 3  # for a game whose worker fails


class Tallier:
    """Brings the standings up to date with the games that their projection has marked."""

    def __init__(
        self, standings: Standings, pool: WorkerPool, in_thread: Callable[..., Awaitable[Any]]
    ) -> None:
        self._standings, self._pool, self._in_thread = standings, pool, in_thread
        self._lock = asyncio.Lock()

    async def tally(self) -> None:
        """Raises an `ApiError` if the pool takes no jobs just now."""
        async with self._lock:
            while marked := await self._in_thread(self._standings.next_marked):
                await self._in_thread(self._standings.record, marked, await self._count(marked))

    async def _count(self, marked: MarkedGame) -> Results:
        """A game that cannot be read is logged and left out, so that it holds up no other."""
        for _ in range(_TRIES):
            try:
                return await self._pool.run("standings", marked.game, history.standings_of, marked)
            except (ApiError, RecordError, Refusal) as error:
                cause, reason = str(error), getattr(error, "reason", "")
                if reason in ("TOO_FAST", "SHUTTING_DOWN"):
                    raise
                if reason != "SERVER_FAULT":
                    break
        log.error("not projected", game=marked.game_id, step=marked.steps - 1, cause=cause)
        return Results([], [])
