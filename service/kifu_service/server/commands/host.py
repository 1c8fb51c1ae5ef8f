"""What the host does to a table before play: remove a player, seat a bot, or cancel it (D-25)."""

from kifu.addresses import HOST
from kifu.v1 import service_pb2 as api
from kifu.v1.record_pb2 import Command
from kifu.v1.store_pb2 import Custody
from kifu_domain.engine.before_play import CancelTable, RemovePlayer
from kifu_domain.engine.revisions import OPEN_SEATING
from kifu_domain.kit import By
from kifu_domain.kit.common import BOTS
from kifu_service.server.access import digest_of, place_of
from kifu_service.server.commands import acting
from kifu_service.server.commands.auto_moves import AutoMover
from kifu_service.server.commands.create_table import invitation_code
from kifu_service.server.errors import ApiError
from kifu_service.server.loaded_game import LoadedGame, StepHead


def manage(game: LoadedGame, token: str, request: api.ManageTableRequest) -> tuple[StepHead, str]:
    """Change a table, or find it changed. Return the step, and the code of any new invitation."""
    place = place_of(game, digest_of(game.id, token) if token else b"")
    if place != HOST:
        reason = "BAD_TOKEN" if place is None else "FORBIDDEN"
        raise ApiError(reason, "Only the host's token changes a table.", "D-25")
    key = request.idempotency_key
    acting.check_key(key)
    match request.WhichOneof("change"):
        case "remove":
            seat = request.remove.seat
            code = invitation_code(token, f"{seat} {key}")
            renewed = Custody.Pass(place=seat, digest=digest_of(game.id, code))
            return _apply(game, RemovePlayer(seat), key, Custody(invitations=[renewed])), code
        case "cancel":
            return _apply(game, CancelTable(request.cancel.reason), key, None), ""
        case "seat_bot":
            return _seat_bot(game, request.seat_bot.seat, request.seat_bot.bot, key), ""
    raise ApiError("INVALID", "The request names no change: remove, seat_bot or cancel.")


def _apply(
    game: LoadedGame, action: RemovePlayer | CancelTable, key: str, custody: Custody | None
) -> StepHead:
    command = Command(action=game.codec.pack(action), idempotency_key=key)
    return acting.apply(game, HOST, command, action, b"", custody)


def _seat_bot(game: LoadedGame, seat: int, bot: str, key: str) -> StepHead:
    t = game.table
    if not t.follows(OPEN_SEATING):
        raise ApiError("FORBIDDEN", "This table began under older rules, which seat no bot later.")
    if seat not in t.seats:
        raise ApiError("INVALID", f"There is no seat {seat} at this table.")
    acting.check_bot(bot)
    if first := game.applied_command(By.BOT, seat, key):
        if t[BOTS][seat] not in (bot, ""):
            message = f"That idempotency key was used for another command, at step {first.step}."
            raise ApiError("KEY_REUSED", message)
        return game.head(first.step)
    acting.check_rules_are_known(game)
    AutoMover(game).seat_bot(seat, bot, key)
    return game.head(game.length - 1)
