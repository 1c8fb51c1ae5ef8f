"""A person's progress through one prompt."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from kifu_domain import deals
from kifu_domain.kit import Move, Refusal, counted, plain
from kifu_domain.prompt import Prompt


class MoveRow(NamedTuple):
    """A listed move, or else the item of the prompt's selection that has the index `item`."""

    label: str
    move: Move | None = None
    item: int = -1


class MoveChooser:
    """A prompt's rows, the cursor among them, and the items ticked so far."""

    def __init__(self, prompt: Prompt, earlier: "MoveChooser | None" = None) -> None:
        """Talk and deals remake a prompt. What was chosen in the `earlier` one is kept."""
        self.prompt, selection = prompt, prompt.selection
        self.rows = [MoveRow(plain(move.label(prompt.table)), move) for move in prompt.moves]
        if selection:
            labels = map(selection.label, selection.items)
            self.rows += [MoveRow(plain(label), None, item) for item, label in enumerate(labels)]
        self.cursor = 0
        self.ticked: list[int] = []  # items' indexes, in the order of their ticking
        self.is_touched = False  # whether the player has begun to look through the rows
        self._digits = ""
        if earlier and earlier.prompt.id == prompt.id:
            self.is_touched, self._digits = earlier.is_touched, earlier._digits
            self.cursor = self.rows.index(earlier.row) if earlier.row in self.rows else 0
            if earlier.items == self.items:
                self.ticked = earlier.ticked

    @property
    def row(self) -> MoveRow:
        return self.rows[self.cursor]

    @property
    def items(self) -> Sequence[object]:
        return list(self.prompt.selection.items) if self.prompt.selection else ()

    def point_at(self, row: int) -> None:
        self.cursor, self.is_touched, self._digits = row % len(self.rows), True, ""

    def type_digit(self, digit: str) -> None:
        """Go to the row of that number. A second digit extends the first, if that is a row."""
        for digits in (self._digits + digit, digit):
            if 0 < int(digits) <= len(self.rows):
                self.point_at(int(digits) - 1)
                self._digits = digits
                return

    def tick(self) -> str:
        """Tick or clear the item at the cursor, or say why not. Others of its group are cleared."""
        selection, item, self._digits = self.prompt.selection, self.row.item, ""
        if selection is None or item < 0:
            return "Enter plays that move."
        if item in self.ticked:
            self.ticked.remove(item)
            return ""
        groups = selection.groups
        kept = [each for each in self.ticked if not (groups and groups[each] == groups[item])]
        if selection.most == 1:
            kept = []
        if len(kept) >= selection.most:
            return f"That would be more than {selection.most}: clear one first."
        self.ticked = [*kept, item]
        return ""

    @property
    def move(self) -> Move | None:
        """What would be played now: the move at the cursor, or on an item, all that is ticked."""
        selection = self.prompt.selection
        if selection is None or self.row.move is not None:
            return self.row.move
        indexes = self.ticked if selection.ordered else sorted(self.ticked)
        return selection.move([selection.items[item] for item in indexes]) if indexes else None

    @property
    def limits(self) -> str:
        """The selection's limits, and how far the ticks have got."""
        selection = self.prompt.selection
        if selection is None:
            return ""
        least, most, count = selection.least, selection.most, len(selection.items)
        if selection.weights:
            total = sum(selection.weights[item] for item in self.ticked)
            return f"enough for {selection.need} ({total} so far)"
        span = f"{least} to {most}" if least > 1 else f"up to {most}"
        wanted = str(most) if least == most else "any" if least <= 1 and most >= count else span
        order = ", in order" if selection.ordered else ""
        so_far = f" ({len(self.ticked)} so far)" if self.ticked else ""
        return f"{wanted} of {'these ' if count > 1 else ''}{count}{order}{so_far}"

    def fault(self, move: Move) -> str:
        """Why a move cannot be played, or nothing."""
        selection = self.prompt.selection
        if selection and move not in self.prompt.moves and len(self.ticked) < selection.least:
            return f"Tick {counted(selection.least - len(self.ticked), 'more item')} with Space."
        try:
            self.prompt.check(move)
        except Refusal as refusal:
            return str(refusal)
        return ""

    def cautions(self, move: Move) -> list[deals.Caution]:
        """The player's own promises that a legal move goes against."""
        if move in self.prompt.moves:
            return self._warnings.get(move, [])
        return deals.cautions(self.prompt, move)

    @cached_property
    def _warnings(self) -> dict[Move, list[deals.Caution]]:
        return deals.warnings(self.prompt)
