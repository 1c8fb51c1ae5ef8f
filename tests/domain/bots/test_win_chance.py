"""The win-chance model."""

from statistics import fmean

import pytest

from kifu_catalog import games
from kifu_domain.bots import win_chances
from kifu_domain.bots.win_weights import WEIGHTS
from kifu_domain.engine.seating import Resign
from kifu_domain.games.rising_sun.state import HONOR
from kifu_domain.kit import ALL_SEEING, SPECTATOR, Rules
from kifu_sim import Game
from kifu_sim.self_play import self_play
from kifu_sim.testing import Scenario


@pytest.mark.parametrize("game", games.names())
def test_every_viewer_gets_chances_that_add_up_and_turn_to_the_winner(game):
    samples = [self_play(game, seed) for seed in range(4)]
    for t in samples[0].positions:
        for viewer in (ALL_SEEING, SPECTATOR, 0):
            assert sum(win_chances(t.seen_by(viewer))) == pytest.approx(1)

    def winners_chance(at):
        return fmean(
            win_chances(each.positions[at])[each.outcome.index(max(each.outcome))]
            for each in samples
        )

    assert winners_chance(0) < winners_chance(-1)


@pytest.mark.parametrize("game", games.names())
def test_each_feature_has_weights(game):
    rules = games.find(game)
    for t in self_play(game, seed=1).positions:
        assert set(rules.win_features(t).by_seat[0]) <= set(rules.win_weights or WEIGHTS)


def test_a_seat_that_has_resigned_has_no_chance():
    game = Game("rising-sun", seats=3, seed=1)
    game.act(Resign(), 1)
    assert win_chances(game.sight(ALL_SEEING))[1] == 0


def test_a_game_with_no_features_of_its_own_goes_by_the_score(monkeypatch):
    kind = type(games.find("rising-sun"))
    monkeypatch.setattr(kind, "win_features", Rules.win_features)
    monkeypatch.setattr(kind, "win_weights", None)
    first, second, third = win_chances(Scenario("rising-sun", seats=3).arrange(HONOR, {1: 9}).t)
    assert second > max(first, third)
