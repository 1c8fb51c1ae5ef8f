"""What each answer to an effect's question is worth to the smart bot."""

from typing import Any

from kifu_domain.games.res_arcana import moves
from kifu_domain.games.res_arcana.bot.evaluate import POINT, MoveEvaluator
from kifu_domain.games.res_arcana.content import effects as fx
from kifu_domain.games.res_arcana.content.goods import Goods
from kifu_domain.games.res_arcana.state import POINTS, STOCK, cost_of
from kifu_domain.kit import Handlers, Move

_value: Handlers[[MoveEvaluator, Any], float] = Handlers(fx.Targeted, "pick_value")


def pick_value(ev: MoveEvaluator, effect: fx.Targeted, move: Move) -> float:
    return 0.0 if isinstance(move, moves.Decline) else _value(effect, ev, move)


def _unlocked(ev: MoveEvaluator, goods: Goods) -> float:
    """How much nearer some goods bring the cards in hand, the best ones above all."""
    nearer = 0.0
    for name in ev.hand:
        short = cost_of(ev.t, ev.seat, name) - ev.stock
        if short:
            share = 1 - ev.goods(short - goods) / ev.goods(short)
            nearer = max(nearer, share * ev.play_value(name))
    return nearer


@_value.on(fx.GainOneOf, fx.Harvest, fx.Mimic)
def _goods(effect: fx.Targeted, ev: MoveEvaluator, pick: Any) -> float:
    goods = pick.goods if isinstance(pick, moves.PickGoods) else ev.cards[pick.card].produces
    return ev.goods(goods) + 0.1 * _unlocked(ev, goods)


@_value.on(fx.Take, fx.Retrieve)
def _into_hand(effect: fx.Targeted, ev: MoveEvaluator, pick: Any) -> float:
    return 0.1 + ev.hand_value(pick.card)


@_value.on(fx.Bury)
def _bury(effect: fx.Bury, ev: MoveEvaluator, pick: moves.PickFromRow) -> float:
    return ev.cards[pick.card].points - ev.hand_value(pick.card) / POINT


@_value.on(fx.Shelve)
def _shelve(effect: fx.Shelve, ev: MoveEvaluator, pick: moves.PickHidden) -> float:
    return ev.goods(effect.reward) + 0.3 - 0.2 * ev.hand_value(pick.card)


@_value.on(fx.Withdraw)
def _withdraw(effect: fx.Withdraw, ev: MoveEvaluator, pick: moves.PickOwn) -> float:
    converted = ev.goods(ev.cards[pick.card].converts)
    return ev.goods(effect.reward) - max(ev.front_value(pick.card), converted)


@_value.on(fx.Recall)
def _recall(effect: fx.Recall, ev: MoveEvaluator, pick: moves.PickOwn) -> float:
    return ev.front_value(pick.card, entering=True) + ev.goods(ev.cards[pick.card].converts)


@_value.on(fx.Ready)
def _ready(effect: fx.Ready, ev: MoveEvaluator, pick: moves.PickOwn) -> float:
    return ev.activation(ev.cards[pick.card], now=True)


@_value.on(fx.Strike, fx.Steal)
def _strike(effect: fx.Strike | fx.Steal, ev: MoveEvaluator, pick: moves.PickRival) -> float:
    lost = effect.goods - (effect.goods - ev.t[STOCK][pick.rival])
    return ev.goods(lost) * (1 + ev.t[POINTS][pick.rival] / 10)


@_value.on(fx.Banish)
def _banish(effect: fx.Banish, ev: MoveEvaluator, pick: moves.PickRivalCard) -> float:
    lost = MoveEvaluator(ev.t, pick.rival).front_value(pick.card)
    return lost * (1 + ev.t[POINTS][pick.rival] / 5)
