"""Tiles in a terminal: as words in a line, or as boxes."""

from collections.abc import Callable, Collection, Sequence
from itertools import chain, groupby
from typing import NamedTuple

from kifu_domain.kit import plain
from kifu_replays.render.drawing.model import Path, Piece, Tile
from kifu_replays.render.drawing.seats import Seat
from kifu_replays.render.drawing.spans import (
    ACCENT,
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
    shortened,
    span,
    width_of,
    wrapped,
)

Keyed = Sequence[tuple[Path, Tile]]
GAP = Span(" · ", FAINT)
_NARROW_GAP = Span("·", FAINT)
_BRACKETS = {"spent": ("(", ")"), "hidden": ("▒", ""), "lost": ("✕", ""), "hot": ("»", "«")}
_STYLES = {"spent": DIM, "lost": FAINT, "hidden": DIM, "hot": f"bold {ACCENT}"}
_WHOLE_NAME = 80
_NARROWEST_BOX, _WIDEST_BOX = 17, 26


class Pen(NamedTuple):
    """What tiles are drawn with."""

    seats: Sequence[Seat]
    changed: Collection[Path] = ()
    gist: Callable[[str], str] = lambda card: ""  # what a box says of a card

    def name(self, path: Path, tile: Tile, longest: int = _WHOLE_NAME) -> Spans:
        """A tile's name, with signs for its state, its controller and a change."""
        before, after = _BRACKETS.get(tile.state, ("", ""))
        name = plain(tile.name.removeprefix("The ") if len(tile.name) > longest else tile.name)
        name = shortened(name, longest) or "▒" * (tile.state == "hidden")
        style = _STYLES.get(tile.state, "")
        if tile.seat is not None:
            seat = self.seats[tile.seat]
            name, style = f"{seat.initial}:{name}", style or seat.colour
        if path in self.changed:
            before, style = MARK + before, CHANGED
        return [Span(before + name + after, style, tile.card or None)]

    def word(self, path: Path, tile: Tile, longest: int = _WHOLE_NAME, notes: bool = True) -> Spans:
        spans = self.name(path, tile, longest)
        if tile.under and longest < _WHOLE_NAME:
            spans.append(Span(f"+{len(tile.under)}", DIM))
        if tile.note and notes:
            spans.append(span(f" {tile.note}", DIM))
        if longest == _WHOLE_NAME:
            spans += [span(f" +{name}", DIM, name) for name in tile.under]
        return spans

    def pieces(self, pieces: Sequence[Piece]) -> Spans:
        """Each seat's initial, followed by its pieces: R★▲▲ B▲3."""
        spans = []
        for seat, own in groupby(pieces, lambda piece: piece.seat):
            signs = "".join(piece.signs for piece in own)
            spans += [Span(" "), Span(self.seats[seat].initial + signs, self.seats[seat].colour)]
        return spans[1:]

    def words(self, tiles: Keyed, width: int) -> list[Spans]:
        words = (self.word(path, tile) for path, tile in tiles)
        parts = (flowed(([part] for part in word), width, Span("")) for word in words)
        return flowed(chain.from_iterable(parts), width, GAP)

    def line(self, tiles: Keyed, width: int) -> Spans:
        """All on one line: names are shortened, and then tiles are counted instead of named."""
        trials = [(n, True) for n in (_WHOLE_NAME, 18, 14, 11, 9, 7)] + [(7, False), (5, False)]
        for longest, notes in trials:
            words = [self.word(*keyed, longest, notes) for keyed in tiles]
            for gap in (GAP, _NARROW_GAP):
                if sum(map(width_of, words)) + len(gap.text) * (len(words) - 1) <= width:
                    return [part for word in words for part in (gap, *word)][1:]
        first = sorted(tiles, key=lambda keyed: keyed[0] not in self.changed)
        line = flowed((self.word(*keyed, 10, False) for keyed in first), width - 10, GAP)[0]
        return [*line, Span(f" …{len(tiles) - line.count(GAP) - 1} more", DIM)]

    def boxes(self, tiles: Keyed, width: int, text_lines: int) -> list[Spans]:
        """Cards side by side, with up to so many lines of their text."""
        across = max(1, min(len(tiles), width // _NARROWEST_BOX))
        size = min(width // across, _WIDEST_BOX)
        lines = []
        for start in range(0, len(tiles), across):
            shelf = tiles[start : start + across]
            bodies = [self._body(tile, size - 2, text_lines) for _, tile in shelf]
            height = max(map(len, bodies))
            boxes = [
                self._box(*keyed, body, size, height)
                for keyed, body in zip(shelf, bodies, strict=True)
            ]
            lines += beside(boxes, size, 0)
        return lines

    def _body(self, tile: Tile, width: int, text_lines: int) -> list[Spans]:
        text = wrapped(self.gist(tile.card), width)
        if len(text) > text_lines:
            text[text_lines - 1 :] = [shortened(" ".join(text[text_lines - 1 :]), width)]
        attached = [[span(f"+{name}", "", name)] for name in tile.under]
        return attached + [[Span(line, DIM, tile.card)] for line in text]

    def _box(
        self, path: Path, tile: Tile, body: list[Spans], width: int, height: int
    ) -> list[Spans]:
        style = ACCENT if path in self.changed or tile.state == "hot" else FAINT
        side, inner = Span("│", style), width - 2

        def edge(left: str, label: Spans, right: str) -> Spans:
            label = cut(label, inner)
            return [Span(left, style), *label, Span("─" * (inner - width_of(label)) + right, style)]

        body = body + [[]] * (height - len(body))
        return [
            edge("╭", self.name(path, tile), "╮"),
            *([side, *padded(line, inner), side] for line in body),
            edge("╰", [span(tile.note)], "╯"),
        ]
