"""Where games are kept: events through the eventsourcing library, on SQLite or PostgreSQL."""

from eventsourcing.persistence import PersistenceError

from kifu_service.storage.database import UNFINISHED_COPY, Database, StoreError, cause_of


def open_database(location: str, *, serving: bool = False, create: bool = True) -> Database:
    """The database at a path or a postgresql:// URL. One server at a time serves a SQLite file."""
    database = _open(location, serving, create)
    try:
        if database.setting(UNFINISHED_COPY):
            raise StoreError(
                f"{database.name} is a copy that was not finished. Delete it, and copy again."
            )
        if serving:
            database.prove_writable()
    except (StoreError, PersistenceError) as error:
        database.close()
        if isinstance(error, StoreError):
            raise
        raise StoreError(f"Cannot use the database {database.name}: {cause_of(error)}.") from None
    return database


def _open(location: str, serving: bool, create: bool) -> Database:
    if location.startswith(("postgresql://", "postgres://")):
        from kifu_service.storage.postgres import PostgresDatabase

        return PostgresDatabase(location, create=create)
    if "://" in location or not location:
        raise StoreError("A database is a file's path, or a URL that starts with postgresql://.")
    from kifu_service.storage.sqlite import SQLiteDatabase

    return SQLiteDatabase(location, serving=serving, create=create)


__all__ = ["Database", "StoreError", "open_database"]
