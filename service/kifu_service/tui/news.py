"""What a seat has missed since its last move, and what waits for it besides its prompt."""

from collections.abc import Iterator

from kifu_domain import deals
from kifu_domain.engine.hearing import Announced, SeatAsked
from kifu_domain.kit import WAITING, By, Move, Sight, Weight, counted, listed
from kifu_domain.kit.common import BOTS
from kifu_replays.render.seats import coloured
from kifu_replays.render.styles import FAINT
from kifu_replays.replay import Replay
from kifu_replays.spans import Span, Spans, wrapped
from kifu_replays.viewer.position import Position
from kifu_service.tui.menus import no_deals, own_offers
from kifu_service.tui.table_menus import awaited_votes


def last_move(replay: Replay) -> int:
    """The step of the last move that the replay's seat made itself, or 0."""
    own = (s for s in reversed(replay.steps) if s.seat == replay.viewer and s.by is By.SEAT)
    return next((step.number for step in own if isinstance(step.action, Move)), 0)


def alerts(replay: Replay, t: Sight, unread: int) -> Iterator[tuple[str, str]]:
    """What waits for a seat, most urgent first, each as a key to press and a sentence.

    Talk counts from the step `unread`.
    """
    seat = t.viewer
    waiting = [] if no_deals(t) else [each for each in own_offers(t) if seat in each.awaiting]
    for offer in waiting:
        yield "a", f"{t.name(offer.parties[0])} offers: {offer.text}"
    for sentence, _ in awaited_votes(t):
        yield "m", sentence
    for step in reversed(replay.steps[unread : t.step + 1]):
        for fact in step.facts:
            is_others_talk = isinstance(fact, deals.Said) and fact.seat != seat
            if is_others_talk or isinstance(fact, Announced | SeatAsked):
                yield "u", fact.story(t)
    if not no_deals(t):
        debts = [debt for debt in deals.dealings(t, seat).debts if debt.due and debt.coins > 0]
        if owed := [f"{t.name(debt.creditor)} {counted(debt.coins, 'coin')}" for debt in debts]:
            yield "p", f"You owe {listed(owed)}."


def advice(t: Sight) -> str:
    """What a seat that has no move to make may need to know."""
    seat = t.viewer
    if t[BOTS][seat]:
        return f"The {t[BOTS][seat]} bot plays your seat. The menu, m, takes it back."
    if t.resigned(seat):
        return "You have resigned, and your seat plays its defaults."
    for offer in [] if no_deals(t) else own_offers(t):
        if seat in offer.awaiting and offer.parties[0] in t[WAITING]:
            return f"{t.name(offer.parties[0])} may be waiting for your answer: press a."
    return ""


def news_lines(position: Position, since: int, width: int) -> list[Spans]:
    """The story from a step to the last, without the passes."""
    story, digits = position.story, len(str(position.last))
    lines: list[Spans] = []
    for step in range(since, position.last + 1):
        told = [line for line in story.told[step] if line.weight > Weight.DETAIL]
        number = str(step)
        for line in told or (story.told[step] if step == since else ()):
            style = "bold" if line.weight is Weight.HEADLINE else ""
            for text in wrapped(line.text, width - digits - 1):
                gutter, number = Span(f"{number:>{digits}} ", FAINT), ""
                lines.append([gutter, *coloured(text, position.seats, style)])
    return lines
