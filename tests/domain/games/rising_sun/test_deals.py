"""Deals in Rising Sun: RS-24, RS-33 to RS-36, the named promises and the outcomes."""

import pytest

from kifu_domain import deals
from kifu_domain.games.rising_sun import RULES
from kifu_domain.games.rising_sun.facts import CardsDrawn
from kifu_domain.games.rising_sun.moves import Fight, JoinBattle, StayOut, Support, Withdraw
from kifu_domain.games.rising_sun.state import BETRAYAL_CARDS, BUSHIDO, COINS, CONTROL
from kifu_domain.kit import SPECTATOR, Reason
from tests.domain.games.rising_sun.scenarios import BLUE, GREEN, RED, ClanScenario

BRIBE = "I pay blue 3; blue withdraws"


def at_the_call_to_join(seats=2, region="Tani", **options):
    game = ClanScenario(seats, **options)
    game.declare(region)
    return game


def negotiating(seats=2):
    game = at_the_call_to_join(seats)
    game.join(*game.t.seats)
    return game


def verdicts(game):
    """Those given so far in the game's one deal, in the order of its terms."""
    (made,) = game.facts(deals.DealMade)
    return [each.verdict for _, each in sorted(game.judgements(made.deal).items())]


def test_rs_24_participants_trade_coins_for_a_withdrawal():
    game = negotiating()
    game.deal(RED, BRIBE)
    game.choose({RED: Fight(), BLUE: Withdraw()})
    assert (game.coins(), verdicts(game)) == ([4, 9], ["kept", "kept"])
    assert game[CONTROL]["Tani"] == RED


@pytest.mark.parametrize(("answer", "after"), [(deals.Accept, [4, 9]), (deals.Decline, [7, 6])])
def test_example_3_coins_not_to_fight_can_be_accepted_or_refused(answer, after):
    game = negotiating()
    game.act(RED, deals.Propose("I pay blue 3; blue will not fight this battle"))
    assert game.coins() == [7, 6]
    game.act(BLUE, answer(game.t.step))
    assert game.coins() == after


def test_rs_33_a_deal_without_a_card_does_not_bind():
    game = negotiating()
    game.deal(RED, BRIBE)
    game.act(BLUE, Fight())
    assert verdicts(game) == ["kept"]  # the stance is secret yet
    game.act(RED, Fight())
    assert (verdicts(game), game.coins()) == (["kept", "broken"], [4, 9])
    assert game.facts(deals.WaysToKeep)[0].moves == (Withdraw(),)


def test_rs_33_coins_change_hands_at_any_time_and_can_pay_the_joining_fee():
    game = at_the_call_to_join()
    game.arrange(COINS, {BLUE: 0})
    assert game.moves(BLUE) == [StayOut()]
    game.act(RED, deals.Pay(BLUE, 1))
    game.act(BLUE, JoinBattle())
    assert game.coins() == [6, 0]
    game.end_game()
    assert game.refused(deals.Pay(BLUE, 1), RED).reason is Reason.WRONG_PHASE


def test_rs_34_a_secured_deal_bars_its_breach_and_returns_the_card():
    game = negotiating()
    census = RULES.census(game.t)
    game.deal(RED, "blue withdraws; I pay blue 3 if blue withdraws", secure=True)
    assert (game[BETRAYAL_CARDS][BLUE], RULES.census(game.t)) == (4, census)
    assert game.moves(BLUE) == [Withdraw()]
    assert game.refused(Fight(), BLUE).clause == "RS-34"
    game.choose({RED: Fight(), BLUE: Withdraw()})
    assert (game.coins(), verdicts(game)) == ([4, 9], ["kept", "kept"])
    assert game[BETRAYAL_CARDS][BLUE] == 5


def test_rs_35_a_betrayal_card_breaks_a_secured_deal_and_takes_1_honor():
    game = negotiating()
    census = RULES.census(game.t)
    deal = game.deal(RED, f"{BRIBE}; I keep peace with blue", secure=True)
    game.act(BLUE, deals.Betray(deal))
    assert verdicts(game) == ["kept", "broken", "excused"]
    assert [clan.honor for clan in game.view(SPECTATOR).clans] == [-1, 1]
    assert (game.coins(), game[BETRAYAL_CARDS][BLUE], RULES.census(game.t)) == ([4, 9], 4, census)
    assert Fight() in game.moves(BLUE)


