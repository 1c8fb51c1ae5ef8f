"""The games that one server has in memory, and the threads and workers that they share."""

import asyncio
import time
from collections.abc import Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, TypeVar

from eventsourcing.persistence import PersistenceError

from kifu.home import is_game_id
from kifu.v1.record_pb2 import Command
from kifu_domain.kit import quoted
from kifu_replays.record.chain import now_ms
from kifu_service.server.application import GameApplication
from kifu_service.server.commands.acting import Signed
from kifu_service.server.errors import ApiError, shutting_down, unknown_game
from kifu_service.server.limits import Limits
from kifu_service.server.live.actor import GameActor
from kifu_service.server.live.batching import UpdateBatcher
from kifu_service.server.live.committer import Committer
from kifu_service.server.live.pacing import Pacer
from kifu_service.server.live.signatures import SignatureChecker
from kifu_service.server.metrics import Metrics
from kifu_service.server.tallying import Tallier
from kifu_service.server.workers import WorkerContext, Workers
from kifu_service.storage import Database
from kifu_service.storage.checkpoints import Checkpoint
from kifu_service.storage.keys import keyring_of
from kifu_service.storage.outages import Outages
from kifu_service.storage.projections import Projections

T = TypeVar("T")

_OVERDUE_PAGE = 500
_GRACE_MS = 1000  # for the server that has a game in memory to act first
_RECENT_SECONDS = 1.0  # for which a game with no stream keeps its last steps for one that opens


