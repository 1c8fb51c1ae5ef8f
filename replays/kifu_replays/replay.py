"""A record opened for one viewer: its steps, its story, and the table after any step."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from google.protobuf.message import DecodeError
from msgspec import Struct

from kifu.v1 import record_pb2
from kifu_catalog import games
from kifu_domain import kit
from kifu_domain.kit import ALL_SEEING, SPECTATOR, By, Datum, Fact, Refusal, Sight, Table
from kifu_domain.kit.common import Setup
from kifu_domain.kit.secrecy import facts_of
from kifu_domain.kit.step import Change, SeenStep
from kifu_replays.codec.steps import BYS, EMPTY_SECRET_BYTES, StepCodec, setup_message
from kifu_replays.record import DamagedRecord, Record, RecordError
from kifu_replays.record.chain import own_part

# A jump folds at most this many steps, however long the record is.
CHECKPOINT_STEPS = 100
# What decoding or folding bytes that are not a step can raise.
DECODE_ERRORS = (DecodeError, Refusal, LookupError, ValueError, TypeError, AttributeError)


class ReplayStep(Struct, frozen=True, gc=False):
    """One step as a viewer has it. The action is None if it is hidden from that viewer."""

    number: int
    time_ms: int
    by: By
    seat: int
    action: Datum | None
    command: bytes  # the encoded Command that holds the action and any signature
    facts: list[Fact]
    changes: list[Change]
    head: bytes

    def seen_by(self, seat: int) -> SeenStep:
        """The step for a bot's `hear`. It must be from a replay that is open as that seat."""
        return SeenStep(
            seat, self.number, self.by, self.seat, self.action, self.facts, self.changes
        )


def viewers_of(encoded_steps: Sequence[bytes]) -> list[int]:
    """The viewers that a record holds the parts of, from the one that sees most."""
    try:
        slots = record_pb2.Step.FromString(encoded_steps[0]).parts
    except DecodeError:
        raise DamagedRecord("Step 0 is damaged.", 0) from None
    viewers = [ALL_SEEING, *range(len(slots) - 2)]
    return [*(v for v in viewers if len(slots) > 1 and slots[own_part(v)].part), SPECTATOR]


class Replay:
    """A game rebuilt from the parts of its steps that a viewer may see.

    It runs no rule and draws no number. `table` is after the last step, and changes with `add`.
    """

    def __init__(self, game_id: str, steps: Iterable[bytes], viewer: int) -> None:
        self.game_id, self.viewer = game_id, viewer
        self.steps: list[ReplayStep] = []
        self.encoded_steps: list[bytes] = []  # as they came, for opening as another viewer
        # An arbiter's export has the secrets of only the first so many steps.
        self.seen_steps = 0
        self._checkpoints: list[Table] = []
        steps = iter(steps)
        first = next(steps)
        try:
            public = record_pb2.Step.FromString(first).parts[0].part
            game = setup_message(public).game
        except DECODE_ERRORS:
            raise DamagedRecord("Step 0 is damaged.", 0) from None
        self.rules = games.find(game)
        self._codec = StepCodec.of(self.rules)
        try:
            setup: Any = self._codec.decode(public)[0].action
            if setup.seats not in self.rules.seat_counts:
                raise ValueError("The game is not for that many seats.")
            self.setup: Setup = setup
            self._table = Table(self.rules, setup)
        except DECODE_ERRORS:
            raise DamagedRecord(f"Step 0 does not set up {self.rules.title}.", 0) from None
        self.add(first)
        for step in steps:
            self.add(step)

    @classmethod
    def open(cls, record: Record, viewer: int | None = None) -> "Replay":
        """Open a record as a viewer, or as the one that sees most of it."""
        viewers = viewers_of(record.steps)
        if viewer is not None and viewer not in viewers:
            whose = "every secret" if viewer == ALL_SEEING else f"seat {viewer}'s secrets"
            raise RecordError(f"This record is redacted: it does not hold {whose}.")
        return cls(record.game_id, record.steps, viewers[0] if viewer is None else viewer)

    def add(self, encoded: bytes) -> ReplayStep:
        """Fold the next step."""
        number, table, decode = len(self.steps), self._table, self._codec.decode
        try:
            step = record_pb2.Step.FromString(encoded)
            header, slots = record_pb2.Header.FromString(step.header), step.parts
            if header.number != number or len(slots) != len(table.seats) + 2:
                raise ValueError("The step is out of place.")
            public, command = decode(slots[0].part)
            by, action, changes, own = BYS[header.by], public.action, public.changes, None
            secret = slots[own_part(self.viewer)].part if self.viewer != SPECTATOR else b""
            if secret and self.seen_steps == number:
                self.seen_steps += 1
                if len(secret) > EMPTY_SECRET_BYTES:
                    own, own_command = decode(secret)
                    changes += own.changes
                    if own_command:
                        action, command = own.action, own_command
            table.fold(changes)
        except DECODE_ERRORS:
            raise DamagedRecord(f"Step {number} is damaged or out of place.", number) from None
        table.step = number
        time_ms, seat, facts = header.time_ms, header.seat, facts_of(public, own)
        added = ReplayStep(number, time_ms, by, seat, action, command, facts, changes, step.head)
        self.steps.append(added)
        self.encoded_steps.append(encoded)
        if number % CHECKPOINT_STEPS == 0:
            self._checkpoints.append(table.clone())
        return added

    def __len__(self) -> int:
        return len(self.steps)

    @property
    def table(self) -> Sight:
        return self.masked(self._table)

    def check(self, number: int) -> None:
        """Raise a `RecordError` unless there is a step of this number."""
        if not 0 <= number < len(self.steps):
            raise RecordError(f"There is no step {number}: they go from 0 to {len(self) - 1}.")

    def at(self, number: int) -> Sight:
        """The table after a step. It is a copy, which nothing changes."""
        return self.masked(self._table_at(number))

    def _table_at(self, number: int) -> Table:
        self.check(number)
        table = self._checkpoints[number // CHECKPOINT_STEPS].clone()
        for step in self.steps[table.step + 1 : number + 1]:
            table.fold(step.changes)
        table.step = number
        return table

    def walk(self, first: int = 0) -> Iterator[tuple[ReplayStep, Sight]]:
        """Each step with the table after it, which is one object that changes as this goes on."""
        table = self._table_at(first - 1) if first else Table(self.rules, self.setup)
        for step in self.steps[first:]:
            table.fold(step.changes)
            table.step = step.number
            yield step, self.masked(table)

    def masked(self, table: Table) -> Sight:
        """A fold of this replay's changes, as its viewer sees it."""
        return table.seen_by(self.viewer if table.step < self.seen_steps else SPECTATOR)


def view_of(t: Sight) -> kit.View | None:
    """The game's view of a table, or None if play had not begun."""
    begun = t.value(kit.PHASE) in ("playing", "finished") or t.value(kit.ROUND) > 0
    return t.rules.view(t) if begun else None
