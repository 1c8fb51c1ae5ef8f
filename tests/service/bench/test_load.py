import pytest

from kifu_catalog import games
from kifu_service import loop
from kifu_service.bench.connection import LoadError
from kifu_service.bench.load import Load
from kifu_service.bench.process import ServerProcess
from kifu_service.bench.scripts import prepare
from tests.service.bench.database import stored_moves


def test_a_whole_signed_game_is_played_and_a_refused_move_gives_no_figure(tmp_path):
    (script,) = prepare(games.default_game(), 1)
    first = script.moves[0]
    last = script.moves[-1]._replace(step=first.step, asked=first.asked)
    too_early = script._replace(moves=[last])
    with ServerProcess(str(tmp_path / "b.db")) as server:
        loop.run(Load([server], [script], signed=True).play())
        with pytest.raises(LoadError, match=f"refused step {first.step}"):
            loop.run(Load([server], [too_early]).measure(2, 60, 0))
    assert stored_moves(tmp_path / "b.db") == len(script.moves)
