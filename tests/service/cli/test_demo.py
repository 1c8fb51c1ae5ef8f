import pytest

from kifu_catalog import games
from tests.support import serving
from tests.support.command import kifu


def test_the_default_demo_ends_on_a_betrayal_and_says_what_to_try(tmp_path, monkeypatch):
    monkeypatch.setenv("http_proxy", "http://proxy.invalid:1")  # gRPC would use it for loopback too
    said = serving.kifu("demo", cwd=tmp_path).stdout
    assert "Rising Sun" in said and "BROKEN" in said and "kifu replay demo.kifu" in said
    assert len(said.splitlines()) < 80
    report = kifu("verify", tmp_path / "demo.kifu", "--json").json
    assert report["ok"] and {"signatures", "seed", "rules"} <= set(report["checked"])


@pytest.mark.parametrize("game", [name for name in games.names() if name != "bluff"])
def test_demo_replay_verify_and_audit_work_on_every_game(tmp_path, game):
    out = tmp_path / "game.kifu"
    assert kifu("demo", game, "--players", 2, "--seed", 2, "--out", out).code == 0
    assert "). Final " in kifu("replay", out, "--brief").out
    assert kifu("verify", out, "--json").json["ok"]
    assert "deals" in kifu("audit", out, "--json").json


def test_a_seed_gives_the_same_game_again(tmp_path):
    def story(seed):
        arguments = ["--seed", seed, "-o", "rounds=1", "--out", tmp_path / "game.kifu"]
        serving.kifu("demo", *arguments)
        return kifu("replay", tmp_path / "game.kifu", "--full").out.splitlines()[2:]

    assert story(4) == story(4)
