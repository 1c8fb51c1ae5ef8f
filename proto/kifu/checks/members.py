"""Following who can sign for each seat, and checking each change of that (D-25, D-27 to D-29).

It reads signed commands, and needs no game's rules, so it holds for a redacted record too.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from google.protobuf.any_pb2 import Any
from google.protobuf.message import Message

from kifu import proofs
from kifu.checks.steps import NO_SEAT, FalseStep, shared_name
from kifu.v1 import record_pb2
from kifu.v1 import seating_pb2 as seating
from kifu.v1.record_pb2 import ACTOR_ARBITER, ACTOR_HOST, ACTOR_SEAT, Header

_SEATS_CHANGE_HANDS_SINCE = 2  # a version of the shared rules


def _by_name(*kinds: type[Message]) -> dict[str, type[Message]]:
    return {kind.DESCRIPTOR.name: kind for kind in kinds}


_ACTIONS = _by_name(
    *(seating.Leave, seating.RemovePlayer, seating.ShowShare, seating.WithholdShare, seating.Vote),
    *(seating.InviteToSeat, seating.AddKey, seating.TakeOver, seating.Eject),
)
# Each is told by just one of those actions.
_FACTS = _by_name(
    *(seating.SeatVacated, seating.SeatInvited, seating.KeyAdded),
    *(seating.SeatTakenOver, seating.Ejected),
)


@dataclass
class Member:
    """A seat's player or the arbiter, as known from the steps so far."""

    player: seating.Player
    joined: int  # at which step
    bot: bool = False
    resigned: bool = False
    used: set[str] = field(default_factory=set)  # the idempotency keys of its signed commands
    added_keys: list[bytes] = field(default_factory=list)
    signed: Counter[bytes] = field(default_factory=Counter)  # how many steps, by key
    vouches_through: dict[bytes, int] = field(default_factory=dict)  # by key
    ejected: bool = False
    nominee: seating.Player | None = None  # whom it has agreed to as the arbiter

    def __post_init__(self) -> None:
        self.is_person = not self.bot

    @property
    def keys(self) -> list[bytes]:
        return [self.player.key, *self.added_keys]

    @property
    def is_guest(self) -> bool:
        """Whether it has no key, or only a weak one, whose signature proves nothing."""
        return not self.player.key or proofs.is_weak_key(self.player.key)


def _unpacked(packed: Any, kinds: dict[str, type[Message]]) -> Message | None:
    kind = kinds.get(shared_name(packed))
    return kind.FromString(packed.value) if kind else None


