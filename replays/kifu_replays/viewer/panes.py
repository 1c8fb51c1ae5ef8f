"""The three panes, which share their room: the board, the story and the deals."""

from collections.abc import Callable

from textual.containers import Container

from kifu_replays.spans import Spans
from kifu_replays.viewer.pane_lines import HEADLINE_SIGNS, deal_lines, story_lines
from kifu_replays.viewer.position import Position
from kifu_replays.viewer.text_pane import TextPane

ZOOMS = ("", "board", "story", "deals")
_ZOOMED_DEAL_LINES = 500
_LEAST_SIDE_LINES = 6


class _StoryPane(TextPane):
    """The pane of the story."""

    def start_line(self) -> int:
        """The first headline, so that it shows even if its step is too long for the pane."""
        headed = (at for at, line in enumerate(self.lines) if line[0].text[-1:] in HEADLINE_SIGNS)
        return next(headed, 0)


class Panes(Container):
    """The board, story and deals panes. On a narrow screen the last two lie under the board."""

    def __init__(self, position: Callable[[], Position]) -> None:
        self.board = TextPane(self._board_lines, "board")
        self.story = _StoryPane(lambda w, h: story_lines(position(), w, h), "story")
        self.deals = TextPane(self._deal_lines, "deals")
        self.story.border_title, self.deals.border_title = "Story", "Deals"
        self.side = Container(self.story, self.deals, id="side")
        super().__init__(self.board, self.side, id="panes")
        self.zoomed = ""
        # For a screen with little room: the story alone lies under the board, in so many lines.
        self.story_lines: int | None = None
        self._position = position
        self._board_height = 0  # the most that it has needed, so that the panes hold still

    def zoom(self) -> None:
        self.zoomed = ZOOMS[(ZOOMS.index(self.zoomed) + 1) % len(ZOOMS)]
        self.redraw()

    def page(self, way: int) -> None:
        for pane in (self.board, self.story, self.deals):
            pane.scroll_relative(y=way * max(1, pane.size.height - 1), animate=False)

    def redraw(self) -> None:
        zoomed = self.zoomed
        self.set_class(bool(zoomed), "zoomed")
        self.side.display = zoomed != "board" if zoomed else self.story_lines != 0
        self.board.display = zoomed in ("", "board")
        self.story.display = zoomed in ("", "story")
        has_deals = bool(self._position().story.deals.snapshots) and self.story_lines is None
        self.deals.display = zoomed == "deals" if zoomed else has_deals
        for pane in (self.board, self.story, self.deals):
            pane.redraw()

    def on_resize(self) -> None:
        self._board_height = 0
        self.redraw()

    def _deal_lines(self, width: int, height: int) -> list[Spans]:
        return deal_lines(self._position(), width, _ZOOMED_DEAL_LINES if self.zoomed else height)

    def _board_lines(self, width: int, height: int) -> list[Spans]:
        position, room = self._position(), self.size.height
        stacked = not (self.zoomed or self.screen.has_class("wide"))
        if stacked:
            side = max(_LEAST_SIDE_LINES, room // 4)
            room = max(1, room - (side if self.story_lines is None else self.story_lines))
        lines = position.board(width, room, self.zoomed == "board")
        self._board_height = min(room, max(self._board_height, len(lines), 1))
        self.board.styles.height = self._board_height if stacked else "1fr"
        return lines
