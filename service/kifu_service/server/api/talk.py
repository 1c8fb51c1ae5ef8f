"""PreviewTalk: what a typed line would say, and to whom."""

from kifu.v1 import deals_pb2
from kifu.v1 import service_pb2 as api
from kifu_domain import deals
from kifu_service.server.access import Caller, access_of
from kifu_service.server.errors import ApiError
from kifu_service.server.loaded_game import LoadedGame


def preview_talk(game: LoadedGame, caller: Caller, line: str) -> api.PreviewTalkResponse:
    seat = access_of(game, caller).viewer
    if seat < 0:
        raise ApiError("FORBIDDEN", "Only a seat can talk.", "D-1")
    t = game.table.seen_by(seat)
    said = deals.read_talk(t, seat, line)
    return api.PreviewTalkResponse(
        say=deals_pb2.Say(text=said.text, to=said.to), audience=deals.who_will_see(t, said)
    )
