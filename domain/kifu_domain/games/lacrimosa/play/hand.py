"""A player's action cards: drawing, planning, shedding and recalling (LA-5, LA-9, LA-20)."""

from collections.abc import Sequence

from kifu_domain.games.lacrimosa import facts, state
from kifu_domain.games.lacrimosa.content.effects import Recall, Shed
from kifu_domain.games.lacrimosa.moves import Plan, RecallCard, ShedCards
from kifu_domain.games.lacrimosa.play.effects import possible, question
from kifu_domain.games.lacrimosa.state import Sight, Table
from kifu_domain.kit import Move, Question, Refusal, Selection, counted, quoted


def draw_up(t: Table, seat: int) -> None:
    missing = state.HAND_SIZE - t.size(state.HAND, seat)
    if cards := t.draw(state.DECK, None, missing, lambda: _remake_deck(t)):
        t.place(state.HAND, seat, *cards)
        t.tell(facts.CardsDrawn(seat, cards), (seat,))


def _remake_deck(t: Table) -> None:
    if discards := [card for seat in t.seats for card in t[state.DISCARDS][seat]]:
        for seat in t.seats:
            t.fill(state.DISCARDS, seat, ())
        t.fill(state.DECK, None, t.shuffled(discards))
        t.tell(facts.DeckRemade(len(discards)))


def _not_in_hand(t: Sight, seat: int, cards: tuple[str, ...], clause: str) -> Refusal | None:
    hand = t[state.HAND][seat]
    for card in cards[: state.HAND_SIZE + 1]:
        if cards.count(card) > (held := hand.count(card)):
            how_many = f"only {held} of" if held else "no"
            return Refusal(f"Your hand holds {how_many} {quoted(card[:40])}.", clause)
    return None


class WhatToPlan(Question, frozen=True):
    """The sealed question that opens a round, asked of everyone at once."""

    clause, kind, answers = "LA-5", "plan the round", (Plan,)

    def text(self, t: Sight, seat: int) -> str:
        size = min(state.PRIORITIES, t.size(state.HAND, seat))
        return f"Lay {counted(size, 'card')} face down, in the order of their priority."

    def moves(self, t: Sight, seat: int) -> Sequence[Move]:
        return [Plan(t[state.HAND][seat][: state.PRIORITIES])]

    def selection(self, t: Sight, seat: int) -> Selection:
        hand = t[state.HAND][seat]
        size = min(state.PRIORITIES, len(hand))
        return Selection(Plan(()), "cards", hand, size, size, ordered=True)

    def why_not(self, t: Sight, seat: int, move: Plan) -> Refusal | None:
        size = min(state.PRIORITIES, t.size(state.HAND, seat))
        if len(move.cards) != size:
            return Refusal(f"Lay {counted(size, 'card')}, not {len(move.cards)}.", self.clause)
        return _not_in_hand(t, seat, move.cards, self.clause)

    def answer(self, t: Table, seat: int, move: Plan) -> None:
        t.take(state.HAND, seat, *move.cards)
        t.fill(state.PLAN, seat, move.cards)
        t.tell(facts.PlanLaid(seat, len(move.cards)))


@question.on(Shed)
def _what_to_shed(effect: Shed) -> Question:
    return WhatToShed()


@possible.on(Shed)
def _can_shed(effect: Shed, t: Sight, seat: int) -> bool:
    return t.size(state.HAND, seat) > 0


class WhatToShed(Question, frozen=True):
    """The question of a `Shed`. The default discards nothing."""

    clause, kind, answers = "LA-19", "discard any cards from hand", (ShedCards,)

    def moves(self, t: Sight, seat: int) -> Sequence[Move]:
        return [ShedCards(())]

    def selection(self, t: Sight, seat: int) -> Selection:
        return Selection(ShedCards(()), "cards", t[state.HAND][seat], 1, t.size(state.HAND, seat))

    def why_not(self, t: Sight, seat: int, move: ShedCards) -> Refusal | None:
        return _not_in_hand(t, seat, move.cards, self.clause)

    def answer(self, t: Table, seat: int, move: ShedCards) -> None:
        if move.cards:
            t.take(state.HAND, seat, *move.cards)
            t.place(state.DISCARDS, seat, *move.cards)
            t.tell(facts.CardsShed(seat, move.cards))


def recallable(t: Sight, seat: int) -> list[str]:
    discards = dict.fromkeys(t[state.DISCARDS][seat])
    return [card for card in discards if card not in t.content.recalling]


@question.on(Recall)
def _what_to_recall(effect: Recall) -> Question:
    return WhatToRecall()


@possible.on(Recall)
def _can_recall(effect: Recall, t: Sight, seat: int) -> bool:
    return t.size(state.HAND, seat) < state.HAND_SIZE and bool(recallable(t, seat))


class WhatToRecall(Question, frozen=True):
    """The question of a `Recall`, which offers no card that recalls."""

    clause, kind, answers = "LA-20", "take back a discarded card", (RecallCard,)
    open_moves = True

    def moves(self, t: Sight, seat: int) -> Sequence[Move]:
        return [RecallCard(card) for card in recallable(t, seat)]

    def why_not(self, t: Sight, seat: int, move: RecallCard) -> Refusal:
        if move.card in t[state.DISCARDS][seat]:
            return Refusal(f"{move.card} takes cards back, so it cannot be taken back.", "LA-20")
        return Refusal(f"{quoted(move.card[:40])} is not among your discards.", "LA-20")

    def answer(self, t: Table, seat: int, move: RecallCard) -> None:
        t.move(move.card, state.DISCARDS, seat, state.HAND, seat)
        t.tell(facts.CardRecalled(seat, move.card))
