import pytest

import bluff
from kifu_domain.engine.arbiter import Abort
from kifu_domain.kit import SPECTATOR, By
from kifu_domain.kit.common import Parent
from kifu_replays.replay import Replay
from kifu_replays.standings import tally, total, why_left_out
from tests.replays.audit.battles import ARBITER, betrayal, kept_word
from tests.support.signed import SignedGame, key_of, public


def figures(rows):
    return [(row.name, row.games, row.wins, row.kept, row.broken, row.excused) for row in rows]


def test_a_game_has_a_row_for_each_key_and_none_for_a_guest():
    game = betrayal().defaults()
    rows = tally(game.record())
    assert figures(rows) == [("Ann", 1, 0, 1, 0, 0), ("Bo", 1, 1, 0, 1, 0)]
    assert rows[0].key == public(key_of("Ann"))
    assert figures(tally(game.record(SPECTATOR))) == [("Ann", 1, 0, 0, 0, 0), ("Bo", 1, 1, 0, 0, 0)]


def test_d_16_rulings_count():
    game = betrayal().defaults()
    game.rule("A misclick.", deal=game.made, number=2, verdict="excused")
    assert figures(tally(game.record()))[1] == ("Bo", 1, 1, 0, 0, 1)
    game.rule("Play it again.", void=True)
    assert figures(tally(game.record()))[1] == ("Bo", 1, 0, 0, 0, 1)


def aborted():
    game = betrayal()
    game.act(ARBITER, Abort(), By.ARBITER)
    return game


def fork():
    position = [("$round", None, 3), ("$agenda", None, (bluff.NewRound(),))]
    return SignedGame(parent=Parent("elder", 9, bytes(32)), position=position).start()


@pytest.mark.parametrize(
    ("game", "reason"),
    [
        (lambda: betrayal(fixed_seed=True).defaults(), "it had a fixed seed"),
        (fork, "it is a fork"),
        (betrayal, "it is unfinished"),
        (aborted, "it was aborted"),
    ],
)
def test_forks_fixed_seeds_and_games_with_no_result_do_not_count(game, reason):
    record = game().record()
    assert (tally(record), why_left_out(Replay.open(record))) == ([], reason)


def test_rows_add_up_by_key_under_the_last_name_with_most_wins_first():
    rows = [
        row for play in (betrayal, betrayal, kept_word) for row in tally(play().defaults().record())
    ]
    rows[-1].name = "Bo again"
    assert [(row.name, row.games, row.kept, row.broken) for row in total(rows)] == [
        ("Bo again", 3, 1, 2),
        ("Ann", 3, 3, 0),
    ]
