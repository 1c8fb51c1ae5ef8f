"""A widget of styled lines, which are laid out afresh for its size."""

from collections.abc import Callable
from functools import lru_cache

from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.geometry import Region, Size
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip

from kifu_replays.spans import Spans

_style = lru_cache(maxsize=512)(Style.parse)


class TextPane(ScrollView, can_focus=False):
    """A pane that shows what `draw(width, height)` gives, and scrolls if that is too long."""

    DEFAULT_CSS = """
    TextPane {
        overflow: hidden auto; background: transparent;
        scrollbar-size: 1 1; scrollbar-color: $panel-lighten-3; scrollbar-background: $surface;
    }
    """

    class Clicked(Message):
        """A step's number or a card's name was clicked."""

        def __init__(self, target: int | str) -> None:
            super().__init__()
            self.target = target

    def __init__(self, draw: Callable[[int, int], list[Spans]], id: str | None = None) -> None:
        super().__init__(id=id)
        self._draw = draw
        self._base_style = Style()
        self.lines: list[Spans] = []

    def redraw(self) -> None:
        width, height = self.content_size
        if not (width and height):
            return
        lines = self._draw(width, height)
        if len(lines) > height:  # leave room for the scroll bar
            lines = self._draw(width - 1, height)
        self.virtual_size = Size(1, max(height, len(lines)))
        if lines != self.lines:
            self.lines = lines
            self.scroll_y = self.scroll_target_y = self.start_line()
        self.refresh()

    def start_line(self) -> int:
        """Where new lines are scrolled to."""
        return round(self.scroll_y)

    def on_resize(self) -> None:
        self.lines = []
        self.redraw()

    def render_lines(self, crop: Region) -> list[Strip]:
        self._base_style = self.rich_style  # it is too slow to work out for each line
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        y, base = y + self.scroll_offset.y, self._base_style
        line = self.lines[y] if y < len(self.lines) else []
        strip = Strip([Segment(part.text, base + _style(part.style)) for part in line])
        return strip.adjust_cell_length(self.content_size.width, base)

    def on_click(self, event: events.Click) -> None:
        at = event.get_content_offset(self)
        if at is None or (y := at.y + self.scroll_offset.y) >= len(self.lines):
            return
        x = at.x
        for part in self.lines[y]:
            x -= Segment(part.text).cell_length
            if x < 0:
                if part.target is not None:
                    self.post_message(self.Clicked(part.target))
                return
