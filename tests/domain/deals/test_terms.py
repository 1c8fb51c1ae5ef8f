"""What a term can hold: its wording, what is refused, and what is warned of."""

import pytest

from kifu_domain import deals
from kifu_domain.deals import Condition, FieldLimit, MovePattern, Term
from kifu_domain.games.lacrimosa.promises import HoldBack
from kifu_domain.games.res_arcana.promises import HarmNobody
from kifu_domain.games.rising_sun import promises as p
from kifu_sim.testing import Scenario
from tests.domain.deals.scenarios import BLUE, GREEN, RED, Negotiation, pays, will

PEACE, WITHDRAWAL = p.Peace(RED), p.Withdrawal()
KEPT_1 = Condition(kept=1)
WINS = Condition(seat=RED, outcome=p.Victory())
LEAVES = Condition(seat=BLUE, promise=WITHDRAWAL, scope="battle")
PEACE_TEXT = "Blue promises Red to keep the peace with Red"


def at_the_stances(**options):
    s = Negotiation(**options)
    s.battle(BLUE)
    return s


@pytest.mark.parametrize(
    ("term", "text"),
    [
        (will(PEACE, next_battle=True), f"{PEACE_TEXT} (in the next battle)"),
        (will(PEACE, region="Hara"), f"{PEACE_TEXT} (in the battle for Hara)"),
        (will(PEACE, region="Tani"), f"{PEACE_TEXT} (this battle)"),
        (will(PEACE, first_round=1), f"{PEACE_TEXT} (through round 1)"),
        (will(PEACE, first_round=2), f"{PEACE_TEXT} (in round 2)"),
        (will(PEACE, first_round=2, last_round=3), f"{PEACE_TEXT} (from round 2 through round 3)"),
        (will(PEACE, first_round=2, scope="game"), f"{PEACE_TEXT} (from round 2 for the game)"),
        (
            will(p.Backing(RED), first_round=2),
            "Blue promises Red to support Red (in every battle in round 2)",
        ),
        (pays(2, scope="game"), "Red pays Blue 2 coins now"),
        (pays(2, due_round=2), "Red will pay Blue 2 coins in round 2"),
        (pays(2, first_round=2), "Red will pay Blue 2 coins in round 2"),
        (pays(2, after_battle=True), "Red will pay Blue 2 coins after the battle (this battle)"),
        (
            pays(2, next_battle=True),
            "Red will pay Blue 2 coins after the battle (in the next battle)",
        ),
        (
            pays(2, due_round=3, condition=Condition(any_of=(WINS, LEAVES))),
            "Red will pay Blue 2 coins in round 3 if Red wins the battle or Blue withdraws from "
            "the battle during this battle (this battle)",
        ),
    ],
)
def test_d_4_a_terms_wording_says_when_it_runs(term, text):
    s = at_the_stances()
    s.act(RED, deals.Offer((term,)))
    (offered,) = s.facts(deals.Offered)[0].terms
    assert deals.describe(s.t, offered) == text
    s.act(RED, deals.Offer((offered,)))
    assert s.facts(deals.Offered)[1].terms == (offered,)


@pytest.mark.parametrize(
    ("term", "cause"),
    [
        (will(PEACE, region="Harra"), "Did you mean Hara?"),
        (will(PEACE, next_battle=True, first_round=2), "a battle or for rounds"),
        (will(PEACE, first_round=3, last_round=2), "last round can be 3"),
        (will(PEACE, first_round=-1), "first round can be 1"),
        (will(PEACE, due_round=2), "Only a payment"),
        (pays(2, due_round=6), "ends with round 5"),
        (pays(2, due_round=-1), "It is round 1"),
        (pays(2, due_round=2, after_battle=True), "not both"),
        (pays(2, condition=Condition(all_of=(WINS,))), "2 to 4 conditions"),
        (pays(2, condition=Condition(any_of=(WINS,) * 5)), "2 to 4 conditions"),
        (pays(2, condition=Condition(all_of=(WINS, Condition(any_of=(WINS, WINS))))), "all by"),
        (pays(2, condition=Condition(all_of=(WINS, WINS), negated=True)), "nothing but its parts"),
        (pays(2, condition=Condition(all_of=(WINS, KEPT_1))), "an earlier term"),
        (will(p.Assault(BLUE)), "cannot go against itself"),
    ],
)
def test_d_4_a_term_that_makes_no_sense_is_refused(term, cause):
    assert cause in at_the_stances().refused(deals.Offer((term,)), RED).message


