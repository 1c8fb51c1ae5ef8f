"""From a command that a client sent to a step: its key, its signature and its limits."""

from typing import NamedTuple

from kifu import proofs
from kifu.addresses import ARBITER, HOST
from kifu.v1.record_pb2 import Command
from kifu.v1.store_pb2 import Custody
from kifu_catalog.bots import BUILT_IN
from kifu_domain.engine import arbiter, before_play, sanctions, seating, takeover, voting
from kifu_domain.kit import By, Datum, Move, listed, quoted
from kifu_domain.kit import common as shared
from kifu_service.server.access import place_of
from kifu_service.server.commands.auto_moves import upgrade
from kifu_service.server.errors import ApiError
from kifu_service.server.loaded_game import LoadedGame, StepHead
from kifu_service.server.step_index import content_digest
from kifu_service.server.tokens import Revocation

MAX_KEY = 64
_OWN_CALLS = {
    seating.Join: "Join",
    arbiter.JoinAsArbiter: "Join",
    takeover.AddKey: "Join",
    takeover.TakeOver: "Join",
    seating.ReplaceToken: "ReplaceToken",
}
# These end or start a game, or a seat's part in it, so no flood of talk may use them up.
_NEVER_COUNTED = (
    *(seating.Join, seating.Resign, seating.ShowShare, takeover.TakeOver, sanctions.Eject),
    *(before_play.Leave, before_play.RemovePlayer, before_play.CancelTable),
    *(arbiter.Abort, arbiter.Resume),
)
# These stay possible for a seat whose talk is used up, perhaps by a thief of its token.
_RECOVERIES = (seating.ReplaceToken, seating.HandToBot, takeover.InviteToSeat, voting.Vote)
_SPARE_STEPS = 10


class Signed(NamedTuple):
    """A signature, with its key and what it is said to be of."""

    key: bytes
    signature: bytes
    message: bytes


def signed_in(game: LoadedGame, digest: bytes, command: Command) -> Signed | None:
    """What must be true for a seat's command to be signed, if it is at all of that shape."""
    holder, signature = game.holders.get(digest), command.signature.value
    if holder is None or holder.place < 0 or command.ByteSize() > game.limits.command_bytes:
        return None
    key = holder.key or key_at(game, holder.place)
    if (len(key), len(signature)) != (32, 64):
        return None
    return Signed(key, signature, proofs.command_bytes(game.id, holder.place, command))


def act(
    game: LoadedGame, digest: bytes, command: Command, confirmed: Signed | None = None
) -> StepHead:
    """Apply the command of a token's holder, or find it applied. Return its step."""
    if (revoked := game.tokens.revoked.get(digest)) and _is_leaving_again(game, revoked, command):
        return game.head(revoked.step)
    place = place_of(game, digest)
    if place is None:
        raise ApiError("BAD_TOKEN", "Only a seat or the arbiter acts: send its token.")
    if place == HOST:
        raise ApiError("FORBIDDEN", "The host's token does not act in the game.")
    action = read_action(game, command)
    if call := _OWN_CALLS.get(type(action)):
        raise ApiError("INVALID", f"{type(action).__name__} is sent with the {call} call.")
    if isinstance(action, seating.HandToBot | sanctions.Eject) and action.bot:
        check_bot(action.bot)
    return apply(
        game,
        place,
        command,
        action,
        game.holders[digest].key or key_at(game, place),
        None,
        confirmed,
    )


def _is_leaving_again(game: LoadedGame, revoked: Revocation, command: Command) -> bool:
    """Leaving ends the token that it was sent with, and a repeat still gets the first answer."""
    return revoked.exit == "left" and isinstance(read_action(game, command), before_play.Leave)


def check_bot(name: str) -> None:
    if name not in BUILT_IN:
        raise ApiError("INVALID", f"This server runs {listed(BUILT_IN)}, not {quoted(name[:40])}.")


def key_at(game: LoadedGame, place: int) -> bytes:
    """The key that a place joined with, if any."""
    t = game.table
    player = t[shared.ARBITER][None] if place == ARBITER else t[shared.PLAYERS][place]
    return player.key if player else b""


