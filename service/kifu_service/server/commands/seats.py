"""Taking a place at a table, or a part in one that is held, and replacing its token."""

from kifu import proofs
from kifu.addresses import ARBITER, HOST, Invitation
from kifu.errors import KifuError
from kifu.v1 import service_pb2 as api
from kifu.v1.record_pb2 import Command
from kifu.v1.store_pb2 import Custody
from kifu_catalog.decks import read_bring
from kifu_domain.engine import holders, takeover, voting
from kifu_domain.engine.arbiter import JoinAsArbiter
from kifu_domain.engine.seating import Join, ReplaceToken
from kifu_domain.kit import Datum, Rules
from kifu_domain.kit.common import PLAYERS
from kifu_replays.codec import Codec
from kifu_service.server.access import check_new_token, digest_of, place_of
from kifu_service.server.commands import acting
from kifu_service.server.errors import ApiError
from kifu_service.server.loaded_game import LoadedGame, StepHead


def invitation_in(request: api.JoinRequest) -> Invitation | None:
    try:
        invitation = Invitation.parse(request.invitation) if request.invitation else None
    except KifuError as error:
        raise ApiError("INVALID", error.message) from None
    if invitation and invitation.purpose:
        message = "That invitation's code must stay with you: send the action that it signs."
        raise ApiError("INVALID", message, "D-28")
    return invitation


def join(game: LoadedGame, request: api.JoinRequest, token: str) -> tuple[int, StepHead]:
    """Take a place for a token, or find it taken for that token. Return the place and the step."""
    check_new_token(token)
    digest = digest_of(game.id, token)
    holder = game.holders.get(digest)
    command = request.command
    sent = acting.read_action(game, command) if request.HasField("command") else None
    if isinstance(sent, takeover.AddKey | takeover.TakeOver):
        return request.seat, _join_held_seat(game, request, sent, digest)
    place = _place_for(game, request, sent, holder and holder.place)
    if request.WhichOneof("as") != "command":
        guest = JoinAsArbiter(request.name) if place == ARBITER else Join(request.name)
        command = Command(action=game.codec.pack(guest), idempotency_key="join")
    action = acting.read_action(game, command)
    kind = JoinAsArbiter if place == ARBITER else Join
    if not isinstance(action, Join | JoinAsArbiter) or type(action) is not kind:
        raise ApiError("INVALID", f"This place is taken with a {kind.__name__}.")
    if holder and holder.place != place:
        raise ApiError("INVALID", "That token is in use at this table. Make a new one.")
    if not holder and any(other.place == place for other in game.holders.values()):
        taken = (
            "This game already has an arbiter." if place == ARBITER else f"Seat {place} is taken."
        )
        raise ApiError("WRONG_PHASE", taken)
    custody = Custody(tokens=[Custody.Pass(place=place, digest=digest)])
    return place, acting.apply(game, place, command, action, action.key, custody)


def _join_held_seat(
    game: LoadedGame,
    request: api.JoinRequest,
    action: takeover.AddKey | takeover.TakeOver,
    digest: bytes,
) -> StepHead:
    """Add a key to a seat, or take it over, if the seat's open invitation signed that key."""
    seat, key = request.seat, action.key
    if not request.HasField("seat") or seat not in game.table[PLAYERS]:
        raise ApiError("INVALID", "The request must name the seat that the invitation is for.")
    if holder := game.holders.get(digest):
        if (holder.place, holder.key or acting.key_at(game, seat)) != (seat, key):
            raise ApiError("INVALID", "That token is in use at this table. Make a new one.")
        return game.head(holder.step)
    name = action.name if isinstance(action, takeover.TakeOver) else None
    invited = takeover.open_invitation(game.table, seat, takeover=name is not None)
    signed = proofs.acceptance_bytes(game.id, seat, key, name)
    if not proofs.signed_by(invited.key, action.proof, signed):
        raise ApiError("BAD_SIGNATURE", "That is not the seat's open invitation.", "D-28")
    token = Custody.Pass(place=seat, digest=digest, key=key if name is None else b"")
    return acting.apply(game, seat, request.command, action, key, Custody(tokens=[token]))


def _place_for(
    game: LoadedGame, request: api.JoinRequest, sent: Datum | None, held: int | None
) -> int:
    if invitation := invitation_in(request):
        if game.tokens.invitations.get(invitation.seat) != digest_of(game.id, invitation.code):
            raise ApiError("BAD_TOKEN", "That invitation is not one of this game's.")
        return invitation.seat
    if isinstance(sent, JoinAsArbiter):
        if held != ARBITER and not voting.carried(game.table, "arbiter"):
            message = "An arbiter needs an invitation, or the consent of all seats."
            raise ApiError("FORBIDDEN", message, "D-27")
        return ARBITER
    if not game.custody.open:
        raise ApiError("FORBIDDEN", "This table is not open: joining it needs an invitation.")
    seats = game.table.seats
    if request.HasField("seat"):
        if request.seat not in seats:
            raise ApiError("INVALID", f"There is no seat {request.seat} at this table.")
        return request.seat
    if held is not None and held >= 0:
        return held
    free = [seat for seat in seats if seat not in game.table[PLAYERS]]
    if not free:
        raise ApiError("WRONG_PHASE", "Every seat at this table is taken.")
    return free[0]


def replace_token(game: LoadedGame, caller: bytes, request: api.ReplaceTokenRequest) -> StepHead:
    """Give a seat a new token, or find that it has it. Return the step."""
    check_new_token(request.token)
    seat, digest = request.seat, digest_of(game.id, request.token)
    if holder := game.holders.get(digest):
        if holder.place != seat:
            raise ApiError("INVALID", "That token is in use at this table. Make a new one.")
        return game.head(holder.step)
    if seat not in game.table[PLAYERS]:
        raise ApiError("INVALID", f"Nobody sits in seat {seat}.")
    action: Datum = ReplaceToken(seat)
    command = Command(
        action=game.codec.pack(action),
        idempotency_key=proofs.replacement_key(request.token),
        signature=request.signature if request.HasField("signature") else None,
    )
    actor = _replacer(game, seat, place_of(game, caller))
    key = b"" if actor == HOST else acting.key_at(game, actor)
    added = _added_key_that_signed(game, seat, command) if actor == seat else b""
    custody = Custody(tokens=[Custody.Pass(place=seat, digest=digest, key=added)])
    length = game.length
    step = acting.apply(game, actor, command, action, added or key, custody)
    if step.step < length:
        raise ApiError("KEY_REUSED", "That token has been used and replaced. Make a new one.")
    return step


def _added_key_that_signed(game: LoadedGame, seat: int, command: Command) -> bytes:
    signed, added = proofs.command_bytes(game.id, seat, command), holders.keys_of(game.table, seat)
    return next((k for k in added[1:] if proofs.signed_by(k, command.signature.value, signed)), b"")


def _replacer(game: LoadedGame, seat: int, caller: int | None) -> int:
    if acting.key_at(game, seat):
        if caller not in (None, seat):
            raise ApiError("FORBIDDEN", "Only its own key replaces this seat's token.", "D-22")
        return seat
    if caller is None:
        raise ApiError(
            "BAD_TOKEN", "A guest's token is replaced by itself, the arbiter or the host."
        )
    if not any(holder.place == seat for holder in game.holders.values()):
        raise ApiError(
            "FORBIDDEN", f"Seat {seat} is the server's bot's, or its player was ejected."
        )
    return caller


def bring_of(rules: Rules, content: object, text: str) -> api.ReadBringResponse:
    return api.ReadBringResponse(bring=Codec.of(rules).pack(read_bring(rules, content, text)))
