"""No effect can lack a handler, and no module of the game can import itself in a circle."""

import ast
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

from kifu_domain.games import l5r
from kifu_domain.games.l5r import RULES
from kifu_domain.games.l5r.bot.effect_values import effect_worth
from kifu_domain.games.l5r.content import effects as fx
from kifu_domain.games.l5r.play import reactions, triggers
from kifu_domain.games.l5r.play.resolution import apply
from kifu_domain.kit import replace
from kifu_sim.testing import Scenario
from tests.domain.games.l5r.scenarios import BUNDLED

HANDLERS = [apply, effect_worth]


@pytest.mark.parametrize("handlers", HANDLERS, ids=lambda handlers: handlers.name)
def test_a_game_cannot_start_if_an_effect_lacks_a_handler(handlers, monkeypatch):
    monkeypatch.delitem(handlers.by_kind, fx.Raid)
    with pytest.raises(TypeError, match=f"Raid has no {handlers.name} handler"):
        Scenario(RULES, pack=replace(BUNDLED))


def imported_by(path):
    for node in ast.walk(ast.parse(path.read_text())):
        if isinstance(node, ast.ImportFrom):
            yield node.module
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def test_no_modules_import_each_other():
    root = Path(l5r.__file__).parent
    graph = {
        ".".join([l5r.__name__, *path.relative_to(root).with_suffix("").parts]): set(
            imported_by(path)
        )
        for path in root.rglob("*.py")
    }
    order = list(TopologicalSorter(graph).static_order())  # it raises at a cycle
    assert order.index(triggers.__name__) < order.index(reactions.__name__)
