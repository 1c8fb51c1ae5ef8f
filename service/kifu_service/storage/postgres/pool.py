"""Connections that behave alike whatever the database's defaults are, and never wait for good."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import psycopg
from eventsourcing import postgres
from eventsourcing.persistence import OperationalError
from psycopg.abc import PQGen
from psycopg_pool import PoolTimeout

from kifu_service.storage.migrations import FORMAT

SILENT = "it does not answer"
# For one transaction, so that a reload of the database's settings can raise it but not end it.
SYNC_COMMIT = (
    "set_config('synchronous_commit',"
    " COALESCE(NULLIF(current_setting('synchronous_commit'), 'off'), 'on'), true)"
)
_SIZE = 10  # one for each thread that uses it
_AWAY_SECONDS = 0.25


class Connection(psycopg.Connection[Any]):
    """A connection that closes itself when the database owes an answer and stays silent."""

    silent_seconds = 10.0

    def wait(self, gen: PQGen[Any], *arguments: Any, **keywords: Any) -> Any:
        try:
            return super().wait(_unless_silent(gen, self.silent_seconds), *arguments, **keywords)
        except TimeoutError:
            self.pgconn.finish()
            raise psycopg.OperationalError(SILENT) from None


def _unless_silent(exchange: PQGen[Any], seconds: float) -> PQGen[Any]:
    """psycopg resumes an exchange at short intervals, with whether its socket is ready."""
    heard = time.monotonic()
    try:
        wanted = next(exchange)
        while True:
            if ready := (yield wanted):
                heard = time.monotonic()
            elif time.monotonic() - heard > seconds:
                raise TimeoutError
            wanted = exchange.send(ready)
    except StopIteration as done:
        return done.value


def session_settings(schema: str, seconds: float) -> tuple[str, list[str]]:
    """The statement that prepares a new session, and its values."""
    settings = {
        "default_transaction_isolation": "read committed",
        "idle_in_transaction_session_timeout": "15s",
        "lock_timeout": f"{min(int(seconds * 500), 2**31 - 1)}ms",
        "kifu.format": str(FORMAT),
    }
    calls = ", ".join(f"set_config('{name}', %s, false)" for name in settings)
    statement = f"SELECT set_config('search_path', quote_ident(%s), false), {calls}"
    return statement, [schema, *settings.values()]


class Datastore(postgres.PostgresDatastore):
    """A pool of connections to one schema, which fails fast while the database is away."""

    def __init__(self, parameters: dict[str, Any], schema: str, seconds: float) -> None:
        self._settings, self._seconds = session_settings(schema, seconds), seconds
        self._away_until = 0.0
        super().__init__(
            *[""] * 5,
            connect_timeout=min(2, seconds),
            pool_size=2,
            max_overflow=_SIZE - 2,
            originator_id_type="text",
        )
        self.schema = schema
        self.pool.connection_class = Connection
        self.pool.kwargs = parameters | {"row_factory": psycopg.rows.dict_row, "autocommit": True}
        self.pool.reconnect_timeout = 1  # the next call tries again, with no long back-off

    @contextmanager
    def get_connection(self) -> Iterator[psycopg.Connection[Any]]:
        """Once a call has waited in vain, those that queued behind it fail without waiting."""
        if time.monotonic() < self._away_until:
            raise OperationalError("no connection could be made")
        connection = None
        try:
            with super().get_connection() as connection:
                yield connection
        except OperationalError as error:
            if isinstance(error.__cause__, PoolTimeout) or str(error) == SILENT:
                self._away_until = time.monotonic() + _AWAY_SECONDS
            if connection is not None and connection.closed:
                self.pool.drain()  # the others lead to the same place
            raise

    def after_connect_func(self) -> Callable[[psycopg.Connection[Any]], None]:
        settings, seconds = self._settings, self._seconds

        def after_connect(connection: Any) -> None:
            connection.silent_seconds = seconds
            connection.execute(*settings)

        return after_connect

    def register_type_adapters(self) -> None:
        """Our inserts use none of the library's types."""

    def close(self) -> None:
        self.pool.close(timeout=0.5)
