"""A turn: the collect phase, then any number of actions (RA-7 to RA-15)."""

from collections.abc import Sequence

from kifu_domain import deals
from kifu_domain.games.res_arcana import facts, piles
from kifu_domain.games.res_arcana.actions import ACTS
from kifu_domain.games.res_arcana.effects import Resolve
from kifu_domain.games.res_arcana.library import Library, in_force, reduced
from kifu_domain.games.res_arcana.moves import Channel, EndTurn, MakeRoom, UseMage
from kifu_domain.games.res_arcana.race import count_points
from kifu_domain.games.res_arcana.refusals import absent, why_not_act
from kifu_domain.games.res_arcana.state import (
    ACTIONS,
    ACTIVE,
    CHANNEL_COST,
    CHANNELLED,
    FRONT,
    FRONT_SIZE,
    HAND,
    MAGE,
    MOST_ACTIONS,
    PLAYS_LEFT,
    ROW,
    STOCK,
    TURN_INCOME,
    USES,
    gain,
)
from kifu_domain.kit import Move, Question, Refusal, Sight, Table, Task

END_TURN, USE_MAGE, CHANNEL = EndTurn(), UseMage(), Channel()


class Turn(Task, frozen=True):
    seat: int

    def run(self, t: Table) -> None:
        seat = self.seat
        library: Library = t.content
        t.put(ACTIVE, seat)
        t.put(ACTIONS, 0)
        t.put(PLAYS_LEFT, 1)
        t.put(CHANNELLED, False)
        t.wipe(USES)
        deals.open_scope(t, "turn")
        income = TURN_INCOME
        for name in t[FRONT][seat]:
            if name in library.produces:
                income += library.produces[name]
            if each_turn := library.cards[name].each_turn:
                t.then(Resolve(seat, name, each_turn))
        t.tell(facts.Collected(seat, gain(t, seat, income)))
        t.then(NextAction(seat))


class NextAction(Task, frozen=True):
    """Once all effects are over: make room, count the points, and go on."""

    seat: int

    def run(self, t: Table) -> None:
        seat = self.seat
        if len(t[FRONT][seat]) > FRONT_SIZE:
            t.ask(seat, WhichToRetire())
            t.then(self)
            return
        count_points(t, seat)
        if t.over:
            return
        if t[ACTIONS][None] < MOST_ACTIONS:
            t.ask(seat, WHICH_ACTION)
        else:
            t.tell(facts.TurnCutOff(seat))
            _end_turn(t, seat)


def _end_turn(t: Table, seat: int) -> None:
    piles.end_wait(t, seat)
    deals.close_scope(t, "turn")


class WhichAction(Question, frozen=True):
    clause, kind, answers = "RA-10", "take an action", (EndTurn, *ACTS)

    def text(self, t: Sight, seat: int) -> str:
        return f"Take an action, or end the turn. You have {t[STOCK][seat]}."

    def moves(self, t: Sight, seat: int) -> Sequence[Move]:
        library: Library = t.content
        cards, affords, front, uses = library.cards, t[STOCK][seat].covers, t[FRONT][seat], t[USES]
        moves: list[Move] = [END_TURN]
        if t[PLAYS_LEFT][None]:
            discounts = in_force(t, seat, library.discounts)
            for name in dict.fromkeys(t[HAND][seat]):
                card = cards[name]
                if affords(reduced(card.cost, card.kind, discounts) if discounts else card.cost):
                    moves.append(library.plays[name])
        different = dict.fromkeys(front)
        for name in different:
            if name in library.activations and affords(cards[name].activation_cost):
                used = uses.get(name)
                if not used or used < library.allowance(t, name) * front.count(name):
                    moves.append(library.activations[name])
        mage = library.mages[t[MAGE][seat]]
        if uses.get(mage.name, 0) < mage.uses and affords(mage.cost):
            moves.append(USE_MAGE)
        bargains = in_force(t, seat, library.bargains)
        for name in dict.fromkeys(t[ROW][None]):
            card = cards[name]
            if affords(reduced(card.price, card.kind, bargains) if bargains else card.price):
                moves.append(library.buys[name])
        moves += map(library.conversions.__getitem__, different)
        if not t[CHANNELLED][None] and affords(CHANNEL_COST):
            moves.append(CHANNEL)
        return moves

    def why_not(self, t: Sight, seat: int, move: Move) -> Refusal | None:
        return why_not_act(t, seat, move)

    def answer(self, t: Table, seat: int, move: Move) -> None:
        if type(move) is EndTurn:
            _end_turn(t, seat)
            return
        t.add(ACTIONS, None, 1)
        ACTS[type(move)](t, seat, move)
        t.then(NextAction(seat))


WHICH_ACTION = WhichAction()


class WhichToRetire(Question, frozen=True):
    clause, kind, answers = "RA-13", "make room in the front line", (MakeRoom,)
    open_moves = True

    def text(self, t: Sight, seat: int) -> str:
        return f"Your front line holds {FRONT_SIZE} cards. Send one to the reserve."

    def moves(self, t: Sight, seat: int) -> Sequence[Move]:
        return [MakeRoom(card) for card in dict.fromkeys(reversed(t[FRONT][seat]))]

    def why_not(self, t: Sight, seat: int, move: MakeRoom) -> Refusal:
        return absent(move.card, t[FRONT][seat], "your front line", self.clause)

    def answer(self, t: Table, seat: int, move: MakeRoom) -> None:
        piles.retire(t, seat, move.card)
