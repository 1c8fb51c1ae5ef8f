"""Schedules, the League aggregate, and standings."""

from collections import Counter
from datetime import timedelta
from itertools import combinations
from random import Random

import pytest

from kifu_domain.kit import Refusal
from kifu_domain.league.league import League
from kifu_domain.league.schedule import schedule
from kifu_domain.league.standings import Ratings, standings
from kifu_domain.league.values import Ending, Pairing, Result


@pytest.mark.parametrize("seats", [2, 3, 4, 5])
@pytest.mark.parametrize("size", [5, 7, 8, 13])
def test_everyone_meets_everyone_and_byes_go_round(size, seats):
    names = [f"P{at}" for at in range(size)]
    rounds = schedule(names, seats, 2, 0, Random(1))
    for each in rounds:
        assert sorted([*each.byes, *(name for t in each.tables for name in t)]) == sorted(names)
        assert all(max(2, seats - 1) <= len(table) <= seats for table in each.tables)
    tables = [table for each in rounds for table in each.tables]
    met = {frozenset(pair) for table in tables for pair in combinations(table, 2)}
    assert len(met) == size * (size - 1) // 2
    byes = Counter(name for each in rounds for name in each.byes)
    assert max(byes[name] for name in names) - min(byes[name] for name in names) <= 1


def test_four_members_have_each_seat_once_in_four_rounds():
    rounds = schedule("abcd", 4, 2, 4, Random(1))
    assert len({place for each in rounds for place in enumerate(each.tables[0])}) == 16


def league_of(*rounds):
    league = League.create("Test", "secret", b"organiser")
    league.add_members("ABCDE")
    league.start_season("game", {}, timedelta(days=1), rounds)
    return league


def end(league, *results):
    table = league.tables_to_make()[0]
    league.note_table(table.fixture, str(table.fixture))
    league.end_table(table.game_id, Ending("finished", 9, results))
    return table


def test_points_are_shared_by_equals_and_the_absent_get_none():
    league = league_of(Pairing((tuple("ABCD"),), ("E",)))
    end(
        league,
        Result("A", 0, 1, absent=True),
        Result("B", 1, 2),
        Result("C", 2, 2, penalty=1),
        Result("D", 3, 4),
    )
    ratings = Ratings()
    ratings.add(league.season)
    rows = {s.member: s for s in standings(league.seasons, ratings, lambda _, r: r.terms)}
    assert {name: (row.place, row.points) for name, row in rows.items()} == {
        "B": (1, 1.5),
        "E": (1, 1.5),
        "C": (3, 0.5),
        "D": (4, 0),
        "A": (4, 0),
    }
    assert rows["A"].rating < rows["D"].rating < rows["B"].rating == rows["C"].rating


def test_a_command_given_again_changes_nothing():
    league = league_of(Pairing((tuple("ABCD"),)), Pairing((tuple("DCBA"),)))
    table = end(league, Result("A", 0, 1))
    league.substitute("a", "e")
    assert len(league.season.started_rounds) == 2 and league.tables[1].members[3] == "E"
    league.collect_events()
    league.add_members(["a", "B"])
    league.note_table(table.fixture, "another")
    league.end_table(table.game_id, table.ending)
    league.end_table(table.game_id, Ending("void", 8))  # from a server that is behind
    league.start_round(2)
    league.substitute("A", "E")
    assert not league.collect_events()


@pytest.mark.parametrize(
    ("command", "problem"),
    [
        (lambda it: it.add_members(["Zed", "ZED "]), "listed twice"),
        (lambda it: it.add_members(["Zed", "organiser"]), "arbiter's name"),
        (lambda it: it.add_members(["Z\x1b[2J"]), "printable"),
        (lambda it: it.add_members(map(str, range(10**9))), "at most 256"),
        (lambda it: it.substitute("A", "B"), "has or had a seat"),
        (lambda it: it.start_round(3), "no round 3"),
        (lambda it: it.start_season("game", {}, timedelta(1), []), "still being played"),
    ],
)
def test_a_refused_command_changes_nothing(command, problem):
    league = league_of(Pairing((tuple("ABCD"),)))
    league.collect_events()
    with pytest.raises(Refusal, match=problem):
        command(league)
    assert not league.collect_events()
