"""The typed form of a deal in version 1, whose readings never change."""

import re
from pathlib import Path
from random import Random

import pytest

from kifu_catalog import games
from kifu_domain import deals
from kifu_domain.deals import Condition, FieldLimit, MovePattern, Offer, Term
from kifu_domain.deals.parsing.parser import parse_with_notes
from kifu_domain.games.l5r import promises as l5r
from kifu_domain.games.rising_sun.promises import Backing, Conquest, Peace, Victory, Withdrawal
from kifu_domain.kit import WAITING, Refusal, plain, replace
from tests.domain.deals.scenarios import BLUE, FIGHT, GREEN, RED, WITHDRAW, Negotiation
from tests.support.recording import playout


@pytest.fixture(scope="module")
def table():
    s = Negotiation(version=1)
    s.battle(BLUE, GREEN)
    return s.t.seen_by(BLUE)


def red(kind="will", scope="battle", **fields):
    return Term(RED, BLUE, kind, scope=scope, **fields)


def pattern(move, *limits):
    return MovePattern(move, tuple(FieldLimit(*limit) for limit in limits))


def pay(**condition):
    return Term(BLUE, RED, "pay", 3, scope="battle", condition=Condition(**condition))


PAY = Term(BLUE, RED, "pay", 3, scope="round", last_round=1)
WITHDRAWS = red(promise=Withdrawal())
LOW = pattern("Commit", ("bushido", "at_most", 2))


@pytest.mark.parametrize(
    ("text", "terms"),
    [
        ("I pay red 3; red withdraws", [PAY, WITHDRAWS]),
        ("i give 3 coins to RED and Red will stay out.", [PAY, WITHDRAWS]),
        ("I will pay 3, red promises to withdraw", [PAY, WITHDRAWS]),
        (
            "OK, I’LL PAY RED THREE, AND IN RETURN YOU'LL WITHDRAW FROM THE BATTLE!",
            [PAY, WITHDRAWS],
        ),
        ("Red, I offer you 3 coins; you must stay out of this battle. Deal?", [PAY, WITHDRAWS]),
        ("@red I promise to pay you 3 and you promise me to withdraw, please", [PAY, WITHDRAWS]),
        ("I pay red 3 to withdraw", [PAY, WITHDRAWS]),
        ("I pay red 3 not to fight", [PAY, red("will_not", pattern=pattern("Fight"))]),
        ("I pay red a coin", [replace(PAY, coins=1)]),
        ("red supports me", [red(promise=Backing(BLUE))]),
        ("red supports me and I pay red 3", [red(promise=Backing(BLUE)), PAY]),
        ("red supports me to green", [replace(red(promise=Backing(BLUE)), creditor=GREEN)]),
        ("red wont support, I pay red 3", [red("will_not", pattern=pattern("Support")), PAY]),
        ("red won't attack me this battle", [red(promise=Peace(BLUE))]),
        ("red commits no more than two", [red(pattern=LOW)]),
        ("red promises me ‘it’s tea’", [red("words", words="it’s tea")]),
        ("red promises „tea“", [red("words", words="tea")]),
        ("I pay red 3 unless you fight", [pay(seat=RED, pattern=pattern("Fight"), negated=True)]),
        (
            "Red, I give you 3 coins if you do not fight me in this battle",
            [pay(seat=RED, promise=Peace(BLUE))],
        ),
        ("red withdraws for green", [replace(WITHDRAWS, creditor=GREEN)]),
        ("red won’t withdraw this game", [red("will_not", "game", promise=Withdrawal())]),
        (
            "red keeps peace with me through round 3",
            [red("will", "round", last_round=3, promise=Peace(BLUE))],
        ),
        ("red does not fight", [red("will_not", pattern=pattern("Fight"))]),
        ("red commits bushido of 2 or less", [red(pattern=LOW)]),
        ("red commits less than 3", [red(pattern=LOW)]),
        ("if red withdraws, I pay red 3", [pay(seat=RED, promise=Withdrawal())]),
        ("red will commit at most 2", [red(pattern=LOW)]),
        ("red will play Commit with bushido <= 2", [red(pattern=LOW)]),
        ("red picks war", [red(pattern=pattern("Pick", ("mandate", "is", "war")))]),
        (
            "red will play weapon katana",
            [red(pattern=pattern("PlayWeapon", ("weapon", "is", "katana")))],
        ),
        (
            "red never declares war in tani",
            [red("will_not", pattern=pattern("DeclareWar", ("region", "is", "Tani")))],
        ),
        ('red promises "tea; then (war)"', [red("words", words="tea; then (war)")]),
        ("red withdraws; I pay red 3 if term 1 is kept", [WITHDRAWS, pay(kept=1)]),
        ("red withdraws; I pay red 3 if kept", [WITHDRAWS, pay(kept=1)]),
        ("I pay red 3 if red withdraws", [pay(seat=RED, promise=Withdrawal())]),
        ("I pay red 3 if I win", [pay(seat=BLUE, outcome=Victory())]),
        (
            "I pay red 3 if green does not take Tani",
            [pay(seat=GREEN, outcome=Conquest("Tani"), negated=True)],
        ),
        (
            "to red: I give you 3 coins if you do not fight in this battle",
            [pay(seat=RED, pattern=pattern("Fight"), negated=True)],
        ),
    ],
)
def test_what_a_player_types_is_read(table, text, terms):
    assert list(deals.parse_deal(table, BLUE, text).terms) == terms


