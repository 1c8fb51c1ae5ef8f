"""The move panel under the board: the question, its answers, and what the chosen one would do."""

from collections.abc import Iterator, Mapping, Sequence

from kifu_domain.engine import automatic, order_menu
from kifu_domain.kit import counted, plain
from kifu_replays.render.seats import SeatStyle, coloured
from kifu_replays.render.styles import ACCENT, BAD, DIM, FAINT, STRONG
from kifu_replays.spans import Span, Spans, cut, padded, span, width_of, wrapped
from kifu_replays.viewer.dialogs import Choice
from kifu_service.tui.move_chooser import MoveChooser

ROW = "row:"  # with a number, what a click on a row of the panel leads to
_GAP = 2


def rule(title: str, note: str, width: int, text: Spans | None = None) -> Spans:
    """The panel's top edge."""
    left = [Span("━ ", ACCENT), span(f"{title} ", STRONG), *(text or ()), Span(" " if text else "")]
    right = [span(f" {note}", DIM)] if note else []
    return cut([*left, Span("━" * (width - width_of(left + right) - 1), ACCENT), *right], width)


def paragraph(
    text: str, width: int, most: int, seats: Sequence[SeatStyle], style: str
) -> list[Spans]:
    """A text on so many lines at most."""
    return [[Span(" "), *coloured(line, seats, style)] for line in wrapped(text, width - 1, most)]


def alert_lines(
    alerts: Sequence[tuple[str, str]], seats: Sequence[SeatStyle], width: int, room: int
) -> list[Spans]:
    """A line for each alert, after its key. The first says how many more there is no room for."""
    lines: list[Spans] = []
    for key, text in alerts[: max(0, room)]:
        more = f"(+{len(alerts) - room}) " if len(alerts) > room and not lines else ""
        line = [Span(f" [{key}] {more}", STRONG), *coloured(plain(text), seats, "")]
        lines.append(cut(line, width))
    return lines


