"""The option `rules=as-written`, and the options that it sets."""

import pytest

from kifu_domain.games.l5r import moves as l5r
from kifu_domain.games.l5r import state as l5r_state
from kifu_domain.games.res_arcana import state as res_arcana
from kifu_domain.games.rising_sun.moves import JoinBattle
from kifu_domain.games.rising_sun.state import COINS, CONTROL
from kifu_domain.kit import ROUND, Refusal
from kifu_sim.testing import Scenario
from tests.domain.games.l5r.scenarios import FirstTurn
from tests.domain.games.rising_sun.scenarios import BLUE, RED, ClanScenario

READINGS = {
    "rising-sun": {"war_targets": "strict", "controller_pays": "true"},
    "res-arcana": {"finish": "instant", "refill_hand": "false"},
    "l5r": {"favor_requests": "unlimited"},
    "lacrimosa": {},
}


@pytest.mark.parametrize("name", READINGS)
def test_it_sets_exactly_these_readings(name):
    usual, written = (
        set(Scenario(name, rules=r).t.setup.options) for r in ("rulings", "as-written")
    )
    assert dict(written - usual) == READINGS[name] | {"rules": "as-written"}


def test_an_option_that_contradicts_it_is_refused():
    assert Scenario("res-arcana", rules="as-written", finish="instant")
    with pytest.raises(Refusal, match="rules=as-written sets finish=instant, not round"):
        Scenario("res-arcana", rules="as-written", finish="round")


@pytest.mark.parametrize(("rules", "fee"), [("rulings", 0), ("as-written", 1)])
def test_rs_23_the_controller_pays_to_join(rules, fee):
    game = ClanScenario(rules=rules)
    game.declare("Tani")
    game.arrange(CONTROL, {"Tani": BLUE}).arrange(game.t.rules.vars["defender"], {None: BLUE})
    before = game[COINS][BLUE]
    game.act(BLUE, JoinBattle())
    assert before - game[COINS][BLUE] == fee


@pytest.mark.parametrize(("rules", "may_ask"), [("rulings", False), ("as-written", True)])
def test_l5_43_the_favor_can_be_asked_for_again(rules, may_ask):
    game = FirstTurn(rules=rules)
    courtier = game.put(RED, "Soldier")
    game.put(RED, "Soldier")
    game.hold(RED, "Shout")
    game.arrange(l5r_state.LOBBIED, {None: True}).begin()
    assert (l5r.Lobby(courtier) in game.moves()) == may_ask


@pytest.mark.parametrize(("first_player", "is_drawn"), [("fixed", False), ("by-lot", True)])
def test_ra_23_a_lot_can_say_who_starts_each_round(first_player, is_drawn):
    game, starters = Scenario("res-arcana", 3, first_player=first_player), []
    for number in range(1, 9):
        game.play_defaults(lambda number=number: game.t.value(ROUND) == number)
        starters.append(game.t.value(res_arcana.FIRST))
        assert game.t.value(res_arcana.ACTIVE) == starters[-1]
    assert (len(set(starters)) > 1) == is_drawn
    assert game.t.rules.traits(game.t, starters[0])["turn order"] == "1"
