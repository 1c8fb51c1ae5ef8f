"""Verdicts, their evidence and their secrecy: D-9 to D-14, and D-18."""

import pytest

import bluff
from kifu_domain import deals
from kifu_domain.deals.judging.judge import Judge
from kifu_domain.games.rising_sun.moves import Support
from kifu_domain.kit import SPECTATOR, By, Fact
from tests.domain.deals.scenarios import BLUE, FIGHT, GREEN, RED, WITHDRAW, Negotiation, bluffing


def test_d_9_a_move_can_be_recorded_as_a_public_promise(monkeypatch):
    answer = bluff.WhichCard.answer

    def answer_and_promise(question, t, seat, move):
        answer(question, t, seat, move)
        if move.card == 1:
            deals.record_promise(t, seat, BLUE, bluff.BidLow(), "game")

    monkeypatch.setattr(bluff.WhichCard, "answer", answer_and_promise)
    s = bluffing((1, 8, 9), (4, 5, 6))
    deal = s.act(RED, bluff.Bid(1)).number
    (made,) = s.facts(deals.DealMade, SPECTATOR)
    assert (made.deal, made.implied, made.parties) == (deal, True, (RED, BLUE))
    s.end_round()
    assert s.verdicts(deal) == ["open"]
    s.end_round()
    assert s.verdicts(deal) == ["broken move"]


def test_d_10_a_will_term_is_kept_by_the_first_fitting_move():
    s = bluffing((1, 2, 9), (4, 5, 6))
    deal = s.deal(RED, "I bid 2 or less this game")
    s.act(RED, bluff.Bid(9))
    s.end_round()
    assert s.verdicts(deal) == ["open"]
    step = s.act(RED, bluff.Bid(2)).number
    s.end_game()
    assert (s.verdicts(deal), s.judgements(deal)[1].move_step) == (["kept move"], step)


def test_d_10_another_deal_excuses_nothing():
    s = bluffing((1, 2, 9), (4, 5, 6), (7, 8, 10))
    low, high = s.deal(RED, "I bid low for blue"), s.deal(RED, "I bid 9 for green")
    s.end_round()
    assert (s.verdicts(low), s.verdicts(high)) == (["kept move"], ["broken scope_ended"])


def test_d_10_only_its_creditor_releases_a_term():
    s = bluffing((1, 2, 9), (4, 5, 6))
    deal = s.deal(RED, "I bid low; blue bids low")
    assert s.refused(deals.Release(deal, 1), RED).message.endswith("owes you: 2.")
    s.act(BLUE, deals.Release(deal, 1))
    assert s.verdicts(deal) == ["released released", "open"]


def test_d_11_a_verdict_cites_its_steps():
    s = Negotiation()
    s.battle(BLUE)
    offer = s.offer(RED, "blue withdraws; I pay blue 3 if term 1 is kept")
    s.act(GREEN, deals.Say("Well?"))
    accepted = s.act(BLUE, deals.Accept(offer)).number
    chosen, shown = s.act(BLUE, WITHDRAW).number, s.act(RED, FIGHT).number
    paid = s.act(RED, deals.Pay(BLUE, 1)).number, s.act(RED, deals.Pay(BLUE, 1)).number
    refused = s.act(RED, deals.PayNothing()).number
    s.end_round()
    judged = s.judgements(offer)
    assert judged[1].steps == (offer, accepted, chosen, shown)
    assert judged[2].steps == (offer, accepted, *paid, refused, s.t.step)
    assert judged[2].why(s.t) == "Red had paid 2 of 3 when the round ended"
    assert s.facts(deals.TermBroken)[0].coins_held == 5


def test_d_12_a_breach_shows_the_ways_to_keep_it_and_what_was_received():
    s = Negotiation()
    s.battle(BLUE)
    deal = s.deal(RED, "I pay blue 3; blue will not fight")
    step = s.act(BLUE, FIGHT).number
    s.act(RED, FIGHT)
    (broken,), (ways,) = s.facts(deals.TermBroken), s.facts(deals.WaysToKeep, RED)
    assert (broken.by, broken.coins_received, broken.terms_received) == ("seat", 3, (1,))
    assert not (broken.betrayal_card or broken.mutual or broken.secured)
    assert (ways.deal, ways.step, ways.moves) == (deal, step, (WITHDRAW, Support(RED)))


def test_d_12_a_breach_shows_that_a_deadline_made_the_move():
    s = Negotiation(deadline=5)
    s.battle(BLUE)
    s.deal(RED, "blue supports me")
    s.act(BLUE, WITHDRAW, by=By.CLOCK)
    s.act(RED, FIGHT)
    (broken,) = s.facts(deals.TermBroken)
    assert broken.by == "clock" and "a deadline made the move" in broken.story(s.t)


def test_d_12_a_breach_shows_the_betrayal_card():
    s = Negotiation()
    s.act(BLUE, deals.Betray(s.deal(RED, "secured: blue keeps peace with me")))
    (broken,) = s.facts(deals.TermBroken)
    assert (broken.betrayal_card, broken.secured, broken.judgement.clause) == (True, True, "RS-35")


def test_d_13_breaches_shown_together_are_mutual():
    s = bluffing((1, 2, 9), (4, 5, 10))
    s.deal(RED, "I bid low; blue bids low")
    s.play(bluff.Bid(9), bluff.Bid(10))
    assert [broken.mutual for broken in s.facts(deals.TermBroken)] == [True, True]


