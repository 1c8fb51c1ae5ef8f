"""What the page's script reads. It grows with what the steps change, and not with the board."""

from collections.abc import Hashable, Iterator
from itertools import groupby
from typing import Any

from kifu_domain.kit import plain
from kifu_domain.kit.common import PLAYERS
from kifu_replays.render import boards
from kifu_replays.render.drawing import Drawing, Panel, changes
from kifu_replays.render.drawing.model import FIGURE, Path
from kifu_replays.render.drawing.seats import seats_of
from kifu_replays.story import Story

_ROOT: Path = ()


class _Numbers(dict[Hashable, int]):
    """Numbers each different thing, so that it is written once."""

    def __missing__(self, thing: Hashable) -> int:
        self[thing] = len(self)
        return self[thing]


class DrawingHistory:
    """A run of drawings. Each part has a history: a step, its value from then on, and so on."""

    def __init__(self) -> None:
        self.parts, self.values = _Numbers({_ROOT: 0}), _Numbers()
        self.histories: dict[int, list[int]] = {}
        self.marked: list[list[int]] = []
        self.cards: set[str] = set()
        self._before = Drawing("", ())

    def add(self, drawing: Drawing) -> None:
        step, before = len(self.marked), self._before
        panels = tuple(self.parts[panel.title,] for panel in drawing.panels)
        parts = [(_ROOT, (drawing.status, panels))]
        unchanged = set(before.panels) & set(drawing.panels)
        drawing_now, drawing_then = (
            each._replace(panels=tuple(p for p in each.panels if p not in unchanged))
            for each in (drawing, before)
        )
        for panel in drawing_now.panels:
            parts += self._parts_of(panel)
        for path, value in parts:
            history, number = self.histories.setdefault(self.parts[path], []), self.values[value]
            if not history or history[-1] != number:
                history += (step, number)
        changed = changes(drawing_then, drawing_now) if step else ()
        self.marked.append(sorted(self.parts[path] for path in changed if path in self.parts))
        self._before = drawing

    def _parts_of(self, panel: Panel) -> Iterator[tuple[Path, Any]]:
        figures = {(panel.title, FIGURE, figure[0]): figure for figure in panel.figures}
        yield from figures.items()
        rows = []
        for row, tiles in panel.keyed_rows():
            yield from tiles
            self.cards.update(name for _, tile in tiles for name in (tile.card, *tile.under))
            rows.append(self.parts[panel.title, row.title])
            look = self.values[row._replace(tiles=())]
            yield (panel.title, row.title), (look, tuple(self.parts[path] for path, _ in tiles))
        held = self.values[tuple(rows), tuple(self.parts[path] for path in figures)]
        yield (panel.title,), (panel.title, panel.seat, panel.note, panel.waiting, held)


def page_data(story: Story, step: int) -> dict[str, Any]:
    replay, film, texts = story.replay, DrawingHistory(), _Numbers()
    for _, t in replay.walk():
        film.add(boards.draw(t))
    t = replay.table
    glossary = replay.rules.glossary(t.content)
    players = [player.name if (player := t[PLAYERS][seat]) else "" for seat in t.seats]
    scores, at = [], 0
    for score, run in groupby(story.scores):
        scores.append((at, score))
        at += len(list(run))
    told = [[(texts[line.text], line.weight) for line in lines] for lines in story.told]
    deals = [
        (
            s.since,
            s.deal,
            s.parties,
            s.stage,
            s.state,
            s.secured,
            [texts[x] for x in s.terms],
            s.verdicts,
        )
        for s in story.ledger.history
    ]
    return {
        "start": step,
        "seats": [(*seat, plain(name)) for seat, name in zip(seats_of(t), players, strict=True)],
        "values": _safe(tuple(film.values)),
        "histories": [film.histories.get(part, ()) for part in range(len(film.parts))],
        "marked": film.marked,
        "cards": [
            _safe((name, glossary[name], boards.gist(t.rules.name, glossary[name])))
            for name in sorted(film.cards & glossary.keys())
        ],
        "texts": list(texts),
        "told": told,
        "marks": story.marks,
        "scores": scores,
        "deals": deals,
    }


def _safe(value: Any) -> Any:
    """The same nest of tuples, with no character that would reorder the text around it."""
    if isinstance(value, str):
        return "\n".join(map(plain, value.split("\n")))
    return [_safe(part) for part in value] if isinstance(value, tuple) else value
