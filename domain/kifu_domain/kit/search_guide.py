"""What a game tells the expert bot about searching it."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any, NamedTuple

from kifu_domain.kit.bot import Bot
from kifu_domain.kit.common import ROUND
from kifu_domain.kit.flow import Move
from kifu_domain.kit.prompt import Prompt
from kifu_domain.kit.rules import Rules
from kifu_domain.kit.table import Table

MOST_MOVES = 6
WORK = 300


class SearchPlan(NamedTuple):
    """How to search one prompt."""

    moves: Sequence[Move]  # to try beside the usual one
    work: int  # about how many moves to play in imagined games, in all
    is_leaf: Callable[[Table[Any]], bool]  # whether a rollout has gone far enough to be scored


class SearchGuide:
    """The guide for any game: a few moves at random, each played to the end of the round."""

    def policy(self, rules: Rules, seed: int) -> Bot:
        """The quick player that gives the expert's usual move, and plays its seat in rollouts."""
        return rules.smart_bot(seed)

    def plan(self, prompt: Prompt, usual: Move, random: Random) -> SearchPlan | None:
        """How to search a prompt, or None if the usual move will do."""
        round = prompt.table.value(ROUND)
        moves = random.sample(list(prompt.moves), min(MOST_MOVES, len(prompt.moves)))
        if prompt.selection:
            moves += [prompt.sample(random) for _ in range(MOST_MOVES - len(moves))]
        return SearchPlan(moves, WORK, lambda t: t.value(ROUND) != round)

    def move_cost(self, t: Table[Any]) -> float:
        """The work that a move counts as, on a table where moves take longer than usual."""
        return 1

    def refine(self, world: Table[Any], seat: int, random: Random) -> None:
        """Change what a seat cannot see of an imagined game to what rivals would have chosen."""
