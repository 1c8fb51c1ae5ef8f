"""A round, and what happens between two (RA-23, RA-24)."""

from collections.abc import Sequence

from kifu_domain import deals
from kifu_domain.games.res_arcana import facts, piles, race
from kifu_domain.games.res_arcana.moves import SetAside
from kifu_domain.games.res_arcana.state import (
    ACTIVE,
    FIRST,
    HAND,
    HAND_SIZE,
    LAST_ROUND,
    REFILL_HAND,
)
from kifu_domain.games.res_arcana.turn import Turn
from kifu_domain.kit import ROUND, Move, Question, Selection, Sight, Table, Task, counted


class NewRound(Task, frozen=True):
    def run(self, t: Table) -> None:
        t.add(ROUND, None, 1)
        t.tell(facts.RoundBegan(t.value(ROUND)))
        deals.open_scope(t, "round")
        t.then(*map(Turn, t.around(t.value(FIRST))), EndRound())


class EndRound(Task, frozen=True):
    def run(self, t: Table) -> None:
        t.put(ACTIVE, None)
        deals.close_scope(t, "round")
        if race.contenders(t):
            race.finish_on_points(t)
        elif t.value(ROUND) >= LAST_ROUND:
            race.finish_on_time(t)
        else:
            for seat in t.seats:
                if len(t[HAND][seat]) > HAND_SIZE:
                    t.ask(seat, WhichExcess())
            t.then(Refill(), NewRound())


class Refill(Task, frozen=True):
    def run(self, t: Table) -> None:
        first = t.value(FIRST)
        if t.option(REFILL_HAND):
            for seat in t.around(first):
                if missing := HAND_SIZE - len(t[HAND][seat]):
                    piles.draw(t, seat, missing)
        piles.fill_row(t)
        race.count_points(t, first)


class CutHand(Question, frozen=True):
    """Which cards go to the reserve, so that five are left in the hand."""

    answers = (SetAside,)

    def text(self, t: Sight, seat: int) -> str:
        return f"Put {counted(t.size(HAND, seat) - HAND_SIZE, 'card')} in your reserve."

    def moves(self, t: Sight, seat: int) -> Sequence[Move]:
        return [SetAside(t[HAND][seat][HAND_SIZE:])]

    def selection(self, t: Sight, seat: int) -> Selection:
        excess = t.size(HAND, seat) - HAND_SIZE
        return Selection(SetAside(()), "cards", t[HAND][seat], excess, excess)

    def answer(self, t: Table, seat: int, move: SetAside) -> None:
        piles.set_aside(t, seat, move.cards)


class WhichExcess(CutHand, frozen=True):
    clause, kind = "RA-23", "cut the hand down to five"
