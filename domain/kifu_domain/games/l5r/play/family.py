"""A family's honor, hand and provinces."""

from collections.abc import Iterable

from kifu_domain.games.l5r import facts
from kifu_domain.games.l5r import state as s
from kifu_domain.games.l5r.content.vocabulary import Deed, Rule
from kifu_domain.games.l5r.play import stats, triggers
from kifu_domain.games.l5r.state import Sight, Table
from kifu_domain.kit import Task


def change_honor(t: Table, seat: int, amount: int, cause: str) -> None:
    """Gain or lose honor, with no chance to react."""
    allowed: Rule = "gains_honor" if amount > 0 else "loses_honor"
    if amount and seat not in t[s.OUT] and stats.rule(t, seat, allowed) > 0:
        t.add(s.HONOR, seat, amount)
        t.tell(facts.HonorChanged(seat, amount, t[s.HONOR][seat], cause))


def lose_honor(t: Table, seat: int, amount: int, cause: str) -> None:
    """Lose honor, unless a reaction prevents it."""
    if amount and stats.rule(t, seat, "loses_honor") > 0:
        happening = s.Happening("honor_loss", seat, amount=amount)
        triggers.announce(t, happening, Shame(seat, amount, cause))


class Shame(Task, frozen=True):
    """Takes the honor whose loss no reaction prevented."""

    seat: int
    amount: int
    cause: str

    def run(self, t: Table) -> None:
        change_honor(t, self.seat, -self.amount, self.cause)


def note_deed(t: Table, seat: int, deed: Deed) -> None:
    t.add(s.DEEDS, (seat, deed), 1)


def draw(t: Table, seat: int, count: int) -> None:
    if cards := t.draw(s.FATE_DECK, seat, count):
        t.place(s.HAND, seat, *cards)
        t.tell(facts.CardsDrawn(seat, len(cards)))
        t.tell(facts.DrawSeen(seat, cards), (seat,))


def discard(t: Table, seat: int, cards: Iterable[str]) -> None:
    if discarded := tuple(cards):
        for card in discarded:
            t.move(card, s.HAND, seat, s.FATE_DISCARDS, seat)
        t.tell(facts.CardsDiscarded(seat, discarded, "hand"))


def face_up(t: Sight, seat: int) -> list[tuple[int, str]]:
    """A seat's face-up province cards, left to right, each after its province."""
    shown, found = t[s.FACE_UP].get, []
    for province in t[s.PROVINCES][seat]:
        if cards := shown((seat, province)):
            found.append((province, cards[0]))
    return found


def card_in(t: Sight, seat: int, province: int) -> str:
    """A province's face-up card, or nothing."""
    return "".join(t[s.FACE_UP][seat, province])


def refill(t: Table, seat: int, province: int) -> None:
    """Give up a province's face-up card, if any, and lay a new one face down (L5-20)."""
    t.drop(s.FACE_UP, (seat, province))
    if drawn := t.draw(s.DYNASTY_DECK, seat):
        t.place(s.FACE_DOWN, seat, *drawn)
        t.place(s.COVERED, seat, province)


def turn_up(t: Table, seat: int) -> None:
    if laid := sorted(zip(t[s.COVERED][seat], t[s.FACE_DOWN][seat], strict=True)):
        for province, card in laid:
            t.place(s.FACE_UP, (seat, province), card)
        t.fill(s.COVERED, seat, ())
        t.fill(s.FACE_DOWN, seat, ())
        t.tell(facts.ProvincesShown(seat, tuple([card for _, card in laid])))


def dismiss(t: Table, seat: int, province: int) -> None:
    card = card_in(t, seat, province)
    t.place(s.DYNASTY_DISCARDS, seat, card)
    t.tell(facts.CardsDiscarded(seat, (card,), "province"))
    refill(t, seat, province)


def destroy_province(t: Table, seat: int, province: int) -> str:
    """Destroy a province, and give the card that is discarded from it (L5-41)."""
    card = card_in(t, seat, province)
    t.drop(s.FACE_UP, (seat, province))
    if province in t[s.COVERED][seat]:
        at, laid = t[s.COVERED][seat].index(province), t[s.FACE_DOWN][seat]
        card = laid[at]
        t.fill(s.FACE_DOWN, seat, laid[:at] + laid[at + 1 :])
        t.take(s.COVERED, seat, province)
    if card:
        t.place(s.DYNASTY_DISCARDS, seat, card)
    t.take(s.PROVINCES, seat, province)
    return card
