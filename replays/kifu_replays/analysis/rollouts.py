"""Playing on from a position with smart bots, and what many such games say."""

import math
import statistics
import time
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from kifu_domain.bots.rollout import play_on
from kifu_domain.bots.win_chance import win_chances
from kifu_domain.engine.referee import Referee
from kifu_domain.kit import ROUND, Datum

_MOST_MOVES = 80


class Effort(NamedTuple):
    """How much to look. With no `deadline`, the same seed and work give the same result."""

    seed: int = 0
    work: int = 1
    deadline: float = math.inf  # by time.monotonic()

    @property
    def is_late(self) -> bool:
        return time.monotonic() > self.deadline


class Estimate(NamedTuple):
    """A mean, with its 95% interval."""

    mean: float
    low: float
    high: float

    @classmethod
    def of(cls, values: Sequence[float]) -> "Estimate":
        mean, count = statistics.fmean(values), len(values)
        margin = (1.96 + 2.5 / (count - 1)) * statistics.stdev(values) / math.sqrt(count)
        return cls(*(round(value, 4) for value in (mean, mean - margin, mean + margin)))

    def __str__(self) -> str:
        mean, low, high = (round(100 * value) for value in self)
        return f"{mean} point{'' if abs(mean) == 1 else 's'} ({low} to {high})"


def rollout(world: Referee, first: Iterable[tuple[int, Datum]], seed: int) -> list[float]:
    """Each seat's chance after some actions, once smart bots have played to the round's end."""
    referee = Referee(world.table.clone(), world.secret)
    t = referee.table
    last_round = t.value(ROUND)
    for seat, action in first:
        referee.act(seat, action)
    bots = [t.rules.smart_bot(seed + seat) for seat in t.seats]
    play_on(referee, bots, _MOST_MOVES, lambda later: later.value(ROUND) > last_round)
    return win_chances(t)
