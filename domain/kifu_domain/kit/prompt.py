"""What a seat is asked, with its legal answers, made only from what that seat sees."""

from collections.abc import Sequence
from random import Random
from typing import Any

from kifu_domain.kit.common import WAITING
from kifu_domain.kit.flow import Move, Question
from kifu_domain.kit.refusal import Refusal
from kifu_domain.kit.rules import View
from kifu_domain.kit.selection import Selection
from kifu_domain.kit.sight import Sight
from kifu_domain.kit.text import listed


class Prompt:
    """A question to one seat. The first of its `moves` is the default.

    It holds until the table changes.
    """

    __slots__ = ("barred", "id", "moves", "question", "seat", "selection", "table")

    def __init__(self, table: Sight[Any], seat: int, question: Question) -> None:
        self.table, self.seat, self.question = table, seat, question
        self.id = table[WAITING][seat][0]
        self.moves: Sequence[Move] = question.moves(table, seat)
        self.selection: Selection | None = question.selection(table, seat)
        # Moves that the game allows and a secured deal does not.
        self.barred: dict[Move, Refusal] | None = None

    @property
    def text(self) -> str:
        return self.question.text(self.table, self.seat)

    @property
    def view(self) -> View:
        return self.table.rules.view(self.table)

    def sample(self, random: Random) -> Move:
        """A random legal move."""
        moves, selection = self.moves, self.selection
        if selection is None:
            return moves[int(random.random() * len(moves))]
        at = int(random.random() * (len(moves) + max(1, len(selection.items))))
        return moves[at] if at < len(moves) else selection.sample(random) or moves[0]

    def check(self, move: Move) -> None:
        """Raise a `Refusal` that says why, unless the move is legal."""
        if move in self.moves:
            return
        question, selection = self.question, self.selection
        if self.barred and move in self.barred:
            raise self.barred[move]
        if not isinstance(move, question.answers):
            kinds = listed((kind.__name__ for kind in question.answers), "or")
            raise Refusal(
                f"You are asked to {question.kind}, which takes {kinds}, "
                f"not {type(move).__name__}.",
                question.clause,
            )
        fault = f"That {type(move).__name__} is not one of the legal ways to {question.kind}."
        if selection and selection.covers(move) and not (fault := selection.fault(move)):
            return
        raise question.why_not(self.table, self.seat, move) or Refusal(fault, question.clause)
