"""How seats are told apart: by colour, and without colour by the start of their names."""

from collections.abc import Sequence
from typing import NamedTuple

from kifu_domain.kit import Sight

# Each reads on a dark ground, and under dark text.
_COLOURS = {
    "Red": "#f2777a",
    "Blue": "#6cb2f5",
    "Green": "#7fcf8b",
    "Yellow": "#f0cf65",
    "Purple": "#c79bf2",
    "White": "#e6e1d6",
}


class Seat(NamedTuple):
    name: str
    initial: str
    colour: str


def seats_of(t: Sight) -> tuple[Seat, ...]:
    names = [t.name(seat) for seat in t.seats]
    spare = [colour for name, colour in _COLOURS.items() if name not in names] or ["#b0b0b0"]
    return tuple(
        Seat(name, _initial(name, names), _COLOURS.get(name) or spare[seat % len(spare)])
        for seat, name in enumerate(names)
    )


def _initial(name: str, names: Sequence[str]) -> str:
    """The shortest start of a name that no other has."""
    starts = (name[:length] for length in range(1, len(name)))
    return next((s for s in starts if sum(other.startswith(s) for other in names) == 1), name)
