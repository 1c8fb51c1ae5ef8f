"""A board for any game, made from the fields of its view."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import asdict

from kifu_domain.kit import ROUND, Datum, Sight, View, spaced
from kifu_replays.render.drawing import Drawing, Panel, Row, Tile

Fields = list[tuple[str, Any]]
_BLANKS = (None, "", ())


def draw(view: View, t: Sight) -> Drawing:
    """A panel for the table and one for each seat.

    A field goes to the seats if it has a datum or a tuple for each, or is the score.
    """
    shared: Fields = []
    own: list[Fields] = [[] for _ in t.seats]
    scores = tuple(t.rules.scores(t))
    for name, value in _fields(view):
        one_each = isinstance(value, tuple) and len(value) == len(t.seats)
        if one_each and name in ("seats", "players") and isinstance(value[0], Datum):
            for seat, entry in enumerate(value):
                own[seat] += [field for field in _fields(entry) if field != ("seat", seat)]
        elif one_each and (isinstance(value[0], tuple) or name in (t.rules.score_name, "scores")):
            for seat, entry in enumerate(value):
                own[seat].append((name, entry))
        elif name != "round":
            shared.append((name, value))
    panels = [_panel("Table", shared, None)]
    for seat, fields in enumerate(own):
        if not {t.rules.score_name, "score", "scores"} & dict(fields).keys():
            fields.insert(0, (t.rules.score_name, scores[seat]))
        panels.append(_panel(t.name(seat), fields, seat))
    return Drawing(f"Round {t.value(ROUND)}" if t.value(ROUND) else "", tuple(panels))


def _fields(datum: Datum) -> Iterator[tuple[str, Any]]:
    return ((spaced(name), value) for name, value in asdict(datum).items())


def _panel(title: str, fields: Fields, seat: int | None) -> Panel:
    stats, rows = [], []
    for name, value in fields:
        if isinstance(value, tuple):
            rows.append(Row(name, tuple(map(_tile, value)), "words"))
        elif isinstance(value, Datum):
            tiles = (Tile(label, _words(part)) for label, part in _fields(value))
            rows.append(Row(name, tuple(tiles), "words"))
        elif value not in (None, ""):
            stats.append((name, _words(value)))
    return Panel(title, tuple(rows), tuple(stats), seat)


def _tile(value: Any) -> Tile:
    """A datum is named by its first field."""
    fields = [*_fields(value)] if isinstance(value, Datum) else []
    name = _words(fields[0][1] if fields else value)
    return Tile(name, _listing(fields[1:]), card=name)


def _listing(fields: Fields) -> str:
    said = ((name, _words(part)) for name, part in fields if part not in _BLANKS)
    return ", ".join(f"{name} {words}" for name, words in said)


def _words(value: Any) -> str:
    if isinstance(value, Datum):
        return f"({_listing([*_fields(value)]) or spaced(type(value).__name__)})"
    if isinstance(value, tuple):
        return " ".join(map(_words, value))
    if isinstance(value, bool):
        return "yes" if value else "no"
    return value.hex() if isinstance(value, bytes) else "–" if value is None else str(value)
