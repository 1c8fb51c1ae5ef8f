"""A round: planning, execution and clean-up (LA-4 to LA-10)."""

from collections.abc import Sequence

from kifu_domain import deals
from kifu_domain.games.lacrimosa import facts, state
from kifu_domain.games.lacrimosa.content.effects import Choice, in_turn
from kifu_domain.games.lacrimosa.content.terms import coins
from kifu_domain.games.lacrimosa.moves import BuyNothing, DeclineCost, PayCost
from kifu_domain.games.lacrimosa.play import money
from kifu_domain.games.lacrimosa.play.effects import perform, playable, possible, question
from kifu_domain.games.lacrimosa.play.hand import WhatToPlan, draw_up
from kifu_domain.games.lacrimosa.play.market import VisitMarket
from kifu_domain.games.lacrimosa.play.scoring import end_game
from kifu_domain.games.lacrimosa.state import Sight, Table
from kifu_domain.kit import ROUND, Move, Question, Refusal, Task


class Planning(Task, frozen=True):
    """The task that opens a round: it pays income and asks for plans (LA-5)."""

    def run(self, t: Table) -> None:
        t.add(ROUND, None, 1)
        t.wipe(state.GAINED)
        deals.open_scope(t, "round")
        t.tell(facts.RoundBegan(t.value(ROUND), t.value(state.FIRST)))
        for seat in t.seats:
            money.earn(t, seat, "income")
            if t.size(state.HAND, seat):
                t.ask(seat, WhatToPlan())
        t.then(Execution(0))


class Execution(Task, frozen=True):
    """The round's turn of this number, counting from 0. The turn before it is over."""

    number: int

    def run(self, t: Table) -> None:
        if self.number:
            deals.close_scope(t, "turn")
        passes, place = divmod(self.number, len(t.seats))
        if passes == state.PRIORITIES:
            t.then(CleanUp())
            return
        seat = (t.value(state.FIRST) + place) % len(t.seats)
        deals.open_scope(t, "turn")
        if t[state.PLAN][seat]:
            _execute(t, seat, passes + 1)
            t.then(VisitMarket(seat))
        t.then(Execution(self.number + 1))


def _execute(t: Table, seat: int, priority: int) -> None:
    card = t.content.actions[t[state.PLAN][seat][0]]
    t.put(state.TURN, (priority, seat))
    t.move(card.name, state.PLAN, seat, state.EXECUTED, seat)
    t.tell(facts.CardShown(seat, priority, card.name))
    if not t[state.PLAN][seat]:
        deals.reveal(t, (seat,))
    if not playable(t, seat, card):
        t.tell(facts.CardLapsed(seat, card.name))
    elif state.cost_of(t, seat, card):
        t.ask(seat, WhetherToPay(card.name))
    else:
        perform(t, seat, card.name)


class WhetherToPay(Question, frozen=True):
    """The question for a card with a cost, asked even if the seat cannot pay."""

    clause, kind, answers = "LA-7", "pay for a card or decline", (DeclineCost, PayCost)
    open_moves = True
    card: str

    def cost(self, t: Sight, seat: int) -> int:
        return state.cost_of(t, seat, t.content.actions[self.card])

    def text(self, t: Sight, seat: int) -> str:
        does = in_turn(t.content.actions[self.card].effects)
        return f"You have {coins(t[state.COINS][seat])}. Pay {self.cost(t, seat)} to {does}?"

    def moves(self, t: Sight, seat: int) -> Sequence[Move]:
        if self.cost(t, seat) > t[state.COINS][seat]:
            return [DeclineCost(self.card)]
        return [DeclineCost(self.card), PayCost(self.card)]

    def forgone(self, t: Sight, seat: int, move: Move) -> tuple[type[Move], ...]:
        """Leaving a card unpaid passes up the moves that it asks for (D-10)."""
        if isinstance(move, PayCost):
            return ()
        effects = t.content.actions[self.card].effects
        parts = [part for effect in effects for part in (effect, *effect.branches())]
        asked = [question(p) for p in parts if isinstance(p, Choice) and possible(p, t, seat)]
        return tuple(kind for each in asked for kind in each.answers if kind is not BuyNothing)

    def why_not(self, t: Sight, seat: int, move: PayCost | DeclineCost) -> Refusal:
        if move.card != self.card:
            return Refusal(f"The card being executed is {self.card}.", self.clause)
        cost, held = coins(self.cost(t, seat)), t[state.COINS][seat]
        return Refusal(f"{self.card} costs {cost}, and you have {held}.", self.clause)

    def answer(self, t: Table, seat: int, move: PayCost | DeclineCost) -> None:
        if isinstance(move, PayCost):
            perform(t, seat, self.card)
        else:
            t.tell(facts.CardUnpaid(seat, self.card))


class CleanUp(Task, frozen=True):
    """The task that discards, and then ends the game or prepares a round (LA-9, LA-10)."""

    def run(self, t: Table) -> None:
        t.put(state.TURN, None)
        for seat in t.seats:
            t.place(state.DISCARDS, seat, *t[state.EXECUTED][seat])
            t.fill(state.EXECUTED, seat, ())
        if t.value(ROUND) == state.ROUNDS:
            deals.close_scope(t, "round")
            end_game(t)
            return
        for seat in t.around(t.value(state.FIRST)):
            draw_up(t, seat)
        _choose_first_player(t)
        deals.close_scope(t, "round")
        t.then(Planning())


def _choose_first_player(t: Table) -> None:
    gained = tuple(t[state.GAINED][seat] for seat in t.seats)
    tied = gained.count(min(gained)) > 1
    if not tied:
        t.put(state.FIRST, gained.index(min(gained)))
    t.tell(facts.FirstPlayerChosen(t.value(state.FIRST), gained, tied))
