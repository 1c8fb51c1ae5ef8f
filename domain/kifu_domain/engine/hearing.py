"""The arbiter's talk: to the table, and with one seat in private (D-29)."""

from typing import ClassVar

from kifu_domain.deals.limits import check_text
from kifu_domain.engine import holders, revisions
from kifu_domain.kit import Action, By, Fact, Reason, Refusal, Seats, Sight, Table, quoted
from kifu_domain.kit.common import ARBITER


class Announced(Fact, frozen=True):
    """The arbiter spoke to the table."""

    text: str

    def story(self, t: Sight) -> str:
        return f"The arbiter says: {quoted(self.text)}"


class SeatAsked(Fact, frozen=True):
    """The arbiter spoke to one seat in private."""

    reaches_arbiter = True
    seat: int
    text: str

    def story(self, t: Sight) -> str:
        return f"The arbiter asks {t.name(self.seat)} in private: {quoted(self.text)}"


class ArbiterTold(Fact, frozen=True):
    """A seat spoke to the arbiter in private."""

    reaches_arbiter = True
    seat: int
    text: str

    def story(self, t: Sight) -> str:
        return f"{t.name(self.seat)} tells the arbiter in private: {quoted(self.text)}"


class _Speech(Action, frozen=True):
    """Words to or from the arbiter, which are allowed at any time."""

    actors: ClassVar[tuple[By, ...]] = (By.ARBITER,)
    phases = holders.ANY_PHASE
    while_paused = True
    revision = revisions.MORE_ARBITER_POWERS


class Announce(_Speech, frozen=True):
    """Speak to the table as its arbiter."""

    text: str

    def perform(self, t: Table, seat: int) -> None:
        check_text(self.text, "A message", "D-29")
        t.tell(Announced(self.text))


class AskSeat(_Speech, frozen=True):
    """Speak to one seat in private, as the arbiter."""

    reaches_arbiter = True
    seat: int
    text: str

    def audience(self, t: Sight, seat: int) -> Seats:
        holders.check_held(t, self.seat, "D-29")
        return (self.seat,)

    def perform(self, t: Table, seat: int) -> None:
        check_text(self.text, "A message", "D-29")
        if self.seat not in holders.people(t):
            raise Refusal(f"No person holds seat {self.seat}.", "D-29", Reason.WRONG_PHASE)
        t.tell(SeatAsked(self.seat, self.text), (self.seat,))


class TellArbiter(_Speech, frozen=True):
    """Speak to the arbiter in private, as in answer to its question."""

    actors = (By.SEAT,)
    reaches_arbiter = True
    text: str

    def audience(self, t: Sight, seat: int) -> Seats:
        return (seat,)

    def perform(self, t: Table, seat: int) -> None:
        check_text(self.text, "A message", "D-29")
        if not t.value(ARBITER):
            raise Refusal("This game has no arbiter.", "D-29", Reason.WRONG_PHASE)
        t.tell(ArbiterTold(seat, self.text), (seat,))
