"""The choices of the viewer's pickers: steps to go to, lines of the story, and cards."""

from collections.abc import Iterator
from itertools import chain

from kifu_replays.render.diff import keyed_rows
from kifu_replays.story import Story
from kifu_replays.viewer.dialogs import Choice, matching
from kifu_replays.viewer.position import Position

_MARKS = ("round", "battle", "deal", "betrayal")


def destinations(story: Story, typed: str) -> Iterator[Choice[int]]:
    """The step whose number was typed, or the rounds, battles, deals and betrayals that match."""
    typed = typed.strip()
    if typed.isascii() and typed.isdigit() and len(typed) < 20:
        if int(typed) < len(story.told):
            yield _choice(story, int(typed), f"step: {story.told[int(typed)][-1].text}")
        return
    kind, _, number = typed.casefold().partition(" ")
    marked = sorted((step, mark) for mark in _MARKS for step in story.marks.get(mark, ()))
    if kind in _MARKS and number.isascii() and number.isdigit():  # "round 3", "battle 2", "deal 57"
        typed = ""
        marked = [each for each in marked if each[1] == kind]
        marked = [each for each in marked if _name(story, *each) == f"{kind} {number.lstrip('0')}"]
    for step, mark in marked:
        text = next((line.text for line in story.told[step] if line.mark == mark), "")
        choice = _choice(story, step, f"{_name(story, step, mark)}: {text}".removesuffix(": "))
        yield from matching([choice], typed)


def _name(story: Story, step: int, mark: str) -> str:
    if mark == "round":
        return f"round {story.rounds[step]}"
    if mark == "deal":
        made = (each for each in story.deals.at(step) if each.verdicts)
        return next((f"deal {each.deal}" for each in made), "deal")
    return f"{mark} {story.count(mark, step)}"


def matches(position: Position, typed: str) -> Iterator[Choice[int]]:
    """The lines that hold all the words, from the next step on and round again."""
    story = position.story
    if typed.strip():
        for step in chain(range(position.step + 1, position.last + 1), range(position.step + 1)):
            if line := story.line_with(step, typed):
                yield _choice(story, step, line.text)


def _choice(story: Story, step: int, text: str) -> Choice[int]:
    label = f"{step:>{len(str(len(story.told)))}}  {text}"
    return Choice(label, step, " ".join(line.text for line in story.told[step]))


def cards(position: Position, typed: str) -> Iterator[Choice[str]]:
    """The cards that the step changed, then those on the board, then all; names before texts."""
    glossary, changed = position.glossary, position.renderer.changed
    tiles = [keyed for p in position.drawing.panels for _, row in keyed_rows(p) for keyed in row]
    tiles.sort(key=lambda keyed: keyed[0] not in changed)
    shown = (name for _, tile in tiles for name in (tile.card, *tile.under) if name in glossary)
    names = sorted(dict.fromkeys([*shown, *sorted(glossary)]), key=lambda name: _rank(name, typed))
    choices = (
        Choice(f"{name} — {' '.join(glossary[name].split())}", name, f"{name}\n{glossary[name]}")
        for name in names
    )
    yield from matching(choices, typed)


def _rank(name: str, typed: str) -> int:
    """0 for the very name that was typed, 1 for a name that holds it, and 2 for the rest."""
    name, typed = name.casefold(), typed.strip().casefold()
    return (name != typed) + (typed not in name)
