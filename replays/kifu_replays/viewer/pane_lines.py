"""The story and the deals, as lines for a pane."""

from collections.abc import Iterable

from kifu_domain.kit import Weight
from kifu_replays.deal_history import DealSnapshot
from kifu_replays.render.seats import coloured
from kifu_replays.render.styles import ACCENT, BAD, CHANGED, DIM, FAINT, GOOD, MARK
from kifu_replays.spans import Span, Spans, cut, wrapped
from kifu_replays.viewer.position import Position

_VERDICTS = {"kept": ("✓", GOOD), "broken": ("✗", f"bold {BAD}"), "open": ("○", "")}
HEADLINE_SIGNS = ("•", "✗")  # the second is for a betrayal


def story_lines(position: Position, width: int, height: int) -> list[Spans]:
    """The step's own lines, after as many earlier ones as fit, and a glimpse of what follows."""
    step = position.step
    lines = _step_lines(position, step, width)
    ahead: list[Spans] = []
    room = min(height // 4 if height > 8 else 0, height - len(lines))
    for later in range(step + 1, min(position.last, step + room) + 1):
        ahead += _step_lines(position, later, width)
    for earlier in reversed(range(step)):
        space = height - len(lines) - len(ahead[: max(room, 0)])
        if space <= 0:
            break
        lines[:0] = _step_lines(position, earlier, width)[-space:]
    for later in range(step + room + 1, position.last + 1) if room > 0 else ():
        if len(lines) + len(ahead) >= height:
            break
        ahead += _step_lines(position, later, width)
    return lines + ahead[: max(0, height - len(lines))]


def _step_lines(position: Position, step: int, width: int) -> list[Spans]:
    now, digits = step == position.step, len(str(position.last))
    told = position.story.told[step]
    if not now and any(line.weight > Weight.DETAIL for line in told):
        told = [line for line in told if line.weight > Weight.DETAIL]
    lines: list[Spans] = []
    for line in told:
        style = "" if now else DIM if step < position.step else FAINT
        if line.weight is Weight.HEADLINE and step <= position.step:
            style = f"bold {style}"
        sign = HEADLINE_SIGNS[line.mark == "betrayal"] if now and "bold" in style else " "
        seats = position.seats if step <= position.step else ()
        for row, text in enumerate(wrapped(line.text, width - digits - 4)):
            number = f"{'' if lines else step:>{digits}}"
            gutter = f"{number}{'▌' if now else ' '}{' ' if row else sign}"
            words = coloured(text, seats, style, step)
            lines.append([Span(gutter, ACCENT if now else FAINT, step), *words])
    return lines


def deal_lines(position: Position, width: int, height: int) -> list[Spans]:
    """Every deal that is open or was just touched, then as many ended ones as there is room for."""
    lines: list[Spans] = []
    for at, snapshot in enumerate(position.story.deals.at(position.step)):
        if len(lines) >= height and snapshot.stage == "ended" and snapshot.since < position.step:
            break
        lines.append(cut(_deal_head(position, snapshot), width))
        if at == 0 or snapshot.stage != "ended" or height > 8:
            lines += _term_lines(snapshot, width)
    return lines or [[Span("None so far.", FAINT)]]


def _deal_head(position: Position, snapshot: DealSnapshot) -> Spans:
    state, touched = snapshot.state, snapshot.since == position.step
    mark, style = (MARK, CHANGED) if touched else ("", DIM)
    seats = position.seats
    parties = "+".join(seats[s].name for s in snapshot.parties if s in position.table.seats)
    signs = [Span(*_VERDICTS.get(verdict, ("–", DIM))) for verdict in snapshot.verdicts]
    return [
        Span(f"{mark}{snapshot.deal}", style, snapshot.deal),
        *coloured(f" {parties} ", seats, "", snapshot.deal),
        Span(state, _VERDICTS.get(state, ("", DIM))[1], snapshot.since),
        Span(", secured " if snapshot.secured else " ", DIM),
        *signs,
    ]


def _term_lines(snapshot: DealSnapshot, width: int) -> Iterable[Spans]:
    for at, term in enumerate(snapshot.terms):
        verdict = snapshot.verdicts[at] if snapshot.verdicts else ""
        sign, style = _VERDICTS.get(verdict, ("–" if verdict else "?", DIM))
        text = term if verdict in ("", "open") else f"{term}: {verdict}"
        for row, words in enumerate(wrapped(text, width - 3)):
            yield [Span("   " if row else f" {sign} ", style), Span(words, DIM)]
