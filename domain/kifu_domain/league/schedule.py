"""Planning a season: who meets whom in each round, in which seat, and who sits out."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations, permutations
from random import Random

from kifu_domain.kit import counted, invalid
from kifu_domain.league.values import Pairing

MAX_ROUNDS = 100
_SWAPS_IN_ALL = 60_000  # that are tried, which bounds the time for any roster
_MOST_PERMUTED = 5  # seats; a larger table is only rotated


def table_sizes(members: int, seats: int, least: int) -> list[int]:
    """Tables for a round. Some are one seat short if that lets everyone play.

    >>> table_sizes(7, 4, 2), table_sizes(5, 4, 2), table_sizes(7, 2, 2)
    ([4, 3], [4], [2, 2, 2])
    """
    tables = -(-members // seats)
    size, larger = divmod(members, tables)
    if size >= max(least, seats - 1):
        return [size + 1] * larger + [size] * (tables - larger)
    return [seats] * (members // seats)


def schedule(
    members: Sequence[str], seats: int, least: int, rounds: int, random: Random
) -> tuple[Pairing, ...]:
    """A season's rounds. With `rounds` 0: one for each seat, and more until everyone has met."""
    if len(members) < seats:
        have = counted(len(members), "regular member")
        raise invalid(f"A table of {seats} needs {seats} members, and the league has {have}.")
    if rounds > MAX_ROUNDS:
        raise invalid(f"A season has at most {MAX_ROUNDS} rounds.")
    expected = rounds or min(MAX_ROUNDS, 2 * len(members))
    planner = _Planner(len(members), random, min(50 * len(members), _SWAPS_IN_ALL // expected))
    sizes, planned = table_sizes(len(members), seats, least), list[Pairing]()
    while len(planned) < (rounds or MAX_ROUNDS):
        tables, byes = planner.next_round(sizes)
        named = tuple(tuple(members[each] for each in table) for table in tables)
        planned.append(Pairing(named, tuple(members[each] for each in sorted(byes))))
        if not rounds and len(planned) >= seats and planner.have_all_met():
            break
    return tuple(planned)


class _Planner:
    """Plans each round to even out the byes, meetings and seats of the rounds before it."""

    def __init__(self, members: int, random: Random, swaps: int) -> None:
        self._members, self._random, self._swaps = range(members), random, swaps
        self._met = [[0] * members for _ in self._members]
        self._byes, self._sat = Counter[int](), Counter[tuple[int, int]]()

    def have_all_met(self) -> bool:
        return all(self._met[one][other] for one, other in combinations(self._members, 2))

    def next_round(self, sizes: Sequence[int]) -> tuple[list[Sequence[int]], list[int]]:
        order = self._random.sample(self._members, len(self._members))
        order.sort(key=lambda member: -self._byes[member])
        playing, byes = order[: sum(sizes)], order[sum(sizes) :]
        self._random.shuffle(playing)
        tables = [[playing.pop() for _ in range(size)] for size in sizes]
        for _ in range(self._swaps if len(tables) > 1 else 0):
            self._try_swap(*self._random.sample(tables, 2))
        seated = [self._best_seating(table) for table in tables]
        self._byes.update(byes)
        for table in seated:
            self._sat.update(enumerate(table))
            for one, other in permutations(table, 2):
                self._met[one][other] += 1
        return seated, byes

    def _try_swap(self, first: list[int], second: list[int]) -> None:
        one = first.pop(self._random.randrange(len(first)))
        other = second.pop(self._random.randrange(len(second)))
        now = self._cost(one, first) + self._cost(other, second)
        if self._cost(other, first) + self._cost(one, second) <= now:
            one, other = other, one
        first.append(one)
        second.append(other)

    def _cost(self, member: int, rivals: Sequence[int]) -> int:
        """Each further meeting of a pair costs twice the one before."""
        return sum(1 << self._met[member][rival] for rival in rivals)

    def _best_seating(self, table: list[int]) -> Sequence[int]:
        orders: list[Sequence[int]] = [table[at:] + table[:at] for at in range(len(table))]
        if len(table) <= _MOST_PERMUTED:
            orders = list(permutations(table))
        return min(orders, key=lambda order: sum(1 << self._sat[each] for each in enumerate(order)))
