"""The values that a game's variables and tasks can hold, beyond what their types say."""

from collections.abc import Container, Mapping
from typing import Any, NamedTuple

LARGEST = 2**31 - 1  # either side of zero, for a number that has no other range
COUNTS = range(100_001)  # of coins, pieces and the like


class Ranges(NamedTuple):
    """What a fork's position may hold. Each item of a tuple is held to its range, and None passes.

    `keys` and `values` go by variable. `fields` go by "Class.field", or by "field" for every datum
    that has one, and take the place of an annotation's bounds.
    """

    keys: Mapping[Any, Container[Any]] = {}
    values: Mapping[Any, Container[Any]] = {}
    fields: Mapping[str, Container[Any]] = {}
