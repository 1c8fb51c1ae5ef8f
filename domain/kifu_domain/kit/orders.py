"""The standing orders that a game offers to players who are away (D-34)."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from kifu_domain.kit.flow import Move, Question
from kifu_domain.kit.sight import Sight


class StandingOrder(NamedTuple):
    """A way to answer one kind of question unasked.

    `pick` gets what a spectator sees, the seat, and the legal moves if everyone can tell them,
    or else none. It returns the move, or None to leave the question to the player.
    """

    text: str  # such as "Pass while my side is ahead"
    question: type[Question]
    pick: Callable[[Sight[Any], int, Sequence[Move]], Move | None]
