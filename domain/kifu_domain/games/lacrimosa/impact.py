"""Whom a move helps or harms. Players meet only in the market, and on a shared track."""

from kifu_domain.games.lacrimosa import moves as m
from kifu_domain.games.lacrimosa import state
from kifu_domain.games.lacrimosa.play import scoring, track
from kifu_domain.games.lacrimosa.state import Sight
from kifu_domain.kit import Move

_BLOCKING = (1, 2, 3)  # how far ahead of a pawn another is in its way


def impact(t: Sight, seat: int, move: Move) -> dict[int, float]:
    rivals = t.around(seat)[1:]
    match move:
        case m.BuyCard(card):
            return {rival: -1 for rival in rivals if card == _best_buy(t, rival)}
        case m.RefreshRow(pile):
            return {rival: -1 for rival in rivals if _best_buy(t, rival) in t[state.MARKET][pile]}
        case m.MovePawn() | m.ReturnPawn() if t.option(state.TRACK) == "shared":
            stop = track.route_of(t, seat, move)[-1]
            behind = {stop - gap for gap in _BLOCKING}
            return {rival: -1 for rival in rivals if behind.intersection(t[state.PAWNS][rival])}
    return {}


def _best_buy(t: Sight, seat: int) -> str:
    """The card on sale that would add most to a seat's score, of those that it can pay for."""
    held, spent, gains = scoring.cards_of(t, seat), t[state.SPENT][seat], {}
    for name in t.items_in(state.MARKET):
        card = t.content.score_cards[name]
        if (price := state.price_of(t, seat, card)) <= t[state.COINS][seat]:
            cards = (*held, card)
            gains[name] = (
                sum(scoring.card_worth(each, cards, spent + price) for each in cards) - price
            )
    return max(gains, key=gains.__getitem__, default="")
