"""Setting up: mages, decks, reserves and the first card of each front line (RA-1 to RA-6)."""

from collections.abc import Sequence

from kifu_domain import deals
from kifu_domain.games.res_arcana import facts, piles
from kifu_domain.games.res_arcana.effects import Drain, Resolve
from kifu_domain.games.res_arcana.library import Library
from kifu_domain.games.res_arcana.moves import ChooseDeck, ChooseMage, OpenWith
from kifu_domain.games.res_arcana.race import count_points
from kifu_domain.games.res_arcana.refusals import absent
from kifu_domain.games.res_arcana.rounds import CutHand, NewRound
from kifu_domain.games.res_arcana.state import (
    ART_DECK,
    DECK,
    DECK_NAME,
    FIRST,
    FIRST_DRAW,
    FRONT,
    HAND,
    MAGE,
    MAGES,
    OPENER,
    PRINTED,
)
from kifu_domain.kit import Move, Question, Refusal, Sight, Table, Task


def set_up(t: Table) -> None:
    t.put(FIRST, first := t.roll(len(t.seats)))
    t.tell(facts.FirstDrawn(first))
    t.fill(ART_DECK, None, t.shuffled(t.content.art_deck))
    piles.fill_row(t)
    t.then(*map(TakeSeat, reversed(t.around(first))), Deal(), AskOpeners(), ShowOpeners())
    t.then(NewRound())


def free_mages(t: Sight) -> list[str]:
    library: Library = t.content
    taken = {library.mages[name].board.casefold() for name in t[MAGE].values()}
    return [name for name, mage in library.mages.items() if mage.board.casefold() not in taken]


def free_decks(t: Sight) -> list[str]:
    return [name for name in t.content.decks if name not in t[DECK_NAME].values()]


def _take_deck(t: Table, seat: int, deck: str) -> None:
    t.set(DECK_NAME, seat, deck)
    t.fill(DECK, seat, t.shuffled(t.content.decks[deck]))
    t.tell(facts.Seated(seat, t[MAGE][seat], deck))


class TakeSeat(Task, frozen=True):
    seat: int

    def run(self, t: Table) -> None:
        if t.option(MAGES) == "choose":
            t.ask(self.seat, WhichMage())
            return
        mages, decks = free_mages(t), free_decks(t)
        t.set(MAGE, self.seat, mages[t.roll(len(mages))])
        _take_deck(t, self.seat, decks[t.roll(len(decks))])


class WhichMage(Question, frozen=True):
    clause, kind, answers = "RA-2", "choose a mage", (ChooseMage,)

    def moves(self, t: Sight, seat: int) -> Sequence[Move]:
        return [ChooseMage(name) for name in free_mages(t)]

    def why_not(self, t: Sight, seat: int, move: ChooseMage) -> Refusal:
        if move.mage in t.content.mages:
            return Refusal(f"The {move.mage}'s board is taken.", self.clause)
        return absent(move.mage, tuple(free_mages(t)), "the pack's mages", self.clause)

    def answer(self, t: Table, seat: int, move: ChooseMage) -> None:
        t.set(MAGE, seat, move.mage)
        t.ask(seat, WhichDeck())


class WhichDeck(Question, frozen=True):
    clause, kind, answers = "RA-2", "choose a personal deck", (ChooseDeck,)

    def moves(self, t: Sight, seat: int) -> Sequence[Move]:
        return [ChooseDeck(name) for name in free_decks(t)]

    def why_not(self, t: Sight, seat: int, move: ChooseDeck) -> Refusal:
        return absent(move.deck, tuple(free_decks(t)), "the decks that are left", self.clause)

    def answer(self, t: Table, seat: int, move: ChooseDeck) -> None:
        _take_deck(t, seat, move.deck)


class Deal(Task, frozen=True):
    def run(self, t: Table) -> None:
        for seat in t.around(t.value(FIRST)):
            piles.draw(t, seat, FIRST_DRAW)
            t.ask(seat, WhichReserve())


class WhichReserve(CutHand, frozen=True):
    clause, kind = "RA-4", "set three cards aside"


class AskOpeners(Task, frozen=True):
    def run(self, t: Table) -> None:
        for seat in t.seats:
            t.ask(seat, WhichOpener())


class WhichOpener(Question, frozen=True):
    clause, kind, answers = "RA-5", "choose a first card", (OpenWith,)

    def text(self, t: Sight, seat: int) -> str:
        return "Choose the first card of your front line. It costs nothing."

    def moves(self, t: Sight, seat: int) -> Sequence[Move]:
        def drains(name: str) -> bool:  # the one harm that cannot be declined, so no default
            return any(isinstance(effect, Drain) for effect in t.content.cards[name].effects())

        return [OpenWith(card) for card in sorted(dict.fromkeys(t[HAND][seat]), key=drains)]

    def why_not(self, t: Sight, seat: int, move: OpenWith) -> Refusal:
        return absent(move.card, t[HAND][seat], "your hand", self.clause)

    def answer(self, t: Table, seat: int, move: OpenWith) -> None:
        t.move(move.card, HAND, seat, OPENER, seat)


class ShowOpeners(Task, frozen=True):
    def run(self, t: Table) -> None:
        for seat in t.around(t.value(FIRST)):
            card = t.content.cards[t[OPENER][seat][0]]
            t.move(card.name, OPENER, seat, FRONT, seat)
            t.add(PRINTED, seat, card.points)
            t.tell(facts.Opened(seat, card.name, card.points))
            t.then(Resolve(seat, card.name, card.on_play))
        t.then(CountOpeners())
        deals.reveal(t, t.seats)


class CountOpeners(Task, frozen=True):
    def run(self, t: Table) -> None:
        for seat in t.seats:
            piles.end_wait(t, seat)  # the first turn is the next one (RA-18)
        count_points(t, t.value(FIRST))
