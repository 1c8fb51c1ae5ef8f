"""Positions from games between smart bots, to fit the win-chance model to and to test it on."""

from random import Random
from typing import NamedTuple

from kifu_catalog import games
from kifu_domain.bots import win_chances
from kifu_domain.kit import WAITING, Table
from kifu_sim.playout import Playout

POSITIONS = 16  # kept of each game, or up to twice as many


class Sample(NamedTuple):
    """Evenly spaced positions of one game, in order, and each seat's share of the win."""

    positions: list[Table]
    outcome: list[float]


def self_play(game: str, seed: int, slips: float = 0) -> Sample:
    """One game, in which a share `slips` of the moves are random. Half of all have two seats."""
    rules, random = games.find(game), Random(seed)
    counts = rules.seat_counts
    seats = counts[0] if seed % 2 else random.choice(counts[1:3] or counts)
    bots = [rules.smart_bot(random.getrandbits(32)) for _ in range(seats)]
    playout = Playout(rules, games.content_of(rules), bots, seed)
    t, gap = playout.table, 1
    positions: list[Table] = []
    offset = random.getrandbits(16)
    while t[WAITING]:
        if (t.step + offset) % gap == 0:
            positions.append(t.clone())
        if len(positions) == 2 * POSITIONS:
            gap *= 2
            positions = [each for each in positions if (each.step + offset) % gap == 0]
        seat = min(t[WAITING])
        prompt = playout.referee.prompt(seat)
        assert prompt is not None
        slipped = random.random() < slips
        playout.act(seat, prompt.sample(random) if slipped else bots[seat].choose(prompt))
    return Sample(positions, win_chances(t))
