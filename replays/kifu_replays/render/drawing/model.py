"""What a board is drawn with: panels, which hold figures and rows, which hold tiles.

A board says what lies where. It knows nothing of sizes, colours or what a step changed.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any, Literal, NamedTuple

# Where a part is in a drawing: its panel's title, then its row's title, then its tile's key.
Path = tuple[str, ...]
# The middle of a figure's path, in place of a row's title.
FIGURE = "#"


class Piece(NamedTuple):
    """Some of one seat's pieces of one kind, on a tile of a map or track."""

    seat: int
    sign: str  # one character
    kind: str
    number: int = 1

    @property
    def signs(self) -> str:
        return self.sign * self.number if self.number < 3 else f"{self.sign}{self.number}"


class Tile(NamedTuple):
    """A card, a region, a space or a token."""

    name: str
    note: str = ""  # a few characters, such as its cost or worth
    seat: int | None = None  # who controls it, where the panel does not say
    # "spent" is bowed or used, "hidden" face down, "lost" destroyed, and "hot" being fought over.
    state: Literal["", "spent", "hidden", "lost", "hot"] = ""
    card: str = ""  # its name in the game's glossary
    under: tuple[str, ...] = ()  # the names of what is attached to it
    pieces: tuple[Piece, ...] = ()
    key: str = ""  # what it is the same tile by from step to step, if not its name


class Chart(NamedTuple):
    """Where a map's tiles lie and how they join. Tiles are named by their place in the row."""

    places: tuple[tuple[float, float], ...]  # x and y, in any unit
    borders: tuple[tuple[int, int], ...]
    seas: tuple[tuple[str, tuple[int, ...]], ...] = ()  # each one's name and coasts


class Row(NamedTuple):
    """Tiles that belong together. A small terminal leaves out rows of rank 2, then of rank 1."""

    title: str
    tiles: tuple[Tile, ...]
    form: Literal["cards", "words", "map", "track"] = "cards"
    rank: Literal[0, 1, 2] = 0
    chart: Chart | None = None
    legend: str = ""
    inline: bool = False  # where room is short, it goes on the line of its panel's figures


class Panel(NamedTuple):
    """A seat's side of the table, or a part that all share."""

    title: str
    rows: tuple[Row, ...] = ()
    figures: tuple[tuple[str, str | int], ...] = ()
    seat: int | None = None
    note: str = ""
    waiting: str = ""  # what the game waits for the seat to do; `boards.draw` fills it in

    def keyed_rows(self) -> Iterator[tuple[Row, list[tuple[Path, Tile]]]]:
        """Each row, with the path of each of its tiles."""
        for row in self.rows:
            seen: Counter[str] = Counter()
            tiles: list[tuple[Path, Tile]] = []
            for tile in row.tiles:
                key = tile.key or tile.name
                tiles.append(((self.title, row.title, f"{key}#{seen[key]}"), tile))
                seen[key] += 1
            yield row, tiles


class Drawing(NamedTuple):
    """A whole board. Panels have different titles, and so do the rows of one panel."""

    status: str
    panels: tuple[Panel, ...]

    def check(self, seats: range) -> None:
        """Raise a `ValueError` if it names a seat that there is not."""
        tiles = [tile for panel in self.panels for row in panel.rows for tile in row.tiles]
        named = {tile.seat for tile in tiles} | {p.seat for tile in tiles for p in tile.pieces}
        if (named | {panel.seat for panel in self.panels}) - {None, *seats}:
            raise ValueError("The drawing names a seat that there is not.")

    def parts(self) -> dict[Path, Any]:
        """Everything that a step can be seen to change, by path."""
        parts: dict[Path, Any] = {}
        for panel in self.panels:
            parts[panel.title,] = panel.note
            for label, value in panel.figures:
                parts[panel.title, FIGURE, label] = value
            for _, tiles in panel.keyed_rows():
                parts.update(tiles)
        return parts


def changes(before: Drawing | None, after: Drawing) -> set[Path]:
    """The parts that are new or different, and the rows that a tile has left."""
    if before is None or not before.panels:
        return set()
    old, new = before.parts(), after.parts()
    changed = {path for path, part in new.items() if old.get(path) != part}
    return changed | {path[:2] for path in old.keys() - new.keys() if len(path) == 3}


def cards(names: Iterable[str]) -> tuple[Tile, ...]:
    """Plain cards, each of which the glossary explains."""
    return tuple(Tile(name, card=name) for name in names)


def facedown(note: str = "", key: str = "") -> Tile:
    return Tile("", note, state="hidden", key=key)
