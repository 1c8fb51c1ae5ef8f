"""Lines of styled text for a terminal. They are never parsed as markup."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rich.cells import cached_cell_len, cell_len, chop_cells, set_cell_size

from kifu_domain.kit import plain

DIM, FAINT, ACCENT = "#9aa3b0", "#5d6675", "#ffb454"
CHANGED = f"bold #1b1e25 on {ACCENT}"
MARK = "*"


class Span(NamedTuple):
    text: str
    style: str = ""
    target: int | str | None = None  # the step or the card that a click on it goes to


Spans = list[Span]


def span(text: object, style: str = "", target: int | str | None = None) -> Span:
    """A span of any text, made safe to print."""
    return Span(plain(str(text)), style, target)


def width_of(spans: Iterable[Span]) -> int:
    return sum([cached_cell_len(part.text) for part in spans])


def text_of(spans: Iterable[Span]) -> str:
    return "".join(part.text for part in spans).rstrip()


def shortened(text: str, width: int) -> str:
    """
    >>> shortened("Gatekeeper", 6), shortened("Cave", 6)
    ('Gatek…', 'Cave')
    """
    if cell_len(text) <= width:
        return text
    return set_cell_size(text, width - 1).rstrip() + "…" if width > 0 else ""


def cut(spans: Sequence[Span], width: int) -> Spans:
    """At most so wide, ending in an ellipsis if anything is lost."""
    if width_of(spans) <= width:
        return list(spans)
    kept: Spans = []
    for part in spans:
        if cell_len(part.text) >= width:
            return [*kept, part._replace(text=shortened(part.text + " ", width))]
        kept.append(part)
        width -= cell_len(part.text)
    return kept


def padded(spans: Sequence[Span], width: int, style: str = "") -> Spans:
    """Exactly so wide."""
    kept = cut(spans, width)
    return [*kept, Span(" " * (width - width_of(kept)), style)]


def flowed(items: Iterable[Spans], width: int, gap: Span) -> list[Spans]:
    """Items side by side, on as many lines as they need."""
    lines: list[Spans] = []
    used = 0
    for item in items:
        size = width_of(item)
        if lines and used + len(gap.text) + size <= width:
            lines[-1] += [gap, *item]
            used += len(gap.text) + size
        else:
            lines.append(cut(item, width))
            used = size
    return lines


def wrapped(text: str, width: int) -> list[str]:
    """Words on as many lines as they need. One that is too long for a line is split."""
    width = max(2, width)
    words = ([Span(piece)] for word in plain(text).split() for piece in chop_cells(word, width))
    return [text_of(line) for line in flowed(words, width, Span(" "))]


def beside(blocks: Sequence[Sequence[Spans]], width: int, gap: int) -> list[Spans]:
    """Blocks of lines next to each other, each in a column of one width."""
    lines: list[Spans] = [[] for _ in range(max(map(len, blocks), default=0))]
    for column, block in enumerate(blocks):
        for at, line in enumerate(lines):
            line += [
                Span(" " * gap * (column > 0)),
                *padded(block[at] if at < len(block) else [], width),
            ]
    return lines
