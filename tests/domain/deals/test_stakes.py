"""Coins, secured deals and betrayal cards: D-8, and RS-33 to RS-36."""

from types import SimpleNamespace

import pytest

from kifu_domain import deals
from kifu_domain.games.rising_sun.moves import Commit, Pick, Support
from kifu_domain.games.rising_sun.state import BETRAYAL_CARDS, BUSHIDO, HONOR
from kifu_replays.audit.deal_index import DealIndex
from tests.domain.deals.scenarios import BLUE, FIGHT, GREEN, RED, WITHDRAW, Negotiation


def test_d_8_secured_terms_narrow_the_answers_oldest_first():
    s = Negotiation()
    s.battle(BLUE, GREEN)
    s.deal(RED, "secured: blue will not fight")
    assert s.moves(BLUE) == [WITHDRAW, Support(RED), Support(GREEN)]
    offered_first = s.offer(RED, "secured: blue supports me")
    s.deal(GREEN, "secured: blue supports me")
    s.act(BLUE, deals.Accept(offered_first))
    assert s.moves(BLUE) == [Support(GREEN)] == [s.referee.default(BLUE)]
    s.play(FIGHT, Support(GREEN), FIGHT)
    assert s.verdicts(offered_first) == ["broken move"]


def test_d_8_nothing_is_solved_ahead_and_a_term_that_leaves_no_answer_is_skipped():
    s = Negotiation()
    s.battle(BLUE)
    s.arrange(BUSHIDO, {BLUE: (4, 5, 5, 4, 4)})
    deal = s.deal(RED, "secured: blue commits 2 or less")
    s.play(FIGHT, FIGHT)
    assert s.moves(BLUE) == [Commit(4), Commit(5)]
    s.end_battle()
    assert s.verdicts(deal) == ["broken scope_ended"]


def test_d_8_a_secured_will_takes_its_first_chance():
    s = Negotiation()
    s.deal(RED, "secured: blue will declare war through round 3")
    assert s.moves(BLUE) == [Pick("war")]


def test_d_8_a_secured_payment_takes_what_there_is_and_a_shortfall_is_a_breach():
    s = Negotiation()
    s.battle(BLUE)
    deal = s.deal(RED, "secured: I pay blue 9 if blue withdraws; this binds blue to nothing")
    s.play(FIGHT, WITHDRAW)
    assert s.facts(deals.TermPaid) == [deals.TermPaid(deal, 1, RED, BLUE, 7, 2, collected=True)]
    assert (s.verdicts(deal), s.coins()) == (["broken shortfall"], [0, 13, 7])


def test_rs_33_an_unsecured_deal_does_not_bind():
    s = Negotiation()
    s.battle(BLUE)
    s.deal(RED, "I pay blue 3; blue withdraws")
    assert FIGHT in s.moves(BLUE)


def test_rs_33_coins_change_hands_at_any_time_before_the_game_ends():
    s = Negotiation(rounds=1)
    s.act(GREEN, deals.Pay(RED, 2))
    assert s.refused(deals.Pay(RED, 6), GREEN).clause == "RS-33"
    for bad in (deals.Pay(RED, 0), deals.Pay(RED, -1), deals.Pay(GREEN, 1), deals.Pay(8, 1)):
        s.refused(bad, GREEN)
    s.play_defaults(deals.SettleDebts.kind)
    s.act(GREEN, deals.Pay(BLUE, 5))
    s.end_game()
    assert "once the game is over" in s.refused(deals.Pay(BLUE, 1), RED).message
    assert s.coins() == [9, 12, 0]


