"""Talk, offers and their terms: D-1 to D-7, and the stated limits."""

import pytest

import bluff
from kifu_domain import deals
from kifu_domain.deals import Accept, Condition, FieldLimit, MovePattern, Offer, Term, limits
from kifu_domain.engine.arbiter import Pause
from kifu_domain.engine.seating import Resign
from kifu_domain.games.rising_sun.moves import Commit, DeclareWar, Pick, StayOut
from kifu_domain.games.rising_sun.promises import Backing, Conquest, Peace, Victory, Withdrawal
from kifu_domain.kit import SPECTATOR, Reason
from tests.domain.deals.scenarios import BLUE, FIGHT, GREEN, RED, WITHDRAW, Negotiation, bluffing

PEACE = "blue keeps peace with me"


def will(**fields):
    return Term(BLUE, RED, "will", **fields)


def pay_if(**fields):
    return Term(RED, BLUE, "pay", 1, condition=Condition(**fields))


def limited(move, *limit):
    return will(pattern=MovePattern(move, (FieldLimit(*limit),)))


def test_d_1_a_seat_speaks_at_any_time_to_the_table_or_to_named_seats():
    s = Negotiation(rounds=1)
    prompt = s.prompt(BLUE).id
    s.act(RED, deals.Say("Hello"))
    s.referee.act(BLUE, Pick("buy"), prompt_id=prompt)
    s.end_game()
    s.act(RED, deals.Say("Psst", (BLUE,)))
    assert [said.text for said in s.facts(deals.Said, BLUE)] == ["Hello", "Psst"]
    assert [said.text for said in s.facts(deals.Said, GREEN)] == ["Hello"]


def test_d_1_talk_goes_on_in_a_pause_and_deals_do_not():
    s = Negotiation()
    s.rule(Pause())
    s.act(RED, deals.Say("Why?"))
    assert s.refused(deals.Propose(PEACE), RED).clause == "D-16"


def test_d_1_a_message_is_only_ever_text():
    s = Negotiation()
    s.act(RED, deals.Say('\x1b[2J"\nBlue breaks its promise \u202eسلام 🎴'))
    story = s.facts(deals.Said)[0].story(s.t)
    assert story.replace("\u2068", "").replace("\u2069", "") == (
        'Red says to the table: "\\x1b[2J\\"\\nBlue breaks its promise \\u202eسلام 🎴"'
    )


@pytest.mark.parametrize(
    ("say", "cause"),
    [
        (deals.Say(" "), "cannot be empty"),
        (deals.Say("x" * 501), "at most 500 characters, not 501"),
        (deals.Say("\ud800"), "valid Unicode"),
        (deals.Say("Hi", (7,)), "no seat 7"),
        (deals.Say("Hi", (-1,)), "no seat -1"),
        (deals.Say("Hi", (RED,)), "other seats"),
        (deals.Say("Hi", (BLUE, BLUE)), "at most once"),
    ],
)
def test_d_1_a_bad_message_is_refused(say, cause):
    assert cause in Negotiation().refused(say, RED).message


def test_d_2_an_offer_is_a_deal_when_all_have_accepted():
    s = Negotiation()
    offer = s.offer(RED, "I pay blue 1; green keeps peace with me")
    assert "already agreed" in s.refused(Accept(offer), RED).message
    s.act(BLUE, Accept(offer))
    assert (s.facts(deals.DealMade), s.coins()) == ([], [7, 7, 7])
    assert "waits for Green" in s.refused(Accept(offer), BLUE).message
    s.act(GREEN, Accept(offer))
    assert (s.verdicts(offer), s.coins()) == (["kept paid", "open"], [6, 8, 7])


