"""Lines of styled text for a terminal. They are never parsed as markup."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rich.cells import cached_cell_len, cell_len, chop_cells, set_cell_size

from kifu_domain.kit import plain
from kifu_domain.kit.text import END_ISOLATE, ISOLATE


class Span(NamedTuple):
    """A run of text in one style."""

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
    """A text cut to a width.

    >>> shortened("Gatekeeper", 6), shortened("Cave", 6)
    ('Gatek…', 'Cave')
    """
    if cell_len(text) <= width:
        return text
    return _closed(set_cell_size(text, width - 1).rstrip()) + "…" if width > 0 else ""


def _is_isolating(text: str) -> bool:
    """Whether a text ends inside an isolate."""
    return text.rfind(ISOLATE) > text.rfind(END_ISOLATE)


def _closed(text: str) -> str:
    return text + END_ISOLATE if _is_isolating(text) else text


def _each_closed(lines: list[str]) -> list[str]:
    """Lines on which an isolate that was wrapped ends, and starts again on the next."""
    closed, carried = [], ""
    for line in lines:
        closed.append(_closed(carried + line))
        carried = ISOLATE if _is_isolating(carried + line) else ""
    return closed


def cut(spans: Sequence[Span], width: int) -> Spans:
    """A line cut to a width, ending in an ellipsis if anything is lost."""
    if width_of(spans) <= width:
        return list(spans)
    kept: Spans = []
    for part in spans:
        if cell_len(part.text) >= width:
            kept.append(part._replace(text=shortened(part.text + " ", width)))
            return [*kept, Span(END_ISOLATE)] if _is_isolating(text_of(kept)) else kept
        kept.append(part)
        width -= cell_len(part.text)
    return kept


def padded(spans: Sequence[Span], width: int, style: str = "") -> Spans:
    """A line cut or padded to exactly a width."""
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


def wrapped(text: str, width: int, most: int | None = None) -> list[str]:
    """Words on as many lines as they need, or cut to `most`. A word too long for one is split."""
    room = max(2, width)
    words = ([Span(piece)] for word in plain(text).split() for piece in chop_cells(word, room))
    lines = _each_closed([text_of(line) for line in flowed(words, room, Span(" "))])
    if most is None or len(lines) <= most:
        return lines
    return [*lines[: most - 1], shortened(" ".join(lines[most - 1 :]), width)] if most > 0 else []


def beside(blocks: Sequence[Sequence[Spans]], width: int, gap: int) -> list[Spans]:
    """Blocks of lines next to each other, each in a column of one width."""
    lines: list[Spans] = [[] for _ in range(max(map(len, blocks), default=0))]
    for column, block in enumerate(blocks):
        for at, line in enumerate(lines):
            part = padded(block[at] if at < len(block) else [], width)
            line += [Span(" " * gap if column else ""), *part]
    return lines
