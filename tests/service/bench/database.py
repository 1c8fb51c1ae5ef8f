"""Reading what a load left in its database."""

import sqlite3
from contextlib import closing


def stored_moves(database):
    with closing(sqlite3.connect(database)) as connection:
        query = "SELECT COUNT(*) FROM kifu_events WHERE originator_version > 4"
        return connection.execute(query).fetchone()[0]
