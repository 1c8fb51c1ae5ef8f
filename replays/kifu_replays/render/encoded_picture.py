"""A picture as an encoded `Drawing` message, joined from parts that are remembered.

A step changes few panels, and all viewers share most of them. A part is found by its value, so a
viewer gets only the bytes that its own drawing would have made.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from kifu.v1.drawing_pb2 import Drawing as Message
from kifu_domain.kit import Sight, plain
from kifu_domain.kit import View as Board
from kifu_replays.codec.wire import nested
from kifu_replays.render import boards, picture
from kifu_replays.render.drawing import Battle, Panel, Row, Tile
from kifu_replays.render.remembering import by_identity, by_value


class TileName(NamedTuple):
    """What a move can call a tile by."""

    id: str
    first: str  # the id of its first copy
    name: str  # in lower case


class _Part(NamedTuple):
    """A part as a field of the message that holds it, with the tiles in it."""

    encoded: bytes
    tiles: tuple[TileName, ...]


class EncodedPicture:
    """The `Drawing` of what a table's viewer sees. `board` is its view, if that is at hand."""

    def __init__(self, t: Sight, board: Board | None = None) -> None:
        drawing = boards.whole_drawing(t, board)
        self._viewer, self._seats = t.viewer, [panel.seat for panel in drawing.panels]
        self._panels = [*map(_panel, drawing.panels)]
        self._battles = [*map(_battle, drawing.battles)]
        self.encoded = b"".join(
            [
                nested(Message.STATUS_FIELD_NUMBER, plain(drawing.status).encode()),
                *[_seat(each, picture.waiting_for(t, each.seat)) for each in picture.standings(t)],
                *[part.encoded for part in self._panels + self._battles],
                _encode(Message, picture.table_fields(t)),
            ]
        )

    def tiles(self) -> list[TileName]:
        """Every tile: the viewer's own, then the shared ones, the others' and those in battle."""
        order = {self._viewer: 0, None: 1}
        places = sorted(range(len(self._panels)), key=lambda at: order.get(self._seats[at], 2))
        parts = [self._panels[at] for at in places] + self._battles
        return [tile for part in parts for tile in part.tiles]


@lru_cache(1024)
def _seat(standing: picture.Standing, waiting: str) -> bytes:
    return _encode(Message, {"seats": [standing.fields() | {"waiting": waiting}]})


@by_identity
@by_value
def _panel(panel: Panel) -> _Part:
    bare = _encode(Message.Panel, picture.panel_fields(panel))
    rows = [_row((panel.title, row)) for row in picture.rows_of(panel)]
    return _joined(Message.PANELS_FIELD_NUMBER, bare, rows)


@by_value
def _row(in_panel: tuple[str, Row]) -> _Part:
    panel, row = in_panel
    tiles = [*map(_tile, picture.with_ids(panel, row.title, row.tiles))]
    return _joined(
        Message.Panel.ROWS_FIELD_NUMBER, _bare_row(row._replace(tiles=())).encoded, tiles
    )


@by_value
def _bare_row(row: Row) -> _Part:
    return _Part(_encode(Message.Row, picture.bare_row_fields(row)), ())


@by_value
def _tile(with_id: tuple[Tile, str]) -> _Part:
    tiles = [picture.tile_fields(*with_id)]
    return _Part(_encode(Message.Row, {"tiles": tiles}), tuple(_names(tiles)))


@by_identity
@by_value
def _battle(battle: Battle) -> _Part:
    fields = picture.battle_fields(battle)
    sides = [side for front in fields.get("fronts", ()) for side in front["sides"]]
    names = _names(tile for side in sides for tile in side["tiles"])
    return _Part(_encode(Message, {"battles": [fields]}), tuple(names))


def _encode(kind: type[Message | Message.Panel | Message.Row], fields: picture.Fields) -> bytes:
    return kind(**fields).SerializeToString()


def _joined(field: int, bare: bytes, parts: list[_Part]) -> _Part:
    encoded = nested(field, bare + b"".join([part.encoded for part in parts]))
    return _Part(encoded, tuple([tile for part in parts for tile in part.tiles]))


def _names(tiles: Iterable[picture.Fields]) -> Iterator[TileName]:
    for tile in tiles:
        yield TileName(
            tile["id"], tile["id"].partition(picture.COPY)[0], tile.get("name", "").casefold()
        )
        yield from _names(tile.get("attached", ()))