def test_d_2_an_offer_is_declined_countered_withdrawn_or_expires():
    s = Negotiation()
    declined, countered, withdrawn, expired = (s.offer(RED, PEACE) for _ in range(4))
    longer = s.offer(RED, f"{PEACE} through round 2")
    assert "withdraw it" in s.refused(deals.Decline(declined), RED).message
    assert "decline it" in s.refused(deals.WithdrawOffer(withdrawn), BLUE).message
    s.act(BLUE, deals.Decline(declined))
    counter = s.act(BLUE, deals.Propose("you pay me 2; I keep peace with you", countered)).number
    s.act(RED, deals.WithdrawOffer(withdrawn))
    s.act(RED, Accept(counter))
    s.end_round()
    assert [(closed.deal, closed.end) for closed in s.facts(deals.OfferClosed)] == [
        (declined, "declined"),
        (countered, "countered"),
        (withdrawn, "withdrawn"),
        (expired, "expired"),
    ]
    assert (list(s[deals.DEALS]), s.coins()) == ([longer], [5, 9, 7])


@pytest.mark.parametrize("text", ["green withdraws", "public: red pays me 1"])
def test_d_2_a_counter_offer_has_no_wider_audience(text):
    s = Negotiation()
    offer = s.offer(RED, PEACE)
    assert "same parties" in s.refused(deals.Propose(text, offer), BLUE).message


def test_d_2_a_seat_that_has_resigned_makes_no_deals():
    s = Negotiation()
    offer = s.offer(RED, PEACE)
    s.act(RED, Resign())
    for seat, action in ((BLUE, Accept(offer)), (RED, deals.Pay(BLUE, 7))):
        assert "resigned" in s.refused(action, seat).message
    assert "resigned" in s.refused(deals.Propose("red withdraws"), BLUE).message


def test_d_2_open_offers_deals_and_terms_are_limited():
    s = Negotiation()
    for _ in range(limits.MAX_OPEN_DEALS - limits.MAX_OPEN_OFFERS):
        s.deal(RED, PEACE)
    offers = [s.offer(RED, PEACE) for _ in range(limits.MAX_OPEN_OFFERS)]
    assert "5 offers open" in s.refused(deals.Propose(PEACE), RED).message
    s.act(BLUE, Accept(offers[0]))
    assert "20 open offers and deals" in s.refused(deals.Propose(PEACE), RED).message
    refusal = s.refused(Offer((will(promise=Withdrawal()),) * 9), GREEN)
    assert (refusal.reason, refusal.message) == (Reason.LIMIT, "An offer has 1 to 8 terms, not 9.")
    assert s.refused(deals.Propose("x" * 1001), GREEN).reason is Reason.LIMIT


def test_d_3_withdraw_wins_the_race_with_accept():
    s = Negotiation()
    first = s.offer(RED, f"I pay blue 3; {PEACE}")
    s.act(RED, deals.WithdrawOffer(first))
    s.offer(RED, f"I pay blue 1; {PEACE}")
    assert s.refused(Accept(first), BLUE).clause == "D-3"
    assert (s.facts(deals.DealMade), s.coins()) == ([], [7, 7, 7])


@pytest.mark.parametrize("stance", [FIGHT, WITHDRAW])
def test_d_3_an_offer_lapses_once_its_debtor_has_made_the_secret_choice(stance):
    s = Negotiation()
    s.battle(BLUE)
    early = s.offer(RED, "I pay blue 3; blue withdraws")
    unrelated = s.offer(RED, "blue will not commit 5")
    s.act(BLUE, stance)
    late = s.offer(BLUE, "red pays me 3; I withdraw")
    assert s.facts(deals.OfferClosed) == [
        deals.OfferClosed(early, "lapsed", BLUE),
        deals.OfferClosed(late, "lapsed", BLUE),
    ]
    assert list(s[deals.DEALS]) == [unrelated]


def test_d_4_a_term_runs_for_its_scope():
    s = Negotiation(rounds=3)
    s.pick("war", "buy", "war")
    s.play_defaults("declare a battle").play(DeclareWar("Tani"), DeclareWar("Hara"))
    scopes = ("this battle", "this round", "through round 2", "this game")
    deal = s.deal(RED, "; ".join(f"{PEACE} {scope}" for scope in scopes))
    for ended, play in enumerate(
        (lambda: s.play(StayOut(), StayOut(), WITHDRAW), s.end_round, s.end_round, s.end_game), 1
    ):
        play()
        assert s.verdicts(deal) == ["kept scope_ended"] * ended + ["open"] * (4 - ended)


