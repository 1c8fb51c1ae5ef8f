"""A bundled pack is a start for a user's, and a record carries the pack it was played with."""

import json
import re
import shutil
import subprocess
import sys

import pytest

from kifu_catalog import games, packs
from kifu_catalog.bots import load_bot
from kifu_catalog.packs.checking import card_name
from kifu_catalog.packs.schema import layout_of
from kifu_domain.kit import chance
from kifu_replays.record import Record, seal_record
from kifu_replays.replay import Replay
from kifu_sim.playout import Playout
from tests.support.recording import GAME_ID, SERVER_KEY, chained

GAMES = [rules for rules in map(games.find, games.names()) if rules.content_type]
each_game = pytest.mark.parametrize("rules", GAMES, ids=lambda rules: rules.name)


@each_game
def test_an_exported_pack_loads_as_the_bundled_one(rules, tmp_path):
    packs.write(rules, games.content_of(rules), tmp_path)
    assert games.read_pack(tmp_path) == (rules, games.content_of(rules))
    packs.check(rules, games.content_of(rules))


@each_game
def test_a_game_with_a_users_pack_replays_and_verifies_without_it(rules, tmp_path):
    bundled, folder = games.content_of(rules), tmp_path / "mine"
    table = max(layout_of(rules).tables, key=lambda name: len(getattr(bundled, name)))
    old_name = card_name(bundled, table, len(getattr(bundled, table)) - 1)
    for path in packs.write(rules, games.content_of(rules), folder):
        text = path.read_text(encoding="utf-8-sig")
        path.write_text(re.sub(rf"\b{re.escape(old_name)}\b", "Zoë", text), encoding="utf-16")
    _, mine = games.read_pack(folder)
    assert card_name(mine, table, len(getattr(mine, table)) - 1) == "Zoë"

    play = Playout(rules, mine, [load_bot("random", rules, seat) for seat in range(2)], seed=3)
    steps = chained([*play.opening, *play.steps()], rules, 2)
    file = tmp_path / "game.kifu"
    seal_record(GAME_ID, steps, SERVER_KEY, secret=chance.fixed_secret(3)).write(file)
    shutil.rmtree(folder)

    replay = Replay.open(Record.read(file))
    assert replay.setup.content == mine != bundled
    assert replay.table == play.table
    command = [sys.executable, "-m", "kifu_service", "verify", str(file), "--json"]
    report = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    assert report["ok"]
    assert "rules" in report["checked"]
