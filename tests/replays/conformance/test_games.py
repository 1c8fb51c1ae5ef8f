"""The suite, on every registered game."""

from pathlib import Path

import pytest

from bluff import DECK
from kifu_catalog import games, rulebook
from kifu_domain.imagining import Knowledge
from kifu_replays import conformance
from kifu_replays.conformance.__main__ import main

TESTS = Path(__file__).parents[2]
GAMES = games.names()


@pytest.mark.parametrize("check", conformance.CHECKS, ids=lambda check: check.__name__)
@pytest.mark.parametrize("game", GAMES)
def test_game_conforms(game, check):
    if not check(game):
        pytest.skip("The game has nothing that this checks.")


@pytest.mark.parametrize("game", [game for game in GAMES if game != "bluff"])
def test_every_clause_of_a_game_has_a_test(game):
    text = (games.files_of(games.find(game)) / "rules.md").read_text(encoding="utf-8")
    assert conformance.clauses_have_tests(text, TESTS) >= 25


def test_every_clause_of_the_deals_has_a_test():
    text = rulebook.text_of(None)
    assert conformance.clauses_have_tests(text, TESTS) >= 24


def test_a_check_that_ran_on_nothing_is_skipped(monkeypatch, capsys):
    monkeypatch.setattr("sys.argv", ["conformance", "bluff", "--only", "secret"])
    assert main() == 0
    verdicts = {line.split()[1]: line.split()[0] for line in capsys.readouterr().out.splitlines()}
    assert verdicts["what_is_brought_stays_secret"] == "skipped"
    assert verdicts["imagined_games_hold_no_secret"] == "ok"


def test_an_imagined_game_that_keeps_the_real_deck_fails(monkeypatch):
    imagine = Knowledge.imagine

    def leaky(self, t, random):
        referee = imagine(self, t, random)
        referee.table[DECK].update(t[DECK]._cells)
        return referee

    monkeypatch.setattr(Knowledge, "imagine", leaky)
    with pytest.raises(conformance.Failure, match="depends on what it cannot know"):
        conformance.imagining.imagined_games_hold_no_secret("bluff")
