"""The round robin of a simulation: who sits where in each game, and on which seed."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate, combinations
from math import comb
from random import Random

from kifu_domain.kit import invalid

MOST_LINEUPS = 100_000


class Schedule:
    """Every lineup of the bots, each played once from every seat. Those games are one *set*.

    A set shares one seed, so that the luck of the deal cancels out. A *cycle* has a set for each
    lineup. With fewer bots than seats, each has the extra seats in turn.

    >>> schedule = Schedule(["a", "b", "c"], 2)
    >>> sorted("".join(schedule.game(number)[1]) for number in range(schedule.cycle))
    ['ab', 'ac', 'ba', 'bc', 'ca', 'cb']
    """

    def __init__(self, bots: Sequence[str], seats: int) -> None:
        if comb(len(bots), seats) > MOST_LINEUPS:
            raise invalid(f"{len(bots)} bots make over {MOST_LINEUPS:,} lineups of {seats}.")
        if len(bots) >= seats:
            lineups = list(combinations(bots, seats))
        else:
            extras = combinations(bots, seats % len(bots))
            lineups = [(*bots,) * (seats // len(bots)) + extra for extra in extras]
        first, *rest = lineups
        Random(0).shuffle(rest)  # so that a cycle that is cut short favors no bot
        self._lineups = [first, *rest]
        self._starts = [0, *accumulate(len(_rotations(each)) for each in self._lineups)]
        self.cycle = self._starts[-1]  # games

    def game(self, number: int) -> tuple[int, tuple[str, ...]]:
        """The number of a game's set, and its bots by seat."""
        cycle, within = divmod(number, self.cycle)
        at = bisect_right(self._starts, within) - 1
        lineup = self._lineups[at]
        if len(set(lineup)) == len(lineup) and cycle:  # give each bot other neighbors
            lineup = tuple(Random(cycle).sample(lineup, len(lineup)))
        elif cycle % 2:
            lineup = lineup[::-1]
        return cycle * len(self._lineups) + at, _rotations(lineup)[within - self._starts[at]]


def _rotations(lineup: tuple[str, ...]) -> list[tuple[str, ...]]:
    return list(dict.fromkeys(lineup[at:] + lineup[:at] for at in range(len(lineup))))
