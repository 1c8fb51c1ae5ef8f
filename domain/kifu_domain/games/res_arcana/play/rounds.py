"""A round, and what happens between two (RA-23, RA-24)."""

from collections.abc import Sequence

from kifu_domain import deals
from kifu_domain.games.res_arcana import facts, state
from kifu_domain.games.res_arcana.moves import SetAside
from kifu_domain.games.res_arcana.play import piles, scoring
from kifu_domain.games.res_arcana.play.turn import Turn
from kifu_domain.games.res_arcana.state import Sight, Table
from kifu_domain.kit import ROUND, Move, Question, Selection, Task, counted


class NewRound(Task, frozen=True):
    """The task that gives each seat a turn, from the first player on."""

    def run(self, t: Table) -> None:
        t.add(ROUND, None, 1)
        if t.option(state.FIRST_PLAYER) == "by-lot":
            if t.value(ROUND) == 1:
                t.put(state.FIRST_AT_START, t.value(state.FIRST))
            else:
                t.put(state.FIRST, t.roll(len(t.seats)))
        t.tell(facts.RoundBegan(t.value(ROUND)))
        deals.open_scope(t, "round")
        t.then(*map(Turn, t.around(t.value(state.FIRST))), EndRound())


class EndRound(Task, frozen=True):
    """The task that ends the game, or has hands cut to five (RA-23, RA-28, RA-29)."""

    def run(self, t: Table) -> None:
        t.put(state.ACTIVE, None)
        deals.close_scope(t, "round")
        if scoring.contenders(t):
            scoring.finish_on_points(t)
        elif t.value(ROUND) >= state.LAST_ROUND:
            scoring.finish_on_time(t)
        else:
            for seat in t.seats:
                if len(t[state.HAND][seat]) > state.HAND_SIZE:
                    t.ask(seat, WhichExcess())
            t.then(Refill(), NewRound())


class Refill(Task, frozen=True):
    """The task that draws hands up and fills the central row (RA-23, RA-24)."""

    def run(self, t: Table) -> None:
        first = t.value(state.FIRST)
        if t.option(state.REFILL_HAND):
            for seat in t.around(first):
                if missing := state.HAND_SIZE - len(t[state.HAND][seat]):
                    piles.draw(t, seat, missing)
        piles.fill_row(t)
        scoring.count_points(t, first)


class CutHand(Question, frozen=True):
    """Which cards go to the reserve, so that five are left in the hand."""

    answers = (SetAside,)

    def text(self, t: Sight, seat: int) -> str:
        return f"Put {counted(t.size(state.HAND, seat) - state.HAND_SIZE, 'card')} in your reserve."

    def moves(self, t: Sight, seat: int) -> Sequence[Move]:
        return [SetAside(t[state.HAND][seat][state.HAND_SIZE :])]

    def selection(self, t: Sight, seat: int) -> Selection:
        excess = t.size(state.HAND, seat) - state.HAND_SIZE
        return Selection(SetAside(()), "cards", t[state.HAND][seat], excess, excess)

    def answer(self, t: Table, seat: int, move: SetAside) -> None:
        piles.set_aside(t, seat, move.cards)


class WhichExcess(CutHand, frozen=True):
    """The cut that is asked of a hand of more than five as a round ends."""

    clause, kind = "RA-23", "cut the hand down to five"
