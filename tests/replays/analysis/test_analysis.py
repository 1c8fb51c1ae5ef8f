"""Win chances, mistakes and betrayals, in short games of Rising Sun."""

from functools import cache

import pytest

from kifu import Refused
from kifu_domain.bots import RandomBot
from kifu_domain.engine.forking import position_of
from kifu_domain.engine.referee import Referee, new_setup
from kifu_domain.engine.seating import Join
from kifu_domain.kit import RESULT, SPECTATOR, WAITING, chance
from kifu_domain.kit.common import Parent
from kifu_replays.analysis import analyze
from kifu_replays.analysis.rollouts import Estimate
from kifu_replays.record import Record, RecordError, redact, seal_record
from kifu_replays.replay import Replay
from tests.support.command import kifu
from tests.support.recording import GAME_ID, SERVER_KEY, chained, record_of
from tests.support.serving import client_of, play_on, running, seated


@cache
def game(bots, seed=1):
    return record_of("rising-sun", 2, seed, bots, {"rounds": "1"})


def as_seen_by(record, viewer):
    return Record(record.game_id, [redact(step, viewer) for step in record.steps])


def with_a_betrayal():
    records = (game("treacherous,honest", seed) for seed in range(1, 30))
    return next(each for each in records if analyze(each, mistakes=False).betrayals)


def test_the_chances_add_up_and_end_with_the_winner():
    record = game("smart,random")
    found = analyze(record, mistakes=False)
    assert all(sum(each.by_seat) == pytest.approx(1, abs=0.01) for each in found.chances)
    (winner,) = Replay.open(record).table.value(RESULT).winners
    assert found.chances[-1].by_seat[winner] == 1 and found.turning_points


def test_a_random_player_makes_mistakes_judged_on_what_it_knew_alone():
    record = game("smart,random")
    whole, own = analyze(record), analyze(as_seen_by(record, 1))
    mistakes = [each for each in whole.mistakes if each.seat == 1]
    assert mistakes and all(0 < each.low <= each.cost <= each.high for each in mistakes)
    assert list(own.mistakes) == mistakes and not whole.skipped
    assert "redacted" in own.skipped[0] and not analyze(as_seen_by(record, SPECTATOR)).mistakes


def fork_of(record, step):
    """The record of a game that random bots play on from a step of another."""
    source, secret = Replay.open(record).at(step), chance.fixed_secret(2)
    rules, content, parent = source.rules, source.setup.content, Parent(GAME_ID, step, bytes(32))
    setup = new_setup(rules, 2, content, secret, {"rounds": "1"}, fixed_seed=True, parent=parent)
    referee, first = Referee.create(rules, setup, secret, position_of(source))
    steps, bot = [first, referee.act(0, Join("Ann")), referee.act(1, Join("Bo"))], RandomBot(1)
    while waiting := referee.table[WAITING]:
        steps.append(referee.act(seat := min(waiting), bot.choose(referee.prompt(seat))))
    return seal_record(GAME_ID, chained(steps, rules, 2), SERVER_KEY, secret=secret)


def test_a_forks_moves_are_judged_if_its_record_is_whole():
    record = fork_of(game("smart,random"), 3)
    whole = analyze(record)
    assert whole.mistakes and not whole.skipped
    assert "could not be imagined" in analyze(as_seen_by(record, 1)).skipped[-1]


def test_a_seed_gives_one_result_and_a_betrayal_costs_what_it_gains_between_two():
    record = with_a_betrayal()
    found = analyze(record, seed=3, mistakes=False)
    assert found == analyze(record, seed=3, mistakes=False, processes=2)
    for each in found.betrayals:
        assert each.low <= each.cost <= each.high and each.cost == pytest.approx(
            each.gain, abs=0.001
        )


def test_it_says_what_there_was_no_time_for_and_refuses_a_live_game():
    record = game("smart,random")
    assert "no time for" in analyze(record, seconds=1e-9).skipped[0]
    with pytest.raises(RecordError, match="only once it is over"):
        analyze(Record(record.game_id, record.steps[:-1]))


def test_an_interval_is_students():
    assert Estimate.of([0, 0, 1, 1]) == pytest.approx((0.5, -0.35, 1.35), abs=0.08)


def test_the_commands_print_it(tmp_path):
    with_a_betrayal().write(path := tmp_path / "game.kifu")
    report = kifu("analyze", path, "--json").json
    assert {"step", "by_seat"} <= set(report["chances"][0]) and "mistakes" in report
    assert {"deal", "cost", "low", "high"} <= set(report["betrayals"][0])
    text = report["betrayals"][0]["text"]
    assert text in kifu("audit", path, "--analyze").out.partition("Estimates, not evidence")[2]
    for seen_by, is_told in (("all", True), ("public", False)):
        kifu("replay", path, "--analyze", "--as", seen_by, "--html", tmp_path / "page.html")
        assert (text in (tmp_path / "page.html").read_text()) == is_told


def test_the_server_analyses_a_game_only_once_it_is_over(tmp_path):
    with running(tmp_path / "games.db") as server, client_of(server) as client:
        _, players = seated(client, "rising-sun", options={"rounds": "1"})
        with pytest.raises(Refused, match="only once it is over"):
            players[0].analyze()
        play_on(players)
        assert players[0].analyze(seconds=1).chances
        assert not client.spectate(players[0].game_id).analyze().mistakes
