"""The one-line bars around the panes."""

from bisect import bisect_left
from collections.abc import Sequence

from kifu_replays.render.styles import ACCENT, BAD, DIM, FAINT, STRONG
from kifu_replays.spans import Span, Spans, cut, padded, span, width_of
from kifu_replays.story import viewer_name
from kifu_replays.viewer.position import Position

# The later ones are drawn over the earlier.
SIGNS = {"round": Span("┼", DIM), "betrayal": Span("✗", BAD)}


def title_bar(position: Position, status: str, width: int) -> Spans:
    replay = position.story.replay
    seen_by = viewer_name(position.table, replay.viewer)
    colour = position.seats[replay.viewer].colour if replay.viewer >= 0 else ""
    right = [
        span(f" {status} " if status else "", STRONG),
        Span(" seen by ", DIM),
        span(f"{seen_by} ", f"bold {colour}"),
    ]
    left = [span(f" {replay.rules.title}  ", "bold"), span(position.drawing.status)]
    return [*padded(left, max(0, width - width_of(right))), *right]


def timeline(position: Position, width: int) -> Spans:
    """The whole game as a line to click on, with its rounds and betrayals."""
    last, marks = position.last, position.story.marks
    count = Span(f" step {position.step:>{len(str(last))}}/{last} ", "bold")
    cells = max(2, width - len(count.text) - 1)
    starts = [-(-cell * last // (cells - 1)) for cell in range(cells)] + [last + 1]
    here = position.step * (cells - 1) // last if last else 0
    line = [count]
    for cell in range(cells):
        sign = Span("━", ACCENT) if cell < here else Span("─", FAINT)
        target = starts[cell]
        for mark, drawn in SIGNS.items():
            steps = marks.get(mark, ())
            at = bisect_left(steps, starts[cell])
            crowded = mark == "round" and len(steps) > cells // 3
            if at < len(steps) and steps[at] < starts[cell + 1] and not crowded:
                sign, target = drawn, steps[at]
        line.append((Span("●", STRONG) if cell == here else sign)._replace(target=target))
    return line


def hint_bar(hints: Sequence[tuple[str, str]], width: int) -> Spans:
    """As many hints as fit, and always the last two."""
    items = [[span(f" {key}", STRONG), span(f" {does} ", DIM)] for key, does in hints]
    while len(items) > 2 and sum(map(width_of, items)) > width:
        del items[-3]
    return cut([part for item in items for part in item], width)
