"""Ratings of bots on the Elo scale, with intervals.

The model is Bradley and Terry's, for any number of seats: a seat's chance to win is its share of
the strength at the table. The intervals are a Bayesian bootstrap over sets of games, since the
games of one seed are not independent.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from itertools import combinations
from math import log10
from random import Random
from statistics import fmean, quantiles
from typing import NamedTuple

from kifu_sim.runner import GameResult

MEAN_RATING = 1500
_RESAMPLES = 400
_MOST_ITERATIONS, _TOLERANCE = 500, 1e-4

Outcome = tuple[tuple[str, ...], tuple[str, ...]]  # the bots at a table and its winners, sorted


class Rating(NamedTuple):
    """A bot's games, and its rating with a 95% interval. 400 points more is ten times the odds."""

    name: str
    games: int
    wins: int
    rating: float
    low: float
    high: float


class Ratings:
    """Collects the results of a simulation, and rates its bots."""

    def __init__(self) -> None:
        self._games: Counter[str] = Counter()
        self._wins: Counter[str] = Counter()
        self._sets: defaultdict[int, list[Outcome]] = defaultdict(list)  # by seed

    def add(self, result: GameResult) -> None:
        winners = sorted(result.bots[seat] for seat in result.winners)
        self._games.update(dict.fromkeys(result.bots, 1))
        self._wins.update(set(winners))
        if winners and len(set(result.bots)) > 1:
            self._sets[result.seed].append((tuple(sorted(result.bots)), tuple(winners)))

    def table(self) -> list[Rating]:
        """The bots, the strongest first."""
        names, random = list(self._games), Random(0)
        sets: dict[tuple[Outcome, ...], float] = dict(
            Counter(tuple(sorted(outcomes)) for outcomes in self._sets.values())
        )
        # Half a win and half a loss for each bot keep the rating of one that never loses finite.
        for pair in combinations(sorted(names), 2):
            for winner in pair:
                key = ((pair, (winner,)),)
                sets[key] = sets.get(key, 0) + 0.5 / (len(names) - 1)
        best = _fit(dict.fromkeys(names, 1.0), sets.items())
        resampled = [
            _elo(_fit(best, ((key, random.gammavariate(n, 1)) for key, n in sets.items())))
            for _ in range(_RESAMPLES)
        ]
        rows = []
        for name, rating in _elo(best).items():
            low, *_, high = quantiles([each[name] for each in resampled], n=40)
            figures = (round(each, 1) for each in (rating, min(low, rating), max(high, rating)))
            rows.append(Rating(name, self._games[name], self._wins[name], *figures))
        return sorted(rows, key=lambda row: (-row.rating, row.name))


def _fit(
    start: Mapping[str, float], sets: Iterable[tuple[tuple[Outcome, ...], float]]
) -> dict[str, float]:
    """The likeliest strengths for weighted sets of games, by a fixed-point iteration."""
    won: defaultdict[tuple[str, ...], defaultdict[str, float]] = defaultdict(
        lambda: defaultdict(float)
    )
    for outcomes, weight in sets:
        for bots, winners in outcomes:
            for winner in winners:
                won[bots][winner] += weight / len(winners)
    strengths = dict(start)
    tables = {
        name: [(bots, wins[name], sum(wins.values())) for bots, wins in won.items() if name in bots]
        for name in strengths
    }
    for _ in range(_MOST_ITERATIONS if won else 0):
        change = 0.0
        for name, own in tables.items():
            up = down = 1e-12
            for bots, wins, games in own:
                share = bots.count(name) * strengths[name] / sum(strengths[bot] for bot in bots)
                up += wins * (1 - share)
                down += (games - wins) * share
            strengths[name] *= up / down
            change = max(change, abs(up / down - 1))
        if change < _TOLERANCE:
            break
    return strengths


def _elo(strengths: Mapping[str, float]) -> dict[str, float]:
    points = {name: 400 * log10(strength) for name, strength in strengths.items()}
    mean = fmean(points.values()) if points else 0
    return {name: MEAN_RATING + each - mean for name, each in points.items()}
