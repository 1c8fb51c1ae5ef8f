"""Games in process, with no server. docs/bots.md shows them in use."""

from kifu_sim.game import Game, Result
from kifu_sim.selecting import PartialMove

__all__ = ["Game", "PartialMove", "Result"]
