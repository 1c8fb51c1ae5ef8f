from collections import Counter
from itertools import combinations
from random import Random

import pytest

from kifu_sim.ratings import Ratings
from kifu_sim.runner import GameResult
from kifu_sim.schedule import Schedule


@pytest.mark.parametrize(("bots", "seats"), [("abcd", 2), ("abcde", 3), ("ab", 3), ("abc", 5)])
def test_a_cycle_has_every_pair_as_often_and_every_bot_in_every_seat(bots, seats):
    schedule = Schedule(bots, seats)
    for first in (0, schedule.cycle):
        games = [schedule.game(first + number) for number in range(schedule.cycle)]
        met = Counter(pair for _, seated in games for pair in combinations(sorted({*seated}), 2))
        sat = Counter(place for _, seated in games for place in enumerate(seated))
        assert set(met) == set(combinations(bots, 2)) and len(set(met.values())) == 1
        assert len(sat) == len(bots) * seats and len(set(sat.values())) == 1
        assert set(Counter(number for number, _ in games).values()) == {seats}


def rated(true, seats, games, random):
    schedule, ratings = Schedule(list(true), seats), Ratings()
    for number in range(games):
        seed, bots = schedule.game(number)
        winners = random.choices(range(seats), [10 ** (true[bot] / 400) for bot in bots])
        ratings.add(GameResult(1, "points", tuple(winners), bots, [], {}, seed))
    return ratings.table()


@pytest.mark.parametrize("seats", [2, 4])
def test_ratings_find_the_true_strengths(seats):
    true = {"a": 1700, "b": 1500, "c": 1300}
    rows = rated(true, seats, 2400, Random(1))
    assert [row.name for row in rows] == ["a", "b", "c"]
    assert all(abs(row.rating - true[row.name]) < 30 and row.high - row.low < 60 for row in rows)


def test_most_intervals_hold_the_truth():
    random = Random(1)
    firsts = [min(rated({"a": 1550, "b": 1450}, 2, 60, random)) for _ in range(40)]
    assert sum(row.low <= 1550 <= row.high for row in firsts) >= 35


def test_a_bot_that_never_loses_has_a_finite_rating_and_a_wide_interval():
    best, worst = rated({"a": 9000, "b": 0}, 2, 10, Random(1))
    assert (best.games, best.wins, worst.wins) == (10, 10, 0)
    assert 1500 < best.low < best.rating < best.high - 100 < 5000
