"""Setting up: the deck, the piles, the market, pawns, hands and the lot (LA-1 to LA-3)."""

from collections.abc import Iterable

from kifu_domain.games.lacrimosa import state
from kifu_domain.games.lacrimosa.content.schema import ActionCard, ScoreCard
from kifu_domain.games.lacrimosa.content.terms import PILES
from kifu_domain.games.lacrimosa.play.hand import draw_up
from kifu_domain.games.lacrimosa.play.market import fill_row
from kifu_domain.games.lacrimosa.play.rounds import Planning
from kifu_domain.games.lacrimosa.state import Table


def _copies(cards: Iterable[ActionCard | ScoreCard]) -> list[str]:
    return [card.name for card in cards for _ in range(card.copies)]


def set_up(t: Table) -> None:
    t.fill(state.DECK, None, t.shuffled(_copies(t.content.actions.values())))
    for pile in PILES:
        cards = (card for card in t.content.score_cards.values() if card.pile == pile)
        t.fill(state.STACKS[pile], None, t.shuffled(_copies(cards)))
        fill_row(t, pile)
    for seat in t.seats:
        t.fill(state.PAWNS, seat, (state.START,) * state.PAWNS_EACH)
        draw_up(t, seat)
    first = t.roll(len(t.seats))
    t.put(state.DRAWN_FIRST, first)
    t.put(state.FIRST, first)
    t.then(Planning())
