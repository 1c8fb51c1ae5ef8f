"""Who took each step, and whether their own key says so (D-22). It needs no game's rules."""

from dataclasses import dataclass, field
from typing import Any, get_args

from google.protobuf.message import DecodeError

from kifu import proofs
from kifu.v1 import record_pb2, seating_pb2
from kifu_domain.kit import ALL_SEEING, By, counted
from kifu_domain.kit.flow import NO_SEAT
from kifu_domain.kit.options import DEADLINE
from kifu_replays.codec.messages import URL_PREFIX
from kifu_replays.codec.steps import Header
from kifu_replays.verify.links import Linked
from kifu_replays.verify.report import Backing, VerifyError

_SHARED = f"{URL_PREFIX}kifu.v1."
_HOSTS_ACTIONS = {f"{_SHARED}{name}" for name in ("Setup", "ReplaceToken", "UpgradeRules")}
_WITHHOLD = f"{_SHARED}WithholdShare"
_JOINED, _ARBITER_JOINED = f"{_SHARED}Joined", f"{_SHARED}ArbiterJoined"
_HANDED, _RESIGNED = f"{_SHARED}HandedToBot", f"{_SHARED}Resigned"


@dataclass
class Actor:
    """A seat or the arbiter, as the steps so far have it."""

    player: seating_pb2.Player
    joined: int  # at which step
    bot: bool = False
    resigned: bool = False
    used: set[str] = field(default_factory=set)  # the idempotency keys of its signed commands
    vouches_through: int | None = None


class Signatures:
    """Reads a record's steps in order. The arbiter is the actor at `NO_SEAT`."""

    def __init__(self, game_id: str, setup: record_pb2.Setup) -> None:
        self.game_id, self.setup = game_id, setup
        self.actors: dict[int, Actor] = {}
        self.backings: list[Backing] = []
        self._heads: list[bytes] = []

    def add(self, step: Linked) -> None:
        header, bodies = step.header, step.link.bodies
        try:
            public = record_pb2.Part.FromString(bodies[0])
            command = _command(public, bodies)
            if command is None and step.viewer in (ALL_SEEING, _own(header)):
                raise _flaw(header, "holds no action")
            facts = [told.fact for told in public.facts]
            self._seat_newcomers(header, facts)
            self.backings.append(self._backing(header, command))
            self._note_stand_ins(header, facts)
        except (DecodeError, KeyError):
            raise VerifyError(header.number, f"Step {header.number} makes no sense.") from None
        self._heads.append(step.link.head)

    def summary(self) -> str:
        signed, vouched, hidden = map(self.backings.count, get_args(Backing))
        unseen = f" The signatures of {counted(hidden, 'step')} are redacted." if hidden else ""
        return (
            f"Players signed {counted(signed, 'step')}; "
            f"only the server vouches for {vouched}.{unseen}"
        )

    def _seat_newcomers(self, header: Header, facts: list[Any]) -> None:
        for fact in facts:
            if fact.type_url == _JOINED:
                joined = seating_pb2.Joined.FromString(fact.value)
                seat, actor = joined.seat, Actor(joined.player, header.number, bot=bool(joined.bot))
                fits = 0 <= seat < self.setup.seats and not (joined.bot and joined.player.key)
            elif fact.type_url == _ARBITER_JOINED:
                seat, fits = NO_SEAT, header.by is By.ARBITER
                actor = Actor(
                    seating_pb2.ArbiterJoined.FromString(fact.value).player, header.number
                )
            else:
                continue
            joins = header.by in (By.SEAT, By.BOT, By.ARBITER) and seat == header.seat
            if not (fits and joins) or seat in self.actors:
                raise _flaw(header, "seats a player who could not join there")
            self.actors[seat] = actor

    def _note_stand_ins(self, header: Header, facts: list[Any]) -> None:
        for fact in facts:
            if fact.type_url == _HANDED:
                handed = seating_pb2.HandedToBot.FromString(fact.value)
                if header.by is not By.ARBITER and (header.by, header.seat) != (
                    By.SEAT,
                    handed.seat,
                ):
                    raise _flaw(header, "hands over a seat without its player or the arbiter")
                self.actors[handed.seat].bot = bool(handed.bot)
            elif fact.type_url == _RESIGNED:
                seat = seating_pb2.Resigned.FromString(fact.value).seat
                if (header.by, header.seat) != (By.SEAT, seat):
                    raise _flaw(header, "resigns a seat without its player")
                self.actors[seat].resigned, self.actors[seat].bot = True, False

    def _backing(self, header: Header, command: record_pb2.Command | None) -> Backing:
        by, kind = header.by, command.action.type_url if command else ""
        if (by in (By.HOST, By.ARBITER)) != (header.seat == NO_SEAT):
            raise _flaw(header, f"gives the {by} the wrong seat")
        if by is By.HOST:
            if kind not in _HOSTS_ACTIONS:
                raise _flaw(header, "was taken by the host, which may not take it")
            return "vouched"
        actor = self.actors.get(header.seat)
        if actor is None:
            raise _flaw(header, "was taken by someone who had not joined")
        if by is By.BOT and not actor.bot:
            raise _flaw(header, f"was taken by a bot that seat {header.seat} was not handed to")
        if by is By.RESIGNED and not actor.resigned:
            raise _flaw(header, f"plays a default for seat {header.seat}, which had not resigned")
        timed = self.setup.options.get(DEADLINE.name, DEADLINE.default) != DEADLINE.default
        if by is By.CLOCK and not timed and kind != _WITHHOLD:
            raise _flaw(header, "was taken by a clock, in a game with no deadline")
        if by not in (By.SEAT, By.ARBITER) or not actor.player.key:
            return "vouched"
        if command is None:
            return "hidden"
        self._check_signature(header, actor, command)
        return "signed"

    def _check_signature(self, header: Header, actor: Actor, command: record_pb2.Command) -> None:
        who = "the arbiter" if header.seat == NO_SEAT else f"seat {header.seat}"
        signature = command.signature
        if not signature.value:
            raise _flaw(header, f"is not signed, though {who} has a key")
        signed = proofs.command_bytes(self.game_id, header.seat, command)
        if not proofs.signed_by(actor.player.key, signature.value, signed):
            raise _flaw(header, f"is not what {who} signed")
        seen = signature.seen_step
        if seen >= header.number or self._heads[seen] != signature.seen_head:
            raise _flaw(header, f"was signed by {who} in another history up to step {seen}")
        if command.idempotency_key in actor.used:
            raise _flaw(header, f"uses a command of {who} for a second time")
        actor.used.add(command.idempotency_key)
        actor.vouches_through = max(seen, actor.vouches_through or 0)


def _command(public: record_pb2.Part, bodies: list[bytes]) -> record_pb2.Command | None:
    """The step's command, from the part that sees most, unless it is redacted."""
    part = public
    if not part.HasField("command"):
        part = record_pb2.Part.FromString(next(filter(None, reversed(bodies)), b""))
    return part.command if part.HasField("command") else None


def _own(header: Header) -> int:
    """The viewer who sees a step's action, whoever else does."""
    return ALL_SEEING if header.seat == NO_SEAT else header.seat


def _flaw(header: Header, what: str) -> VerifyError:
    return VerifyError(header.number, f"Step {header.number} {what}.")
