import pytest

from kifu_domain import kit


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("a\nb\x1b[2J\x9b", r"a\nb\x1b[2J\x9b"),
        ("\u202egpj.exe\u2028", r"\u202egpj.exe\u2028"),
        ("\ud800", r"\ud800"),
        ("侍 می\u200cروم 👩\u200d👧", "侍 می\u200cروم 👩\u200d👧"),
    ],
)
def test_plain_escapes_controls_and_keeps_every_script(text, shown):
    assert kit.plain(text) == shown


@pytest.mark.parametrize(
    "text", ["می\u200cروم", "שלום\u200f 3", "\u200f12", "a\u061c", "١٢", "نص\u200e 👩\u200d👧"]
)
def test_text_that_runs_from_right_to_left_is_kept_and_isolated(text):
    assert kit.quoted(text) == f'"\u2068{text}\u2069"'
    assert kit.plain(f"Red says {kit.quoted(text)}.") == f"Red says {kit.quoted(text)}."


@pytest.mark.parametrize("text", ["Ann", "👩\u200d👧 🇮🇷 1\ufe0f\u20e3", "क्\u200dष", "a\u200eb"])
def test_other_text_is_kept_with_nothing_added(text):
    assert kit.quoted(text) == f'"{text}"'


def test_a_user_can_neither_end_an_isolate_nor_leave_one_open():
    assert kit.isolated("\u2069א\u202e\u2068") == "\u2068\\u2069א\\u202e\\u2068\u2069"
    assert kit.plain("\u2068a") == r"\u2068a"
    assert kit.plain("\u2068\x1b\u2069") == r"\u2068\x1b\u2069"


def test_quoted_text_cannot_close_its_quotes():
    assert kit.quoted('a\\" b\n') == r'"a\\\" b\n"'


def test_counted():
    assert [kit.counted(n, "coin") for n in range(3)] == ["0 coins", "1 coin", "2 coins"]
    assert [kit.counted(n, "ox", "oxen") for n in (1, 2)] == ["1 ox", "2 oxen"]


def test_listed():
    lists = [kit.listed(iter(words)) for words in ("", "a", "ab", "abc")]
    assert lists == ["nothing", "a", "a and b", "a, b and c"]
    assert (kit.listed("ab", "or"), kit.listed([], empty="none")) == ("a or b", "none")


def test_spaced():
    names = ["DeclareWar", "last_round", "Take2Cards"]
    assert [*map(kit.spaced, names)] == ["declare war", "last round", "take2 cards"]


def test_a_suggestion_ignores_case_and_offers_only_near_words():
    assert kit.suggestion("KYOTTO", ["Edo", "Kyoto"]) == " Did you mean Kyoto?"
    assert kit.suggestion("Paris", ["Edo", "Kyoto"]) == ""


def test_a_suggestion_is_found_among_many_names():
    names = [*(f"Card {number}" for number in range(500)), "Dragon Egg"]
    assert kit.suggestion("dragon eg", names) == " Did you mean Dragon Egg?"


def test_no_such_cuts_a_long_name_short():
    assert kit.no_such("card", "x" * 999, ["Egg"]) == f'There is no card "{"x" * 80}".'


@pytest.mark.parametrize(
    ("word", "fault"),
    [
        ("cavalry", ""),
        ("cavalier", ""),
        ("Cavalry", 'The trait "Cavalry" would count for nothing. Did you mean cavalry?'),
        ("calvary", 'The trait "calvary" would count for nothing. Did you mean cavalry?'),
        ("a, b", 'Put semicolons between traits, not commas: "a, b".'),
    ],
)
def test_a_free_word_is_faulted_only_if_it_looks_like_a_slip(word, fault):
    assert kit.word_fault("trait", word, ["cavalry"]) == fault