class GameRegistry:
    """Finds or starts each game's actor, and unloads those that are idle."""

    def __init__(self, database: Database, location: str, limits: Limits, metrics: Metrics) -> None:
        self.database, self.limits, self.metrics = database, limits, metrics
        self.app, self.projections = GameApplication(database, limits), Projections(database)
        self.committer = Committer(self.app.events, metrics)
        self.batcher = UpdateBatcher(limits.onlooker_ms / 1000)
        self.long_batcher = UpdateBatcher(limits.long_onlooker_ms / 1000)
        self.pacer = Pacer()
        self._signatures = SignatureChecker()
        self.keyring = keyring_of(database)
        self.outages = Outages(database)
        with suppress(PersistenceError):  # it is tried again, and no clock moves until then
            self.outages.beat()
        self.closing = False
        self.actors: dict[str, GameActor] = {}
        self.app.checkpoints.create_table()
        context = WorkerContext(location, limits)
        context.app = self.app  # for the jobs that run in this process
        self.workers = Workers(context)
        self._tasks: set[asyncio.Task[None]] = set()
        self.tallier = Tallier(
            self.projections.standings, self.workers.history, self.in_upkeep_thread
        )
        # So that no kind of work waits behind another, each has its own threads.
        self._loaders = ThreadPoolExecutor(2, "kifu-load")
        self._queries = ThreadPoolExecutor(2, "kifu-query")
        self._pack_thread = ThreadPoolExecutor(1, "kifu-pack")
        self._checkpoint_thread = ThreadPoolExecutor(1, "kifu-checkpoint")
        self._job_threads = ThreadPoolExecutor(3, "kifu-jobs")
        self._upkeep_threads = ThreadPoolExecutor(2, "kifu-upkeep")
        self._due_after = (0, "")

    def actor(self, game_id: str) -> GameActor:
        actor = self.actors.get(game_id)
        if actor is None:
            if not game_id:
                raise ApiError("INVALID", "The request names no game_id.")
            if not is_game_id(game_id):
                raise unknown_game(quoted(game_id[:40]))
            actor = self.actors[game_id] = GameActor(self, game_id)
        return actor

    async def confirm(self, game_id: str, digest: bytes, command: Command) -> Signed | None:
        """Check a command's signature ahead of its job, if that saves a crowded server time."""
        game = self.app.repository.loaded.get(game_id) if self.committer.is_busy else None
        return await self._signatures.confirm(game, digest, command) if game else None

    def forget(self, actor: GameActor) -> None:
        if self.actors.get(actor.game_id) is actor:
            actor.close()
            del self.actors[actor.game_id]

    def in_thread(self, function: Callable[..., T], *arguments: Any) -> asyncio.Future[T]:
        """Read from the store."""
        return asyncio.get_running_loop().run_in_executor(self._loaders, function, *arguments)

    def in_background(self, function: Callable[..., T], *arguments: Any) -> asyncio.Future[T]:
        """Do something short that blocks, such as reading a page of the lobby."""
        return asyncio.get_running_loop().run_in_executor(self._queries, function, *arguments)

    def in_upkeep_thread(self, function: Callable[..., T], *arguments: Any) -> asyncio.Future[T]:
        """Use the store for a league or the standings. Unlike asyncio's own threads, these are
        waited for before the store is closed."""
        return asyncio.get_running_loop().run_in_executor(
            self._upkeep_threads, function, *arguments
        )

    def in_pack_thread(self, function: Callable[..., T], *arguments: Any) -> asyncio.Future[T]:
        """Take in a pack or a position that a worker has checked."""
        return asyncio.get_running_loop().run_in_executor(self._pack_thread, function, *arguments)

    def spawn(self, work: Coroutine[Any, Any, None]) -> None:
        """Start a task, which is cancelled if the server stops first."""
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    def keep_checkpoint(self, game_id: str, checkpoint: Checkpoint) -> None:
        self._checkpoint_thread.submit(self.app.loader.keep, game_id, checkpoint)

    async def follow_other_servers(self) -> None:
        async for news in self.database.news():
            for game_id in list(self.actors) if news is None else news:
                actor = self.actors.get(game_id)
                if actor and (news is None or news[game_id] >= actor.length):
                    actor.mark_stale()

    async def probe(self) -> None:
        """Raise unless the database answers, and takes writes again after refusing one.

        It also beats the heartbeat by which outages are found.
        """

        def probe() -> None:
            if self.committer.failure:
                self.database.prove_writable()
                self.committer.failure = ""
            self.keyring = keyring_of(self.database)
            self.outages.beat()

        await self._in_job_thread(probe)

    async def wake_overdue_games(self) -> None:
        """Update the lobby, then load each unloaded game whose deadline has passed.

        It takes them a page at a time, so that games which cannot go on keep out no others.
        """

        def find() -> list[tuple[int, str]]:
            self.projections.catch_up(self.projections.lobby)
            until = now_ms() - (_GRACE_MS if self.database.shared else 0)
            return self.projections.lobby.overdue(until, self._due_after, _OVERDUE_PAGE)

        due = await self._in_job_thread(find)
        self._due_after = due[-1] if len(due) == _OVERDUE_PAGE else (0, "")
        for _, game_id in due:
            self.actor(game_id).wake()

    async def update_projections(self) -> None:
        await self._in_job_thread(self.projections.catch_up)
        with suppress(ApiError):  # the workers are busy, or one was killed: it is tried again
            await self.tallier.tally()

    def _in_job_thread(self, function: Callable[[], T]) -> asyncio.Future[T]:
        return asyncio.get_running_loop().run_in_executor(self._job_threads, function)

    def sweep(self) -> None:
        """Cut off stalled streams, and let idle games leave memory, the longest idle first."""
        now, limits, idle, streams = time.monotonic(), self.limits, [], 0
        for actor in self.actors.values():
            streams += len(actor.subscriptions)
            for subscription in actor.subscriptions:
                subscription.cut_off_if_stalled(now - limits.stall_seconds)
            if not (actor.subscriptions or actor.busy):
                idle.append(actor)
                if actor.used < now - _RECENT_SECONDS:
                    actor.recent.clear()
        idle.sort(key=lambda actor: actor.used)
        for at, actor in enumerate(idle):
            if actor.used > now - limits.idle_seconds and len(idle) - at <= limits.games_in_memory:
                break
            self.forget(actor)
        for pool in self.workers.all:
            pool.sweep()
        self._signatures.sweep()
        self.metrics.games.set(len(self.actors))
        self.metrics.streams.set(streams)

    async def drain(self) -> None:
        """Finish what was accepted, then tell each stream to go elsewhere."""
        self.closing = True
        for pool in self.workers.all:
            pool.cancel_all()
        await self._settle()
        for actor in self.actors.values():
            for subscription in actor.subscriptions:
                subscription.end(shutting_down())

    async def close(self) -> None:
        await self._settle()
        for actor in self.actors.values():
            actor.close()
        for task in self._tasks:
            task.cancel()
        for pool in self.workers.all:
            pool.close()
        self._checkpoint_thread.shutdown()
        self._upkeep_threads.shutdown(cancel_futures=True)
        for threads in (self._loaders, self._queries, self._pack_thread, self._job_threads):
            threads.shutdown(cancel_futures=True)
        self._signatures.close()
        self.committer.close()

    async def _settle(self) -> None:
        while any(actor.busy for actor in self.actors.values()):
            await asyncio.sleep(0.01)
