"""A replay in plain words, with the steps to jump to and the score at every step."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from kifu_domain import deals, kit
from kifu_domain.kit import (
    PHASE,
    ROUND,
    WAITING,
    By,
    Fact,
    Move,
    SeatNames,
    Sight,
    Weight,
    listed,
    plain,
)
from kifu_domain.kit.common import Setup
from kifu_replays.deal_history import DealHistory
from kifu_replays.replay import DECODE_ERRORS, Replay, ReplayStep

_STAND_INS = {
    By.CLOCK: " (by the clock)",
    By.RESIGNED: " (resigned)",
    By.ORDER: " (by its order)",
    By.FORCED: " (forced)",
}


class Line(NamedTuple):
    """One sentence of the story. It holds nothing that a terminal would obey."""

    step: int
    text: str
    weight: Weight
    mark: str = ""


class Story:
    """A replay told in sentences, for its viewer. `catch_up` follows a replay that has grown.

    `told`, `rounds` and `scores` have an entry for each step. Every step has at least one line.
    """

    def __init__(self, replay: Replay) -> None:
        self.replay = replay
        self.told: list[list[Line]] = []
        self.rounds: list[int] = []
        self.scores: list[tuple[int, ...]] = []  # empty before play begins
        self.marks: dict[str, list[int]] = defaultdict(list)  # the steps that have each mark
        self.deals = DealHistory()
        self._table = kit.Table(replay.rules, replay.setup)
        self.catch_up()

    def catch_up(self) -> None:
        for step in self.replay.steps[len(self.told) :]:
            self._tell(step)

    def lines(self, least: Weight = Weight.NORMAL, last: int | None = None) -> Iterator[Line]:
        """The lines of at least some weight, up to and including a step."""
        for lines in self.told[: None if last is None else last + 1]:
            yield from (line for line in lines if line.weight >= least)

    def marked(self, mark: str, step: int, forward: bool = True) -> int | None:
        """The nearest step after, or before, a step that has a mark such as "battle"."""
        steps = self.marks.get(mark, ())
        at = bisect_right(steps, step) if forward else bisect_left(steps, step) - 1
        return steps[at] if 0 <= at < len(steps) else None

    def count(self, mark: str, step: int) -> int:
        """How many steps have a mark, up to and including this one."""
        return bisect_right(self.marks.get(mark, ()), step)

    def line_with(self, step: int, words: str) -> Line | None:
        """A step's first line that holds all the words, in any order and case."""
        wanted = words.casefold().split()
        lines = self.told[step]
        return next((ln for ln in lines if all(w in ln.text.casefold() for w in wanted)), None)

    def _tell(self, step: ReplayStep) -> None:
        table, number = self._table, step.number
        was_asked, was_round = table[WAITING].get(step.seat), table.value(ROUND)
        had_begun = table.value(PHASE) not in ("joining", "sharing")
        # A move is labelled on the table that it was chosen on.
        action = _action_line(step, self.replay.masked(table))
        table.fold(step.changes)
        table.step = number
        t = self.replay.masked(table)
        facts = [Line(number, _fact_text(fact, t), fact.weight, fact.mark) for fact in step.facts]
        lines = [action] if action and not (facts and _repeats(facts[0], action)) else []
        if step.action is None and was_asked and was_asked != t[WAITING].get(step.seat):
            lines.append(Line(number, f"{_actor(step, t)} chooses in secret.", Weight.DETAIL))
        if t.value(PHASE) == "playing" and not had_begun:
            names = SeatNames.of(t)
            lines.append(
                Line(number, f"Playing: {listed(map(names.label, t.seats))}.", Weight.NORMAL)
            )
        lines += facts
        self.told.append(lines or [Line(number, _untold(step, t), Weight.DETAIL)])
        for fact in step.facts:
            with suppress(*DECODE_ERRORS):  # its line says that it is unreadable
                self.deals.add(fact, t)
        self.rounds.append(t.value(ROUND))
        scores = self.scores[-1] if self.scores else ()
        if t.value(PHASE) in ("playing", "finished") and (now := _scores(t)) != scores:
            scores = now
        self.scores.append(scores)
        marks = {line.mark for line in lines if line.mark}
        for mark in marks | ({"round"} if t.value(ROUND) != was_round else set()):
            self.marks[mark].append(number)


def viewer_name(t: Sight, viewer: int) -> str:
    """What to call a viewer after "seen by"."""
    return {kit.ALL_SEEING: "all eyes", kit.SPECTATOR: "the public"}.get(viewer) or t.name(viewer)


def narrate(story: Story, least: Weight = Weight.NORMAL, last: int | None = None) -> Iterator[str]:
    """The story as text: each step's number beside its lines, and a gap between rounds."""
    width, shown = len(str(len(story.told) - 1)), -1
    for line in story.lines(least, last):
        if line.mark == "round" and shown >= 0:
            yield ""
        yield f"{line.step if line.step != shown else '':>{width}}  {line.text}"
        shown = line.step


def _actor(step: ReplayStep, t: Sight) -> str:
    if step.seat in t.seats:
        return t.name(step.seat) + _STAND_INS.get(step.by, "")
    return f"The {step.by}"


def _action_line(step: ReplayStep, t: Sight) -> Line | None:
    action = step.action
    if isinstance(action, Setup):
        text = f"A table is set for {t.rules.title}, with {kit.counted(action.seats, 'seat')}."
        if action.parent:
            text += f" It forks game {action.parent.game_id} at step {action.parent.step}."
        return Line(step.number, plain(text), Weight.NORMAL)
    if not isinstance(action, Move):
        return None
    secret = action.secrecy is not kit.Secrecy.OPEN
    text = f"{_actor(step, t)}{', in secret' if secret else ''}: {_sentence(action, t)}"
    weight = Weight.NORMAL if secret or step.by is By.CLOCK else Weight.DETAIL
    return Line(step.number, text.removesuffix(".") + ".", weight)


def _repeats(fact: Line, action: Line) -> bool:
    """Whether "Red buys a ship." leaves nothing for "Red: Buy a ship." to say."""
    actor, _, label = action.text.partition(": ")
    verb = label.split(" ")[0].rstrip(".").lower()
    return fact.text.startswith((f"{actor} {verb}s", f"{actor} {verb}es"))


def _untold(step: ReplayStep, t: Sight) -> str:
    if step.action is None:
        return f"{_actor(step, t)} does something in private."
    return f"{_actor(step, t)}: {kit.spaced(type(step.action).__name__)}."


def _fact_text(fact: Fact, t: Sight) -> str:
    """A fact's sentence. Talk, offers and headlines that start with a seat name its player too."""
    text = _sentence(fact, t)
    if fact.weight is Weight.HEADLINE or isinstance(fact, deals.Said | deals.Offered):
        names = SeatNames.of(t)
        for seat, name in enumerate(names.seats):
            if text.startswith(f"{name} "):
                return names.label(seat) + text.removeprefix(name)
    return text


def _sentence(datum: Fact | Move, t: Sight) -> str:
    try:
        return plain(datum.story(t) if isinstance(datum, Fact) else datum.label(t))
    except DECODE_ERRORS:  # it names a card or seat that the table lacks, as `verify` would report
        return f"(unreadable: {kit.spaced(type(datum).__name__)})"


def _scores(t: Sight) -> tuple[int, ...]:
    try:
        return tuple(t.rules.scores(t))
    except DECODE_ERRORS:
        return ()
