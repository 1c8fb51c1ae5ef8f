"""Following hidden cards from zone to zone through the edits of one step."""

from collections import Counter, defaultdict
from typing import Any

from msgspec.structs import astuple

from kifu_domain.imagining.cards import Card, HiddenCards, Place, is_hidden, pool_of
from kifu_domain.imagining.trial import Shuffle, Trial, leaves
from kifu_domain.kit import OWNER, Fact, Move, Zone
from kifu_domain.kit.step import GONE, SeenStep, Splice, splice


class Tracker:
    """Moves the slots as a trial moved the cards, and notes what the seat learns of them."""

    def __init__(self, hidden: HiddenCards, step: SeenStep, trial: Trial, is_set_up: bool) -> None:
        self._hidden, self._step, self._trial, self._is_set_up = hidden, step, trial, is_set_up
        self.chosen: list[int] = []  # the slots that left the zones of the seat that acted
        # By value, the slots that have left a zone and reached none. None came from a seen zone.
        self._lifted: defaultdict[Any, list[int | None]] = defaultdict(list)
        self._early: list[int] = []  # slots for cards that were put down before they were lifted
        self._shown_early: list[Any] = []  # the cards that were so put down in seen zones
        self._shown: list[int] = []
        self._named = Counter(leaves(step.action) if isinstance(step.action, Move) else ())
        self._shuffles = [each for each in trial.chance if isinstance(each, Shuffle)]
        self._undealt = [Counter(each.order) for each in self._shuffles]
        self._mixes: dict[int, int] = {}  # by shuffle

    def follow(self) -> None:
        hidden, trial = self._hidden, self._trial
        looks = [(after, fact) for after, fact in trial.facts if fact.discloses]
        for at, (var, key, old, new) in enumerate(trial.edits):
            while looks and looks[0][0] <= at:
                self._look(looks.pop(0)[1])
            if isinstance(var, Zone):
                self._edit(at, (var, key), () if old is GONE else old, () if new is GONE else new)
        for _, fact in looks:
            self._look(fact)
        for value in self._shown_early:
            self._show(value)
        for slot in () if self._is_set_up else self._early:
            card = hidden.cards[slot]
            if (lifted := self._lifted[card.value]) and (source := lifted.pop()) is not None:
                _, mixes, dealt_from = hidden.cards[source]
                hidden.cards[slot] = Card(card.value, card.mixes | mixes, dealt_from)
                hidden.cards[source] = Card(card.value)
        left = [slot for slots in self._lifted.values() for slot in slots if slot is not None]
        for slot in self._shown + left:
            hidden.show(slot)

    def _edit(self, at: int, place: Place, old: tuple[Any, ...], new: tuple[Any, ...]) -> None:
        hidden, (zone, key), change = self._hidden, place, _change(old, new)
        span = slice(change.at, change.at + change.cut)
        if not is_hidden(zone, key, self._step.viewer):
            for value in (Counter(old[span]) - Counter(change.items)).elements():
                self._lifted[value].append(None)
            for value in (Counter(change.items) - Counter(old[span])).elements():
                if not self._show(value):
                    self._shown_early.append(value)
            return
        slots = hidden.places.setdefault(place, [])
        lifted = slots[span]
        for slot in lifted:
            self._lifted[hidden.cards[slot].value].append(slot)
        slots[span] = placed = self._put_down(at, place, change.items)
        if zone.audience is not OWNER:
            return
        if key == self._step.seat:
            self._choose([slot for slot in lifted if slot not in placed])
        if len(slots) > 1 and not set(placed) <= set(lifted):
            hidden.mix(slots)

    def _show(self, value: Any) -> bool:
        """Take a lifted card for one that was put in a seen zone. Say whether there was one."""
        if not self._lifted[value]:
            return False
        if (slot := self._lifted[value].pop()) is not None:
            self._shown.append(slot)
        return True

    def _choose(self, slots: list[int]) -> None:
        """A card that an open move names is known, even if it goes to another hidden zone."""
        self.chosen += slots
        for slot in slots:
            if self._named[value := self._hidden.cards[slot].value] > 0:
                self._named[value] -= 1
                self._hidden.pin(slot)

    def _put_down(self, at: int, place: Place, values: tuple[Any, ...]) -> list[int]:
        hidden, pool, slots, any_new = self._hidden, pool_of(*place), [], False
        for value in values:
            was_lifted = bool(self._lifted[value])
            slot = self._lifted[value].pop() if was_lifted else None
            if slot is None:
                any_new = True
                is_dealt = self._is_set_up and not was_lifted
                slot = hidden.new_slot(Card(value, 0, pool if is_dealt else None))
                if not was_lifted:
                    self._early.append(slot)
            if place[0].pool or slot not in hidden.pools:
                hidden.pools[slot] = pool
            slots.append(slot)
        for number, shuffle in reversed(list(enumerate(self._shuffles if values else ()))):
            from_it = shuffle.after <= at and (any_new or len(values) == len(shuffle.order))
            if from_it and Counter(values) <= self._undealt[number]:
                self._undealt[number] -= Counter(values)
                self._mixes[number] = self._mixes.get(number) or hidden.new_mix()
                hidden.mix(slots, self._mixes[number])
                break
        return slots

    def _look(self, fact: Fact) -> None:
        """Pin the cards that a fact lists, in the hidden zone that has them on top."""
        hidden, fields = self._hidden, astuple(fact)
        for listed in (Counter(each) for each in fields if isinstance(each, tuple) and each):
            size = listed.total()
            places = [
                place
                for place, slots in hidden.places.items()
                if Counter(hidden.cards[slot].value for slot in slots[-size:]) == listed
            ]
            if places:
                place = max(places, key=lambda p: (p[1] in fields, len(hidden.places[p]) == size))
                for slot in hidden.places[place][-size:]:
                    hidden.pin(slot)
                if place[0].audience is OWNER:
                    hidden.mix(hidden.places[place])


def _change(old: tuple[Any, ...], new: tuple[Any, ...]) -> Splice:
    if old and new[: len(old)] != old and new[-len(old) :] == old:
        return Splice(0, 0, new[: -len(old)])
    change = splice(old, new)
    return change if type(change) is Splice else Splice(0, len(old), new)