def test_rs_34_a_staked_card_binds_collects_and_comes_back():
    s = Negotiation()
    s.battle(BLUE)
    offer = s.offer(RED, "blue withdraws; I pay blue 3 if term 1 is kept")
    s.act(BLUE, deals.Accept(offer, secure=True))
    assert (s.cards(), deals.staked(s.t, BLUE)) == ([3, 2, 3], 1)
    assert s.refused(FIGHT, BLUE).clause == "RS-34"
    s.play(FIGHT, WITHDRAW)
    assert s.verdicts(offer) == ["kept move", "kept paid"]
    assert (s.coins(), s.cards(), deals.staked(s.t, BLUE)) == ([4, 9, 7], [3, 3, 3], 0)


def test_rs_34_one_card_is_staked_as_the_deal_is_made():
    s = Negotiation()
    s.arrange(BETRAYAL_CARDS, {RED: 1})
    first, second = (s.offer(RED, "secured: blue keeps peace with me") for _ in range(2))
    assert s.cards() == [1, 3, 3]
    s.act(BLUE, deals.Accept(first, secure=True))
    assert s.cards() == [0, 3, 3]
    assert s.refused(deals.Accept(second), BLUE).clause == "RS-34"
    assert s.refused(deals.Propose("secured: blue withdraws"), RED).clause == "RS-34"


def test_rs_35_a_card_breaks_a_deal_and_takes_honor():
    s = Negotiation()
    s.battle(BLUE)
    deal = s.deal(RED, "secured: I pay blue 3; blue withdraws; I keep peace with blue")
    s.act(BLUE, deals.Betray(deal))
    assert s.facts(deals.BetrayalCardPlayed, GREEN) == [deals.BetrayalCardPlayed(BLUE, RED, 1)]
    assert s.verdicts(deal) == ["kept paid", "broken betrayal_card", "excused other_side_broke"]
    assert [s[HONOR][seat] for seat in s.t.seats] == [-1, 1, 0]
    assert (s.coins(), s.cards()) == ([4, 9, 7], [3, 2, 3])
    assert FIGHT in s.moves(BLUE)


def test_rs_35_a_card_is_played_from_hand_by_a_clan_that_owes_more_than_words():
    s = Negotiation()
    s.arrange(BETRAYAL_CARDS, {BLUE: 1})
    deal = s.deal(BLUE, 'secured: I keep peace with red for red; red says "thanks"')
    assert "only words" in s.refused(deals.Betray(deal), RED).message
    assert "no betrayal card in hand" in s.refused(deals.Betray(deal), BLUE).message


def test_rs_35_the_victim_is_a_clan_that_is_owed():
    s = Negotiation()
    deal = s.deal(RED, "I withdraw for blue; I withdraw for green")
    s.act(BLUE, deals.Release(deal, 1))
    assert s.refused(deals.Betray(deal, BLUE), RED).message.endswith("you owe: Green.")
    s.act(RED, deals.Betray(deal, GREEN))
    assert s.facts(deals.BetrayalCardPlayed)[0].victim == GREEN


@pytest.mark.parametrize(
    ("text", "honor"),
    [
        ("I keep peace with blue", 0),
        ('I keep peace with blue; blue says "thanks"', 0),
        ("I keep peace with blue; blue pays me 1; I pay blue 1", 0),
        ("I pay blue 2; I keep peace with blue; blue pays me 1 if term 2 is kept", 0),
        ("I keep peace with blue; blue will not commit 6 or more", 0),
        ("I keep peace with blue; blue will not declare war this round", 0),
        ("I keep peace with blue; blue pays me 1 coin if I commit 9 (this battle)", 0),
        ("I keep peace with blue; blue pays me 1", 1),
        ("I keep peace with blue; blue withdraws", 1),
        ("I keep peace with blue; blue will not commit 5", 1),
        ("I withdraw; blue pays me 2 if term 1 is kept", 1),
        ("blue pays me 1; I pay blue 3 if I win", 1),
    ],
)
def test_rs_35_a_card_scores_only_against_a_real_stake(text, honor):
    s = Negotiation()
    s.battle(BLUE)
    s.act(RED, deals.Betray(s.deal(RED, f"to blue: {text}")))
    assert [s[HONOR][seat] for seat in s.t.seats] == [honor, -honor, 0]
    assert s.cards() == [2, 3, 3]


