"""Disputes and rulings (D-16)."""

import pytest

import bluff
from kifu_domain import deals
from kifu_domain.deals import Dispute, Ruling, limits
from kifu_domain.engine.arbiter import Unseal
from kifu_domain.kit import RESULT, SPECTATOR, By, Fact, Reason
from kifu_domain.kit.flow import NO_SEAT
from tests.domain.deals.scenarios import BLUE, GREEN, RED, bluffing


def betrayed(lead=""):
    s = bluffing((1, 2, 9), (4, 5, 6), (7, 8, 10))
    deal = s.deal(RED, f"{lead}I bid low for blue")
    s.act(RED, bluff.Bid(9))
    s.end_round()
    return s, deal


def open_disputes(s):
    return [each.dispute for each in deals.dealings(s.t.seen_by(SPECTATOR), SPECTATOR).disputes]


def test_d_16_a_ruling_closes_a_dispute_and_stands_beside_the_verdict():
    s, deal = betrayed("public: ")
    during = s.act(RED, Dispute("My hand slipped.", deal)).number
    s.end_game()
    after = s.act(GREEN, Dispute("The deal was rigged.", step=0)).number
    assert open_disputes(s) == [during, after]
    s.rule(Ruling("It did.", during, deal, 1, "excused"))
    assert open_disputes(s) == [after]
    assert s.facts(deals.VerdictSet, SPECTATOR) == [deals.VerdictSet(deal, 1, "excused")]
    assert s.verdicts(deal) == ["broken move"]
    assert all(fact.story(s.t) for fact in s.facts(Fact))


def test_d_16_a_ruling_voids_a_result_without_rewriting_it():
    s, _ = betrayed()
    void = Ruling("Two seats were one player.", void=True)
    assert "no result to void" in s.refused(void, NO_SEAT, By.ARBITER).message
    s.end_game()
    result = s.t.value(RESULT)
    s.rule(void)
    assert (s.t.value(deals.VOID), s.t.value(RESULT)) == (True, result)
    s.refused(void, NO_SEAT, By.ARBITER)


def test_d_16_only_a_seat_disputes_and_only_the_arbiter_rules():
    s, deal = betrayed()
    assert s.refused(Ruling("I win."), RED).reason is Reason.FORBIDDEN
    assert s.refused(Dispute("Hm.", deal), NO_SEAT, By.ARBITER).reason is Reason.FORBIDDEN


def test_d_18_the_arbiter_unseals_before_it_rules_on_a_private_deal():
    s, deal = betrayed()
    ruling = Ruling("See me.", deal=deal, number=1, verdict="kept")
    assert "after unsealing" in s.refused(ruling, NO_SEAT, By.ARBITER).message
    s.rule(Unseal())
    s.rule(ruling)
    assert s.facts(deals.VerdictSet, BLUE) and not s.facts(deals.VerdictSet, GREEN)
    public, own = s.parts(GREEN)[-1]
    assert (public.action, own.action, public.facts) == (None, None, [(0, deals.Ruled("See me."))])


@pytest.mark.parametrize(
    ("action", "cause"),
    [
        (Dispute("Hm."), "names a deal or a step"),
        (Dispute("", step=1), "cannot be empty"),
        (Dispute("Hm.", step=99), "no step 99"),
        (Dispute("Hm.", step=-1), "no step -1"),
        (Dispute("Hm.", deal=2), "no deal 2"),
        (Ruling("x" * 501), "at most 500"),
        (Ruling("No.", dispute=3), "no open dispute 3"),
        (Ruling("No.", deal=5, number=2, verdict="kept"), "terms 1 to 1, not 2"),
        (Ruling("No.", deal=5, number=1, verdict="open"), "a verdict other than open"),
        (Ruling("No.", verdict="kept"), "name a deal"),
    ],
)
def test_d_16_a_bad_dispute_or_ruling_is_refused(action, cause):
    s, _ = betrayed("public: ")
    who = (RED, By.SEAT) if isinstance(action, Dispute) else (NO_SEAT, By.ARBITER)
    assert cause in s.refused(action, who[0], who[1]).message


def test_d_16_open_disputes_are_limited():
    s, deal = betrayed()
    raised = [s.act(RED, Dispute("Again.", deal)).number for _ in range(limits.MAX_OPEN_DISPUTES)]
    assert s.refused(Dispute("Again.", deal), RED).reason is Reason.LIMIT
    s.rule(Ruling("No.", raised[0]))
    s.act(RED, Dispute("Again.", deal))
