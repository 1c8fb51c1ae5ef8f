"""A real PostgreSQL for tests and benchmarks, in a folder of its own and on no TCP port."""

import itertools
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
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


def spawn(command, folder, *, file_bytes=0):
    """Start a program that logs to `folder`, and as that folder's owner if this is root."""
    launch = [sys.executable, "-S", "-c", _LAUNCHER, str(file_bytes)]
    with (folder / "log").open("a") as log:
        return subprocess.Popen([*launch, *command], stdout=log, stderr=log, cwd=folder)


class Postgres:
    """`with Postgres() as postgres: url = postgres.new_database()`.

    Keyword arguments are its settings, such as `fsync="off"`. It follows a `replica_of`.
    """

    def __init__(self, *initdb_flags, replica_of=None, **settings):
        self._programs = programs()
        if self._programs is None:
            raise RuntimeError(MISSING)
        self._settings, self._numbers = settings, itertools.count()
        # Not under pytest's folder: a socket's path is short, and another user must reach it.
        self.folder = Path(tempfile.mkdtemp(prefix="kifu-pg-"))
        if os.geteuid() == 0:  # it refuses to run as root
            shutil.chown(self.folder, "nobody")
        flags = ("--username=kifu", "--auth=trust", "--encoding=UTF8", "--locale=C", "--no-sync")
        if replica_of:
            flags = ("-d", replica_of.url(), "-R", "--checkpoint=fast", "--no-sync")
        maker = self._spawn("pg_basebackup" if replica_of else "initdb", *flags, *initdb_flags)
        assert not maker.wait(), self._log()
        self.start()

    def url(self, database="postgres"):
        return f"postgresql://kifu@/{database}?host={self.folder}"

    def new_database(self, options=""):
        """The URL of an empty database."""
        name = f"games{next(self._numbers)}"
        self.run(f"CREATE DATABASE {name} {options}")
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

    @contextmanager
    def frozen(self):
        """All its processes stand still while in the block, and their sockets stay open."""
        self.process.send_signal(signal.SIGSTOP)
        listed = subprocess.check_output(["ps", "-A", "-o", "ppid=,pid="], text=True).splitlines()
        family = [tuple(map(int, line.split())) for line in listed]
        children = [pid for parent, pid in family if parent == self.process.pid]
        try:
            for pid in children:
                os.kill(pid, signal.SIGSTOP)
            yield
        finally:
            for pid in (*children, self.process.pid):
                os.kill(pid, signal.SIGCONT)

    def close(self):
        self.stop(crash=True)
        shutil.rmtree(self.folder)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def _spawn(self, program, *flags, file_bytes=0):
        command = [self._programs / program, "-D", self.folder / "data", *flags]
        return spawn(command, self.folder, file_bytes=file_bytes)

    def _log(self):
        return (self.folder / "log").read_text()[-2000:]
