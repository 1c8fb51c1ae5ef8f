"""A drawing in a terminal, as fully as the room allows."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import cache
from itertools import groupby
from typing import NamedTuple

from rich.cells import cell_len

from kifu_domain.kit import Sight
from kifu_replays.render import boards
from kifu_replays.render.diff import STAT, Keyed, changes, keyed_rows
from kifu_replays.render.drawing import Drawing, Panel, Row
from kifu_replays.render.seats import seats_of
from kifu_replays.render.styles import CHANGED, DIM, FAINT, MARK
from kifu_replays.render.terminal.maps import map_lines, track_lines
from kifu_replays.render.terminal.tiles import TileRenderer
from kifu_replays.spans import (
    Span,
    Spans,
    beside,
    cut,
    flowed,
    padded,
    shortened,
    span,
    text_of,
    width_of,
)

_LEAST_COLUMN, _LEAST_INLINE, _LEAST_NAME = 56, 9, 7


class Detail(NamedTuple):
    """A level of detail: how much of a drawing is shown, and how loosely."""

    rank: int  # the last rank of row that is shown
    tall: int = 2  # the lines that a region of a map takes
    wrap: bool = False  # a row takes as many lines as it needs
    max_lines: int = 1  # if it may not, the lines that it is shortened to
    ruled: bool = False  # panels have a rule over them
    gap: bool = False  # and an empty line between them
    boxes: int = 0  # 1 draws the main shared cards as boxes, 2 the seats' too, 3 those of rank 1
    text: int = 2  # the lines of text in a box
    players: bool = True  # seats have their players' names beside them


# From the tightest to the roomiest.
_RULED = Detail(2, 4, wrap=True, ruled=True)
DETAILS = (
    Detail(0, players=False),
    Detail(0),
    Detail(0, max_lines=2),
    Detail(0, max_lines=3),
    Detail(0, wrap=True),
    Detail(1, wrap=True),
    Detail(1, 3, wrap=True),
    Detail(1, 4, wrap=True),
    _RULED._replace(rank=1),
    _RULED._replace(rank=1, boxes=1),
    _RULED,
    _RULED._replace(gap=True),
    _RULED._replace(boxes=1),
    _RULED._replace(boxes=2, rank=1),
    _RULED._replace(boxes=2),
    _RULED._replace(boxes=2, text=4, gap=True),
    _RULED._replace(boxes=3, text=6, gap=True),
)


def render(
    drawing: Drawing, renderer: TileRenderer, width: int, height: int, whole: bool = False
) -> list[Spans]:
    """The roomiest lines that fit; failing that, the tightest, or with `whole` all of it."""
    details = [d for d in DETAILS if d.rank == 2] if whole else DETAILS

    @cache
    def lines(at: int) -> list[Spans]:
        return _Layout(renderer, details[at]).lines(drawing, width, height)

    # A roomier layout is nearly always longer, and what bisection finds always fits.
    too_long = bisect_left(range(len(details)), True, lo=1, key=lambda at: len(lines(at)) > height)
    return lines(too_long - 1)


def board_text(t: Sight, width: int, before: Sight | None = None) -> str:
    """A table's whole board as plain text, with marks on what has changed since `before`."""
    drawing = boards.draw(t)
    changed = changes(None if before is None else boards.draw(before), drawing)
    lines = render(drawing, TileRenderer(seats_of(t), changed), width, 0, whole=True)
    return "\n".join(map(text_of, lines))


