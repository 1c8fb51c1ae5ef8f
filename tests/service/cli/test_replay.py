import re
import sys

import pytest

from kifu_domain.kit import SPECTATOR, quoted
from tests.replays.sample_records import GAMES, NASTY_NAMES, WHISPER, bot_game, disputed_game
from tests.support.command import kifu
from tests.support.recording import record_of
from tests.support.serving import KIFU
from tests.support.terminal import in_a_terminal


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "game.kifu"
    disputed_game()[0].write(path)
    return path


def test_piped_it_tells_the_story_to_a_step_and_draws_that_board(file):
    step = disputed_game()[1]["breach"]
    ran = kifu("replay", file, "--step", step)
    assert (ran.code, ran.err) == (0, "")
    assert f"Red ({quoted(NASTY_NAMES[0])}) breaks its promise" in ran.out
    assert f"After step {step}: Round 2" in ran.out
    assert "points*1" in ran.out
    assert "Final points" not in ran.out
    assert "\x1b" not in ran.out


def test_brief_and_full_tell_less_and_more(file):
    sizes = [len(kifu("replay", file, *flag).out) for flag in (["--brief"], [], ["--full"])]
    assert sizes[0] < sizes[1] < sizes[2]


@pytest.mark.parametrize(("viewer", "hears"), [("1", True), ("Green", False), ("public", False)])
def test_as_takes_a_number_a_name_or_public(file, tmp_path, viewer, hears):
    page = tmp_path / "page.html"
    assert (WHISPER in kifu("replay", file, "--as", viewer).out) == hears
    assert "every hand" not in kifu("replay", file, "--as", viewer, "--html", page).out
    assert (WHISPER in page.read_text("utf-8")) == hears


def test_a_page_with_every_secret_says_so(file, tmp_path):
    assert "every hand" in kifu("replay", file, "--html", tmp_path / "page.html").out


def test_json_has_the_step_and_the_seats_view(file):
    record, at = disputed_game()
    report = kifu("replay", file, "--json", "--step", at["talk"], "--as", "0").json
    assert (report["step"], report["steps"]) == (at["talk"], len(record.steps))
    assert len(report["view"]["hand"]) == 3
    assert kifu("replay", file, "--json", "--step", 0).json["view"] is None


@pytest.mark.parametrize("game", GAMES)
def test_each_game_prints(game, tmp_path):
    bot_game(game, 2).write(path := tmp_path / "game.kifu")
    assert "Game over" in kifu("replay", path).out
    assert kifu("replay", path, "--json").json["view"]["round"] > 0


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--step", "999"], "There is no step 999"),
        (["--step", "-1"], "There is no step -1"),
        (["--as", "7"], "--as takes a seat from 0 to 2"),
        (["--brief", "--full"], "not both"),
        (["--html", "FILE"], "would write over the record"),
        (["--html", "FILE/page.html"], "Not a directory"),
    ],
)
def test_bad_usage_gets_a_sentence(file, arguments, cause):
    ran = kifu("replay", file, *(each.replace("FILE", str(file)) for each in arguments))
    assert (ran.code, ran.out) == (2, "")
    assert cause in ran.err
    assert file.read_bytes() == disputed_game()[0].encode()


def test_a_redacted_record_refuses_a_viewer_that_it_lacks(file):
    record_of("bluff", 2, viewer=SPECTATOR).write(file)
    ran = kifu("replay", file, "--as", "0")
    assert (ran.code, "does not hold seat 0's secrets" in ran.err) == (2, True)


@pytest.mark.skipif(sys.platform == "win32", reason="It needs a pseudo-terminal.")
def test_on_a_terminal_it_opens_the_viewer_which_obeys_no_color(tmp_path):
    bot_game("lacrimosa", 2).write(path := tmp_path / "game.kifu")
    with in_a_terminal([*KIFU, "replay", path], NO_COLOR="1", COLORTERM="truecolor") as terminal:
        terminal.wait_for("planning")
        terminal.press("G")
        terminal.wait_for("Game over")
        terminal.press("q")
        assert terminal.finish() == 0
    colours = re.findall(rb"[34]8;2;(\d+);(\d+);(\d+)", terminal.shown)
    assert colours and all(red == green == blue for red, green, blue in colours)
