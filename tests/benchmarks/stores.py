"""Empty stores of both kinds, and the load on them."""

import itertools
import tempfile
from contextlib import ExitStack, contextmanager
from functools import cache
from pathlib import Path

from kifu_catalog import games
from kifu_service import loop
from kifu_service.bench.load import Load
from kifu_service.bench.process import WITH_WEB, ServerProcess
from kifu_service.bench.scripts import prepare
from kifu_service.bench.seats import Seat
from tests.support import postgres

GAME, TABLES = "rising-sun", 32
MOST_MOVES_A_SECOND = 4_000
SQLITE, POSTGRES = "SQLite", "PostgreSQL"


class Stores:
    """PostgreSQL is left out of `kinds` where it is not installed."""

    def __init__(self, folder, server):
        self.folder, self.postgres, self._numbers = Path(folder), server, itertools.count()
        self.kinds = [SQLITE, POSTGRES] if server else [SQLITE]

    def path(self):
        return str(self.folder / f"store{next(self._numbers)}")

    def new(self, kind):
        return self.postgres.new_database() if kind == POSTGRES else self.path()


@contextmanager
def stores(with_postgres=True):
    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="kifu-bench-"))
        is_wanted = with_postgres and postgres.programs()
        server = stack.enter_context(postgres.Postgres()) if is_wanted else None
        yield Stores(folder, server)


def absent(figures):
    """A line for a table whose figures have no PostgreSQL."""
    return "" if POSTGRES in figures else f"\n\nNot measured: {postgres.MISSING}"


@cache
def scripts(moves):
    return prepare(games.find(GAME), moves)


def load(database, tables, seconds, warm_up, servers=1, flags=(), env=None, **options):
    """The figures of new servers on a database. No game is played twice."""
    prepared = scripts(int(MOST_MOVES_A_SECOND * (warm_up + seconds)))
    flags += WITH_WEB if options.get("seat", Seat).uses_web else ()
    with ExitStack() as stack:
        running = [
            stack.enter_context(ServerProcess(database, *flags, env=env)) for _ in range(servers)
        ]
        return loop.run(
            Load(running, prepared, **options).measure(tables, seconds, warm_up)
        )._asdict()


LOAD_COLUMNS = {
    "moves/s": "moves_per_second",
    "p50 ms": "p50_ms",
    "p99 ms": "p99_ms",
    "all told, p99 ms": "told_p99_ms",
    "server µs a move": "server_cpu_us",
    "driver µs a move": "driver_cpu_us",
}


def load_cells(figures):
    return [figures[name] for name in LOAD_COLUMNS.values()]
