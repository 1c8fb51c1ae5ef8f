"""The actor of one game. All that reads or changes the game is a job, and jobs run in turn."""

from __future__ import annotations

import asyncio
import time
from collections import deque
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from eventsourcing.application import AggregateNotFoundError
from eventsourcing.persistence import IntegrityError, PersistenceError

from kifu_domain.kit import Refusal
from kifu_replays.record import RecordError
from kifu_replays.record.chain import now_ms
from kifu_service.logs import log, log_fault
from kifu_service.server import checkpoints, history
from kifu_service.server.check_store import check_playable
from kifu_service.server.commands.auto_moves import AutoMover, give_grace
from kifu_service.server.errors import (
    ApiError,
    server_fault,
    steps_lost,
    store_unavailable,
    unknown_game,
)
from kifu_service.server.live.thinking import think
from kifu_service.server.loaded_game import LoadedGame
from kifu_service.storage.events import ChainedEvent

if TYPE_CHECKING:
    from kifu_service.server.live.registry import GameRegistry
    from kifu_service.server.live.subscription import Subscription

T = TypeVar("T")

_RECENT_STEPS = 48
_ATTEMPTS = 20
_RETRY_SECONDS = 0.5
_PAUSE_SECONDS = 60.0  # after the rules have crashed on a step of the server's own


class Job(NamedTuple):
    """A use case or a query. `run` may be called again after a lost race, and `done` gets its
    last result, or an `ApiError`."""

    run: Callable[[], Any]
    done: Callable[[Any], None]
    request: int
    sender: bytes = b""  # of a command: the digest of its token


