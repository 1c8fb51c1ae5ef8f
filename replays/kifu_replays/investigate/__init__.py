"""Finding players who favour each other over many games. See docs/investigating.md."""

from kifu_replays.investigate.report import GameSummary, investigate, summarize
from kifu_replays.investigate.search import Query

__all__ = ["GameSummary", "Query", "investigate", "summarize"]
