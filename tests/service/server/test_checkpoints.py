"""Checkpoints are only a cache: a game is the same with them, without them, or with bad ones."""

import pytest

from kifu.v1.record_pb2 import Command
from kifu_domain import deals
from kifu_domain.kit import SPECTATOR, By
from kifu_service.server import checkpoints
from kifu_service.server.access import digest_of
from kifu_service.server.application import GameApplication
from kifu_service.server.limits import Limits
from kifu_service.server.views import view_message
from kifu_service.storage import open_database
from kifu_service.storage.checkpoints import CHECKPOINTS
from kifu_service.storage.database import EVENTS
from tests.support.long_games import MOVES, TALK, TOKENS, store_long_game
from tests.support.serving import client_of, eventually, play_on, running, seated

STEPS = 90
# What a loaded game holds that is no part of its state, or that `state_of` reads otherwise.
_OTHERWISE = {"aggregate", "referee", "index", "_chain", "last_checkpoint"}


@pytest.fixture(autouse=True)
def _short_interval(monkeypatch):
    monkeypatch.setattr(checkpoints, "INTERVAL", 20)


@pytest.fixture
def opened(database):
    with open_database(database) as opened:
        yield opened


@pytest.fixture
def app(opened):
    return GameApplication(opened, Limits())


def state_of(game):
    held = {name: value for name, value in vars(game).items() if name not in _OTHERWISE}
    order = [list(cells) for cells in game.table.values()]
    rest = (game.version, game.aggregate.modified_on, game.index.entries, game._chain.head)
    return held, order, rest, view_message(game, 0), view_message(game, SPECTATOR)


def folded(app, game_id, step=None):
    return app.repository.fold(None, app.read(game_id, 0, None if step is None else step + 1))


def run(opened, statement, *values):
    with opened.transaction(commit=True) as sql:
        sql.run(statement, *values)


@pytest.mark.parametrize("history", [MOVES, TALK], ids=["moves", "talk"])
def test_a_game_from_a_checkpoint_is_the_game_from_its_events(database, app, history):
    game_id = store_long_game(database, STEPS, history).id
    app.repository.get(game_id)
    for step in (0, 18, 19, 20, 39, 77, STEPS - 1):
        game, events = app.loader.load(game_id, step)
        assert state_of(game) == state_of(folded(app, game_id, step))
        assert len(events) <= 21


def test_a_key_from_before_a_checkpoint_is_still_known(database, app):
    game = store_long_game(database, STEPS)
    app.repository.get(game.id)
    again = Command(action=game.codec.pack(deals.Say("Offer 5.", (2,))), idempotency_key="key 5")
    assert app.act(game.id, digest_of(game.id, TOKENS[1]), again) == game.head(5)
    assert app.repository.get(game.id).applied_command(By.SEAT, 0, "key 5") is None


@pytest.mark.parametrize(
    "damage",
    [
        f"UPDATE {CHECKPOINTS} SET state = entries",
        f"UPDATE {CHECKPOINTS} SET entries = state WHERE step = 39",
        f"UPDATE {CHECKPOINTS} SET step = step + 1 WHERE step = 79",
        f"DELETE FROM {CHECKPOINTS} WHERE step = 19",
        f"DELETE FROM {CHECKPOINTS}",
        f"DELETE FROM {EVENTS} WHERE originator_version > 70",
    ],
)
def test_a_bad_checkpoint_is_made_again(database, opened, app, damage):
    game_id = store_long_game(database, STEPS).id
    app.repository.get(game_id)
    run(opened, damage)
    assert state_of(app.repository.get(game_id)) == state_of(folded(app, game_id))
    assert len(app.loader.load(game_id).events) <= 21


def test_a_checkpoint_of_another_history_is_not_used(database, opened, app):
    """As when a database lost steps, and the game took others in their place."""
    game_id = store_long_game(database, STEPS).id
    app.repository.get(game_id)
    run(opened, f"DELETE FROM {EVENTS}")
    other = store_long_game(database, STEPS)
    assert app.repository.get(game_id).index.entries == other.index.entries


def test_a_server_keeps_checkpoints_as_a_game_goes_and_plays_on_from_them(database, app):
    with running(database) as server, client_of(server) as client:
        _, players = seated(client, "rising-sun", 4)
        play_on(players, 45)
        game_id, view = players[0].game_id, players[0].view()
        eventually(lambda: len(app.checkpoints.up_to(game_id, view.step)) == 2)
    assert state_of(app.repository.get(game_id)) == state_of(folded(app, game_id))
    with running(database) as server, client_of(server) as client:
        witness = client.spectate(game_id)
        assert witness.view().head == view.head
        steps = zip(range(view.step + 1), witness.watch(), strict=False)
        assert all(step == update.step for step, update in steps)