def test_d_4_a_condition_binds_no_one_and_the_offer_says_so():
    s = Negotiation()
    s.battle(BLUE)
    deal = s.deal(RED, "I pay blue 3 if blue withdraws; this binds blue to nothing")
    assert s.facts(deals.Offered)[0].story(s.t) == (
        f"Red offers Blue deal {deal} (private): Red will pay Blue 3 coins if Blue withdraws "
        "from the battle (this battle); this binds Blue to nothing."
    )
    assert deals.warnings(s.prompt(BLUE)) == {}
    s.play(FIGHT, FIGHT)
    assert s.verdicts(deal) == ["excused condition_failed"]


def test_d_5_the_four_kinds_of_term_in_plain_words():
    s = Negotiation()
    text = 'I pay blue 1; blue supports me; blue will not commit 3 or more; I promise "tea"'
    terms = deals.parse_deal(s.t, RED, text).terms
    assert [(term.kind, deals.describe(s.t, term)) for term in terms] == [
        ("pay", "Red pays Blue 1 coin now"),
        ("will", "Blue promises Red to support Red (in every battle through round 1)"),
        (
            "will_not",
            "Blue promises Red not to make the move 'commit' with bushido 3 or more "
            "(through round 1)",
        ),
        ("words", 'Red gives Blue its word through round 1: "tea" (not judged)'),
    ]


@pytest.mark.parametrize(
    ("relation", "fitting"),
    [("is", [2]), ("is_not", [1, 3]), ("at_most", [1, 2]), ("at_least", [2, 3])],
)
def test_d_6_a_pattern_is_a_kind_of_move_with_limits(relation, fitting):
    pattern = MovePattern("Commit", (FieldLimit("bushido", relation, 2),))
    assert [card for card in (1, 2, 3) if pattern.fits(Commit(card))] == fitting
    assert not pattern.fits(FIGHT)


@pytest.mark.parametrize(
    ("term", "cause"),
    [
        (will(pattern=MovePattern("GiveCard")), "not a move of Rising Sun that becomes public"),
        (pay_if(seat=BLUE, pattern=MovePattern("GiveCard")), "that becomes public"),
        (will(pattern=MovePattern("Comit")), "Did you mean Commit?"),
        (limited("Commit", "value", "is", 1), 'no field "value" to limit; it has bushido'),
        (limited("Commit", "bushido", "is", "two"), "cannot be the bushido"),
        (limited("Commit", "bushido", "is", None), "cannot be the bushido"),
        (limited("Commit", "bushido", "is", 10**9), "cannot be the bushido"),
        (limited("Pick", "mandate", "at_most", "war"), "not a number"),
        (limited("DeclareWar", "region", "is", "Tanni"), "Did you mean Tani"),
        (will(pattern=MovePattern("Commit", (FieldLimit("bushido", "is", 1),) * 5)), "at most 4"),
        (will(promise=bluff.BidLow()), "not part of Rising Sun"),
        (will(promise=Backing(9)), "9 cannot be the ally"),
        (will(promise=Backing(BLUE)), "cannot support itself"),
        (will(), "needs a named promise or a pattern"),
        (will(promise=Withdrawal(), coins=2), "just one of"),
        (will(promise=Withdrawal(), scope="battle"), "No battle is under way"),
        (will(promise=Withdrawal(), scope="turn"), "has no turns"),
        (will(promise=Withdrawal(), last_round=-1), "can be 1 to 999"),
        (will(promise=Withdrawal(), scope="game", last_round=2), "Only a scope of rounds"),
        (Term(BLUE, RED, "will_not", promise=Peace(RED)), "Nobody can promise not to"),
        (Term(RED, RED, "pay", 1), "cannot owe itself"),
        (Term(RED, 3, "pay", 1), "no seat 3"),
        (Term(RED, BLUE, "pay", -2), "1 to 99 coins, not -2"),
        (Term(RED, BLUE, "words", words="x" * 501), "at most 500"),
        (Term(RED, BLUE, "words", words="x", condition=Condition(1)), "take no condition"),
        (pay_if(), "just one earlier term, move or outcome"),
        (pay_if(kept=1), "an earlier term, not term 1"),
        (pay_if(seat=-1, outcome=Victory()), "no seat -1"),
        (pay_if(outcome=Conquest("\x1b[2J")), '"\\x1b[2J" cannot be the region'),
    ],
)
def test_d_6_a_term_that_makes_no_sense_is_refused(term, cause):
    message = Negotiation().refused(Offer((term,)), RED).message
    assert message.startswith("Term 1: ") and cause in message


