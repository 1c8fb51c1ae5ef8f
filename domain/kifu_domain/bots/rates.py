"""What the win-chance model makes of a coin, and of each rival's gains, to one seat."""

from copy import copy
from typing import Any, NamedTuple

from kifu_domain.bots.win_chance import win_chances, win_strengths
from kifu_domain.kit import Sight, Var
from kifu_domain.kit.sight import Cells

USUAL_COIN = 0.15  # in honor
LEAST_COIN = 0.25  # of a usual one, since coins also break ties and buy promises
_SAMPLE = 2  # the coins, or the honor, whose effect is measured


class Rates(NamedTuple):
    """How gains, which are reckoned in usual coins, move a seat's chance to win."""

    coin: float  # what a coin does for the seat now, up to 1
    threats: list[float]  # by seat, the share of that rival's gain which the seat loses


def rates_of(t: Sight[Any], seat: int) -> Rates:
    """Under a softmax, a rival's gain costs in proportion to its share of the rivals' chances."""
    chances = win_chances(t)
    rest = sum(chance for other, chance in enumerate(chances) if other != seat) or 1
    threats = [0 if other == seat else chance / rest for other, chance in enumerate(chances)]
    return Rates(_coin(t, seat), threats)


def _coin(t: Sight[Any], seat: int) -> float:
    if (stakes := t.rules.stakes) is None or t.rules.win_weights is None:
        return 1  # a model of the score alone knows nothing of coins
    now, with_coins, with_honor = (
        win_strengths(each).get(seat, 0)
        for each in (t, _with_more(t, stakes.coins, seat), _with_more(t, stakes.honor, seat))
    )
    if with_honor <= now:
        return 1
    return min(1, max(LEAST_COIN, (with_coins - now) / (with_honor - now) / USUAL_COIN))


def _with_more(t: Sight[Any], var: Var[int, int], seat: int) -> Sight[Any]:
    cells = Cells(t[var])
    cells.default, cells[seat] = var.default, t[var][seat] + _SAMPLE
    changed = copy(t)
    changed[var] = cells
    return changed