def chooser_lines(
    chooser: MoveChooser,
    title: str,
    alerts: Sequence[Spans],
    glossary: Mapping[str, str],
    seats: Sequence[SeatStyle],
    width: int,
    height: int,
) -> list[Spans]:
    count, question = len(chooser.rows), " ".join(plain(chooser.prompt.text).split())
    # The question starts in the top edge, which also has to say where in the rows the cursor is.
    start = wrapped(question, width - len(title) - 2 * len(str(count)) - 9)[0]
    head = paragraph(question[len(start) :], width, 1 if height < 8 else 2, seats, "bold")
    room = height - 1 - len(head) - len(alerts)
    # Lines are kept for the detail even while there is none, so that the rows hold still.
    least = 1 if fits(chooser, width, room - 1) else max(1, min(3, room // 3))
    spare = min(least, room - 1)
    rows, hidden = row_lines(chooser, width, room - spare)
    columns = _grid(chooser, width, room - spare)[1]
    text, style = _detail(chooser, glossary, width // columns - len(_gutter(chooser, 0)) - 1)
    detail = paragraph(text, width, room - len(rows), seats, style)
    note = f"{chooser.cursor + 1}/{count}" if hidden else ""
    edge = rule(f"{title}:", note, width, coloured(start, seats, "bold"))
    return [edge, *head, *rows, *detail, *[[]] * (room - len(rows) - len(detail)), *alerts]


def fits(chooser: MoveChooser, width: int, room: int) -> bool:
    lines, columns = _grid(chooser, width, room)
    return lines * columns >= len(chooser.rows)


def row_lines(chooser: MoveChooser, width: int, room: int) -> tuple[list[Spans], int]:
    """The rows around the cursor, column by column, and how many are left out."""
    count, (lines, columns) = len(chooser.rows), _grid(chooser, width, room)
    size, cell = lines * columns, width // columns
    if columns == 1:
        first = max(0, min(chooser.cursor - lines // 2, count - size))
    else:
        first = min(chooser.cursor // size * size, max(0, -(-count // lines) * lines - size))
    page = range(first, min(first + size, count))
    drawn = [
        [part for at in page[line::lines] for part in padded(_row(chooser, at, cell - 1), cell)]
        for line in range(lines)
    ]
    return drawn, count - len(page)


def _grid(chooser: MoveChooser, width: int, room: int) -> tuple[int, int]:
    """The lines and columns for the rows: as few columns as show them all, or all that fit."""
    count, room = len(chooser.rows), max(1, room)
    columns = max(1, min(width // _cell_width(chooser, width), -(-count // room)))
    return min(room, -(-count // columns)), columns


def _cell_width(chooser: MoveChooser, width: int) -> int:
    """Wide enough for every item and most moves. The detail shows a label that is cut."""
    moves = sorted(len(row.label) for row in chooser.rows if row.move is not None)
    items = [len(row.label) + 4 for row in chooser.rows if row.move is None]
    longest = max(items) if items else moves[len(moves) * 9 // 10]
    return min(width, len(_gutter(chooser, 0)) + longest + _GAP)


def _gutter(chooser: MoveChooser, at: int) -> str:
    return f"{'▶' if at == chooser.cursor else ' '}{at + 1:>{len(str(len(chooser.rows)))}} "


def _row(chooser: MoveChooser, at: int, width: int) -> Spans:
    row, selection = chooser.rows[at], chooser.prompt.selection
    parts = [Span(_gutter(chooser, at), STRONG if at == chooser.cursor else FAINT)]
    if row.move is not None and chooser.cautions(row.move):
        parts.append(Span("✗ ", f"bold {BAD}"))
    elif row.move is None and selection:
        order = chooser.ticked.index(row.item) + 1 if row.item in chooser.ticked else 0
        tick = " " if not order else str(order) if selection.ordered else "x"
        parts.append(Span(f"[{tick}] ", STRONG if order else DIM))
    parts.append(Span(row.label, "bold reverse" if at == chooser.cursor else ""))
    return [part._replace(target=f"{ROW}{at}") for part in cut(parts, width)]


def _detail(chooser: MoveChooser, glossary: Mapping[str, str], room: int) -> tuple[str, str]:
    """What most needs saying about the row at the cursor, and its style."""
    row, move = chooser.row, chooser.move
    is_legal = move is not None and not chooser.fault(move)
    if move is not None and is_legal and (cautions := chooser.cautions(move)):
        return f"✗ {' '.join(map(str, cautions))}", f"bold {BAD}"
    answer = automatic.answer_of(chooser.prompt.table, chooser.prompt)
    if answer and answer.stopped:
        return f"Your order {answer.order.id} stops and asks. {answer.stopped}", ACCENT
    if row.move is None and move is not None and is_legal:
        return f"Enter: {plain(move.label(chooser.prompt.table))}.", ACCENT
    cards = [f"{name}: {glossary[name]}" for name in cards_in(row.label, glossary)]
    if row.move is None:
        return " ".join([f"Space ticks {chooser.limits}.", *cards]), DIM
    if len(row.label) > room:
        return row.label, DIM
    if chooser.prompt.selection:
        return f"Or make your own: go to a [ ], where Space ticks {chooser.limits}.", DIM
    if chooser.prompt.barred and not cards:
        return f"A secured deal rules out {counted(len(chooser.prompt.barred), 'other move')}.", DIM
    t, seat = chooser.prompt.table, chooser.prompt.seat
    if len(chooser.rows) == 1 and not cards and order_menu.standing_choices(t, seat):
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


def choices(chooser: MoveChooser, glossary: Mapping[str, str]) -> Iterator[Choice[int]]:
    """Every row in full, with its warnings and the text of its cards, for a list to search."""
    for at, row in enumerate(chooser.rows):
        cautions = [] if row.move is None else [f"✗ {c}" for c in chooser.cautions(row.move)]
        cards = [f"{name}: {glossary[name]}" for name in cards_in(row.label, glossary)]
        label = f"{at + 1:>{len(str(len(chooser.rows)))}} {'✗ ' if cautions else ''}{row.label}"
        yield Choice(label, at, "\n".join([row.label, *cautions, *cards]))
