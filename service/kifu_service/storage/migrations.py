"""The store's formats, and the steps that lead from each to the next.

To change the format, add a function to `STEPS`. One that a release has had never changes. A new
table whose rows cannot be made again from the events also belongs in `copying.copy`.
"""

from collections.abc import Callable

from kifu_service.storage.database import Database, Sql, StoreError


def _first_tables(database: Database, sql: Sql) -> None:
    sql.run(
        "CREATE TABLE IF NOT EXISTS kifu_settings (name TEXT PRIMARY KEY, value BYTEA NOT NULL)"
    )
    sql.run(
        """CREATE TABLE IF NOT EXISTS kifu_keys (
        number BIGINT PRIMARY KEY, public BYTEA NOT NULL, private BYTEA NOT NULL,
        since_ms BIGINT NOT NULL, endorsement BYTEA NOT NULL)"""
    )
    for statement in database.event_tables:
        sql.run(statement)


def _versioned_rules(database: Database, sql: Sql) -> None:
    """No table changes. Games can be under shared rules that a server of format 1 would misplay."""


# The step at index N takes a store from format N to N + 1. An empty database is in format 0.
STEPS: list[Callable[[Database, Sql], None]] = [_first_tables, _versioned_rules]
FORMAT = len(STEPS)


def format_of(database: Database, sql: Sql) -> int:
    """A store's format. Raise a `StoreError` if this kifu does not know it."""
    tables = database.tables(sql)
    if "kifu_settings" not in tables:
        return 0
    version = known_format(database, database.read_setting(sql, "format") or b"")
    is_cut_short = version == 1 and database.tracking not in tables  # as it was being made
    return 0 if is_cut_short else version


def known_format(database: Database, stored: bytes) -> int:
    if not (stored.isdigit() and len(stored) < 10):
        raise StoreError(f"{database.name} is not a kifu database.")
    if int(stored) > FORMAT:
        raise StoreError(
            f"{database.name} is in store format {int(stored)}, and this kifu knows {FORMAT}."
            " It needs a newer kifu, and was left untouched."
        )
    return int(stored)


def migrate(database: Database, target: int) -> None:
    """Bring a store up to a format, in one transaction. Of two that try at once, one does it."""
    with database.schema_change() as sql:
        found = format_of(database, sql)
        if found < target:
            if found:
                database.shut_out_older_servers(sql, target)
            for step in STEPS[found:target]:
                step(database, sql)
            database.write_setting(sql, "format", b"%d" % target)
    database.format = max(found, target)
