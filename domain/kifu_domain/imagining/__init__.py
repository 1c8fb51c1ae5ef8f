"""Determinization: whole games, imagined from what one seat knows. docs/bots.md explains it."""

from kifu_domain.imagining.knowledge import Knowledge
from kifu_domain.imagining.model import CannotImagine

__all__ = ["CannotImagine", "Knowledge"]
