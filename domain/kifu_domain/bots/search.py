"""Choosing among a few moves by rollouts in imagined games, scored by the win-chance model."""

import math
import statistics
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from random import Random

from kifu_domain.bots.rollout import play_on
from kifu_domain.bots.win_chance import win_chances
from kifu_domain.engine.referee import Referee
from kifu_domain.kit import Move, Refusal, Table
from kifu_domain.kit.search_guide import SearchGuide

LONGEST_ROLLOUT = 120  # moves
LEAF_WORK = 2  # what copying and scoring a table cost, in moves
MOST_OVERRUN = 120  # moves past its budget, after which a search drops the imagined game in hand
CONFIDENCE = 0.7  # standard errors by which a move must beat the usual one
LEAST_GAIN = 0.01  # and as a share of p(1 - p), so that it holds in games that are all but decided


@dataclass
class Budget:
    """What a search may spend: a number of moves, which repeats exactly, or else seconds."""

    limit: float
    timed: bool = False
    _work: float = 0
    _began: float = field(default_factory=time.monotonic)

    def spend(self, work: float) -> None:
        self._work += work

    @property
    def used(self) -> float:
        """The share that is spent."""
        return (time.monotonic() - self._began if self.timed else self._work) / self.limit

    @property
    def overrun(self) -> bool:
        """Whether to stop at once, before every move has met the same imagined game."""
        return self.used >= 1 if self.timed else self._work >= self.limit + MOST_OVERRUN


@dataclass
class Search:
    """Successive halving. Every move meets the same imagined games and the same chance."""

    seat: int
    imagine: Callable[[], Referee]
    guide: SearchGuide
    is_leaf: Callable[[Table], bool]
    budget: Budget
    random: Random

    def best(self, usual: Move, others: Sequence[Move]) -> Move:
        """The usual move, unless another does clearly better."""
        results: dict[Move, list[float]] = {move: [] for move in (usual, *others)}
        left = list(others)
        stages = 1 + math.ceil(math.log2(len(left)))
        for stage in range(1, stages + 1):
            while left and self.budget.used < stage / stages:
                left = self._try(usual, left, results)
            left.sort(key=lambda move: -sum(results[move]))
            del left[(len(left) + 1) // 2 :]
        return left[0] if left and _is_better(results[left[0]], results[usual]) else usual

    def _try(self, usual: Move, others: list[Move], results: dict[Move, list[float]]) -> list[Move]:
        """Add each move's result in one more imagined game. It gives the others still in play."""
        world, seed = self.imagine(), self.random.getrandbits(32)
        self.budget.spend(LEAF_WORK)
        found = {}
        for move in (usual, *others):
            if self.budget.overrun:
                return others
            found[move] = self._rollout(world, move, seed)
        for move, chance in found.items():
            if chance is None:  # what the seat imagines of a secured deal bars it
                return [] if move is usual else [each for each in others if each is not move]
        for move, chance in found.items():
            results[move].append(chance or 0.0)
        return others

    def _rollout(self, world: Referee, move: Move, seed: int) -> float | None:
        """The seat's chance once smart bots have played on from a move, or None if it is barred."""
        referee = Referee(world.table.clone(), world.secret)
        t = referee.table
        try:
            referee.act(self.seat, move)
        except Refusal:
            return None
        bots = [t.rules.smart_bot(seed + seat) for seat in t.seats]
        bots[self.seat] = self.guide.policy(t.rules, seed + self.seat)
        played = 1 + play_on(referee, bots, LONGEST_ROLLOUT - 1, self.is_leaf)
        self.budget.spend((played + LEAF_WORK) * self.guide.move_cost(world.table))
        return win_chances(t)[self.seat]


def _is_better(results: Sequence[float], usual: Sequence[float]) -> bool:
    gains = [ours - theirs for ours, theirs in zip(results, usual, strict=True)]
    if not gains:
        return False
    gain, chance = statistics.fmean(gains), statistics.fmean(usual)
    spread = math.sqrt(sum((each - gain) ** 2 for each in gains) / max(1, len(gains) - 1))
    return gain > CONFIDENCE * spread / math.sqrt(len(gains)) + LEAST_GAIN * chance * (1 - chance)
