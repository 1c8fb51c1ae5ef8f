"""The read model of leagues' games, which says which of them have changed."""

from typing import ClassVar, NamedTuple

from eventsourcing.persistence import Tracking

from kifu_service.storage.database import Sql
from kifu_service.storage.events import ChainedEvent
from kifu_service.storage.projections.base import ReadModel

GAMES = "kifu_league_games_1"


class ChangedGame(NamedTuple):
    """A game that its league has yet to look at since its last change."""

    game_id: str
    league_id: str
    changes: int


class LeagueGames(ReadModel):
    """Each league's games, with how often each has changed, and how many of those are handled."""

    name = "league_games_1"
    tables: ClassVar = {
        GAMES: """game_id TEXT PRIMARY KEY, league_id TEXT NOT NULL, changes BIGINT NOT NULL,
            handled BIGINT NOT NULL"""
    }
    indexes = (f"{GAMES}_changed ON {GAMES} (league_id) WHERE changes > handled",)

    def process_event(self, chained: ChainedEvent, tracking: Tracking) -> None:
        if chained.originator_version:
            self._touch(self.sql, chained.originator_id)
        elif chained.custody and chained.custody.league:
            row = (chained.originator_id, chained.custody.league)
            self.sql.run(f"INSERT INTO {GAMES} VALUES (?, ?, 1, 0)", *row)

    def touch(self, game_ids: list[str]) -> None:
        """Have games looked at again, since their league has changed."""
        for game_id in game_ids:
            with self.database.transaction(commit=True) as sql:
                self._touch(sql, game_id)

    @staticmethod
    def _touch(sql: Sql, game_id: str) -> None:
        sql.run(f"UPDATE {GAMES} SET changes = changes + 1 WHERE game_id = ?", game_id)

    def changed(self) -> list[ChangedGame]:
        with self.database.transaction() as sql:
            rows = sql.rows(f"SELECT * FROM {GAMES} WHERE changes > handled")
        return [ChangedGame(*(row[name] for name in ChangedGame._fields)) for row in rows]

    def mark_handled(self, sql: Sql, game: ChangedGame) -> bool:
        """False if another server was first, or the read model is being built again."""
        statement = f"UPDATE {GAMES} SET handled = ? WHERE game_id = ?"
        values = (game.changes, game.game_id, game.changes, game.changes)
        return bool(sql.run(f"{statement} AND handled < ? AND changes >= ?", *values))
