"""One accepted action and all that followed, whole or cut into parts by audience."""

from enum import Enum
from typing import Any, NamedTuple

from msgspec import Struct

from kifu_domain.kit.datum import Datum
from kifu_domain.kit.flow import By, Fact, Seats
from kifu_domain.kit.state import Var


class Gone(Enum):
    """A marker in place of a value, which says that the key has none."""

    GONE = "gone"


GONE = Gone.GONE


class Splice(Datum, frozen=True):
    """A change to a tuple: the old one, with `cut` items at `at` replaced by `items`."""

    at: int
    cut: int
    items: tuple[Any, ...]


# A variable, a key, the old value and the new one. Either may be GONE.
Edit = tuple[Var[Any, Any], Any, Any, Any]
# A variable's name, a key, and a value, a Splice or GONE.
Change = tuple[str, Any, Any]


class Step(NamedTuple):
    """A step as the referee takes it."""

    number: int
    by: By
    seat: int
    action: Datum
    audience: Seats  # of the action
    edits: list[Edit]
    told: list[tuple[Fact, Seats]]
    prompt_id: int = 0  # of the prompt that a move answered


class SeenStep(NamedTuple):
    """A step as one seat, the `viewer`, sees it. The action is None if it is hidden."""

    viewer: int
    number: int
    by: By
    seat: int
    action: Datum | None
    facts: list[Fact]
    changes: list[Change]


class Part(Struct, frozen=True, gc=False):
    """One audience's share of a step. Each fact comes with the count of public ones before it."""

    action: Datum | None
    changes: list[Change]
    facts: list[tuple[int, Fact]]


def splice(old: tuple[Any, ...], new: tuple[Any, ...]) -> Any:
    """The shorter way to store `new`: itself, or how it differs from `old`."""
    shorter = min(len(old), len(new))
    start = shorter if old[:shorter] == new[:shorter] else 0
    while start < shorter and old[start] == new[start]:
        start += 1
    end = 0
    while end < shorter - start and old[-1 - end] == new[-1 - end]:
        end += 1
    if start + end == 0:
        return new
    return Splice(start, len(old) - start - end, new[start : len(new) - end])
