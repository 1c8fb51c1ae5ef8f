"""Group commit: the steps of all games that are waiting go to disk in one transaction."""

import asyncio
import time
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple

from eventsourcing.persistence import EventStore, IntegrityError

from kifu_service.logs import in_one_write, log
from kifu_service.server.metrics import Metrics
from kifu_service.storage.database import cause_of
from kifu_service.storage.events import ChainedEvent

_BUSY_GAMES, _BUSY_SECONDS = 4, 0.25


class _Batch(NamedTuple):
    """One game's events that wait to be stored."""

    events: Sequence[ChainedEvent]
    requests: Mapping[int, int]
    done: asyncio.Future[None]

    def log(self) -> None:
        request = None  # a bot's step that follows a call's at once is logged as that call's
        for event, *_ in self.events:
            game, step, by = event.originator_id, event.originator_version, event.by.value
            request = self.requests.get(step, request)
            log.info("step", game=game, step=step, request=request, by=by, seat=event.seat)


class Committer:
    """Writes the waiting events of every game together, in a thread of its own."""

    def __init__(self, store: EventStore[str], metrics: Metrics) -> None:
        self._store, self._metrics = store, metrics
        self._thread = ThreadPoolExecutor(1, "kifu-commit")
        self._waiting: list[_Batch] = []
        self._task: asyncio.Task[None] | None = None
        self.failure = ""  # why the last commit failed, as on a full disk
        self._busy_until = 0.0

    @property
    def is_busy(self) -> bool:
        """Whether many games were lately in a commit, or waited for the next."""
        return time.monotonic() < self._busy_until

    def save(
        self, events: Sequence[ChainedEvent], requests: Mapping[int, int]
    ) -> asyncio.Future[None]:
        """Store one game's events, all or none. An `IntegrityError` means that the store has
        another last step than the one that they follow. `requests` has the call that led to a
        step, for the log."""
        loop = asyncio.get_running_loop()
        done: asyncio.Future[None] = loop.create_future()
        self._waiting.append(_Batch(events, requests, done))
        self._task = self._task or loop.create_task(self._run())
        return done

    def close(self) -> None:
        self._thread.shutdown()

    async def _run(self) -> None:
        loop, metrics = asyncio.get_running_loop(), self._metrics
        while self._waiting:
            group, self._waiting, began = self._waiting, [], loop.time()
            batches = [batch.events for batch in group]
            errors = await loop.run_in_executor(self._thread, self._write, batches)
            metrics.commit_seconds.observe(loop.time() - began)
            failures = [each for each in errors if each and not isinstance(each, IntegrityError)]
            self.failure = cause_of(failures[0]) if failures else ""
            if len(group) + len(self._waiting) >= _BUSY_GAMES:
                self._busy_until = time.monotonic() + _BUSY_SECONDS
            stored = 0
            with in_one_write():
                for batch, error in zip(group, errors, strict=True):
                    if error is None:
                        stored += len(batch.events)
                        batch.log()
                        batch.done.set_result(None)
                    else:
                        batch.done.set_exception(error)
            metrics.steps.inc(stored)
        self._task = None

    def _write(self, batches: Sequence[Sequence[Any]]) -> list[Exception | None]:
        try:
            self._store.put([event for events in batches for event in events])
        except IntegrityError as conflict:  # one game's conflict must not fail the others
            if len(batches) == 1:
                return [conflict]
            half = len(batches) // 2
            return self._write(batches[:half]) + self._write(batches[half:])
        except Exception as error:
            return [error] * len(batches)
        return [None] * len(batches)
