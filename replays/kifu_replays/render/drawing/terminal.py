"""A drawing in a terminal, as fully as the room allows."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import cache
from itertools import groupby
from typing import NamedTuple

from rich.cells import cell_len

from kifu_replays.render.drawing.model import FIGURE, Drawing, Panel, Row
from kifu_replays.render.drawing.spans import (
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
from kifu_replays.render.drawing.terrain import map_lines, track_lines
from kifu_replays.render.drawing.tiles import Keyed, Pen

_LEAST_COLUMN, _LEAST_INLINE = 56, 9


class Detail(NamedTuple):
    """How much is drawn."""

    rank: int  # the last rank of row that is shown
    tall: int = 2  # the lines that a region of a map takes
    wrap: bool = False  # a row takes as many lines as it needs
    folds: int = 1  # if it may not, the lines that it is shortened to
    air: bool = False  # panels have a rule over them
    gap: bool = False  # and an empty line between them
    boxes: int = 0  # 1 draws the main shared cards as boxes, 2 the seats' too, 3 those of rank 1
    text: int = 2  # the lines of text in a box


# From the tightest to the roomiest.
_AIRY = Detail(2, 4, wrap=True, air=True)
DETAILS = (
    Detail(0),
    Detail(0, folds=2),
    Detail(0, folds=3),
    Detail(0, wrap=True),
    Detail(1, wrap=True),
    Detail(1, 3, wrap=True),
    Detail(1, 4, wrap=True),
    _AIRY._replace(rank=1),
    _AIRY._replace(rank=1, boxes=1),
    _AIRY,
    _AIRY._replace(gap=True),
    _AIRY._replace(boxes=1),
    _AIRY._replace(boxes=2, rank=1),
    _AIRY._replace(boxes=2),
    _AIRY._replace(boxes=2, text=4, gap=True),
    _AIRY._replace(boxes=3, text=6, gap=True),
)


def render(drawing: Drawing, pen: Pen, width: int, height: int, whole: bool = False) -> list[Spans]:
    """The roomiest lines that fit; failing that, the tightest, or with `whole` all of it."""
    details = [d for d in DETAILS if d.rank == 2] if whole else DETAILS

    @cache
    def lines(at: int) -> list[Spans]:
        return _Layout(pen, details[at]).lines(drawing, width, height)

    # A roomier layout is nearly always longer, and what bisection finds always fits.
    too_long = bisect_left(range(len(details)), True, lo=1, key=lambda at: len(lines(at)) > height)
    return lines(too_long - 1)


class _Layout(NamedTuple):
    pen: Pen
    detail: Detail

    def lines(self, drawing: Drawing, width: int, height: int) -> list[Spans]:
        """Panels one under another, and seats in two columns if that is what fits them."""
        lines = self._panels(drawing, width, 1)
        if len(lines) > height > 0 and width >= 2 * _LEAST_COLUMN:
            return min(lines, self._panels(drawing, width, 2), key=len)
        return lines

    def _panels(self, drawing: Drawing, width: int, columns: int) -> list[Spans]:
        lines: list[Spans] = []
        for seated, group in groupby(drawing.panels, lambda panel: panel.seat is not None):
            panels = list(group)
            across = columns if seated else 1
            size = (width - 2 * (across - 1)) // across
            rows = [row for panel in panels for row in panel.rows if self._is_titled(row)]
            indent = min(size // 3, max((cell_len(row.title) for row in rows), default=0) + 3)
            blocks = [self._panel(p, panels if seated else [p], size, indent) for p in panels]
            for start in range(0, len(blocks), across):
                shelf = blocks[start : start + across]
                lines += [[]] * bool(self.detail.gap and lines and shelf[0])
                lines += beside(shelf, size, 2) if across > 1 else shelf[0]
        return lines

    def _is_titled(self, row: Row) -> bool:
        return row.rank <= self.detail.rank and row.form in ("cards", "words")

    def _panel(self, panel: Panel, peers: Sequence[Panel], width: int, indent: int) -> list[Spans]:
        pen, detail = self.pen, self.detail
        shown = [
            (row, tiles) for row, tiles in panel.keyed_rows() if tiles and row.rank <= detail.rank
        ]
        bare = panel.seat is None and not (panel.figures or panel.note)
        lines = [] if bare and not (detail.air and shown) else self._head(panel, peers, width)
        for row, tiles in shown:
            room = width - width_of(lines[0]) - 2 if len(lines) == 1 else 0
            if row.chart:
                lines += map_lines(row, tiles, pen, width, detail.tall)
            elif row.form == "track":
                lines += track_lines(row, tiles, pen, width, detail.tall)
            elif row.inline and self._goes_inline(tiles, room):
                lines[0] += [Span("  "), *pen.line(tiles, room)]
            else:
                lines += self._row(panel, row, tiles, indent, width)
        return lines

    def _goes_inline(self, tiles: Keyed, room: int) -> bool:
        if self.detail.air or room < _LEAST_INLINE:
            return False
        return not self.detail.wrap or len(self.pen.words(tiles, room)) == 1

    def _head(self, panel: Panel, peers: Sequence[Panel], width: int) -> list[Spans]:
        """A panel's title, and its figures, which line up with those of its peers."""
        pen, detail = self.pen, self.detail
        colour = "" if panel.seat is None else pen.seats[panel.seat].colour
        size = max(cell_len(peer.title) for peer in peers) + 2
        sign = "▶" if panel.waiting else " "
        title = padded([span(sign + panel.title, f"bold {colour}".strip())], size)
        items = []
        for label, value in panel.figures:
            digits = max(cell_len(str(dict(peer.figures).get(label, ""))) for peer in peers)
            changed = (panel.title, FIGURE, label) in pen.changed
            shown = span(f"{MARK if changed else ' '}{value}", CHANGED if changed else "bold")
            items.append([span(label, DIM), *padded([shown], digits + 1)])
        if longest := max(cell_len(peer.note) for peer in peers):
            changed = bool(panel.note) and (panel.title,) in pen.changed
            note = span((MARK if changed else " ") + panel.note, CHANGED if changed else "")
            items.append([note] if detail.air else padded([note], min(longest + 1, width // 2)))
        gap = Span("  " if width >= 96 else " ")
        rest = flowed(items, width - size if detail.wrap else 10 * width, gap) or [[]]
        lines = [cut([*title, *rest[0]], width), *([Span(" " * size), *line] for line in rest[1:])]
        rule = width - width_of(lines[0]) - 2
        if detail.air and rule > 0:
            asked = f" ▶ to {panel.waiting}" if 0 < len(panel.waiting) < rule - 8 else ""
            lines[0] += [Span(" " + "─" * (rule - len(asked)), FAINT), span(asked, DIM)]
        return lines

    def _row(self, panel: Panel, row: Row, tiles: Keyed, indent: int, width: int) -> list[Spans]:
        pen, detail, room = self.pen, self.detail, max(12, width - indent)
        if (
            row.form == "cards"
            and detail.boxes > row.rank + (panel.seat is not None)
            and row.rank < 2
        ):
            lines = pen.boxes(tiles, room, detail.text)
        else:
            lines = pen.words(tiles, room)
            if not detail.wrap and len(lines) > detail.folds:
                each = -(-len(tiles) // detail.folds)
                lines = [pen.line(tiles[at : at + each], room) for at in range(0, len(tiles), each)]
        if row.rank == 2:
            lines = [[part._replace(style=part.style or DIM) for part in line] for line in lines]
        lost_one = (panel.title, row.title) in pen.changed
        title = span(MARK + row.title, CHANGED) if lost_one else span(f" {row.title}", DIM)
        first = [Span(" "), title]
        return [[*padded([] if at else first, indent), *line] for at, line in enumerate(lines)]
