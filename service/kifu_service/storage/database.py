"""What both kinds of database offer, and the format that they share."""

import os
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Any, Self

from eventsourcing.persistence import ApplicationRecorder

from kifu.errors import KifuError
from kifu_service.storage import library_hooks

FORMAT = 1
EVENTS = "kifu_events"
UNFINISHED_COPY = "copying"

_TABLES = (
    "CREATE TABLE IF NOT EXISTS kifu_settings (name TEXT PRIMARY KEY, value BYTEA NOT NULL)",
    """CREATE TABLE IF NOT EXISTS kifu_keys (
        number BIGINT PRIMARY KEY, public BYTEA NOT NULL, private BYTEA NOT NULL,
        since_ms BIGINT NOT NULL, endorsement BYTEA NOT NULL)""",
)


class StoreError(KifuError):
    """A database that cannot be used, and why."""

    def __init__(self, message: str) -> None:
        super().__init__(message, "INVALID")


class TrackingConflict(Exception):
    """A projection no longer stands where it stood when its next events were read."""


def cause_of(error: Exception) -> str:
    """The first line of a driver's error. Later ones can quote what was being stored."""
    return (str(error).strip().splitlines() or [type(error).__name__])[0].rstrip(".")


class Sql:
    """A transaction. Statements take `?` for each value, and rows are read by column name."""

    def __init__(self, cursor: Any, placeholder: str) -> None:
        self.cursor, self._placeholder = cursor, placeholder

    def run(self, statement: str, *values: object) -> None:
        self.cursor.execute(statement.replace("?", self._placeholder), values)

    def rows(self, statement: str, *values: object) -> list[Any]:
        self.run(statement, *values)
        return list(self.cursor.fetchall())


class Database(ABC):
    """A store of either kind. Its methods block, and raise eventsourcing's `PersistenceError`s."""

    name: str  # for people: it holds no password
    shared: bool  # whether other servers can add events
    recorder: ApplicationRecorder
    tracker: Any  # the library's tracking recorder
    _tracking: str  # the table in which the library's tracking recorder keeps its place
    _placeholder: str

    @abstractmethod
    def _cursor(self, *, commit: bool) -> AbstractContextManager[Any]: ...

    @abstractmethod
    def close(self) -> None: ...

    async def news(self) -> AsyncIterator[dict[str, int] | None]:
        """The last step of each game that other servers add to, or None if some were missed."""
        return
        yield

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @contextmanager
    def transaction(self, *, commit: bool = False) -> Iterator[Sql]:
        with self._cursor(commit=commit) as cursor:
            yield Sql(cursor, self._placeholder)

    def start_tracking(self, sql: Sql, name: str) -> bool:
        """Put a projection before the first event, if it is new. Return whether it is."""
        return bool(sql.rows(library_hooks.START_TRACKING.format(table=self._tracking), name))

    def advance(self, sql: Sql, name: str, done: int, until: int) -> None:
        """Move a projection on from `done`, and hold it there until the transaction ends."""
        statement = library_hooks.ADVANCE_TRACKING.format(table=self._tracking)
        if not sql.rows(statement, until, name, done):
            raise TrackingConflict

    def rewind(self, sql: Sql, name: str) -> None:
        sql.run(library_hooks.REWIND_TRACKING.format(table=self._tracking), name)

    def setting(self, name: str, first: bytes | None = None) -> bytes | None:
        """A setting, which becomes `first` if it has no value yet."""
        with self.transaction(commit=first is not None) as sql:
            if first is not None:
                sql.run(
                    "INSERT INTO kifu_settings VALUES (?, ?) ON CONFLICT DO NOTHING", name, first
                )
            rows = sql.rows("SELECT value FROM kifu_settings WHERE name = ?", name)
        return bytes(rows[0]["value"]) if rows else None

    def prove_writable(self) -> None:
        """Raise a `PersistenceError` unless something the size of a few steps can be stored."""
        with self.transaction(commit=True) as sql:
            sql.run("DELETE FROM kifu_settings WHERE name = 'probe'")
            sql.run("INSERT INTO kifu_settings VALUES ('probe', ?)", os.urandom(32 << 10))

    def _check_format(self, stored: bytes) -> None:
        if not stored.isdigit():
            raise StoreError(f"{self.name} is not a kifu database.")
        if int(stored) > FORMAT:
            raise StoreError(
                f"{self.name} is in store format {int(stored)}, and this kifu knows {FORMAT}."
                " It needs a newer kifu, and was left untouched."
            )

    def _create_tables(self) -> None:
        with self.transaction(commit=True) as sql:
            for statement in _TABLES:
                sql.run(statement)
            sql.run(
                "INSERT INTO kifu_settings VALUES ('format', ?) ON CONFLICT DO NOTHING",
                b"%d" % FORMAT,
            )
        self.recorder.create_table()  # type: ignore[attr-defined]
        self.tracker.create_table()
