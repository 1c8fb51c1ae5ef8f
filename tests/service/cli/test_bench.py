import sys

from tests.service.bench.database import stored_moves
from tests.support.command import kifu


def test_it_counts_only_moves_that_were_stored(tmp_path, monkeypatch):
    monkeypatch.setenv("KIFU_OPERATOR_TOKEN", "a setting that its own server must not take")
    ran = kifu("bench", "--db", tmp_path / "b.db", "--tables", 2, "--seconds", 1, "--json")
    measurement = ran.json
    assert (ran.code, measurement["game"], measurement["tables"]) == (0, "rising-sun", 2)
    assert 0 < measurement["moves"] <= stored_moves(tmp_path / "b.db")
    assert measurement["moves_per_second"] == measurement["moves"] / measurement["seconds"]
    assert 0 < measurement["p50_ms"] <= measurement["p99_ms"]
    assert measurement["told_p99_ms"] > 0


def test_a_database_that_cannot_be_used_is_named(tmp_path):
    ran = kifu("bench", "--db", tmp_path / "no" / "b.db")
    assert ran.code == 2
    assert ran.err.startswith("Cannot use the database")


def test_without_h2_it_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "h2", None)
    ran = kifu("bench")
    assert (ran.code, ran.out) == (2, "")
    assert "pip install 'kifu[bench]'" in ran.err
