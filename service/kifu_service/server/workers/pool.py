"""Pools of worker processes, each with a queue that is fair between callers."""

import asyncio
import time
from collections import Counter, deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from typing import Any, Concatenate, ParamSpec, TypeVar

from kifu_catalog import games
from kifu_service.server.errors import ApiError, shutting_down
from kifu_service.server.workers.context import WorkerContext
from kifu_service.server.workers.process import WorkerProcess

P = ParamSpec("P")
T = TypeVar("T")


@dataclass(eq=False)
class _Job:
    """A call that waits for a worker, and whose it is."""

    caller: str
    function: Callable[..., Any]
    arguments: tuple[Any, ...]
    needs_this_process: bool
    result: asyncio.Future[Any]


class WorkerPool:
    """Runs functions in a few processes. Callers take turns, and none gets every worker."""

    def __init__(self, name: str, size: int, seconds: float, context: WorkerContext) -> None:
        self._size, self._seconds, self._context = size, seconds, context
        self._share = max(1, size - 1)
        self._waiting: dict[str, deque[_Job]] = {}  # by caller, the next to be served first
        self._running: Counter[str] = Counter()
        self._busy: set[WorkerProcess] = set()
        self._idle: list[tuple[WorkerProcess, float]] = []  # each with the end of its last job
        self._threads = ThreadPoolExecutor(size, f"kifu-{name}")  # one waits for each worker
        self._closed: ApiError | None = None

    async def run(
        self,
        caller: str,
        game: str,
        function: Callable[Concatenate[WorkerContext, P], T],
        /,
        *arguments: P.args,
        **_: P.kwargs,
    ) -> T:
        """What `function(context, *arguments)` returns in a worker, or the refusal that it raises.

        The function is a module's own, and its arguments and result can be pickled. `caller` is
        whose turn it uses, such as an address. `game` names the rules that it needs: those that
        were registered in this process exist nowhere else, so their jobs run in a thread.

        It raises `TOO_FAST` at once if the queue is full, and `LIMIT` past a job's time or memory.
        """
        self._admit(caller)
        result = asyncio.get_running_loop().create_future()
        job = _Job(caller, function, arguments, games.is_registered(game), result)
        self._waiting.setdefault(caller, deque()).append(job)
        self._dispatch()
        try:
            value: T = await result
        except asyncio.CancelledError:
            if job in self._waiting.get(caller, ()):
                self._dequeue(job)
            raise
        return value

    @property
    def pids(self) -> list[int]:
        workers = [*self._busy, *(worker for worker, _ in self._idle)]
        return [pid for worker in workers if (pid := worker.pid)]

    def sweep(self) -> None:
        """End the workers that have been idle for long."""
        since = time.monotonic() - self._context.limits.idle_seconds
        while self._idle and self._idle[0][1] < since:
            self._threads.submit(self._idle.pop(0)[0].stop)

    def cancel_all(self) -> None:
        """Refuse every job from now on, with those that wait or run."""
        self._closed = shutting_down()
        for job in [job for jobs in self._waiting.values() for job in jobs]:
            self._dequeue(job)
            if not job.result.done():
                job.result.set_exception(self._closed)
        for worker in self._busy:
            worker.interrupt(self._closed)

    def close(self) -> None:
        self.cancel_all()
        self._threads.shutdown()
        for worker in [*self._busy, *(worker for worker, _ in self._idle)]:
            worker.stop()

    def _admit(self, caller: str) -> None:
        if self._closed:
            raise self._closed
        limits, own = self._context.limits, len(self._waiting.get(caller, ()))
        if own >= limits.queued_per_address:
            full = f"{limits.queued_per_address:,} such requests waiting from one address"
        elif sum(map(len, self._waiting.values())) >= limits.queued:
            full = f"{limits.queued:,} such requests waiting"
        else:
            return
        raise ApiError("TOO_FAST", f"The limit is {full}. Wait, and send it again.")

    def _dequeue(self, job: _Job) -> None:
        self._waiting[job.caller].remove(job)
        if not self._waiting[job.caller]:
            del self._waiting[job.caller]

    def _dispatch(self) -> None:
        while len(self._busy) < self._size:
            callers = [each for each in self._waiting if self._running[each] < self._share]
            if not callers:
                return
            job = self._waiting[min(callers, key=self._running.__getitem__)][0]
            self._dequeue(job)
            self._start(job)

    def _start(self, job: _Job) -> None:
        loop = asyncio.get_running_loop()
        worker = self._idle.pop()[0] if self._idle else WorkerProcess(self._context)
        self._busy.add(worker)
        self._running[job.caller] += 1
        call = partial(worker.call, self._seconds, job.function, job.arguments)
        if job.needs_this_process:
            call = partial(job.function, self._context, *job.arguments)
        late = ApiError("LIMIT", f"That takes longer than the limit of {self._seconds:g} seconds.")
        timer = loop.call_later(self._seconds, worker.interrupt, late)
        running = loop.run_in_executor(self._threads, call)
        running.add_done_callback(partial(self._finish, job, worker, timer))

    def _finish(
        self,
        job: _Job,
        worker: WorkerProcess,
        timer: asyncio.TimerHandle,
        ended: asyncio.Future[Any],
    ) -> None:
        timer.cancel()
        self._busy.remove(worker)
        self._running -= Counter([job.caller])
        if worker.is_interrupted:
            worker.stop()
        else:
            self._idle.append((worker, time.monotonic()))
        if job.caller in self._waiting:
            self._waiting[job.caller] = self._waiting.pop(job.caller)  # to the back
        error = ended.exception()
        if not job.result.done():
            if error:
                job.result.set_exception(error)
            else:
                job.result.set_result(ended.result())
        self._dispatch()


class Workers:
    """A server's pools. Each kind of work has its own, and so never waits behind another kind."""

    def __init__(self, context: WorkerContext) -> None:
        size, seconds = context.limits.workers, context.limits.worker_seconds
        # Audits, exports, past views, standings and all else that reads a stored game.
        self.history = WorkerPool("history", size, seconds, context)
        # Packs, forks and deck lists.
        self.checks = WorkerPool("checks", size, seconds, context)
        # The moves of bots that think.
        self.bots = WorkerPool("bots", size, seconds, context)
        self.all = (self.history, self.checks, self.bots)
