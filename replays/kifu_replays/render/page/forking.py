"""Running a job on another core, in a fork that already has all that the job reads."""

import gc
import multiprocessing
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection
from typing import TypeVar

T = TypeVar("T")


@contextmanager
def started(job: Callable[[], T], *, is_long: bool) -> Iterator[Callable[[], T]]:
    """Start a job, and give the function that waits for its result.

    That function does the job itself if it is short, if it failed in the fork, or if forking is
    unsafe, as it is when another thread may hold a lock.
    """
    if not is_long or sys.platform != "linux" or threading.active_count() > 1:
        yield job
        return
    context = multiprocessing.get_context("fork")
    receiver, sender = context.Pipe(duplex=False)
    process = context.Process(target=_send, args=(job, sender))
    process.start()
    sender.close()

    def result() -> T:
        with suppress(EOFError):
            sent: T = receiver.recv()
            return sent
        return job()

    try:
        yield result
    finally:
        process.kill()
        process.join()
        receiver.close()


def _send(job: Callable[[], object], sender: Connection) -> None:
    gc.disable()  # the fork ends with its job, and a collection would copy the parent's heap
    with suppress(Exception, KeyboardInterrupt):  # the parent meets the same, and reports it
        sender.send(job())
