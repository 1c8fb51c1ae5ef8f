"""The read model of tables: who plays where, and when the server must next act in each."""

from typing import ClassVar

from eventsourcing.persistence import Tracking

from kifu.v1.service_pb2 import ListTablesRequest, ListTablesResponse
from kifu.v1.view_pb2 import Table
from kifu_domain.engine.game import Game
from kifu_service.storage.events import ChainedEvent
from kifu_service.storage.listing import new_listing, update_listing
from kifu_service.storage.projections.base import ReadModel, paging

TABLES, PLAYERS = "kifu_lobby_2", "kifu_lobby_players_2"


class Lobby(ReadModel):
    """Each game's listing and next deadline, and the keys at its table."""

    name = "lobby_2"
    tables: ClassVar = {
        TABLES: """game_id TEXT PRIMARY KEY, position BIGINT NOT NULL, game TEXT NOT NULL,
            phase BIGINT NOT NULL, due_ms BIGINT NOT NULL, listing BYTEA NOT NULL""",
        PLAYERS: "player BYTEA, game_id TEXT, PRIMARY KEY (player, game_id)",
    }
    indexes = (
        f"{TABLES}_newest ON {TABLES} (position)",
        f"{TABLES}_phase ON {TABLES} (phase, position)",
        f"{TABLES}_due ON {TABLES} (due_ms) WHERE due_ms > 0",
    )

    def process_event(self, chained: ChainedEvent, tracking: Tracking) -> None:
        sql, game_id = self.sql, chained.originator_id
        if isinstance(chained.event, Game.Created):
            listing = new_listing(chained)
        elif rows := sql.rows(f"SELECT listing FROM {TABLES} WHERE game_id = ?", game_id):
            listing = Table.FromString(rows[0]["listing"])
        else:
            return  # its step 0 is damaged
        known = _keys_at(listing)
        update_listing(listing, chained.event.changes)
        sql.run(
            f"INSERT INTO {TABLES} VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (game_id) DO UPDATE"
            " SET phase = excluded.phase, due_ms = excluded.due_ms, listing = excluded.listing",
            *(game_id, tracking.notification_id, listing.game, listing.phase, chained.due_ms),
            listing.SerializeToString(deterministic=True),
        )
        keys = _keys_at(listing)
        for key in known - keys:
            sql.run(f"DELETE FROM {PLAYERS} WHERE player = ? AND game_id = ?", key, game_id)
        for key in keys - known:
            sql.run(f"INSERT INTO {PLAYERS} VALUES (?, ?)", key, game_id)

    def page(self, request: ListTablesRequest) -> ListTablesResponse:
        size, after = paging(request)
        filters = {
            "position < ?": after,
            "game = ?": request.game,
            "phase = ?": request.phase,
            f"game_id IN (SELECT game_id FROM {PLAYERS} WHERE player = ?)": request.player_key,
        }
        rows = self.select(f"SELECT * FROM {TABLES}", filters, "ORDER BY position DESC", size)
        return ListTablesResponse(
            tables=[Table.FromString(row["listing"]) for row in rows[:size]],
            next_page_token=str(rows[size - 1]["position"]) if rows[size:] else "",
        )

    def count(self) -> int:
        with self.database.transaction() as sql:
            return int(sql.rows(f"SELECT COUNT(*) AS games FROM {TABLES}")[0]["games"])

    def overdue(self, now_ms: int, after: tuple[int, str], size: int) -> list[tuple[int, str]]:
        """A page of the times and ids of games in which a clock or a bot is due, oldest first."""
        with self.database.transaction() as sql:
            rows = sql.rows(
                f"SELECT due_ms, game_id FROM {TABLES} WHERE due_ms > 0 AND due_ms <= ?"
                " AND (due_ms, game_id) > (?, ?) ORDER BY due_ms, game_id LIMIT ?",
                *(now_ms, *after, size),
            )
        return [(row["due_ms"], row["game_id"]) for row in rows]


def _keys_at(listing: Table) -> set[bytes]:
    held = [seat for seat in listing.seats if not seat.ejected]
    keys = [key for seat in held for key in (seat.player.key, *seat.added_keys)]
    return {listing.arbiter.key, *keys} - {b""}
