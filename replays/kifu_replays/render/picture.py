"""A drawing for a browser, as the fields of the messages in drawing.proto.

They are plain dictionaries, so that the same ones make a message for the API and JSON for a page.
A field that has its default is left out.
"""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from kifu.v1.drawing_pb2 import Drawing as DrawingMessage
from kifu_domain.kit import WAITING, Rules, Sight, listed, plain
from kifu_domain.kit.common import PHASE, RESULT
from kifu_replays.render import boards
from kifu_replays.render.drawing import (
    Battle,
    Face,
    Figure,
    Front,
    MapLayout,
    Panel,
    Row,
    Side,
    Tile,
    tile_id,
)
from kifu_replays.render.seats import SeatStyle, colour_name, seats_of
from kifu_replays.replay import DECODE_ERRORS

Fields = dict[str, Any]

_FORMS = {
    "cards": DrawingMessage.FORM_CARDS,
    "words": DrawingMessage.FORM_TOKENS,
    "tokens": DrawingMessage.FORM_TOKENS,
    "map": DrawingMessage.FORM_MAP,
    "track": DrawingMessage.FORM_TRACK,
    "pile": DrawingMessage.FORM_PILE,
    "provinces": DrawingMessage.FORM_PROVINCES,
}
_STATES = {
    "spent": DrawingMessage.STATE_SPENT,
    "hidden": DrawingMessage.STATE_HIDDEN,
    "lost": DrawingMessage.STATE_LOST,
    "contested": DrawingMessage.STATE_CONTESTED,
}
_OPTIONAL = ("seat", "count", "viewer")  # for these, 0 is not the default
COPY = "\t"  # in an id, it comes before the number of a second or later copy


class Standing(NamedTuple):
    """A seat, and how it stands."""

    seat: int
    style: SeatStyle
    score: int
    leads: bool
    won: bool
    out: bool

    def fields(self) -> Fields:
        style = self.style
        return _given(
            name=style.name,
            initial=style.initial,
            colour=colour_name(style),
            player=style.player,
            score=self.score,
            leads=self.leads,
            won=self.won,
            out=self.out,
        )


def table_fields(t: Sight) -> Fields:
    viewer = t.viewer if t.viewer >= 0 else None
    return _given(unit=t.rules.score_name, viewer=viewer, outcome=_outcome(t))


def _outcome(t: Sight) -> str:
    result = t.value(RESULT)
    if result is None:
        return "The game was ended with no result." if t.over else ""
    winners = [t.name(seat) for seat in result.winners if seat in t.seats]
    verb = "share the win" if len(winners) > 1 else "wins"
    return f"{listed(winners, empty='Nobody')} {verb} ({plain(result.reason)})."


def waiting_for(t: Sight, seat: int) -> str:
    return plain(t[WAITING][seat][1])


def seat_fields(t: Sight) -> list[Fields]:
    """Each seat, without what it is waited for."""
    return [standing.fields() for standing in standings(t)]


def standings(t: Sight) -> list[Standing]:
    scores, result = _scores(t), t.value(RESULT)
    out = [t.resigned(seat) or t.rules.is_out(t, seat) for seat in t.seats]
    running = [score for score, is_out in zip(scores, out, strict=True) if not is_out]
    best = max(running, default=0)
    has_leader = not t.over and running.count(best) == 1
    return [
        Standing(
            seat,
            style,
            scores[seat],
            has_leader and not out[seat] and scores[seat] == best,
            result is not None and seat in result.winners,
            out[seat],
        )
        for seat, style in enumerate(seats_of(t))
    ]


def _scores(t: Sight) -> list[int]:
    try:
        scores = [] if t.value(PHASE) in ("joining", "sharing") else list(t.rules.scores(t))
    except DECODE_ERRORS:
        scores = []
    return scores if len(scores) == len(t.seats) else [0 for _ in t.seats]


def rows_of(panel: Panel) -> list[Row]:
    """The rows that a picture shows."""
    return [row for row in panel.rows if row.only != "text"]


