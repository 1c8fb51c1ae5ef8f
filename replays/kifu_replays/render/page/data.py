"""The data that the page's script reads. It grows with what steps change, not with the board."""

from collections.abc import Hashable, Iterator
from itertools import groupby
from typing import Any

from kifu_domain.kit import plain
from kifu_replays.render import boards
from kifu_replays.render.diff import STAT, Path, changes, keyed_rows
from kifu_replays.render.drawing import Drawing, Panel
from kifu_replays.render.seats import seats_of
from kifu_replays.story import Story

_ROOT: Path = ()


class _Interner(dict[Hashable, int]):
    """A table that numbers each distinct value, so that the page holds it once."""

    def __missing__(self, thing: Hashable) -> int:
        self[thing] = len(self)
        return self[thing]


class DrawingHistory:
    """A sequence of drawings, stored for each part as the steps at which its value changes."""

    def __init__(self) -> None:
        self.parts, self.values = _Interner({_ROOT: 0}), _Interner()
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
        stats = {(panel.title, STAT, stat[0]): stat for stat in panel.stats}
        yield from stats.items()
        rows = []
        for row, tiles in keyed_rows(panel):
            yield from tiles
            self.cards.update(name for _, tile in tiles for name in (tile.card, *tile.under))
            rows.append(self.parts[panel.title, row.title])
            look = self.values[row._replace(tiles=())]
            yield (panel.title, row.title), (look, tuple(self.parts[path] for path, _ in tiles))
        held = self.values[tuple(rows), tuple(self.parts[path] for path in stats)]
        yield (panel.title,), (panel.title, panel.seat, panel.note, panel.waiting, held)


def page_data(story: Story, step: int) -> dict[str, Any]:
    replay, history, texts = story.replay, DrawingHistory(), _Interner()
    for _, t in replay.walk():
        history.add(boards.draw(t))
    t = replay.table
    glossary = replay.rules.glossary(t.content)
    scores, at = [], 0
    for score, run in groupby(story.scores):
        scores.append((at, score))
        at += len(list(run))
    told = [[(texts[line.text], line.weight) for line in lines] for lines in story.told]
    deals = []
    for deal in story.deals.snapshots:
        terms = [texts[term] for term in deal.terms]
        head = (deal.since, deal.deal, deal.parties, deal.stage, deal.state, deal.secured)
        deals.append((*head, terms, deal.verdicts))
    return {
        "start": step,
        "seats": seats_of(t),
        "values": _safe(tuple(history.values)),
        "histories": [history.histories.get(part, ()) for part in range(len(history.parts))],
        "marked": history.marked,
        "cards": [
            _safe((name, glossary[name], boards.card_summary(t.rules, glossary[name])))
            for name in sorted(history.cards & glossary.keys())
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
