"""Answers that are too many to list, given by their limits: "2 of these 7"."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from kifu_domain.kit.datum import replace
from kifu_domain.kit.flow import Move
from kifu_domain.kit.text import counted


@dataclass(slots=True)
class Selection:
    """A set of moves: each copy of `template` whose `field` holds a legal choice of `items`.

    An item that is listed twice can be chosen twice. Equal items have equal weights and groups.
    """

    template: Move
    field: str
    items: Sequence[Any]
    least: int
    most: int
    label: Callable[[Any], str] = str
    ordered: bool = False  # whether the order of the chosen items means something
    weights: Sequence[int] | None = None  # by item; the chosen ones must add up to `need`
    need: int = 0
    groups: Sequence[Hashable] | None = None  # by item; at most one of each group is chosen

    def move(self, chosen: Sequence[Any]) -> Move:
        return replace(self.template, **{self.field: tuple(chosen)})

    def covers(self, move: Move) -> bool:
        """Whether a move is the template with some choice, legal or not."""
        return type(move) is type(self.template) and (
            replace(move, **{self.field: ()}) == self.template
        )

    def fault(self, move: Move) -> str:
        """What is wrong with the choice in a move that this covers, or nothing."""
        chosen = getattr(move, self.field)
        if not self.least <= len(chosen) <= self.most:
            span = f"{self.least} to " if self.least != self.most else ""
            return f"Choose {span}{counted(self.most, 'item')}, not {len(chosen)}."
        left = list(self.items)
        places = []
        for item in chosen:
            if item not in left:
                return "One of the chosen items is not on offer, or is chosen too often."
            places.append(left.index(item))
            left[places[-1]] = left  # nothing equals the list, so the place is used up
        if self.groups and len({self.groups[place] for place in places}) < len(places):
            return "Two of the chosen items exclude each other."
        if self.weights and (total := sum(self.weights[place] for place in places)) < self.need:
            return f"The chosen items give {total}, and {self.need} is needed."
        return ""

    def sample(self, random: Random) -> Move | None:
        """A random legal move, or None if the random order of items led to none."""
        places = list(range(len(self.items)))
        random.shuffle(places)
        if self.groups:
            places = list({self.groups[place]: place for place in places}.values())
        most = min(self.most, len(places))
        if most < self.least:
            return None
        size = random.randint(self.least, most)
        if self.weights:
            total = sum(self.weights[place] for place in places[:size])
            while total < self.need and size < most:
                total += self.weights[places[size]]
                size += 1
            if total < self.need:
                return None
        return self.move([self.items[place] for place in places[:size]])
