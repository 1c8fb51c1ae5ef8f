"""Paths that name the parts of a drawing, and which parts differ between two drawings."""

from collections import Counter
from collections.abc import Iterator

from kifu_replays.render.drawing import Drawing, Panel, Row, Tile

# Where a part is in a drawing: its panel's title, then its row's title, then its tile's key.
Path = tuple[str, ...]
Keyed = list[tuple[Path, Tile]]
STAT = "#"  # in the path of a panel's stat, this stands for the row's title
_TEXT_FIELDS = Tile._fields.index("icon")  # the later ones are for a picture


def keyed_rows(panel: Panel) -> Iterator[tuple[Row, Keyed]]:
    """Each row of a panel, with the path of each of its tiles."""
    for row in panel.rows:
        seen: Counter[str] = Counter()
        tiles: Keyed = []
        for tile in row.tiles:
            key = tile.key or tile.name
            tiles.append(((panel.title, row.title, f"{key}#{seen[key]}"), tile))
            seen[key] += 1
        yield row, tiles


def parts_of(drawing: Drawing) -> dict[Path, object]:
    """Everything that a step can be seen to change, by path."""
    parts: dict[Path, object] = {}
    for panel in drawing.panels:
        parts[panel.title,] = panel.note
        for label, value in panel.stats:
            parts[panel.title, STAT, label] = value
        for _, tiles in keyed_rows(panel):
            parts.update((path, tile[:_TEXT_FIELDS]) for path, tile in tiles)
    return parts


def changes(before: Drawing | None, after: Drawing) -> set[Path]:
    """The parts that are new or different, and the rows that a tile has left."""
    if before is None or not before.panels:
        return set()
    old, new = parts_of(before), parts_of(after)
    changed = {path for path, part in new.items() if old.get(path) != part}
    return changed | {path[:2] for path in old.keys() - new.keys() if len(path) == 3}
