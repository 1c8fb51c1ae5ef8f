"""The form in which each game states its promises."""

from collections.abc import Callable
from typing import NamedTuple

# What a move was to a promise: it did the thing, went against it, or let a chance go by.
DID, WENT_AGAINST, PASSED_UP = "did", "went against", "passed up"


class Meaning(NamedTuple):
    """One named promise. `read(promise, choice)` says what a move that has been shown was to it."""

    read: Callable
    is_a_deed: bool = False  # something to do, and not something to leave undone
    secret_moves: tuple[str, ...] = ()  # the kinds of sealed move that can bear on it
    # For one that holds in every battle: whether it was owed in the battle of a chance passed up.
    owed_in_battle: Callable | None = None
    # Whether a move only resists an attack that came after a step, and so does not count.
    resists: Callable | None = None


def name(value):
    return type(value).__name__


def named(values, *kinds):
    return [value for value in values if name(value) in kinds]


def forbids(offends, **more):
    """The meaning of a promise to leave something undone."""
    return Meaning(
        lambda promise, choice: WENT_AGAINST if offends(promise, choice) else None, **more
    )
