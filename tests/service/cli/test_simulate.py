import json
import re
import sys

import pytest

from kifu_sim import runner
from tests.support.command import kifu


def report(*arguments):
    code, out, err = kifu("simulate", *arguments, "--json")
    assert code == 0, err
    return {key: value for key, value in json.loads(out).items() if "second" not in key}


def test_the_figures_do_not_depend_on_the_number_of_processes():
    alone = report("bluff", "--games", 40, "--players", 3, "--seed", 5, "--jobs", 1)
    assert alone == report("bluff", "--games", 40, "--players", 3, "--seed", 5, "--jobs", 2)
    assert alone != report("bluff", "--games", 40, "--players", 3, "--seed", 6) | {"seed": 5}
    assert (alone["finished"], alone["moves"], alone["reasons"]) == (40, 360, {"points": 40})
    assert len(alone["wins"]) == 3
    assert sum(alone["wins"]) == 40 + alone["shared_wins"]


def test_the_text_has_seats_bots_traits_endings_and_feats():
    out = kifu("simulate", "lacrimosa", "--games", 4, "--bots", "smart,random", "--jobs", 1).out
    assert "Finished 4 of 4" in out
    for heading in ("Seat", "smart", "Opening turn", "Ended by", "pawns that finish"):
        assert f"\n{heading} " in out


def test_a_pack_and_an_option_change_the_games(tmp_path):
    kifu("pack", "export", "lacrimosa", tmp_path)
    usual = ("lacrimosa", "--games", 3, "--jobs", 1)
    assert report(*usual, "--pack", tmp_path) == report(*usual)
    actions = tmp_path / "actions.csv"
    actions.write_text(actions.read_text().replace("advance(1)", "advance(3)", 1))
    assert report(*usual, "--pack", tmp_path) != report(*usual)
    assert report(*usual, "--option", "track=shared") != report(*usual)
    assert "is for lacrimosa, not bluff" in kifu("simulate", "bluff", "--pack", tmp_path).err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["blufff"], "Did you mean bluff?"),
        (["bluff", "--players", 9], "Bluff is for 2 to 4 seats, not 9."),
        (["bluff", "--bots", "smart,clever"], 'There is no bot "clever"'),
        (["bluff", "--option", "speed=3"], 'There is no option "speed"'),
        (["bluff", "--games", 0], "--games"),
    ],
)
def test_bad_usage_is_a_sentence(arguments, message):
    code, out, err = kifu("simulate", *arguments)
    assert (code, out) == (2, "")
    assert message in err


def test_a_users_bot_that_fails_is_named_with_the_game_to_play_again(tmp_path, monkeypatch):
    (tmp_path / "fussy.py").write_text(
        "from kifu_domain.bots import Bot\n"
        "class Fussy(Bot):\n"
        "    def choose(self, prompt):\n"
        "        print('thinking')\n"
        "        return {m.card: m for m in prompt.moves if m.card < 15}[prompt.moves[0].card]\n"
    )
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    code, out, err = kifu("simulate", "bluff", "--bots", "fussy:Fussy,random", "--jobs", 1)
    assert (code, out) == (1, "")
    (blame,) = re.findall(r"The bot fussy:Fussy in seat \d raised KeyError: 15 \(fussy.py, l", err)
    assert blame in kifu("simulate", "bluff", *err.rpartition(" use ")[2].split()).err


def test_games_that_do_not_end_fail_the_command(monkeypatch):
    monkeypatch.setattr(runner, "STEP_LIMIT", 5)
    code, out, err = kifu("simulate", "bluff", "--games", 2, "--json")
    assert (code, json.loads(out)["finished"]) == (1, 0)
    assert "2 games had not ended" in err


def test_every_bot_meets_every_other_and_a_refused_deal_is_only_counted(tmp_path, monkeypatch):
    (tmp_path / "pushy.py").write_text(
        "from kifu_domain import bots, deals\n"
        "class Pushy(bots.RandomBot):\n"
        "    def negotiate(self, t, seat):\n"
        "        return deals.Propose('I pay everyone a million')\n"
    )
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    arguments = ("bluff", "--players", 2, "--bots", "smart,random,honest,pushy:Pushy", "--jobs", 1)
    found = report(*arguments, "--games", 12)
    assert (found["finished"], found["cycle"], found["refusals"] >= 36) == (12, 12, True)
    assert [each["games"] for each in found["ratings"]] == [6] * 4
    assert all(each["low"] < each["rating"] < each["high"] for each in found["ratings"])
    assert "is 12 games, so the last one is not" in kifu("simulate", *arguments, "--games", 5).out
