"""A database that any number of servers share."""

import asyncio
import time
from collections import deque
from collections.abc import AsyncIterator, Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from typing import Any

import psycopg
from eventsourcing import postgres
from eventsourcing.persistence import OperationalError, PersistenceError, StoredEvent
from psycopg.conninfo import conninfo_to_dict
from psycopg_pool import PoolTimeout

from kifu_service.storage.database import EVENTS, Database, StoreError, cause_of
from kifu_service.storage.library_hooks import without_retries

_CONNECTION = {"connect_timeout": 5, "keepalives_idle": 10, "tcp_user_timeout": 15_000}
_COLUMNS = ("originator_id", "originator_version", "topic", "state")
_POOL = 8  # one for each thread that uses it
_SET_UP_LOCK = 0x6B696675
_POLL_SECONDS = 1.0
_AWAY_SECONDS = 0.25


class _Datastore(postgres.PostgresDatastore):
    """A pool of connections that commit synchronously, and fail fast while the server is away."""

    def __init__(self, parameters: dict[str, Any], schema: str) -> None:
        self.own_backends: deque[int] = deque(maxlen=4 * _POOL)
        self._away_until = 0.0
        super().__init__(
            *[""] * 5,
            connect_timeout=2,
            idle_in_transaction_session_timeout=15,
            lock_timeout=5,
            pool_size=2,
            max_overflow=_POOL - 2,
            schema=schema,
            originator_id_type="text",
        )
        self.pool.kwargs = parameters | {"row_factory": psycopg.rows.dict_row}
        self.pool.reconnect_timeout = 1  # the next call tries again, with no long back-off

    @contextmanager
    def get_connection(self) -> Iterator[psycopg.Connection[Any]]:
        """Once a call has waited in vain, those that queued behind it fail without waiting."""
        if time.monotonic() < self._away_until:
            raise OperationalError("no connection could be made")
        try:
            with super().get_connection() as connection:
                yield connection
        except OperationalError as error:
            if isinstance(error.__cause__, PoolTimeout):
                self._away_until = time.monotonic() + _AWAY_SECONDS
            raise

    def after_connect_func(self) -> Callable[[psycopg.Connection[Any]], None]:
        configure = super().after_connect_func()

        def after_connect(connection: psycopg.Connection[Any]) -> None:
            configure(connection)
            connection.execute(
                "SELECT set_config('synchronous_commit', 'on', false)"
                " WHERE current_setting('synchronous_commit') = 'off'"
            )
            self.own_backends.append(connection.info.backend_pid)

        return after_connect


class _Recorder(postgres.PostgresApplicationRecorder):
    """A recorder that inserts binary arrays, which cost far less than the library's type."""

    select_events = without_retries(postgres.PostgresApplicationRecorder.select_events)
    select_notifications = without_retries(
        postgres.PostgresApplicationRecorder.select_notifications
    )
    max_notification_id = without_retries(postgres.PostgresApplicationRecorder.max_notification_id)

    def insert_events(self, stored_events: Sequence[StoredEvent], **_: Any) -> None:
        columns = [[getattr(event, name) for event in stored_events] for name in _COLUMNS]
        with (
            self.datastore.get_connection() as connection,
            connection.pipeline(),
            connection.transaction(),
        ):
            for statement in self.lock_table_statements:  # so that ids are committed in order
                connection.execute(statement, prepare=True)
            connection.execute(f"NOTIFY {EVENTS}")
            connection.execute(
                f"INSERT INTO {EVENTS} ({', '.join(_COLUMNS)})"
                " SELECT * FROM unnest(%b::text[], %b::bigint[], %b::text[], %b::bytea[])",
                columns,
                prepare=True,
            )


class _Tracker(postgres.PostgresTrackingRecorder):
    """A tracking recorder that does not retry."""

    max_tracking_id = without_retries(postgres.PostgresTrackingRecorder.max_tracking_id)


class PostgresDatabase(Database):
    """A store in a PostgreSQL schema."""

    shared = True
    _placeholder, _tracking = "%s", "kifu_tracking"

    def __init__(self, url: str, *, create: bool) -> None:
        try:
            self._parameters: dict[str, Any] = _CONNECTION | conninfo_to_dict(url)
        except psycopg.Error:  # its message would show the password
            raise StoreError("That is not a valid postgresql:// URL.") from None
        host, port, name = (self._parameters.get(part, "") for part in ("host", "port", "dbname"))
        host = "" if host.startswith("/") else host  # the folder of a socket
        self.name = f"postgresql://{host}{port and ':'}{port}/{name}"
        try:
            with psycopg.connect(autocommit=True, **self._parameters) as connection:
                connection.execute("SELECT pg_advisory_lock(%s)", [_SET_UP_LOCK])
                self._set_up(connection, create)
        except (psycopg.Error, PersistenceError) as error:
            if hasattr(self, "_datastore"):
                self.close()
            raise StoreError(f"Cannot use the database {self.name}: {cause_of(error)}.") from None

    def _set_up(self, connection: psycopg.Connection[Any], create: bool) -> None:
        query = (
            "SELECT current_schema(), to_regclass('kifu_settings'), to_regclass('kifu_tracking')"
        )
        schema, has_format, is_whole = connection.execute(query).fetchall()[0]
        if has_format:
            stored = connection.execute("SELECT value FROM kifu_settings WHERE name = 'format'")
            self._check_format(bytes((stored.fetchone() or [b""])[0]))
        elif not create:
            raise StoreError(f"{self.name} holds no kifu games.")
        self._datastore = _Datastore(self._parameters, schema or "")
        self.recorder = _Recorder(self._datastore, events_table_name=EVENTS)
        self.tracker = _Tracker(self._datastore, tracking_table_name=self._tracking)
        if not is_whole:
            self._create_tables()

    def _cursor(self, *, commit: bool) -> AbstractContextManager[Any]:
        return self._datastore.transaction(commit=commit)

    def close(self) -> None:
        self._datastore.close()

    async def news(self) -> AsyncIterator[dict[str, int] | None]:
        """Listens on the library's channel. It reads ids alone, and not for our own commits."""
        while True:
            try:
                connect = psycopg.AsyncConnection.connect(autocommit=True, **self._parameters)
                async with await connect as connection:
                    await connection.execute(f"LISTEN {EVENTS}")
                    query = f"SELECT COALESCE(MAX(notification_id), 0) FROM {EVENTS}"
                    ((seen,),) = await (await connection.execute(query)).fetchall()
                    yield None
                    while True:
                        await self._wait_for_another(connection)
                        cursor = await connection.execute(
                            "SELECT originator_id, MAX(originator_version), MAX(notification_id)"
                            f" FROM {EVENTS} WHERE notification_id > %s GROUP BY 1",
                            [seen],
                        )
                        if rows := await cursor.fetchall():
                            seen = max(row[2] for row in rows)
                            yield {game_id: step for game_id, step, _ in rows}
            except psycopg.Error:
                await asyncio.to_thread(self._datastore.pool.check)  # drop its dead connections
                await asyncio.sleep(0.25)

    async def _wait_for_another(self, connection: psycopg.AsyncConnection[Any]) -> None:
        loop, own = asyncio.get_running_loop(), self._datastore.own_backends
        until = loop.time() + _POLL_SECONDS
        while (left := until - loop.time()) > 0:
            heard = [n.pid async for n in connection.notifies(timeout=left, stop_after=1)]
            if any(pid not in own for pid in heard):
                return
