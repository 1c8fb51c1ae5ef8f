"""The smart bot."""

from kifu_domain.bots import Bot
from kifu_domain.games.rising_sun.bot.evaluate import MoveEvaluator
from kifu_domain.kit import Move
from kifu_domain.prompt import Prompt

NOISE = 0.7  # the most honor that chance adds to a move's value, so that play cannot be read


class SmartBot(Bot):
    """A bot that makes the move of the highest value, give or take some noise."""

    def choose(self, prompt: Prompt) -> Move:
        if len(prompt.moves) == 1:
            return prompt.moves[0]
        evaluator, random = MoveEvaluator(prompt.table, prompt.seat), self.random.random
        return max(prompt.moves, key=lambda move: evaluator.value(move) + NOISE * random())
