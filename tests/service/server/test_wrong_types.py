"""`True` equals 1, and is stored otherwise. Neither may stand for the other in another game."""

from dataclasses import replace

import pytest

from kifu.v1 import deals_pb2
from kifu.v1.record_pb2 import Value
from kifu.v1.service_pb2 import CreateTableRequest
from kifu_catalog import games
from kifu_domain.deals.terms import FieldLimit
from kifu_domain.games.lacrimosa.play.rounds import Execution
from kifu_domain.kit import Refusal
from kifu_replays.codec import Codec
from kifu_replays.codec.values import Values
from kifu_replays.replay import Replay
from kifu_service.cli.fork import fork_of
from kifu_service.server.application import GameApplication
from kifu_service.server.commands.create_table import check_request
from kifu_service.server.limits import Limits
from kifu_service.storage import open_database
from tests.service.server.workers import troubled
from tests.support.command import kifu
from tests.support.recording import record_of
from tests.support.serving import client_of, play_on, running

LACRIMOSA = games.find("lacrimosa")


@pytest.mark.parametrize(
    ("rules", "wrong", "right"),
    [
        (LACRIMOSA, ("coins", 0, True), ("coins", 0, 1)),
        (LACRIMOSA, ("coins", False, 5), ("coins", 0, 5)),
        (LACRIMOSA, ("$paused", None, 1), ("$paused", None, True)),
        (LACRIMOSA, ("$agenda", None, (Execution(True),)), ("$agenda", None, (Execution(1),))),
        (troubled.RULES, ("total", None, True), ("total", None, 1)),
        (troubled.RULES, ("pile", None, (True,)), ("pile", None, (1,))),
    ],
)
def test_a_memo_never_gives_one_value_the_bytes_of_its_lookalike(rules, wrong, right):
    values = Values(rules)
    assert values.encoded_changes[wrong] != Values(rules).encoded_changes[right]
    assert values.encoded_changes[right] == Values(rules).encoded_changes[right]


def test_a_command_cannot_bring_a_flag_in_as_a_number():
    limit = Codec.of(LACRIMOSA).message(FieldLimit("coins", "is", 1))
    assert isinstance(limit, deals_pb2.FieldLimit)
    limit.value.CopyFrom(Value(flag=True))
    with pytest.raises(Refusal, match="The field value cannot hold a bool"):
        Codec.of(LACRIMOSA).read(FieldLimit, limit)


def test_a_pack_in_use_stays_prepared_and_its_equal_is_prepared_apart():
    rules = type(LACRIMOSA)()
    pack = games.content_of(LACRIMOSA)
    index = rules.prepared(pack)
    for _ in range(40):
        assert rules.prepared(pack.__copy__()) is not index
        assert rules.prepared(pack) is index
    assert len(rules._prepared) == 16


def test_a_stored_game_with_true_for_a_number_is_named_and_plays_on(tmp_path):
    location = str(tmp_path / "games.db")
    fork = fork_of(Replay.open(record_of("lacrimosa", 2, 1)), 10)
    request = CreateTableRequest(game="lacrimosa", seats=2, fork=fork)
    sound, table = (check_request(request, host * 6) for host in ("good", "evil"))
    Codec.of(LACRIMOSA).values.encoded_changes.clear()
    others = [change for change in table.position if change[:2] != ("coins", 0)]
    with open_database(location) as database:
        app = GameApplication(database, Limits())
        game = app.create_table(replace(table, position=[*others, ("coins", 0, True)]))
        app.create_table(sound)
    checked = kifu("store", "check", "--db", location, "--json").json
    assert checked["damaged"] == {game.id: 'Step 0 holds a value of the wrong type in "coins".'}
    with running(location) as server, client_of(server) as client:
        invitations = table.response(game, server.local).invitations
        players = [client.join(each, "Guest", guest=True) for each in invitations]
        play_on(players, 10)
        assert players[0].view(2).HasField("board") and players[0].view().step == 12
