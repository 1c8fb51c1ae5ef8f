"""Checking who took each step, and their signature (D-22). It needs no game's rules."""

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
from kifu_replays.verify.links import ChainedStep
from kifu_replays.verify.report import Backing, StepError

_SHARED = f"{URL_PREFIX}kifu.v1."
_HOSTS_ACTIONS = {f"{_SHARED}{name}" for name in ("Setup", "ReplaceToken", "UpgradeRules")}
_WITHHOLD = f"{_SHARED}WithholdShare"
_JOINED, _ARBITER_JOINED = f"{_SHARED}Joined", f"{_SHARED}ArbiterJoined"
_HANDED, _RESIGNED = f"{_SHARED}HandedToBot", f"{_SHARED}Resigned"


@dataclass
class Member:
    """A seat or the arbiter, as known from the steps so far."""

    player: seating_pb2.Player
    joined: int  # at which step
    bot: bool = False
    resigned: bool = False
    used: set[str] = field(default_factory=set)  # the idempotency keys of its signed commands
    vouches_through: int | None = None


class SignatureCheck:
    """Checks the signatures of a record's steps, in order. The arbiter is at `NO_SEAT`."""

    def __init__(self, game_id: str, setup: record_pb2.Setup) -> None:
        self.game_id, self.setup = game_id, setup
        self.actors: dict[int, Member] = {}
        self.backings: list[Backing] = []
        self._heads: list[bytes] = []

    def add(self, step: ChainedStep) -> None:
        header, bodies = step.header, step.link.bodies
        own = ALL_SEEING if header.seat == NO_SEAT else header.seat  # who must see the action
        try:
            public = record_pb2.Part.FromString(bodies[0])
            command = _command(public, bodies)
            if command is None and step.viewer in (ALL_SEEING, own):
                raise StepError(header.number, "holds no action")
            facts = [told.fact for told in public.facts]
            self._note_joins(header, facts)
            self.backings.append(self._backing(header, command))
            self._note_handovers(header, facts)
        except (DecodeError, KeyError):
            raise StepError(header.number, "makes no sense") from None
        self._heads.append(step.link.head)

    def summary(self) -> str:
        signed, vouched, hidden = map(self.backings.count, get_args(Backing))
        unseen = f" The signatures of {counted(hidden, 'step')} are redacted." if hidden else ""
        own = f"Players signed {counted(signed, 'step')}"
        return f"{own}; only the server vouches for {vouched}.{unseen}"

    def _note_joins(self, header: Header, facts: list[Any]) -> None:
        for fact in facts:
            if fact.type_url == _JOINED:
                joined = seating_pb2.Joined.FromString(fact.value)
                seat, actor = joined.seat, Member(joined.player, header.number, bool(joined.bot))
                fits = 0 <= seat < self.setup.seats and not (joined.bot and joined.player.key)
            elif fact.type_url == _ARBITER_JOINED:
                seat, fits = NO_SEAT, header.by is By.ARBITER
                player = seating_pb2.ArbiterJoined.FromString(fact.value).player
                actor = Member(player, header.number)
            else:
                continue
            joins = header.by in (By.SEAT, By.BOT, By.ARBITER) and seat == header.seat
            if not (fits and joins) or seat in self.actors:
                raise StepError(header.number, "seats a player who could not join there")
            self.actors[seat] = actor

    def _note_handovers(self, header: Header, facts: list[Any]) -> None:
        number, _, by, seat = header
        for fact in facts:
            if fact.type_url == _HANDED:
                handed = seating_pb2.HandedToBot.FromString(fact.value)
                if by is not By.ARBITER and (by, seat) != (By.SEAT, handed.seat):
                    raise StepError(number, "hands over a seat without its player or the arbiter")
                self.actors[handed.seat].bot = bool(handed.bot)
            elif fact.type_url == _RESIGNED:
                resigned = seating_pb2.Resigned.FromString(fact.value)
                if (by, seat) != (By.SEAT, resigned.seat):
                    raise StepError(number, "resigns a seat without its player")
                self.actors[seat].resigned, self.actors[seat].bot = True, False

    def _backing(self, header: Header, command: record_pb2.Command | None) -> Backing:
        number, _, by, seat = header
        kind = command.action.type_url if command else ""
        if (by in (By.HOST, By.ARBITER)) != (seat == NO_SEAT):
            raise StepError(number, f"gives the {by} the wrong seat")
        if by is By.HOST:
            if kind not in _HOSTS_ACTIONS:
                raise StepError(number, "was taken by the host, which may not take it")
            return "vouched"
        actor = self.actors.get(seat)
        if actor is None:
            raise StepError(number, "was taken by someone who had not joined")
        if by is By.BOT and not actor.bot:
            raise StepError(number, f"was taken by a bot that seat {seat} was not handed to")
        if by is By.RESIGNED and not actor.resigned:
            raise StepError(number, f"plays a default for seat {seat}, which had not resigned")
        timed = self.setup.options.get(DEADLINE.name, DEADLINE.default) != DEADLINE.default
        if by is By.CLOCK and not timed and kind != _WITHHOLD:
            raise StepError(number, "was taken by a clock, in a game with no deadline")
        if by not in (By.SEAT, By.ARBITER) or not actor.player.key:
            return "vouched"
        if command is None:
            return "hidden"
        self._check_signature(header, actor, command)
        return "signed"

    def _check_signature(self, header: Header, actor: Member, command: record_pb2.Command) -> None:
        number, seat = header.number, header.seat
        who = "the arbiter" if seat == NO_SEAT else f"seat {seat}"
        signature = command.signature
        if not signature.value:
            raise StepError(number, f"is not signed, though {who} has a key")
        signed = proofs.command_bytes(self.game_id, seat, command)
        if not proofs.signed_by(actor.player.key, signature.value, signed):
            raise StepError(number, f"is not what {who} signed")
        seen = signature.seen_step
        if seen >= number or self._heads[seen] != signature.seen_head:
            raise StepError(number, f"was signed by {who} in another history up to step {seen}")
        if command.idempotency_key in actor.used:
            raise StepError(number, f"uses a command of {who} for a second time")
        actor.used.add(command.idempotency_key)
        actor.vouches_through = max(seen, actor.vouches_through or 0)


def _command(public: record_pb2.Part, bodies: list[bytes]) -> record_pb2.Command | None:
    """The step's command, from the part that sees most, unless it is redacted."""
    part = public
    if not part.HasField("command"):
        part = record_pb2.Part.FromString(next(filter(None, reversed(bodies)), b""))
    return part.command if part.HasField("command") else None
