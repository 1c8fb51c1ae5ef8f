"""Walking a selection one pick at a time."""

from dataclasses import dataclass
from typing import Any

from kifu_domain.kit import Move, Refusal, Selection


@dataclass(frozen=True)
class PartialMove:
    """The picks made so far towards an answer such as "3 of these 5 cards". None is a dead end.

    >>> from kifu_sim import Game
    >>> game = Game("lacrimosa", seats=2, seed=1)
    >>> plan = game.selection()
    >>> while plan.move is None:
    ...     plan = plan.pick(plan.options[-1])
    >>> len(plan.picked), plan.options
    (3, [])
    >>> game.act(plan.move)
    """

    selection: Selection
    picked: tuple[Any, ...] = ()

    @property
    def move(self) -> Move | None:
        """The move that stops here, if that is legal."""
        move = self.selection.move(self.picked)
        return None if self.selection.fault(move) else move

    @property
    def options(self) -> list[Any]:
        """The different items that can be picked next, and still lead to a legal move."""
        items = self.selection.items
        offered = dict.fromkeys(items[place] for place in self._free(self.picked))
        return [item for item in offered if self._can_finish((*self.picked, item))]

    def pick(self, item: Any) -> "PartialMove":
        """The partial move with one more item. This one stays as it is."""
        if item not in self.options:
            raise Refusal(f"{repr(item)[:80]} is not one of the items that can be picked next.")
        return PartialMove(self.selection, (*self.picked, item))

    def _free(self, picked: tuple[Any, ...]) -> list[int]:
        """The places of the items that some picks leave on offer."""
        items, groups = self.selection.items, self.selection.groups
        free = list(range(len(items)))
        for item in picked:
            free.remove(taken := next(place for place in free if items[place] == item))
            if groups:
                free = [place for place in free if groups[place] != groups[taken]]
        return free

    def _can_finish(self, picked: tuple[Any, ...]) -> bool:
        limits = self.selection
        weights = limits.weights or [0] * len(limits.items)
        by_weight = sorted(self._free(picked), key=weights.__getitem__)
        heaviest = {limits.groups[at] if limits.groups else at: weights[at] for at in by_weight}
        room = limits.most - len(picked)
        best = sorted(heaviest.values(), reverse=True)[:room]
        total = sum(best) + sum(weights[limits.items.index(item)] for item in picked)
        is_enough = not limits.weights or total >= limits.need
        return room >= 0 and len(picked) + len(best) >= limits.least and is_enough
