"""A game whose code no longer has a name that its steps hold."""

from contextlib import contextmanager

import pytest

from kifu_catalog import games
from kifu_domain.kit import Task
from kifu_replays.codec import Codec
from kifu_replays.codec.names import game_datums
from kifu_replays.codec.steps import StepCodec
from tests.service.server.api.helpers import refused
from tests.support.command import kifu
from tests.support.serving import client_of, running, seated

RULES = games.find("rising-sun")


@contextmanager
def changed_code():
    def forget_names():
        for cached in (game_datums, Codec.of, StepCodec.of):
            cached.cache_clear()

    with pytest.MonkeyPatch.context() as patch:
        forget_names()
        yield patch
    forget_names()


@pytest.fixture
def game_id(database):
    with running(database) as server, client_of(server) as client:
        return seated(client, "rising-sun", guest=True)[0].table.game_id


def test_a_renamed_task_is_reported_and_refuses_its_game_by_name(database, game_id):
    with changed_code():
        kinds = game_datums(RULES)
        for name in [name for name, kind in kinds.items() if issubclass(kind, Task)]:
            kinds[f"Renamed{name}"] = kinds.pop(name)
        checked = kifu("store", "check", "--db", database, "--json")
        assert checked.code == 1 and "cannot read" in checked.json["damaged"][game_id]
        with (
            running(database) as server,
            client_of(server) as client,
            refused("DATA_LOSS", "DAMAGED_GAME", "cannot read"),
        ):
            client.spectate(game_id).view()
    assert kifu("store", "check", "--db", database).code == 0


def test_a_renamed_variable_is_reported(database, game_id):
    with changed_code() as patch:
        patch.delitem(RULES.vars, "coins")
        checked = kifu("store", "check", "--db", database, "--json")
    assert 'the variable "coins"' in checked.json["damaged"][game_id]
