"""Taking over a seat, and adding a key to one, each by a one-time invitation (D-28).

An invitation is a key pair. Whoever invites signs its public key, and whoever is invited signs a
new key with its private one, which the server never sees. Like every signature, that `proof` is
checked by the server and by verification, and not here.
"""

from typing import ClassVar

from kifu_domain.engine import holders, revisions, voting
from kifu_domain.engine.holders import ADDED_KEYS, INVITATIONS, UNHELD, SeatInvitation
from kifu_domain.kit import (
    Action,
    By,
    Fact,
    Reason,
    Refusal,
    Sight,
    Table,
    Weight,
    invalid,
    name_key,
    quoted,
)
from kifu_domain.kit.common import ARBITER, BOTS, PHASE, PLAYERS, Player

MAX_KEYS = 8  # of one seat


class SeatInvited(Fact, frozen=True):
    """An invitation to a seat was made, in place of any other, or with no `key`, withdrawn."""

    seat: int
    key: bytes
    takeover: bool
    by_arbiter: bool

    def story(self, t: Sight) -> str:
        seat = t.name(self.seat)
        who, whose = ("The arbiter", f"{seat}'s") if self.by_arbiter else (seat, "its")
        if not self.key:
            return f"{who} withdraws the invitation to {whose} seat."
        if self.takeover:
            return f"{who} invites someone to take over {whose} seat."
        return f"{who} invites another device to {whose} seat."


class KeyAdded(Fact, frozen=True):
    """A seat's player has one more key."""

    seat: int
    key: bytes

    def story(self, t: Sight) -> str:
        return f"{t.name(self.seat)} adds the key {self.key.hex()[:16]}…."


class SeatTakenOver(Fact, frozen=True):
    """Another player holds a seat from now on, and the `former` one's keys count no longer."""

    weight: ClassVar[Weight] = Weight.HEADLINE
    seat: int
    player: Player
    former: Player

    def story(self, t: Sight) -> str:
        new, old = quoted(self.player.name), quoted(self.former.name)
        return f"{new} takes over {t.name(self.seat)} from {old}."


class _SeatAction(Action, frozen=True):
    """An action that changes who can sign for a seat."""

    actors: ClassVar[tuple[By, ...]] = (By.SEAT,)
    phases: ClassVar[tuple[str, ...]] = holders.ANY_PHASE
    while_paused = True
    revision = revisions.SEAT_INVITATIONS


class InviteToSeat(_SeatAction, frozen=True):
    """Let the holder of a one-time `key` add a key to a seat, or take it over.

    With no `key`, withdraw the open invitation.
    """

    actors = (By.SEAT, By.ARBITER)
    seat: int
    key: bytes = b""
    takeover: bool = False

    def perform(self, t: Table, seat: int) -> None:
        own, by_arbiter = holders.check_held(t, self.seat, "D-28"), t.by is By.ARBITER
        if not by_arbiter and seat != self.seat:
            raise Refusal("A seat can do that for itself alone.", "D-28", Reason.FORBIDDEN)
        inviter = t.value(ARBITER) if by_arbiter else own
        if not (inviter and inviter.key):
            message = "An invitation to a seat must be signed, and a guest has no key."
            raise Refusal(message, "D-28", Reason.FORBIDDEN)
        if self.key:
            self._open(t)
        elif t[INVITATIONS][self.seat]:
            t.drop(INVITATIONS, self.seat)
        else:
            raise Refusal("That seat has no open invitation.", "D-28", Reason.WRONG_PHASE)
        t.tell(SeatInvited(self.seat, self.key, self.takeover, by_arbiter))

    def _open(self, t: Table) -> None:
        if len(self.key) != holders.KEY_BYTES:
            raise invalid(f"An invitation's key has {holders.KEY_BYTES} bytes.", "D-28")
        (_check_can_be_taken_over if self.takeover else _check_can_add_key)(t, self.seat)
        t.set(INVITATIONS, self.seat, SeatInvitation(self.key, self.takeover))


class AddKey(_SeatAction, frozen=True):
    """Sign for a seat with this key too. The key itself signs the command."""

    key: bytes
    proof: bytes

    def perform(self, t: Table, seat: int) -> None:
        _use_invitation(t, seat, takeover=False)
        _check_can_add_key(t, seat)
        _check_key(t, seat, Player(holders.check_held(t, seat).name, self.key))
        t.set(ADDED_KEYS, self.key, seat)
        t.tell(KeyAdded(seat, self.key))


class TakeOver(_SeatAction, frozen=True):
    """Become a seat's player, in place of its player or bot. The new key signs the command."""

    phases = ("playing",)
    name: str
    key: bytes
    proof: bytes

    def perform(self, t: Table, seat: int) -> None:
        player, former = Player(self.name, self.key), holders.check_held(t, seat)
        _use_invitation(t, seat, takeover=True)
        _check_can_be_taken_over(t, seat)
        _check_key(t, seat, player)
        _check_name(t, seat, self.name)
        holders.depart(t, seat, "replaced")
        voting.forget_votes(t, seat)
        t.set(PLAYERS, seat, player)
        t.drop(BOTS, seat)
        t.drop(UNHELD, seat)
        t.tell(SeatTakenOver(seat, player, former))


def open_invitation(t: Sight, seat: int, *, takeover: bool) -> SeatInvitation:
    invitation = t[INVITATIONS][seat]
    if invitation is None or invitation.takeover != takeover:
        raise Refusal("That invitation has been used or withdrawn.", "D-28", Reason.FORBIDDEN)
    return invitation


def _use_invitation(t: Table, seat: int, *, takeover: bool) -> None:
    open_invitation(t, seat, takeover=takeover)
    t.drop(INVITATIONS, seat)


def _check_can_be_taken_over(t: Sight, seat: int) -> None:
    if t.value(PHASE) != "playing":
        message = "A seat is taken over during play. Before it, leave, or have the host free it."
        raise Refusal(message, "D-28", Reason.WRONG_PHASE)
    if t.resigned(seat):
        raise Refusal("That seat has resigned, which is final.", "D-28", Reason.WRONG_PHASE)
    holders.check_room(t)


def _check_can_add_key(t: Sight, seat: int) -> None:
    keys = holders.keys_of(t, seat)
    if not keys:
        message = "Only a player with a key adds another. This seat can be taken over instead."
        raise Refusal(message, "D-28", Reason.FORBIDDEN)
    if len(keys) >= MAX_KEYS:
        raise Refusal(f"A seat has at most {MAX_KEYS} keys.", "D-28", Reason.LIMIT)


def _check_key(t: Sight, seat: int, player: Player) -> None:
    """Refuse a key that may know more than the seat does: the arbiter's, or another seat's."""
    if not player.key:
        raise invalid("That needs a key, so a guest cannot do it.", "D-28")
    holders.check_player(t, player)
    for gone in holders.departures(t):
        if gone.seat != seat and player.key in gone.keys:
            message = f"That player has held seat {gone.seat} at this table."
            raise Refusal(message, "D-28", Reason.FORBIDDEN)


def _check_name(t: Sight, seat: int, name: str) -> None:
    """A guest is known by its name alone, so the names of those who are barred are barred too."""
    barred = [t.value(ARBITER), *(t[PLAYERS][other] for other in t.seats if other != seat)]
    for gone in holders.departures(t):
        if gone.seat != seat or gone.exit in ("removed", "ejected"):
            barred.append(gone.player)
    if any(player and name_key(player.name) == name_key(name) for player in barred):
        message = f"{quoted(name)} has had another place at this table, or was sent from it."
        raise Refusal(message, "D-28", Reason.FORBIDDEN)
