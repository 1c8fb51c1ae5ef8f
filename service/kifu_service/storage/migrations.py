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


def _leagues(database: Database, sql: Sql) -> None:
    sql.run(
        """CREATE TABLE kifu_league_events (
        league_id TEXT, version BIGINT, topic TEXT NOT NULL, state BYTEA NOT NULL,
        digest BYTEA NOT NULL, PRIMARY KEY (league_id, version))"""
    )
    sql.run(
        """CREATE TABLE kifu_leagues (
        league_id TEXT PRIMARY KEY, name BYTEA NOT NULL, version BIGINT NOT NULL,
        due_ms BIGINT NOT NULL, entry BYTEA NOT NULL)"""
    )
    sql.run(
        """CREATE TABLE kifu_destinations (
        league_id TEXT, member TEXT, url TEXT NOT NULL, PRIMARY KEY (league_id, member))"""
    )
    sql.run(
        """CREATE TABLE kifu_outbox (
        game_id TEXT, member TEXT, subject TEXT, league_id TEXT NOT NULL, text TEXT NOT NULL,
        from_ms BIGINT NOT NULL, due_ms BIGINT NOT NULL, tries BIGINT NOT NULL,
        state TEXT NOT NULL, claim TEXT NOT NULL, PRIMARY KEY (game_id, member, subject))"""
    )
    sql.run("CREATE INDEX kifu_outbox_due ON kifu_outbox (due_ms) WHERE state = 'waiting'")
    sql.run("CREATE INDEX kifu_outbox_destination ON kifu_outbox (league_id, member)")


# The step at index N takes a store from format N to N + 1. An empty database is in format 0.
STEPS: list[Callable[[Database, Sql], None]] = [_first_tables, _versioned_rules, _leagues]
FORMAT = len(STEPS)
LEAGUES_FORMAT = STEPS.index(_leagues) + 1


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
