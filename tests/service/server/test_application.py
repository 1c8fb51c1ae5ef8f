"""The application with no server around it: get, a command, save."""

import pytest
from eventsourcing.application import AggregateNotFoundError
from eventsourcing.persistence import IntegrityError

from kifu.v1.record_pb2 import Command
from kifu.v1.service_pb2 import CreateTableRequest, JoinRequest
from kifu_domain.deals import Say
from kifu_domain.kit import WAITING, By
from kifu_service.server.access import digest_of
from kifu_service.server.application import GameApplication
from kifu_service.server.commands.create_table import check_request
from kifu_service.server.limits import Limits
from kifu_service.storage import open_database

TOKENS = ("red-token" * 3, "blue-token" * 3)


@pytest.fixture
def app(database):
    with open_database(database) as opened:
        yield GameApplication(opened, Limits())


def seated(app):
    request = CreateTableRequest(game="rising-sun", seats=2, open=True)
    game_id = app.create_table(check_request(request, "host" * 6)).id
    for token in TOKENS:
        app.join(game_id, JoinRequest(name="Guest"), token)
    return game_id


def test_the_repository_gives_a_game_at_any_step(app):
    game_id, tables = seated(app), {}
    for key in "abcdefghij":
        game = app.repository.get(game_id)
        tables[game.version] = game.table
        prompt = game.referee.prompt(min(game.table[WAITING]))
        move = game.codec.pack(prompt.moves[-1])
        command = Command(action=move, prompt_id=prompt.id, idempotency_key=key)
        taken = app.act(game_id, digest_of(game_id, TOKENS[prompt.seat]), command)
        assert taken == app.repository.get(game_id).head(game.version + 1)
    assert list(tables) == list(range(2, 12))
    for step, table in tables.items():
        past = app.repository.get(game_id, version=step)
        assert (past.version, past.table.step, past.table) == (step, step, table)
    with pytest.raises(AggregateNotFoundError):
        app.repository.get("nosuchgame")


def test_a_stored_event_is_the_one_that_the_aggregate_made(app):
    game = app.repository.get(seated(app))
    game.act(0, Say("Hush.", (1,)), By.SEAT)
    game.act(1, game.referee.default(1), By.CLOCK)
    made = game.collect_events()
    app.events.put(made)
    assert app.read(game.id, 3) == [each._replace(follows=b"") for each in made]
    assert [each.follows for each in made] == [each.ending for each in app.read(game.id, 2)[:-1]]


def test_of_two_saves_of_one_step_the_second_loses(app):
    game_id = seated(app)
    first, second = app.repository.get(game_id), app.repository.get(game_id)
    for game in (first, second):
        game.act(0, Say("Mine."), By.SEAT)
    app.save(first)
    with pytest.raises(IntegrityError):
        app.save(second)
    assert app.repository.get(game_id).head(3) == first.head(3)