@pytest.mark.parametrize(("stance", "verdict"), [(WITHDRAW, "open"), (FIGHT, "excused")])
def test_rs_24_three_coins_if_you_do_not_fight_me_in_this_battle(stance, verdict):
    s = Negotiation(seats=2, version=1)
    s.battle(BLUE)
    deal = s.deal(RED, "I give you 3 coins if you do not fight me in this battle")
    s.play(FIGHT, stance)
    s.end_battle()
    assert s.verdicts(deal)[0].split()[0] == verdict
    assert bool(s.facts(deals.ConditionMet)) == (verdict == "open")


def test_a_withdrawal_bought_outside_a_battle_is_for_the_rounds_next_one():
    s = Negotiation()
    deal = s.deal(BLUE, "I pay red 3; red withdraws")
    s.battle(BLUE)
    s.play(FIGHT, FIGHT)
    assert s.verdicts(deal) == ["kept paid", "broken move"]


def test_in_l5r_not_to_attack_a_seat_is_to_keep_the_peace_with_it():
    t = playout("l5r", 3).table
    (term,) = deals.parse_deal(t.seen_by(BLUE), BLUE, "red will not attack me").terms
    assert (term.kind, term.promise) == ("will", l5r.Peace(BLUE))


def test_a_deal_can_be_public_secured_and_witnessed(table):
    offer = deals.parse_deal(table, BLUE, "public, secured, to red and green: red withdraws")
    assert offer == Offer((WITHDRAWS,), (RED, GREEN), public=True, secure=True)


