"""Each game's board: a module named for the game, with `draw(view, t) -> Drawing`.

It may have a `PREAMBLE`: a pattern for the start of a card's text that `gist` leaves out.
A game that has no module gets a board made from the fields of its view.
"""

import importlib
import pkgutil
import re
from functools import cache
from types import ModuleType

from kifu_domain.kit import WAITING, Sight
from kifu_domain.kit.common import PAUSED, PLAYERS
from kifu_replays.render.drawing import Drawing, Panel, generic
from kifu_replays.replay import DECODE_ERRORS, view_of

UNDRAWABLE = Drawing("", (Panel("No board", note="This table makes no sense: try kifu verify."),))


def draw(t: Sight) -> Drawing:
    """The board of a table, from what its viewer sees."""
    try:
        view = view_of(t)
        drawing = _lobby(t) if view is None else _board_of(t.rules.name).draw(view, t)
        drawing.check(t.seats)
        return _with_waits(drawing, t)
    except DECODE_ERRORS:
        return UNDRAWABLE


def _with_waits(drawing: Drawing, t: Sight) -> Drawing:
    waiting: dict[int | None, str] = {seat: kind for seat, (_, kind) in t[WAITING].items()}
    panels = tuple(panel._replace(waiting=waiting.get(panel.seat, "")) for panel in drawing.panels)
    status = "Paused" if t.value(PAUSED) else "Game over" if t.over else drawing.status
    return Drawing(status, panels)


def gist(game: str, text: str) -> str:
    """A card's text from where it says what the card does, for a box too small for all of it."""
    return re.sub(getattr(_board_of(game), "PREAMBLE", "^"), "", text, count=1) or text


@cache
def _board_of(game: str) -> ModuleType:
    module = game.replace("-", "_")
    if module not in {found.name for found in pkgutil.iter_modules(__path__)}:
        return generic
    return importlib.import_module(f"{__name__}.{module}")


def _lobby(t: Sight) -> Drawing:
    names = {seat: player.name for seat, player in t[PLAYERS].items() if player}
    seats = (Panel(t.name(seat), seat=seat, note=names.get(seat, "empty")) for seat in t.seats)
    return Drawing("", tuple(seats))
