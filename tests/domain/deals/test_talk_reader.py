import pytest

from kifu_domain import deals
from kifu_domain.engine.arbiter import Abort, JoinAsArbiter
from kifu_domain.games.rising_sun.play.setup import ClanChoice
from kifu_domain.kit import By, Refusal
from tests.support.signed import SignedGame

BLUE, GREEN, YELLOW = 1, 2, 3


def table(*names, arbiter=False, over=False, **options):
    names = names or ("Ann", "Bo", "Mary Lou", "سارا")
    game = SignedGame("rising-sun", [f"guest {at}" for at in range(len(names))], options)
    game.names = names
    if arbiter:
        game.act(-1, JoinAsArbiter("Judge"), By.ARBITER)
    game.start([ClanChoice(clan) for clan in ("red", "blue", "green", "yellow")])
    if over:
        game.act(-1, Abort(), By.ARBITER)
    return game.table.seen_by(0)


TABLE = table(arbiter=True)


def read(line, t=TABLE):
    return deals.read_talk(t, 0, line)


@pytest.mark.parametrize("name", ["blue", "BLUE", "Bo", "bo"])
@pytest.mark.parametrize(
    "form",
    [
        *("to {}: ", "To {}:", "  to  {} : ", "{}: ", "{}:", "\u200f{}: ", "{}\uff1a", "@{} "),
        *("@{}: ", "@{}, ", "\uff20{} ", "/w {} ", "/W {}: ", "/w @{} ", "/msg {} ", "\\w {} "),
        *("/whisper to {} ", "/pm {} ", "/tell {} ", "whisper to {}: ", "dm {}: ", "to @{}: "),
    ],
)
def test_d_1_each_way_to_address_a_seat_whispers(form, name):
    assert read(form.format(name) + "at 3: go") == deals.Say("at 3: go", (BLUE,))


@pytest.mark.parametrize(
    ("line", "to"),
    [
        ("to green and blue: hi", (BLUE, GREEN)),
        ("to blue green: hi", (BLUE, GREEN)),
        ("Bo, Mary Lou, and yellow: hi", (BLUE, GREEN, YELLOW)),
        ("@blue @green hi", (BLUE, GREEN)),
        ("/w blue,green hi", (BLUE, GREEN)),
        ("/w mary lou hi", (GREEN,)),
        ("سارا: hi", (YELLOW,)),
        ("to 2: hi", (GREEN,)),
        ("seat 2: hi", (GREEN,)),
        ("to all: hi", ()),
        ("@everyone hi", ()),
        ("/all hi", ()),
    ],
)
def test_several_seats_long_names_and_the_table_can_be_addressed(line, to):
    assert read(line) == deals.Say("hi", to)


def test_a_name_in_the_message_is_no_recipient():
    assert read("@blue green is weak") == deals.Say("green is weak", (BLUE,))
    assert read("to all: blue: hi") == deals.Say("blue: hi")


@pytest.mark.parametrize(
    "line",
    [
        *("to bleu: x", "bleu: x", "blu: x", "b: x", "Bob: x", "grene: x", "Lou: x", "to Zed: x"),
        *("@bleu x", "@ x", "/w bleu x", "/w", "/wisper blue x", "/wblue x", "/ w blue x"),
        *("to blue x", "to bleu, x", "whisper blue x", "pm Bo x", "w blue x", "tell blue x"),
        *("blue; x", "blue> x", "(to blue) x", "[blue] x", "-> blue x", "hey @blue x"),
        *("blue and gren: x", "@blue @gren x", "@blue @all x", "hey blue: x", "to to blue: x"),
        *(
            "purple: x",
            "arbiter: x",
            "Judge: x",
            "red: x",
            "@Ann x",
            "blue:",
            "to: x",
            "ok /w bo x",
        ),
    ],
)
def test_d_1_a_line_that_may_be_a_mistyped_whisper_is_refused(line):
    with pytest.raises(Refusal):
        read(line)


@pytest.mark.parametrize("name", ["blue", "green", "yellow", "mary lou"])
def test_no_slip_of_one_letter_makes_a_whisper_public(name):
    slips = {name[:at] + letter + name[at + 1 :] for at in range(len(name)) for letter in ("", "x")}
    slips |= {name[:at] + "x" + name[at:] for at in range(len(name) + 1)}
    slips |= {name[:at] + name[at : at + 2][::-1] + name[at + 2 :] for at in range(len(name))}
    for slip in slips - {name}:
        for form in ("to {}: x", "{}: x", "@{} x", "/w {} x"):
            if slip.startswith("mary ") and ":" not in form:  # her first name is whole
                assert read(form.format(slip)).to == read("mary lou: x").to
                continue
            with pytest.raises(Refusal):
                read(form.format(slip))


@pytest.mark.parametrize(
    "line",
    [
        *("Blue, withdraw!", "note: I attack", "to be fair, yes", "2:1 for me", "gg blue :)"),
        *("see https://example.org/a", "ann@example.org", "I have said this to blue twice: no"),
        *(" می\u200cروم\u200f 👩\u200d👧 ", ":)", "[red]hurry[/]", "<b>hi</b>", "<red>hi"),
    ],
)
def test_ordinary_talk_goes_to_the_table_as_typed(line):
    assert read(line) == deals.Say(line)


def test_two_players_of_one_name_are_told_apart_by_their_seats():
    t = table("Ann", "Bo", "bo", "ann")
    with pytest.raises(Refusal, match="say Blue or Green"):
        read("bo: hi", t)
    assert [read(f"{name}: hi", t).to for name in ("green", "ann")] == [(GREEN,), (YELLOW,)]


def test_a_first_name_is_whispered_to_if_it_is_one_players():
    t = table("Cy Ng", "Ann Lee", "All Star", "Cy Wu")
    for line in ("Ann: hi", "@ann hi", "@Ann Lee hi", "/w Ann hi"):
        said = read(line, t)
        assert (said.text, said.to) == ("hi", (BLUE,))
    assert (read("to all: hi", t).to, read("@Cy Wu hi", t).to) == ((), (YELLOW,))
    with pytest.raises(Refusal):
        read("Cy: hi", t)


def test_no_choice_of_name_draws_a_whisper_meant_for_another():
    t = table("Ann", "green", "blue is", "all")
    assert read("to green: hi", t).to == (GREEN,)
    for line in ("/w blue is green lying?", "to all: hi"):
        with pytest.raises(Refusal):
            read(line, t)
    assert read("/all hi", t) == deals.Say("hi")
    assert read("blue and green: hi", table("Ann", "Bo", "Cy", "blue and green")).to == (1, 2)


@pytest.mark.parametrize(
    ("settings", "later"),
    [
        ({}, "When the game ends, every seat can read it. Whoever"),
        ({"disclosure": "public"}, "When the game ends, anyone can read it. Whoever"),
        ({"disclosure": "arbiter"}, "now. No other seat will, even after the game."),
        ({"disclosure": "arbiter", "arbiter": True}, "now. The arbiter can read it at the end, or"),
        ({"arbiter": True, "over": True}, "so every seat and the arbiter can read it now."),
    ],
)
def test_d_18_a_whisper_says_who_can_read_it_and_when(settings, later):
    t = table(**settings)
    sentence = deals.who_will_see(t, read("blue: hi", t))
    assert 'Blue ("Bo")' in sentence and later in sentence and "Only" not in sentence
