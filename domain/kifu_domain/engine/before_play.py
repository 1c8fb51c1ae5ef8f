"""Changing a table before play: leaving, bringing something else, removing, cancelling (D-25)."""

from typing import ClassVar

from kifu_domain.engine import holders, revisions, seating
from kifu_domain.kit import (
    PUBLIC,
    Action,
    Bring,
    By,
    Fact,
    Reason,
    Refusal,
    Seats,
    Sight,
    Table,
    Var,
    Weight,
    counted,
    quoted,
)
from kifu_domain.kit.common import (
    BOTS,
    BROUGHT,
    PAUSED,
    PHASE,
    PLAYERS,
    RESIGNED,
    SHARES,
    WAITING,
    Player,
)
from kifu_domain.kit.state import SHARED

BEFORE_PLAY = ("joining", "sharing")


class SeatVacated(Fact, frozen=True):
    """A player left before play, or the host `removed` it. The seat is free again."""

    seat: int
    player: Player
    removed: bool = False

    def story(self, t: Sight) -> str:
        name = quoted(self.player.name)
        if self.removed:
            return f"The host removes {name} from seat {self.seat}."
        return f"{name} leaves seat {self.seat}."


class BringChanged(Fact, frozen=True):
    """A seat brings something else than it joined with."""

    seat: int

    def story(self, t: Sight) -> str:
        return f"Seat {self.seat} changes what it brings."


class TableCancelled(Fact, frozen=True):
    """A table ended before play. With a share shown, someone may have known how it would start."""

    weight: ClassVar[Weight] = Weight.HEADLINE
    reason: str
    shares_shown: int
    by_arbiter: bool = False

    def story(self, t: Sight) -> str:
        shares = counted(self.shares_shown, "share")
        when = f"after {shares} of the seed had been" if self.shares_shown else "with no share"
        said = f"The {'arbiter' if self.by_arbiter else 'host'} cancels the table, {when} shown"
        return said + (f": {quoted(self.reason)}." if self.reason else ".")


CANCELLED: Var[None, TableCancelled | None] = SHARED.var("cancelled", None, PUBLIC)


class _BeforePlay(Action, frozen=True):
    """An action that is taken before the game starts."""

    actors: ClassVar[tuple[By, ...]] = (By.SEAT,)
    phases = BEFORE_PLAY
    while_paused = True
    revision = revisions.OPEN_SEATING


class Leave(_BeforePlay, frozen=True):
    """Give the seat up, so that someone else can take it."""

    def perform(self, t: Table, seat: int) -> None:
        _vacate(t, seat, removed=False)


class RemovePlayer(_BeforePlay, frozen=True):
    """Free a seat. Its player cannot come back to the table."""

    actors = (By.HOST,)
    seat: int

    def perform(self, t: Table, seat: int) -> None:
        _vacate(t, self.seat, removed=True)


class ChangeBring(_BeforePlay, frozen=True):
    """Bring something else, such as another deck."""

    bring: Bring | None = None

    def audience(self, t: Sight, seat: int) -> Seats:
        return (seat,)

    def perform(self, t: Table, seat: int) -> None:
        _check_no_share_shown(t)
        if t.setup.parent:
            message = "A fork's position already holds what its seats brought."
            raise Refusal(message, "D-25", Reason.FORBIDDEN)
        _withdraw_bring(t, seat)
        seating.keep_bring(t, seat, self.bring)
        t.tell(BringChanged(seat))
        if self.bring is not None:
            t.rules.show_bring(t, seat, self.bring)


class CancelTable(_BeforePlay, frozen=True):
    """End a table that has not started."""

    actors = (By.HOST, By.ARBITER)
    reason: str = ""

    def perform(self, t: Table, seat: int) -> None:
        holders.check_reason(self.reason, "D-25")
        cancelled = TableCancelled(self.reason, len(t[SHARES]), t.by is By.ARBITER)
        t.put(CANCELLED, cancelled)
        t.put(PHASE, "aborted")
        t.put(PAUSED, False)
        t.tell(cancelled)


def _check_no_share_shown(t: Sight) -> None:
    if t[SHARES]:
        message = "A share of the seed has been shown, so the table can only start or be cancelled."
        raise Refusal(message, "D-25", Reason.WRONG_PHASE)


def _withdraw_bring(t: Table, seat: int) -> None:
    if not t.setup.parent and (bring := t[BROUGHT][seat]) is not None:
        t.rules.withdraw_bring(t, seat, bring)


def _vacate(t: Table, seat: int, *, removed: bool) -> None:
    player = holders.check_held(t, seat, "D-25")
    _check_no_share_shown(t)
    holders.depart(t, seat, "removed" if removed else "left")
    _withdraw_bring(t, seat)
    if not t.setup.parent:
        t.drop(BROUGHT, seat)
    for var in (PLAYERS, BOTS, RESIGNED, holders.UNHELD):
        t.drop(var, seat)
    t.wipe(WAITING)
    t.put(PHASE, "joining")
    t.tell(SeatVacated(seat, player, removed))