class MemberChanges:
    """Keeps `members` up to date. Each step goes to `before` its signature check, then `after`."""

    def __init__(self, game_id: str, setup: record_pb2.Setup, members: dict[int, Member]) -> None:
        self.game_id, self.setup, self.members = game_id, setup, members
        self.replaced: list[tuple[int, Member]] = []  # those whose seats were taken over
        self.changed_hands: dict[int, int] = {}  # by seat, the last step at which it lost a player
        self._invitations: dict[int, seating.InviteToSeat] = {}
        self._former_seats: dict[bytes, set[int]] = {}  # by key; a barred one has NO_SEAT
        self._shown: set[int] = set()
        self._withheld: set[int] = set()
        self._action: Message | None = None
        self._due: list[Message] = []

    def before(self, header: Header, command: record_pb2.Command | None) -> None:
        """Admit the key that a step brings in, since that key signs the step."""
        self._action = action = _unpacked(command.action, _ACTIONS) if command else None
        self._due = []
        if isinstance(action, seating.AddKey | seating.TakeOver):
            self._use_invitation(header, action)
        elif (
            header.by == ACTOR_SEAT and (member := self.members.get(header.seat)) and member.ejected
        ):
            raise FalseStep("was taken by a player who had been ejected")

    def after(self, header: Header, facts: Sequence[Any]) -> None:
        """Carry out the step's action, and hold its facts to what that action gives."""
        by, seat = header.by, header.seat
        match self._action:
            case seating.ShowShare():
                self._shown.add(seat)
            case seating.WithholdShare():
                self._withheld.add(seat)
            case seating.Leave() if by == ACTOR_SEAT:
                self._vacate(header, seat, removed=False)
            case seating.RemovePlayer(seat=freed) if by == ACTOR_HOST:
                self._vacate(header, freed, removed=True)
            case seating.Vote(motion=seating.MOTION_ARBITER) as vote if by == ACTOR_SEAT:
                self._vote(seat, None if vote.decline else vote.nominee)
            case seating.InviteToSeat() as invitation:
                self._invite(header, invitation)
            case seating.TakeOver():
                self.changed_hands[seat] = header.number
                self.members[seat].used.clear()
            case seating.Eject() as ejection if by == ACTOR_ARBITER:
                self._eject(header, ejection)
        told = [fact for packed in facts if (fact := _unpacked(packed, _FACTS)) is not None]
        is_too_old = self._due and self.setup.shared_version < _SEATS_CHANGE_HANDS_SINCE
        if told != self._due or is_too_old:
            raise FalseStep("changes a seat's player or keys without the right to")

    def check_arbiter(self, arbiter: seating.Player) -> None:
        """Fail an arbiter who joins after the start, unless every person has agreed to it."""
        people = [member for member in self.members.values() if member.is_person]
        if self._has_started() and not (people and all(p.nominee == arbiter for p in people)):
            raise FalseStep("brings in an arbiter late, without the consent of all seats")

    def _has_started(self) -> bool:
        seated = {seat: member for seat, member in self.members.items() if seat != NO_SEAT}
        committed = {seat for seat, member in seated.items() if member.player.share_commitment}
        return len(seated) == self.setup.seats and committed <= self._shown | self._withheld

    def _vote(self, seat: int, nominee: seating.Player | None) -> None:
        for member in self.members.values():
            if member.nominee != nominee:
                member.nominee = None
        self.members[seat].nominee = nominee

    def _vacate(self, header: Header, seat: int, *, removed: bool) -> None:
        if seat == NO_SEAT or self._shown or self._has_started():
            raise FalseStep("frees a seat after the table was fixed")
        player = self._depart(seat, is_barred=removed).player
        del self.members[seat]
        self.changed_hands[seat] = header.number
        self._withheld.clear()
        self._due.append(seating.SeatVacated(seat=seat, player=player, removed=removed))

    def _eject(self, header: Header, ejection: seating.Eject) -> None:
        seat = ejection.seat
        member = self._depart(seat, is_barred=True)
        bot = "" if member.resigned else ejection.bot
        member.ejected, member.bot, member.resigned = True, bool(bot), not bot
        self.changed_hands[seat] = header.number
        reason, player = ejection.reason, member.player
        self._due.append(seating.Ejected(seat=seat, player=player, reason=reason, bot=bot))

    def _depart(self, seat: int, *, is_barred: bool) -> Member:
        member = self.members[seat]
        for key in member.keys:
            self._former_seats.setdefault(key, set()).add(NO_SEAT if is_barred else seat)
        self._invitations.pop(seat, None)
        return member

    def _invite(self, header: Header, invitation: seating.InviteToSeat) -> None:
        seat, by_arbiter = invitation.seat, header.by == ACTOR_ARBITER
        is_own = (header.by, header.seat) == (ACTOR_SEAT, seat)
        if not ((is_own or by_arbiter) and seat >= 0 and self.members[header.seat].player.key):
            problem = f"invites to seat {seat} without its player's signature or the arbiter's"
            raise FalseStep(problem)
        self._invitations[seat] = invitation
        key, takeover = invitation.key, invitation.takeover
        self._due.append(
            seating.SeatInvited(seat=seat, key=key, takeover=takeover, by_arbiter=by_arbiter)
        )

    def _use_invitation(self, header: Header, action: seating.AddKey | seating.TakeOver) -> None:
        number, by, seat = header.number, header.by, header.seat
        name = action.name if isinstance(action, seating.TakeOver) else None
        invitation, key = self._invitations.pop(seat, seating.InviteToSeat()), action.key
        signed = proofs.acceptance_bytes(self.game_id, seat, key, name)
        fits = by == ACTOR_SEAT and key and not proofs.is_weak_key(key)
        fits = fits and invitation.takeover == (name is not None)
        if not (fits and proofs.signed_by(invitation.key, action.proof, signed)):
            problem = f"gives seat {seat} a key that neither its player nor the arbiter invited"
            raise FalseStep(problem)
        is_present = any(key in member.keys for member in self.members.values())
        if is_present or self._former_seats.get(key, set()) - {seat}:
            raise FalseStep(f"gives seat {seat} a key that has had another place")
        if name is None:
            self.members[seat].added_keys.append(key)
            self._due.append(seating.KeyAdded(seat=seat, key=key))
            return
        if not self._has_started() or self.members[seat].resigned:
            raise FalseStep(f"takes over seat {seat}, which was not in play")
        former, player = self._depart(seat, is_barred=False), seating.Player(name=name, key=key)
        self.replaced.append((seat, former))
        self.members[seat] = Member(player, number)
        self._due.append(seating.SeatTakenOver(seat=seat, player=player, former=former.player))
