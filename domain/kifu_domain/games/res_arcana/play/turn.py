"""A turn: the collect phase, then any number of actions (RA-7 to RA-15)."""

from collections.abc import Sequence

from kifu_domain import deals
from kifu_domain.games.res_arcana import facts, state
from kifu_domain.games.res_arcana import moves as m
from kifu_domain.games.res_arcana.content.passives import reduced
from kifu_domain.games.res_arcana.play import piles
from kifu_domain.games.res_arcana.play.actions import ACTS
from kifu_domain.games.res_arcana.play.effects import Resolve
from kifu_domain.games.res_arcana.play.refusals import absent, why_not_act
from kifu_domain.games.res_arcana.play.scoring import count_points
from kifu_domain.games.res_arcana.state import Sight, Table
from kifu_domain.kit import Move, Question, Refusal, Task

END_TURN, USE_MAGE, CHANNEL = m.EndTurn(), m.UseMage(), m.Channel()


class Turn(Task, frozen=True):
    """The collect phase, which resets the turn's limits and leads to the actions (RA-8)."""

    seat: int

    def run(self, t: Table) -> None:
        seat = self.seat
        t.put(state.ACTIVE, seat)
        t.put(state.ACTIONS, 0)
        t.put(state.PLAYS_LEFT, 1)
        t.put(state.CHANNELLED, False)
        t.wipe(state.USES)
        deals.open_scope(t, "turn")
        income = state.TURN_INCOME
        for name in t[state.FRONT][seat]:
            if name in t.content.produces:
                income += t.content.produces[name]
            if each_turn := t.content.cards[name].each_turn:
                t.then(Resolve(seat, name, each_turn))
        t.tell(facts.Collected(seat, state.gain(t, seat, income)))
        t.then(NextAction(seat))


class NextAction(Task, frozen=True):
    """Once all effects are over: make room, count the points, and go on."""

    seat: int

    def run(self, t: Table) -> None:
        seat = self.seat
        if len(t[state.FRONT][seat]) > state.FRONT_SIZE:
            t.ask(seat, WhichToRetire())
            t.then(self)
            return
        count_points(t, seat)
        if t.over:
            return
        if t[state.ACTIONS][None] < state.MOST_ACTIONS:
            t.ask(seat, WHICH_ACTION)
        else:
            t.tell(facts.TurnCutOff(seat))
            _end_turn(t, seat)


def _end_turn(t: Table, seat: int) -> None:
    piles.end_wait(t, seat)
    deals.close_scope(t, "turn")


class WhichAction(Question, frozen=True):
    """The action phase's question, which lists only what the seat can pay for."""

    clause, kind, answers = "RA-10", "take an action", (m.EndTurn, *ACTS)

    def text(self, t: Sight, seat: int) -> str:
        return f"Take an action, or end the turn. You have {t[state.STOCK][seat]}."

    def moves(self, t: Sight, seat: int) -> Sequence[Move]:
        index, cards, uses = t.content, t.content.cards, t[state.USES]
        affords, front = t[state.STOCK][seat].covers, t[state.FRONT][seat]
        moves: list[Move] = [END_TURN]
        if t[state.PLAYS_LEFT][None]:
            discounts = state.in_force(t, seat, index.discounts)
            for name in dict.fromkeys(t[state.HAND][seat]):
                card = cards[name]
                if affords(reduced(card.cost, card.kind, discounts) if discounts else card.cost):
                    moves.append(m.Play(name))
        different = dict.fromkeys(front)
        for name in different:
            if name in index.activatable and affords(cards[name].activation_cost):
                used = uses.get(name)
                if not used or used < state.allowance(t, name) * front.count(name):
                    moves.append(m.Activate(name))
        mage = index.mages[t[state.MAGE][seat]]
        if uses.get(mage.name, 0) < mage.uses and affords(mage.cost):
            moves.append(USE_MAGE)
        bargains = state.in_force(t, seat, index.bargains)
        for name in dict.fromkeys(t[state.ROW][None]):
            card = cards[name]
            if affords(reduced(card.price, card.kind, bargains) if bargains else card.price):
                moves.append(m.Buy(name))
        moves += map(m.Convert, different)
        if not t[state.CHANNELLED][None] and affords(state.CHANNEL_COST):
            moves.append(CHANNEL)
        return moves

    def why_not(self, t: Sight, seat: int, move: Move) -> Refusal | None:
        return why_not_act(t, seat, move)

    def answer(self, t: Table, seat: int, move: Move) -> None:
        if type(move) is m.EndTurn:
            _end_turn(t, seat)
            return
        t.add(state.ACTIONS, None, 1)
        ACTS[type(move)](t, seat, move)
        t.then(NextAction(seat))


WHICH_ACTION = WhichAction()


class WhichToRetire(Question, frozen=True):
    """The question for a front line of six. The default is the newest card."""

    clause, kind, answers = "RA-13", "make room in the front line", (m.MakeRoom,)
    open_moves = True

    def text(self, t: Sight, seat: int) -> str:
        return f"Your front line holds {state.FRONT_SIZE} cards. Send one to the reserve."

    def moves(self, t: Sight, seat: int) -> Sequence[Move]:
        return [m.MakeRoom(card) for card in dict.fromkeys(reversed(t[state.FRONT][seat]))]

    def why_not(self, t: Sight, seat: int, move: m.MakeRoom) -> Refusal:
        return absent(move.card, t[state.FRONT][seat], "your front line", self.clause)

    def answer(self, t: Table, seat: int, move: m.MakeRoom) -> None:
        piles.retire(t, seat, move.card)
