"""Scenarios of later scopes, later payments, joined conditions, regions and third seats."""

import pytest

from kifu_domain import deals
from kifu_domain.deals import Condition, MovePattern, Term
from kifu_domain.engine.seating import Resign
from kifu_domain.games.rising_sun import promises as p
from kifu_domain.games.rising_sun.moves import BuySamurai, DeclareWar, PlayWeapon, Support
from kifu_domain.games.rising_sun.state import COINS, SAMURAI, WEAPONS
from kifu_domain.kit import Fact
from kifu_replays.codec import Codec
from tests.domain.deals.scenarios import BLUE, FIGHT, GREEN, RED, WITHDRAW, Negotiation, pays, will

SCENARIOS = []
KEPT_1 = Condition(kept=1)
BLUE_SUPPORTS = Condition(seat=BLUE, promise=p.Backing(RED))
RED_WINS = Condition(seat=RED, outcome=p.Victory())


def ends(*verdicts, with_=(), **options):
    """Add a scenario, which is called with the game and then `with_`."""

    def add(play):
        SCENARIOS.append(pytest.param(play, with_, list(verdicts), options, id=play.__name__))
        return play

    return add


@ends("kept move", with_=[WITHDRAW])
@ends("broken move", with_=[FIGHT])
def the_next_battle_is_not_this_one(s, stance):
    s.two_battles()
    deal = s.agree(will(p.Withdrawal(), next_battle=True))
    s.join(BLUE)
    s.play(WITHDRAW, FIGHT)
    assert s.verdicts(deal) == ["open"]
    s.join(BLUE)
    s.play(stance, FIGHT)
    return deal


@ends("kept move", "kept paid")
def a_secured_term_for_a_regions_battle_binds_only_there(s):
    s.two_battles()
    deal = s.agree(will(p.Withdrawal(), region="Hara"), pays(2, condition=KEPT_1), secure=True)
    s.join(BLUE)
    s.play(WITHDRAW, FIGHT)
    s.join(BLUE)
    assert s.moves(BLUE) == [WITHDRAW]
    s.end_battle()
    return deal


@ends("broken move")
def an_offer_for_the_next_battle_accepted_once_it_has_begun(s):
    s.two_battles()
    deal = s.act(RED, deals.Offer((will(p.Withdrawal(), next_battle=True),))).number
    s.join()
    s.play(FIGHT)
    s.act(BLUE, deals.Accept(deal))
    s.join(BLUE)
    s.play(FIGHT, FIGHT)
    return deal


@ends("excused no_chance", "excused condition_failed", "unjudged scope_ended", rounds=2)
def a_battle_that_never_comes(s):
    words = Term(BLUE, RED, "words", words="be kind", region="Hara")
    deal = s.agree(will(p.Peace(RED), region="Hara"), pays(2, condition=KEPT_1), words)
    s.declare()
    s.end_game()
    return deal


@ends("excused condition_failed")
def a_victory_in_this_battle_is_none_in_the_next(s):
    s.two_battles()
    deal = s.agree(pays(2, condition=RED_WINS, next_battle=True))
    s.join()
    s.play(FIGHT)
    s.end_battle()
    return deal


@ends("kept scope_ended", with_=[0])
@ends("broken move", with_=[1])
@ends("broken move", with_=[2])
@ends("kept scope_ended", with_=[3])
def a_war_within_or_outside_two_later_rounds(s, rounds_later):
    no_war = MovePattern("DeclareWar")
    deal = s.agree(Term(RED, BLUE, "will_not", pattern=no_war, first_round=2, last_round=3))
    for _ in range(rounds_later):
        s.end_round()
    s.declare()
    s.end_game()
    return deal


@ends("kept move", with_=[WITHDRAW])
@ends("excused condition_failed", with_=[FIGHT])
def support_next_battle_for_a_withdrawal_from_this_one(s, stance):
    s.two_battles()
    now = Condition(seat=RED, promise=p.Withdrawal(), scope="battle")
    deal = s.agree(will(p.Backing(GREEN), next_battle=True, condition=now))
    s.join()
    s.play(stance)
    s.join(BLUE)
    s.play(Support(GREEN), FIGHT)
    return deal