def panel_fields(panel: Panel) -> Fields:
    """A panel without its rows."""
    figures = _figures([*(Figure(*stat) for stat in panel.stats), *panel.badges])
    note = "" if panel.badges else plain(panel.note)
    return _given(title=plain(panel.title), seat=panel.seat, note=note, figures=figures)


def bare_row_fields(row: Row) -> Fields:
    """A row without its tiles."""
    return _given(
        title=plain(row.title),
        form=_FORMS[row.look or row.form],
        layout=row.layout and _layout(row.layout),
        remark=plain(row.remark),
    )


def with_ids(panel: str, row: str, tiles: Iterable[Tile]) -> Iterator[tuple[Tile, str]]:
    seen: dict[str, int] = {}
    for tile in tiles:
        name = tile.id or tile_id(panel, row, tile.key or tile.name)
        seen[name] = seen.get(name, 0) + 1
        yield tile, name if seen[name] == 1 else f"{name}{COPY}{seen[name]}"


def tile_fields(tile: Tile, name: str) -> Fields:
    attached = tile.attached or [Tile(card, card=card) for card in tile.under]
    return _given(
        id=name,
        name=plain(tile.name),
        note="" if tile.figures or tile.size is not None else plain(tile.note),
        seat=tile.seat,
        state=_STATES.get(tile.state),
        card=plain(tile.card),
        icon=tile.icon,
        figures=_figures(tile.figures),
        tag=plain(tile.tag),
        count=tile.size,
        attached=[tile_fields(*each) for each in with_ids(name, "", attached)],
        pieces=[_given(seat=p.seat, kind=plain(p.kind), number=p.number) for p in tile.pieces],
    )


def battle_fields(battle: Battle) -> Fields:
    def sides(front: Front) -> Iterator[Fields]:
        for at, side in enumerate(front.sides):
            tiles = [tile_fields(*each) for each in side_tiles(front, at)]
            yield bare_side_fields(side) | {"tiles": tiles}

    fronts = [bare_front_fields(front) | {"sides": list(sides(front))} for front in battle.fronts]
    return _given(title=plain(battle.title), fronts=fronts)


def bare_front_fields(front: Front) -> Fields:
    return _given(title=plain(front.title), place=front.place, active=front.active)


def bare_side_fields(side: Side) -> Fields:
    return _given(title=plain(side.title), seats=list(side.seats), figures=_figures(side.figures))


def side_tiles(front: Front, at: int) -> Iterator[tuple[Tile, str]]:
    return with_ids(front.title, f"side {at}", front.sides[at].tiles)


def _layout(layout: MapLayout) -> Fields:
    pairs = [*layout.borders, *((b, a) for a, b in layout.borders)]
    places = [
        {"x": x, "y": y, "borders": sorted({b for a, b in pairs if a == at})}
        for at, (x, y) in enumerate(layout.positions)
    ]
    seas = [{"name": plain(name), "coasts": list(coasts)} for name, coasts in layout.seas]
    return {"places": places, "seas": seas}


def _figures(figures: Iterable[Figure]) -> list[Fields]:
    return [
        {"label": plain(label), "value": plain(str(value)), "icon": plain(icon or label)}
        for label, value, icon in figures
    ]


def card_texts(rules: Rules, content: object) -> list[Fields]:
    """The fields of a `CardText` message for each card of a prepared pack."""
    board = boards.board_of(rules)
    faces = board.faces(content) if hasattr(board, "faces") else {}
    texts = []
    for name, text in rules.glossary(content).items():
        face = faces.get(name, Face())
        summary = boards.without_preamble(rules, text) if name in faces else text
        fields = _given(
            name=plain(name),
            text="\n".join(map(plain, text.split("\n"))),
            summary=plain(summary),
            kind=plain(face.kind),
            family=plain(face.family),
            cost=_figures(face.cost),
            figures=_figures(face.figures),
        )
        texts.append(fields)
    return texts


def _given(**fields: Any) -> Fields:
    return {
        name: value for name, value in fields.items() if value or (value == 0 and name in _OPTIONAL)
    }
