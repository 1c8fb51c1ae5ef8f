"""How seats are told apart: by colour, and without colour by the start of their names."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from kifu_domain.kit import SeatNames, Sight, isolated
from kifu_replays.spans import Span, Spans, wrapped

# Each reads on a dark background, and under dark text.
_COLOURS = {
    "Red": "#f2777a",
    "Blue": "#6cb2f5",
    "Green": "#7fcf8b",
    "Yellow": "#f0cf65",
    "Purple": "#c79bf2",
    "White": "#e6e1d6",
}


class SeatStyle(NamedTuple):
    """A seat's name, with the initial and the colour that stand for it, and its player."""

    name: str
    initial: str
    colour: str
    player: str = ""  # its name, made safe to show


def seats_of(t: Sight) -> tuple[SeatStyle, ...]:
    names, players = SeatNames.of(t)
    return _styles(tuple(names), tuple(players))


@lru_cache(1024)
def _styles(names: tuple[str, ...], players: tuple[str, ...]) -> tuple[SeatStyle, ...]:
    spare = [colour for name, colour in _COLOURS.items() if name not in names] or ["#b0b0b0"]
    return tuple(
        SeatStyle(
            name,
            _initial(name, names),
            _COLOURS.get(name) or spare[seat % len(spare)],
            isolated(players[seat]),
        )
        for seat, name in enumerate(names)
    )


def colour_name(style: SeatStyle) -> str:
    """A seat's colour as a word, such as "red"."""
    return next((name.lower() for name, code in _COLOURS.items() if code == style.colour), "white")


def _initial(name: str, names: Sequence[str]) -> str:
    """The shortest start of a name that no other has."""
    starts = (name[:length] for length in range(1, len(name)))
    return next((s for s in starts if sum(other.startswith(s) for other in names) == 1), name)


def coloured(text: str, seats: Sequence[SeatStyle], style: str, target: int | None = None) -> Spans:
    """A sentence with each seat's name in its colour."""
    colours = {seat.name: f"{style} {seat.colour}" for seat in seats}
    parts = re.split(rf"\b({'|'.join(map(re.escape, colours))})\b", text) if seats else [text]
    return [Span(part, colours.get(part, style).strip(), target) for part in parts if part]


def paragraphs(texts: Iterable[str], width: int, seats: Sequence[SeatStyle]) -> list[Spans]:
    """Texts wrapped to a width, with each seat's name in its colour."""
    return [coloured(line, seats, "") for text in texts for line in wrapped(text, width)]