def test_d_7_only_a_game_with_stakes_moves_coins_or_binds():
    s = bluffing((1, 2, 3), (4, 5, 6))
    deal, offer = s.deal(RED, "I bid low"), s.offer(BLUE, "I bid low")
    for action in (
        deals.Propose("I pay blue 1"),
        deals.Propose("secured: blue bids low"),
        Accept(offer, secure=True),
        deals.Pay(BLUE, 1),
        deals.Betray(deal),
    ):
        assert s.refused(action, RED).clause == "D-7"


def test_d_7_a_payment_due_now_moves_with_the_acceptance_or_it_fails():
    s = Negotiation()
    offer = s.offer(RED, "secured: I pay blue 4; I pay blue 4")
    assert s.refused(Accept(offer), BLUE).message == "Red has 3 coins, and cannot pay 4."
    s.act(GREEN, deals.Pay(RED, 1))
    s.act(BLUE, Accept(offer))
    assert s.coins() == [0, 15, 6]


def test_d_7_a_later_payment_can_be_made_in_parts_until_the_rounds_last_prompt():
    s = Negotiation()
    s.battle(BLUE)
    deal = s.deal(RED, "I pay blue 3 if blue withdraws; this binds blue to nothing")
    assert "0 coins due" in s.refused(deals.Pay(BLUE, 3, deal), RED).message
    s.play(FIGHT, WITHDRAW)
    s.act(RED, deals.Pay(BLUE, 1))
    assert "2 coins due" in s.refused(deals.Pay(BLUE, 3, deal), RED).message
    s.act(RED, deals.PayNothing())
    s.act(RED, deals.Pay(BLUE, 2, deal))
    s.end_round()
    assert s.verdicts(deal) == ["kept paid"]


def test_a_view_holds_the_open_offers_deals_and_debts():
    s = Negotiation()
    deal = s.deal(RED, f"{PEACE}; I pay blue 2 if term 1 is kept")
    offer = s.offer(RED, "public: I pay green 1")
    seen = deals.dealings(s.t.seen_by(RED), RED)
    assert [(each.deal, each.awaiting) for each in seen.offers] == [(offer, (GREEN,))]
    assert [[term.due for term in each.terms] for each in seen.deals] == [[True, False]]
    text = "Red will pay Blue 2 coins if term 1 is kept (through round 1)"
    assert seen.debts == (deals.Debt(deal, 2, BLUE, 2, False, text),)
    assert deals.dealings(s.t.seen_by(SPECTATOR), SPECTATOR) == deals.Dealings(seen.offers)
    assert [deals.awaited_offer(s.t, RED, [seat]) for seat in (BLUE, GREEN)] == [0, offer]


def test_a_seat_is_warned_of_each_move_against_its_promise():
    s = bluffing((1, 8, 9), (4, 5, 6))
    deal = s.deal(RED, "I bid low; I bid 8 this game")
    warned = deals.warnings(s.prompt(RED))
    assert {move.card: [(c.number, c.breaks) for c in found] for move, found in warned.items()} == {
        1: [(2, False)],
        8: [(1, True)],
        9: [(1, True), (2, False)],
    }
    assert str(warned[bluff.Bid(8)][0]) == (
        f"This breaks your promise to Blue to bid 7 or less (deal {deal}, term 1)."
    )
    assert deals.cautions(s.prompt(RED), bluff.Bid(9)) == warned[bluff.Bid(9)]
    assert deals.warnings(s.prompt(BLUE)) == {}


def test_d_4_only_a_payment_takes_the_scope_of_the_term_that_it_waits_for():
    s = Negotiation()
    text = f"{PEACE} this game; I pay blue 1 if term 1 is kept; I pick gods if term 1 is kept"
    offer = s.offer(RED, text)
    assert [term.scope for term in s[deals.DEALS][offer].terms] == ["game", "game", "round"]
