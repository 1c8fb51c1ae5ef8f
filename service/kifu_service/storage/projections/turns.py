"""The read model of clocks, and with it, where it is a player's move and by when."""

from collections.abc import Iterable, Sequence
from typing import ClassVar

import msgspec
from eventsourcing.persistence import Tracking

from kifu.v1.view_pb2 import PHASE_PLAYING, PHASE_SHARING, Table
from kifu_domain.engine.clocks import Clocks
from kifu_domain.engine.game import Game
from kifu_domain.kit import PHASE, WAITING
from kifu_domain.kit.step import GONE
from kifu_service.storage.events import ChainedEvent, StepMapper
from kifu_service.storage.outages import Outage
from kifu_service.storage.projections.base import ReadModel, skipping_damage

CLOCKS = "kifu_turns_1"
_FIRST_PAGE, _LARGEST_PAGE = 8, 512


class Turns(ReadModel):
    """The clocks of each unfinished table that has a deadline, all of whose steps are projected.

    Other tables' moves pass projections by, so their last few stored steps are read instead.
    """

    name = "turns_1"
    tables: ClassVar = {CLOCKS: "game_id TEXT PRIMARY KEY, clocks BYTEA NOT NULL"}

    def process_event(self, chained: ChainedEvent, tracking: Tracking) -> None:
        sql, game_id, event = self.sql, chained.originator_id, chained.event
        if isinstance(event, Game.Created):
            clocks = Clocks.of(event.action)
        else:
            clocks = _decoded(sql.rows(f"SELECT clocks FROM {CLOCKS} WHERE game_id = ?", game_id))
        if clocks is None:
            return
        changes = event.parts[0].changes
        if any(var == PHASE and value in ("finished", "aborted") for var, _, value in changes):
            sql.run(f"DELETE FROM {CLOCKS} WHERE game_id = ?", game_id)
            return
        clocks.add(chained.time_ms, event.action, changes)
        sql.run(
            f"INSERT INTO {CLOCKS} VALUES (?, ?)"
            " ON CONFLICT (game_id) DO UPDATE SET clocks = excluded.clocks",
            *(game_id, msgspec.json.encode(clocks)),
        )

    def mark(self, tables: Iterable[Table], key: bytes, outages: Sequence[Outage]) -> None:
        """Fill in `your_move` and `deadline_ms` for the player who holds a key."""
        for table in tables:
            seat = _seat_played(table, key)
            if seat is None or table.paused or table.phase not in (PHASE_SHARING, PHASE_PLAYING):
                continue
            if clocks := self._clocks(table.game_id):
                for since, until in outages:
                    if clocks.owes_grace(until):  # it is given when the game is next loaded
                        clocks.give_grace(since, until)
                table.your_move, table.deadline_ms = seat in clocks.started, clocks.deadline(seat)
            else:
                with skipping_damage(table.game_id, 0):
                    table.your_move = self._waits_for(table.game_id, seat)

    def _clocks(self, game_id: str) -> Clocks | None:
        with self.database.transaction() as sql:
            return _decoded(sql.rows(f"SELECT clocks FROM {CLOCKS} WHERE game_id = ?", game_id))

    def _waits_for(self, game_id: str, seat: int) -> bool:
        """Read a game backwards, as far as the last step that asked a seat or stopped asking."""
        last, size, mapper = None, _FIRST_PAGE, StepMapper()
        select = self.database.recorder.select_events
        while page := select(game_id, lte=last, desc=True, limit=size):
            for stored in page:
                for var, key, value in reversed(mapper.to_domain_event(stored).event.changes):
                    if var == WAITING and key == seat:
                        return value is not GONE
            last, size = page[-1].originator_version - 1, min(2 * size, _LARGEST_PAGE)
        return False


def _decoded(rows: Sequence[dict[str, bytes]]) -> Clocks | None:
    return msgspec.json.decode(rows[0]["clocks"], type=Clocks) if rows else None


def _seat_played(table: Table, key: bytes) -> int | None:
    for number, seat in enumerate(table.seats):
        if key in (seat.player.key, *seat.added_keys):
            return None if seat.bot or seat.resigned or seat.ejected else number
    return None
