"""An analysis for people to read."""

from collections.abc import Iterable, Iterator
from typing import Any

from kifu.v1.analysis_pb2 import Analysis
from kifu_domain.kit import plain

_BARS = " ▁▂▃▄▅▆▇█"


def notes_of(found: Analysis) -> list[tuple[int, str, str]]:
    """Each remark's step, kind and sentence, in the order of the game."""
    kinds: dict[str, Iterable[Any]] = {
        "turning point": found.turning_points,
        "mistake": found.mistakes,
        "betrayal": found.betrayals,
    }
    return sorted((each.step, kind, each.text) for kind, said in kinds.items() for each in said)


def chances_at(found: Analysis, steps: int) -> list[tuple[float, ...]]:
    """The chances after each of a game's steps. There are none before play begins."""
    known, every = {each.step: tuple(each.by_seat) for each in found.chances}, []
    now: tuple[float, ...] = ()
    for step in range(steps):
        every.append(now := known.get(step, now))
    return every


def lines_of(found: Analysis, width: int = 60) -> Iterator[str]:
    yield f"Game {plain(found.game_id)}" + (", analysed only in part." if found.skipped else ".")
    yield from found.skipped
    yield found.caveat
    if found.chances:
        first, last = found.chances[0].step, found.chances[-1].step
        every = chances_at(found, last + 1)
        shown = [every[first + (last - first) * column // (width - 1)] for column in range(width)]
        yield ""
        yield f"Chance to win, from step {first} to step {last}"
        for seat, name in enumerate(found.names):
            yield f"  {name:8} │{''.join(_BARS[round(8 * each[seat])] for each in shown)}│"
    for kind, heading in (
        ("turning point", "Turning points"),
        ("mistake", "Mistakes"),
        ("betrayal", "Betrayals"),
    ):
        said = [f"  {step:5}  {plain(text)}" for step, its, text in notes_of(found) if its == kind]
        yield from ("", heading, *(said or ["  None was found."]))
