"""The desk under the board: the question, its answers, and what the one in hand would do."""

from collections.abc import Iterator, Mapping, Sequence

from kifu_domain.kit import counted, plain
from kifu_replays.render.drawing.seats import Seat
from kifu_replays.render.drawing.spans import (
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
from kifu_service.tui.turn import Turn

ROW = "row:"  # with a number, what a click on a row of the desk leads to
LEAD = f"bold {ACCENT}"
_GAP = 2


def rule(title: str, note: str, width: int, text: Spans | None = None) -> Spans:
    """The desk's top edge."""
    left = [Span("━ ", ACCENT), span(f"{title} ", LEAD), *(text or ()), Span(" " * bool(text))]
    right = [span(f" {note}", DIM)] if note else []
    return cut([*left, Span("━" * (width - width_of(left + right) - 1), ACCENT), *right], width)


def paragraph(text: str, width: int, most: int, seats: Sequence[Seat], style: str) -> list[Spans]:
    """A text on so many lines at most."""
    lines = wrapped(text, width - 1)
    if len(lines) > most > 0:
        lines[most - 1] = shortened(" ".join(lines[most - 1 :]), width - 1)
    return [[Span(" "), *coloured(line, seats, style)] for line in lines[: max(0, most)]]


def alert_lines(
    alerts: Sequence[tuple[str, str]], seats: Sequence[Seat], width: int, room: int
) -> list[Spans]:
    """Each on a line after its key. The first says how many there is no room for."""
    lines: list[Spans] = []
    for key, text in alerts[: max(0, room)]:
        more = f"(+{len(alerts) - room}) " if len(alerts) > room and not lines else ""
        lines.append(
            cut([Span(f" [{key}] {more}", LEAD), *coloured(plain(text), seats, "")], width)
        )
    return lines


def turn_lines(
    turn: Turn,
    title: str,
    alerts: Sequence[Spans],
    glossary: Mapping[str, str],
    seats: Sequence[Seat],
    width: int,
    height: int,
) -> list[Spans]:
    count, question = len(turn.rows), " ".join(plain(turn.prompt.text).split())
    # The question starts in the top edge, which also has to say where in the rows the cursor is.
    start = wrapped(question, width - len(title) - 2 * len(str(count)) - 9)[0]
    head = paragraph(question[len(start) :], width, 1 if height < 8 else 2, seats, "bold")
    room = height - 1 - len(head) - len(alerts)
    # Lines are kept for the detail even while there is none, so that the rows hold still.
    least = 1 if fits(turn, width, room - 1) else max(1, min(3, room // 3))
    spare = min(least, room - 1)
    rows, hidden = row_lines(turn, width, room - spare)
    columns = _grid(turn, width, room - spare)[1]
    text, style = _detail(turn, glossary, width // columns - len(_gutter(turn, 0)) - 1)
    detail = paragraph(text, width, room - len(rows), seats, style)
    note = f"{turn.cursor + 1}/{count}" if hidden else ""
    edge = rule(f"{title}:", note, width, coloured(start, seats, "bold"))
    return [edge, *head, *rows, *detail, *[[]] * (room - len(rows) - len(detail)), *alerts]


def fits(turn: Turn, width: int, room: int) -> bool:
    lines, columns = _grid(turn, width, room)
    return lines * columns >= len(turn.rows)


def row_lines(turn: Turn, width: int, room: int) -> tuple[list[Spans], int]:
    """The rows around the cursor, column by column, and how many are left out."""
    count, (lines, columns) = len(turn.rows), _grid(turn, width, room)
    size, cell = lines * columns, width // columns
    if columns == 1:
        first = max(0, min(turn.cursor - lines // 2, count - size))
    else:
        first = min(turn.cursor // size * size, max(0, -(-count // lines) * lines - size))
    page = range(first, min(first + size, count))
    drawn = [
        [part for at in page[line::lines] for part in padded(_row(turn, at, cell - 1), cell)]
        for line in range(lines)
    ]
    return drawn, count - len(page)


def _grid(turn: Turn, width: int, room: int) -> tuple[int, int]:
    """The lines and columns for the rows: as few columns as show them all, or all that fit."""
    count, room = len(turn.rows), max(1, room)
    columns = max(1, min(width // _cell_width(turn, width), -(-count // room)))
    return min(room, -(-count // columns)), columns


def _cell_width(turn: Turn, width: int) -> int:
    """Wide enough for every item and most moves. The detail shows a label that is cut."""
    moves = sorted(len(row.label) for row in turn.rows if row.move is not None)
    items = [len(row.label) + 4 for row in turn.rows if row.move is None]
    longest = max(items) if items else moves[len(moves) * 9 // 10]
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
        return f"Enter: {plain(move.label(turn.prompt.table))}.", ACCENT
    cards = [f"{name}: {glossary[name]}" for name in cards_in(row.label, glossary)]
    if row.move is None:
        return " ".join([f"Space ticks {turn.limits}.", *cards]), DIM
    if len(row.label) > room:
        return row.label, DIM
    if turn.prompt.selection:
        return f"Or make your own: go to a [ ], where Space ticks {turn.limits}.", DIM
    if turn.prompt.barred and not cards:
        return f"A secured deal rules out {counted(len(turn.prompt.barred), 'other move')}.", DIM
    t, seat = turn.prompt.table, turn.prompt.seat
    if len(turn.rows) == 1 and not cards and t.rules.standing_orders(t, seat):
        return "Standing orders, in the menu (m), can answer for you at times like this.", DIM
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
