"""What a player's chance to win is estimated from."""

from kifu_domain.games.lacrimosa import state
from kifu_domain.games.lacrimosa.bot.evaluate import USES, MoveEvaluator
from kifu_domain.games.lacrimosa.play.scoring import breakdown
from kifu_domain.games.lacrimosa.state import Sight
from kifu_domain.kit.win_features import WinFeatures


def win_features(t: Sight) -> WinFeatures:
    evaluators = [MoveEvaluator(t, seat) for seat in t.seats]
    return WinFeatures(1 / (1 + evaluators[0].turns_left / 5), list(map(_of, evaluators)))


def _of(ev: MoveEvaluator) -> dict[str, float]:
    t, seat = ev.t, ev.seat
    points, turn = breakdown(t, seat), t.value(state.TURN)
    income = sum(
        each.coins * USES[each.perk] * (0.45 if each.pile else 1)
        for each in t[state.ABILITIES][seat]
    )
    return {
        "score": sum(points),
        "coins": points.coins,
        "bonuses to come": ev.collection() - points.printed - points.bonuses,
        "pawns' prospects": ev.worth(ev.now._replace(coins=0)),
        "leading pawn": max(ev.now.pawns, default=0) / ev.index.end,
        "abilities": income * ev.turns_left,
        "score cards": len(ev.held),
        "planned cards": t.size(state.PLAN, seat) if turn else 0,
        "on turn": turn is not None and turn[1] == seat,
        "first": t.value(state.FIRST) == seat,
    }
