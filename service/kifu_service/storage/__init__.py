"""Where games are kept: events through the eventsourcing library, on SQLite or PostgreSQL."""

import re

from eventsourcing.persistence import PersistenceError

from kifu_service.storage import migrations
from kifu_service.storage.database import UNFINISHED_COPY, Database, StoreError, cause_of

_COMMAND_SECONDS = 600.0  # one statement of a command can read a whole store
_NOT_A_PATH = re.compile(r"^$|://|^postgres(ql)?:|\bpassword *=")


def open_database(
    location: str,
    *,
    serving: bool = False,
    create: bool = True,
    read_only: bool = False,
    new_format: int = 0,
    seconds: float = _COMMAND_SECONDS,
) -> Database:
    """The database at a path or a postgresql:// URL. One server at a time serves a SQLite file.

    Only serving upgrades a store. A new one is made in `new_format`, or else in the latest.
    PostgreSQL may take `seconds` to answer.
    """
    create = create and not read_only
    database = _open(location, serving, create, read_only, seconds)
    try:
        with database.transaction() as sql:
            database.format = migrations.format_of(database, sql)
        if not (database.format or create):
            raise StoreError(f"{database.name} holds no kifu games.")
        if database.format and database.setting(UNFINISHED_COPY):
            raise StoreError(
                f"{database.name} is a copy that was not finished. Delete it, and copy again."
            )
        if not database.format or (serving and database.format < migrations.FORMAT):
            migrations.migrate(database, new_format or migrations.FORMAT)
        if serving:
            database.prove_writable()
    except BaseException as error:
        database.close()
        if not isinstance(error, PersistenceError):
            raise
        raise StoreError(f"Cannot use the database {database.name}: {cause_of(error)}.") from None
    return database


def _open(location: str, serving: bool, create: bool, read_only: bool, seconds: float) -> Database:
    if location.startswith(("postgresql://", "postgres://")):
        from kifu_service.storage.postgres import PostgresDatabase

        return PostgresDatabase(location, seconds=seconds)
    if _NOT_A_PATH.search(location):
        raise StoreError("A database is a file's path, or a URL that starts with postgresql://.")
    from kifu_service.storage.sqlite import SQLiteDatabase

    return SQLiteDatabase(location, serving=serving, create=create, read_only=read_only)


__all__ = ["Database", "StoreError", "open_database"]
