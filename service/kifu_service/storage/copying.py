"""Copying a store, while it is served or not: for a backup, or to move to another database."""

from kifu_service.storage.database import UNFINISHED_COPY, Database, StoreError
from kifu_service.storage.leagues import LEAGUE_EVENTS, LeagueRepository
from kifu_service.storage.migrations import LEAGUES_FORMAT
from kifu_service.storage.outages import HEARTBEAT
from kifu_service.storage.outbox import DESTINATIONS, OUTBOX
from kifu_service.storage.projections import Projections

_BATCH = 2000
_KEY_COLUMNS = ("number", "public", "private", "since_ms", "endorsement")


def copy(source: Database, target: Database) -> int:
    """Copy all that is stored now, byte for byte, and return how many steps that is.

    Events are only ever added, in one order, so those up to a given id are a consistent whole.
    Until the copy is complete the target is marked, and no server opens it.
    """
    with target.transaction() as sql:
        is_used = sql.rows("SELECT 1 FROM kifu_keys")
    if is_used or target.recorder.max_notification_id():
        raise StoreError(f"{target.name} is already in use. A copy needs a new database.")
    target.setting(UNFINISHED_COPY, b"1")
    if source.format >= LEAGUES_FORMAT:
        # Before the games, so that no league in the copy names a game that the copy lacks.
        for table in (LEAGUE_EVENTS, DESTINATIONS, OUTBOX):
            _copy_table(source, target, table)
        LeagueRepository(target).rebuild()
    last, done, count = source.recorder.max_notification_id() or 0, 0, 0
    while events := source.recorder.select_notifications(done + 1, _BATCH, last):
        target.recorder.insert_events(events)
        done, count = events[-1].id, count + len(events)
    with source.transaction() as sql:
        keys = sql.rows("SELECT * FROM kifu_keys")
    for name in ("tls", HEARTBEAT):
        if value := source.setting(name):
            target.setting(name, value)
    Projections(target).rebuild()
    with target.transaction(commit=True) as sql:
        for key in keys:
            sql.run("INSERT INTO kifu_keys VALUES (?, ?, ?, ?, ?)", *(key[c] for c in _KEY_COLUMNS))
        sql.run("DELETE FROM kifu_settings WHERE name = ?", UNFINISHED_COPY)
    return count


def _copy_table(source: Database, target: Database, table: str) -> None:
    with source.transaction() as sql:
        rows = [dict(row) for row in sql.rows(f"SELECT * FROM {table}")]
    with target.transaction(commit=True) as sql:
        for row in rows:
            places = ", ".join("?" for _ in row)
            sql.run(f"INSERT INTO {table} ({', '.join(row)}) VALUES ({places})", *row.values())
