"""What each move and betrayal of a finished game was worth. See docs/analysis.md."""

from kifu_replays.analysis.report import analyze

__all__ = ["analyze"]
