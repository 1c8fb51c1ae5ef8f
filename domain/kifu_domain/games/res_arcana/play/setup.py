"""Setting up: mages, decks, reserves and the first card of each front line (RA-1 to RA-6)."""

from collections.abc import Sequence

from kifu_domain import deals
from kifu_domain.games.res_arcana import facts, state
from kifu_domain.games.res_arcana.content.effects import Drain
from kifu_domain.games.res_arcana.moves import ChooseDeck, ChooseMage, OpenWith
from kifu_domain.games.res_arcana.play import piles
from kifu_domain.games.res_arcana.play.effects import Resolve
from kifu_domain.games.res_arcana.play.refusals import absent
from kifu_domain.games.res_arcana.play.rounds import CutHand, NewRound
from kifu_domain.games.res_arcana.play.scoring import count_points
from kifu_domain.games.res_arcana.state import Sight, Table
from kifu_domain.kit import Move, Question, Refusal, Task


def set_up(t: Table) -> None:
    t.put(state.FIRST, first := t.roll(len(t.seats)))
    t.tell(facts.FirstDrawn(first))
    t.fill(state.ART_DECK, None, t.shuffled(t.content.art_deck))
    piles.fill_row(t)
    t.then(*map(TakeSeat, reversed(t.around(first))), Deal(), AskOpeners(), ShowOpeners())
    t.then(NewRound())


def free_mages(t: Sight) -> list[str]:
    taken = {t.content.mages[name].board.casefold() for name in t[state.MAGE].values()}
    return [name for name, mage in t.content.mages.items() if mage.board.casefold() not in taken]


def free_decks(t: Sight) -> list[str]:
    return [name for name in t.content.decks if name not in t[state.DECK_NAME].values()]


def _take_deck(t: Table, seat: int, deck: str) -> None:
    t.set(state.DECK_NAME, seat, deck)
    t.fill(state.DECK, seat, t.shuffled(t.content.decks[deck]))
    t.tell(facts.Seated(seat, t[state.MAGE][seat], deck))


class TakeSeat(Task, frozen=True):
    """The task that gives a seat its mage and deck, by lot or by choice (RA-2)."""

    seat: int

    def run(self, t: Table) -> None:
        if t.option(state.MAGES) == "choose":
            t.ask(self.seat, WhichMage())
            return
        mages, decks = free_mages(t), free_decks(t)
        t.set(state.MAGE, self.seat, mages[t.roll(len(mages))])
        _take_deck(t, self.seat, decks[t.roll(len(decks))])


class WhichMage(Question, frozen=True):
    """The first question with `mages=choose`, asked in reverse turn order."""

    clause, kind, answers = "RA-2", "choose a mage", (ChooseMage,)

    def moves(self, t: Sight, seat: int) -> Sequence[Move]:
        return [ChooseMage(name) for name in free_mages(t)]

    def why_not(self, t: Sight, seat: int, move: ChooseMage) -> Refusal:
        if move.mage in t.content.mages:
            return Refusal(f"The {move.mage}'s board is taken.", self.clause)
        return absent(move.mage, tuple(free_mages(t)), "the pack's mages", self.clause)

    def answer(self, t: Table, seat: int, move: ChooseMage) -> None:
        t.set(state.MAGE, seat, move.mage)
        t.ask(seat, WhichDeck())


class WhichDeck(Question, frozen=True):
    """The question that follows a seat's choice of mage."""

    clause, kind, answers = "RA-2", "choose a personal deck", (ChooseDeck,)

    def moves(self, t: Sight, seat: int) -> Sequence[Move]:
        return [ChooseDeck(name) for name in free_decks(t)]

    def why_not(self, t: Sight, seat: int, move: ChooseDeck) -> Refusal:
        return absent(move.deck, tuple(free_decks(t)), "the decks that are left", self.clause)

    def answer(self, t: Table, seat: int, move: ChooseDeck) -> None:
        _take_deck(t, seat, move.deck)


class Deal(Task, frozen=True):
    """The task that draws everyone's first eight cards (RA-4)."""

    def run(self, t: Table) -> None:
        for seat in t.around(t.value(state.FIRST)):
            piles.draw(t, seat, state.FIRST_DRAW)
            t.ask(seat, WhichReserve())


class WhichReserve(CutHand, frozen=True):
    """The cut of the first hand, which all make at once."""

    clause, kind = "RA-4", "set three cards aside"


class AskOpeners(Task, frozen=True):
    """The task that asks everyone for a first card at once (RA-5)."""

    def run(self, t: Table) -> None:
        for seat in t.seats:
            t.ask(seat, WhichOpener())


class WhichOpener(Question, frozen=True):
    """The sealed choice of a first card, whose default harms no rival if it can."""

    clause, kind, answers = "RA-5", "choose a first card", (OpenWith,)

    def text(self, t: Sight, seat: int) -> str:
        return "Choose the first card of your front line. It costs nothing."

    def moves(self, t: Sight, seat: int) -> Sequence[Move]:
        def drains(name: str) -> bool:  # the one harm that cannot be declined, so no default
            return any(isinstance(effect, Drain) for effect in t.content.cards[name].effects())

        return [OpenWith(card) for card in sorted(dict.fromkeys(t[state.HAND][seat]), key=drains)]

    def why_not(self, t: Sight, seat: int, move: OpenWith) -> Refusal:
        return absent(move.card, t[state.HAND][seat], "your hand", self.clause)

    def answer(self, t: Table, seat: int, move: OpenWith) -> None:
        t.move(move.card, state.HAND, seat, state.OPENER, seat)


class ShowOpeners(Task, frozen=True):
    """The task that shows all first cards, and then resolves them in turn order (RA-5)."""

    def run(self, t: Table) -> None:
        for seat in t.around(t.value(state.FIRST)):
            card = t.content.cards[t[state.OPENER][seat][0]]
            t.move(card.name, state.OPENER, seat, state.FRONT, seat)
            t.add(state.PRINTED, seat, card.points)
            t.tell(facts.Opened(seat, card.name, card.points))
            t.then(Resolve(seat, card.name, card.on_play))
        t.then(CountOpeners())
        deals.reveal(t, t.seats)


class CountOpeners(Task, frozen=True):
    """The last task of the set-up, which counts the first cards' points."""

    def run(self, t: Table) -> None:
        for seat in t.seats:
            piles.end_wait(t, seat)  # the first turn is the next one (RA-18)
        count_points(t, t.value(state.FIRST))
