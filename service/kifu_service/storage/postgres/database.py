"""A store in one schema of a PostgreSQL database."""

import zlib
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

import psycopg
from eventsourcing import postgres
from eventsourcing.persistence import DatabaseError, IntegrityError, PersistenceError, StoredEvent

from kifu_service.storage.database import (
    EVENTS,
    Database,
    Sql,
    StoreError,
    cause_of,
    endings_required,
)
from kifu_service.storage.library_hooks import without_retries
from kifu_service.storage.postgres.news import News
from kifu_service.storage.postgres.pool import SYNC_COMMIT, Connection, Datastore
from kifu_service.storage.postgres.url import name_of, parameters_of

_COLUMNS = ("originator_id", "originator_version", "topic", "state")
_LOCKS = 0x6B696675  # alone, the key of the set-up's lock; with a store's number, of its commits'

# One statement, so the lock is never held while the database waits for a server. No row gets its
# id before `turn` has the lock, so ids rise in the order of commits.
_INSERT = f"""
    WITH turn AS MATERIALIZED (SELECT {{lock}}, {SYNC_COMMIT}, pg_notify('{{channel}}', %s)),
    steps AS (
        SELECT * FROM unnest(%b::text[], %b::bigint[], %b::text[], %b::bytea[], %b::bytea[])
        WITH ORDINALITY AS given (game, step, topic, state, ending, place))
    INSERT INTO {EVENTS} ({", ".join(_COLUMNS)})
    SELECT game, step, topic, state FROM turn, steps
    WHERE NOT EXISTS (
        SELECT FROM steps WHERE ending <> '' AND ending IS DISTINCT FROM (
            SELECT substr(state, length(state) - length(ending) + 1) FROM {EVENTS}
            WHERE originator_id = game AND originator_version = step - 1))
    ORDER BY place"""

_REFUSE_OLDER = """
    CREATE OR REPLACE FUNCTION kifu_refuse_older() RETURNS trigger LANGUAGE plpgsql AS $$
    BEGIN
        RAISE EXCEPTION USING MESSAGE =
            'This store was upgraded to format ' || TG_ARGV[0] || ', and needs a newer kifu';
    END $$"""


class _Recorder(postgres.PostgresApplicationRecorder):
    """A recorder that inserts binary arrays, which cost far less than the library's type."""

    select_events = without_retries(postgres.PostgresApplicationRecorder.select_events)
    select_notifications = without_retries(
        postgres.PostgresApplicationRecorder.select_notifications
    )
    max_notification_id = without_retries(postgres.PostgresApplicationRecorder.max_notification_id)

    def __init__(self, datastore: Datastore, lock: str, news: News) -> None:
        super().__init__(datastore, events_table_name=EVENTS)
        self._insert, self._news = _INSERT.format(lock=lock, channel=news.channel), news

    def insert_events(self, stored_events: Sequence[StoredEvent], **_: Any) -> None:
        columns = [[getattr(event, name) for event in stored_events] for name in _COLUMNS]
        values = [self._news.payload(stored_events), *columns, endings_required(stored_events)]
        try:
            with self.datastore.get_connection() as connection:
                stored = connection.execute(self._insert, values, prepare=True).rowcount
        except IntegrityError as error:
            if isinstance(error.__cause__, psycopg.errors.UniqueViolation):
                raise
            raise DatabaseError(str(error)) from error  # it is no race, and would only recur
        if stored != len(stored_events):
            raise IntegrityError("A step does not follow the one that is stored before it.")


class _Tracker(postgres.PostgresTrackingRecorder):
    """A tracking recorder that does not retry."""

    max_tracking_id = without_retries(postgres.PostgresTrackingRecorder.max_tracking_id)


