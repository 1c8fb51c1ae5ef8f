"""Deals in Rising Sun: RS-24, RS-33 to RS-36, the named promises and the outcomes."""

import pytest

from kifu_domain import deals
from kifu_domain.games.rising_sun import RULES
from kifu_domain.games.rising_sun.facts import CardsDrawn
from kifu_domain.games.rising_sun.moves import Fight, JoinBattle, StayOut, Support, Withdraw
from kifu_domain.games.rising_sun.state import BETRAYAL_CARDS, BUSHIDO, COINS, CONTROL
from kifu_domain.kit import SPECTATOR, Reason
from tests.domain.games.rising_sun.staging import BLUE, GREEN, RED, Staged

BRIBE = "I pay blue 3; blue withdraws"


def at_the_call_to_join(seats=2, region="Tani", **options):
    game = Staged(seats, **options)
    game.declare(region)
    return game


def negotiating(seats=2):
    game = at_the_call_to_join(seats)
    game.join(*game.t.seats)
    return game


def coins(game):
    return [game[COINS][seat] for seat in game.t.seats]


def test_rs_24_participants_trade_coins_for_a_withdrawal():
    game = negotiating()
    game.deal(RED, BRIBE, BLUE)
    game.stand({RED: Fight(), BLUE: Withdraw()})
    assert (coins(game), game.verdicts) == ([4, 9], ["kept", "kept"])
    assert game[CONTROL]["Tani"] == RED


@pytest.mark.parametrize(("answer", "after"), [(deals.Accept, [4, 9]), (deals.Decline, [7, 6])])
def test_example_3_coins_not_to_fight_can_be_accepted_or_refused(answer, after):
    game = negotiating()
    game.act(RED, deals.Propose("I pay blue 3; blue will not fight this battle"))
    assert coins(game) == [7, 6]
    game.act(BLUE, answer(game.t.step))
    assert coins(game) == after


def test_rs_33_a_deal_without_a_card_does_not_bind():
    game = negotiating()
    game.deal(RED, BRIBE, BLUE)
    game.act(BLUE, Fight())
    assert game.verdicts == ["kept"]  # the stance is secret yet
    game.act(RED, Fight())
    assert (game.verdicts, coins(game)) == (["kept", "broken"], [4, 9])
    assert game.facts(deals.WaysToKeep)[0].moves == (Withdraw(),)


def test_rs_33_coins_change_hands_at_any_time_and_can_pay_the_joining_fee():
    game = at_the_call_to_join()
    game.arrange(COINS, {BLUE: 0})
    assert game.moves(BLUE) == [StayOut()]
    game.act(RED, deals.Pay(BLUE, 1))
    game.act(BLUE, JoinBattle())
    assert coins(game) == [6, 0]
    game.idle(lambda: game.t.over)
    assert game.refused(RED, deals.Pay(BLUE, 1)).reason is Reason.WRONG_PHASE


def test_rs_34_a_secured_deal_bars_its_breach_and_returns_the_card():
    game = negotiating()
    census = RULES.census(game.t)
    game.deal(RED, "blue withdraws; I pay blue 3 if blue withdraws", BLUE, secure=True)
    assert (game[BETRAYAL_CARDS][BLUE], RULES.census(game.t)) == (4, census)
    assert game.moves(BLUE) == [Withdraw()]
    assert game.refused(BLUE, Fight()).clause == "RS-34"
    game.stand({RED: Fight(), BLUE: Withdraw()})
    assert (coins(game), game.verdicts) == ([4, 9], ["kept", "kept"])
    assert game[BETRAYAL_CARDS][BLUE] == 5


def test_rs_35_a_betrayal_card_breaks_a_secured_deal_and_takes_1_honor():
    game = negotiating()
    census = RULES.census(game.t)
    deal = game.deal(RED, f"{BRIBE}; I keep peace with blue", BLUE, secure=True)
    game.act(BLUE, deals.Betray(deal))
    assert game.verdicts == ["kept", "broken", "excused"]
    assert [clan.honor for clan in game.view(SPECTATOR).clans] == [-1, 1]
    assert (coins(game), game[BETRAYAL_CARDS][BLUE], RULES.census(game.t)) == ([4, 9], 4, census)
    assert Fight() in game.moves(BLUE)


def test_rs_35_a_clan_that_owes_nothing_cannot_betray():
    game = negotiating()
    deal = game.deal(RED, BRIBE, BLUE)
    assert game.refused(RED, deals.Betray(deal)).clause == "RS-35"


@pytest.mark.parametrize("rounds", [1, 2])
@pytest.mark.parametrize(
    ("move", "verdict", "after"),
    [(deals.PayWhatIsDue(), "kept", [5, 9]), (deals.PayNothing(), "broken", [7, 7])],
)
def test_rs_36_all_are_asked_to_settle_before_the_draw_and_the_end(rounds, move, verdict, after):
    game = at_the_call_to_join(rounds=rounds)
    game.deal(RED, "I pay blue 2 if I win the battle", BLUE)
    game.join()
    game.act(RED, Fight())
    assert (game.asked, game.verdicts, game.facts(CardsDrawn)) == ([RED, BLUE], [], [])
    game.act(RED, move)
    game.act(BLUE, deals.PayNothing())
    assert (game.verdicts, coins(game), game.t.over) == ([verdict], after, rounds == 1)


def test_the_smart_bot_pays_what_is_due():
    game = at_the_call_to_join()
    game.deal(RED, "I pay blue 2 if blue withdraws", BLUE)
    game.idle_until("settle its debts")
    assert RULES.smart_bot(1).choose(game.referee.prompt(RED)) == deals.PayWhatIsDue()


