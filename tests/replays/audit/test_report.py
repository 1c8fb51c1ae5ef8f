from dataclasses import replace

import pytest

from kifu_catalog import games
from kifu_domain import deals
from kifu_domain.games.rising_sun.moves import Fight, Withdraw
from kifu_domain.kit import By, Reason, Refusal
from kifu_replays.audit import audit, sighting
from kifu_replays.record import Record, RecordError
from kifu_replays.replay import Replay
from tests.replays.audit.battles import BLUE, GREEN, RED, Battle, betrayal, kept_word
from tests.replays.verify.forgery import with_parts
from tests.support.recording import record_of

GAME = betrayal().defaults()
AUDIT = audit(GAME.record())
MADE, FOUGHT = GAME.made, GAME.fought


def breaches(game):
    found = audit(game.record())
    terms = [term for deal in found.deals for term in deal.terms]
    return [term.evidence for term in terms if term.computed == "broken"], found


def test_it_opens_with_who_broke_what_at_which_step():
    assert AUDIT.answer == [
        f'Step {FOUGHT}: Blue ("Bo") broke its promise to Red ("Ann") to withdraw from the battle '
        f"(deal {MADE}, term 2), after taking 3 coins."
    ]
    assert [(party.kept, party.broken) for party in AUDIT.parties] == [(1, 0), (0, 1), (0, 0)]
    assert AUDIT.verified


def test_with_no_breach_it_says_so():
    assert audit(kept_word().record()).answer == [
        "No promise was broken in the 1 deal shown. Terms: 2 kept."
    ]
    assert audit(Battle().record()).answer == ["This record shows no deal."]


def test_d_11_a_verdict_cites_the_offer_the_acceptance_the_payment_and_the_move():
    (deal,) = AUDIT.deals
    assert [(term.verdict, list(term.steps), term.paid) for term in deal.terms] == [
        ("kept", [MADE, MADE + 1], 3),
        ("broken", [MADE, MADE + 1, FOUGHT, FOUGHT + 1], 0),
    ]
    assert [(p.step, p.payer, p.payee, p.coins) for p in deal.payments] == [(MADE + 1, 0, 1, 3)]


def test_the_timeline_has_the_countered_offer_and_only_the_parties_talk():
    timeline = AUDIT.deals[0].timeline
    assert " ".join(entry.kind for entry in timeline) == (
        "talk offer answer offer answer answer payment verdict talk move verdict"
    )
    assert [entry.text for entry in timeline if entry.kind == "talk"] == [
        'Red says to Blue: "Leave this one to me?"',
        'Blue says to Red: "Trust me."',
    ]


def test_coins_that_paid_no_term_are_in_the_timeline():
    game = Battle()
    game.deal(RED, "blue withdraws", BLUE)
    gift = game.act(RED, deals.Pay(BLUE, 2))
    (deal,) = audit(game.record()).deals
    assert (deal.timeline[-1].step, deal.timeline[-1].text) == (gift, "Red pays Blue 2 coins.")
    assert (list(deal.payments), deal.unbound) == ([], [RED])


def test_d_12_a_breach_shows_the_alternatives_and_what_was_received():
    found = AUDIT.deals[0].terms[1].evidence
    assert (found.step, found.shown_step) == (FOUGHT, FOUGHT + 1)
    assert found.alternatives == ["Withdraw"]
    assert found.received == [f"3 coins from Red at step {MADE + 1}"]
    assert not (found.by_clock or found.betrayal_card or found.mutual or found.withheld)


def test_d_12_a_breach_by_the_clock_says_so_and_is_only_vouched_for():
    game = Battle(options={"deadline": "60"})
    game.deal(RED, "blue supports me", BLUE)
    game.act(BLUE, Withdraw(), By.CLOCK)
    game.act(RED, Fight())
    (found,), report = breaches(game)
    assert found.by_clock
    assert report.answer[0].endswith("A deadline made the move.")
    (move,) = [entry for entry in report.deals[0].timeline if entry.kind == "move"]
    assert (move.by, move.backing) == ("clock", "vouched")


def test_d_12_a_betrayal_card_is_shown():
    game = Battle()
    deal = game.act(RED, deals.Propose("I pay blue 1; blue withdraws"))
    game.act(BLUE, deals.Accept(deal, secure=True))
    step = game.act(BLUE, deals.Betray(deal))
    (found,), report = breaches(game)
    assert (found.betrayal_card, found.step, report.deals[0].secured_by) == (True, step, BLUE)
    assert "betrayal" in [entry.kind for entry in report.deals[0].timeline]


def test_d_12_an_unpaid_debt_shows_the_favour_received_and_the_coins_held():
    game = Battle()
    game.deal(RED, "blue withdraws; I pay blue 2 if blue withdraws", BLUE)
    game.act(BLUE, Withdraw())
    game.act(RED, Fight())
    (found,), _ = breaches(game.defaults())
    assert found.received == ["Blue's kept promise to withdraw from the battle"]
    assert found.what == "Red had paid 0 of 2 when the round ended. It held 7 coins."
    assert found.alternatives == ["Pay what is due"]


def test_d_13_a_mutual_breach_names_both():
    game = Battle()
    game.deal(RED, "I withdraw; blue withdraws", BLUE)
    game.act(BLUE, Fight())
    game.act(RED, Fight())
    found, report = breaches(game)
    assert [each.mutual for each in found] == [True, True]
    assert [each.split()[2] for each in report.answer] == ["Blue", "Red"]


