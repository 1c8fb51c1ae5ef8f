"""What a move concerns on a picture, and what it does, for a player who touches the board."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from msgspec.structs import asdict

from kifu_domain.kit import Datum, Move, Selection, Sight, plain
from kifu_replays.render import boards
from kifu_replays.render.drawing import seat_id
from kifu_replays.render.encoded_picture import EncodedPicture

_CLAUSES = re.compile(r" \([A-Z0-9]+-\d+[^)]*\)")


class Hints:
    """The hints for one viewer's moves on one picture.

    A board's `targets(move, t)` and `HELP` come first. Without them, a move concerns the tiles and
    seats that its fields name, and its help is its class's docstring.
    """

    def __init__(self, picture: EncodedPicture, t: Sight) -> None:
        self._t, self._board = t, boards.board_of(t.rules)
        self._tiles = tiles = picture.tiles()
        self._ids = {first for _, first, _ in tiles}.union(map(seat_id, t.seats))
        self._by_name = {name: first for _, first, name in reversed(tiles)}
        self._by_name.pop("", None)

    def targets(self, move: Move) -> list[str]:
        """The ids of what a move concerns. Of several copies of a card, it is the first."""
        own = self._board.targets(move, self._t) if hasattr(self._board, "targets") else None
        found = self._named_by(move) if own is None else own
        return [name for name in dict.fromkeys(found) if name in self._ids]

    def item_targets(self, selection: Selection) -> Iterator[list[str]]:
        """The targets of each item. An item that is listed again gets the next copy."""
        listed: Counter[Any] = Counter()
        for item in selection.items:
            copies = map(self._copies, self.targets(selection.move([item])))
            yield [each[min(listed[item], len(each) - 1)] for each in copies]
            listed[item] += 1

    def help(self, move: Move) -> str:
        written = getattr(self._board, "HELP", {}).get(type(move))
        if written is None:
            written = _CLAUSES.sub("", (type(move).__doc__ or "").strip().partition("\n")[0])
        text: str = written(move, self._t) if callable(written) else written
        return plain(text or f"{move.label(self._t)}.")

    def _copies(self, first: str) -> list[str]:
        return [tile.id for tile in self._tiles if tile.first == first] or [first]

    def _named_by(self, datum: Datum) -> Iterator[str]:
        for field, value in asdict(datum).items():
            for part in value if isinstance(value, tuple) else (value,):
                if isinstance(part, Datum):
                    yield from self._named_by(part)
                elif field in getattr(datum, "seat_fields", ()):
                    yield seat_id(part)
                elif isinstance(part, str) or field in ("card", "cards"):
                    yield self._by_name.get(plain(str(part)).casefold(), "")
