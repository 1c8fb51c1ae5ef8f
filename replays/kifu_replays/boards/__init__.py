"""Each game's board: a module named for the game, with `draw(view, t) -> Drawing`.

A game that has none gets a board made from the fields of its view.
"""

import importlib
import pkgutil
from collections.abc import Callable
from functools import cache
from typing import Any

from kifu_domain.kit import WAITING, Sight
from kifu_domain.kit.common import PAUSED, PLAYERS
from kifu_replays.drawing import Drawing, Panel, generic
from kifu_replays.replay import view_of


def draw(t: Sight) -> Drawing:
    """The board of a table, from what its viewer sees."""
    view = view_of(t)
    drawing = _lobby(t) if view is None else _board_of(t.rules.name)(view, t)
    waiting = t[WAITING]
    panels = tuple(
        panel._replace(waiting=waiting[panel.seat][1]) if panel.seat in waiting else panel
        for panel in drawing.panels
    )
    status = "Paused" if t.value(PAUSED) else "Game over" if t.over else drawing.status
    return Drawing(status, panels)


@cache
def _board_of(game: str) -> Callable[[Any, Sight], Drawing]:
    module = game.replace("-", "_")
    if module not in {found.name for found in pkgutil.iter_modules(__path__)}:
        return generic.draw
    board: Callable[[Any, Sight], Drawing] = importlib.import_module(f"{__name__}.{module}").draw
    return board


def _lobby(t: Sight) -> Drawing:
    names = {seat: player.name for seat, player in t[PLAYERS].items() if player}
    seats = (Panel(t.name(seat), seat=seat, note=names.get(seat, "empty")) for seat in t.seats)
    return Drawing("", tuple(seats))
