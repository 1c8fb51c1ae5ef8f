"""What the parser of version 2 assumes aloud, and what it refuses."""

from random import Random

import pytest

from kifu_domain import deals
from kifu_domain.kit import Refusal, plain
from kifu_domain.kit.common import PLAYERS, Player
from tests.domain.deals.phrasings import corpus
from tests.domain.deals.phrasings.test_corpus import HERE, table_of


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("I'll pay blue 2 if he withdraws", "so it binds Blue too"),
        ("to blue: I will not declare war in Sora", "could not apply this battle"),
        ("to blue: I will not declare war in Sora this battle", "can never apply"),
        ("to blue: I won't take Sora", 'could also mean "make no attack on …"'),
        ("I pay Zed 50", "is for 50 coins, but Red has"),
        ("to blue: 2 coins for a truce", "No payer is named"),
        ("Ben supports Cleo and I pay him 1", '"him" is read as Blue'),
        ("to blue: don't attack me and I won't attack you next round", "no time of its own"),
    ],
)
def test_what_is_assumed_is_said(text, warning):
    assert warning in " ".join(deals.preview_deal(table_of("rising-sun"), 0, text).warnings)


@pytest.mark.parametrize(
    ("text", "fault", "hint"),
    [
        ("to blue: I give you my Katana", "give you my Katana", "Cards cannot change hands"),
        ("I pay blue 3; blue withdarws", "withdarws", "Did you mean withdraw"),
        ("I pay blue 3; blue dances", "dances", "Understood so far: Red pays Blue 3 coins now."),
        ("I pay Zod 3", "Zod", "a seat"),
        ("I pay blue", "", "a number of coins"),
        ("I pay blue -3", "-", "a number of coins"),
        ("I pay blue 2.5", "2.5", "a number of coins"),
        ("blue withdraws slowly", "slowly", "Cannot read"),
        ("I give you 3 coins", "I give you 3 coins", 'start with "to blue:"'),
    ],
)
def test_a_refusal_has_its_place_and_its_cause(text, fault, hint):
    with pytest.raises(deals.Misread) as caught:
        deals.parse_deal(table_of("rising-sun"), 0, text)
    error = caught.value
    assert (text[error.start : error.end], hint in error.message) == (fault, True), error.message
    assert "mean red" not in error.message


def test_a_players_name_cannot_change_what_others_type():
    names = dict(enumerate(map(Player, ["Bo", "you 2", "me", "Bo"])))
    t = corpus.scenario_of("rising-sun").arrange(PLAYERS, names).t.seen_by(0)
    (term,) = deals.parse_deal(t, 0, "to yellow: I pay you 2").terms
    assert (term.creditor, term.coins) == (3, 2)
    with pytest.raises(Refusal, match="say Red or Yellow"):
        deals.parse_deal(t, 0, "I pay Bo 2")


def test_a_first_name_names_its_player_where_nothing_else_reads():
    names = dict(enumerate(map(Player, ["Ann Lee", "Bo Ek", "War Lord", "Bo Li"])))
    t = corpus.scenario_of("rising-sun").arrange(PLAYERS, names).t.seen_by(1)
    for typed in ("{}, don't pick war and I'll pay you 2", "truce with {}", "I pay {} 1"):
        offers = [deals.parse_deal(t, 1, typed.format(name)) for name in ("red", "Ann", "Ann Lee")]
        assert offers[0] == offers[1] == offers[2]
    with pytest.raises(Refusal, match='Cannot read "Bo"'):
        deals.parse_deal(t, 1, "I pay Bo 2")


def test_any_jumble_is_an_offer_or_a_plain_refusal():
    random, lines = Random(1), list(corpus.lines_of(HERE / "variations.txt"))
    texts = [("rising-sun", word * (1000 // len(word))) for word in ("you and ", "pay 1 if ", "( ")]
    for _ in range(300):
        game, text, _ = random.choice(lines)
        words = [*text.split(), *random.choice(lines)[1].split()[: random.randint(0, 5)]]
        words[random.randrange(len(words))] = random.choice([*words, "", "if", "\x1b", "٣", '""'])
        texts.append((game, f"to blue: {' '.join(words)}"))
    read = 0
    for game, text in texts:
        try:
            read += bool(deals.preview_deal(table_of(game), 0, text).offer.terms)
        except Refusal as refusal:
            assert refusal.message == plain(refusal.message)
    assert read
