"""A database in one file, which needs no set-up."""

import errno
import os
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from eventsourcing import sqlite
from eventsourcing.persistence import DatabaseError, IntegrityError, StoredEvent

from kifu_service.storage.database import EVENTS, Database, Sql, StoreError, endings_required
from kifu_service.storage.library_hooks import ReadingPool, SyncedPool
from kifu_service.storage.migrations import known_format

_OLDEST_SQLITE = (3, 24)  # for ON CONFLICT
_ROWS_A_STATEMENT = 199  # before 3.32, a statement takes 999 values
_INSERT = f"""
    INSERT INTO {EVENTS} SELECT column1, column2, column3, column4 FROM (VALUES {{rows}})
    WHERE length(column5) = 0 OR column5 = (
        SELECT substr(state, -length(column5)) FROM {EVENTS}
        WHERE originator_id = column1 AND originator_version = column2 - 1)"""


class _Recorder(sqlite.SQLiteApplicationRecorder):
    """A recorder that puts many rows in a statement, since each waits to get the GIL back."""

    def insert_events(self, stored_events: Sequence[StoredEvent], **_: Any) -> None:
        rows = [
            (each.originator_id, each.originator_version, each.topic, each.state, ending)
            for each, ending in zip(stored_events, endings_required(stored_events), strict=True)
        ]
        with self.datastore.transaction(commit=True) as cursor:
            for start in range(0, len(rows), _ROWS_A_STATEMENT):
                _insert(cursor.sqlite_cursor, rows[start : start + _ROWS_A_STATEMENT])


def _insert(cursor: sqlite3.Cursor, rows: Sequence[tuple[object, ...]]) -> None:
    statement = _INSERT.format(rows=",".join(["(?,?,?,?,?)"] * len(rows)))
    try:
        cursor.execute(statement, [value for row in rows for value in row])
    except sqlite3.IntegrityError as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_CONSTRAINT_PRIMARYKEY:
            raise
        raise DatabaseError(error) from error  # it is no race, and would only recur
    if cursor.rowcount != len(rows):
        raise IntegrityError("A step does not follow the one that is stored before it.")


class SQLiteDatabase(Database):
    """A store in a SQLite file, which one server at a time serves."""

    shared = False
    tracking, event_id, _placeholder = "tracking", "rowid", "?"
    event_tables = (
        f"""CREATE TABLE IF NOT EXISTS {EVENTS} (
            originator_id TEXT, originator_version INTEGER, topic TEXT, state BLOB,
            PRIMARY KEY (originator_id, originator_version))""",
        f"""CREATE TABLE IF NOT EXISTS {tracking} (
            application_name TEXT PRIMARY KEY, notification_id INTEGER) WITHOUT ROWID""",
    )

    def __init__(self, location: str, *, serving: bool, create: bool, read_only: bool) -> None:
        if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
            raise StoreError(
                f"This Python has SQLite {sqlite3.sqlite_version}, and kifu needs 3.24 or later."
            )
        self.name, self.path = location, Path(os.path.realpath(location))
        self._lock: sqlite3.Connection | None = None
        uri = self._reading_uri() if read_only else self.path.as_uri()
        self._datastore = sqlite.SQLiteDatastore(uri, originator_id_type="text")
        pool = ReadingPool if read_only else SyncedPool
        self._datastore.pool = pool(db_name=uri, pool_size=8, pool_timeout=30)
        self.recorder = _Recorder(self._datastore, EVENTS)
        self.tracker = sqlite.SQLiteTrackingRecorder(self._datastore)
        try:
            self._make_file(create)
            if not (self._inspect() or create):
                raise StoreError(f"{self.name} holds no kifu games.")
            if serving:
                self._take_lock()
        except (OSError, sqlite3.Error, StoreError) as error:
            self.close()
            if isinstance(error, StoreError):
                raise
            cause = error.strerror if isinstance(error, OSError) else error
            raise StoreError(f"Cannot use the database {location}: {cause}.") from None

    def _make_file(self, create: bool) -> None:
        """A file that is there is not opened: closing it would drop this process's locks on it."""
        if create:
            with suppress(FileExistsError):  # it holds hidden cards and the signing key
                os.close(os.open(self.path, os.O_CREAT | os.O_EXCL, 0o600))
        self.path.stat()
        if self.path.is_dir():
            raise OSError(errno.EISDIR, os.strerror(errno.EISDIR))

    def _reading_uri(self) -> str:
        """The way to read the file that leaves it and its folder as they are."""
        if os.path.exists(f"{self.path}-wal"):  # a writer would fold that log into the file
            return f"{self.path.as_uri()}?mode=ro"
        if os.access(self.path, os.W_OK) and os.access(self.path.parent, os.W_OK):
            return f"{self.path.as_uri()}?mode=rw"  # a reader would leave a log behind
        return f"{self.path.as_uri()}?immutable=1"  # no log can be made, or cleared away

    def _inspect(self) -> bool:
        """Refuse another program's file, or a newer release's, before writing to it. Return
        whether it has any table."""
        with closing(sqlite3.connect(self._reading_uri(), uri=True)) as connection:
            tables = [name for (name,) in connection.execute("SELECT name FROM sqlite_master")]
            if "kifu_settings" in tables:
                query = "SELECT CAST(value AS BLOB) FROM kifu_settings WHERE name = 'format'"
                known_format(self, (connection.execute(query).fetchone() or [b""])[0])
            elif tables:
                raise StoreError(f"{self.name} is another program's database.")
        return bool(tables)

    def _take_lock(self) -> None:
        """Hold a transaction on a file beside it, which ends however the process does."""
        self._lock = sqlite3.connect(f"{self.path}-lock", timeout=0.5, check_same_thread=False)
        try:
            self._lock.executescript("PRAGMA journal_mode=OFF; BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
            raise StoreError(
                f"Another server is using {self.name}. Several servers need PostgreSQL."
            ) from None

    def tables(self, sql: Sql) -> list[str]:
        rows = sql.rows("SELECT name FROM sqlite_master WHERE type = 'table'")
        return [row["name"] for row in rows]

    @contextmanager
    def schema_change(self) -> Iterator[Sql]:
        with self.transaction(commit=True) as sql:
            sql.run("COMMIT")  # the library's transaction would take no lock until it wrote
            sql.run("BEGIN IMMEDIATE")
            yield sql

    def shut_out_older_servers(self, sql: Sql, version: int) -> None:
        """None runs: only a server upgrades a store, and it holds the lock."""

    def erase_deleted_keys(self) -> None:
        """`secure_delete` has cleared the page. Its earlier states are in the log."""
        with self.transaction(commit=True) as sql:
            sql.run("COMMIT")
            is_busy = sql.rows("PRAGMA wal_checkpoint(TRUNCATE)")[0][0]
        if is_busy:
            raise StoreError(
                f"The new key is in use, but a reader of {self.name} keeps the old one in its"
                " -wal file. Rotate again when that reader has gone."
            )

    def _wait_for_commits(self, sql: Sql) -> None:
        """Any write does."""

    @contextmanager
    def _cursor(self, *, commit: bool) -> Iterator[Any]:
        with self._datastore.transaction(commit=commit) as cursor:
            yield cursor.sqlite_cursor

    def close(self) -> None:
        self._datastore.close()
        if self._lock:
            self._lock.close()
