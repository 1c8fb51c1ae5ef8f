"""An audit of a live or redacted record tells its reader nothing that the reader may not know."""

import pytest

from kifu_domain import deals
from kifu_domain.engine.arbiter import Unseal
from kifu_domain.games.rising_sun.moves import Fight, Withdraw
from kifu_domain.kit import SPECTATOR, By
from kifu_replays.audit import audit
from tests.replays.audit.battles import ARBITER, BLUE, GREEN, RED, Battle, betrayal


@pytest.mark.parametrize("viewer", [SPECTATOR, GREEN])
def test_d_18_an_outsider_cannot_tell_a_broken_private_deal_from_small_talk(viewer):
    dealt, chatted = Battle(), Battle()
    dealt.deal(RED, "blue withdraws", BLUE)
    chatted.act(RED, deals.Say("Hello.", (BLUE,)))
    chatted.act(BLUE, deals.Say("Hello.", (RED,)))
    for game in (dealt, chatted):
        game.act(BLUE, Fight())
        game.act(RED, Fight())
    assert audit(dealt.record(viewer)) == audit(chatted.record(viewer))
    assert audit(dealt.record(), viewer=viewer) == audit(chatted.record(), viewer=viewer)
    assert audit(dealt.record(RED)).parties[BLUE].broken == 1


def test_d_14_the_creditor_cannot_tell_a_sealed_breach_from_a_kept_promise():
    audits = []
    for stance in (Fight(), Withdraw()):
        game = Battle()
        deal = game.deal(RED, "blue withdraws", BLUE)
        game.act(BLUE, stance)
        audits.append(audit(game.record(RED)))
    assert audits[0] == audits[1]
    term = audits[0].deals[0].terms[0]
    assert (term.verdict, term.steps) == ("open", [deal, deal + 1])


def test_d_14_evidence_from_hidden_cards_waits_for_disclosure():
    game = Battle()
    lowest = deals.MovePattern("Commit", (deals.FieldLimit("bushido", "at_least", 4),))
    deal = game.act(RED, deals.Offer((deals.Term(BLUE, RED, "will_not", pattern=lowest),)))
    game.act(BLUE, deals.Accept(deal))
    for seat in (RED, BLUE):
        game.act(seat, Fight())
    for seat in (RED, BLUE):
        game.act(seat, game.referee.prompt(seat).moves[-1])
    creditors, debtors = (audit(game.record(s)).deals[0].terms[0].evidence for s in (RED, BLUE))
    assert (creditors.withheld, creditors.alternatives) == (True, [])
    assert not creditors.HasField("sighting")
    assert debtors.alternatives and not debtors.withheld
    assert audit(game.defaults().record()).deals[0].terms[0].evidence.alternatives


def test_d_18_the_arbiter_audits_up_to_its_unsealing():
    game = Battle()
    game.deal(RED, "blue withdraws", BLUE)
    assert not audit(game.record(SPECTATOR)).deals
    step = game.act(ARBITER, Unseal(), By.ARBITER)
    game.act(BLUE, Fight())
    game.act(RED, Fight())
    report = audit(game.record(SPECTATOR, whole_steps=step + 1))
    assert report.deals[0].terms[0].verdict == "open"
    assert report.notes[0].startswith(f"After step {step} only what is public is shown")


@pytest.mark.parametrize("viewer", [SPECTATOR, RED, BLUE, GREEN])
def test_a_whole_record_seen_as_a_viewer_tells_what_that_viewers_own_export_does(viewer):
    game = betrayal().defaults()
    reports = audit(game.record(), viewer=viewer), audit(game.record(viewer))
    for report in reports:  # the whole record proves more, and tells the same
        report.ClearField("proof")
        for party in report.parties:
            party.ClearField("signed")
        for entry in (entry for deal in report.deals for entry in deal.timeline):
            entry.ClearField("backing")
            entry.ClearField("basis")
    assert reports[0] == reports[1]
