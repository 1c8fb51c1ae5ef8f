"""No effect can lack a handler."""

import pytest

from kifu_domain.games.l5r import RULES
from kifu_domain.games.l5r.bot.effect_values import effect_worth
from kifu_domain.games.l5r.content import effects as fx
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
