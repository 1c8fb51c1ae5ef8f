"""The ways in which cards change places, for actions and effects alike."""

from collections.abc import Sequence

from kifu_domain.games.res_arcana import facts
from kifu_domain.games.res_arcana.goods import NOTHING, Goods
from kifu_domain.games.res_arcana.state import (
    ACTIVE,
    ART_DECK,
    BOUGHT,
    DECK,
    FRONT,
    HAND,
    REFILL_HAND,
    RESERVE,
    RETIRED,
    ROW,
    USES,
)
from kifu_domain.kit import Table, Zone


def draw(t: Table, seat: int, count: int) -> None:
    if cards := t.draw(DECK, seat, count, lambda: _remake_deck(t, seat)):
        t.place(HAND, seat, *cards)
        t.tell(facts.Drew(seat, len(cards)))
        t.tell(facts.CardsSeen(seat, cards), (seat,))


def _remake_deck(t: Table, seat: int) -> None:
    """RA-24."""
    if t.option(REFILL_HAND) and t[RESERVE][seat]:
        t.fill(DECK, seat, t.shuffled(t[RESERVE][seat]))
        t.fill(RESERVE, seat, ())
        t.tell(facts.DeckRemade(seat, t.size(DECK, seat)))


def set_aside(t: Table, seat: int, cards: Sequence[str]) -> None:
    """Put cards from the hand in the reserve, unseen."""
    t.take(HAND, seat, *cards)
    t.place(RESERVE, seat, *cards)
    t.tell(facts.Reserved(seat, len(cards)))
    t.tell(facts.CardsSeen(seat, tuple(cards)), (seat,))


def fill_row(t: Table) -> None:
    """RA-6, RA-23."""
    if cards := t.draw(ART_DECK, None, len(t.seats) + 1 - t.size(ROW)):
        t.place(ROW, None, *cards)
        t.tell(facts.RowFilled(cards))


def acquire(t: Table, seat: int, card: str, paid: Goods = NOTHING, source: str = "") -> None:
    """A card leaves a gap in the central row, and waits in the hand (RA-18, RA-19)."""
    t.move(card, ROW, None, BOUGHT, seat)
    t.tell(facts.Acquired(seat, card, paid, source))


def end_wait(t: Table, seat: int) -> None:
    """The cards that came from the central row join the rest of the hand."""
    if bought := t[BOUGHT][seat]:
        t.place(HAND, seat, *bought)
        t.fill(BOUGHT, seat, ())


def leave_front(t: Table, seat: int, card: str, to: Zone[int, str]) -> None:
    """Of two copies, the one that has been activated more is the one to go."""
    t.move(card, FRONT, seat, to, seat)
    if (uses := t[USES][card]) and seat == t.value(ACTIVE):
        t.set(USES, card, max(0, uses - t.content.allowance(t, card)))


def retire(t: Table, seat: int, card: str) -> None:
    leave_front(t, seat, card, RETIRED)
    t.tell(facts.Retired(seat, card))
