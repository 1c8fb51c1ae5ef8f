"""The base class of bots that search."""

from kifu_domain.engine.referee import Referee
from kifu_domain.imagining import Knowledge
from kifu_domain.kit import Sight
from kifu_domain.kit.bot import Bot
from kifu_domain.kit.step import SeenStep


class ImaginingBot(Bot):
    """A bot that remembers what its seat has seen, and can imagine whole games that fit it."""

    thinks = True

    def __init__(self, seed: int | None = None) -> None:
        super().__init__(seed)
        self.knowledge = Knowledge()

    def hear(self, step: SeenStep) -> None:
        self.knowledge.hear(step)

    def imagine(self, t: Sight) -> Referee:
        """A new guess at the whole of the table that the bot is shown, or `CannotImagine`."""
        return self.knowledge.imagine(t, self.random)