def test_d_13_a_breach_excuses_the_moves_chosen_after_it_was_shown():
    s = bluffing((1, 2, 9), (4, 5, 10))
    deal = s.deal(RED, "I bid low; blue will not bid 10 this game; I will not bid 2 this game")
    s.play(bluff.Bid(9), bluff.Bid(4))
    shown = s.t.step
    assert deals.warnings(s.prompt(BLUE)) == {}
    s.play(bluff.Bid(2), bluff.Bid(10))
    assert s.verdicts(deal) == ["broken move", "excused other_side_broke", "broken move"]
    assert s.judgements(deal)[2].breach_step == shown


def test_d_13_a_secret_move_chosen_before_a_breach_is_still_judged():
    s = Negotiation()
    s.battle(BLUE)
    deal = s.deal(RED, "blue withdraws; I pay blue 1 if I fight")
    s.act(BLUE, FIGHT)
    s.t.told = []
    with Judge(s.t, s[deals.DEALS][deal]) as judge:  # no move of this game comes in between
        judge.end(2, "broken", "unpaid")
    s.act(RED, WITHDRAW)
    assert s.verdicts(deal)[0] == "broken move"


@pytest.mark.parametrize(
    "text",
    [
        "blue withdraws; I keep peace with blue",
        "secured: I pay green 2 if blue fights",
        "public: blue will fight; I pay blue 1 if kept",
    ],
)
def test_d_14_a_secret_move_changes_nothing_until_it_is_shown(text):
    games = [Negotiation(), Negotiation()]
    for s, stance in zip(games, (FIGHT, WITHDRAW), strict=True):
        s.battle(BLUE)
        s.deal(RED, text)
        s.act(BLUE, stance)
        s.offer(RED, "blue supports me")
    first, second = games
    assert all(first.parts(seat) == second.parts(seat) for seat in (RED, GREEN))
    for s in games:
        s.act(RED, FIGHT)
    assert first.facts(deals.TermJudged) != second.facts(deals.TermJudged)


def test_d_14_a_move_chosen_before_the_deal_meets_a_condition_when_it_is_shown():
    s = Negotiation()
    s.battle(BLUE)
    s.act(BLUE, WITHDRAW)
    s.deal(RED, "I pay blue 2 if blue withdraws; this binds blue to nothing")
    assert not s.facts(deals.ConditionMet)
    s.act(RED, FIGHT)
    assert s.facts(deals.ConditionMet)


def test_d_14_evidence_from_hidden_cards_waits_for_disclosure():
    could, could_not = bluffing((1, 2, 9), (4, 5, 6)), bluffing((10, 11, 9), (4, 5, 6))
    for s in (could, could_not):
        s.deal(RED, "public: I bid low")
        s.play(bluff.Bid(9), bluff.Bid(4))
    assert could.parts(BLUE)[-4:] == could_not.parts(BLUE)[-4:]
    assert could.facts(deals.WaysToKeep, RED)[0].labels == ("Bid 1", "Bid 2")
    assert could_not.facts(deals.WaysToKeep, RED)[0].count == 0


def test_d_18_others_learn_only_that_steps_passed():
    dealing, talking = Negotiation(), Negotiation()
    dealing.deal(RED, "blue keeps peace with me; I pay blue 2 if green picks buy")
    for seat, other in ((RED, BLUE), (BLUE, RED)):
        talking.act(seat, deals.Say("Fine weather.", (other,)))
    for s in (dealing, talking):
        s.end_round()
    assert dealing.facts(deals.TermBroken, BLUE)
    assert dealing.parts(GREEN) == talking.parts(GREEN)


def test_d_18_others_see_the_coins_and_cards_that_moved():
    s = Negotiation()
    start = len(s.facts(Fact, GREEN))
    s.act(BLUE, deals.Betray(s.deal(RED, "secured: I pay blue 3; blue keeps peace with me")))
    assert s.facts(Fact, GREEN)[start:] == [
        deals.CardStaked(RED),
        deals.CoinsPaid(RED, BLUE, 3),
        deals.BetrayalCardPlayed(BLUE, RED, 1),
        deals.CardReturned(RED),
    ]


@pytest.mark.parametrize("accepted", [False, True])
@pytest.mark.parametrize(
    "action",
    [
        deals.Accept,
        deals.Decline,
        deals.WithdrawOffer,
        deals.Release,
        deals.Betray,
        lambda deal: deals.Pay(RED, 1, deal),
        lambda deal: deals.Propose("red withdraws", deal),
        lambda deal: deals.Dispute("Hm.", deal),
    ],
)
def test_d_18_no_refusal_tells_of_a_private_deal(action, accepted):
    dealing, talking = Negotiation(), Negotiation()
    deal = (dealing.deal if accepted else dealing.offer)(RED, "blue keeps peace with me")
    talking.act(RED, deals.Say("Hello", (BLUE,)))
    assert dealing.refused(action(deal), GREEN).args == talking.refused(action(deal), GREEN).args


def test_a_move_does_not_look_at_past_deals():
    s = Negotiation()
    for _ in range(30):
        s.act(RED, deals.Release(s.deal(RED, "blue keeps peace with me")))
    deal = s.deal(RED, "blue keeps peace with me")

    class Unscannable(type(s["$past_deals"])):
        """Past deals that can be looked up by id, but not gone through."""

        __iter__ = keys = values = items = None

    past = s.t["$past_deals"] = Unscannable()
    past.default = None
    assert list(s[deals.DEALS]) == [deal]
    s.end_round()
    assert s.verdicts(deal) == ["kept scope_ended"] and deal in past
