import pytest

from kifu_domain.games.l5r import facts
from kifu_domain.games.l5r import moves as m
from kifu_domain.games.l5r import state as s
from kifu_domain.games.l5r.play import stats
from kifu_domain.kit import SPECTATOR
from tests.domain.games.l5r.scenarios import BLUE, RED, FirstTurn


def challenged(challenger, rival, reds=(), blues=(), stronghold="Keep", card="Dare"):
    game = FirstTurn(stronghold)
    duelists = game.put(RED, challenger), game.put(BLUE, rival)
    game.hold(RED, card, *reds), game.hold(BLUE, *blues)
    game.begin().play(m.Play(card, 0, *duelists))
    return game, duelists


@pytest.mark.parametrize(
    ("dishonored", "pile", "honor"), [(False, s.HONORED_DEAD, 5), (True, s.DISHONORED_DEAD, 3)]
)
def test_l5_47_a_personality_dies_with_its_attachments_honorably_or_not(dishonored, pile, honor):
    game = FirstTurn()
    victim = game.put(BLUE, "Soldier", "Spears", "Court Robes", dishonored=dishonored)
    assert stats.personal_honor(game.t, victim) == (0 if dishonored else 4)
    game.hold(RED, "Slay")
    game.begin().play(m.Play("Slay", target=victim))
    assert (game[pile][BLUE], game[s.FATE_DISCARDS][BLUE]) == (
        ("Soldier",),
        ("Spears", "Court Robes"),
    )
    assert game.honor[BLUE] == honor


@pytest.mark.parametrize(("card", "lives"), [("Soldier", True), ("Hero", False)])
def test_l5_48_a_personality_lives_at_zero_chi_and_dies_below(card, lives):
    game = FirstTurn()
    victim = game.put(BLUE, card)
    game.hold(RED, "Curse")
    game.begin().play(m.Play("Curse", target=victim))
    assert game.in_play(victim) == [lives]


def test_l5_48_also_when_what_held_its_chi_up_is_gone():
    game = FirstTurn()
    victim, mage = game.put(BLUE, "Hero", "Sword"), game.put(RED, "Mage", "Rust and Rot")
    game.hold(RED, "Curse")
    game.begin().play(m.Play("Curse", target=victim))
    assert game.in_play(victim) == [True]
    game.play(m.Use(mage + 1, target=victim + 1))
    assert game.in_play(victim) == [False]


def test_l5_49_refusing_costs_what_the_challenge_says():
    game, duelists = challenged("Champion", "Soldier")
    assert (game.asked, game.moves()) == (BLUE, [m.RefuseDuel(), m.AcceptDuel()])
    assert "loses 3 honor" in game.prompt().text
    game.play(m.RefuseDuel())
    assert (game.honor, game.in_play(*duelists)) == ((5, 2), [True, True])


def test_l5_50_the_challenged_side_focuses_first_and_face_down():
    game, _ = challenged("Champion", "Soldier", ["Blank"], ["Three", "Sword"])
    game.play(m.AcceptDuel())
    assert (game.asked, game.refused(m.Focus("Blank")).clause) == (BLUE, "L5-50")
    game.play(m.Focus("Three"))
    assert (game.asked, game.steps[-1].audience) == (RED, (BLUE,))
    seen = [game.view(viewer).families[BLUE] for viewer in (BLUE, RED, SPECTATOR)]
    assert [(each.focused, each.focused_size) for each in seen] == [
        (("Three",), 1),
        ((), 1),
        ((), 1),
    ]


def test_l5_51_chi_and_focus_decide_and_focused_cards_do_nothing_else():
    game, duelists = challenged("Champion", "Soldier", ["Blank"], ["Three", "Shout"])
    game.play(m.AcceptDuel(), m.Focus("Three"), m.Focus("Blank"), m.Focus("Shout"))
    assert game.facts(facts.DuelFought)[0].totals == (4, 6)
    assert (game.in_play(*duelists), game.honor) == ([False, True], (5, 5))
    assert game[s.FATE_DISCARDS][BLUE] == ("Three", "Shout")
    assert game[s.DEEDS][BLUE, "duels_won"] == 1


@pytest.mark.parametrize(("stronghold", "lives"), [("Keep", False), ("Cloud Stair Retreat", True)])
def test_l5_51_a_tie_destroys_both_unless_a_stronghold_wins_ties(stronghold, lives):
    game, duelists = challenged("Soldier", "Soldier", stronghold=stronghold)
    game.play(m.AcceptDuel())
    assert game.in_play(*duelists) == [lives, False]


def test_l5_51_a_challenge_can_spare_the_loser_and_reward_either_winner():
    game, duelists = challenged("Soldier", "Champion", card="Contest of Verses")
    game.play(m.AcceptDuel())
    assert (game.in_play(*duelists), game.honor) == ([True, True], (5, 8))
    assert list(game[s.BOWED]) == [duelists[0]]


def test_l5_51_a_reaction_to_the_strike_counts_and_another_can_save_the_loser():
    game, duelists = challenged("Soldier", "Mage", ["The Perfect Cut"], ["Only a Scratch"])
    game.play(m.AcceptDuel(), m.Strike(), m.Play("The Perfect Cut"), m.PASS)
    assert game.facts(facts.DuelFought)[0].winner == RED
    game.play(m.Play("Only a Scratch"))
    assert game.in_play(*duelists) == [True, True] and game[s.BOWED][duelists[1]]


def test_l5_51_nobody_wins_if_a_duelist_dies_before_the_strike_lands():
    game, duelists = challenged("Hero", "Soldier", ["Poisoned Edge"])
    game.play(m.AcceptDuel(), m.Play("Poisoned Edge"))
    assert (game.in_play(*duelists), game.facts(facts.DuelFought)) == ([True, False], [])
    assert game.t.value(s.DUEL) is None
