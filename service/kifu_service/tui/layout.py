"""How a player's screen is shared between the board, the story and the desk."""

from typing import NamedTuple

from kifu_replays.render.drawing.spans import text_of
from kifu_replays.viewer.position import Position
from kifu_replays.viewer.sheet import Sheet
from kifu_service.tui import move_panel as desk
from kifu_service.tui.turn import Turn

_SHORT, _WIDE = 30, 120  # lines of a screen that has none to spare, and columns of one that has
_BARS, _DESK, _STORY, _MOST_DESK = 2, 6, 4, 14
_SEAT_LINES = 4


class Shares(NamedTuple):
    """Lines, with their edges. With no figure for the story, the viewer's own layout holds."""

    desk: int
    story: int | None
    timeline: bool


class Room:
    def __init__(self) -> None:
        self._size = (0, 0)
        self._lent = 0  # to a tall board. They stay lent, so that the screen holds still.

    def share(self, width: int, height: int, position: Position, turn: Turn | None) -> Shares:
        if height >= _SHORT:
            return Shares(min(_MOST_DESK, height // 4), None, True)
        is_back = position.step < position.last
        if width >= _WIDE:
            return Shares(_DESK - is_back, None, is_back)
        self._measure(width, height, position)
        lines, story = _DESK - (self._lent > 0), _STORY - (self._lent > 1)
        # The story has been read by the time that the player looks through the moves.
        if turn and turn.is_touched and not desk.fits(turn, width, lines - 3):
            return Shares(lines + story, 0, False)
        return Shares(3, lines + story - 4, True) if is_back else Shares(lines, story, False)

    def _measure(self, width: int, height: int, position: Position) -> None:
        if (width, height) != self._size:
            self._size, self._lent = (width, height), 0
        if self._lent < 2:
            room = max(1, height - _BARS - _DESK - _STORY)
            self._lent = max(self._lent, min(2, len(position.board(width, room)) - room))


def show_seat(board: Sheet, name: str) -> None:
    """Scroll a board that does not fit to a seat's own lines, if they are out of sight."""
    heads = (at for at, line in enumerate(board.lines) if text_of(line)[1:].startswith(f"{name} "))
    at = next(heads, 0)
    if at >= board.scroll_y + board.size.height:
        board.scroll_to(y=at + _SEAT_LINES - board.size.height, animate=False)