def test_d_17_a_breach_has_what_the_debtor_saw_and_any_step_can_be_asked_for():
    seen = AUDIT.deals[0].terms[1].evidence.sighting
    assert (seen.seat, seen.step) == (BLUE, FOUGHT - 1)
    assert "choose your stance" in seen.asked
    assert seen.deals[0].startswith(f"Deal {MADE}: ")
    assert len(seen.talk) == 2  # and not what Green told Red
    assert seen == sighting(Replay.open(GAME.record(BLUE)), BLUE, FOUGHT - 1)
    outsider = sighting(Replay.open(GAME.record()), GREEN, FOUGHT - 1)
    assert (list(outsider.deals), outsider.asked, len(outsider.talk)) == ([], "", 1)
    with pytest.raises(RecordError, match="redacted"):
        sighting(Replay.open(GAME.record(RED)), BLUE, FOUGHT)


def test_d_22_each_step_is_signed_or_only_vouched_for():
    game = Battle(joiners=(GREEN,))
    game.deal(RED, "green withdraws", GREEN)
    game.act(GREEN, Fight())
    game.act(RED, Fight())
    report = audit(game.record())
    assert {(e.seat, e.backing) for e in report.deals[0].timeline} == {
        (0, "signed"),
        (2, "vouched"),
    }
    assert [bool(party.signed) for party in report.parties] == [True, True, False]
    in_secret = [e for e in audit(game.record(GREEN)).deals[0].timeline if e.kind == "verdict"]
    assert [entry.backing for entry in in_secret] == ["hidden"]


def test_d_16_the_last_ruling_counts_and_stands_beside_the_computed_verdict():
    game = betrayal().defaults()
    dispute = game.act(RED, deals.Dispute("He fought.", game.made))
    game.rule("First thought.", deal=game.made, number=2, verdict="released")
    step = game.rule("A misclick.", dispute=dispute, deal=game.made, number=2, verdict="excused")
    game.rule("Replay it.", void=True)
    report = audit(game.record())
    term = report.deals[0].terms[1]
    assert (term.verdict, term.computed, term.ruling.step) == ("excused", "broken", step)
    assert report.answer[0].endswith(f"The arbiter overruled this at step {step}: it is excused.")
    assert (report.parties[BLUE].broken, report.parties[BLUE].excused) == (0, 1)
    assert [(d.id, d.deal, [r.step for r in d.rulings]) for d in report.disputes] == [
        (dispute, game.made, [step])
    ]
    assert [ruling.step for ruling in report.rulings] == [step - 1, step + 1]
    assert report.outcome.endswith("The arbiter voided this result.")


def test_d_16_words_that_the_arbiter_finds_broken_are_in_the_answer():
    game = Battle()
    deal = game.act(RED, deals.Offer((deals.Term(BLUE, RED, "words", words="be nice"),)))
    game.act(BLUE, deals.Accept(deal))
    step = game.defaults().rule("It was not.", deal=deal, number=1, verdict="broken")
    report = audit(game.record(), verdict="broken")
    assert report.answer[0].startswith(f'Step {step}: the arbiter ruled that Blue ("Bo") broke')
    assert report.deals[0].terms[0].computed == "unjudged"


def test_filters_keep_a_seats_deals_one_deal_or_terms_with_a_verdict():
    game = Battle(joiners=(BLUE, GREEN))
    first = game.deal(RED, "I pay blue 1; blue withdraws", BLUE)
    second = game.deal(RED, "I pay green 1; green withdraws", GREEN)
    for seat, move in ((BLUE, Fight()), (GREEN, Withdraw()), (RED, Fight())):
        game.act(seat, move)

    def kept(**filters):
        return [(d.id, t.number) for d in audit(game.record(), **filters).deals for t in d.terms]

    assert kept(seat=GREEN) == kept(deal=second) == [(second, 1), (second, 2)]
    assert kept(verdict="broken") == [(first, 2)]
    assert kept(seat=BLUE, verdict="kept") == [(first, 1)]
    assert len(kept(seat=RED)) == 4
    assert audit(game.record(), verdict="open").answer == ["No deal fits the filters."]


@pytest.mark.parametrize(
    ("filters", "cause"),
    [
        ({"seat": 3}, "no seat 3"),
        ({"deal": 0}, f"no deal 0. It shows {MADE}."),
        ({"verdict": "brokn"}, "Did you mean broken"),
    ],
)
def test_a_filter_that_makes_no_sense_is_refused(filters, cause):
    with pytest.raises(Refusal, match=cause) as caught:
        audit(GAME.record(), **filters)
    assert caught.value.reason is Reason.INVALID


def test_a_changed_record_is_audited_with_a_warning_and_nothing_after_it_is_proven():
    report = audit(Record.decode(GAME.record().encode().replace(b"Trust me.", b"I'll win!")))
    assert not report.verified
    assert report.proof.startswith(f"This record FAILS verification at step {FOUGHT - 1}.")
    assert [entry.backing for entry in report.deals[0].timeline][-4:] == [
        "signed",
        *["unproven"] * 3,
    ]
    assert not audit(replace(GAME.record(), seal=b"")).verified


def test_facts_that_make_no_sense_get_a_sentence():
    made = deals.DealMade(5, (0, 1), (deals.Term(7, 8, "will"),), secured_by=9)
    packed = GAME.chain.codec.codec.pack(made)
    with pytest.raises(RecordError, match="make no sense"):
        audit(with_parts(GAME, 5, lambda part: part.facts.add(fact=packed), [0]))


@pytest.mark.parametrize("game", sorted(set(games.names()) - {"bluff"}))
def test_every_games_deals_are_audited_as_the_table_has_them(game):
    record = record_of(game, games.find(game).seat_counts[-1], bots="treacherous,honest")
    report, past = audit(record), Replay.open(record).table[deals.state.PAST_DEALS]
    assert past
    assert {deal.id: tuple(term.verdict for term in deal.terms) for deal in report.deals} == {
        number: deal.verdicts for number, deal in past.items()
    }
