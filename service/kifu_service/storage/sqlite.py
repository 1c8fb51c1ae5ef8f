"""A database in one file, which needs no set-up."""

import errno
import os
import sqlite3
from collections.abc import Sequence
from contextlib import AbstractContextManager, closing, suppress
from pathlib import Path
from typing import Any

from eventsourcing import sqlite
from eventsourcing.persistence import PersistenceError, StoredEvent

from kifu_service.storage.database import EVENTS, Database, StoreError
from kifu_service.storage.library_hooks import SyncedPool

_ROWS_A_STATEMENT = 200


class _Recorder(sqlite.SQLiteApplicationRecorder):
    """A recorder that puts many rows in a statement, since each waits to get the GIL back."""

    def insert_events(self, stored_events: Sequence[StoredEvent], **_: Any) -> None:
        with self.datastore.transaction(commit=True) as cursor:
            for start in range(0, len(stored_events), _ROWS_A_STATEMENT):
                events = stored_events[start : start + _ROWS_A_STATEMENT]
                values: list[object] = []
                for each in events:
                    values += each.originator_id, each.originator_version, each.topic, each.state
                rows = ",".join(["(?,?,?,?)"] * len(events))
                cursor.execute(f"INSERT INTO {EVENTS} VALUES {rows}", values)


class SQLiteDatabase(Database):
    """A store in a SQLite file, which one server at a time serves."""

    shared = False
    _placeholder, _tracking = "?", "tracking"

    def __init__(self, location: str, *, serving: bool, create: bool) -> None:
        self.name, self.path = location, Path(location).resolve()
        self._lock: sqlite3.Connection | None = None
        self._datastore = sqlite.SQLiteDatastore(self.path.as_uri(), originator_id_type="text")
        self._datastore.pool = SyncedPool(db_name=self.path.as_uri(), pool_size=8, pool_timeout=30)
        self.recorder = _Recorder(self._datastore, EVENTS)
        self.tracker = sqlite.SQLiteTrackingRecorder(self._datastore)
        try:
            self._make_file(create)
            is_whole = self._inspect()
            if not (is_whole or create):
                raise StoreError(f"{self.name} holds no kifu games.")
            if serving:
                self._take_lock()
            if not is_whole:
                self._create_tables()
        except (OSError, sqlite3.Error, PersistenceError, StoreError) as error:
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

    def _inspect(self) -> bool:
        """Refuse another program's file, or a newer release's, before writing to it. Return
        whether it has all its tables."""
        # A writer would fold a log that a crash left into the file, and a reader would leave one.
        mode = "ro" if Path(f"{self.path}-wal").exists() else "rw"
        with closing(sqlite3.connect(f"{self.path.as_uri()}?mode={mode}", uri=True)) as connection:
            tables = [name for (name,) in connection.execute("SELECT name FROM sqlite_master")]
            if "kifu_settings" in tables:
                query = "SELECT CAST(value AS BLOB) FROM kifu_settings WHERE name = 'format'"
                self._check_format((connection.execute(query).fetchone() or [b""])[0])
            elif tables:
                raise StoreError(f"{self.name} is another program's database.")
        return self._tracking in tables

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

    def _cursor(self, *, commit: bool) -> AbstractContextManager[Any]:
        return self._datastore.transaction(commit=commit)

    def close(self) -> None:
        self._datastore.close()
        if self._lock:
            self._lock.close()
