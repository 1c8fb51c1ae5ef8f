"""What both kinds of database offer."""

import os
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from hashlib import sha256
from typing import Any, Self

from eventsourcing.persistence import ApplicationRecorder, StoredEvent

from kifu.errors import KifuError
from kifu_service.storage import library_hooks

EVENTS = "kifu_events"
UNFINISHED_COPY = "copying"


@dataclass(frozen=True)
class NextEvent(StoredEvent):
    """An event that is stored only on top of the step that it was decided on."""

    follows: bytes  # how the state of that step ends, from its head on


def endings_required(events: Sequence[StoredEvent]) -> list[bytes]:
    """For the first event of each game, how the stored one before it must end. Otherwise empty."""
    endings, games = [], set()
    for event in events:
        is_first = event.originator_id not in games
        endings.append(event.follows if is_first and isinstance(event, NextEvent) else b"")
        games.add(event.originator_id)
    return endings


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

    def run(self, statement: str, *values: object) -> int:
        """Run a statement, and return how many rows it changed."""
        self.cursor.execute(statement.replace("?", self._placeholder), values)
        return int(self.cursor.rowcount)

    def rows(self, statement: str, *values: object) -> list[Any]:
        self.run(statement, *values)
        return list(self.cursor.fetchall())


class Database(ABC):
    """A store of either kind. Its methods block, and raise eventsourcing's `PersistenceError`s."""

    name: str  # for people: it holds no password
    shared: bool  # whether other servers can add events
    recorder: ApplicationRecorder
    tracker: Any  # the library's tracking recorder
    format = 0
    tracking: str  # the table in which the library's tracking recorder keeps its place
    event_id: str  # the column that orders all events
    event_tables: tuple[str, ...]  # the statements that make the tables that the library reads
    _placeholder: str

    @abstractmethod
    def _cursor(self, *, commit: bool) -> AbstractContextManager[Any]: ...

    @abstractmethod
    def _wait_for_commits(self, sql: Sql) -> None:
        """Wait as a commit of steps would, and hold others back until the transaction ends."""

    @abstractmethod
    def tables(self, sql: Sql) -> list[str]: ...

    @abstractmethod
    def schema_change(self) -> AbstractContextManager[Sql]:
        """A transaction that runs beside no other of its kind, and sees all those before it."""

    @abstractmethod
    def shut_out_older_servers(self, sql: Sql, version: int) -> None:
        """See that a running server of an earlier format writes nothing more."""

    @abstractmethod
    def erase_deleted_keys(self) -> None:
        """Rid the database's files of what was deleted from the table of keys."""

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
        return bool(sql.run(library_hooks.START_TRACKING.format(table=self.tracking), name))

    def positions(self, sql: Sql, prefix: str) -> dict[str, tuple[int, bytes | None]]:
        """Where each projection stands, and the setting that has its name after a prefix."""
        rows = sql.rows(library_hooks.READ_TRACKING.format(table=self.tracking), prefix)
        return {row["application_name"]: (row["notification_id"], row["value"]) for row in rows}

    def advance(self, sql: Sql, name: str, done: int, until: int) -> None:
        """Move a projection on from `done`, and hold it there until the transaction ends."""
        statement = library_hooks.ADVANCE_TRACKING.format(table=self.tracking)
        if not sql.run(statement, until, name, done):
            raise TrackingConflict

    def rewind(self, sql: Sql, name: str) -> None:
        sql.run(library_hooks.REWIND_TRACKING.format(table=self.tracking), name)

    def fingerprint(self, sql: Sql, event_id: int) -> bytes | None:
        """A hash of the event with this id, if any. A store that lost events gives ids again."""
        rows = sql.rows(f"SELECT state FROM {EVENTS} WHERE {self.event_id} = ?", event_id)
        return sha256(rows[0]["state"] or b"").digest() if rows else None

    def setting(self, name: str, first: bytes | None = None) -> bytes | None:
        """A setting, which becomes `first` if it has no value yet."""
        with self.transaction(commit=first is not None) as sql:
            if first is not None:
                sql.run(
                    "INSERT INTO kifu_settings VALUES (?, ?) ON CONFLICT DO NOTHING", name, first
                )
            return self.read_setting(sql, name)

    def read_setting(self, sql: Sql, name: str) -> bytes | None:
        rows = sql.rows("SELECT value FROM kifu_settings WHERE name = ?", name)
        value = rows[0]["value"] if rows else None
        return value if value is None or isinstance(value, bytes) else str(value).encode()

    def write_setting(self, sql: Sql, name: str, value: bytes) -> None:
        sql.run(
            "INSERT INTO kifu_settings VALUES (?, ?)"
            " ON CONFLICT (name) DO UPDATE SET value = excluded.value",
            *(name, value),
        )

    def prove_writable(self) -> None:
        """Raise a `PersistenceError` unless a few steps could be stored now.

        It adds rows to the events and takes them back, and then commits as many bytes elsewhere.
        """
        with self.transaction(commit=True) as sql:
            self._wait_for_commits(sql)
            sql.run("SAVEPOINT probe")
            for step in range(16):
                row = (step, os.urandom(1500))
                sql.run(f"INSERT INTO {EVENTS} VALUES ('probe', ?, 'probe', ?)", *row)
            sql.run("ROLLBACK TO SAVEPOINT probe")
            self.write_setting(sql, "probe", os.urandom(32 << 10))
