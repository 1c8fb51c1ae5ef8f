"""A real PostgreSQL for tests and benchmarks, in a folder of its own and on no TCP port."""

import itertools
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psycopg

MISSING = "PostgreSQL is not installed: initdb is neither on PATH nor in /usr/lib/postgresql."
# Popen's own `user` and `preexec_fn` need a full fork, which gRPC's threads do not always survive.
_LAUNCHER = """
import os, resource, sys
if limit := int(sys.argv[1]):
    resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit))
if os.geteuid() == 0:
    os.setuid(os.stat(".").st_uid)
os.execv(sys.argv[2], sys.argv[2:])
"""


def programs():
    """The folder that holds `initdb` and `postgres`, or None."""
    if found := shutil.which("initdb"):
        return Path(found).resolve().parent
    installed = Path("/usr/lib/postgresql").glob("*/bin/initdb")
    return max(
        (path.parent for path in installed), key=lambda p: float(p.parent.name), default=None
    )


def require():
    """Skip the calling test where there is no PostgreSQL, but never in CI."""
    import pytest

    if programs() is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(MISSING)


class Postgres:
    """`with Postgres() as postgres: url = postgres.new_database()`.

    Keyword arguments are its settings, such as `fsync="off"`.
    """

    def __init__(self, *initdb_flags, **settings):
        self._programs = programs()
        if self._programs is None:
            raise RuntimeError(MISSING)
        self._settings, self._numbers = settings, itertools.count()
        # Not under pytest's folder: a socket's path is short, and another user must reach it.
        self.folder = Path(tempfile.mkdtemp(prefix="kifu-pg-"))
        if os.geteuid() == 0:  # it refuses to run as root
            shutil.chown(self.folder, "nobody")
        flags = ("--username=kifu", "--auth=trust", "--encoding=UTF8", "--locale=C", "--no-sync")
        assert not self._spawn("initdb", *flags, *initdb_flags).wait(), self._log()
        self.start()

    def url(self, database="postgres"):
        return f"postgresql://kifu@/{database}?host={self.folder}"

    def new_database(self):
        """The URL of an empty database."""
        name = f"games{next(self._numbers)}"
        self.run(f"CREATE DATABASE {name}")
        return self.url(name)

    def run(self, statement, url=None):
        with psycopg.connect(url or self.url(), autocommit=True) as connection:
            cursor = connection.execute(statement)
            return cursor.fetchall() if cursor.description else None

    def start(self, *, file_bytes=0):
        """With `file_bytes`, no file can grow past that size, as if the disk were full."""
        settings = {"listen_addresses": "", "unix_socket_directories": self.folder}
        flags = [f"--{name}={value}" for name, value in (settings | self._settings).items()]
        self.process = self._spawn("postgres", *flags, file_bytes=file_bytes)
        while True:
            try:
                return psycopg.connect(self.url()).close()
            except psycopg.OperationalError:
                assert self.process.poll() is None, self._log()
                time.sleep(0.02)

    def stop(self, *, crash=False):
        """With `crash`, it writes nothing more, and has to recover when it next starts."""
        self.process.send_signal(signal.SIGQUIT if crash else signal.SIGINT)
        self.process.wait(60)

    def close(self):
        self.stop(crash=True)
        shutil.rmtree(self.folder)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def _spawn(self, program, *flags, file_bytes=0):
        launch = [sys.executable, "-S", "-c", _LAUNCHER, str(file_bytes)]
        command = [*launch, self._programs / program, "-D", self.folder / "data", *flags]
        with (self.folder / "log").open("a") as log:
            return subprocess.Popen(command, stdout=log, stderr=log, cwd=self.folder)

    def _log(self):
        return (self.folder / "log").read_text()[-2000:]