def check_key(key: str) -> None:
    if not 0 < len(key) <= MAX_KEY:
        message = f"A command needs an idempotency_key of 1 to {MAX_KEY} characters."
        raise ApiError("INVALID", message)


def check_rules_are_known(game: LoadedGame) -> None:
    if game.is_under_newer_rules and not game.table.over:
        raise ApiError("NEWER_RULES", "This game is under newer rules than this server has.")


def read_action(game: LoadedGame, command: Command) -> Datum:
    if (size := command.ByteSize()) > game.limits.command_bytes:
        limit = game.limits.command_bytes
        raise ApiError("LIMIT", f"A command has at most {limit:,} bytes, not {size:,}.")
    command.DiscardUnknownFields()
    action = game.codec.decoded[command.action.SerializeToString()]
    check_key(command.idempotency_key)
    if isinstance(action, Move) != bool(command.prompt_id):
        needs = "needs the" if isinstance(action, Move) else "is no move, so it takes no"
        raise ApiError("INVALID", f"{type(action).__name__} {needs} prompt_id.")
    return action


def apply(
    game: LoadedGame,
    place: int,
    command: Command,
    action: Datum,
    key: bytes,
    custody: Custody | None = None,
    confirmed: Signed | None = None,
) -> StepHead:
    by, seat = (By.SEAT, place) if place >= 0 else (By.HOST if place == HOST else By.ARBITER, -1)
    _check_signature(game, seat, command, key, confirmed)
    if first := game.applied_command(by, seat, command.idempotency_key):
        if first.content != content_digest(command.action.SerializeToString(), command.prompt_id):
            message = f"That idempotency key was used for another command, at step {first.step}."
            raise ApiError("KEY_REUSED", message)
        return game.head(first.step)
    if key and command.signature.seen_step < (since := game.tokens.changed_hands.get(seat, 0)):
        message = f"That was signed before the seat changed hands at step {since}. Sign it again."
        raise ApiError("BAD_SIGNATURE", message, "D-22")
    _check_limits(game, seat, action)
    check_rules_are_known(game)
    upgrade(game)
    prompt_id = command.prompt_id or None
    return game.act(seat, action, by, prompt_id, command.SerializeToString(), custody)


def _check_signature(
    game: LoadedGame, seat: int, command: Command, key: bytes, confirmed: Signed | None
) -> None:
    if proofs.is_weak_key(key):
        message = "That is a weak Ed25519 key, for which anyone can sign. Make a new one."
        raise ApiError("INVALID", message, "D-22")
    if not command.HasField("signature"):
        if key:
            raise ApiError("BAD_SIGNATURE", "This player has a key, and must sign.", "D-22")
        return
    signature = command.signature
    if not key:
        raise ApiError("INVALID", "A guest has no key, so it does not sign.", "D-22")
    signed = (key, signature.value, proofs.command_bytes(game.id, seat, command))
    if signed != confirmed and not proofs.signed_by(*signed):
        raise ApiError("BAD_SIGNATURE", "That is not this player's signature.", "D-22")
    if signature.seen_head != game.head(signature.seen_step).head or not signature.seen_head:
        message = (
            f"The signed head is not this game's after step {signature.seen_step}."
            " If the server gave that head, the store has lost steps: open the game again."
        )
        raise ApiError("BAD_SIGNATURE", message, "D-22")


def _check_limits(game: LoadedGame, seat: int, action: Datum) -> None:
    limits = game.limits
    if isinstance(action, _NEVER_COUNTED):
        return
    if game.length >= limits.steps:
        raise ApiError("LIMIT", f"A game has at most {limits.steps:,} steps.")
    most = game.talk_limit
    spare = _SPARE_STEPS if isinstance(action, _RECOVERIES) else 0
    if game.talk[seat] >= most + spare and not isinstance(action, Move):
        message = f"A seat takes at most {most:,} steps that are not moves. It can still move."
        raise ApiError("LIMIT", message)
