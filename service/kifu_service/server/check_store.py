"""Finding the games in a store that can no longer be loaded."""

from kifu_domain.kit import Refusal
from kifu_replays.record import RecordError
from kifu_service.server.limits import Limits
from kifu_service.server.live.loaded_game import LoadedGame
from kifu_service.storage.database import EVENTS, Database
from kifu_service.storage.events import Games


def damaged_games(database: Database) -> tuple[int, dict[str, str]]:
    """How many games there are, and what is wrong with each damaged one."""
    with database.transaction() as sql:
        rows = sql.rows(f"SELECT DISTINCT originator_id FROM {EVENTS} ORDER BY 1")
    games, damaged = Games(database), {}
    for row in rows:
        try:
            LoadedGame.load(games.read(row["originator_id"]), Limits())
        except (RecordError, Refusal) as error:
            damaged[row["originator_id"]] = str(error)
    return len(rows), damaged
