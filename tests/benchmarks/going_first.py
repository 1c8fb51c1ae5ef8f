"""Wins by place in the first turn order, as multiples of a fair share, between smart bots."""

from collections import Counter

from kifu_catalog import games
from kifu_domain.kit import RESULT, ROUND
from kifu_sim.playout import Playout

# Each game, its options, the numbers of seats, and how many games are played at each.
SETTINGS = (
    ("res-arcana", {"first_player": "by-lot"}, (2, 3, 4, 5), 500),
    ("res-arcana", {}, (2, 3, 4), 300),
    ("rising-sun", {}, (2, 4), 500),
    ("l5r", {}, (2,), 300),
)


def shares(name, seats, options, count):
    rules, wins = games.find(name), Counter()
    for seed in range(count):
        bots = [rules.smart_bot(seed * 10 + seat) for seat in range(seats)]
        play = Playout(rules, games.content_of(rules), bots, seed, options)
        t, first = play.table, None
        for _ in play.steps():
            if first is None and t.value(ROUND):
                first = t["first"][None]
        for seat in (winners := t.value(RESULT).winners):
            wins[(seat - first) % seats] += seats / len(winners) / count
    return [round(wins[place], 2) for place in range(seats)]


def measure():
    return {
        f"{name} {options or ''} {seats} seats": shares(name, seats, options, count)
        for name, options, seat_counts, count in SETTINGS
        for seats in seat_counts
    }