def test_rs_35_a_clan_that_owes_nothing_cannot_betray():
    game = negotiating()
    deal = game.deal(RED, BRIBE)
    assert game.refused(deals.Betray(deal), RED).clause == "RS-35"


@pytest.mark.parametrize("rounds", [1, 2])
@pytest.mark.parametrize(
    ("move", "verdict", "after"),
    [(deals.PayWhatIsDue(), "kept", [5, 9]), (deals.PayNothing(), "broken", [7, 7])],
)
def test_rs_36_all_are_asked_to_settle_before_the_draw_and_the_end(rounds, move, verdict, after):
    game = at_the_call_to_join(rounds=rounds)
    dealt = game.facts(CardsDrawn)
    game.deal(RED, "I pay blue 2 if I win the battle")
    game.join()
    game.act(RED, Fight())
    assert (game.waiting, verdicts(game), game.facts(CardsDrawn)) == ([RED, BLUE], [], dealt)
    game.act(RED, move)
    game.act(BLUE, deals.PayNothing())
    assert (verdicts(game), game.coins(), game.t.over) == ([verdict], after, rounds == 1)


def test_the_smart_bot_pays_what_is_due():
    game = at_the_call_to_join()
    game.deal(RED, "I pay blue 2 if blue withdraws")
    game.play_defaults("settle its debts")
    assert RULES.smart_bot(1).choose(game.prompt(RED)) == deals.PayWhatIsDue()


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
    game.deal(RED, f"blue {promise}")
    stances = {seat: stance for seat, stance in enumerate((red, blue, green)) if stance}
    game.join(*stances)
    game.choose(stances)
    game.end_round()
    assert verdicts(game) == [verdict]


def test_having_no_coin_to_join_does_not_excuse_support():
    game = at_the_call_to_join()
    game.arrange(COINS, {BLUE: 0})
    game.deal(RED, "blue supports me")
    game.end_round()
    assert verdicts(game) == ["broken"]


def test_support_is_excused_if_the_ally_has_already_stayed_out():
    game = at_the_call_to_join(3)
    game.deal(BLUE, "green supports blue")
    game.end_round()
    assert verdicts(game) == ["excused"]


@pytest.mark.parametrize(("region", "verdict"), [("Sora", "broken"), ("Kumo", "kept")])
def test_peace_is_broken_by_declaring_war_on_a_region_that_the_clan_controls(region, verdict):
    game = ClanScenario()
    game.deal(RED, "I keep peace with blue")
    game.declare(region)  # Blue has a ship in Kumo, and does not control it
    game.end_round()
    assert verdicts(game) == [verdict]


def test_a_clan_cannot_promise_to_support_itself():
    refusal = negotiating().refused(deals.Propose("blue supports blue"), RED)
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
    game.deal(RED, f"I pay green 1 if {condition}")
    game.choose({RED: Fight(), BLUE: Fight(), GREEN: Support(BLUE)})
    game.end_round()
    assert bool(game.facts(deals.ConditionMet)) == due


@pytest.mark.parametrize(("mandate", "verdict"), [("emperor", "kept"), ("buy", "broken")])
def test_another_pick_forgoes_a_promised_move(mandate, verdict):
    game = ClanScenario()
    game.deal(RED, "blue will enact Humility this round")
    game.pick("buy", mandate)
    game.end_round()
    assert verdicts(game) == [verdict]


@pytest.mark.parametrize(("stance", "verdict"), [(Withdraw(), "kept"), (Fight(), "broken")])
def test_example_3_coins_not_to_fight_can_be_typed_as_it_is_said(stance, verdict):
    game = negotiating()
    game.deal(RED, "to blue: I give you 3 coins; you do not fight me in this battle")
    game.choose({RED: Fight(), BLUE: stance})
    assert (game.coins(), verdicts(game)) == ([4, 9], ["kept", verdict])


def test_example_3_coins_can_hang_on_not_fighting():
    offer = "to blue: I give you 3 coins if you do not fight me in this battle"
    peaceful, hostile = negotiating(), negotiating()
    for game, stance in ((peaceful, Withdraw()), (hostile, Fight())):
        game.deal(RED, offer)
        game.choose({RED: Fight(), BLUE: stance})
    peaceful.act(RED, deals.PayWhatIsDue())
    assert (peaceful.coins(), verdicts(peaceful)) == ([4, 9], ["kept", "kept"])
    assert (hostile.coins(), verdicts(hostile)) == ([7, 6], ["broken", "excused"])
