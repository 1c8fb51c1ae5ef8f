"""The desk under the board: the question, its answers, and what the one in hand would do."""

from collections.abc import Iterator, Mapping, Sequence

from kifu_domain.kit import counted, plain
from kifu_replays.drawing.seats import Seat
from kifu_replays.drawing.spans import (
    ACCENT,
    DIM,
    FAINT,
    Span,
    Spans,
    cut,
    padded,
    shortened,
    span,
    width_of,
    wrapped,
)
from kifu_replays.viewer.dialogs import Choice
from kifu_replays.viewer.prose import BAD, coloured
from kifu_service.table.turn import Turn

ROW = "row:"  # with a number, what a click on a row of the desk leads to
LEAD = f"bold {ACCENT}"
_GAP = 2


def rule(title: str, note: str, width: int) -> Spans:
    """The desk's top edge."""
    left, right = [Span("━ ", ACCENT), span(title, LEAD), Span(" ")], [span(f" {note} ", DIM)]
    right = right if note else []
    return cut([*left, Span("━" * (width - width_of(left + right) - 1), ACCENT), *right], width)


def paragraph(text: str, width: int, most: int, seats: Sequence[Seat], style: str) -> list[Spans]:
    """A text on so many lines at most."""
    lines = wrapped(text, width - 1)
    if len(lines) > most > 0:
        lines[most - 1] = shortened(" ".join(lines[most - 1 :]), width - 1)
    return [[Span(" "), *coloured(line, seats, style)] for line in lines[: max(0, most)]]


def turn_lines(
    turn: Turn,
    title: str,
    alerts: Sequence[Spans],
    glossary: Mapping[str, str],
    seats: Sequence[Seat],
    width: int,
    height: int,
) -> list[Spans]:
    question = turn.prompt.text
    if len(title) + len(question) + 16 <= width:
        head, title = [], f"{title}: {question}"
    else:
        head = paragraph(question, width, 2 if height > 6 or not alerts else 1, seats, "bold")
    room = height - 1 - len(head) - len(alerts)
    text, style = _detail(turn, glossary, _cell_width(turn, width) - len(_gutter(turn, 0)))
    spare = room - min(_grid(turn, width, room)[0], max(2, room - max(1, room // 3)))
    detail = paragraph(text, width, spare, seats, style)
    # A line is kept for the detail even while there is none, so that the rows hold still.
    rows, hidden = row_lines(turn, width, room - spare)
    note = f"{turn.cursor + 1} of {len(turn.rows)}" if hidden else ""
    return [rule(title, note, width), *head, *rows, *detail, *alerts]


def row_lines(turn: Turn, width: int, room: int) -> tuple[list[Spans], int]:
    """The page of rows that has the cursor, column by column, and how many it leaves out."""
    lines, columns = _grid(turn, width, room)
    size, cell = lines * columns, width // columns
    first = turn.cursor // size * size
    page = range(first, min(first + size, len(turn.rows)))
    drawn = [
        [part for at in page[line::lines] for part in padded(_row(turn, at, cell - 1), cell)]
        for line in range(lines)
    ]
    return drawn, len(turn.rows) - len(page)


def _grid(turn: Turn, width: int, room: int) -> tuple[int, int]:
    """The lines and columns for the rows: as few columns as show them all, or all that fit."""
    count, room = len(turn.rows), max(1, room)
    columns = max(1, min(width // _cell_width(turn, width), -(-count // room)))
    return min(room, -(-count // columns)), columns


def _cell_width(turn: Turn, width: int) -> int:
    """Wide enough for every item and most moves. The detail shows a label that is cut."""
    lengths = sorted(len(row.label) for row in turn.rows)
    items = [len(row.label) + 4 for row in turn.rows if row.move is None]
    longest = max(items) if items else lengths[len(lengths) * 9 // 10]
    return min(width, len(_gutter(turn, 0)) + longest + _GAP)


def _gutter(turn: Turn, at: int) -> str:
    return f"{'▶' if at == turn.cursor else ' '}{at + 1:>{len(str(len(turn.rows)))}} "


def _row(turn: Turn, at: int, width: int) -> Spans:
    row, selection = turn.rows[at], turn.prompt.selection
    parts = [Span(_gutter(turn, at), LEAD if at == turn.cursor else FAINT)]
    if row.move is not None and turn.cautions(row.move):
        parts.append(Span("✗ ", f"bold {BAD}"))
    elif row.move is None and selection:
        order = turn.ticked.index(row.place) + 1 if row.place in turn.ticked else 0
        tick = " " if not order else str(order) if selection.ordered else "x"
        parts.append(Span(f"[{tick}] ", LEAD if order else DIM))
    parts.append(Span(row.label, "bold reverse" if at == turn.cursor else ""))
    return [part._replace(target=f"{ROW}{at}") for part in cut(parts, width)]


def _detail(turn: Turn, glossary: Mapping[str, str], room: int) -> tuple[str, str]:
    """What most needs saying about the row at the cursor, and its style."""
    row, move = turn.row, turn.move
    is_legal = move is not None and not turn.fault(move)
    if move is not None and is_legal and (cautions := turn.cautions(move)):
        return f"✗ {' '.join(map(str, cautions))}", f"bold {BAD}"
    if row.move is None and move is not None and is_legal:
        return f"Enter: {plain(move.label(turn.prompt.table))}. {turn.limits}.", ACCENT
    cards = [f"{name}: {glossary[name]}" for name in cards_in(row.label, glossary)]
    if row.move is None:
        return " ".join([f"{turn.limits}.", *cards]), DIM
    if len(row.label) > room:
        return row.label, DIM
    if turn.prompt.selection:
        return f"Or {turn.limits[0].lower()}{turn.limits[1:]}. Space ticks.", DIM
    if turn.prompt.barred and not cards:
        return f"A secured deal rules out {counted(len(turn.prompt.barred), 'other move')}.", DIM
    return " ".join(" ".join(cards).split()), DIM


def cards_in(label: str, glossary: Mapping[str, str]) -> list[str]:
    """The cards that a label names, in its order. A name inside a longer one does not count."""
    found = {}
    for name in sorted((name for name in glossary if name in label), key=len, reverse=True):
        at = label.find(name)
        if at >= 0 and not label[at + len(name) :][:1].isalnum():
            found[at] = name
            label = label.replace(name, " " * len(name))
    return [found[at] for at in sorted(found)]


def choices(turn: Turn, glossary: Mapping[str, str]) -> Iterator[Choice[int]]:
    """Every row in full, with its warnings and the text of its cards, for a list to search."""
    for at, row in enumerate(turn.rows):
        cautions = [f"✗ {each}" for each in turn.cautions(row.move)] if row.move is not None else []
        cards = [f"{name}: {glossary[name]}" for name in cards_in(row.label, glossary)]
        label = f"{at + 1:>{len(str(len(turn.rows)))}} {'✗ ' * bool(cautions)}{row.label}"
        yield Choice(label, at, "\n".join([row.label, *cautions, *cards]))