@ends("kept paid")
def a_payment_after_the_battle(s):
    s.battle(BLUE)
    deal = s.agree(pays(2, after_battle=True), secure=True)
    s.play(FIGHT, FIGHT)
    assert s.coins() == [7, 6, 7]
    s.end_battle()
    return deal


@ends("broken unpaid", rounds=1)
def a_payment_after_a_battle_that_never_comes_is_still_owed(s):
    deal = s.agree(pays(2, after_battle=True))
    s.end_game()
    return deal


def loan(s, **more):
    return s.agree(pays(2, BLUE, RED), pays(3, due_round=2), **more)


@ends("kept paid", "kept paid", with_=[deals.PayWhatIsDue()])
@ends("kept paid", "broken unpaid", with_=[deals.PayNothing()])
def a_loan_until_next_round(s, answer):
    deal = loan(s)
    s.end_round()
    assert (s.verdicts(deal), s.coins()) == (["kept paid", "open"], [9, 5, 7])
    s.play_defaults(deals.SettleDebts.kind).play(answer).end_round()
    return deal


@ends("kept paid", "broken unpaid", seats=2)
def a_borrower_who_ends_the_game_by_resigning(s):
    deal = loan(s)
    s.act(RED, Resign())
    return deal


@ends("kept paid", "kept paid")
def a_secured_loan_partly_repaid_early(s):
    deal = loan(s, secure=True)
    s.act(RED, deals.Pay(BLUE, 1, deal))
    s.end_round()
    assert s.coins() == [6, 8, 7]
    return deal


@ends("kept paid", "broken shortfall")
def a_secured_loan_that_was_spent(s):
    deal = loan(s, secure=True)
    s.arrange(COINS, {RED: 1}).end_round()
    return deal


@ends("kept move", "kept paid")
def a_reward_that_is_paid_next_round(s):
    s.battle(BLUE)
    deal = s.agree(will(p.Withdrawal()), pays(2, condition=KEPT_1, due_round=2), secure=True)
    s.play(FIGHT, WITHDRAW)
    assert s.coins() == [7, 6, 7]
    s.end_round()
    return deal


@ends("kept paid", with_=["all_of", FIGHT, Support(RED)])
@ends("excused condition_failed", with_=["all_of", FIGHT, WITHDRAW])
@ends("excused condition_failed", with_=["all_of", WITHDRAW, Support(RED)])
@ends("kept paid", with_=["any_of", FIGHT, WITHDRAW])
@ends("kept paid", with_=["any_of", WITHDRAW, Support(RED)])
@ends("excused condition_failed", with_=["any_of", WITHDRAW, FIGHT])
def a_payment_for_support_and_or_victory(s, joint, reds, blues):
    s.battle(BLUE)
    deal = s.agree(pays(2, condition=Condition(**{joint: (BLUE_SUPPORTS, RED_WINS)})), secure=True)
    s.play(reds, blues)
    return deal


@ends("released released", "kept move", "kept paid")
def a_release_counts_for_one_of_two_awaited_terms(s):
    s.battle(BLUE, GREEN)
    both = Condition(all_of=(KEPT_1, Condition(kept=2)))
    terms = (will(p.Withdrawal()), will(p.Withdrawal(), GREEN), pays(2, condition=both))
    deal = s.agree(*terms, secure=True)
    s.act(RED, deals.Release(deal, 1))
    assert s.verdicts(deal)[2] == "open"
    s.play(FIGHT, FIGHT, WITHDRAW)
    return deal


@ends("broken move", "excused other_side_broke")
def a_truce_that_one_side_breaks(s):
    deal = s.agree(*deals.mutual(will(p.Peace(RED), last_round=2), [RED, BLUE]))
    s.end_round().arrange(SAMURAI, {RED: ("Sora",)})
    s.pick("war")
    s.play_defaults("declare a battle").play(DeclareWar("Sora"))
    return deal


