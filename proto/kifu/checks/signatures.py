"""Checking who took each step, and their signature (D-22)."""

from collections.abc import Sequence
from typing import Literal

from kifu import proofs
from kifu.checks.members import Member, MemberChanges
from kifu.checks.orders import OrderCheck
from kifu.checks.steps import NO_SEAT, FalseStep, OpenedStep, shared_name
from kifu.v1 import orders_pb2, seating_pb2
from kifu.v1.record_pb2 import (
    ACTOR_ARBITER,
    ACTOR_BOT,
    ACTOR_CLOCK,
    ACTOR_FORCED,
    ACTOR_HOST,
    ACTOR_ORDER,
    ACTOR_RESIGNED,
    ACTOR_SEAT,
    Actor,
    Command,
    Header,
    Setup,
)

# Whose word a step rests on: its actor's own key, or the server's alone, as for a guest, a clock, a
# bot and the host. It is hidden if its actor has a key and the signature lies in a redacted part.
Backing = Literal["signed", "vouched", "hidden"]

_HOSTS_ACTIONS = (
    "Setup",
    "ReplaceToken",
    "UpgradeRules",
    "RemovePlayer",
    "CancelTable",
    "GiveGrace",
)
_NO_DEADLINE = "none"
_WEAK_KEYS_REFUSED_SINCE = 2  # a version of the shared rules


class SignatureCheck:
    """Checks the signatures of a game's steps, in order. The arbiter is at `NO_SEAT`.

    `heads` has the chain's head after each step before the one being checked.
    """

    def __init__(self, game_id: str, setup: Setup, heads: Sequence[bytes]) -> None:
        self.game_id, self.setup, self.heads = game_id, setup, heads
        self.actors: dict[int, Member] = {}
        self.changes = MemberChanges(game_id, setup, self.actors)
        self._orders = OrderCheck()

    def add(self, step: OpenedStep) -> Backing:
        """Check the next step, or raise a `FalseStep`."""
        if step.command is None and (step.is_whole or step.seat == step.header.seat):
            raise FalseStep("holds no action")
        try:
            self._note_joins(step)
            self.changes.before(step.header, step.command)
            backing = self._backing(step.header, step.command)
            self._note_handovers(step)
            self._orders.add(step)
            self.changes.after(step.header, step.public_facts)
        except KeyError:
            raise FalseStep("names a seat that nobody holds") from None
        return backing

    def _note_joins(self, step: OpenedStep) -> None:
        header = step.header
        for fact in step.public_facts:
            if (name := shared_name(fact)) == "Joined":
                joined = seating_pb2.Joined.FromString(fact.value)
                seat, actor = joined.seat, Member(joined.player, header.number, bool(joined.bot))
                fits = 0 <= seat < self.setup.seats and not (joined.bot and joined.player.key)
            elif name == "ArbiterJoined":
                seat, fits = NO_SEAT, header.by == ACTOR_ARBITER
                player = seating_pb2.ArbiterJoined.FromString(fact.value).player
                actor = Member(player, header.number)
                self.changes.check_arbiter(player)
            else:
                continue
            joins = header.by in (ACTOR_SEAT, ACTOR_BOT, ACTOR_ARBITER) and seat == header.seat
            if not (fits and joins) or seat in self.actors:
                raise FalseStep("seats a player who could not join there")
            self.actors[seat] = actor
            if (
                proofs.is_weak_key(actor.player.key)
                and self.setup.shared_version >= _WEAK_KEYS_REFUSED_SINCE
            ):
                raise FalseStep("seats a player with a weak key, for which anyone can sign")

    def _note_handovers(self, step: OpenedStep) -> None:
        by, seat = step.header.by, step.header.seat
        for fact in step.public_facts:
            if (name := shared_name(fact)) == "HandedToBot":
                handed = seating_pb2.HandedToBot.FromString(fact.value)
                by_player = (by, seat) == (ACTOR_SEAT, handed.seat)
                if not (by_player or by == ACTOR_ARBITER) or handed.seat not in self.actors:
                    raise FalseStep("hands over a seat without its player or the arbiter")
                self.actors[handed.seat].bot = bool(handed.bot)
            elif name == "Resigned":
                resigned = seating_pb2.Resigned.FromString(fact.value)
                if (by, seat) != (ACTOR_SEAT, resigned.seat):
                    raise FalseStep("resigns a seat without its player")
                self.actors[seat].resigned, self.actors[seat].bot = True, False

    def _backing(self, header: Header, command: Command | None) -> Backing:
        by, seat = header.by, header.seat
        kind = shared_name(command.action) if command else ""
        if by not in Actor.values()[1:]:
            raise FalseStep("does not say who took it")
        if (by in (ACTOR_HOST, ACTOR_ARBITER)) != (seat == NO_SEAT):
            raise FalseStep(
                f"gives the {Actor.Name(by).removeprefix('ACTOR_').lower()} the wrong seat"
            )
        if by == ACTOR_HOST:
            if kind not in _HOSTS_ACTIONS:
                raise FalseStep("was taken by the host, which may not take it")
            if command and kind == "GiveGrace":
                grace = orders_pb2.GiveGrace.FromString(command.action.value)
                if grace.until_ms > header.time_ms:
                    raise FalseStep("gives grace for an outage that had not ended")
            return "vouched"
        actor = self.actors.get(seat)
        if actor is None:
            raise FalseStep("was taken by someone who had not joined")
        if by == ACTOR_BOT and not actor.bot:
            raise FalseStep(f"was taken by a bot that seat {seat} was not handed to")
        if by == ACTOR_RESIGNED and not actor.resigned:
            raise FalseStep(f"plays a default for seat {seat}, which had not resigned")
        if by == ACTOR_CLOCK and kind != "WithholdShare" and not self._has_deadline():
            raise FalseStep("was taken by a clock, in a game with no deadline")
        if by == ACTOR_FORCED and self.setup.options.get("forced_moves") != "play":
            raise FalseStep("plays a forced move, at a table that asks for them")
        if by in (ACTOR_FORCED, ACTOR_ORDER) and (actor.bot or actor.resigned):
            raise FalseStep(f"moves for the player of seat {seat}, who was not playing it")
        if by not in (ACTOR_SEAT, ACTOR_ARBITER) or actor.is_guest:
            return "vouched"
        if command is None:
            return "hidden"
        self._check_signature(header, actor, command)
        return "signed"

    def _has_deadline(self) -> bool:
        return self.setup.options.get("deadline", _NO_DEADLINE) != _NO_DEADLINE

    def _check_signature(self, header: Header, actor: Member, command: Command) -> None:
        seat, signature = header.seat, command.signature
        who = "the arbiter" if seat == NO_SEAT else f"seat {seat}"
        if not signature.value:
            raise FalseStep(f"is not signed, though {who} has a key")
        signed = proofs.command_bytes(self.game_id, seat, command)
        key = next((k for k in actor.keys if proofs.signed_by(k, signature.value, signed)), None)
        if key is None:
            raise FalseStep(f"is not what {who} signed")
        seen = signature.seen_step
        if seen >= header.number or self.heads[seen] != signature.seen_head:
            raise FalseStep(f"was signed by {who} in another history up to step {seen}")
        if seen < self.changes.changed_hands.get(seat, 0):
            raise FalseStep(f"was signed before {who} changed hands")
        if command.idempotency_key in actor.used:
            raise FalseStep(f"uses a command of {who} for a second time")
        actor.used.add(command.idempotency_key)
        actor.signed[key] += 1
        actor.vouches_through[key] = max(seen, actor.vouches_through.get(key, 0))
