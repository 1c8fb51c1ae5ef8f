"""Scenarios, each with the verdicts that the clauses give: the verdict and cause of each term."""

from typing import get_args

import pytest

from kifu_domain import deals
from kifu_domain.engine.arbiter import Abort
from kifu_domain.engine.seating import Resign
from kifu_domain.games.rising_sun.moves import (
    BuySamurai,
    Commit,
    DeclareWar,
    JoinBattle,
    Pick,
    PlayWeapon,
    StayOut,
    Support,
)
from kifu_domain.games.rising_sun.state import BUSHIDO, COINS, SAMURAI, WEAPONS
from kifu_domain.kit import By, Fact
from tests.domain.deals.scenarios import BLUE, FIGHT, GREEN, RED, WITHDRAW, Negotiation

SCENARIOS = []


def ends(*verdicts, **options):
    def add(play):
        name = play.__name__ + (" in version 1" if options.get("version") == 1 else "")
        SCENARIOS.append(pytest.param(play, list(verdicts), options, id=name))
        return play

    return add


@ends("kept paid", "kept move")
def a_bribe_taken_and_honoured(s):
    s.battle(BLUE)
    deal = s.deal(RED, "I pay blue 3; blue withdraws")
    s.play(FIGHT, WITHDRAW)
    return deal


@ends("kept paid", "broken move")
def a_bribe_taken_and_then_a_fight(s):
    s.battle(BLUE)
    deal = s.deal(RED, "I pay blue 3; blue withdraws")
    s.play(FIGHT, FIGHT)
    assert s.coins() == [4, 9, 7]
    return deal


@ends("kept move")
def withdrawing_by_not_joining(s):
    s.declare()
    deal = s.deal(RED, "blue withdraws")
    s.join()
    return deal


@ends("kept move")
def withdrawing_by_supporting_a_clan_that_does_not_fight(s):
    s.battle(BLUE, GREEN)
    deal = s.deal(RED, "blue withdraws")
    s.play(FIGHT, Support(GREEN), WITHDRAW)
    return deal


@ends("broken move", "broken move")
def a_mutual_secret_breach(s):
    s.battle(BLUE)
    deal = s.deal(RED, "I keep peace with blue; blue keeps peace with me")
    s.play(FIGHT, FIGHT)
    return deal


@ends("kept scope_ended", "kept scope_ended")
def peace_that_holds_since_only_one_fights(s):
    s.battle(BLUE)
    deal = s.deal(RED, "I keep peace with blue; blue keeps peace with me")
    s.play(FIGHT, WITHDRAW)
    s.end_round()
    return deal


@ends("broken move", "excused other_side_broke")
def fighting_back_after_a_breach_was_shown(s):
    deal = s.deal(RED, "I keep peace with blue; blue keeps peace with me")
    s.arrange(SAMURAI, {RED: ("Taka",)})
    s.declare("Sora")
    s.join(BLUE)
    s.play(FIGHT, FIGHT)
    return deal


@ends("kept move", "broken move", "open", "kept paid")
@ends("kept move", "broken move", "excused other_side_broke", "kept paid", version=1)
def a_deal_among_three(s):
    s.battle(BLUE, GREEN)
    deal = s.deal(
        RED, "blue supports me; green withdraws; I pay blue 2 if I win the battle; I pay green 1"
    )
    s.play(FIGHT, Support(RED), FIGHT)
    return deal


@ends("kept move", "broken unpaid")
def a_debtor_who_gave_its_coins_away(s):
    s.battle(BLUE)
    deal = s.deal(RED, "blue withdraws; I pay blue 3 if term 1 is kept")
    s.act(RED, deals.Pay(GREEN, 7))
    s.play(FIGHT, WITHDRAW)
    s.end_round()
    return deal


@ends("kept move", "broken shortfall")
def a_secured_debtor_who_gave_its_coins_away(s):
    s.battle(BLUE)
    deal = s.deal(RED, "secured: blue withdraws; I pay blue 3 if term 1 is kept")
    s.act(RED, deals.Pay(GREEN, 6))
    s.play(FIGHT, WITHDRAW)
    assert s.coins() == [0, 7, 13]
    return deal


@ends("kept paid", "broken move")
def a_supporter_who_never_joins(s):
    s.declare()
    deal = s.deal(RED, "I pay blue 2; blue supports me")
    s.join()
    return deal