def test_rs_35_a_clan_that_has_stayed_out_stakes_nothing_on_the_battle():
    s = Negotiation()
    s.battle(GREEN)
    s.act(RED, deals.Betray(s.deal(RED, "I keep peace with blue; blue withdraws")))
    assert s[HONOR][RED] == 0


@pytest.mark.parametrize(("version", "honor"), [(1, [4, -3, -1]), (2, [3, -2, -1])])
def test_rs_35_a_clan_scores_once_a_round_against_each_other(version, honor):
    s = Negotiation(version=version).arrange(BETRAYAL_CARDS, {RED: 4})

    def betray(name):
        s.act(RED, deals.Betray(s.deal(RED, f"I keep peace with {name}; {name} pays me 1")))

    for name in ("blue", "blue", "green"):
        betray(name)
    s.end_round()
    betray("blue")
    assert [s[HONOR][seat] for seat in s.t.seats] == honor


def test_d_3_an_offer_lapses_at_an_open_move_that_it_was_to_bind():
    s = Negotiation()
    s.declare()
    offer = s.offer(RED, "blue withdraws; I pay blue 2")
    s.join()
    assert s.facts(deals.OfferClosed) == [deals.OfferClosed(offer, "lapsed", BLUE)]


@pytest.mark.parametrize(("version", "broken"), [(1, 4), (2, 2)])
def test_d_10_copies_of_a_promise_that_one_move_breaks_count_once(version, broken):
    s = Negotiation(version=version)
    s.battle(BLUE)
    for creditor in (RED, RED, RED, GREEN):
        s.deal(creditor, "blue withdraws")
    s.play(FIGHT, FIGHT)
    steps = [
        SimpleNamespace(number=n, facts=[f for f, _ in step.told]) for n, step in enumerate(s.steps)
    ]
    assert DealIndex(SimpleNamespace(table=s.t, steps=steps)).totals() == {(BLUE, "broken"): broken}


def test_rs_36_all_are_asked_at_once_to_pay_or_refuse_once_the_rounds_promises_are_judged():
    s = Negotiation()
    deal = s.deal(RED, "blue keeps peace with me; I pay blue 5 if kept; I pay blue 4 if 1 is kept")
    s.play_defaults(deals.SettleDebts.kind)
    assert s.waiting == [RED, BLUE, GREEN]
    assert s.prompt(RED).text == (
        f"The round is ending, and you owe Blue 5 coins (deal {deal}) and Blue 4 coins "
        f"(deal {deal})."
    )
    assert list(deals.warnings(s.prompt(RED))) == [deals.PayNothing()]
    assert s.refused(deals.PayWhatIsDue(), GREEN).clause == "RS-36"
    s.act(RED, deals.PayWhatIsDue())
    assert (s.verdicts(deal), s.coins()) == (["kept scope_ended", "kept paid", "open"], [0, 14, 7])
    s.end_round()
    assert s.verdicts(deal) == ["kept scope_ended", "kept paid", "broken unpaid"]


def test_a_fork_keeps_the_scopes_and_gives_staked_cards_back():
    s = Negotiation()
    s.act(BLUE, deals.Betray(s.deal(RED, "I pay blue 1; blue keeps peace with me")))
    s.battle(BLUE)
    s.deal(RED, "secured: blue withdraws")
    s.act(RED, FIGHT)
    kept = {(name, key): value for name, key, value in deals.inherit(s.t)}
    assert {name for name, _ in kept} == {*deals.INHERITED, BETRAYAL_CARDS}
    assert [kept[BETRAYAL_CARDS, seat] for seat in s.t.seats] == [3, 2, 3]
    assert kept[deals.SCOPES, "battle"] and kept[deals.SCOPES, "round"]