@pytest.mark.parametrize(
    "term",
    [
        will(PEACE, next_battle=True),
        will(PEACE, first_round=2),
        pays(2, due_round=2),
        pays(2, after_battle=True),
        pays(2, condition=LEAVES),
        pays(2, condition=Condition(any_of=(WINS, WINS))),
        will(p.NoWeapons()),
    ],
)
def test_version_1_takes_none_of_the_newer_terms(term):
    at_the_stances().act(RED, deals.Offer((term,)))
    at_the_stances(version=1).refused(deals.Offer((term,)), RED)


def test_d_2_an_offer_for_a_later_battle_runs_out_with_that_battle():
    s = Negotiation()
    s.two_battles()
    offer = s.act(RED, deals.Offer((will(PEACE, region="Hara"),))).number
    s.play_defaults(lambda: s.t.rules.battle_region(s.t) == "Hara")
    assert not s.facts(deals.OfferClosed)
    s.end_battle()
    assert s.facts(deals.OfferClosed) == [deals.OfferClosed(offer, "expired")]


NO_WAR = Term(BLUE, RED, "will_not", pattern=MovePattern("DeclareWar"))
COMMITS_9 = Condition(seat=BLUE, pattern=MovePattern("Commit", (FieldLimit("bushido", "is", 9),)))


@pytest.mark.parametrize(
    ("terms", "warning"),
    [
        ([NO_WAR], "Term 1 can never apply: Blue has no move within its scope"),
        ([will(WITHDRAWAL, GREEN)], "Term 1 can never apply: Green has no move"),
        ([will(p.Backing(GREEN))], "Term 1 can never apply: Blue has no move"),
        ([will(PEACE, first_round=6)], "Term 1 can never apply: the game ends with round 5."),
        ([pays(1, condition=COMMITS_9)], "Term 1 can never apply: no move within its scope"),
        ([pays(1, condition=Condition(all_of=(WINS, COMMITS_9)))], "Term 1 can never apply"),
        (
            [will(PEACE), will(WITHDRAWAL, RED, BLUE, condition=KEPT_1)],
            "Term 2 can never apply: its condition cannot hold until its own time is up.",
        ),
        ([pays(8)], "Term 1 is for 8 coins, but Red has 7 coins, so the offer cannot be accepted."),
        ([pays(3, due_round=2), pays(5)], "Term 1 is for 3 coins, but Red would have 2 coins,"),
        ([will(WITHDRAWAL), pays(7, condition=KEPT_1)], ""),
        ([pays(2, BLUE, RED), pays(9, due_round=2)], ""),
        ([will(WITHDRAWAL, GREEN, next_battle=True)], ""),
        ([will(p.NoWeapons())], "Term 1 can never apply: Blue has no move"),
        ([will(p.NoWeapons(), next_battle=True)], ""),
        ([will(PEACE), will(p.Peace(BLUE), RED, BLUE, condition=KEPT_1, first_round=2)], ""),
        ([pays(1, condition=Condition(any_of=(WINS, COMMITS_9)))], ""),
    ],
)
def test_d_4_warnings_name_what_can_never_apply_and_missing_coins(terms, warning):
    found = deals.term_warnings(at_the_stances().t, terms)
    assert [each.text[: len(warning)] for each in found] == ([warning] if warning else [])


@pytest.mark.parametrize(
    ("name", "promise"), [("res-arcana", HarmNobody()), ("lacrimosa", HoldBack())]
)
def test_d_4_a_promise_for_another_seats_turn_is_warned_of(name, promise):
    s = Scenario(name)
    s.play_defaults(lambda: s[deals.SCOPES]["turn"])
    active, other = s.asked, 1 - s.asked
    assert deals.term_warnings(s.t, [will(promise, other, active, scope="turn")])
    assert not deals.term_warnings(s.t, [will(promise, other, active, scope="round")])
    assert not deals.term_warnings(s.t, [will(promise, active, other, scope="turn")])
