"""Group commit: the steps of all games that are waiting go to disk in one transaction."""

import asyncio
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from eventsourcing.persistence import EventStore, IntegrityError

from kifu_service.server.metrics import Metrics
from kifu_service.storage.database import cause_of

_BUSY_GAMES = 4


class Committer:
    """Writes the waiting events of every game together, in a thread of its own."""

    def __init__(self, store: EventStore[str], metrics: Metrics) -> None:
        self._store, self._metrics = store, metrics
        self._thread = ThreadPoolExecutor(1, "kifu-commit")
        self._waiting: list[tuple[Sequence[Any], asyncio.Future[None]]] = []
        self._task: asyncio.Task[None] | None = None
        self.failure = ""  # why the last commit failed, as on a full disk
        self.is_busy = False  # whether many games were in the last one, or wait for the next

    def save(self, events: Sequence[Any]) -> asyncio.Future[None]:
        """Store one game's events, all or none. An `IntegrityError` means that the store has
        another last step than the one that they follow."""
        loop = asyncio.get_running_loop()
        done: asyncio.Future[None] = loop.create_future()
        self._waiting.append((events, done))
        self._task = self._task or loop.create_task(self._run())
        return done

    def close(self) -> None:
        self._thread.shutdown()

    async def _run(self) -> None:
        loop, metrics = asyncio.get_running_loop(), self._metrics
        while self._waiting:
            group, self._waiting, began = self._waiting, [], loop.time()
            batches = [events for events, _ in group]
            errors = await loop.run_in_executor(self._thread, self._write, batches)
            metrics.commit_seconds.observe(loop.time() - began)
            failures = [each for each in errors if each and not isinstance(each, IntegrityError)]
            self.failure = cause_of(failures[0]) if failures else ""
            stored, self.is_busy = 0, len(group) + len(self._waiting) >= _BUSY_GAMES
            for (events, done), error in zip(group, errors, strict=True):
                if error is None:
                    stored += len(events)
                    done.set_result(None)
                else:
                    done.set_exception(error)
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
