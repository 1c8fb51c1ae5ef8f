"""The model that a game's board is drawn with: panels hold stats and rows, and rows hold tiles.

A board says what lies where. It knows nothing of sizes, colours or what a step changed. The
terminal and the page both render it. See docs/new-game.md.
"""

from collections.abc import Iterable
from typing import Literal, NamedTuple


class Piece(NamedTuple):
    """Some of one seat's pieces of one kind, on a tile of a map or track."""

    seat: int
    sign: str  # one character
    kind: str
    number: int = 1

    @property
    def signs(self) -> str:
        """Its sign, repeated or with a count: ▲▲ or ▲3."""
        return self.sign * self.number if self.number < 3 else f"{self.sign}{self.number}"


class Tile(NamedTuple):
    """A card, a region, a space or a token."""

    name: str
    note: str = ""  # a few characters, such as its cost or worth
    seat: int | None = None  # who controls it, where the panel does not say
    # "spent" is bowed or used, "hidden" is face down, and "lost" is destroyed.
    state: Literal["", "spent", "hidden", "lost", "contested"] = ""
    card: str = ""  # its name in the game's glossary
    under: tuple[str, ...] = ()  # the names of what is attached to it
    pieces: tuple[Piece, ...] = ()
    key: str = ""  # what identifies it from step to step, if not its name


class MapLayout(NamedTuple):
    """Where a map's tiles lie and how they join. A tile is named by its index in the row."""

    positions: tuple[tuple[float, float], ...]  # x and y, in any unit
    borders: tuple[tuple[int, int], ...]
    seas: tuple[tuple[str, tuple[int, ...]], ...] = ()  # each one's name and coasts


class Row(NamedTuple):
    """Tiles that belong together. A small terminal leaves out rows of rank 2, then of rank 1."""

    title: str
    tiles: tuple[Tile, ...]
    form: Literal["cards", "words", "map", "track"] = "cards"
    rank: Literal[0, 1, 2] = 0
    layout: MapLayout | None = None
    legend: str = ""
    inline: bool = False  # where room is short, it goes on the line of its panel's stats


class Panel(NamedTuple):
    """A seat's side of the table, or a part that all share."""

    title: str
    rows: tuple[Row, ...] = ()
    stats: tuple[tuple[str, str | int], ...] = ()
    seat: int | None = None
    note: str = ""
    waiting: str = ""  # what the game waits for the seat to do; `boards.draw` fills it in


class Drawing(NamedTuple):
    """A whole board. Panels have different titles, and so do the rows of one panel."""

    status: str
    panels: tuple[Panel, ...]


def cards(names: Iterable[str]) -> tuple[Tile, ...]:
    """Plain cards, each of which the glossary explains."""
    return tuple(Tile(name, card=name) for name in names)


def facedown(note: str = "", key: str = "") -> Tile:
    """A tile that lies face down."""
    return Tile("", note, state="hidden", key=key)
