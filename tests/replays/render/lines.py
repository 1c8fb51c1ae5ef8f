"""A drawing as the text that a terminal shows."""

from kifu_replays.render.seats import SeatStyle
from kifu_replays.render.terminal.layout import render
from kifu_replays.render.terminal.tiles import TileRenderer
from kifu_replays.spans import text_of, width_of

SEATS = (SeatStyle("Red", "R", "#ff0000"), SeatStyle("Blue", "B", "#0000ff"))


def text(drawing, width=80, height=15, changed=(), seats=SEATS):
    lines = render(drawing, TileRenderer(seats, changed), width, height)
    assert max(map(width_of, lines)) <= width
    return "\n".join(map(text_of, lines))
