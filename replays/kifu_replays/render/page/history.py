"""The board at every step of a replay, stored so that a step adds only what it changed."""

from collections.abc import Callable, Hashable
from itertools import islice
from typing import Any, NamedTuple

import msgspec

from kifu_domain.kit import WAITING, Sight, plain
from kifu_replays.render import boards, picture
from kifu_replays.render.drawing import Battle, Front, Panel, Row, Tile
from kifu_replays.render.page.watching import WatchedSight
from kifu_replays.replay import Replay

_CHUNK_STEPS = 500


class Chunk(NamedTuple):
    """Some steps in a row, as JSON, and the names of the cards that they show."""

    first: int
    json: bytes
    cards: set[str]


class _Parts:
    """Numbers each distinct part of a drawing. A part names those inside it by number."""

    def __init__(self) -> None:
        self.fields: list[Any] = []
        self.cards: set[str] = set()
        self._numbers: dict[Hashable, int] = {}
        self._panels: dict[str, tuple[Panel, int]] = {}
        self._rows: dict[tuple[str, str], tuple[Row, int]] = {}

    def drawing(self, t: Sight) -> int:
        drawing = boards.whole_drawing(t)
        seats = [self.value(seat) for seat in t.derived(picture.seat_fields)]
        battles = [self._battle(battle) for battle in drawing.battles]
        table = self.value(picture.table_fields(t) | {"status": plain(drawing.status)})
        return self.value([table, seats, [self._panel(p) for p in drawing.panels], battles])

    def waiting(self, t: Sight) -> int:
        key = (WAITING, *(t[WAITING][seat][1] for seat in t.seats))
        return self._number(key, lambda: [picture.waiting_for(t, seat) for seat in t.seats])

    def _number(self, key: Hashable, make: Callable[[], Any]) -> int:
        number = self._numbers.get(key)
        if number is None:
            fields = make()
            number = self._numbers[key] = len(self.fields)
            self.fields.append(fields)
        return number

    def value(self, value: Any) -> int:
        return self._number(msgspec.json.encode(value), lambda: value)

    def _panel(self, panel: Panel) -> int:
        last = self._panels.get(panel.title)
        if last is None or last[0] != panel:
            fields = picture.panel_fields(panel)
            figures = [self.value(figure) for figure in fields.pop("figures", ())]
            rows = [self._row(panel.title, row) for row in picture.rows_of(panel)]
            last = self._panels[panel.title] = (
                panel,
                self.value([self.value(fields), figures, rows]),
            )
        return last[1]

    def _row(self, panel: str, row: Row) -> int:
        last = self._rows.get((panel, row.title))
        if last is None or last[0] != row:
            tiles = [self._tile(each) for each in picture.with_ids(panel, row.title, row.tiles)]
            bare = self.value(picture.bare_row_fields(row))
            last = self._rows[panel, row.title] = row, self.value([bare, tiles])
        return last[1]

    def _tile(self, named: tuple[Tile, str]) -> int:
        number = self._numbers.get(named)
        if number is None:
            self._note_cards(named[0])
            fields = picture.tile_fields(*named)
            fields["figures"] = [self.value(figure) for figure in fields.get("figures", ())]
            number = self._numbers[named] = self.value(fields)
        return number

    def _battle(self, battle: Battle) -> int:
        def make() -> picture.Fields:
            fields = picture.battle_fields(battle._replace(fronts=()))
            fields["fronts"] = [self._front(front) for front in battle.fronts]
            return fields

        return self._number(battle, make)

    def _front(self, front: Front) -> int:
        sides = [
            picture.bare_side_fields(side)
            | {"tiles": list(map(self._tile, picture.side_tiles(front, at)))}
            for at, side in enumerate(front.sides)
        ]
        return self.value(
            picture.bare_front_fields(front) | {"sides": list(map(self.value, sides))}
        )

    def _note_cards(self, tile: Tile) -> None:
        self.cards.update(map(plain, (tile.card, *tile.under)))
        for attached in tile.attached:
            self._note_cards(attached)


def _chunk_from(replay: Replay, first: int) -> Chunk:
    """The steps from one on. The board is drawn again only if a variable that it read changed."""
    parts, steps = _Parts(), []
    watched, drawn = None, 0
    for step, t in islice(replay.walk(first), _CHUNK_STEPS):
        if watched is None or watched.source is not t:
            watched = WatchedSight(t)
            drawn = parts.drawing(watched)
        elif watched.notice({name for name, _, _ in step.changes}):
            drawn = parts.drawing(watched)
        steps += [drawn, parts.waiting(t)]
    encoded = msgspec.json.encode({"first": first, "parts": parts.fields, "steps": steps})
    return Chunk(first, encoded, parts.cards)


def chunks_of(replay: Replay, share: int = 0, shares: int = 1) -> list[Chunk]:
    """A replay's chunks, or one of several shares of them."""
    firsts = range(0, len(replay), _CHUNK_STEPS)
    return [_chunk_from(replay, first) for first in firsts[share::shares]]
