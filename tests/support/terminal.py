"""A command in a real pseudo-terminal."""

import os
import subprocess
from contextlib import contextmanager, suppress


class Terminal:
    """`shown` is all that was read. Before `finish`, it can end in the middle of an escape code."""

    def __init__(self, process, descriptor):
        self._process, self._descriptor, self.shown = process, descriptor, b""

    def wait_for(self, words):
        while words.encode() not in self.shown:
            assert self._read(), f"It ended without {words!r}: {self.shown[-2000:]!r}"

    def press(self, keys):
        os.write(self._descriptor, keys.encode())

    def finish(self):
        """Read until the command ends, and give its exit code."""
        while self._read():
            pass
        return self._process.wait()

    def _read(self):
        more = b""
        with suppress(OSError):  # how Linux says that the other end has closed
            more = os.read(self._descriptor, 65536)
        self.shown += more
        return more


@contextmanager
def in_a_terminal(command, **variables):
    ours, theirs = os.openpty()
    variables = {"TERM": "xterm-256color", "COLUMNS": "80", "LINES": "24"} | variables
    ends = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
    with subprocess.Popen(command, env=os.environ | variables, **ends) as process:
        os.close(theirs)
        try:
            yield Terminal(process, ours)
        finally:
            process.kill()
            os.close(ours)
