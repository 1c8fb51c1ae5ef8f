"""Versions of the rules. A game ends under those that it began with."""

from typing import NamedTuple

# The version of the rules that all games share: deals, seating and the arbiter's powers.
SHARED_VERSION = 2


class Revision(NamedTuple):
    """A change to the rules, and the version that brought it. `t.follows(revision)` tests for it.

    A game declares each of its changes once, and tests for it in one place.
    """

    version: int
    shared: bool = False  # whether it is a version of the shared rules, and not of the game's
