"""All that relies on the inside of the eventsourcing library. Check it when that is upgraded."""

import sqlite3
from typing import Any

from eventsourcing import sqlite
from eventsourcing.persistence import InterfaceError

# The library's tracking recorders only move forward, and in transactions of their own. These move
# a projection within ours, by writing to their table.
ADVANCE_TRACKING = (
    "UPDATE {table} SET notification_id = ? WHERE application_name = ? AND notification_id = ?"
)
READ_TRACKING = (
    "SELECT application_name, notification_id, value FROM {table}"
    " LEFT JOIN kifu_settings ON name = ? || application_name"
)
START_TRACKING = "INSERT INTO {table} VALUES (?, 0) ON CONFLICT DO NOTHING"
REWIND_TRACKING = "UPDATE {table} SET notification_id = 0 WHERE application_name = ?"


def without_retries(method: Any) -> Any:
    """A recorder's method, tried once. The client retries, with its command's key."""
    return method.__wrapped__


class SyncedPool(sqlite.SQLiteConnectionPool):
    """A pool of connections that sync each commit, whatever SQLite's own default is."""

    # Without `fullfsync`, macOS leaves a commit in the drive's cache.
    pragmas: tuple[str, ...] = (
        "fullfsync=ON",
        "journal_mode=WAL",
        "synchronous=FULL",
        "secure_delete=FAST",
    )

    def _create_connection(self) -> sqlite.SQLiteConnection:
        try:
            opened = sqlite3.connect(
                self.db_name, uri=True, check_same_thread=False, isolation_level=None
            )
            for pragma in self.pragmas:
                opened.execute(f"PRAGMA {pragma}")
        except sqlite3.Error as error:
            raise InterfaceError(error) from error
        opened.row_factory = sqlite3.Row
        return sqlite.SQLiteConnection(sqlite_conn=opened, max_age=self.max_age)


class ReadingPool(SyncedPool):
    """A pool of connections that change nothing."""

    pragmas = ("query_only=ON",)
