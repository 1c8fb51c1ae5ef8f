"""How a player's screen is divided between the board, the story and the move panel."""

from typing import NamedTuple

from kifu_replays.spans import text_of
from kifu_replays.viewer.position import Position
from kifu_replays.viewer.text_pane import TextPane
from kifu_service.tui import move_panel
from kifu_service.tui.move_chooser import MoveChooser

_SHORT, _WIDE = 30, 120  # lines of a screen that has none to spare, and columns of one that has
_BARS, _PANEL, _STORY, _MOST_PANEL = 2, 6, 4, 14
_SEAT_LINES = 4


class Heights(NamedTuple):
    """The lines of each part, borders included. With None for the story, the viewer decides."""

    panel: int
    story: int | None
    timeline: bool


class ScreenLayout:
    """Chooses the `Heights` for a screen's size and for what it shows."""

    def __init__(self) -> None:
        self._size = (0, 0)
        self._board_extra = 0  # lines given to a tall board, and kept so the screen holds still

    def heights(
        self, width: int, height: int, position: Position, chooser: MoveChooser | None
    ) -> Heights:
        if height >= _SHORT:
            return Heights(min(_MOST_PANEL, height // 4), None, True)
        is_back = position.step < position.last
        if width >= _WIDE:
            return Heights(_PANEL - is_back, None, is_back)
        self._measure(width, height, position)
        lines, story = _PANEL - (self._board_extra > 0), _STORY - (self._board_extra > 1)
        # The story has been read by the time that the player looks through the moves.
        if chooser and chooser.is_touched and not move_panel.fits(chooser, width, lines - 3):
            return Heights(lines + story, 0, False)
        return Heights(3, lines + story - 4, True) if is_back else Heights(lines, story, False)

    def _measure(self, width: int, height: int, position: Position) -> None:
        if (width, height) != self._size:
            self._size, self._board_extra = (width, height), 0
        if self._board_extra < 2:
            room = max(1, height - _BARS - _PANEL - _STORY)
            self._board_extra = max(
                self._board_extra, min(2, len(position.board(width, room)) - room)
            )


def show_seat(board: TextPane, name: str) -> None:
    """Scroll a board that does not fit to a seat's own lines, if they are out of sight."""
    heads = (at for at, line in enumerate(board.lines) if text_of(line)[1:].startswith(f"{name} "))
    at = next(heads, 0)
    if at >= board.scroll_y + board.size.height:
        board.scroll_to(y=at + _SEAT_LINES - board.size.height, animate=False)