class PostgresDatabase(Database):
    """A store in the first schema of the search path."""

    shared = True
    tracking, event_id, _placeholder = "kifu_tracking", "notification_id", "%s"
    event_tables = (
        f"""CREATE TABLE IF NOT EXISTS {EVENTS} (
            originator_id TEXT NOT NULL, originator_version BIGINT NOT NULL, topic TEXT,
            state BYTEA, notification_id BIGSERIAL, PRIMARY KEY (originator_id, originator_version))
            WITH (autovacuum_analyze_threshold = 1000, autovacuum_analyze_scale_factor = 0.01)""",
        f"""CREATE UNIQUE INDEX IF NOT EXISTS {EVENTS}_notification_id_idx
            ON {EVENTS} (notification_id)""",
        f"""CREATE TABLE IF NOT EXISTS {tracking} (
            application_name TEXT PRIMARY KEY, notification_id BIGINT)""",
    )

    def __init__(self, url: str, *, seconds: float) -> None:
        parameters = parameters_of(url)
        self.name = name_of(parameters)
        try:
            schema = _inspect_connection(parameters)
        except psycopg.Error as error:
            raise StoreError(f"Cannot use the database {self.name}: {cause_of(error)}.") from None
        number = zlib.crc32(schema.encode()) >> 1  # stores in other schemas do not wait for it
        self._commit_lock = f"pg_advisory_xact_lock({_LOCKS}, {number})"
        self._news = News(parameters, schema, number, seconds)
        self._datastore = Datastore(parameters, schema, seconds)
        self.recorder = _Recorder(self._datastore, self._commit_lock, self._news)
        self.tracker = _Tracker(self._datastore, tracking_table_name=self.tracking)

    def tables(self, sql: Sql) -> list[str]:
        query = "SELECT tablename FROM pg_tables WHERE schemaname = current_schema()"
        return [row["tablename"] for row in sql.rows(query)]

    @contextmanager
    def schema_change(self) -> Iterator[Sql]:
        with self.transaction(commit=True) as sql:
            sql.run(f"SELECT pg_advisory_xact_lock({_LOCKS})")
            yield sql

    def shut_out_older_servers(self, sql: Sql, version: int) -> None:
        """Each table refuses writes from a session that has not declared this format or a later."""
        sql.run(_REFUSE_OLDER)
        declared = "COALESCE(NULLIF(current_setting('kifu.format', true), ''), '1')::int"
        sql.run("SELECT set_config('kifu.format', ?, true)", str(version))
        sql.run(f"LOCK TABLE {self.tracking}")  # first, as projections do, or they could deadlock
        for name in sorted(self.tables(sql), reverse=True):
            if name.startswith("kifu_") and name.isidentifier():
                sql.run(f'DROP TRIGGER IF EXISTS kifu_format ON "{name}"')
                sql.run(
                    f'CREATE TRIGGER kifu_format BEFORE INSERT OR UPDATE ON "{name}"'
                    f" FOR EACH STATEMENT WHEN ({declared} < {version})"
                    f" EXECUTE FUNCTION kifu_refuse_older({version})"
                )

    def erase_deleted_keys(self) -> None:
        with suppress(PersistenceError), self._datastore.get_connection() as connection:
            connection.execute("VACUUM FULL kifu_keys")

    def _wait_for_commits(self, sql: Sql) -> None:
        sql.run(f"SELECT {self._commit_lock}")

    @contextmanager
    def _cursor(self, *, commit: bool) -> Iterator[Any]:
        with self._datastore.transaction(commit=commit) as cursor:
            if commit:
                cursor.execute(f"SELECT {SYNC_COMMIT}")
            yield cursor

    def close(self) -> None:
        self._datastore.close()

    def news(self) -> AsyncIterator[dict[str, int] | None]:
        return self._news.follow()


def _inspect_connection(parameters: dict[str, Any]) -> str:
    """The store's schema. It leaves nothing in a session, which a pooler could lend to others."""

    def connect() -> Connection:
        return Connection.connect(autocommit=True, prepare_threshold=None, **parameters)

    def backends(connection: Connection) -> set[int]:
        return {connection.execute("SELECT pg_backend_pid()").fetchall()[0][0] for _ in range(3)}

    with connect() as connection:
        ours = backends(connection)
        if ours != {connection.info.backend_pid}:  # a pooler gives a number of its own
            with connect() as other:
                theirs = backends(other)
            if len(ours) > 1 or len(theirs) > 1 or ours == theirs:
                raise psycopg.NotSupportedError(
                    "a pooler shares its sessions between clients, as PgBouncer does in"
                    " transaction mode. Use session mode, or connect directly"
                )
        if connection.info.server_version < 120_000:
            raise psycopg.NotSupportedError("kifu needs PostgreSQL 12 or later")
        schema: str | None = connection.execute("SELECT current_schema()").fetchall()[0][0]
    if schema is None:
        raise psycopg.NotSupportedError("its search_path names no schema that this user can use")
    if "%" in schema:
        raise psycopg.NotSupportedError("the name of kifu's schema cannot hold a %")
    return schema
