"""What a clan's chance to win is estimated from."""

import math

from kifu_domain.games.rising_sun import state
from kifu_domain.games.rising_sun.play import territory, war
from kifu_domain.games.rising_sun.state import Sight
from kifu_domain.kit import ALL_SEEING, ROUND
from kifu_domain.kit.win_features import WinFeatures


def win_features(t: Sight) -> WinFeatures:
    battle, declared = t.value(state.BATTLE), t.value(state.DECLARED)
    this_round = 1.0
    if t.value(state.PICKS):
        this_round = 0.2 * min(3, len(declared) + 1) if battle else 0.7
    rounds_left = t.option(state.ROUNDS) - t.value(ROUND) + this_round
    scores = territory.total_honor(t)
    return WinFeatures(1 / (1 + rounds_left / 2), [_of(t, seat, scores[seat]) for seat in t.seats])


def _of(t: Sight, seat: int, score: int) -> dict[str, float]:
    control, worth, battle = t[state.CONTROL], t.content.worth, t.value(state.BATTLE)
    declared, targets = t.value(state.DECLARED), war.targets(t, seat)
    picks = t.value(state.PICKS)
    features: dict[str, float] = {
        "score": score,
        "coins": math.sqrt(max(0, t[state.COINS][seat])),
        "weapons": t.size(state.WEAPONS, seat),
        "samurai": len(t[state.SAMURAI][seat]),
        "ships": len(t[state.SHIPS][seat]),
        "best target": max((worth[each] for each in targets if control[each] != seat), default=0),
        "first": t.value(state.FIRST) == seat,
        "picked war": bool(picks) and not battle and picks[seat] == "war",
        "declared": sum(worth[each.region] for each in declared if each.declarer == seat),
        "threatened": sum(worth[each.region] for each in declared if control[each.region] == seat),
    }
    stake = 0.0
    if battle:
        sides, entrants = t.value(state.SIDES), t.value(state.ENTRANTS)
        fights = sides[seat] == seat if sides else seat in entrants
        stake = worth[battle.region] if fights else 0
        features["fighting for"] = stake
        features["defending"] = worth[battle.region] if control[battle.region] == seat else 0
        features["shown card"] = stake * t[state.SHOWN_CARD][seat]
        features["wielded"] = stake * len(t[state.WIELDED][seat])
        features["weapons in battle"] = stake * t.size(state.WEAPONS, seat)
    if t.viewer == ALL_SEEING:
        cards = (*t[state.BUSHIDO][seat], *t[state.SEALED_CARD][seat])
        best = max((*cards, t[state.SHOWN_CARD][seat]))
        features["best card"] = best
        features["best card in battle"] = 0 if t[state.SHOWN_CARD] else stake * best
    return features
