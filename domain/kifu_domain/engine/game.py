"""The Game aggregate: one game as the fold of its steps, each an immutable event."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from eventsourcing.domain import BaseAggregate, CanInitAggregate, CanMutateAggregate

from kifu_domain.engine.referee import Referee
from kifu_domain.kit import Action, By, Datum, Fact, Move, Rules, Table
from kifu_domain.kit.common import Setup
from kifu_domain.kit.secrecy import facts_of, split
from kifu_domain.kit.step import Change, Part, Step


class Game(BaseAggregate[str]):
    """One game. Its version is the number of its last step, and only its events change it.

    The topics are stored, so they never change.
    """

    TOPIC = "kifu.Game"
    INITIAL_VERSION = 0

    @dataclass(frozen=True)
    class Event(CanMutateAggregate[str]):
        """One step: who took it, and all that followed, cut into `parts` by who may see it."""

        originator_id: str
        originator_version: int
        timestamp: datetime
        by: By
        seat: int
        parts: Sequence[Part]
        action: Datum

        @property
        def changes(self) -> list[Change]:
            return self.parts[0].changes + self.parts[-1].changes

        @property
        def public_facts(self) -> list[Fact]:
            return facts_of(self.parts[0], None)

        def apply(self, aggregate: "Game") -> None:
            aggregate.referee.fold(self.originator_version, self.changes)

    @dataclass(frozen=True)
    class Created(Event, CanInitAggregate[str]):
        """Step 0, which sets the table up."""

        TOPIC = "kifu.Created"
        action: Setup
        originator_topic: str
        rules: Rules
        secret: bytes

    @dataclass(frozen=True)
    class Moved(Event):
        """A seat answered its prompt."""

        TOPIC = "kifu.Moved"
        action: Move
        prompt_id: int

    @dataclass(frozen=True)
    class Acted(Event):
        """Someone did something unasked, such as joining, speaking or ruling."""

        TOPIC = "kifu.Stepped"
        action: Action

    def __init__(self, rules: Rules, action: Setup, secret: bytes) -> None:
        self.table: Table = Table(rules, action)
        self.referee = Referee(self.table, secret)

    @classmethod
    def create(
        cls,
        game_id: str,
        rules: Rules,
        setup: Setup,
        secret: bytes,
        position: Iterable[Change] = (),
        at: datetime | None = None,
    ) -> "Game":
        """A new game. A fork starts from a `position`."""
        fields = _fields(Referee.create(rules, setup, secret, position)[1], setup, at)
        return cls._create(cls.Created, id=game_id, rules=rules, secret=secret, **fields)

    def act(
        self,
        seat: int,
        action: Datum,
        by: By = By.SEAT,
        prompt_id: int | None = None,
        at: datetime | None = None,
    ) -> None:
        """Take one step, or raise a `Refusal` with nothing changed."""
        step = self.referee.decide(seat, action, by, prompt_id)
        fields = _fields(step, self.table.setup, at)
        if isinstance(action, Move):
            self.trigger_event(self.Moved, prompt_id=step.prompt_id, **fields)
        else:
            self.trigger_event(self.Acted, **fields)


def _fields(step: Step, setup: Setup, at: datetime | None) -> dict[str, Any]:
    parts = split(step, setup.seats)
    return dict(timestamp=at, by=step.by, seat=step.seat, parts=parts, action=step.action)  # noqa: C408
