"""Scenarios, each with the verdicts that the clauses give: the verdict and cause of each term."""

from typing import get_args

import pytest

from kifu_domain import deals
from kifu_domain.engine.arbiter import Abort
from kifu_domain.games.rising_sun.moves import (
    BuySamurai,
    Commit,
    DeclareWar,
    JoinBattle,
    Pick,
    StayOut,
    Support,
)
from kifu_domain.games.rising_sun.state import BUSHIDO, COINS, SAMURAI
from kifu_domain.kit import Fact
from tests.domain.deals.scenarios import BLUE, FIGHT, GREEN, RED, WITHDRAW, Negotiation

SCENARIOS = []


def ends(*verdicts, **options):
    def add(play):
        SCENARIOS.append(pytest.param(play, list(verdicts), options, id=play.__name__))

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


@ends("kept move", "broken move", "excused other_side_broke", "kept paid")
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


@ends("excused other_side_broke", "broken unpaid", rounds=2)  # the round closes before the game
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
    deal = s.deal(BLUE, "red will not commit 4 or more if I fight")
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


@pytest.mark.parametrize(("play", "verdicts", "options"), SCENARIOS)
def test_scenario(play, verdicts, options):
    game = Negotiation(**options)
    assert game.verdicts(play(game)) == verdicts
    assert all(fact.story(game.t) for fact in game.facts(Fact))


def test_the_scenarios_reach_every_verdict_and_every_cause():
    reached = [each.split() for scenario in SCENARIOS for each in scenario.values[1]]
    assert {verdict for verdict, _ in reached} == set(get_args(deals.Verdict)) - {"open"}
    assert {cause for _, cause in reached} == set(get_args(deals.Cause))
