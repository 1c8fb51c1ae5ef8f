"""`kifu serve` in a process of its own, at its default settings but for the flags given."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Self

from kifu.addresses import Address
from kifu.errors import KifuError

_READY, _WEB = "pinned address", "in a browser"
WITH_WEB = ("--web", "127.0.0.1:0")


def cpu_seconds(pid: int) -> float | None:
    """The CPU time of a process's threads and its workers, on a system that has /proc."""
    try:
        fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    except OSError:
        return None
    ticks = sum(map(int, fields[11:15]))  # its own, and those of children that have ended
    children = [cpu_seconds(child) or 0 for child in _children(pid)]
    return ticks / os.sysconf("SC_CLK_TCK") + sum(children)


def _children(pid: int) -> Iterator[int]:
    for stat in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):  # it has ended
            if int(stat.read_text().rpartition(")")[2].split()[1]) == pid:
                yield int(stat.parent.name)


class ServerProcess:
    """A child server on a free loopback port, which logs to a temporary file."""

    web: Address  # if its flags include `WITH_WEB`

    def __init__(self, database: str, *flags: str, env: dict[str, str] | None = None) -> None:
        unset = {name: value for name, value in os.environ.items() if not name.startswith("KIFU_")}
        self._log = tempfile.TemporaryFile("a+")  # noqa: SIM115
        self._process = subprocess.Popen(
            [sys.executable, "-m", "kifu_service", "serve", "--listen", "127.0.0.1:0", *flags],
            # The database is not an argument, as it can hold a password.
            env=unset | (env or {}) | {"KIFU_DB": database},
            stdout=subprocess.PIPE,
            stderr=self._log,
            text=True,
        )
        self.pid = self._process.pid
        try:
            self.address = self._await_address()
        except BaseException:
            self.close()
            raise

    def _await_address(self) -> Address:
        for line in self._process.stdout or ():
            if _WEB in line:
                self.web = Address.parse(line.split()[-1].removeprefix("http://"))
            if _READY in line:
                return Address.parse(line.split()[-1])
        self._process.wait()
        self._log.seek(0)
        raise KifuError(self._log.read().strip() or "The server did not start.", "INVALID")

    def close(self) -> None:
        with self._log, self._process:
            self._process.terminate()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
