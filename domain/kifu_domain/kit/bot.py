"""The base class of bots, and the random bot."""

from random import Random
from typing import Any

from kifu_domain.kit.flow import Action, Move
from kifu_domain.kit.prompt import Prompt
from kifu_domain.kit.refusal import Refusal
from kifu_domain.kit.rules import Bring, Rules
from kifu_domain.kit.sight import Sight
from kifu_domain.kit.step import SeenStep


class Bot:
    """Plays one seat of one game. Subclass it and write `choose`.

    A bot can be handed a seat in mid-game, so it should work from the table that it is shown.
    """

    # Whether `choose` takes more than a few milliseconds. A server then runs it in a worker
    # process, on a new bot for each move.
    thinks = False

    def __init__(self, seed: int | None = None) -> None:
        self.random = Random(seed)

    def bring(self, rules: Rules, content: Any) -> Bring | None:
        """What to bring to the table, such as a deck."""
        return rules.sample_bring(content, self.random)

    def choose(self, prompt: Prompt) -> Move:
        """One of `prompt.moves`, or a move that fits `prompt.selection`."""
        raise NotImplementedError

    def negotiate(self, t: Sight[Any], seat: int) -> Action | None:
        """Something to say, offer, accept or pay before the next move, or None."""
        return None

    def hear(self, step: SeenStep) -> None:
        """Take note of a step. It is called for each in order, from step 0 even in mid-game."""

    def refused(self, action: Action, refusal: Refusal) -> None:
        """Take note that what `negotiate` gave was refused. The game goes on."""

    @property
    def listens(self) -> bool:
        """Whether steps need to be prepared for `hear`."""
        return type(self).hear is not Bot.hear


class RandomBot(Bot):
    """Makes any legal move."""

    def choose(self, prompt: Prompt) -> Move:
        return prompt.sample(self.random)
