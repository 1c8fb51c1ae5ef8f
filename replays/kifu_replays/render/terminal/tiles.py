"""Tiles in a terminal: as words in a line, or as boxes."""

from collections.abc import Callable, Collection, Sequence
from itertools import chain, groupby
from typing import NamedTuple

from kifu_domain.kit import plain
from kifu_replays import spans
from kifu_replays.render.diff import Keyed, Path
from kifu_replays.render.drawing import Piece, Tile
from kifu_replays.render.seats import SeatStyle
from kifu_replays.render.styles import ACCENT, CHANGED, DIM, FAINT, MARK, STRONG
from kifu_replays.spans import Span, Spans, cut, flowed, span, width_of

GAP = Span(" · ", FAINT)
_NARROW_GAP = Span("·", FAINT)
_BRACKETS = {"spent": ("(", ")"), "hidden": ("▒", ""), "lost": ("✕", ""), "contested": ("»", "«")}
_STYLES = {"spent": DIM, "lost": FAINT, "hidden": DIM, "contested": STRONG}
_WHOLE_NAME = 80
_NARROWEST_BOX, _WIDEST_BOX = 17, 26


class TileRenderer(NamedTuple):
    """Draws tiles in their seats' colours, and marks those that a step changed."""

    seats: Sequence[SeatStyle]
    changed: Collection[Path] = ()
    card_summary: Callable[[str], str] = lambda card: ""  # what a box says of a card

    def name(self, path: Path, tile: Tile, longest: int = _WHOLE_NAME) -> Spans:
        """A tile's name, with signs for its state, its controller and a change."""
        before, after = _BRACKETS.get(tile.state, ("", ""))
        name = plain(tile.name.removeprefix("The ") if len(tile.name) > longest else tile.name)
        name = spans.shortened(name, longest) or ("▒" if tile.state == "hidden" else "")
        style = _STYLES.get(tile.state, "")
        if tile.seat is not None:
            seat = self.seats[tile.seat]
            name, style = f"{seat.initial}:{name}", style or seat.colour
        if path in self.changed:
            before, style = MARK + before, CHANGED
        return [Span(before + name + after, style, tile.card or None)]

    def word(self, path: Path, tile: Tile, longest: int = _WHOLE_NAME, notes: bool = True) -> Spans:
        parts = self.name(path, tile, longest)
        if tile.under and longest < _WHOLE_NAME:
            parts.append(Span(f"+{len(tile.under)}", DIM))
        if tile.note and notes:
            parts.append(span(f" {tile.note}", DIM))
        if longest == _WHOLE_NAME:
            parts += [span(f" +{name}", DIM, name) for name in tile.under]
        return parts

    def pieces(self, pieces: Sequence[Piece]) -> Spans:
        """Each seat's initial, followed by its pieces: R★▲▲ B▲3."""
        parts = []
        for seat, own in groupby(pieces, lambda piece: piece.seat):
            signs = "".join(piece.signs for piece in own)
            parts += [Span(" "), Span(self.seats[seat].initial + signs, self.seats[seat].colour)]
        return parts[1:]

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
            group = tiles[start : start + across]
            bodies = [self._body(tile, size - 2, text_lines) for _, tile in group]
            height = max(map(len, bodies))
            boxes = [self._box(*group[at], body, size, height) for at, body in enumerate(bodies)]
            lines += spans.beside(boxes, size, 0)
        return lines

    def _body(self, tile: Tile, width: int, text_lines: int) -> list[Spans]:
        text = spans.wrapped(self.card_summary(tile.card), width, text_lines)
        attached = [[span(f"+{name}", "", name)] for name in tile.under]
        return attached + [[Span(line, DIM, tile.card)] for line in text]

    def _box(
        self, path: Path, tile: Tile, body: list[Spans], width: int, height: int
    ) -> list[Spans]:
        style = ACCENT if path in self.changed or tile.state == "contested" else FAINT
        side, inner = Span("│", style), width - 2
        body = body + [[]] * (height - len(body))
        return [
            edge("╭╮", self.name(path, tile), inner, style),
            *([side, *spans.padded(line, inner), side] for line in body),
            edge("╰╯", [span(tile.note)], inner, style),
        ]


def edge(corners: str, label: Spans, inner: int, style: str, middle: str = "─") -> Spans:
    """The top or the bottom of a box, which is `inner` wide between its corners."""
    label = cut(label, inner)
    rule = "".join(middle if at == inner // 2 else "─" for at in range(width_of(label), inner))
    return [Span(corners[0], style), *label, Span(rule + corners[1], style)]
