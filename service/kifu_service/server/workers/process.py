"""One worker process, as the server holds it."""

import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from kifu_service.logs import log
from kifu_service.server.errors import ApiError, server_fault
from kifu_service.server.workers.context import WorkerContext
from kifu_service.server.workers.frames import Kind, read_frame, write_frame


class JobFault(Exception):
    """The kind and place of an exception that a job did not mean to raise."""


class WorkerProcess:
    """A child that runs one job at a time. It starts when a job finds it absent or dead."""

    def __init__(self, context: WorkerContext) -> None:
        self._context = context
        self._process: subprocess.Popen[bytes] | None = None
        self._lock = threading.Lock()
        self._interruption: ApiError | None = None

    @property
    def pid(self) -> int | None:
        process = self._process
        return process.pid if process else None

    def call(self, seconds: float, function: Callable[..., Any], arguments: tuple[Any, ...]) -> Any:
        """Run a job, and block until it has ended one way or another."""
        job = pickle.dumps((seconds, function, arguments))
        try:
            process = self._running()
            assert process.stdin and process.stdout
            write_frame(process.stdin, Kind.VALUE, job)
            kind, data = read_frame(process.stdout)
        except (EOFError, OSError) as error:
            code, cause = self.stop(), type(error).__name__
            if not (self._interruption and self._interruption.reason == "SHUTTING_DOWN"):
                log.error("worker ended", job=function.__name__, code=code, cause=cause)
            raise self._interruption or server_fault() from None
        try:
            read_frame(process.stdout)
        except EOFError:
            self.stop()
        return self._result(kind, data)

    def interrupt(self, why: ApiError) -> None:
        """End the job that is running, from another thread. It is this worker's last."""
        with self._lock:
            self._interruption = why
            if self._process:
                self._process.kill()

    @property
    def is_interrupted(self) -> bool:
        return self._interruption is not None

    def stop(self) -> int | None:
        """End the process, if there is one, and give its exit code."""
        with self._lock:
            process, self._process = self._process, None
        if process is None:
            return None
        process.kill()
        with suppress(OSError), process:  # closes its pipes
            pass
        return process.wait()

    def _running(self) -> subprocess.Popen[bytes]:
        if self._process and self._process.poll() is None:
            return self._process
        self.stop()
        process = subprocess.Popen(
            [sys.executable, "-P", "-m", __package__],
            env=os.environ | {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            process_group=0,  # Ctrl-C is for the server, which finishes what it has accepted
        )
        with self._lock:
            self._process = process
            if self._interruption:
                process.kill()
        assert process.stdin
        # Through the pipe, since a database's address can hold a password.
        settings = (self._context.location, self._context.limits)
        write_frame(process.stdin, Kind.VALUE, pickle.dumps(settings))
        return process

    def _result(self, kind: Kind, data: bytes) -> Any:
        if kind is Kind.OUT_OF_MEMORY:
            most = self._context.limits.worker_megabytes
            raise ApiError("LIMIT", f"That needs more than the limit of {most:,} MiB of memory.")
        result: Any = data if kind is Kind.BYTES else pickle.loads(data)
        if kind is not Kind.ERROR:
            return result
        if isinstance(result, JobFault):
            log.error("fault", exception=str(result))
            raise server_fault()
        raise result
