"""A player's action cards: drawing, planning, shedding and recalling (LA-5, LA-9, LA-20)."""

from collections.abc import Sequence

from kifu_domain.games.lacrimosa.cards import Effect
from kifu_domain.games.lacrimosa.facts import (
    CardRecalled,
    CardsDrawn,
    CardsShed,
    DeckRemade,
    PlanLaid,
)
from kifu_domain.games.lacrimosa.moves import Plan, RecallCard, ShedCards
from kifu_domain.games.lacrimosa.state import DECK, DISCARDS, HAND, HAND_SIZE, PLAN, PRIORITIES
from kifu_domain.kit import Move, Question, Refusal, Selection, Sight, Table, counted, quoted


def draw_up(t: Table, seat: int) -> None:
    if cards := t.draw(DECK, None, HAND_SIZE - t.size(HAND, seat), lambda: _remake_deck(t)):
        t.place(HAND, seat, *cards)
        t.tell(CardsDrawn(seat, cards), (seat,))


def _remake_deck(t: Table) -> None:
    if discards := [card for seat in t.seats for card in t[DISCARDS][seat]]:
        for seat in t.seats:
            t.fill(DISCARDS, seat, ())
        t.fill(DECK, None, t.shuffled(discards))
        t.tell(DeckRemade(len(discards)))


def _not_in_hand(t: Sight, seat: int, cards: tuple[str, ...], clause: str) -> Refusal | None:
    hand = t[HAND][seat]
    for card in cards[: HAND_SIZE + 1]:
        if cards.count(card) > (held := hand.count(card)):
            how_many = f"only {held} of" if held else "no"
            return Refusal(f"Your hand holds {how_many} {quoted(card[:40])}.", clause)
    return None


class WhatToPlan(Question, frozen=True):
    clause, kind, answers = "LA-5", "plan the round", (Plan,)

    def text(self, t: Sight, seat: int) -> str:
        size = min(PRIORITIES, t.size(HAND, seat))
        return f"Lay {counted(size, 'card')} face down, in the order of their priority."

    def moves(self, t: Sight, seat: int) -> Sequence[Move]:
        return [Plan(t[HAND][seat][:PRIORITIES])]

    def selection(self, t: Sight, seat: int) -> Selection:
        hand = t[HAND][seat]
        size = min(PRIORITIES, len(hand))
        return Selection(Plan(()), "cards", hand, size, size, ordered=True)

    def why_not(self, t: Sight, seat: int, move: Plan) -> Refusal | None:
        size = min(PRIORITIES, t.size(HAND, seat))
        if len(move.cards) != size:
            return Refusal(f"Lay {counted(size, 'card')}, not {len(move.cards)}.", self.clause)
        return _not_in_hand(t, seat, move.cards, self.clause)

    def answer(self, t: Table, seat: int, move: Plan) -> None:
        t.take(HAND, seat, *move.cards)
        t.fill(PLAN, seat, move.cards)
        t.tell(PlanLaid(seat, len(move.cards)))


class Shed(Effect, frozen=True):
    asks_for = (ShedCards,)

    def words(self) -> str:
        return "discard any cards from your hand"

    def possible(self, t: Sight, seat: int) -> bool:
        return t.size(HAND, seat) > 0

    def apply(self, t: Table, seat: int) -> None:
        t.ask(seat, WhatToShed())


class WhatToShed(Question, frozen=True):
    clause, kind, answers = "LA-19", "discard any cards from hand", (ShedCards,)

    def moves(self, t: Sight, seat: int) -> Sequence[Move]:
        return [ShedCards(())]

    def selection(self, t: Sight, seat: int) -> Selection:
        return Selection(ShedCards(()), "cards", t[HAND][seat], 1, t.size(HAND, seat))

    def why_not(self, t: Sight, seat: int, move: ShedCards) -> Refusal | None:
        return _not_in_hand(t, seat, move.cards, self.clause)

    def answer(self, t: Table, seat: int, move: ShedCards) -> None:
        if move.cards:
            t.take(HAND, seat, *move.cards)
            t.place(DISCARDS, seat, *move.cards)
            t.tell(CardsShed(seat, move.cards))


def recallable(t: Sight, seat: int) -> list[str]:
    return [card for card in dict.fromkeys(t[DISCARDS][seat]) if card not in t.content.recalling]


class Recall(Effect, frozen=True):
    """What Inspiration does (LA-20)."""

    asks_for = (RecallCard,)

    def words(self) -> str:
        return "take one of your discarded cards back to your hand"

    def possible(self, t: Sight, seat: int) -> bool:
        return t.size(HAND, seat) < HAND_SIZE and bool(recallable(t, seat))

    def apply(self, t: Table, seat: int) -> None:
        t.ask(seat, WhatToRecall())


class WhatToRecall(Question, frozen=True):
    clause, kind, answers = "LA-20", "take back a discarded card", (RecallCard,)
    open_moves = True

    def moves(self, t: Sight, seat: int) -> Sequence[Move]:
        return [RecallCard(card) for card in recallable(t, seat)]

    def why_not(self, t: Sight, seat: int, move: RecallCard) -> Refusal:
        if move.card in t[DISCARDS][seat]:
            return Refusal(f"{move.card} takes cards back, so it cannot be taken back.", "LA-20")
        return Refusal(f"{quoted(move.card[:40])} is not among your discards.", "LA-20")

    def answer(self, t: Table, seat: int, move: RecallCard) -> None:
        t.move(move.card, DISCARDS, seat, HAND, seat)
        t.tell(CardRecalled(seat, move.card))
