"""A figure for each seat over time, such as its score, drawn with line characters."""

from collections.abc import Sequence

from kifu_replays.render.styles import ACCENT, DIM, FAINT
from kifu_replays.spans import Span, Spans, flowed
from kifu_replays.viewer.position import Position

_LETTER_EVERY = 12


def chart_lines(
    position: Position, values: Sequence[Sequence[int]], width: int, height: int
) -> list[Spans]:
    """The chart. Each seat's line carries its initial now and then, to read without colour."""
    story, seats = position.story, position.seats
    now = values[position.step]
    pairs = zip(seats, now, strict=False)
    key = [[Span(f"{s.initial} {s.name} ", s.colour), Span(str(n), "bold")] for s, n in pairs]
    legend = flowed([[Span(f"At step {position.step}:", DIM)], *key], width, Span("  "))
    columns, rows = max(2, width - 6), max(2, height - len(legend) - 1)
    steps = [column * position.last // (columns - 1) for column in range(columns)]
    samples = [values[step] for step in steps]
    known = [score for sample in samples for score in sample]
    if not known:
        return [[Span("Play has not begun.", DIM)]]
    least = min(0, *known)
    spread = max(1, max(known) - least)
    rows = min(rows, 1 + spread * max(1, (rows - 1) // spread))
    grid = [[Span(" ", "", step) for step in steps] for _ in range(rows)]
    here = min(range(columns), key=lambda column: abs(steps[column] - position.step))
    for row in grid:
        row[here] = Span("┊", ACCENT, steps[here])

    def level_of(score: int) -> int:
        return round((score - least) * (rows - 1) / spread)

    letters = []
    for number, seat in enumerate(seats):
        before = None
        for column, sample in enumerate(samples):
            if not sample:
                continue
            level = level_of(sample[number])
            for at, sign in _stroke(level if before is None else before, level):
                grid[at][column] = Span(sign, seat.colour, steps[column])
            if (columns - 1 - column) % _LETTER_EVERY == 2 * number % _LETTER_EVERY:
                letters.append((level, column, seat))
            before = level
    for level, column, seat in letters:
        for at, letter in list(enumerate(seat.initial, min(column, columns - len(seat.initial)))):
            grid[level][at] = Span(letter, f"bold {seat.colour}", steps[at])
    ticks = {level_of(score): score for score in _ticks(least, spread)}
    lines = []
    for level in reversed(range(rows)):
        axis = Span("┤" if level in ticks else "│", FAINT)
        lines.append([Span(f"{ticks.get(level, ''):>4} ", DIM), axis, *grid[level]])
    return [*lines, _round_axis([story.rounds[step] for step in steps]), *legend]


def _stroke(before: int, level: int) -> list[tuple[int, str]]:
    if before == level:
        return [(level, "─")]
    low, high = sorted((before, level))
    ends = [(before, "╯"), (level, "╭")] if level > before else [(before, "╮"), (level, "╰")]
    return ends + [(at, "│") for at in range(low + 1, high)]


def _ticks(least: int, spread: int) -> list[int]:
    gap = next((gap for gap in (1, 2, 5, 10, 20, 50) if spread <= 8 * gap), spread)
    return [*range(least + -least % gap, least + spread, gap), least + spread]


def _round_axis(rounds: list[int]) -> Spans:
    text = ""
    for column, number in enumerate(rounds):
        if number and (column == 0 or number != rounds[column - 1]) and len(text) <= column:
            text = f"{text:<{column}}{number} "
    return [Span("round ", FAINT), Span(text[: len(rounds)], DIM)]
