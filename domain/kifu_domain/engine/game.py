"""The Game aggregate: one game as the fold of its steps, each an immutable event."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from eventsourcing.domain import BaseAggregate, CanInitAggregate, CanMutateAggregate

from kifu_domain.engine.referee import Referee
from kifu_domain.kit import By, Datum, Move, Rules, Table
from kifu_domain.kit.common import Setup
from kifu_domain.kit.step import Change, Step

# Writes a step down in the form that is stored, which the domain never reads. It also says whether
# the server has to come back to the game by itself, or had to before the step.
Scribe = Callable[[Table, Step], tuple[Any, bool]]


class Game(BaseAggregate[str]):
    """Its version is the number of its last step. The topics are stored, so they never change."""

    TOPIC = "kifu.Game"
    INITIAL_VERSION = 0

    @dataclass(frozen=True)
    class Event(CanMutateAggregate[str]):
        originator_id: str
        originator_version: int
        timestamp: datetime
        changes: Sequence[Change]  # none where the referee has just made them
        written: Any

        def apply(self, aggregate: "Game") -> None:
            aggregate.referee.fold(self.originator_version, self.changes)

    @dataclass(frozen=True)
    class Created(Event, CanInitAggregate[str]):
        """Step 0."""

        TOPIC = "kifu.Created"
        originator_topic: str
        rules: Rules
        setup: Setup
        secret: bytes

    @dataclass(frozen=True)
    class Moved(Event):
        """A move that matters to this game alone. Most steps are, and projections skip them."""

        TOPIC = "kifu.Moved"

    @dataclass(frozen=True)
    class Stepped(Event):
        """Any other step."""

        TOPIC = "kifu.Stepped"

    def __init__(self, rules: Rules, setup: Setup, secret: bytes) -> None:
        self.referee = Referee(Table(rules, setup), secret)

    @classmethod
    def create(
        cls,
        game_id: str,
        rules: Rules,
        setup: Setup,
        secret: bytes,
        position: Iterable[Change],
        scribe: Scribe,
    ) -> "Game":
        referee, step = Referee.create(rules, setup, secret, position)
        return cls._create(
            cls.Created,
            id=game_id,
            changes=[(var, key, new) for var, key, _, new in step.edits],
            written=scribe(referee.table, step)[0],
            rules=rules,
            setup=setup,
            secret=secret,
        )

    def act(self, seat: int, action: Datum, by: By, prompt_id: int | None, scribe: Scribe) -> Any:
        """Take one step and return it as it was written down, or raise a `Refusal`."""
        table = self.referee.table
        written, attended = scribe(table, self.referee.act(seat, action, by, prompt_id))
        routine = isinstance(action, Move) and not attended and not table.over
        self.trigger_event(self.Moved if routine else self.Stepped, changes=(), written=written)
        return written