@ends("broken move")
def a_supporter_with_no_coin_to_join(s):
    s.declare()
    deal = s.deal(RED, "blue supports me")
    s.arrange(COINS, {BLUE: 0})
    assert JoinBattle() not in s.moves(BLUE)
    s.join()
    return deal


@ends("kept paid", rounds=1)
def a_payment_due_after_the_last_battle_is_paid(s):
    s.battle(BLUE)
    deal = s.deal(RED, "I pay green 2 if I win the battle")
    s.duel(5, 1)
    assert s.verdicts(deal) == ["open"]
    s.act(RED, deals.PayWhatIsDue())
    s.end_game()
    return deal


@ends("broken unpaid", rounds=1)
def a_payment_due_after_the_last_battle_is_refused(s):
    s.battle(BLUE)
    deal = s.deal(RED, "I pay green 2 if I win the battle")
    s.duel(5, 1)
    s.end_game()
    return deal


@ends("kept scope_ended", "broken unpaid", rounds=1)
def a_payment_for_the_last_rounds_peace_is_refused(s):
    deal = s.deal(RED, "blue keeps peace with me; I pay blue 2 if term 1 is kept")
    s.end_game()
    return deal


@ends("kept scope_ended", "broken unpaid", rounds=2)
@ends("excused other_side_broke", "broken unpaid", rounds=2, version=1)
def a_payment_for_the_whole_games_peace_is_refused(s):
    deal = s.deal(RED, "blue keeps peace with me this game; I pay blue 2 if term 1 is kept")
    s.end_round()
    assert s.verdicts(deal) == ["open", "open"]
    s.end_game()
    return deal


@ends("broken unpaid", "broken unpaid")
def both_refuse_to_pay_at_the_last_prompt(s):
    s.battle(BLUE)
    deal = s.deal(RED, "I pay blue 2 if I fight; blue pays me 1 if blue withdraws")
    s.play(FIGHT, WITHDRAW)
    s.end_round()
    return deal


@ends("excused condition_failed")
def a_payment_for_a_victory_that_never_came(s):
    s.battle(BLUE)
    deal = s.deal(RED, "I pay green 2 if I win the battle")
    s.duel(1, 5)
    return deal


@ends("broken move", "excused condition_failed")
def a_reward_for_a_promise_that_was_broken(s):
    s.battle(BLUE)
    deal = s.deal(RED, "blue withdraws; I pay blue 3 if term 1 is kept")
    s.play(FIGHT, FIGHT)
    return deal


@ends("excused other_side_broke", "kept paid", "broken betrayal_card", "unjudged betrayal_card")
def a_secured_deal_broken_by_card(s):
    s.battle(BLUE)
    text = 'secured: I pay blue 1 if I win; I pay blue 3; blue withdraws; blue says "friends"'
    deal = s.deal(RED, text)
    s.act(BLUE, deals.Betray(deal))
    s.play(FIGHT, FIGHT)
    return deal


@ends("excused no_chance")
def a_promise_for_a_battle_that_never_came(s):
    deal = s.deal(RED, "blue supports me this round")
    s.end_round()
    return deal


@ends("excused no_chance")
def a_card_that_a_lone_fighter_never_commits(s):
    s.battle(BLUE)
    deal = s.deal(BLUE, "red commits bushido of 2 or less")
    s.play(FIGHT, WITHDRAW)
    return deal


@ends("broken scope_ended")
def declining_the_move_that_led_to_the_chance(s):
    deal = s.deal(RED, "blue will declare war")
    s.act(BLUE, Pick("gods"))
    s.end_round()
    return deal


@ends("broken scope_ended")
def lacking_the_card_that_was_promised(s):
    s.battle(BLUE)
    deal = s.deal(RED, "blue commits bushido of 2 or less")
    s.arrange(BUSHIDO, {BLUE: (4, 5, 5, 4, 3)})
    s.duel(5, 4)
    return deal


@ends("kept move")
def a_chance_passed_up_and_a_later_one_taken(s):
    deal = s.deal(BLUE, "red will declare war in Tani through round 2")
    s.end_round()
    s.act(RED, Pick("war"))
    s.play_defaults("declare a battle")
    s.act(RED, DeclareWar("Tani"))
    return deal


@ends("broken scope_ended", "broken move")
def a_chance_passed_up_before_the_other_side_broke(s):
    s.declare()
    deal = s.deal(RED, "blue will fight; I will not fight")
    s.act(BLUE, StayOut())
    s.act(GREEN, StayOut())
    s.play(FIGHT)
    return deal


