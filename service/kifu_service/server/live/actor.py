"""One game in memory. All that reads or changes it is a job, and jobs run one after another."""

from __future__ import annotations

import asyncio
import time
from collections import deque
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from eventsourcing.persistence import IntegrityError, PersistenceError

from kifu_domain.engine.game import Game
from kifu_domain.kit import Refusal
from kifu_replays.record import RecordError
from kifu_replays.record.chain import now_ms
from kifu_service.logs import log, log_fault
from kifu_service.server.errors import ApiError, server_fault, store_unavailable
from kifu_service.server.live.auto_moves import AutoMover
from kifu_service.server.live.loaded_game import LoadedGame
from kifu_service.storage.events import Entry

if TYPE_CHECKING:
    from kifu_service.server.live.registry import GameRegistry
    from kifu_service.server.live.subscription import Subscription

T = TypeVar("T")

_RECENT_STEPS = 48
_ATTEMPTS = 20
_RETRY_SECONDS = 0.5
_REST_SECONDS = 60.0  # after the rules have crashed on a step of the server's own


class Job(NamedTuple):
    """`run` may be called again after a lost race. `done` gets its last result, or a `ApiError`."""

    run: Callable[[LoadedGame], Any]
    done: Callable[[Any], None]
    request: int


class GameActor:
    """Decides all waiting jobs, commits their steps, and only then gives anyone a result."""

    def __init__(self, hall: GameRegistry, game_id: str) -> None:
        self.hall, self.game_id = hall, game_id
        self.founder: Callable[[], LoadedGame] | None = None  # makes the game if it is not stored
        self.feeds: set[Subscription] = set()
        # What is known to be stored: how many steps, the last few, and whether they end the game.
        self.length, self.over = 0, False
        self.recent: deque[Entry] = deque(maxlen=_RECENT_STEPS)
        self.used = time.monotonic()
        self._match: LoadedGame | None = None
        self._autopilot: AutoMover | None = None
        self._damage: ApiError | None = None
        self._jobs: list[Job] = []
        self._requests: dict[int, int] = {}  # by the first step of each, until it is stored
        self._again = self._is_behind = False
        self._rests_until = 0.0
        self._task: asyncio.Task[None] | None = None
        self._timer: asyncio.TimerHandle | None = None

    @property
    def busy(self) -> bool:
        return self._task is not None

    @property
    def settled(self) -> LoadedGame | None:
        """The game, if all of it is stored and nothing is under way."""
        return None if self._task else self._match

    def submit(self, job: Job) -> None:
        self._jobs.append(job)
        self._task = self._task or asyncio.create_task(self._drive())

    async def ask(self, run: Callable[[LoadedGame], T], request: int = 0) -> T:
        """A job's result. The job is carried through even if its caller is cancelled."""
        future: asyncio.Future[Any] = asyncio.get_running_loop().create_future()
        self.submit(
            Job(run, lambda result: None if future.done() else future.set_result(result), request)
        )
        result: T = await future
        if isinstance(result, ApiError):
            raise ApiError(result.reason, result.message, result.clause)
        return result

    def wake(self) -> None:
        """Catch up with other servers, and take the steps that are due."""
        self._again = True
        self._task = self._task or asyncio.create_task(self._drive())

    def fall_behind(self) -> None:
        """Another server has added steps. Reading them first is cheaper than losing a race."""
        self._is_behind = True
        if self.feeds:
            self.wake()

    def close(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None

    async def _drive(self) -> None:
        while self._jobs or self._again:
            jobs, self._jobs, self._again = self._jobs, [], False
            try:
                results = await self._settle(jobs)
            except Exception as error:
                results = [self._give_up(error, jobs[0].request if jobs else None)] * len(jobs)
            for job, result in zip(jobs, results, strict=True):
                job.done(result)
        self._task, self.used = None, time.monotonic()
        self.close()
        if self._match is None and not self.feeds and not self._damage:
            self.hall.forget(self)
        elif (seconds := self._seconds_to_wake()) is not None and not self.hall.closing:
            self._timer = asyncio.get_running_loop().call_later(seconds, self.wake)

    def _seconds_to_wake(self) -> float | None:
        if self._match is None:
            return None if self._damage else _RETRY_SECONDS
        due = self._match.due_ms()
        if not due or self._match.is_under_newer_rules:
            return None
        return max(0.002, (due - now_ms()) / 1000, self._rests_until - time.monotonic())

    async def _settle(self, jobs: Sequence[Job]) -> list[Any]:
        if self._damage:
            return [self._damage] * len(jobs)
        faults: dict[int, ApiError] = {}
        is_fresh = not self.hall.database.shared
        for _ in range(_ATTEMPTS + len(jobs)):
            if self._match is None:
                await self._load()
                is_fresh = True
            match = self._match
            assert match is not None
            if self._is_behind and not match.game.pending_events:
                await self._catch_up(match)
                is_fresh = True
            results = self._decide(match, jobs, faults)
            if results is None:
                self._match = None
            elif match.game.pending_events:
                if await self._commit(match):
                    return results
            elif is_fresh or not await self._catch_up(match):
                return results
            else:
                is_fresh = True
        raise ApiError("STORE_UNAVAILABLE", "Other servers keep changing this game. Try again.")

    def _decide(
        self, match: LoadedGame, jobs: Sequence[Job], faults: dict[int, ApiError]
    ) -> list[Any] | None:
        """Each job's result, or None if one of them crashed and may have spoilt the game."""
        assert self._autopilot is not None
        results: list[Any] = []
        self._requests = {0: jobs[0].request} if jobs else {}  # for a game that is just founded
        for at, job in enumerate(jobs):
            length = match.length
            try:
                results.append(faults.get(at) or job.run(match))
            except Refusal as refusal:
                results.append(ApiError.of(refusal))
            except ApiError as denial:
                results.append(denial)
            except Exception as error:
                log_fault(error, self.game_id, self.length, job.request)
                faults[at] = server_fault()
                return None
            if match.length > length:
                self._requests[length] = job.request
        if self.hall.closing or time.monotonic() < self._rests_until:
            return results
        try:
            self._again |= self._autopilot.run()
        except Exception as error:
            log_fault(error, self.game_id, self.length)
            self._rests_until = time.monotonic() + _REST_SECONDS
            return None
        return results

    async def _commit(self, match: LoadedGame) -> bool:
        events: Any = match.game.collect_events()
        try:
            await self.hall.committer.save(events)
        except IntegrityError:
            self.hall.metrics.conflicts.inc()
            # Loading takes time, in which the other server may well go on.
            self._match, self._is_behind = None, True
            return False
        request = None  # a bot's step that follows a call's at once is logged as that call's
        for event in events:
            header = event.written.header
            request = self._requests.get(header.number, request)
            log.info(
                "step",
                game=match.id,
                step=header.number,
                request=request,
                by=header.by.value,
                seat=header.seat,
            )
        self._announce(match, events)
        return True

    async def _load(self) -> None:
        hall = self.hall

        def load() -> tuple[LoadedGame | None, list[Game.Event]]:
            events = hall.games.read(self.game_id)
            return LoadedGame.load(events, hall.limits) if events else None, events

        match, events = await hall.in_thread(load)
        if match is not None:
            self._announce(match, events[self.length :])
        elif self.founder is not None:
            try:
                match = self.founder()
            except Refusal as refusal:
                raise ApiError.of(refusal) from None
        else:
            raise ApiError("UNKNOWN_GAME", f"There is no game {self.game_id} on this server.")
        self._match, self._autopilot = match, AutoMover(match)

    async def _catch_up(self, match: LoadedGame) -> bool:
        self._is_behind = False
        events = await self.hall.in_thread(self.hall.games.read, self.game_id, match.length)
        match.extend(events)
        self._announce(match, events)
        return bool(events)

    def _announce(self, match: LoadedGame, events: Sequence[Game.Event]) -> None:
        self.length, self.over, self.founder = match.length, match.table.over, None
        entries: list[Entry] = [event.written for event in events]
        self.recent.extend(entries)
        if self.feeds and entries:
            concerned = match.concerned_in(entries) if self.hall.committer.is_crowded else None
            for feed in self.feeds:
                feed.hear(match, concerned)

    def _give_up(self, error: Exception, request: int | None) -> ApiError:
        """Drop the game, which may be ahead of the store, and say why."""
        self._match = self._autopilot = self.founder = None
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
        for feed in self.feeds:
            feed.end(self._damage)
        return self._damage
