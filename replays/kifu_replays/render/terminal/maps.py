"""Maps and tracks in a terminal."""

from collections.abc import Sequence

from kifu_replays.render.diff import Keyed, Path
from kifu_replays.render.drawing import MapLayout, Row, Tile
from kifu_replays.render.styles import ACCENT, DIM, FAINT, SEA
from kifu_replays.render.terminal.tiles import GAP, TileRenderer, edge
from kifu_replays.spans import Span, Spans, cut, flowed, padded, span, width_of, wrapped

_NARROWEST, _WIDEST = 12, 26


def map_lines(row: Row, tiles: Keyed, renderer: TileRenderer, width: int, tall: int) -> list[Spans]:
    """A grid of regions, each `tall` lines high: 2 bare, 3 in a box, 4 with a gap under it.

    A map that is no such grid is a list, and borders that the grid cannot show are named.
    """
    layout = row.layout
    assert layout is not None
    xs, ys = (sorted({position[axis] for position in layout.positions}) for axis in (0, 1))
    cells = [(xs.index(x), ys.index(y)) for x, y in layout.positions]
    size = min(_WIDEST, width // max(1, len(xs)))
    if size < _NARROWEST or len(set(cells)) < len(cells):
        items = (
            [*renderer.word(*keyed), Span(" "), *renderer.pieces(keyed[1].pieces)]
            for keyed in tiles
        )
        return flowed(items, width, GAP)
    joined = {frozenset((cells[a], cells[b])) for a, b in layout.borders}
    at = {cell: number for number, cell in enumerate(cells)}
    lines: list[Spans] = []
    for y in range(len(ys)):
        band: list[Spans] = [[] for _ in range(tall)]
        for x in range(len(xs)):
            block: Sequence[Spans] = [[]] * tall
            if (x, y) in at:
                near = ((x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y))
                borders = [frozenset(((x, y), other)) in joined for other in near]
                draw = _bare if tall == 2 else _boxed
                block = draw(*tiles[at[x, y]], _coast(layout, at[x, y]), borders, renderer, size)
            for line, part in zip(band, block, strict=False):
                line += padded(part, size)
        lines += band
    if tall == 4:
        lines.pop()
    far = [
        f"{tiles[a][1].name}–{tiles[b][1].name}"
        for a, b in layout.borders
        if abs(cells[a][0] - cells[b][0]) + abs(cells[a][1] - cells[b][1]) > 1
    ]
    notes = [f"Also joined: {', '.join(far)}"] if far else []
    if tall > 2:
        seas = ", ".join(f"≈{name[:1]} {name}" for name, _ in layout.seas)
        notes.append(" · ".join(filter(None, (row.legend, seas))))
    return lines + [line for note in notes for line in _footnote(note, width)]


def _footnote(note: str, width: int) -> list[Spans]:
    return [[Span(f" {text}", FAINT)] for text in wrapped(note, width - 1)]


def _coast(layout: MapLayout, number: int) -> Spans:
    seas = "".join(name[:1] for name, coasts in layout.seas if number in coasts)
    return [span(f"≈{seas}", SEA)] if seas else []


def _bare(
    path: Path, tile: Tile, coast: Spans, borders: list[bool], renderer: TileRenderer, size: int
) -> list[Spans]:
    _, right, down, _ = borders
    name = cut([Span(" "), *renderer.word(path, tile), *coast], size)
    rest = size - width_of(name)
    border_line = Span(" " + "─" * (rest - 1) if right and rest > 1 else "", FAINT)
    return [
        [*name, border_line],
        [Span(" │ " if down else "   ", FAINT), *renderer.pieces(tile.pieces)],
    ]


def _boxed(
    path: Path, tile: Tile, coast: Spans, borders: list[bool], renderer: TileRenderer, size: int
) -> list[Spans]:
    up, right, down, left = borders
    style = FAINT if tile.seat is None else renderer.seats[tile.seat].colour
    style = ACCENT if tile.state == "contested" else style
    inner, pieces = size - 3 - (size > 18), renderer.pieces(tile.pieces)
    middle = [
        Span("┤" if left else "│", style),
        *padded([Span(" " if width_of(pieces) < inner else ""), *pieces], inner),
        Span("├" if right else "│", style),
        Span("─" * (size - inner - 2) if right else "", FAINT),
    ]
    return [
        edge("╭╮", renderer.word(path, tile), inner, style, "┴" if up else "─"),
        middle,
        edge("╰╯", coast, inner, style, "┬" if down else "─"),
        [Span(" " * (1 + inner // 2) + ("│" if down else ""), FAINT)],
    ]


def track_lines(
    row: Row, tiles: Keyed, renderer: TileRenderer, width: int, tall: int
) -> list[Spans]:
    """Spaces from left to right, with the pawns under them: on one line, or a lane a seat."""
    lanes = tall > 3
    columns = []
    for path, tile in tiles:
        pawns = _lanes(tile, renderer) if lanes else [_pawns(tile, renderer)]
        columns.append((path, tile, pawns, max(map(width_of, pawns)) + 1))
    margin = max(len(seat.initial) for seat in renderer.seats) + 2 if lanes else 1
    size = 12
    while size > 5 and margin + sum(max(size, needed) for *_, needed in columns) > width + 1:
        size -= 1
    labels = [[Span(f" {seat.initial}", seat.colour)] for seat in renderer.seats] if lanes else [[]]
    lines: list[Spans] = []
    band: list[Spans] = []
    for path, tile, pawns, needed in columns:
        room = max(size, needed)
        if not band or width_of(band[0]) + room > width + 1:
            band = [padded(label, margin) for label in ([], [], *labels)]
            lines += band
        name = renderer.name(
            path, tile._replace(name=tile.name[: room - 1 - (path in renderer.changed)])
        )
        for line, part in zip(band, [name, [span(tile.note, DIM)], *pawns], strict=True):
            line += padded(part, min(room, width - width_of(line)))
    return lines + _footnote(row.legend, width) if tall > 2 else lines


def _pawns(tile: Tile, renderer: TileRenderer) -> Spans:
    seats = [(renderer.seats[piece.seat], piece.number) for piece in tile.pieces]
    pawns = [Span(f"{s.initial}{n if n > 1 else ''}", f"bold {s.colour}") for s, n in seats]
    return pawns or [Span("·", FAINT)]


def _lanes(tile: Tile, renderer: TileRenderer) -> list[Spans]:
    lanes = [[Span("·", FAINT)] for _ in renderer.seats]
    for piece in tile.pieces:
        lanes[piece.seat] = [Span(piece.signs, renderer.seats[piece.seat].colour)]
    return lanes