class _Layout(NamedTuple):
    """Lays a drawing out at one level of detail."""

    renderer: TileRenderer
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
                abreast = blocks[start : start + across]
                lines += [[]] if self.detail.gap and lines and abreast[0] else []
                lines += beside(abreast, size, 2) if across > 1 else abreast[0]
        return lines

    def _is_titled(self, row: Row) -> bool:
        return row.rank <= self.detail.rank and row.form in ("cards", "words")

    def _panel(self, panel: Panel, peers: Sequence[Panel], width: int, indent: int) -> list[Spans]:
        renderer, detail = self.renderer, self.detail
        shown = [
            (row, tiles) for row, tiles in keyed_rows(panel) if tiles and row.rank <= detail.rank
        ]
        bare = panel.seat is None and not (panel.stats or panel.note)
        lines = [] if bare and not (detail.ruled and shown) else self._head(panel, peers, width)
        for row, tiles in shown:
            room = width - width_of(lines[0]) - 2 if len(lines) == 1 else 0
            if row.layout:
                lines += map_lines(row, tiles, renderer, width, detail.tall)
            elif row.form == "track":
                lines += track_lines(row, tiles, renderer, width, detail.tall)
            elif row.inline and self._goes_inline(tiles, room):
                lines[0] += [Span("  "), *renderer.line(tiles, room)]
            else:
                lines += self._row(panel, row, tiles, indent, width)
        return lines

    def _goes_inline(self, tiles: Keyed, room: int) -> bool:
        if self.detail.ruled or room < _LEAST_INLINE:
            return False
        return not self.detail.wrap or len(self.renderer.words(tiles, room)) == 1

    def _head(self, panel: Panel, peers: Sequence[Panel], width: int) -> list[Spans]:
        """A panel's title, and its stats, which line up with those of its peers."""
        renderer, detail = self.renderer, self.detail
        colour = "" if panel.seat is None else renderer.seats[panel.seat].colour
        size = max(cell_len(peer.title) for peer in peers) + 2
        sign = "▶" if panel.waiting else " "
        title = padded([span(sign + panel.title, f"bold {colour}".strip())], size)
        items = []
        for label, value in panel.stats:
            digits = max(cell_len(str(dict(peer.stats).get(label, ""))) for peer in peers)
            changed = (panel.title, STAT, label) in renderer.changed
            shown = span(f"{MARK if changed else ' '}{value}", CHANGED if changed else "bold")
            items.append([span(label, DIM), *padded([shown], digits + 1)])
        if longest := max(cell_len(peer.note) for peer in peers):
            changed = bool(panel.note) and (panel.title,) in renderer.changed
            note = span((MARK if changed else " ") + panel.note, CHANGED if changed else "")
            items.append([note] if detail.ruled else padded([note], min(longest + 1, width // 2)))
        gap = Span("  " if width >= 96 else " ")
        spare = width - size - sum(width_of([*item, gap]) for item in items)
        share = max(_LEAST_NAME, width // 6)
        title += self._player(panel, peers, share if detail.wrap else min(share, spare))
        size = width_of(title)
        rest = flowed(items, width - size if detail.wrap else 10 * width, gap) or [[]]
        lines = [cut([*title, *rest[0]], width), *([Span(" " * size), *line] for line in rest[1:])]
        rule = width - width_of(lines[0]) - 2
        if detail.ruled and rule > 0:
            asked = f" ▶ to {panel.waiting}" if 0 < len(panel.waiting) < rule - 8 else ""
            lines[0] += [Span(" " + "─" * (rule - len(asked)), FAINT), span(asked, DIM)]
        return lines

    def _player(self, panel: Panel, peers: Sequence[Panel], room: int) -> Spans:
        """The name of a panel's player, in a column as wide as its peers' names and the room."""
        seats = self.renderer.seats
        names = {peer.seat: seats[peer.seat].player for peer in peers if peer.seat is not None}
        size = min(room - len("() "), max(map(cell_len, names.values()), default=0))
        if not size or room < _LEAST_NAME or not self.detail.players:
            return []
        name = shortened(names[panel.seat], size) if panel.seat in names else ""
        return padded([span(f"({name})" if name else "", DIM)], size + len("() "))

    def _row(self, panel: Panel, row: Row, tiles: Keyed, indent: int, width: int) -> list[Spans]:
        renderer, detail, room = self.renderer, self.detail, max(12, width - indent)
        level = row.rank if panel.seat is None else row.rank + 1
        if row.form == "cards" and row.rank < 2 and detail.boxes > level:
            lines = renderer.boxes(tiles, room, detail.text)
        else:
            lines = renderer.words(tiles, room)
            if not detail.wrap and len(lines) > detail.max_lines:
                each = -(-len(tiles) // detail.max_lines)
                starts = range(0, len(tiles), each)
                lines = [renderer.line(tiles[at : at + each], room) for at in starts]
        if row.rank == 2:
            lines = [[part._replace(style=part.style or DIM) for part in line] for line in lines]
        lost_one = (panel.title, row.title) in renderer.changed
        title = span(MARK + row.title, CHANGED) if lost_one else span(f" {row.title}", DIM)
        first = [Span(" "), title]
        return [[*padded([] if at else first, indent), *line] for at, line in enumerate(lines)]
