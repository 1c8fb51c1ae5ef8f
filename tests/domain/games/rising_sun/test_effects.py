"""Every kind of effect is applied and valued."""

import pytest

from kifu_domain.games.rising_sun import RULES
from kifu_domain.games.rising_sun.bot.evaluate import _effect_value
from kifu_domain.games.rising_sun.content.effects import Price
from kifu_domain.games.rising_sun.content.index import apply
from kifu_domain.kit import replace
from tests.domain.games.rising_sun.scenarios import PACK


@pytest.mark.parametrize("handlers", [apply, _effect_value], ids=lambda handlers: handlers.name)
def test_no_pack_is_prepared_while_an_effect_lacks_a_handler(handlers, monkeypatch):
    monkeypatch.delitem(handlers.by_kind, Price)
    with pytest.raises(TypeError, match=f"Price has no {handlers.name} handler"):
        RULES.prepared(replace(PACK))