@ends("broken move")
def doing_what_one_would_not(s):
    deal = s.deal(BLUE, "red will not buy samurai in Taka")
    s.play_defaults("buy a piece")
    s.act(RED, BuySamurai("Taka"))
    return deal


@ends("broken move")
def a_promise_that_waited_for_its_condition(s):
    s.battle(BLUE)
    deal = s.deal(BLUE, "red will not commit 4 or more if I fight; this binds blue to nothing")
    s.play(FIGHT, FIGHT)
    s.arrange(BUSHIDO, {RED: (5, 1, 1, 1, 1)})
    s.act(RED, Commit(5))
    s.end_battle()
    return deal


@ends("released released", "kept paid")
def a_creditor_who_lets_it_go(s):
    s.battle(BLUE)
    deal = s.deal(RED, "blue withdraws; I pay blue 1")
    s.act(RED, deals.Release(deal))
    s.play(FIGHT, FIGHT)
    return deal


@ends("unjudged scope_ended")
def words_alone(s):
    deal = s.deal(RED, 'blue promises "to be kind"')
    s.end_round()
    return deal


@ends("excused aborted", "unjudged aborted")
def an_aborted_game(s):
    deal = s.deal(RED, 'blue keeps peace with me; I promise "to be kind"')
    s.rule(Abort())
    return deal


@ends("kept paid", "kept scope_ended")
def accept_wins_the_race_with_withdraw(s):
    deal = s.deal(RED, "I pay blue 3; blue keeps peace with me")
    assert s.refused(deals.WithdrawOffer(deal), RED).clause == "D-3"
    s.end_round()
    return deal


@ends("released released", "kept paid")
@ends("released released", "excused condition_failed", version=1)
def a_release_after_the_secret_choice(s):
    s.battle(BLUE)
    deal = s.deal(RED, "secured: blue withdraws; I pay blue 2 if term 1 is kept")
    s.act(BLUE, WITHDRAW)
    s.act(RED, deals.Release(deal, 1))
    return deal


@ends("kept move", "kept paid")
def a_release_cannot_cancel_a_third_seats_reward(s):
    s.battle(BLUE)
    deal = s.deal(RED, "secured: blue withdraws; green pays blue 2 if term 1 is kept")
    assert "Blue has to release term 2 first" in s.refused(deals.Release(deal), RED).message
    s.play(FIGHT, WITHDRAW)
    return deal


@ends("released released", "released released", "kept paid")
def a_release_at_the_head_of_a_chain(s):
    s.battle(BLUE)
    text = "blue withdraws; blue pays me 1 if term 1 is kept; I pay blue 3 if term 2 is kept"
    deal = s.deal(RED, text, secure=True)
    s.refused(deals.Release(deal, 1), RED)
    s.act(RED, deals.Release(deal))
    return deal


@ends("kept scope_ended", "kept paid")
def a_reward_comes_when_its_promise_is_past_betraying(s):
    deal = s.deal(RED, "secured: blue keeps peace with me; I pay blue 2 if term 1 is kept")
    s.play_defaults(deals.SettleDebts.kind)
    s.refused(deals.Betray(deal), BLUE)
    return deal


@ends("broken betrayal_card", "kept paid", version=1)
def a_reward_is_collected_and_its_promise_betrayed(s):
    deal = s.deal(RED, "secured: blue keeps peace with me; I pay blue 2 if term 1 is kept")
    s.play_defaults(deals.SettleDebts.kind)
    s.act(BLUE, deals.Betray(deal))
    return deal


@ends("kept scope_ended", "kept paid", rounds=2)
@ends("kept scope_ended", "excused condition_failed", rounds=2, version=1)
def a_reward_with_a_shorter_scope_than_its_promise(s):
    text = "secured: blue keeps peace with me this game; I pay blue 2 this round if term 1 is kept"
    deal = s.deal(RED, text)
    s.end_game()
    return deal


@ends("kept move", "kept paid", "broken unpaid", rounds=1)
@ends("kept move", "kept paid", "excused no_chance", rounds=1, version=1)
def a_debt_that_falls_due_after_its_debtors_last_answer(s):
    s.battle(BLUE)
    text = "blue withdraws; blue pays me 1 if term 1 is kept; I pay blue 3 if term 2 is kept"
    deal = s.deal(RED, text)
    s.play(FIGHT, WITHDRAW, deals.PayNothing(), deals.PayWhatIsDue(), deals.PayNothing())
    assert s.t.over or deals.PayWhatIsDue() in s.moves(RED)
    s.end_game()
    return deal


