"""Judging a viewer's deals again in the part of a step that the game's rules could not play.

The recorded changes are folded in order, and the real judge is called wherever they show that the
game called it: at a scope's start and end, a reveal, a round's last prompt, and the step's end.
"""

from collections.abc import Iterator
from itertools import islice

from kifu_domain import deals
from kifu_domain.deals.judging.judge import Judge, judged_before_paying
from kifu_domain.deals.stakes import stakes_of
from kifu_domain.deals.state import SCOPES, due_payments
from kifu_domain.engine import ending, voting
from kifu_domain.engine.referee import Referee
from kifu_domain.kit import PHASE, RESULT, WAITING, By, Move
from kifu_domain.kit.state import PUBLIC
from kifu_domain.kit.step import GONE, Change, Splice
from kifu_replays.codec.steps import Header
from kifu_replays.verify.partial.secret_moves import SecretMoves
from kifu_replays.verify.partial.steps import (
    Mismatch,
    SeenStep,
    holds_deals,
    is_seating_var,
    is_shared,
    quote,
)
from kifu_replays.verify.partial.table import PartialTable

_MOST_ORDERS = 2000


def pay_in_secret(t: PartialTable, seat: int, paid: deals.TermPaid) -> None:
    """Count a payment whose command is hidden towards the visible term that it is told for."""
    for deal, number, _, left in due_payments(t, seat):
        if (deal.id, number) == (paid.deal, paid.number) and 0 < paid.coins <= left:
            with Judge(t, deal) as judge:
                judge.pay(number, paid.coins)
            return
    raise Mismatch(f"it tells {quote(paid, t)}, which was not due from its actor")


def leave_unpaid(t: PartialTable, seat: int, *, has_paid: bool) -> None:
    """Note the debts that a hidden answer to a round's last prompt has left.

    A seat that pays does so until its coins run out, so the public coins tell which answer it was.
    """
    if has_paid and due_payments(t, seat):
        t.set(stakes_of(t).coins, seat, 0)
    deals.SettleDebts().answer(t, seat, deals.PayWhatIsDue() if has_paid else deals.PayNothing())


class Judging:
    """Calls the judge for the `rest` of a step, after what was played."""

    def __init__(
        self, t: PartialTable, header: Header, rest: SeenStep, *, after_settling: bool
    ) -> None:
        self.t, self.header = t, header
        # The game's last prompt is followed by one more judging, before its scopes end.
        ends = (PHASE, None, "finished") in rest.changes
        self._settles_last = after_settling and ends and judged_before_paying(t)
        # A game that is cut short is ended by the referee, which does so here too.
        results = [new for name, _, new in rest.public if name == RESULT and new is not GONE]
        referees = (PHASE, RESULT, WAITING) if any(map(ending.is_early, results)) else ()
        self.changes = [
            (name, key, new)
            for name, key, new in rest.changes
            if not (holds_deals(name) or is_seating_var(name) or name in referees)
        ]
        self.facts = [told for told in rest.told if not is_shared(told.fact)]
        self.shown: dict[int, Move] = {}
        self._told_when_shown = 0
        for count, (fact, _) in enumerate(self.facts, 1):
            if fact.shows:
                self.shown |= fact.shown_moves()
                self._told_when_shown = count
        self._told = 0

    def orders(self) -> Iterator[tuple[int, int, bool]]:
        """The ways in which the step could have gone, the likeliest first.

        A record does not say how facts lay between changes. So each way is how many changes came
        before the reveal, how many facts before the first scope ended, and whether it is the last
        round.
        """
        calls = [at for at, change in enumerate(self.changes) if _calls_judge(change)]
        first = calls[0] if calls else len(self.changes)
        ways = (
            (revealed, told, last)
            for told in range(len(self.facts), self._told_when_shown - 1 if calls else -1, -1)
            for revealed in (range(first, -1, -1) if self.shown else (-1,))
            for last in ((False, True) if any(map(_settles, self.changes)) else (False,))
            if calls or told == len(self.facts)
        )
        return islice(ways, _MOST_ORDERS)

    def run(self, secret_moves: SecretMoves, revealed: int, told: int, last: bool) -> None:
        t, settled = self.t, False
        t.noted, self._told = list(t.unjudged), 0
        if self.header.by is By.SEAT:
            voting.note_move(t, self.header.seat)
        if self._settles_last:
            self._settle(last=True)
        for at, change in enumerate([*self.changes, None]):
            if at == revealed:
                self._tell(self._told_when_shown)
                for seat, move in self.shown.items():
                    secret_moves.show(t, seat, move)
                deals.reveal(t, self.shown)
            if change is None:
                break
            if _ends_scope(change):
                self._tell(told)
                deals.close_scope(t, change[1])
                told = len(self.facts)
            elif change[0] == SCOPES:
                deals.open_scope(t, change[1])
            elif _settles(change) and not settled:
                self._tell(told)
                self._settle(last=last)
                settled = True
            else:
                self._apply(change)
        self._tell(len(self.facts))
        Referee(t, b"").conclude_step()

    def _settle(self, *, last: bool) -> None:
        for seat in self.t.seats:
            self.t.unask(seat)
        deals.Settle(last).run(self.t)

    def _tell(self, count: int) -> None:
        for fact, public in self.facts[self._told : count]:
            self.t.tell(fact, None if public else ())
        self._told = max(count, self._told)

    def _apply(self, change: Change) -> None:
        t, (name, key, value) = self.t, change
        var = t.rules.vars[name]
        if var.audience is not PUBLIC:
            return
        if value is GONE:
            t.drop(var, key)
        elif type(value) is Splice:
            old = t[var][key]
            t.set(var, key, old[: value.at] + value.items + old[value.at + value.cut :])
        else:
            t.set(var, key, value)


def _ends_scope(change: Change) -> bool:
    return change[0] == SCOPES and change[2] is GONE


def _settles(change: Change) -> bool:
    """Whether a change asks a seat to settle its debts."""
    name, _, value = change
    return name == WAITING and value is not GONE and value[1] == deals.SettleDebts.kind


def _calls_judge(change: Change) -> bool:
    return _ends_scope(change) or _settles(change)
