"""How far one player's favour to another lies beyond chance.

Each chance gets an expected favour: the player's own rate in that situation with its other rivals,
moved by how everyone else treats this rival. The score is the signed root of the likelihood ratio
for one shift in the odds of all the pair's chances. Chances in one game hang together, so scores
are divided by the spread that the other pairs show from game to game.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from statistics import NormalDist
from typing import NamedTuple

from kifu_replays.investigate.chances import Chance

# The share of honest sets of records that would have any flag, if scores were normal. Their tails
# are heavier, so the measured share is larger.
FALSE_ALARMS = 0.01
_PRIOR_CHANCES = 4  # what everyone's rate weighs beside a player's own
_PRIOR_VARIANCE = 8  # holds the shift for a rival back, where there are few chances
_PRIOR_GAMES = 8  # what a spread of `_USUAL_SPREAD` weighs beside the measured one
_USUAL_SPREAD = 1.5
_GREATEST_SHIFT = 12.0


class Observation(NamedTuple):
    """A chance, between two players who are known from game to game."""

    game_id: str
    player: Hashable
    rival: Hashable
    chance: Chance


class Score(NamedTuple):
    """One player's chances of one kind towards one rival, each with its expected favour."""

    z: float
    observed: list[tuple[Observation, float]]


def threshold(tests: int) -> float:
    return NormalDist().inv_cdf(1 - FALSE_ALARMS / max(1, tests))


def scores(observations: Sequence[Observation]) -> list[Score]:
    """A score for each ordered pair, from chances of one kind."""
    pairs: dict[tuple[Hashable, Hashable], list[tuple[Observation, float]]] = defaultdict(list)
    for each, expected in zip(observations, _expectations(observations), strict=True):
        pairs[each.player, each.rival].append((each, expected))
    squares = {pair: _squares_by_game(observed) for pair, observed in pairs.items()}
    total, count = sum(map(sum, squares.values())), sum(map(len, squares.values()))
    by_player = Counter(each.player for each in observations)
    by_rival = Counter(each.rival for each in observations)
    found = []
    for (player, rival), observed in pairs.items():
        own = squares[player, rival]
        others = total - sum(own) + _USUAL_SPREAD * _PRIOR_GAMES
        spread = max(1, others / (count - len(own) + _PRIOR_GAMES))
        # The expectations are estimates too, from the player's other chances and the rival's.
        for seen in (by_player[player], by_rival[rival]):
            spread *= 1 + len(observed) / (seen - len(observed) + _PRIOR_CHANCES)
        found.append(Score(_signed_root(observed) / math.sqrt(spread), observed))
    return found


class _Sums(defaultdict[Hashable, float]):
    """Running totals by key."""

    def __init__(self) -> None:
        super().__init__(float)

    def add(self, amount: float, *keys: Hashable) -> None:
        for key in keys:
            self[key] += amount


def _expectations(observations: Sequence[Observation]) -> list[float]:
    """No expectation rests on the pair's own chances."""
    taken, count = _Sums(), _Sums()
    for _, player, rival, chance in observations:
        keys = [(chance.situation, player, rival)[:size] for size in (1, 2, 3)]
        taken.add(chance.favour, *keys)
        count.add(1, *keys)
    rates, surplus, variance = [], _Sums(), _Sums()
    for _, player, rival, chance in observations:
        all_, own, pair = ((chance.situation, player, rival)[:size] for size in (1, 2, 3))
        usual = (taken[all_] - taken[pair] + 0.5) / (count[all_] - count[pair] + 1)
        rate = (taken[own] - taken[pair] + usual * _PRIOR_CHANCES) / (
            count[own] - count[pair] + _PRIOR_CHANCES
        )
        rates.append(rate)
        surplus.add(chance.favour - rate, (rival,), (rival, player))
        variance.add(rate * (1 - rate), (rival,), (rival, player))
    expected = []
    for (_, player, rival, _), rate in zip(observations, rates, strict=True):
        weight = variance[rival,] - variance[rival, player] + _PRIOR_VARIANCE
        expected.append(_shifted(rate, (surplus[rival,] - surplus[rival, player]) / weight))
    return expected


def _shifted(rate: float, shift: float) -> float:
    odds = rate / (1 - rate) * math.exp(max(-_GREATEST_SHIFT, min(_GREATEST_SHIFT, shift)))
    return odds / (1 + odds)


def _signed_root(observed: Iterable[tuple[Observation, float]]) -> float:
    counts, taken = _Sums(), 0.0
    for each, expected in observed:
        counts.add(1, expected)
        taken += each.chance.favour
    rates: list[tuple[float, float]] = list(counts.items())  # type: ignore[arg-type]
    low, high = -_GREATEST_SHIFT, _GREATEST_SHIFT
    while high - low > 0.01:
        shift = (low + high) / 2
        is_low = sum(count * _shifted(rate, shift) for rate, count in rates) < taken
        low, high = (shift, high) if is_low else (low, shift)
    gain = low * taken - sum(n * math.log1p(rate * math.expm1(low)) for rate, n in rates)
    return math.copysign(math.sqrt(2 * max(0, gain)), low)


def _squares_by_game(observed: Iterable[tuple[Observation, float]]) -> list[float]:
    by_game = defaultdict(list)
    for each in observed:
        by_game[each[0].game_id].append(each)
    return [_signed_root(game) ** 2 for game in by_game.values()]
