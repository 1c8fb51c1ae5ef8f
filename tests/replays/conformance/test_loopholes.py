"""The search for loopholes finds those of version 1, and one that is planted."""

import pytest

from kifu_domain.deals.judging.judge import Judge
from kifu_replays.conformance import Failure, loopholes


def test_the_search_finds_the_release_and_the_reward_loopholes_of_version_1():
    wanted = {(loopholes.UNPAID, ("release",)), (loopholes.OVERPAID, ("betray",))}
    for found in loopholes.Search("rising-sun", version=1).loopholes():
        wanted.discard((found.wrong, found.tricks))
        if not wanted:
            break
    assert not wanted


def test_the_search_finds_the_release_loophole_in_a_game_with_no_coins():
    found = next(loopholes.Search("lacrimosa", rounds=3, version=1).loopholes())
    assert found.wrong == loopholes.UNPAID and "release" in found.tricks


def test_a_judge_that_excuses_a_seat_for_resigning_fails_the_check(monkeypatch):
    end = Judge.end

    def forgiving(judge, number, verdict, *more):
        gone = judge.t.resigned(judge.deal.terms[number - 1].debtor)
        end(judge, number, "excused" if gone else verdict, *more)

    monkeypatch.setattr(Judge, "end", forgiving)
    with pytest.raises(Failure, match=r"seed \d+, step \d+: .* did its part.* resign at moment"):
        loopholes.deals_have_no_loopholes("rising-sun")
