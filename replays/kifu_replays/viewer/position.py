"""The step of a replay that the viewer shows."""

from collections.abc import Mapping
from functools import cached_property

from kifu_domain.kit import Sight
from kifu_replays.render import boards
from kifu_replays.render.diff import changes
from kifu_replays.render.drawing import Drawing
from kifu_replays.render.seats import SeatStyle, seats_of
from kifu_replays.render.terminal.layout import render
from kifu_replays.render.terminal.tiles import TileRenderer
from kifu_replays.spans import Spans
from kifu_replays.story import Story


class Position:
    """One step of a story, with its table and its board, each worked out when first needed."""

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
    def seats(self) -> tuple[SeatStyle, ...]:
        return seats_of(self.table)

    @cached_property
    def drawing(self) -> Drawing:
        return boards.draw(self.table)

    @cached_property
    def renderer(self) -> TileRenderer:
        before = boards.draw(self.story.replay.at(self.since)) if self.since >= 0 else None
        return TileRenderer(self.seats, changes(before, self.drawing), self._card_summary)

    def board(self, width: int, height: int, whole: bool = False) -> list[Spans]:
        """The board's lines, laid out once for each size."""
        if (size := (width, height, whole)) not in self._boards:
            self._boards[size] = render(self.drawing, self.renderer, *size)
        return self._boards[size]

    def _card_summary(self, card: str) -> str:
        return boards.card_summary(self.table.rules, self.glossary.get(card, ""))
