"""The secrecy checks work on the real games too: a leak planted in any of their secrets shows."""

import pytest

from kifu_catalog import games
from kifu_domain import deals
from kifu_domain.kit import Move, Secrecy, Table, Zone
from kifu_replays.conformance import Failure, cards, choices
from kifu_replays.conformance.harness import played_games

GAMES = [games.find(name) for name in games.names()]
POOLED = [
    (rules.name, str(var))
    for rules in GAMES
    for var in rules.vars.values()
    if isinstance(var, Zone) and var.pool
]
SECRET_MOVES = [
    (rules.name, kind.__name__)
    for rules in GAMES
    for kind in rules.datums
    if issubclass(kind, Move) and kind.secrecy is not Secrecy.OPEN and kind.__struct_fields__
]


@pytest.mark.parametrize(("game", "leaky"), POOLED)
def test_a_zone_that_is_read_out_is_caught(game, leaky, monkeypatch):
    played_games(game, 1)  # played, and kept, before the leak is planted
    fill = Table.fill

    def read_out(t, zone, key, items):
        fill(t, zone, key, items)
        if zone == leaky:
            t.tell(deals.Said(0, (), str(t[zone][key])))

    monkeypatch.setattr(Table, "fill", read_out)
    with pytest.raises(Failure, match=r"a leak to .*Said"):
        cards.hidden_cards_stay_hidden(game)
        choices.secret_moves_stay_secret(game)  # for a zone that only a secret move fills


@pytest.mark.parametrize(("game", "leaky"), SECRET_MOVES)
def test_a_secret_move_that_is_read_out_is_caught(game, leaky, monkeypatch):
    played_games(game, 1)  # played, and kept, before the leak is planted
    observe = deals.observe

    def read_out(t, prompt, move):
        observe(t, prompt, move)
        if type(move).__name__ == leaky:
            t.tell(deals.Said(0, (), str(move)))

    monkeypatch.setattr(deals, "observe", read_out)
    with pytest.raises(Failure, match=r"a leak to .*Said"):
        choices.secret_moves_stay_secret(game)
