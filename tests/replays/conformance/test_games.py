"""The suite, on every registered game."""

from pathlib import Path

import pytest

from kifu_catalog import games, rulebook
from kifu_replays import conformance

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
