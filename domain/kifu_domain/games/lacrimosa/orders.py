"""What a player can leave to be played while it is away (D-34)."""

from collections.abc import Mapping, Sequence

from kifu_domain.games.lacrimosa import moves as m
from kifu_domain.games.lacrimosa import state
from kifu_domain.games.lacrimosa.content.effects import Advance, Either
from kifu_domain.games.lacrimosa.content.terms import PILES
from kifu_domain.games.lacrimosa.play.effects import question
from kifu_domain.games.lacrimosa.play.hand import WhatToRecall
from kifu_domain.games.lacrimosa.play.market import WhatToBuy, WhichRow, on_sale
from kifu_domain.games.lacrimosa.play.rounds import WhetherToPay
from kifu_domain.games.lacrimosa.play.score_cards import WhichPile, WhichToSell
from kifu_domain.games.lacrimosa.play.track import WhichPawn
from kifu_domain.games.lacrimosa.state import Sight
from kifu_domain.kit import Move, Question, StandingOrder


def _last(t: Sight, seat: int, moves: Sequence[Move]) -> Move:
    return moves[-1]


def _most_points(t: Sight, seat: int, moves: Sequence[Move]) -> Move:
    cards = t.content.score_cards
    buys = [move for move in moves if isinstance(move, m.BuyCard) and cards[move.card].points]
    return max(
        buys, key=lambda buy: (cards[buy.card].points, -cards[buy.card].price), default=moves[0]
    )


ORDERS = {
    "pay": StandingOrder("Pay for each card of my plan that I can afford", WhetherToPay, _last),
    "foremost pawn": StandingOrder("Move my foremost pawn that can move", WhichPawn, _last),
    "buy points": StandingOrder(
        "Buy the market card with most printed points that I can afford", WhatToBuy, _most_points
    ),
}


def conditions(t: Sight, seat: int) -> Mapping[str, bool]:
    turn, coins, cards = t.value(state.TURN), t[state.COINS][seat], t.content.score_cards
    found = {
        f"my card of priority {priority} is being executed": turn == (priority, seat)
        for priority in range(1, state.PRIORITIES + 1)
    }
    for name in on_sale(t):
        found[f"I can afford {name} in the market"] = state.price_of(t, seat, cards[name]) <= coins
    return found


def moves_to_queue(t: Sight, seat: int) -> Mapping[type[Question], Sequence[Move]]:
    """What the cards in a player's plan and hand may ask for, and the market."""
    held = [*t[state.PLAN][seat], *t[state.HAND][seat], *t[state.EXECUTED][seat]]
    cards = [t.content.actions[name] for name in dict.fromkeys(held)]
    effects = [part for card in cards for each in card.effects for part in (each, *each.branches())]
    costly = [card.name for card in cards if card.cost]
    found: dict[type[Question], list[Move]] = {
        WhetherToPay: [kind(name) for name in costly for kind in (m.PayCost, m.DeclineCost)],
        WhatToBuy: [m.BuyNothing(), *map(m.BuyCard, on_sale(t))],
        WhichPawn: _pawn_moves(t, seat, [e.steps for e in effects if isinstance(e, Advance)]),
        WhichPile: [*map(m.TakeFromPile, PILES)],
        WhichRow: [*map(m.RefreshRow, PILES)],
        WhichToSell: [*map(m.SellCard, t[state.HELD][seat])],
        WhatToRecall: [*map(m.RecallCard, t[state.DISCARDS][seat])],
    }
    for effect in effects:
        if isinstance(effect, Either):
            asked = type(question(effect))
            found.setdefault(asked, []).extend(m.ChooseEffect(e.text()) for e in effect.options)
    return found


def _pawn_moves(t: Sight, seat: int, steps: Sequence[int]) -> list[Move]:
    """From where the pawns stand, and from where one such move would take them."""
    origins = {*t[state.PAWNS][seat]}
    origins |= {origin + count for origin in origins for count in steps}
    pairs = sorted({(origin, origin + count) for origin in origins for count in steps})
    return [m.MovePawn(origin, space) for origin, space in pairs if space <= t.content.end]
