import pytest

from kifu_domain.games.l5r import RULES
from tests.domain.games.l5r.scenarios import DECKS, INDEX

LION = RULES.write_list(INDEX, DECKS["Lion"])


def read(text):
    return RULES.read_list(INDEX, text)


def line_faults(text):
    return [fault for fault in read(text).faults if fault.startswith("Line")]


@pytest.mark.parametrize("name", DECKS)
def test_a_written_list_reads_back(name):
    assert read(RULES.write_list(INDEX, DECKS[name])).bring == DECKS[name]


def test_a_list_is_written_as_players_exchange_it():
    lines = LION.splitlines()
    assert lines[:2] == ["# Stronghold", "1 Hall of Ten Thousand Banners"]
    assert {"3 Kogane Haruka", "1 Kogane Haruka - exp", "1 Kogane Haruka - exp2"} <= set(lines)
    marked = [line.split()[1] for line in lines if line.startswith("#")]
    assert marked[1:6] == ["Dynasty", "Events", "Holdings", "Personalities", "Fate"]


@pytest.mark.parametrize(
    "line",
    [
        "3 Smugglers' Cove",
        "3x Smugglers’ Cove",
        "3 X SMUGGLERS COVE",
        "3* smugglers' cove",
        "3×\u00a0Smugglers'  Cove\u200b",
        "x3 Smugglers' Cove",
        "３ Smugglers' Cove",
        "\ufeff  3\tSmugglers' Cove\t",
        '"3","Smugglers\' Cove",,',
        "Smugglers' Cove;3",
        "Smugglers' Cove x3",
        "Smugglers' Cove (3)",
        "- 3 Smugglers' Cove  # for the gold",
        "> 3 Smugglers' Cove // for the gold",
        "3 Smugglers&#39; Cove<br/>",
        "2 Smugglers' Cove<br>1 Smugglers' Cove",
        "[b]3 Smugglers' Cove[/b]",
        "\x1b[32m3 Smugglers' Cove\x1b[0m",
        "Smugglers' Cove\r2 Smugglers' Cove\r\n",
    ],
)
def test_a_line_is_read_as_people_type_and_paste_it(line):
    assert (dict(read(line).cards), line_faults(line)) == ({"Smugglers' Cove": 3}, [])


@pytest.mark.parametrize(
    ("suffix", "title"),
    [
        *[
            (suffix, " - exp")
            for suffix in (" - exp", " – EXP", "-exp", " (exp)", " XP", " - exp1")
        ],
        *[(suffix, " - exp2") for suffix in (" - exp2", " - exp 2", " - Experienced 2", " [xp2]")],
    ],
)
def test_experience_is_read_however_it_is_spelt(suffix, title):
    for count in ("", "1 "):
        assert dict(read(f"{count}Kogane Haruka{suffix}").cards) == {f"Kogane Haruka{title}": 1}


def test_headings_of_deck_builders_and_forums_are_passed_over():
    headings = [
        "# Pre-Game (1)",
        "Dynasty deck (40 cards)",
        "Holdings (14)",
        "STRATEGIES:",
        "-----",
    ]
    headings += ["[size=150]Fate (40)[/size]", "<h3><u>Dynasty (40)</u></h3>", "Count,Name"]
    assert read("\n".join([*headings, LION])).bring == DECKS["Lion"]


def test_a_stronghold_can_follow_its_heading_on_one_line():
    assert read(LION.replace("# Stronghold\n1", "Stronghold:")).bring == DECKS["Lion"]


@pytest.mark.parametrize(
    ("line", "fault"),
    [
        ("3 Rice Teraces", 'There is no card "Rice Teraces". Did you mean Rice Terraces?'),
        ("1 Kogane Haruka - exp3", "Did you mean Kogane Haruka - exp"),
        ("My winning deck", 'Start a title or a note with "#".'),
        ("0 Arson", "has a count of 0"),
        ("-1 Arson", 'There is no card "-1 Arson"'),
        ("2 Arson x3", "has two counts"),
        ("1.5 Arson", "There is no card"),
        ("3", 'There is no card "3"'),
        ("2 Holdings", 'There is no card "Holdings"'),
        ("1 \x1b]0;Arson", "\\x1b]0;"),
        ("9" * 5000, "over the limit of 200 characters"),
    ],
)
def test_no_line_is_dropped_in_silence(line, fault):
    listing = read(f"# Mine\n\n{line}\n{LION}")
    (found,) = listing.faults
    assert listing.bring is None and found.startswith("Line 3: ") and fault in found


