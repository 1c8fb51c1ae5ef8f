"""The check of hidden cards: swap them within their pools, and no outsider can tell."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from functools import partial
from itertools import takewhile
from random import Random
from typing import Any, TypeVar

from kifu_domain.kit import BROUGHT, PUBLIC, Move, Rules, Table, Zone
from kifu_domain.kit.step import GONE, Step
from kifu_replays.conformance import harness, paired
from kifu_replays.conformance.harness import PlayedGame, played_games, require, viewers

V = TypeVar("V")

_SWAPS = 300  # in each round
_WINDOWS = (1, 4, 12)  # steps from a swap to the one sampled; the more, the fewer cards swap


def hidden_cards_stay_hidden(game: str, rounds: int = 1) -> int:
    """Swap the cards that a viewer has not seen by some later step: up to it, nothing differs."""
    all_played, random, compared = played_games(game, rounds), Random(0), 0
    pools = _pooled_zones(all_played[0].rules)
    for zone in pools:
        require(zone.audience is not PUBLIC, f"{game}: the zone {zone} has a pool, and is public.")
    if not pools:
        return 0
    deals = [(played, played.steps[played.start]) for played in all_played]
    for played, step in [*deals * 2, *harness.sample_moves(game, rounds, _SWAPS)]:
        confided_in = [seat for _, to in step.told for seat in to or ()]
        viewer = random.choice([*viewers(played.end), *confided_in])
        first = max(played.start, step.number + 1 - random.choice(_WINDOWS))
        window = played.steps[first : step.number + 1]
        with played.reporting(step.number):
            if pair := swap_and_play(played, window, viewer, random):
                compared += len(pair.taken)
    require(compared, f"{game}: no step could be compared with its hidden cards swapped.")
    return compared


def _pooled_zones(rules: Rules) -> list[Zone[Any, Any]]:
    return [var for var in rules.vars.values() if isinstance(var, Zone) and var.pool]


def swap_and_play(
    played: PlayedGame, window: Sequence[Step], viewer: int, random: Random
) -> paired.GamePair | None:
    """Some steps, taken beside a variant with hidden cards swapped, if any could be."""
    window = list(takewhile(lambda step: not paired.discloses(viewer, step), window[::-1]))[::-1]
    if not window:
        return None
    real, variant = played.before(window[0].number), played.before(window[0].number, _SwappingTable)
    t, zones = variant.table, _pooled_zones(played.rules)
    assert isinstance(t, _SwappingTable)
    t.pinned, t.random, t.swaps = set(_pinned(t, window, viewer)), random, 0
    dealt = (new for step in window for var, _, _, new in step.edits if var in zones)
    t.runs = {run for held in dealt if held is not GONE for run in _runs(held)}
    pools = defaultdict(list)
    for zone in zones:
        for key, held in t[zone].items():
            if not paired.sees(viewer, zone, key, held):
                pools[zone.pool, key if zone.personal else None].append((zone, key))
    for places in pools.values():
        cards = iter(t.swapped([card for zone, key in places for card in t[zone][key]]))
        for zone, key in places:
            t.fill(zone, key, [next(cards) for _ in t[zone][key]])
    pair = paired.GamePair(real, variant, viewer, "cards that it cannot see are swapped")
    script = ((step, step.action) for step in window)
    pair.play(script, partial(paired.shows_other_cards, viewer))
    return pair if t.swaps else None


def _pinned(t: Table, window: Sequence[Step], viewer: int) -> Iterator[Any]:
    """Cards that must stay where they are: the viewer gets to see them, or they are referred to."""
    for step in window:
        yield from paired.cards_shown(step, viewer)
        if isinstance(step.action, Move):
            yield from paired.values_in(step.action)
    for var in t.rules.vars.values():
        if var.audience is not PUBLIC and not isinstance(var, Zone) and var is not BROUGHT:
            yield from paired.values_in(tuple(t[var].values()))


def _runs(cards: Sequence[Any]) -> Iterator[tuple[Any, ...]]:
    return zip(cards, cards[1:], cards[2:], strict=False)


class _SwappingTable(Table):
    """A table whose shuffles come out otherwise too, since a card can be dealt straight from one.

    A shuffle is of a pool's cards if some run of three of them is found in the pool afterwards.
    """

    pinned: Collection[Any]
    random: Random
    runs: set[tuple[Any, ...]]
    swaps: int

    def swapped(self, cards: Sequence[V]) -> list[V]:
        loose = [card for card in cards if card not in self.pinned]
        self.random.shuffle(loose)
        order = [card if card in self.pinned else loose.pop() for card in cards]
        self.swaps += order != cards
        return order

    def shuffled(self, items: Any) -> list[Any]:
        order = super().shuffled(items)
        dealt = not self.runs.isdisjoint(_runs(order)) and not set(order) <= set(self.seats)
        return self.swapped(order) if dealt else order
