import pytest

from kifu_catalog import games
from kifu_service import loop
from kifu_service.bench.connection import LoadError
from kifu_service.bench.load import Load
from kifu_service.bench.process import WITH_WEB, ServerProcess
from kifu_service.bench.scripts import prepare
from kifu_service.bench.seats import SEATS
from tests.service.bench.database import stored_moves


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    database = tmp_path_factory.mktemp("bench") / "b.db"
    with ServerProcess(str(database), *WITH_WEB) as server:
        yield server, database


@pytest.mark.parametrize("client", SEATS)
def test_a_whole_game_is_played_and_a_refused_move_gives_no_figure(served, client):
    (server, database), (script,) = served, prepare(games.default_game(), 1)
    first, before = script.moves[0], stored_moves(database)
    last = first._replace(request=script.moves[-1].request)
    loop.run(Load([server], [script], seat=SEATS[client]).play())
    with pytest.raises(LoadError, match=f"refused step {first.step}"):
        loop.run(
            Load([server], [script._replace(moves=[last])], seat=SEATS[client]).measure(2, 60, 0)
        )
    assert stored_moves(database) - before == len(script.moves)


def test_a_refused_call_ends_the_load_with_the_server_s_reason(served):
    (script,) = prepare(games.default_game(), 1)
    script.table.seats = 9
    with pytest.raises(LoadError, match=r"CreateTable\. Rising Sun is for 2 to 5 seats, not 9"):
        loop.run(Load([served[0]], [script]).play())
