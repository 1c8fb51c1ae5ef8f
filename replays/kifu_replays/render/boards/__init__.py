"""Drawing a table with its game's board. The bundled games' boards are modules of this package.

`Rules.board` names a module with `draw(view, t) -> Drawing`. The module may also have a `PREAMBLE`:
a pattern for the start of a card's text that `card_summary` leaves out. For a picture, it may
have `faces(content)`, `targets(move, t)` and `HELP`: see docs/new-game.md.
"""

import importlib
import re
from itertools import chain
from types import ModuleType

from kifu_domain.kit import WAITING, Rules, Sight, View
from kifu_domain.kit.common import PAUSED, PLAYERS
from kifu_replays.record import RecordError
from kifu_replays.render.boards import generic
from kifu_replays.render.drawing import Drawing, Panel
from kifu_replays.render.remembering import by_identity
from kifu_replays.replay import DECODE_ERRORS, view_of

UNDRAWABLE = Drawing("", (Panel("No board", note="This table makes no sense: try kifu verify."),))


def draw(t: Sight) -> Drawing:
    """The board of a table for a terminal, from what its viewer sees."""
    drawing = whole_drawing(t)
    waiting: dict[int | None, str] = {seat: kind for seat, (_, kind) in t[WAITING].items()}
    panels = tuple(
        panel._replace(
            rows=tuple(row for row in panel.rows if row.only != "picture"),
            waiting=waiting.get(panel.seat, ""),
        )
        for panel in drawing.panels
    )
    return drawing if drawing is UNDRAWABLE else Drawing(drawing.status, panels)


def whole_drawing(t: Sight, view: View | None = None) -> Drawing:
    """The board with its parts for every kind of screen. `view` is `view_of(t)`, if at hand."""
    board = board_of(t.rules)
    try:
        view = view_of(t) if view is None else view
        drawing: Drawing = _lobby(t) if view is None else board.draw(view, t)
        status = "Paused" if t.value(PAUSED) else "Game over" if t.over else drawing.status
        if not {None, *t.seats}.issuperset(chain(*map(_seats_in, drawing.panels))):
            return UNDRAWABLE
        return Drawing(status, drawing.panels, drawing.battles)
    except DECODE_ERRORS:
        return UNDRAWABLE


def card_summary(rules: Rules, text: str) -> str:
    """A card's text from where it says what the card does, for a box too small for all of it."""
    return without_preamble(rules, text) or text


def without_preamble(rules: Rules, text: str) -> str:
    return re.sub(getattr(board_of(rules), "PREAMBLE", "^"), "", f"{text} ", count=1).rstrip()


def board_of(rules: Rules) -> ModuleType:
    about = f'The board of {rules.name}, "{rules.board}",'
    try:
        board = importlib.import_module(rules.board) if rules.board else generic
    except ImportError as error:
        raise RecordError(f"{about} cannot be imported: {error}.") from error
    if not hasattr(board, "draw"):
        raise RecordError(f"{about} has no function draw(view, t).")
    return board


@by_identity
def _seats_in(panel: Panel) -> set[int | None]:
    tiles = [tile for row in panel.rows for tile in row.tiles]
    seats = {panel.seat} | {tile.seat for tile in tiles}
    return seats | {piece.seat for tile in tiles for piece in tile.pieces}


def _lobby(t: Sight) -> Drawing:
    seats = (Panel(t.name(s), seat=s, note="" if t[PLAYERS][s] else "empty") for s in t.seats)
    return Drawing("", tuple(seats))