@pytest.mark.parametrize(
    ("promise", "red", "blue", "green", "verdict"),
    [
        ("withdraws", Fight(), None, None, "kept"),
        ("withdraws", Fight(), Withdraw(), None, "kept"),
        ("withdraws", Fight(), Fight(), None, "broken"),
        ("withdraws", Fight(), Support(RED), None, "broken"),
        ("withdraws", Fight(), Support(GREEN), Withdraw(), "kept"),
        ("supports red", Fight(), Support(RED), None, "kept"),
        ("supports red", Withdraw(), Support(RED), None, "kept"),
        ("supports red", Fight(), None, None, "broken"),
        ("supports red", Fight(), Withdraw(), None, "broken"),
        ("supports red", Fight(), Fight(), None, "broken"),
        ("supports red", Fight(), Support(GREEN), Fight(), "broken"),
        ("supports green", Fight(), None, Fight(), "broken"),
        ("supports green", Fight(), Fight(), None, "excused"),
        ("keeps peace with red", Fight(), None, Fight(), "kept"),
        ("keeps peace with red", Fight(), Withdraw(), None, "kept"),
        ("keeps peace with red", Fight(), Support(RED), Fight(), "kept"),
        ("keeps peace with red", Fight(), Fight(), None, "broken"),
        ("keeps peace with red", Fight(), Support(GREEN), Fight(), "broken"),
        ("keeps peace with red", Fight(), Support(GREEN), Withdraw(), "kept"),
        ("keeps peace with red", Withdraw(), Fight(), None, "kept"),
        ("keeps peace with red", Support(GREEN), Fight(), Fight(), "kept"),
        ("keeps peace with green", Fight(), Fight(), None, "kept"),
    ],
)
def test_the_verdict_on_a_named_promise(promise, red, blue, green, verdict):
    """A clan with no stance stays out."""
    game = at_the_call_to_join(3)
    game.deal(RED, f"blue {promise}", BLUE)
    stances = {seat: stance for seat, stance in enumerate((red, blue, green)) if stance}
    game.join(*stances)
    game.stand(stances)
    game.end_round()
    assert game.verdicts == [verdict]


def test_having_no_coin_to_join_does_not_excuse_support():
    game = at_the_call_to_join()
    game.arrange(COINS, {BLUE: 0})
    game.deal(RED, "blue supports me", BLUE)
    game.end_round()
    assert game.verdicts == ["broken"]


def test_support_is_excused_if_the_ally_has_already_stayed_out():
    game = at_the_call_to_join(3)
    game.deal(BLUE, "green supports blue", GREEN)
    game.end_round()
    assert game.verdicts == ["excused"]


@pytest.mark.parametrize(("region", "verdict"), [("Sora", "broken"), ("Kumo", "kept")])
def test_peace_is_broken_by_declaring_war_on_a_region_that_the_clan_controls(region, verdict):
    game = Staged()
    game.deal(RED, "I keep peace with blue", BLUE)
    game.declare(region)  # Blue has a ship in Kumo, and does not control it
    game.end_round()
    assert game.verdicts == [verdict]


def test_a_clan_cannot_promise_to_support_itself():
    refusal = negotiating().refused(RED, deals.Propose("blue supports blue"))
    assert "Blue cannot support itself" in refusal.message


@pytest.mark.parametrize(
    ("condition", "due"),
    [
        ("red wins the battle", True),
        ("blue wins the battle", False),
        ("blue loses the battle", True),
        ("red loses", False),
        ("green loses", False),
        ("red takes Tani", True),
        ("red takes Miya", False),
    ],
)
def test_an_outcome_as_a_condition(condition, due):
    game = negotiating(3)
    game.arrange(BUSHIDO, {RED: (5,), BLUE: (1,)})
    game.deal(RED, f"I pay green 1 if {condition}", GREEN)
    game.stand({RED: Fight(), BLUE: Fight(), GREEN: Support(BLUE)})
    game.end_round()
    assert bool(game.facts(deals.ConditionMet)) == due


@pytest.mark.parametrize(("mandate", "verdict"), [("emperor", "kept"), ("buy", "broken")])
def test_another_pick_forgoes_a_promised_move(mandate, verdict):
    game = Staged()
    game.deal(RED, "blue will enact Humility this round", BLUE)
    game.pick("buy", mandate)
    game.end_round()
    assert game.verdicts == [verdict]


@pytest.mark.parametrize(("stance", "verdict"), [(Withdraw(), "kept"), (Fight(), "broken")])
def test_example_3_coins_not_to_fight_can_be_typed_as_it_is_said(stance, verdict):
    game = negotiating()
    game.deal(RED, "to blue: I give you 3 coins; you do not fight me in this battle", BLUE)
    game.stand({RED: Fight(), BLUE: stance})
    assert (coins(game), game.verdicts) == ([4, 9], ["kept", verdict])


def test_example_3_coins_can_hang_on_not_fighting():
    offer = "to blue: I give you 3 coins if you do not fight me in this battle"
    peaceful, hostile = negotiating(), negotiating()
    for game, stance in ((peaceful, Withdraw()), (hostile, Fight())):
        game.deal(RED, offer, BLUE)
        game.stand({RED: Fight(), BLUE: stance})
    peaceful.act(RED, deals.PayWhatIsDue())
    assert (coins(peaceful), peaceful.verdicts) == ([4, 9], ["kept"])
    assert (coins(hostile), hostile.verdicts) == ([7, 6], ["excused"])
