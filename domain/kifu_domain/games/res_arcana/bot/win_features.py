"""What a mage's chance to win is estimated from."""

from kifu_domain.games.res_arcana import state
from kifu_domain.games.res_arcana.bot.evaluate import MoveEvaluator
from kifu_domain.games.res_arcana.content.goods import Goods
from kifu_domain.games.res_arcana.play.scoring import end_points
from kifu_domain.games.res_arcana.state import Sight
from kifu_domain.kit import ALL_SEEING
from kifu_domain.kit.win_features import WinFeatures

AMPLE = 6  # of one resource, past which more is of little use


def win_features(t: Sight) -> WinFeatures:
    evaluators = [MoveEvaluator(t, seat) for seat in t.seats]
    return WinFeatures(1 / (1 + evaluators[0].turns / 3), list(map(_of, evaluators)))


def _of(ev: MoveEvaluator) -> dict[str, float]:
    t, seat = ev.t, ev.seat
    order, active = t.around(t.value(state.FIRST)), t.value(state.ACTIVE)
    to_come = active is None or order.index(seat) > order.index(active)
    plays = t.value(state.PLAYS_LEFT) if seat == active else int(to_come)
    # Goods and cards count only while the seat has a play left to use them on.
    usable = 1 if plays or ev.turns else 0
    features: dict[str, float] = {
        "score": t[state.POINTS][seat],
        "printed points": t[state.PRINTED][seat],
        "end points": end_points(t, seat),
        "front line": sum(map(ev.front_value, ev.front)),
        "front cards": usable * len(ev.front),
        "resources": usable * _resources(ev.stock),
        "power": usable * min(AMPLE, ev.stock.power),
        "life": ev.stock.life,
        "income": usable * (_resources(ev.income) + ev.income.power),
        "to convert": usable * sum(_resources(ev.cards[name].converts) for name in ev.front),
        "plays this round": plays,
    }
    if t.viewer == ALL_SEEING:
        hand = (*ev.hand, *t[state.OPENER][seat])
        best, second, *_ = [*sorted(map(ev.hand_value, hand), reverse=True), 0, 0]
        features["best card"] = usable * best
        features["second card"] = second if ev.turns else 0
        features["best card this round"] = best if plays else 0
    return features


def _resources(goods: Goods) -> int:
    return min(AMPLE, goods.gold) + min(AMPLE, goods.elixir) + min(AMPLE, goods.death)
