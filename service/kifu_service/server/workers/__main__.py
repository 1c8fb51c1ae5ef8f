"""A worker process: it takes jobs from its standard input, and ends when that does."""

import gc
import os
import pickle
import queue
import signal
import sys
import threading
import traceback
from contextlib import suppress
from typing import IO

from eventsourcing.persistence import PersistenceError

from kifu_domain.kit import Refusal
from kifu_replays.record import RecordError
from kifu_service.server.errors import ApiError
from kifu_service.server.workers.context import WorkerContext
from kifu_service.server.workers.frames import Kind, read_frame, write_frame
from kifu_service.server.workers.process import JobFault
from kifu_service.storage import StoreError

if sys.platform != "win32":
    import resource

_NICENESS = 5  # the server's own process comes first, yet cannot starve this one
_SPARE_SECONDS = 5  # for the server to enforce a job's time, before the worker does
_KEPT_SHARE = 0.25  # a worker that has used more of its memory ends, to give it back


def main() -> None:
    gc.freeze()  # the collector need not walk the imported modules again
    gc.set_threshold(20_000)
    jobs, answers = open(os.dup(0), "rb"), open(os.dup(1), "wb")  # noqa: SIM115
    os.dup2(2, 1)  # a plug-in may print
    inbox: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(jobs, inbox), daemon=True).start()
    context = WorkerContext(*pickle.loads(inbox.get()))
    most_bytes = context.limits.worker_megabytes << 20
    _restrict(most_bytes)
    while True:
        kind, data = _run(context, inbox.get())
        write_frame(answers, kind, data)
        if kind is Kind.OUT_OF_MEMORY or _peak_bytes() > most_bytes * _KEPT_SHARE:
            os._exit(0)
        write_frame(answers, Kind.READY)


def _listen(jobs: IO[bytes], inbox: queue.SimpleQueue[bytes]) -> None:
    """The pipe closes however the server ends, and that ends the worker, even in mid-job."""
    try:
        while True:
            inbox.put(read_frame(jobs)[1])
    finally:
        os._exit(0)


def _run(context: WorkerContext, job: bytes) -> tuple[Kind, bytes]:
    try:
        seconds, function, arguments = pickle.loads(job)
        _set_alarm(int(seconds) + _SPARE_SECONDS)
        result = function(context, *arguments)
        return (Kind.BYTES, result) if type(result) is bytes else (Kind.VALUE, pickle.dumps(result))
    except MemoryError:
        return Kind.OUT_OF_MEMORY, b""
    except (ApiError, Refusal, RecordError, PersistenceError) as error:
        return Kind.ERROR, pickle.dumps(error)
    except StoreError as error:
        return Kind.ERROR, pickle.dumps(PersistenceError(error.message))
    except Exception as error:  # its own text could show a hidden card
        place = "".join(traceback.format_tb(error.__traceback__))
        return Kind.ERROR, pickle.dumps(JobFault(place + type(error).__name__))
    finally:
        _set_alarm(0)


def _restrict(most_bytes: int) -> None:
    if sys.platform != "win32":
        os.nice(_NICENESS)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # a dump would hold secrets
        with suppress(ValueError):  # the system's own limit is lower, or it has none
            resource.setrlimit(resource.RLIMIT_DATA, (most_bytes, most_bytes))


def _set_alarm(seconds: int) -> None:
    """The signal ends the process, even inside a call that lets no other thread run."""
    if sys.platform != "win32":
        signal.alarm(seconds)


def _peak_bytes() -> int:
    """The most memory held so far, where /proc says. `getrusage` would count the server's too."""
    with suppress(OSError), open("/proc/self/status") as status:
        return sum(int(line.split()[1]) << 10 for line in status if line.startswith("VmHWM:"))
    return 0


if __name__ == "__main__":
    main()