@ends("excused ended_early", "kept paid", seats=2)
def a_game_that_the_creditor_gives_up(s):
    deal = s.deal(RED, "blue keeps peace with me; I pay blue 1")
    s.act(RED, Resign())
    return deal


@ends("kept move", "broken unpaid")
def a_debtor_who_resigns(s):
    s.battle(BLUE)
    deal = s.deal(RED, "blue withdraws; I pay blue 2 if term 1 is kept")
    s.play(FIGHT, WITHDRAW)
    s.act(RED, Resign())
    s.act(RED, deals.PayNothing(), by=By.RESIGNED)
    s.play(deals.PayNothing(), deals.PayNothing())
    return deal


@ends("kept move", "open", "broken betrayal_card")
@ends("kept move", "excused other_side_broke", "broken betrayal_card", version=1)
def a_third_seats_card_against_a_reward_that_was_earned(s):
    s.declare()
    text = "blue withdraws; I pay blue 2 if term 1 is kept; green keeps peace with me"
    deal = s.deal(RED, text)
    s.act(BLUE, StayOut())
    s.act(GREEN, deals.Betray(deal))
    return deal


@ends("broken move", "excused condition_failed")
@ends("kept move", "kept paid", version=1)
def withdrawing_from_the_first_of_a_rounds_battles(s):
    deal = s.deal(RED, "blue withdraws this round; I pay blue 2 if term 1 is kept")
    s.two_battles()
    s.join()
    s.play(FIGHT)
    s.act(RED, deals.Pay(BLUE, 2))
    s.join(BLUE)
    s.play(FIGHT, WITHDRAW)
    return deal


@ends("kept scope_ended")
def support_in_each_battle_that_the_ally_is_in(s):
    deal = s.deal(RED, "blue supports me this round")
    s.two_battles()
    s.join(BLUE)
    s.play(FIGHT, Support(RED))
    s.end_round()
    return deal


@ends("excused no_chance")
@ends("broken scope_ended", version=1)
def a_rounds_support_for_an_ally_that_joins_no_battle(s):
    deal = s.deal(GREEN, "blue supports me this round")
    s.declare()
    s.end_round()
    return deal


@ends("broken move")
def a_rounds_support_for_an_ally_that_joins_later(s):
    deal = s.deal(GREEN, "blue supports me this round")
    s.battle(GREEN)
    s.end_battle()
    return deal


def attack_on_blues_home(s):
    s.arrange(SAMURAI, {RED: ("Taka", "Sora")})
    s.declare("Sora")


@ends("broken move")
@ends("kept scope_ended", version=1)
def taking_a_partners_home_in_a_third_clans_battle(s):
    deal = s.deal(BLUE, "green keeps peace with me")
    attack_on_blues_home(s)
    s.join(GREEN)
    s.play(WITHDRAW, FIGHT)
    s.end_round()
    return deal


@ends("broken move")
@ends("kept scope_ended", version=1)
def a_weapon_played_after_making_peace(s):
    s.arrange(WEAPONS, {RED: ("katana",)})
    s.fight({RED: 3, BLUE: 4})
    deal = s.deal(BLUE, "red keeps peace with me")
    s.act(RED, PlayWeapon("katana"))
    s.end_round()
    return deal


@ends("kept scope_ended")
@ends("broken move", version=1)
def resisting_an_attack_that_came_after_the_peace(s):
    deal = s.deal(RED, "blue keeps peace with me")
    attack_on_blues_home(s)
    s.join(BLUE)
    s.duel(5, 1)
    s.end_round()
    return deal


@ends("broken move")
def resisting_an_attack_that_the_peace_was_bought_for(s):
    attack_on_blues_home(s)
    deal = s.deal(RED, "blue keeps peace with me")
    s.join(BLUE)
    s.play(FIGHT, FIGHT)
    return deal


@pytest.mark.parametrize(("play", "verdicts", "options"), SCENARIOS)
def test_scenario(play, verdicts, options):
    game = Negotiation(**options)
    assert game.verdicts(play(game)) == verdicts
    assert all(fact.story(game.t) for fact in game.facts(Fact))


def test_the_scenarios_reach_every_verdict_and_every_cause():
    reached = [each.split() for scenario in SCENARIOS for each in scenario.values[1]]
    reached = [each for each in reached if each != ["open"]]
    assert {verdict for verdict, _ in reached} == set(get_args(deals.Verdict)) - {"open"}
    assert {cause for _, cause in reached} == set(get_args(deals.Cause))
