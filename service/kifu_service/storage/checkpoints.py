"""Checkpoints as they are stored. They are only a cache: the events alone rebuild any game."""

from typing import NamedTuple

from kifu_service.storage.database import Database

# Its name ends in the version of what it holds, so that no server reads another version's.
_NAME = "checkpoints_1"
CHECKPOINTS = f"kifu_{_NAME}"


class Checkpoint(NamedTuple):
    """A game's `state` after a `step`, and its index's `entries` from step `first` to that one."""

    step: int
    first: int
    entries: bytes
    state: bytes


class CheckpointStore:
    """The checkpoints of every game in one database."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._has_table = False

    def create_table(self) -> None:
        database = self._database
        if not self._has_table and database.tracker.max_tracking_id(_NAME) is None:
            with database.transaction(commit=True) as sql:
                if database.start_tracking(sql, _NAME):  # true for just one of several servers
                    sql.run(
                        f"""CREATE TABLE IF NOT EXISTS {CHECKPOINTS} (
                            game_id TEXT, step BIGINT, first BIGINT NOT NULL,
                            entries BYTEA NOT NULL, state BYTEA NOT NULL,
                            PRIMARY KEY (game_id, step))"""
                    )
        self._has_table = True

    def put(self, game_id: str, checkpoint: Checkpoint) -> None:
        with self._database.transaction(commit=True) as sql:
            statement = f"INSERT INTO {CHECKPOINTS} VALUES (?, ?, ?, ?, ?) ON CONFLICT DO NOTHING"
            sql.run(statement, game_id, *checkpoint)

    def up_to(self, game_id: str, step: int) -> list[Checkpoint]:
        """A game's checkpoints at or before a step, in order. Only the last has its state."""
        self.create_table()
        table = f"FROM {CHECKPOINTS} WHERE game_id = ?"
        with self._database.transaction() as sql:
            query = f"SELECT step, first, entries {table} AND step <= ? ORDER BY step"
            rows = sql.rows(query, game_id, step)
            if not rows:
                return []
            last = sql.rows(f"SELECT state {table} AND step = ?", game_id, rows[-1]["step"])
        found = [Checkpoint(row["step"], row["first"], row["entries"], b"") for row in rows]
        return [*found[:-1], found[-1]._replace(state=last[0]["state"])] if last else []

    def delete(self, game_id: str) -> None:
        with self._database.transaction(commit=True) as sql:
            sql.run(f"DELETE FROM {CHECKPOINTS} WHERE game_id = ?", game_id)
