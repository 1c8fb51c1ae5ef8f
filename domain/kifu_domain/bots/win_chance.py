"""Each seat's chance to win: a softmax over its features, with weights fitted to self-play."""

import math
from typing import Any

from kifu_domain.bots.win_weights import WEIGHTS as DEFAULT_WEIGHTS
from kifu_domain.kit import PHASE, RESULT, Sight


def win_chances(t: Sight[Any]) -> list[float]:
    """By seat, the chance to win from a table or a sight of it. They add up to 1.

    Seats that win together share the win, and one that is out or has resigned has no chance.
    """
    if result := t.value(RESULT):
        winners = result.winners or t.seats
        return [1 / len(winners) if seat in winners else 0.0 for seat in t.seats]
    strengths = win_strengths(t)
    best = max(strengths.values())
    odds = {seat: math.exp(strength - best) for seat, strength in strengths.items()}
    total = sum(odds.values())
    return [odds.get(seat, 0.0) / total for seat in t.seats]


def win_strengths(t: Sight[Any]) -> dict[int, float]:
    """The log odds of each seat that can still win, up to a constant."""
    seats = contenders(t)
    if t.value(PHASE) != "playing":
        return dict.fromkeys(seats, 0.0)
    progress, by_seat = t.rules.win_features(t)
    scales = factors(progress, len(seats))
    weights = {
        name: sum(weight * scale for weight, scale in zip(each, scales, strict=True))
        for name, each in (t.rules.win_weights or DEFAULT_WEIGHTS).items()
    }
    return {
        seat: sum(weights.get(name, 0) * value for name, value in by_seat[seat].items())
        for seat in seats
    }


def contenders(t: Sight[Any]) -> list[int]:
    """The seats that can still win."""
    left = [seat for seat in t.seats if not (t.resigned(seat) or t.rules.is_out(t, seat))]
    return left or list(t.seats)


def factors(progress: float, seats: int) -> tuple[float, ...]:
    """What a feature's weights are multiplied by, so that it can count more late or in a crowd."""
    return 1, progress, progress**4, 1 - 2 / max(2, seats)
