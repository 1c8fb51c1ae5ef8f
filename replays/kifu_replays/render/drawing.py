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


class Figure(NamedTuple):
    """An amount of something, or with no value, a badge. The icon defaults to the label."""

    label: str
    value: str | int = ""
    icon: str = ""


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
    # Only a picture shows the rest. With figures or a size, it leaves out the note.
    icon: str = ""
    figures: tuple[Figure, ...] = ()
    tag: str = ""  # what tells it from another copy
    size: int | None = None  # how many cards it stands for
    attached: tuple["Tile", ...] = ()  # in place of `under`
    id: str = ""  # what identifies it in every row that it may move to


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
    only: Literal["", "text", "picture"] = ""  # whether just one kind of screen shows it
    look: Literal["", "cards", "tokens", "pile", "provinces"] = ""  # in a picture, if not its form
    remark: str = ""  # for a picture's legend, which explains the icons by itself


class Panel(NamedTuple):
    """A seat's side of the table, or a part that all share."""

    title: str
    rows: tuple[Row, ...] = ()
    stats: tuple[tuple[str, str | int], ...] = ()
    seat: int | None = None
    note: str = ""
    waiting: str = ""  # what the game waits for the seat to do; `boards.draw` fills it in
    badges: tuple[Figure, ...] = ()  # a picture shows them in place of the note


class Side(NamedTuple):
    """Those who fight together, with their strength and what they have brought."""

    title: str
    seats: tuple[int, ...]
    figures: tuple[Figure, ...] = ()
    tiles: tuple[Tile, ...] = ()


class Front(NamedTuple):
    """One place where sides meet. `place` is the id of the tile that is fought over."""

    title: str
    sides: tuple[Side, ...]
    place: str = ""
    active: bool = True


class Battle(NamedTuple):
    """A battle or duel that is under way. Only a picture shows it."""

    title: str
    fronts: tuple[Front, ...]


class Drawing(NamedTuple):
    """A whole board. Panels have different titles, and so do the rows of one panel."""

    status: str
    panels: tuple[Panel, ...]
    battles: tuple[Battle, ...] = ()


class Face(NamedTuple):
    """What a picture prints on a card besides its text. Its kind is also its icon."""

    kind: str = ""
    family: str = ""  # cards of one family share a colour
    cost: tuple[Figure, ...] = ()
    figures: tuple[Figure, ...] = ()


def cards(names: Iterable[str]) -> tuple[Tile, ...]:
    """Plain cards, each of which the glossary explains."""
    return tuple(Tile(name, card=name) for name in names)


def facedown(note: str = "", key: str = "") -> Tile:
    """A tile that lies face down."""
    return Tile("", note, state="hidden", key=key)


def stack(size: int, note: str = "", key: str = "") -> Tile:
    """So many cards that lie face down."""
    return Tile("", note, state="hidden", key=key, size=size)


def pile(title: str, names: Iterable[str] = (), unseen: int = 0) -> Row:
    """A stack of cards that only a picture shows, with so many more that cannot be seen."""
    tiles = cards(names) + ((stack(unseen),) if unseen else ())
    return Row(title, tiles, only="picture", look="pile")


def seat_id(seat: int) -> str:
    """The id of a seat, as something to touch."""
    return f"seat:{seat}"


def tile_id(panel: str, row: str, key: str | int) -> str:
    """The id of a tile that has none of its own, from its key or else its name."""
    return f"{panel}/{row}/{key}"