class GameActor:
    """Decides all waiting jobs, commits their steps, and only then gives anyone a result."""

    def __init__(self, registry: GameRegistry, game_id: str) -> None:
        self.registry, self.game_id = registry, game_id
        self._app, self._loaded = registry.app, registry.app.repository.loaded
        self.subscriptions: set[Subscription] = set()
        # What is known to be stored: how many steps, the last few, and whether they end the game.
        self.length, self.over = 0, False
        self.recent: deque[ChainedEvent] = deque(maxlen=_RECENT_STEPS)
        self.used = time.monotonic()
        self._auto_mover: AutoMover | None = None
        self._damage: ApiError | None = None
        self._head = b""  # after the last step that is known to be stored
        self._untold: dict[bytes, ApiError] = {}  # by token: a loss of steps that it must hear of
        self._jobs: list[Job] = []
        self._requests: dict[int, int] = {}  # by the first step of each, until it is stored
        self._again = self._is_stale = False
        self._paused_until = 0.0
        self._task: asyncio.Task[None] | None = None
        self._timer: asyncio.TimerHandle | None = None

    @property
    def busy(self) -> bool:
        return self._task is not None

    @property
    def settled(self) -> LoadedGame | None:
        """The game, if all of it is stored and nothing is under way."""
        return None if self._task else self._loaded.get(self.game_id)

    def submit(self, job: Job) -> None:
        self._jobs.append(job)
        self._task = self._task or asyncio.create_task(self._drive())

    async def ask(self, run: Callable[[], T], request: int = 0, sender: bytes = b"") -> T:
        """A job's result. The job is carried through even if its caller is cancelled."""
        future: asyncio.Future[Any] = asyncio.get_running_loop().create_future()
        self.submit(
            Job(
                run,
                lambda result: None if future.done() else future.set_result(result),
                request,
                sender,
            )
        )
        result: T = await future
        if isinstance(result, ApiError):
            raise ApiError(result.reason, result.message, result.clause)
        return result

    async def query(self, look: Callable[[LoadedGame], T], request: int = 0) -> T:
        """What a function makes of the game, once all that it saw is stored."""
        return await self.ask(lambda: look(self._app.repository.get(self.game_id)), request)

    def wake(self) -> None:
        """Catch up with other servers, and take the steps that are due."""
        self._again = True
        self._task = self._task or asyncio.create_task(self._drive())

    def mark_stale(self) -> None:
        """Another server has added steps. Reading them first is cheaper than losing a race."""
        self._is_stale = True
        if self.subscriptions:
            self.wake()

    def close(self) -> None:
        self._stop_timer()
        self._drop_game()

    def _drop_game(self) -> None:
        self._auto_mover = None
        self._loaded.pop(self.game_id, None)
        self._app.uncommitted.pop(self.game_id, None)

    def _stop_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None

    async def _drive(self) -> None:
        while self._jobs or self._again:
            async with self.registry.pacer:
                jobs, self._jobs, self._again = self._jobs, [], False
                try:
                    results = await self._settle(jobs)
                except Exception as error:
                    results = [self._unload(error, jobs[0].request if jobs else None)] * len(jobs)
            for job, result in zip(jobs, results, strict=True):
                job.done(result)
        self._task, self.used = None, time.monotonic()
        self._stop_timer()
        if self.settled is None:
            self._drop_game()  # another server may yet create it
        elif self.settled.stop:
            for subscription in self.subscriptions:
                subscription.notify(self.settled, is_asked=False, can_wait=False)
        if self.settled is None and not (self.length or self.subscriptions or self._damage):
            self.registry.forget(self)
        elif (seconds := self._seconds_to_wake()) is not None and not self.registry.closing:
            self._timer = asyncio.get_running_loop().call_later(seconds, self.wake)

    def _start_thinking(self) -> None:
        """Set the bots that think to work, while the game goes on."""
        for thought in self._auto_mover.thoughts.values() if self._auto_mover else ():
            if not thought.is_begun:
                thought.is_begun = True
                self.registry.spawn(think(self.registry, self.game_id, thought))

    def _seconds_to_wake(self) -> float | None:
        if (game := self.settled) is None:
            return _RETRY_SECONDS if self.subscriptions and not self._damage else None
        due = self._auto_mover.due_ms() if self._auto_mover else game.due_ms()
        if not due or game.is_under_newer_rules or game.stop:
            return None
        return max(0.002, (due - now_ms()) / 1000, self._paused_until - time.monotonic())

    async def _settle(self, jobs: Sequence[Job]) -> list[Any]:
        if self._damage:
            return [self._damage] * len(jobs)
        faults: dict[int, ApiError] = {}
        is_fresh = not self.registry.database.shared
        for _ in range(_ATTEMPTS + len(jobs)):
            if self.game_id not in self._loaded:
                await self._load()
                is_fresh = True
            if self._is_stale:
                await self._catch_up()
                is_fresh = True
            if self._auto_mover and self._auto_mover.wants_history:
                await self._read_history()
            results = self._decide(jobs, faults)
            if results is None:
                self._drop_game()
            elif events := self._app.uncommitted.pop(self.game_id, None):
                if await self._commit(events):
                    return results
            elif is_fresh or not await self._catch_up():
                return results
            else:
                is_fresh = True
        raise ApiError("STORE_UNAVAILABLE", "Other servers keep changing this game. Try again.")

    def _decide(self, jobs: Sequence[Job], faults: dict[int, ApiError]) -> list[Any] | None:
        """Each job's result, or None if one of them crashed and may have spoilt the game."""
        results: list[Any] = []
        self._requests, length = {}, self.length
        if (game := self._loaded[self.game_id]) and game.clocks:
            give_grace(game, self.registry.outages)
            length = game.length
        for at, job in enumerate(jobs):
            if job.sender in self._untold:
                faults[at] = self._untold.pop(job.sender)
            try:
                results.append(faults.get(at) or job.run())
            except Refusal as refusal:
                results.append(ApiError.of(refusal))
            except ApiError as error:
                results.append(error)
            except AggregateNotFoundError:
                results.append(unknown_game(self.game_id))
            except Exception as error:
                log_fault(error, self.game_id, self.length, job.request)
                faults[at] = server_fault()
                return None
            if (game := self._loaded[self.game_id]) and game.length > length:
                self._requests[length], length = job.request, game.length
        if (game := self._loaded[self.game_id]) is None:
            return results
        try:
            if not self.registry.closing and time.monotonic() >= self._paused_until:
                self._auto_mover = self._auto_mover or AutoMover(game, self.registry.outages)
                self._again |= self._auto_mover.run()
        except Exception as error:
            log_fault(error, self.game_id, self.length)
            self._paused_until = time.monotonic() + _PAUSE_SECONDS
            return None
        self._app.save(game)
        self._start_thinking()
        return results

    async def _commit(self, events: Sequence[ChainedEvent]) -> bool:
        try:
            await self.registry.committer.save(events, self._requests)
        except IntegrityError:
            self.registry.metrics.conflicts.inc()
            self._drop_game()
            self._is_stale = True  # loading takes time, in which the other server may well go on
            return False
        self._announce(events)
        if (game := self._loaded[self.game_id]) and checkpoints.is_due(game):
            self.registry.keep_checkpoint(self.game_id, checkpoints.take(game))
        return True

    async def _load(self) -> None:
        def load(briefly: bool) -> checkpoints.Loaded:
            loaded = self._app.loader.load(self.game_id, briefly=briefly)
            if loaded.game:
                check_playable(loaded.game)
            return loaded

        try:
            game, events = await self.registry.in_thread(load, True)
        except checkpoints.TooManySteps as long:
            pool = self.registry.workers.history
            try:
                await pool.run(self.game_id, long.game, history.build_checkpoints, self.game_id)
            except ApiError as error:
                if error.reason in ("TOO_FAST", "SHUTTING_DOWN"):
                    raise
            game, events = await self.registry.in_thread(load, False)
        self._loaded[self.game_id] = game
        if self.length and (game is None or game.head(self.length - 1).head != self._head):
            self._report_loss(game)
        if events and events[0].originator_version > self.length:
            self.recent.clear()
        self._announce([each for each in events if each.originator_version >= self.length])

    def _report_loss(self, game: LoadedGame | None) -> None:
        """The store lacks steps that were told. End each stream, and refuse each seat once."""
        error = steps_lost(self.game_id, self.length - 1)
        log.error("steps lost", game=self.game_id, step=self.length - 1)
        self.registry.metrics.losses.inc()
        for subscription in self.subscriptions:
            subscription.end(error)
        self._untold = dict.fromkeys(game.holders if game else (), error)
        self.length, self.over = 0, False
        self.recent.clear()

    async def _read_history(self) -> None:
        if (game := self._loaded[self.game_id]) and game.history is None:
            game.history = await self.registry.in_thread(
                self._app.read, self.game_id, 0, game.length
            )

    async def _catch_up(self) -> bool:
        self._is_stale, game = False, self._loaded[self.game_id]
        events = await self.registry.in_thread(self._app.read_after, game) if game else None
        if events is None:
            self._drop_game()
            await self._load()
            return bool(game or self.length)
        self._app.repository.fold(game, events)
        self._announce(events)
        return bool(events)

    def _announce(self, events: Sequence[ChainedEvent]) -> None:
        if (game := self._loaded[self.game_id]) is None:
            return
        self.length, self.over = game.length, game.table.over
        self._head = game.head(game.length - 1).head
        self.recent.extend(events)
        if self.subscriptions and events:
            asked, movers = game.seats_asked(events), [each.event.seat for each in events]
            is_busy = self.registry.committer.is_busy
            for subscription in self.subscriptions:
                is_asked = asked is None or subscription.viewer in asked
                can_wait = is_busy and not is_asked and subscription.viewer not in movers
                subscription.notify(game, is_asked=is_asked, can_wait=can_wait)

    def _unload(self, error: Exception, request: int | None) -> ApiError:
        """Drop the game, which may be ahead of the store, and say why."""
        self._drop_game()
        if isinstance(error, ApiError):
            return error
        if isinstance(error, PersistenceError):
            return store_unavailable(error, self.game_id, self.length, request)
        if not isinstance(error, RecordError | Refusal):
            log_fault(error, self.game_id, self.length, request)
            return server_fault()
        log.error(
            "damaged game",
            game=self.game_id,
            step=getattr(error, "step", 0),
            request=request,
            cause=str(error),
        )
        self._damage = ApiError("DAMAGED_GAME", f"Game {self.game_id} cannot be loaded. {error}")
        for subscription in self.subscriptions:
            subscription.end(self._damage)
        return self._damage
