"""The read model of open disputes."""

from typing import ClassVar

from eventsourcing.persistence import Tracking
from google.protobuf import any_pb2

from kifu.v1.service_pb2 import ListDisputesRequest, ListDisputesResponse
from kifu_catalog import games
from kifu_domain.deals import DisputeRaised, Ruled
from kifu_replays.codec import Codec
from kifu_service.storage.events import ChainedEvent
from kifu_service.storage.projections.base import ReadModel, paging

DISPUTES = "kifu_disputes_1"


class Disputes(ReadModel):
    """The disputes that no arbiter has ruled on."""

    name = "disputes_1"
    tables: ClassVar = {
        DISPUTES: """game_id TEXT, step BIGINT, position BIGINT NOT NULL, seat BIGINT NOT NULL,
            time_ms BIGINT NOT NULL, fact BYTEA NOT NULL, PRIMARY KEY (game_id, step)"""
    }

    def process_event(self, chained: ChainedEvent, tracking: Tracking) -> None:
        game_id = chained.originator_id
        for fact in chained.event.public_facts:
            if isinstance(fact, DisputeRaised):
                self.sql.run(
                    f"INSERT INTO {DISPUTES} VALUES (?, ?, ?, ?, ?, ?)",
                    *(game_id, fact.dispute, tracking.notification_id, fact.seat, chained.time_ms),
                    Codec.of(games.find(chained.game)).encode(fact),
                )
            elif isinstance(fact, Ruled):
                statement = f"DELETE FROM {DISPUTES} WHERE game_id = ? AND step = ?"
                self.sql.run(statement, game_id, fact.dispute)

    def page(self, request: ListDisputesRequest) -> ListDisputesResponse:
        size, after = paging(request)
        filters = {"position > ?": after, "game_id = ?": request.game_id}
        rows = self.select(f"SELECT * FROM {DISPUTES}", filters, "ORDER BY position", size)
        entries = [
            ListDisputesResponse.Entry(
                fact=any_pb2.Any.FromString(row["fact"]),
                **{column: row[column] for column in ("game_id", "step", "seat", "time_ms")},
            )
            for row in rows[:size]
        ]
        more = str(rows[size - 1]["position"]) if rows[size:] else ""
        return ListDisputesResponse(disputes=entries, next_page_token=more)
