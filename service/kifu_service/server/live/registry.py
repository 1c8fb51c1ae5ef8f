"""All the games that one server has in memory, and the chores that they share."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from kifu.home import is_game_id
from kifu_domain.kit import quoted
from kifu_replays.record.chain import now_ms
from kifu_service.server.errors import ApiError
from kifu_service.server.limits import Limits
from kifu_service.server.live.actor import GameActor
from kifu_service.server.live.batching import UpdateBatcher
from kifu_service.server.metrics import Metrics
from kifu_service.storage import Database, queries
from kifu_service.storage.committer import Committer
from kifu_service.storage.events import Games
from kifu_service.storage.keys import keyring_of
from kifu_service.storage.projections import Projections

T = TypeVar("T")

_GRACE_MS = 1000  # for the server that has a game in memory to act first
_RECENT_SECONDS = 1.0  # for which a game with no stream keeps its last steps for one that opens


class GameRegistry:
    def __init__(self, database: Database, limits: Limits, metrics: Metrics) -> None:
        self.database, self.limits, self.metrics = database, limits, metrics
        self.games, self.projections = Games(database), Projections(database)
        self.committer = Committer(self.games, metrics)
        self.courier = UpdateBatcher(limits.onlooker_ms / 1000)
        self.keyring = keyring_of(database)
        self.closing = False
        self.rooms: dict[str, GameActor] = {}
        # Loading a game must not wait behind long audits, so each has its own threads.
        self._loaders = ThreadPoolExecutor(2, "kifu-load")
        self._workers = ThreadPoolExecutor(2, "kifu-work")
        self._chores = ThreadPoolExecutor(3, "kifu-chores")
        self._due_after = (0, "")

    def room(self, game_id: str) -> GameActor:
        room = self.rooms.get(game_id)
        if room is None:
            if not game_id:
                raise ApiError("INVALID", "The request names no game_id.")
            if not is_game_id(game_id):
                message = f"There is no game {quoted(game_id[:40])} on this server."
                raise ApiError("UNKNOWN_GAME", message)
            room = self.rooms[game_id] = GameActor(self, game_id)
        return room

    def forget(self, room: GameActor) -> None:
        room.close()
        if self.rooms.get(room.game_id) is room:
            del self.rooms[room.game_id]

    def in_thread(self, function: Callable[..., T], *arguments: Any) -> asyncio.Future[T]:
        """Read from the store."""
        return asyncio.get_running_loop().run_in_executor(self._loaders, function, *arguments)

    def in_background(self, function: Callable[..., T], *arguments: Any) -> asyncio.Future[T]:
        """Do something that takes as long as a game or the lobby is large."""
        return asyncio.get_running_loop().run_in_executor(self._workers, function, *arguments)

    async def follow_other_servers(self) -> None:
        async for news in self.database.news():
            for game_id in list(self.rooms) if news is None else news:
                room = self.rooms.get(game_id)
                if room and (news is None or news[game_id] >= room.length):
                    room.fall_behind()

    async def probe(self) -> None:
        """Raise unless the database answers, and takes writes again after refusing one."""

        def probe() -> None:
            if self.committer.failing:
                self.database.prove_writable()
                self.committer.failing = False
            self.keyring = keyring_of(self.database)

        await self._chore(probe)

    async def wake_the_due(self) -> None:
        """Project, and wake games that no timer will. It goes round them a page at a time, so
        that games which cannot go on do not keep out the rest."""

        def find() -> list[tuple[int, str]]:
            self.projections.catch_up()
            until = now_ms() - _GRACE_MS * self.database.shared
            return queries.due_games(self.database, until, self._due_after)

        due = await self._chore(find)
        self._due_after = due[-1] if len(due) == queries.LARGEST_PAGE else (0, "")
        for _, game_id in due:
            self.room(game_id).wake()

    async def tally(self) -> None:
        await self._chore(self.projections.tally)

    def _chore(self, function: Callable[[], T]) -> asyncio.Future[T]:
        return asyncio.get_running_loop().run_in_executor(self._chores, function)

    def sweep(self) -> None:
        """Cut off stalled streams, and let idle games leave memory, the longest idle first."""
        now, limits, idle, streams = time.monotonic(), self.limits, [], 0
        for room in self.rooms.values():
            streams += len(room.feeds)
            for feed in room.feeds:
                feed.cut_off_if_stalled(now - limits.stall_seconds)
            if not (room.feeds or room.busy):
                idle.append(room)
                if room.used < now - _RECENT_SECONDS:
                    room.recent.clear()
        idle.sort(key=lambda room: room.used)
        for at, room in enumerate(idle):
            if room.used > now - limits.idle_seconds and len(idle) - at <= limits.games_in_memory:
                break
            self.forget(room)
        self.metrics.games.set(len(self.rooms))
        self.metrics.streams.set(streams)

    async def drain(self) -> None:
        """Finish what was accepted, then tell each stream to go elsewhere."""
        self.closing = True
        await self._settle()
        for room in self.rooms.values():
            for feed in room.feeds:
                feed.end(ApiError("SHUTTING_DOWN", "The server is shutting down. Reconnect."))

    async def close(self) -> None:
        await self._settle()
        for room in self.rooms.values():
            room.close()
        for threads in (self._loaders, self._workers, self._chores):
            threads.shutdown(cancel_futures=True)
        self.committer.close()

    async def _settle(self) -> None:
        while any(room.busy for room in self.rooms.values()):
            await asyncio.sleep(0.01)
