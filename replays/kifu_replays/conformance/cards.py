"""Hidden cards stay hidden: swap them within their pools, and no outsider can tell."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from functools import partial
from itertools import takewhile
from random import Random
from typing import Any, TypeVar

from kifu_domain.kit import BROUGHT, PUBLIC, Move, Rules, Table, Zone
from kifu_domain.kit.step import GONE, Step
from kifu_replays.conformance.play import is_move
from kifu_replays.conformance.storage import viewers
from kifu_replays.conformance.trials import Trial, blaming, require, sample, trials
from kifu_replays.conformance.twins import (
    Twins,
    cards_shown,
    discloses,
    sees,
    shows_other_cards,
    values_in,
)

V = TypeVar("V")

_SWAPS = 300  # in each round
_WINDOWS = (1, 4, 12)  # steps from a swap to the one sampled; the more, the fewer cards swap


def hidden_cards_stay_hidden(game: str, rounds: int = 1) -> int:
    """Swap the cards that a viewer has not seen by some later step: up to it, nothing differs."""
    played, random, compared = trials(game, rounds), Random(0), 0
    pools = _pooled_zones(played[0].rules)
    for zone in pools:
        require(zone.audience is not PUBLIC, f"{game}: the zone {zone} has a pool, and is public.")
    if not pools:
        return 0
    deals = [(trial, trial.steps[trial.start]) for trial in played]
    for trial, step in [*deals * 2, *sample(played, _SWAPS * rounds, is_move)]:
        confided_in = [seat for _, to in step.told for seat in to or ()]
        viewer = random.choice([*viewers(trial.end), *confided_in])
        first = max(trial.start, step.number + 1 - random.choice(_WINDOWS))
        window = trial.steps[first : step.number + 1]
        with blaming(trial.case, step.number):
            compared += _swap_and_play(trial, window, viewer, random)
    require(compared, f"{game}: no step could be compared with its hidden cards swapped.")
    return compared


def _pooled_zones(rules: Rules) -> list[Zone[Any, Any]]:
    return [var for var in rules.vars.values() if isinstance(var, Zone) and var.pool]


def _swap_and_play(trial: Trial, window: Sequence[Step], viewer: int, random: Random) -> int:
    window = list(takewhile(lambda step: not discloses(viewer, step), window[::-1]))[::-1]
    if not window:
        return 0
    real, twin = trial.before(window[0].number), trial.before(window[0].number, _Stacked)
    t = twin.table
    assert isinstance(t, _Stacked)
    t.pinned, t.random = set(_pinned(t, window, viewer)), random
    t.runs = {run for step in window for run in _runs_dealt(step)}
    pools = defaultdict(list)
    for zone in _pooled_zones(trial.rules):
        for key, held in t[zone].items():
            if not sees(viewer, zone, key, held):
                pools[zone.pool, key if zone.personal else None].append((zone, key))
    for places in pools.values():
        cards = iter(t.swapped([card for zone, key in places for card in t[zone][key]]))
        for zone, key in places:
            t.fill(zone, key, [next(cards) for _ in t[zone][key]])
    twins = Twins(real, twin, viewer, "cards that it cannot see are swapped")
    compared = twins.play(
        ((step, step.action) for step in window),
        partial(shows_other_cards, viewer),
    )
    return compared if t.swaps else 0


def _pinned(t: Table, window: Sequence[Step], viewer: int) -> Iterator[Any]:
    """Cards that must stay where they are: the viewer gets to see them, or they are referred to."""
    for step in window:
        yield from cards_shown(step, viewer)
        if isinstance(step.action, Move):
            yield from values_in(step.action)
    for var in t.rules.vars.values():
        if var.audience is not PUBLIC and not isinstance(var, Zone) and var is not BROUGHT:
            yield from values_in(tuple(t[var].values()))


def _runs(cards: Sequence[Any]) -> Iterator[tuple[Any, ...]]:
    return zip(cards, cards[1:], cards[2:], strict=False)


def _runs_dealt(step: Step) -> Iterator[tuple[Any, ...]]:
    for var, _, _, new in step.edits:
        if isinstance(var, Zone) and var.pool and new is not GONE:
            yield from _runs(new)


class _Stacked(Table):
    """A table whose shuffles come out otherwise too, since a card can be dealt straight from one.

    A shuffle is of a pool's cards if some run of three of them is found in the pool afterwards.
    """

    __slots__ = ("pinned", "random", "runs", "swaps")
    pinned: Collection[Any]
    random: Random
    runs: set[tuple[Any, ...]]

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.swaps = 0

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
