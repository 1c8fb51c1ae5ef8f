"""Maps and tracks in a terminal."""

from collections.abc import Sequence

from kifu_replays.render.drawing.model import Chart, Path, Row, Tile
from kifu_replays.render.drawing.spans import (
    ACCENT,
    DIM,
    FAINT,
    Span,
    Spans,
    cut,
    flowed,
    padded,
    span,
    width_of,
    wrapped,
)
from kifu_replays.render.drawing.tiles import GAP, Keyed, Pen

SEA = "#5fb3c4"
_NARROWEST, _WIDEST = 12, 26
Cell = tuple[int, int]


def map_lines(row: Row, tiles: Keyed, pen: Pen, width: int, tall: int) -> list[Spans]:
    """A grid of regions, each `tall` lines high: 2 bare, 3 in a box, 4 with a gap under it.

    A map that is no such grid is a list, and borders that the grid cannot show are named.
    """
    chart = row.chart
    assert chart is not None
    xs, ys = (sorted({place[axis] for place in chart.places}) for axis in (0, 1))
    cells = [(xs.index(x), ys.index(y)) for x, y in chart.places]
    size = min(_WIDEST, width // max(1, len(xs)))
    if size < _NARROWEST or len(set(cells)) < len(cells):
        items = ([*pen.word(*keyed), Span(" "), *pen.pieces(keyed[1].pieces)] for keyed in tiles)
        return flowed(items, width, GAP)
    joined = {frozenset((cells[a], cells[b])) for a, b in chart.borders}
    at = {cell: number for number, cell in enumerate(cells)}
    lines: list[Spans] = []
    for y in range(len(ys)):
        band: list[Spans] = [[] for _ in range(tall)]
        for x in range(len(xs)):
            block: Sequence[Spans] = [[]] * tall
            if (x, y) in at:
                near = ((x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y))
                ways = [frozenset(((x, y), other)) in joined for other in near]
                draw = _bare if tall == 2 else _boxed
                block = draw(*tiles[at[x, y]], _coast(chart, at[x, y]), ways, pen, size)
            for line, part in zip(band, block, strict=False):
                line += padded(part, size)
        lines += band
    if tall == 4:
        lines.pop()
    far = [
        f"{tiles[a][1].name}–{tiles[b][1].name}"
        for a, b in chart.borders
        if abs(cells[a][0] - cells[b][0]) + abs(cells[a][1] - cells[b][1]) > 1
    ]
    notes = [f"Also joined: {', '.join(far)}"] if far else []
    if tall > 2:
        seas = ", ".join(f"≈{name[:1]} {name}" for name, _ in chart.seas)
        notes.append(" · ".join(filter(None, (row.legend, seas))))
    return lines + [
        [Span(f" {text}", FAINT)] for note in notes for text in wrapped(note, width - 1)
    ]


def _coast(chart: Chart, number: int) -> Spans:
    seas = "".join(name[:1] for name, coasts in chart.seas if number in coasts)
    return [span(f"≈{seas}", SEA)] if seas else []


def _bare(
    path: Path, tile: Tile, coast: Spans, ways: list[bool], pen: Pen, size: int
) -> list[Spans]:
    _, right, down, _ = ways
    name = cut([Span(" "), *pen.word(path, tile), *coast], size)
    rest = size - width_of(name)
    road = Span(" " + "─" * (rest - 1) if right and rest > 1 else "", FAINT)
    return [[*name, road], [Span(" │ " if down else "   ", FAINT), *pen.pieces(tile.pieces)]]


def _boxed(
    path: Path, tile: Tile, coast: Spans, ways: list[bool], pen: Pen, size: int
) -> list[Spans]:
    up, right, down, left = ways
    style = FAINT if tile.seat is None else pen.seats[tile.seat].colour
    style = ACCENT if tile.state == "hot" else style
    inner, pieces = size - 3 - (size > 18), pen.pieces(tile.pieces)

    def edge(corners: str, label: Spans, way: str) -> Spans:
        label = cut(label, inner)
        rule = "".join(way if at == inner // 2 else "─" for at in range(width_of(label), inner))
        return [Span(corners[0], style), *label, Span(rule + corners[1], style)]

    middle = [
        Span("┤" if left else "│", style),
        *padded([Span(" " * (width_of(pieces) < inner)), *pieces], inner),
        Span("├" if right else "│", style),
        Span("─" * (size - inner - 2) * right, FAINT),
    ]
    return [
        edge("╭╮", pen.word(path, tile), "┴" if up else "─"),
        middle,
        edge("╰╯", coast, "┬" if down else "─"),
        [Span(" " * (1 + inner // 2) + "│" * down, FAINT)],
    ]


def track_lines(row: Row, tiles: Keyed, pen: Pen, width: int, tall: int) -> list[Spans]:
    """Spaces from left to right, with the pawns under them: on one line, or a lane a seat."""
    lanes = tall > 3
    columns = []
    for path, tile in tiles:
        pawns = _lanes(tile, pen) if lanes else [_pawns(tile, pen)]
        columns.append((path, tile, pawns, max(map(width_of, pawns)) + 1))
    margin = max(len(seat.initial) for seat in pen.seats) + 2 if lanes else 1
    size = 12
    while size > 5 and margin + sum(max(size, needed) for *_, needed in columns) > width + 1:
        size -= 1
    labels = [[Span(f" {seat.initial}", seat.colour)] for seat in pen.seats] if lanes else [[]]
    lines: list[Spans] = []
    band: list[Spans] = []
    for path, tile, pawns, needed in columns:
        room = max(size, needed)
        if not band or width_of(band[0]) + room > width + 1:
            band = [padded(label, margin) for label in ([], [], *labels)]
            lines += band
        name = pen.name(path, tile._replace(name=tile.name[: room - 1 - (path in pen.changed)]))
        for line, part in zip(band, [name, [span(tile.note, DIM)], *pawns], strict=True):
            line += padded(part, min(room, width - width_of(line)))
    legend = wrapped(row.legend, width - 1) if tall > 2 else []
    return lines + [[Span(f" {text}", FAINT)] for text in legend]


def _pawns(tile: Tile, pen: Pen) -> Spans:
    seats = [(pen.seats[piece.seat], piece.number) for piece in tile.pieces]
    pawns = [Span(f"{s.initial}{n if n > 1 else ''}", f"bold {s.colour}") for s, n in seats]
    return pawns or [Span("·", FAINT)]


def _lanes(tile: Tile, pen: Pen) -> list[Spans]:
    lanes = [[Span("·", FAINT)] for _ in pen.seats]
    for piece in tile.pieces:
        lanes[piece.seat] = [Span(piece.signs, pen.seats[piece.seat].colour)]
    return lanes
