"""A round's last prompt, in a game with stakes: pay what has fallen due, or refuse (D-7)."""

from collections.abc import Sequence

from kifu_domain import kit
from kifu_domain.deals.judging.conduct import ways_to_keep
from kifu_domain.deals.judging.judge import Judge, after_step, judged_before_paying
from kifu_domain.deals.limits import MAX_TERMS
from kifu_domain.deals.stakes import coins_of, stakes_of, transfer_coins
from kifu_domain.deals.state import MISSED, Conduct, Deal, due_payments, open_deals
from kifu_domain.deals.terms import Term, needs_a_move
from kifu_domain.kit import Bearing, Move, Refusal, Sight, Table, replace


class PayNothing(Move, frozen=True):
    """The move that leaves a seat's debts unpaid. It is the default."""

    secrecy = kit.Secrecy.PRIVATE

    def label(self, t: Sight) -> str:
        return "Pay nothing"


class PayWhatIsDue(Move, frozen=True):
    """The move that pays the oldest debt first, as far as the coins go."""

    secrecy = kit.Secrecy.PRIVATE

    def label(self, t: Sight) -> str:
        return "Pay what is due"


class SettleDebts(kit.Question, frozen=True):
    """The question whether a seat pays what has fallen due."""

    clause, kind, answers = "D-7", "settle its debts", (PayNothing, PayWhatIsDue)

    def text(self, t: Sight, seat: int) -> str:
        debts = [
            f"{t.name(term.creditor)} {kit.counted(left, 'coin')} (deal {deal.id})"
            for deal, _, term, left in due_payments(t, seat)
        ]
        return f"The round is ending, and you owe {kit.listed(debts)}."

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
    """Record unpaid debts. They are shown when the round closes, and until then can be paid."""
    held = spare = coins_of(t, seat)
    missed, label = Bearing.MISSES.value, move.label(t)
    for deal, number, _, left in debts:
        spare -= left
        ways = ways_to_keep(t, deal, number, t.step, [PayWhatIsDue()] if spare >= 0 else [])
        unpaid = Conduct(deal.id, number, False, seat, missed, move, t.step, t.by.value, label)
        t.set(MISSED, (deal.id, number), replace(unpaid, ways=ways, coins_held=held))


class Settle(kit.Task, frozen=True):
    """Ask all seats at once to pay or refuse what has fallen due, in a game with stakes.

    All are asked, so that it tells nobody who owes anything. Close the round's scope after it.
    In the game's `last` round, what waits for the end of the game falls due too.
    """

    last: bool = False

    def run(self, t: Table) -> None:
        after_step(t)
        scope: kit.Scope = "game" if self.last else "round"
        if judged_before_paying(t):
            _judge_promises(t, scope)
            if self.last:
                t.then(SettleAgain(MAX_TERMS))
        else:
            for deal in open_deals(t):
                if numbers := _sure_to_fall_due(deal, scope, t.value(kit.ROUND)):
                    with Judge(t, deal) as judge:
                        for number in numbers:
                            judge.decide_condition(number, holds=True)
        _ask_all(t)


class SettleAgain(kit.Task, frozen=True):
    """Repeat the game's last prompt, `times` at most, for debts that fell due after an answer."""

    times: int

    def run(self, t: Table) -> None:
        _judge_promises(t, "game")
        debts = [(deal.id, n) for seat in t.seats for deal, n, _, _ in due_payments(t, seat)]
        if self.times and any(debt not in t[MISSED] for debt in debts):
            t.then(SettleAgain(self.times - 1))
            _ask_all(t)


def _ask_all(t: Table) -> None:
    for seat in t.seats:
        t.ask(seat, SettleDebts())


def _judge_promises(t: Table, scope: kit.Scope) -> None:
    """Give their verdicts to the terms that no move is left for, so that rewards fall due."""
    for deal in open_deals(t):
        if not deal.awaiting:
            with Judge(t, deal) as judge:
                judge.close(scope, settling=True)


def _sure_to_fall_due(deal: Deal, scope: kit.Scope, round: int) -> list[int]:
    """In version 1, the payments for something left undone, now that no move is left."""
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
