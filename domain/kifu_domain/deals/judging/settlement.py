"""A round's last prompt, in a game with stakes: pay what has fallen due, or refuse (D-7)."""

from collections.abc import Sequence
from typing import ClassVar

from kifu_domain.deals.judging.judge import Judge, after_step
from kifu_domain.deals.stakes import coins_of, stakes_of, transfer_coins
from kifu_domain.deals.state import MISSED, Conduct, Deal, due_payments, open_deals
from kifu_domain.deals.terms import Term, needs_a_move
from kifu_domain.deals.verdicts import WaysToKeep
from kifu_domain.kit import (
    ROUND,
    Bearing,
    Move,
    Question,
    Refusal,
    Scope,
    Secrecy,
    Sight,
    Table,
    Task,
    counted,
    listed,
)


class PayNothing(Move, frozen=True):
    secrecy: ClassVar[Secrecy] = Secrecy.PRIVATE

    def label(self, t: Sight) -> str:
        return "Pay nothing"


class PayWhatIsDue(Move, frozen=True):
    """Pay the oldest debt first, as far as the coins go."""

    secrecy: ClassVar[Secrecy] = Secrecy.PRIVATE

    def label(self, t: Sight) -> str:
        return "Pay what is due"


class SettleDebts(Question, frozen=True):
    clause, kind, answers = "D-7", "settle its debts", (PayNothing, PayWhatIsDue)

    def text(self, t: Sight, seat: int) -> str:
        debts = [
            f"{t.name(term.creditor)} {counted(left, 'coin')} (deal {deal.id})"
            for deal, _, term, left in due_payments(t, seat)
        ]
        return f"The round is ending, and you owe {listed(debts)}."

    def moves(self, t: Sight, seat: int) -> Sequence[Move]:
        can_pay = due_payments(t, seat) and coins_of(t, seat)
        return (PayNothing(), PayWhatIsDue()) if can_pay else (PayNothing(),)

    def why_not(self, t: Sight, seat: int, move: Move) -> Refusal:
        lack = "coins" if due_payments(t, seat) else "payment due"
        return Refusal(f"You have no {lack}.", stakes_of(t).settling_clause)

    def answer(self, t: Table, seat: int, move: Move) -> None:
        while type(move) is PayWhatIsDue and PayWhatIsDue() in self.moves(t, seat):
            deal, number, term, left = due_payments(t, seat)[0]
            coins = min(left, coins_of(t, seat))
            transfer_coins(t, seat, term.creditor, coins)
            with Judge(t, deal) as judge:
                judge.pay(number, coins)
        if debts := due_payments(t, seat):
            _note_unpaid(t, seat, move, debts)


def _note_unpaid(t: Table, seat: int, move: Move, debts: list[tuple[Deal, int, Term, int]]) -> None:
    """The refusals are shown together when the round closes, and until then can be made good."""
    held = spare = coins_of(t, seat)
    for deal, number, _, left in debts:
        spare -= left
        ways = (PayWhatIsDue(),) if spare >= 0 else ()
        labels = tuple(way.label(t) for way in ways)
        unpaid = Conduct(
            deal.id,
            number,
            on_condition=False,
            seat=seat,
            bearing=Bearing.MISSES.value,
            move=move,
            step=t.step,
            by=t.by.value,
            label=move.label(t),
            ways=WaysToKeep(deal.id, number, seat, t.step, ways, labels, len(ways)),
            coins_held=held,
        )
        t.set(MISSED, (deal.id, number), unpaid)


class Settle(Task, frozen=True):
    """Ask all seats at once to pay or refuse what has fallen due, in a game with stakes.

    All are asked, so that it tells nobody who owes anything. Close the round's scope after it.
    In the game's `last` round, what waits for the end of the game falls due too.
    """

    last: bool = False

    def run(self, t: Table) -> None:
        after_step(t)
        for deal in open_deals(t):
            if numbers := _sure_to_fall_due(deal, "game" if self.last else "round", t.value(ROUND)):
                with Judge(t, deal) as judge:
                    for number in numbers:
                        judge.decide_condition(number, holds=True)
        for seat in t.seats:
            t.ask(seat, SettleDebts())


def _sure_to_fall_due(deal: Deal, scope: Scope, round: int) -> list[int]:
    """The payments for something left undone, now that no move is left to do it with."""
    numbers = []
    for number, term, progress in deal.open_terms():
        if term.kind != "pay" or progress.due or not (condition := term.condition):
            continue
        if condition.kept:
            awaited = deal.terms[condition.kept - 1]
            sure = awaited.binds_moves and deal.progress[condition.kept - 1].due
            sure = sure and not needs_a_move(awaited) and awaited.ends_with(scope, round)
        else:
            sure = not needs_a_move(condition) and term.ends_with(scope, round)
        if sure:
            numbers.append(number)
    return numbers
