"""Who holds each seat and with which keys, and who held one before."""

from typing import Literal

from kifu_domain.engine.orders import ORDERS
from kifu_domain.kit import (
    PUBLIC,
    Datum,
    Reason,
    Refusal,
    Sight,
    Table,
    Var,
    chance,
    invalid,
)
from kifu_domain.kit.common import ARBITER, PLAYERS, Player
from kifu_domain.kit.options import check_bots_allowed
from kifu_domain.kit.state import SHARED

MAX_NAME = 40
MAX_REASON = 500
MAX_DEPARTURES = 100  # from one table
KEY_BYTES = 32
UNFINISHED = ("joining", "sharing", "playing")
ANY_PHASE = (*UNFINISHED, "finished", "aborted")

Exit = Literal["left", "removed", "ejected", "replaced"]


class Departure(Datum, frozen=True):
    """A player who no longer holds a seat, with every key that it had there."""

    seat: int
    player: Player
    keys: tuple[bytes, ...]
    exit: Exit


class SeatInvitation(Datum, frozen=True):
    """An open invitation to a seat that is held: its one-time public key, and what it allows."""

    key: bytes
    takeover: bool


# By step.
DEPARTURES: Var[int, Departure | None] = SHARED.var("departures", None, PUBLIC)
# The seat of each key that a player has added to its first.
ADDED_KEYS: Var[bytes, int | None] = SHARED.var("added_keys", None, PUBLIC)
INVITATIONS: Var[int, SeatInvitation | None] = SHARED.var("invitations", None, PUBLIC)
# The seats that are taken, but by no person: a bot's from the start, or an ejected player's.
UNHELD: Var[int, Literal["", "bot", "ejected"]] = SHARED.var("unheld", "", PUBLIC)


def keys_of(t: Sight, seat: int) -> tuple[bytes, ...]:
    """The keys that can sign for a seat, its player's first key first."""
    player = t[PLAYERS][seat]
    if not (player and player.key) or t[UNHELD][seat]:
        return ()
    return (player.key, *(key for key, holder in t[ADDED_KEYS].items() if holder == seat))


def departures(t: Sight) -> list[Departure]:
    """Oldest first."""
    return [departure for departure in t[DEPARTURES].values() if departure]


def people(t: Sight) -> list[int]:
    """The seats that a person holds, even one who has resigned or lets a bot play."""
    return [seat for seat in t.seats if seat in t[PLAYERS] and not t[UNHELD][seat]]


def depart(t: Table, seat: int, exit: Exit) -> None:
    """Note that a seat's person is gone, with its added keys, open invitation and orders."""
    player = t[PLAYERS][seat]
    if player and t[UNHELD][seat] != "ejected":
        t.set(DEPARTURES, t.step, Departure(seat, player, keys_of(t, seat), exit))
    for key in keys_of(t, seat)[1:]:
        t.drop(ADDED_KEYS, key)
    t.drop(INVITATIONS, seat)
    t.drop(ORDERS, seat)


def check_held(t: Sight, seat: int, clause: str = "") -> Player:
    player = t[PLAYERS][seat]
    if player is None:
        raise invalid(f"Nobody sits in seat {seat}.", clause)
    return player


def check_reason(reason: str, clause: str) -> None:
    if len(reason) > MAX_REASON:
        raise Refusal(f"A reason has at most {MAX_REASON} characters.", clause, Reason.LIMIT)


def check_player(t: Sight, player: Player) -> None:
    """Refuse a malformed name, key or commitment, and a key that is at the table or was barred."""
    if not player.name.strip() or len(player.name) > MAX_NAME:
        raise invalid(f"A name has 1 to {MAX_NAME} characters.", "D-22")
    if len(player.key) not in (0, KEY_BYTES):
        raise invalid(f"A player's key has {KEY_BYTES} bytes.", "D-22")
    if len(player.share_commitment) not in (0, chance.SECRET_BYTES):
        raise invalid("A commitment to a share is a SHA-256 digest.", "D-21")
    for gone in departures(t):
        if player.key in gone.keys and gone.exit in ("removed", "ejected"):
            clause = "D-25" if gone.exit == "removed" else "D-29"
            raise Refusal(f"That player was {gone.exit} from this table.", clause, Reason.FORBIDDEN)
    present = [other.key for other in (*t[PLAYERS].values(), t.value(ARBITER)) if other]
    if player.key and player.key in (*present, *t[ADDED_KEYS]):
        raise Refusal("That player's key is already at this table.", "D-22", Reason.FORBIDDEN)


def check_bot(t: Sight, bot: str) -> None:
    """Refuse a bot, if one is named, at a table whose options bar bots."""
    if bot:
        check_bots_allowed(t.rules.options, dict(t.setup.options))


def check_room(t: Sight) -> None:
    """Refuse a newcomer at a table that too many have come to and gone from."""
    if len(t[DEPARTURES]) >= MAX_DEPARTURES:
        message = f"A table's seats change hands at most {MAX_DEPARTURES} times."
        raise Refusal(message, "D-25", Reason.LIMIT)