def test_l5_4_l5_5_an_illegal_deck_gets_every_broken_limit_by_clause():
    faults = read("4 Arson\n2 Spring Floods\n2 Plain Katana - exp\n1 Village Levy").faults
    clauses = [fault[-5:-1] for fault in faults]
    assert clauses == ["L5-2", "L5-4", "L5-4", "L5-5", "L5-5", "L5-5", "L5-4"]


def test_a_flood_is_refused_with_its_limit():
    assert "over the limit" in read("1 Arson\n" * 20_000).faults[0]
    faults = read("1 zz\n" * 1_000).faults
    assert (len(faults), faults[-1]) == (51, "The lines after that were not read.")


CRANE = RULES.write_list(INDEX, DECKS["Crane"])
STRONGHOLD = DECKS["Crane"].stronghold
ASIDE = "2 Headlong Rush\n1 No Such Card\n"


@pytest.mark.parametrize(
    "text",
    [
        f"{CRANE}\n# Sideboard (3)\n{ASIDE}",
        f"{CRANE}\nSide Deck:\n{ASIDE}",
        f"{CRANE}\n// MAYBEBOARD\n{ASIDE}",
        f"{CRANE}\n[b]Sideboard[/b]\n# Fate (3)\n# Actions (3)\n{ASIDE}",
        f"Sideboard\n{ASIDE}Main deck\n{CRANE}",
        f"SB: 2 Headlong Rush\n{CRANE}SB: Millet Field\n",
    ],
)
def test_a_sideboard_is_left_out_with_a_note(text):
    listing = read(text)
    assert listing.bring == DECKS["Crane"] and not read(CRANE).notes
    assert listing.notes == ["The sideboard of 3 cards is left out: it has no part in a game."]


@pytest.mark.parametrize(
    "start", ["# Pregame Holdings\n", "Pre-Game (2)\nHoldings (1)\n", "Starting holdings: "]
)
def test_only_a_stronghold_starts_in_play(start):
    (fault,) = read(CRANE.replace("# Dynasty", f"{start}1 Millet Field\n# Dynasty")).faults
    assert "Only a stronghold starts in play. Move Millet Field" in fault
    untitled = "\n".join(line for line in CRANE.splitlines() if "# Dynasty" not in line)
    for text in (CRANE, untitled):
        assert read(f"# Pre-Game (1)\n{text}").bring == DECKS["Crane"]


@pytest.mark.parametrize(
    "form",
    [
        "{} {} [c - IvE]",
        "{} {} [First Edition]",
        "{} {} (IvE) 112 *F*",
        "{} [IvE] {}",
        "{}x {} {{r}}",
    ],
)
def test_sets_and_marks_are_read_past(form):
    lines = [form.format(count, title) for title, count in DECKS["Crane"].counts().items()]
    assert read("\n".join(lines)).bring == DECKS["Crane"]


@pytest.mark.parametrize("line", ["1 {} (1)", "1 {} (2) [f - IvE]", "{} (2)"])
def test_a_stronghold_can_name_its_side(line):
    assert read(CRANE.replace(f"1 {STRONGHOLD}", line.format(STRONGHOLD))).bring == DECKS["Crane"]


@pytest.mark.parametrize("mark", ["(Experienced)", "[exp2]", "(sideboard)", "(2)"])
def test_a_mark_that_changes_the_meaning_is_not_dropped(mark):
    assert line_faults(f"1 Millet Field {mark}")


def test_many_unknown_names_say_how_to_bring_ones_own_cards():
    foreign = "".join(f"3 Published Card {letter}\n" for letter in "ABCDEFG")
    assert (
        "are original" in read(foreign).faults[0] and "kifu pack import" in read(foreign).faults[0]
    )
    assert not any("original" in fault for fault in read(CRANE + foreign).faults)
