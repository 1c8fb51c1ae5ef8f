"""Deadlines, time banks and grace: a fold of the times and public parts of steps (D-31, D-32)."""

from collections.abc import Iterable
from typing import ClassVar, Self

from msgspec import Struct

from kifu_domain.engine import revisions
from kifu_domain.kit import WAITING, Action, By, Fact, Sight, Table, invalid
from kifu_domain.kit.common import PAUSED, Setup
from kifu_domain.kit.durations import duration_text
from kifu_domain.kit.options import DEADLINE, TIME_BANK
from kifu_domain.kit.step import GONE, Change


class GraceGiven(Fact, frozen=True):
    """A time in which no server ran counts against no seat."""

    since_ms: int
    until_ms: int

    def story(self, t: Sight) -> str:
        length = duration_text(max(1, (self.until_ms - self.since_ms) // 1000))
        return f"No server ran for {length}, which counts against nobody's time."


class GiveGrace(Action, frozen=True):
    """Stop every clock for a time in which no server ran."""

    actors: ClassVar[tuple[By, ...]] = (By.HOST,)
    phases: ClassVar[tuple[str, ...]] = ("sharing", "playing")
    revision = revisions.GRACE
    since_ms: int
    until_ms: int

    def perform(self, t: Table, seat: int) -> None:
        if not (t.option(DEADLINE) and 0 <= self.since_ms < self.until_ms):
            raise invalid("Grace is for a span of time, at a table with a deadline.", "D-32")
        t.tell(GraceGiven(self.since_ms, self.until_ms))


class Clocks(Struct):
    """The clocks of a table with a deadline. All times are in milliseconds."""

    allowed: int  # for each prompt
    banks: list[int]  # by seat, before its present prompt; empty with no time bank
    takes_grace: bool
    started: dict[int, int] = {}  # by waiting seat: since when its time counts
    is_paused: bool = False
    graced_until: int = 0

    @classmethod
    def of(cls, setup: Setup) -> Self | None:
        """A table's clocks before step 0, or None if it has no deadline."""
        texts = dict(setup.options)
        allowed, bank = (o.read(texts.get(o.name, o.default)) for o in (DEADLINE, TIME_BANK))
        if not allowed:
            return None
        banks = [bank * 1000] * setup.seats if bank else []
        return cls(allowed * 1000, banks, setup.shared_version >= revisions.GRACE.version)

    def add(self, time_ms: int, action: object, changes: Iterable[Change]) -> None:
        """Take in a step."""
        if isinstance(action, GiveGrace):
            self.give_grace(action.since_ms, action.until_ms)
        for var, seat, value in changes:
            if var == WAITING:
                self._stop(seat, time_ms)
                if value is not GONE:
                    self.started[seat] = time_ms
            elif var == PAUSED:
                for each in list(self.started):
                    self._stop(each, time_ms)
                    self.started[each] = time_ms
                self.is_paused = value is True

    def _stop(self, seat: int, time_ms: int) -> None:
        started = self.started.pop(seat, time_ms)
        if self.banks and not self.is_paused:
            overtime = max(0, time_ms - started - self.allowed)
            self.banks[seat] = max(0, self.banks[seat] - overtime)

    def owes_grace(self, until_ms: int) -> bool:
        """Whether a clock ran in an outage that ended then, and has not been put back."""
        ran = any(started < until_ms for started in self.started.values())
        return ran and self.takes_grace and not self.is_paused and until_ms > self.graced_until

    def give_grace(self, since_ms: int, until_ms: int) -> None:
        self.graced_until = until_ms
        for seat, started in self.started.items():
            self.started[seat] += max(0, until_ms - max(since_ms, started))

    def bank_from(self, seat: int) -> int:
        """When a seat starts to spend its bank, or 0 if it has none or its clock stands."""
        return self.started[seat] + self.allowed if self.banks and self.deadline(seat) else 0

    def deadline(self, seat: int) -> int:
        """When the clock moves for a seat, or 0 if its clock stands."""
        if self.is_paused or seat not in self.started:
            return 0
        return self.started[seat] + self.allowed + (self.banks[seat] if self.banks else 0)