@ends("kept move", "broken move", "kept paid", "kept paid")
def two_seats_paid_to_withdraw(s):
    s.battle(BLUE, GREEN)
    others = [BLUE, GREEN]
    withdraw = deals.for_each(will(p.Withdrawal()), others, [RED])
    deal = s.agree(*withdraw, *deals.for_each(pays(1), [RED], others))
    s.play(FIGHT, WITHDRAW, FIGHT)
    return deal


@ends("kept scope_ended", "kept scope_ended", with_=["Tani"])
@ends("broken move", "excused other_side_broke", with_=["Hara"])
def dividing_two_regions(s, reds):
    deal = s.agree(will(p.LeaveRegion("Hara"), RED, BLUE), will(p.LeaveRegion("Tani")))
    s.play_defaults("buy a piece").play(BuySamurai(reds)).end_round()
    return deal


@ends("kept scope_ended", with_=[p.LeaveRegion("Sora"), WITHDRAW])
@ends("broken move", with_=[p.LeaveRegion("Sora"), Support(BLUE)])
@ends("broken move", with_=[p.LeaveRegion("Sora"), FIGHT])
@ends("kept scope_ended", with_=[p.LeaveRegion("Tani"), FIGHT])
@ends("kept scope_ended", with_=[p.SpareRegion("Sora"), Support(BLUE)])
@ends("broken move", with_=[p.SpareRegion("Sora"), Support(RED)])
@ends("broken move", with_=[p.SpareRegion("Sora"), FIGHT])
@ends("kept move", with_=[p.Assault(BLUE), FIGHT])
@ends("broken scope_ended", with_=[p.Assault(BLUE), WITHDRAW])
@ends("excused no_chance", with_=[p.Assault(RED), FIGHT])
@ends("kept move", with_=[p.Opposition(BLUE), FIGHT])
@ends("broken move", with_=[p.Opposition(BLUE), Support(RED)])
def greens_stance_in_reds_war_on_blues_home(s, promise, stance):
    s.arrange(SAMURAI, {RED: ("Sora",)}).declare("Sora")
    deal = s.agree(will(promise, GREEN))
    s.join(BLUE, GREEN)
    s.play(FIGHT, FIGHT, stance).end_round()
    return deal


@ends("broken move", with_=[p.SpareRegion("Sora"), FIGHT])
@ends("kept move", with_=[p.Assault(BLUE), FIGHT])
@ends("broken scope_ended", with_=[p.Assault(BLUE), WITHDRAW])
@ends("broken scope_ended", with_=[p.Assault(GREEN), FIGHT])
def reds_own_war_on_blues_home(s, promise, stance):
    deal = s.agree(will(promise, RED, GREEN))
    s.arrange(SAMURAI, {RED: ("Sora",)}).declare("Sora")
    s.join()
    s.play(stance).end_round()
    return deal


@ends("broken scope_ended")
def an_attack_promised_for_next_round_and_never_made(s):
    deal = s.agree(will(p.Assault(GREEN), first_round=2))
    s.end_round()
    assert s.verdicts(deal) == ["open"]
    s.end_round()
    return deal


@ends("kept scope_ended", with_=[[]])
@ends("broken move", with_=[[PlayWeapon("katana")]])
def using_no_weapons(s, played):
    s.arrange(WEAPONS, {BLUE: ("katana",)}).fight({RED: 3, BLUE: 2})
    deal = s.agree(will(p.NoWeapons()))
    s.play(*played).end_battle()
    return deal


@pytest.mark.parametrize(("play", "arguments", "verdicts", "options"), SCENARIOS)
def test_scenario(play, arguments, verdicts, options):
    game = Negotiation(**options)
    assert game.verdicts(play(game, *arguments)) == verdicts
    codec = Codec.of(game.t.rules)
    for fact in game.facts(Fact):
        assert fact.story(game.t)
        assert codec.unpack(codec.pack(fact)) == fact
