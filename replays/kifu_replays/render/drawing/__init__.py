"""One model of a drawn board, which both the terminal and the page render."""

from kifu_replays.render.drawing.model import (
    Chart,
    Drawing,
    Panel,
    Piece,
    Row,
    Tile,
    cards,
    changes,
    facedown,
)

__all__ = ["Chart", "Drawing", "Panel", "Piece", "Row", "Tile", "cards", "changes", "facedown"]
