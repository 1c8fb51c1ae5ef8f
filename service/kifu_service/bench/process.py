"""`kifu serve` in a process of its own, at its default settings but for the flags given."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Self

from kifu.addresses import Address
from kifu.errors import KifuError

_READY = "pinned address"


def cpu_seconds(pid: int) -> float | None:
    """The CPU time of all of a process's threads, on a system that has /proc."""
    try:
        fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    except OSError:
        return None
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


class ServerProcess:
    """A child server on a free loopback port, which logs to a temporary file."""

    def __init__(self, database: str, *flags: str) -> None:
        unset = {name: value for name, value in os.environ.items() if not name.startswith("KIFU_")}
        self._log = tempfile.TemporaryFile("a+")  # noqa: SIM115
        self._process = subprocess.Popen(
            [sys.executable, "-m", "kifu_service", "serve", "--listen", "127.0.0.1:0", *flags],
            env=unset | {"KIFU_DB": database},  # not an argument, as it can hold a password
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
