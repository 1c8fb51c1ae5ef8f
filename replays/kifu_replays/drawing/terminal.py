"""A drawing in a terminal, as fully as the room allows."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from rich.cells import cell_len

from kifu_replays.drawing.model import FIGURE, Drawing, Panel, Row
from kifu_replays.drawing.spans import (
    CHANGED,
    DIM,
    FAINT,
    MARK,
    Span,
    Spans,
    beside,
    cut,
    flowed,
    padded,
    span,
    width_of,
)
from kifu_replays.drawing.terrain import map_lines, track_lines
from kifu_replays.drawing.tiles import Keyed, Pen

_LEAST_COLUMN = 56


class Detail(NamedTuple):
    """How much is drawn."""

    rank: int  # the last rank of row that is shown
    wrap: bool = False  # a row may take more than one line
    air: bool = False  # panels have a rule over them
    boxes: int = -1  # the last rank of row whose cards are boxes
    text: int = 0  # the lines of text in a box


# From the tightest to the roomiest. Everything is named from `WHOLE` on.
WHOLE = Detail(2, wrap=True, air=True)
DETAILS = (
    Detail(0),
    Detail(1),
    Detail(1, wrap=True),
    Detail(2, wrap=True),
    WHOLE,
    WHOLE._replace(boxes=0),
    WHOLE._replace(boxes=0, text=2),
    WHOLE._replace(boxes=0, text=4),
    WHOLE._replace(boxes=1, text=4),
)


def render(drawing: Drawing, pen: Pen, width: int, height: int, whole: bool = False) -> list[Spans]:
    """The roomiest lines that fit; failing that, the tightest, or with `whole` all of it."""
    best: list[Spans] | None = None
    for detail in DETAILS[DETAILS.index(WHOLE) if whole else 0 :]:
        lines = _Layout(pen, detail).lines(drawing, width, height)
        if len(lines) > height:
            return best or lines
        best = lines
    return best or []


class _Layout(NamedTuple):
    pen: Pen
    detail: Detail

    def lines(self, drawing: Drawing, width: int, height: int) -> list[Spans]:
        """Panels one under another, and seats in two columns if that is what fits them."""
        lines = self._panels(drawing, width, 1, 0)
        if len(lines) > height and width >= 2 * _LEAST_COLUMN:
            lines = min(lines, self._panels(drawing, width, 2, 0), key=len)
        spare = height - len(lines)
        if spare > 0 and any(row.chart for panel in drawing.panels for row in panel.rows):
            return self._panels(drawing, width, 1, spare) if len(self._panels(drawing, width, 1, 0)) <= height else lines
        return lines

    def _panels(self, drawing: Drawing, width: int, columns: int, spare: int) -> list[Spans]:
        lines: list[Spans] = []
        for seated, group in groupby(drawing.panels, lambda panel: panel.seat is not None):
            panels = list(group)
            across = columns if seated else 1
            size = (width - 2 * (across - 1)) // across
            blocks = [self._panel(p, panels if seated else [p], size, spare) for p in panels]
            for start in range(0, len(blocks), across):
                lines += beside(blocks[start : start + across], size, 2) if across > 1 else blocks[start]
        return lines

    def _panel(self, panel: Panel, peers: Sequence[Panel], width: int, spare: int) -> list[Spans]:
        shown = [
            (row, tiles)
            for row, tiles in panel.keyed_rows()
            if row.rank <= self.detail.rank and (tiles or (panel.title, row.title) in self.pen.changed and self.detail.air)
        ]
        bare = panel.seat is None and not (panel.figures or panel.note)
        lines = [] if bare and not (self.detail.air and shown) else self._head(panel, peers, width)
        indent = max((cell_len(r.title) for p in peers for r in p.rows if r.rank <= self.detail.rank and r.form in ("cards", "words")), default=0) + 3
        for row, tiles in shown:
            if row.chart:
                lines += map_lines(row, tiles, self.pen, width, spare)
            elif row.form == "track":
                lines += track_lines(row, tiles, self.pen, width)
            else:
                lines += self._row(panel, row, tiles, indent, width)
        return lines

    def _head(self, panel: Panel, peers: Sequence[Panel], width: int) -> list[Spans]:
        """A panel's title and figures, which line up with those of its peers."""
        pen = self.pen
        colour = "" if panel.seat is None else pen.seats[panel.seat].colour
        size = max(cell_len(peer.title) for peer in peers) + 1
        title = padded([span(("▶" if panel.waiting else " ") + panel.title, f"bold {colour}")], size)
        items = []
        for label, value in panel.figures:
            size = max(cell_len(str(dict(peer.figures).get(label, ""))) for peer in peers)
            changed = (panel.title, FIGURE, label) in pen.changed
            shown = span(f"{MARK if changed else ' '}{value}", CHANGED if changed else "bold")
            items.append([span(label, DIM), *padded([shown], size + 1)])
        if panel.note:
            changed = (panel.title,) in pen.changed
            items.append([span(MARK * changed + panel.note, CHANGED if changed else "")])
        room = width - width_of(title) - 2
        gap = Span("  " if sum(map(width_of, items)) + 2 * len(items) - 2 <= room else " ")
        rest = flowed(items, room if self.detail.wrap else 10 * width, gap) or [[]]
        lines = [cut([*title, gap, *rest[0]], width)]
        lines += [[Span(" " * (width_of(title) + len(gap.text))), *line] for line in rest[1:]]
        if self.detail.air:
            lines[0].append(Span(" " + "─" * (width - width_of(lines[0]) - 1), FAINT))
            lines[0] = cut(lines[0], width) if width_of(lines[0]) <= width else lines[0][:-1]
        return lines

    def _row(self, panel: Panel, row: Row, tiles: Keyed, indent: int, width: int) -> list[Spans]:
        pen, detail, room = self.pen, self.detail, max(12, width - indent)
        if tiles and row.form == "cards" and row.rank <= detail.boxes:
            lines = pen.boxes(tiles, room, detail.text)
        else:
            lines = (pen.words(tiles, room) if detail.wrap else [pen.line(tiles, room)]) or [[]]
        lost_one = (panel.title, row.title) in pen.changed
        title = [Span(" "), span(MARK + row.title, CHANGED) if lost_one else span(f" {row.title}", DIM)]
        return [[*padded(title if at == 0 else [], indent), *line] for at, line in enumerate(lines)]
