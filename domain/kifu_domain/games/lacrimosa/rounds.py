"""A round: planning, execution and clean-up (LA-4 to LA-10)."""

from collections.abc import Sequence

from kifu_domain import deals
from kifu_domain.games.lacrimosa import purse
from kifu_domain.games.lacrimosa.cards import coins, in_turn
from kifu_domain.games.lacrimosa.effects import perform
from kifu_domain.games.lacrimosa.facts import (
    CardLapsed,
    CardShown,
    CardUnpaid,
    FirstPlayerChosen,
    RoundBegan,
)
from kifu_domain.games.lacrimosa.hand import WhatToPlan, draw_up
from kifu_domain.games.lacrimosa.market import VisitMarket
from kifu_domain.games.lacrimosa.moves import DeclineCost, PayCost
from kifu_domain.games.lacrimosa.scoring import end_game
from kifu_domain.games.lacrimosa.state import (
    COINS,
    DISCARDS,
    EXECUTED,
    FIRST,
    GAINED,
    HAND,
    PLAN,
    PRIORITIES,
    ROUNDS,
    TURN,
)
from kifu_domain.kit import ROUND, Move, Question, Refusal, Sight, Table, Task


class Planning(Task, frozen=True):
    def run(self, t: Table) -> None:
        t.add(ROUND, None, 1)
        t.wipe(GAINED)
        deals.open_scope(t, "round")
        t.tell(RoundBegan(t.value(ROUND), t.value(FIRST)))
        for seat in t.seats:
            purse.earn(t, seat, "income")
            if t.size(HAND, seat):
                t.ask(seat, WhatToPlan())
        t.then(Execution(0))


class Execution(Task, frozen=True):
    """The round's turn of this number, counting from 0. The turn before it is over."""

    number: int

    def run(self, t: Table) -> None:
        if self.number:
            deals.close_scope(t, "turn")
        passes, place = divmod(self.number, len(t.seats))
        if passes == PRIORITIES:
            t.then(CleanUp())
            return
        seat = (t.value(FIRST) + place) % len(t.seats)
        deals.open_scope(t, "turn")
        if t[PLAN][seat]:
            _execute(t, seat, passes + 1)
            t.then(VisitMarket(seat))
        t.then(Execution(self.number + 1))


def _execute(t: Table, seat: int, priority: int) -> None:
    card = t.content.actions[t[PLAN][seat][0]]
    t.put(TURN, (priority, seat))
    t.move(card.name, PLAN, seat, EXECUTED, seat)
    t.tell(CardShown(seat, priority, card.name))
    if not t[PLAN][seat]:
        deals.reveal(t, (seat,))
    if not card.playable(t, seat):
        t.tell(CardLapsed(seat, card.name))
    elif purse.cost_of(t, seat, card):
        t.ask(seat, WhetherToPay(card.name))
    else:
        perform(t, seat, card.name)


class WhetherToPay(Question, frozen=True):
    clause, kind, answers = "LA-7", "pay for a card or decline", (DeclineCost, PayCost)
    open_moves = True
    card: str

    def cost(self, t: Sight, seat: int) -> int:
        return purse.cost_of(t, seat, t.content.actions[self.card])

    def text(self, t: Sight, seat: int) -> str:
        does = in_turn(t.content.actions[self.card].effects)
        return f"You have {coins(t[COINS][seat])}. Pay {self.cost(t, seat)} to {does}?"

    def moves(self, t: Sight, seat: int) -> Sequence[Move]:
        if self.cost(t, seat) > t[COINS][seat]:
            return [DeclineCost(self.card)]
        return [DeclineCost(self.card), PayCost(self.card)]

    def forgone(self, t: Sight, seat: int, move: Move) -> tuple[type[Move], ...]:
        """Leaving a card unpaid passes up the moves that it asks for (D-10)."""
        if isinstance(move, PayCost):
            return ()
        effects = t.content.actions[self.card].effects
        parts = [part for effect in effects for part in (effect, *effect.branches())]
        return tuple(kind for part in parts if part.possible(t, seat) for kind in part.asks_for)

    def why_not(self, t: Sight, seat: int, move: PayCost | DeclineCost) -> Refusal:
        if move.card != self.card:
            return Refusal(f"The card being executed is {self.card}.", self.clause)
        cost = coins(self.cost(t, seat))
        return Refusal(f"{self.card} costs {cost}, and you have {t[COINS][seat]}.", self.clause)

    def answer(self, t: Table, seat: int, move: PayCost | DeclineCost) -> None:
        if isinstance(move, PayCost):
            perform(t, seat, self.card)
        else:
            t.tell(CardUnpaid(seat, self.card))


class CleanUp(Task, frozen=True):
    def run(self, t: Table) -> None:
        t.put(TURN, None)
        for seat in t.seats:
            t.place(DISCARDS, seat, *t[EXECUTED][seat])
            t.fill(EXECUTED, seat, ())
        if t.value(ROUND) == ROUNDS:
            deals.close_scope(t, "round")
            end_game(t)
            return
        for seat in t.around(t.value(FIRST)):
            draw_up(t, seat)
        _choose_first_player(t)
        deals.close_scope(t, "round")
        t.then(Planning())


def _choose_first_player(t: Table) -> None:
    gained = tuple(t[GAINED][seat] for seat in t.seats)
    tied = gained.count(min(gained)) > 1
    if not tied:
        t.put(FIRST, gained.index(min(gained)))
    t.tell(FirstPlayerChosen(t.value(FIRST), gained, tied))
