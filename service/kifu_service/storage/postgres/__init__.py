"""A store in PostgreSQL, which any number of servers share."""

from kifu_service.storage.postgres.database import PostgresDatabase

__all__ = ["PostgresDatabase"]
