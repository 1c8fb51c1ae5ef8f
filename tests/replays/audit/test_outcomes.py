"""Who is credited with a game (D-30)."""

import pytest

from kifu_domain.engine import sanctions
from kifu_domain.engine.seating import HandToBot, Resign
from kifu_domain.kit import RESULT, SPECTATOR, By
from kifu_replays.audit import audit, outcomes_of, text
from kifu_replays.replay import Replay
from kifu_replays.standings import tally
from kifu_service.cli import standings
from tests.replays.audit.battles import ARBITER, betrayal
from tests.support.signed import SignedGame


def outcomes(game, *viewer):
    return {each.name: each for each in outcomes_of(Replay.open(game.record(*viewer)))}


def played_for(by, moves, version=None):
    """Ann wins as Bo resigns, after `by` has made so many of her two moves."""
    game = SignedGame(names=("Ann", "Bo"), options={"deadline": "30"}, version=version).start()
    if by is By.BOT:
        game.act(0, HandToBot(0, "random"))
    for turn in range(2):
        game.act(0, game.referee.default(0), by if turn < moves else By.SEAT)
        game.act(1, game.referee.default(1))
    game.act(1, Resign())
    while not game.table.over:
        game.act(0, game.referee.default(0), by)
        game.act(1, game.referee.default(1), By.RESIGNED)
    assert game.table.value(RESULT).winners == (0,)
    return game


@pytest.mark.parametrize("by", [By.BOT, By.CLOCK])
@pytest.mark.parametrize(("moves", "won"), [(0, True), (1, True), (2, False)])
def test_d_30_a_game_mostly_played_by_a_bot_or_the_clock_is_no_win(by, moves, won):
    game = played_for(by, moves)
    ann, bo = outcomes(game).values()
    assert (ann.place, ann.won, ann.absent, ann.share_of_moves) == (1, won, not won, 1 - moves / 2)
    assert ann.missed_deadlines == (moves if by is By.CLOCK else 0)
    assert (bo.place, bo.won, bo.resigned) == (2, False, True)
    assert outcomes(game, SPECTATOR) == outcomes(game)
    assert ("counts for nobody" in "".join(audit(game.record()).credits)) is not won


def test_d_30_version_1_credits_an_absent_winner():
    assert outcomes(played_for(By.CLOCK, 2, version=1))["Ann"].won


@pytest.mark.parametrize(("before", "credited"), [(1, "Sub"), (2, "Ann")])
def test_d_30_a_seat_that_was_taken_over_is_credited_to_who_made_most_moves(before, credited):
    game = SignedGame(names=("Ann", "Bo")).start().play(2 * before)
    game.take_over(0, "Sub")
    found = outcomes(game.play())
    assert {name for name, each in found.items() if each.credited} == {credited, "Bo"}
    assert (found["Ann"].moves, found["Sub"].moves) == (before, 3 - before)


def test_d_30_a_breach_stays_with_the_player_who_made_it():
    game = betrayal()
    game.take_over(1, "Sub")
    found = outcomes(game.defaults())
    assert (found["Bo"].broken, found["Sub"].broken) == (1, 0)
    report = audit(game.record())
    assert 'Blue ("Bo") broke' in report.answer[0]
    parties = next(line for line in text.lines(report) if line.startswith("Parties"))
    assert '"Bo"' in parties and "Sub" not in parties, parties
    assert report.parties[1].signed == 1 + found["Sub"].moves


def test_d_29_a_forfeit_leaves_the_others_results_alone():
    game = betrayal().defaults()
    before = outcomes(game)
    game.act(ARBITER, sanctions.Penalise(1, "Peeked.", 2, forfeit=True), By.ARBITER)
    after = outcomes(game)
    assert (before["Bo"].won, after["Bo"].won, after["Bo"].penalty) == (True, False, 2)
    assert after["Bo"].place == len(game.table.seats) and after["Ann"] == before["Ann"]


def test_standings_say_when_private_deals_are_left_out(capsys):
    game = betrayal().defaults()
    assert [row.private_left_out for row in tally(game.record())] == [0, 0]
    assert [row.private_left_out for row in tally(game.record(SPECTATOR))] == [1, 1]
    standings._print(tally(game.record(SPECTATOR)))
    lines = capsys.readouterr().out.splitlines()
    assert lines[1].split()[2:5] == ["?"] * 3 and "private deals are left out" in lines[-1]
