"""The parts of a stream's response, each encoded, so that joining them makes the message."""

from collections.abc import Sequence
from typing import NamedTuple, Self

from kifu.v1 import service_pb2 as api
from kifu_domain.kit import Sight
from kifu_replays.codec import server_messages
from kifu_service.server.errors import ApiError
from kifu_service.server.loaded_game import LoadedGame
from kifu_service.server.views import encode_update, encode_view
from kifu_service.storage.events import ChainedEvent


class StreamForm(NamedTuple):
    """What a stream's responses hold. Without `updates`, a view comes only when it is needed."""

    steps: bool
    updates: bool
    views: bool
    drawn: bool

    @property
    def can_lag(self) -> bool:
        """Whether its reader has little use for each move by itself: it is a person at a picture,
        or a program that waits for its turn."""
        return self.views and (self.drawn or not self.updates)

    @classmethod
    def of(cls, request: api.WatchRequest) -> Self:
        if request.form not in api.Form.values():
            raise ApiError("INVALID", f"There is no form {request.form}.")
        views = request.form != api.FORM_RECORD
        updates = views and not request.turns_only
        return cls(request.with_steps or not updates, updates, views, request.drawing)


def steps_response(events: Sequence[ChainedEvent], viewer: int) -> bytes:
    return server_messages.record_response([each.link.encode(viewer) for each in events])


def updates_response(
    events: Sequence[ChainedEvent], t: Sight, is_arbiter: bool, *, drawn: bool
) -> bytes:
    told = [encode_update(each, t, is_arbiter, drawn) for each in events]
    return server_messages.updates_response(told)


def view_response(game: LoadedGame, viewer: int, *, drawn: bool) -> bytes:
    return server_messages.view_response(encode_view(game, viewer, drawn=drawn))
