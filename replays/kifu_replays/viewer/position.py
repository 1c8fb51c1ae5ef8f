"""Where the viewer stands in a replay, and what is to be seen there."""

from collections.abc import Mapping
from functools import cached_property

from kifu_domain.kit import Sight
from kifu_replays.render import boards
from kifu_replays.render.drawing import Drawing, changes
from kifu_replays.render.drawing.seats import Seat, seats_of
from kifu_replays.render.drawing.spans import Spans
from kifu_replays.render.drawing.terminal import render
from kifu_replays.render.drawing.tiles import Pen
from kifu_replays.story import Story


class Position:
    """One step through one viewer's eyes."""

    def __init__(self, story: Story, step: int, glossary: Mapping[str, str]) -> None:
        self.story, self.step, self.glossary = story, step, glossary
        self.since = step - 1  # the board marks what differs from this step's
        self._boards: dict[tuple[int, int, bool], list[Spans]] = {}

    @property
    def last(self) -> int:
        return len(self.story.told) - 1

    @cached_property
    def table(self) -> Sight:
        return self.story.replay.at(self.step)

    @cached_property
    def seats(self) -> tuple[Seat, ...]:
        return seats_of(self.table)

    @cached_property
    def drawing(self) -> Drawing:
        return boards.draw(self.table)

    @cached_property
    def pen(self) -> Pen:
        before = boards.draw(self.story.replay.at(self.since)) if self.since >= 0 else None
        return Pen(self.seats, changes(before, self.drawing), self._gist)

    def board(self, width: int, height: int, whole: bool = False) -> list[Spans]:
        """The board's lines, laid out once for each size."""
        if (size := (width, height, whole)) not in self._boards:
            self._boards[size] = render(self.drawing, self.pen, *size)
        return self._boards[size]

    def _gist(self, card: str) -> str:
        return boards.gist(self.table.rules.name, self.glossary.get(card, ""))
