import csv
import io
import re

import pytest
from rich.cells import cell_len

from kifu_domain import deals
from tests.replays.audit.battles import BLUE, RED, betrayal, kept_word
from tests.support.command import kifu
from tests.support.recording import SERVER_KEY
from tests.support.signed import key_of, public

GAME = betrayal().defaults()
NAMES = ("=HYPERLINK(1)", "[bold]آنا\u200c🎲\x1b[2J\u202e", "guest\nAnswer  Red lied")
FAKE = (
    'x" \r\nAnswer  Step 1: Red broke it.' + " " * 70 + "Term 9   " + "宽" * 90 + " Dispute 3" * 12
)


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    GAME.record().write(tmp_path / "game")


def test_the_report_opens_with_the_answer_and_shows_the_evidence():
    ran = kifu("audit", "game")
    assert ran.code == 0
    assert ran.out.startswith(f'Answer  Step {GAME.fought}: Blue ("Bo") broke its promise to Red')
    for line in (
        "Term 1   Red pays Blue 3 coins now.",
        "  instead      It could have chosen: Withdraw.",
        "  hypothetical With Withdraw, and all other choices held fixed: Red wins",
        'signed by Blue     Blue says to Red: "Trust me."',
    ):
        assert line in ran.out


def test_d_17_the_command_that_the_report_suggests_shows_the_debtors_table():
    (suggested,) = re.findall("what it saw +kifu (.*)", kifu("audit", "game").out)
    ran = kifu(*suggested.split())
    assert ran.out.startswith(f"What Blue saw after step {GAME.fought - 1}")
    assert "Trust me." in ran.out and "A word, Red." not in ran.out
    assert ran.out.count("▒▒ 5 bushido") == 2
    assert kifu(*suggested.split(), "--json").json["seat"] == BLUE


def test_json_and_csv_hold_the_same_terms():
    (deal,) = kifu("audit", "game", "--json").json["deals"]
    rows = list(csv.DictReader(io.StringIO(kifu("audit", "game", "--csv").out)))
    assert [term["verdict"] for term in deal["terms"]] == ["kept", "broken"]
    assert [(row["verdict"], row["steps"]) for row in rows] == [
        (term["verdict"], " ".join(map(str, term["steps"]))) for term in deal["terms"]
    ]


def test_filters_and_viewpoints():
    def deals_of(*options):
        return kifu("audit", "game", "--json", *options).json["deals"]

    assert deals_of("--seat", "green") == deals_of("--as", "public") == []
    assert deals_of("--seat", "guest") == deals_of("--as", "GUEST") == []
    assert deals_of("--seat", "ann") == deals_of()
    assert deals_of("--as", "Bo") == deals_of("--as", "blue") != []
    assert deals_of("--seat", "0") == deals_of("--deal", GAME.made) == deals_of()
    assert len(deals_of("--verdict", "broken")[0]["terms"]) == 1


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--seat pink", 'No seat or player is called "pink". The seats are Red ("Ann"), Blue'),
        ("--deal 3", "shows no deal 3"),
        ("--verdict bad", "A verdict is open, kept, broken"),
        ("--csv --json", "not both"),
        ("--step 3", "name the seat with --as"),
        ("--step 3 --as red --deal 1", "takes no filter"),
        ("--step 999 --as red", "There is no step 999"),
    ],
)
def test_bad_usage_gets_a_sentence(options, cause):
    ran = kifu("audit", "game", *options.split())
    assert (ran.code, ran.out) == (2, "")
    assert cause in ran.err


def test_a_changed_record_leads_with_a_warning_and_exits_1(tmp_path):
    (tmp_path / "game").write_bytes(GAME.record().encode().replace(b"Trust me.", b"I'll win!"))
    ran = kifu("audit", "game")
    assert ran.code == 1
    assert ran.out.startswith("WARNING This record FAILS verification at step")
    assert kifu("standings", "game").code == 1


def labels(text):
    """How each line starts that is not indented as a continuation is."""
    return [re.split(r"\s{2}", line.strip())[0] for line in text.splitlines() if line[:7].strip()]


def test_users_text_stays_text_and_cannot_pass_for_a_line(tmp_path):
    for file, names, words in (("mild", ("Ann", "Bo", "guest"), "Hi."), ("wild", NAMES, FAKE)):
        game = betrayal(words, names=names).defaults()
        dispute = game.act(RED, deals.Dispute(words, game.made))
        game.rule(words, dispute=dispute, deal=game.made, number=1, verdict="broken")
        game.record().write(tmp_path / file)
    wild = kifu("audit", "wild").out
    assert labels(wild) == labels(kifu("audit", "mild").out)
    assert max(map(cell_len, wild.splitlines())) <= 100
    assert "[bold]آنا\u200c🎲" in wild
    assert kifu("audit", "wild", "--json").json["parties"][1]["player"] == NAMES[1]
    for command in ("audit", "standings"):
        table = kifu(command, "wild", "--csv").out
        cells = [cell for row in csv.reader(io.StringIO(table)) for cell in row]
        assert "'=HYPERLINK(1)" in cells
        assert len(table.splitlines()) == 3
        for out in (table, kifu(command, "wild").out, kifu(command, "wild", "--json").out):
            assert not re.search("[\x1b\r\u202e]", out)


def test_standings_count_each_game_once_and_say_what_was_left_out(tmp_path):
    later = betrayal().defaults()
    later.rule("A misclick.", deal=later.made, number=2, verdict="excused")
    later.record().write(tmp_path / "ruled")
    kept_word(game_id="second").defaults().record().write(tmp_path / "second")
    kept_word(game_id="third").record().write(tmp_path / "live")
    ran = kifu("standings", "ruled", "game", "second", "live", "--json")
    assert ran.err == "Left out live: it is unfinished.\n"
    bo = next(player for player in ran.json["players"] if player["name"] == "Bo")
    assert (bo["games"], bo["kept"], bo["broken"], bo["excused"]) == (2, 1, 0, 1)
    assert kifu("standings", "game").out.splitlines()[1].split()[:5] == ["1", "1", "0", "1", "0"]
    assert kifu("standings", "game", "--game", "lacrimosa").out == "No game counts yet.\n"


def test_standings_take_only_records_with_the_leagues_key():
    assert kifu("standings", "game", "--key", public(SERVER_KEY).hex()).code == 0
    assert kifu("standings", "game", "--key", public(key_of("other")).hex()).code == 1