@pytest.mark.parametrize(
    ("text", "fault", "hint"),
    [
        ("I pay red 3; red withdarws", "withdarws", "Did you mean withdraw?"),
        ("I pay rde 3", "rde", "Did you mean red?"),
        ("I pay red lots", "lots", "expected a number of coins"),
        ("I pay red -3", "-", "expected a number of coins"),
        ("I pay red 0", "I pay red 0", "1 to 99 coins"),
        ("I give you 3 coins", "you", 'start with "to red:"'),
        ("red withdraws; green withdraws; I pay you 3", "you", "name the seat"),
        (
            "I pay red 3 if red withdraws and green withdraws",
            "and green withdraws",
            "one condition",
        ),
        ("red picks war and buy", "buy", "expected a seat"),
        ("gren withdraws", "gren", "Did you mean green"),
        ("red keeps paece with me", "paece", "Did you mean peace with?"),
        ("red declares war in Tanni", "Tanni", "Did you mean Tani"),
        ("red withdraws this rund", "rund", "Did you mean round?"),
        ("I pay red", "", "stops too soon: expected a number of coins"),
        ("I pay red 3 if", "", "stops too soon"),
        ("red withdraws; I pay red 300", "I pay red 300", "1 to 99 coins"),
        ("red supports red", "red supports red", "cannot support itself"),
        ("I withdraw", "I withdraw", 'add "to red"'),
        ("red withdraws this turn", "red withdraws this turn", "has no turns"),
        ("red \x1b[2J", "\x1b", 'Cannot read "\\x1b" (word 2)'),
    ],
)
def test_a_mistake_gets_a_pointer_and_a_suggestion(table, text, fault, hint):
    with pytest.raises(deals.Misread) as caught:
        deals.parse_deal(table, BLUE, text)
    error = caught.value
    assert text[error.start : error.end] == fault
    assert hint in error.message


def test_any_jumble_is_an_offer_or_a_refusal(table):
    random, read = Random(1), 0
    jumble = "I me you red green pay 3 0 ² ٣ 99999999999 withdraws supports will not if kept term ;"
    jumble += ' : " "x" to for and commit or less <= this round through secured war Tani 🎴 \x00'
    words = jumble.split(" ")
    for _ in range(1500):
        text = " ".join(
            ["red"] * random.randint(0, 1) + random.choices(words, k=random.randint(0, 4))
        )
        try:
            read += bool(deals.parse_deal(table, BLUE, text).terms)
        except Refusal as refusal:
            assert refusal.message == plain(refusal.message)
    assert read


@pytest.mark.parametrize("name", games.names())
def test_every_game_has_examples_that_the_referee_takes(name):
    game = playout(name, 3)
    for _ in range(3 if name == "bluff" else 12):
        seat = min(game.table[WAITING])
        game.referee.act(seat, game.referee.default(seat))
    lines = deals.examples(game.table.seen_by(0), 0)
    assert len(lines) >= 3
    for line in lines:
        step = game.referee.act(0, deals.Propose(line))
        assert isinstance(step.told[0][0], deals.Offered)
        if step.number in game.table[deals.DEALS]:
            game.referee.act(0, deals.WithdrawOffer(step.number))


def test_the_manuals_lines_mean_what_it_says():
    s = Negotiation()
    s.battle(BLUE, GREEN)
    table = s.t.seen_by(BLUE)
    manual = (Path(__file__).parents[3] / "docs" / "deals.md").read_text()
    section = manual.partition("## Typing a deal")[2].partition("\n### ")[0]
    rows = re.findall(r"^\| `(.+)` \| (.+) \|$", section, re.MULTILINE)
    assert len(rows) >= 8
    for text, meaning in rows:
        assert deals.describe_all(table, deals.parse_deal(table, BLUE, text).terms) == meaning


@pytest.mark.parametrize(
    ("text", "warned"),
    [
        ("I pay red 3; red withdraws; secured", False),
        ("I pay red 3, publicly, red withdraws. Secured!", False),
        ("I pay red 3; secure red withdraws", True),
        ("I pay red 3; red withdraws; to green", True),
    ],
)
def test_a_later_game_still_reads_what_version_1_read(table, text, warned):
    s = Negotiation()
    s.battle(BLUE, GREEN)
    offer, notes = parse_with_notes(s.t.seen_by(BLUE), BLUE, text)
    assert offer == deals.parse_deal(table, BLUE, text)
    assert bool(notes) == warned


def test_where_secured_stands_changes_no_term():
    s = Negotiation()
    s.battle(BLUE, GREEN)
    first, last = (
        deals.parse_deal(s.t.seen_by(BLUE), BLUE, text)
        for text in (
            "secured: I pay red 3 if red withdraws",
            "I pay red 3 if red withdraws; secured",
        )
    )
    assert first == last and [term.debtor for term in last.terms] == [RED, BLUE]
