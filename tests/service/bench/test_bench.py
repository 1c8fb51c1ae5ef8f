import sqlite3
import sys
from contextlib import closing

import pytest

from kifu_catalog import games
from kifu_service import loop
from kifu_service.bench.connection import LoadError
from kifu_service.bench.load import Load
from kifu_service.bench.process import ServerProcess
from kifu_service.bench.scripts import prepare
from tests.support.command import kifu


def stored_moves(database):
    with closing(sqlite3.connect(database)) as connection:
        query = "SELECT COUNT(*) FROM kifu_events WHERE originator_version > 4"
        return connection.execute(query).fetchone()[0]


def test_it_counts_only_moves_that_were_stored(tmp_path, monkeypatch):
    monkeypatch.setenv("KIFU_OPERATOR_TOKEN", "a setting that its own server must not take")
    ran = kifu("bench", "--db", tmp_path / "b.db", "--tables", 2, "--seconds", 1, "--json")
    measurement = ran.json
    assert (ran.code, measurement["game"], measurement["tables"]) == (0, "rising-sun", 2)
    assert 0 < measurement["moves"] <= stored_moves(tmp_path / "b.db")
    assert measurement["moves_per_second"] == measurement["moves"] / measurement["seconds"]
    assert 0 < measurement["p50_ms"] <= measurement["p99_ms"]
    assert measurement["told_p99_ms"] > 0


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


def test_a_database_that_cannot_be_used_is_named(tmp_path):
    ran = kifu("bench", "--db", tmp_path / "no" / "b.db")
    assert ran.code == 2
    assert ran.err.startswith("Cannot use the database")


def test_without_h2_it_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "h2", None)
    ran = kifu("bench")
    assert (ran.code, ran.out) == (2, "")
    assert "pip install 'kifu[bench]'" in ran.err
