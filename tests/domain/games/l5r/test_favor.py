import pytest

from kifu_domain.games.l5r import facts
from kifu_domain.games.l5r import moves as m
from kifu_domain.games.l5r import state as s
from tests.domain.games.l5r.scenarios import BLUE, GREEN, RED, FirstTurn


def with_envoy(*honors, holder=s.NOBODY, stronghold="Keep"):
    game = FirstTurn(stronghold, seats=len(honors))
    game.set_honor(*honors)
    game.t.put(s.FAVOR, holder)
    return game, game.put(RED, "Soldier")


def test_l5_43_asking_bows_a_personality_once_a_turn():
    assert FirstTurn().view(RED).favor is None
    game, envoy = with_envoy(1, 9)
    other, bowed = game.put(RED, "Soldier"), game.put(RED, "Soldier", bowed=True)
    game.hold(RED, "Blank")
    assert game.begin().refused(m.Lobby(bowed)).clause == "L5-43"
    game.play(m.Lobby(envoy))
    game.play_defaults("take an action or pass")
    assert game[s.BOWED][envoy] and game.refused(m.Lobby(other)).clause == "L5-43"


def test_l5_3_l5_43_a_stronghold_can_forbid_asking():
    game, envoy = with_envoy(9, 1, stronghold="The Sunken Coil")
    game.hold(RED, "Blank")
    assert game.begin().refused(m.Lobby(envoy)).clause == "L5-3"


@pytest.mark.parametrize(("honor", "holder"), [(6, RED), (5, s.NOBODY)])
def test_l5_44_the_strictly_most_honored_takes_an_unheld_favor(honor, holder):
    game, envoy = with_envoy(honor, 5)
    game.begin().play(m.Lobby(envoy))
    assert game.t.value(s.FAVOR) == holder
    assert bool(game.facts(facts.FavorContested)) == (holder != RED)


@pytest.mark.parametrize(("answers", "holder"), [(False, RED), (True, BLUE)])
def test_l5_45_all_add_in_turn_and_the_asker_must_beat_everyone(answers, holder):
    game, envoy = with_envoy(5, 4, 8, holder=BLUE)
    second, greens = game.put(RED, "Soldier"), game.put(GREEN, "Soldier")
    game.hold(RED, "Three", "Blank")
    game.begin().play(m.Lobby(envoy))
    assert game.facts(facts.FavorContested) == [facts.FavorContested(RED, BLUE)]
    assert game.refused(m.Plead(envoy)).clause == "L5-45"
    game.play(m.Gift("Three"), m.PASS, m.Plead(second), m.Plead(greens) if answers else m.PASS)
    game.play(m.PASS)
    assert game.facts(facts.FavorDecided) == [
        facts.FavorDecided(RED, not answers, 10, 8 + 2 * answers)
    ]
    assert (game.t.value(s.FAVOR), game[s.FATE_DISCARDS][RED]) == (holder, ("Three",))
    assert not game[s.SUPPORT]


def test_l5_45_with_no_holder_the_rival_is_the_most_honored_and_cards_add_a_bonus():
    game, envoy = with_envoy(5, 4, 7, stronghold="Pavilion of Quiet Words")
    game.begin().play(m.Lobby(envoy))
    assert game.facts(facts.FavorContested)[0].rival == GREEN
    assert (game.t.value(s.FAVOR), game[s.DEEDS][RED, "favors_won"]) == (RED, 1)


def test_l5_46_the_favor_draws_a_card_in_your_own_phase():
    game, _ = with_envoy(5, 5, holder=RED)
    game.begin().play(m.UseFavor("draw"))
    assert (game[s.HAND][RED], game.t.value(s.FAVOR)) == (("Blank",), s.NOBODY)
    assert game.refused(m.UseFavor("draw")).clause == "L5-46"


def test_l5_46_the_favor_restores_a_personality_in_anyones_phase():
    game, _ = with_envoy(5, 5, holder=BLUE)
    shamed = game.put(BLUE, "Soldier", dishonored=True)
    game.begin().play(m.PASS)
    assert game.moves() == [m.PASS, m.UseFavor("restore", shamed)]
    game.play(game.moves()[1])
    assert not game[s.DISHONORED]


def test_l5_46_the_favor_sends_a_unit_home_bowed():
    game, soldier = with_envoy(5, 5, holder=BLUE)
    game.offer(RED, "Mine")
    game.attack([soldier], [guard := game.put(BLUE, "Hero")]).play(m.UseFavor("send_home", soldier))
    assert game.in_play(soldier, guard) == [True, True] and game[s.BOWED][soldier]


def test_l5_46_the_favor_prevents_one_loss_of_honor():
    game, _ = with_envoy(5, 5, holder=BLUE)
    game.hold(RED, "Insult", "Insult")
    game.begin().play(m.Play("Insult", family=BLUE), m.UseFavor("prevent"))
    assert game.honor[BLUE] == 5
    game.play(m.Play("Insult", family=BLUE))
    assert game.honor[BLUE] == 0
