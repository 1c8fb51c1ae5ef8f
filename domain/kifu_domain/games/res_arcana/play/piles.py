"""The ways in which cards change places, for actions and effects alike."""

from collections.abc import Sequence

from kifu_domain.games.res_arcana import facts, state
from kifu_domain.games.res_arcana.content.goods import NOTHING, Goods
from kifu_domain.games.res_arcana.state import Table
from kifu_domain.kit import Zone


def draw(t: Table, seat: int, count: int) -> None:
    if cards := t.draw(state.DECK, seat, count, lambda: _remake_deck(t, seat)):
        t.place(state.HAND, seat, *cards)
        t.tell(facts.Drew(seat, len(cards)))
        t.tell(facts.CardsSeen(seat, cards), (seat,))


def _remake_deck(t: Table, seat: int) -> None:
    """Shuffle the never-played cards of the reserve into a new deck (RA-24)."""
    if t.option(state.REFILL_HAND) and t[state.RESERVE][seat]:
        t.fill(state.DECK, seat, t.shuffled(t[state.RESERVE][seat]))
        t.fill(state.RESERVE, seat, ())
        t.tell(facts.DeckRemade(seat, t.size(state.DECK, seat)))


def set_aside(t: Table, seat: int, cards: Sequence[str]) -> None:
    """Put cards from the hand in the reserve, unseen."""
    t.take(state.HAND, seat, *cards)
    t.place(state.RESERVE, seat, *cards)
    t.tell(facts.Reserved(seat, len(cards)))
    t.tell(facts.CardsSeen(seat, tuple(cards)), (seat,))


def fill_row(t: Table) -> None:
    """Deal art cards into the gaps of the central row (RA-6, RA-23)."""
    if cards := t.draw(state.ART_DECK, None, len(t.seats) + 1 - t.size(state.ROW)):
        t.place(state.ROW, None, *cards)
        t.tell(facts.RowFilled(cards))


def acquire(t: Table, seat: int, card: str, paid: Goods = NOTHING, source: str = "") -> None:
    """A card leaves a gap in the central row, and waits in the hand (RA-18, RA-19)."""
    t.move(card, state.ROW, None, state.BOUGHT, seat)
    t.tell(facts.Acquired(seat, card, paid, source))


def end_wait(t: Table, seat: int) -> None:
    """The cards that came from the central row join the rest of the hand."""
    if bought := t[state.BOUGHT][seat]:
        t.place(state.HAND, seat, *bought)
        t.fill(state.BOUGHT, seat, ())


def leave_front(t: Table, seat: int, card: str, to: Zone[int, str]) -> None:
    """Of two copies, the one that has been activated more is the one to go."""
    t.move(card, state.FRONT, seat, to, seat)
    if (uses := t[state.USES][card]) and seat == t.value(state.ACTIVE):
        t.set(state.USES, card, max(0, uses - state.allowance(t, card)))


def retire(t: Table, seat: int, card: str) -> None:
    leave_front(t, seat, card, state.RETIRED)
    t.tell(facts.Retired(seat, card))
