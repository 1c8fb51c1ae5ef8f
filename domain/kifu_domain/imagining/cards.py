"""The cards that a seat cannot see, and which of them could have changed places.

Each hidden card lies in a numbered slot, which goes from zone to zone as the card does. A *mix*
is a moment at which some slots could have exchanged their cards unseen: a shuffle, or lying
together in a rival's hand. Exchanging two cards at a mix that they share gives another history
that the seat cannot tell from this one, so every change here is made that way.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from random import Random
from typing import Any, NamedTuple

from kifu_domain.kit import OWNER, REFEREE, Var, Zone

Place = tuple[Zone[Any, Any], Any]  # a zone and a key
Pool = tuple[str, Any]  # a pool's name, and its key if it is personal


class Card(NamedTuple):
    """What a slot is supposed to hold."""

    value: Any
    mixes: int = 0  # a bit for each mix that it has been through, the earliest lowest
    dealt_from: Pool | None = None  # only while the seat has never seen it


Cards = dict[int, Card]  # by slot


def is_hidden(var: Var[Any, Any], key: Any, seat: int) -> bool:
    """Whether a value is kept from a seat. Deals, which have parties, are a case apart."""
    return var.audience is REFEREE or (var.audience is OWNER and key != seat)


def pool_of(zone: Zone[Any, Any], key: Any) -> Pool:
    return zone.pool or str(zone), key if zone.personal else None


def exchange(cards: Cards, one: int, other: int, mixes: int) -> None:
    """Exchange two slots' cards at the last of some mixes that they share."""
    first, second, until = cards[one], cards[other], (1 << mixes.bit_length()) - 1
    cards[one] = Card(second.value, second.mixes & until | first.mixes & ~until, second.dealt_from)
    cards[other] = Card(first.value, first.mixes & until | second.mixes & ~until, first.dealt_from)


class HiddenCards:
    """One guess at the cards in the zones that a seat cannot see."""

    def __init__(self) -> None:
        self.cards: Cards = {}  # a slot whose card has been shown stays here
        self.places: dict[Place, list[int]] = {}
        self.pools: dict[int, Pool] = {}  # by slot
        self.secret_decks: set[Pool] = set()  # whose cards are unknown, and not only their order
        self.seen: defaultdict[Pool, Counter[Any]] = defaultdict(Counter)
        self._mixes = 0

    def new_slot(self, card: Card) -> int:
        slot = len(self.cards)
        self.cards[slot] = card
        return slot

    def new_mix(self) -> int:
        self._mixes += 1
        return 1 << self._mixes

    def mix(self, slots: list[int], mix: int = 0) -> None:
        """Note that some slots went through a mix, which is a new one unless it is given."""
        mix, cards = mix or self.new_mix(), self.cards
        for slot in slots:
            value, mixes, dealt_from = cards[slot]
            cards[slot] = Card(value, mixes | mix, dealt_from)

    def slots(self) -> list[int]:
        """The slots that are hidden now, each zone's from the bottom."""
        return [slot for slots in self.places.values() for slot in slots]

    def show(self, slot: int) -> None:
        """Note that the seat has seen a slot's card. It is taken for a known copy if it can be."""
        cards, card = self.cards, self.cards[slot]
        if card.dealt_from is None:
            return
        for other in self.slots():
            known = cards[other]
            if known.dealt_from is None and known.value == card.value and known.mixes & card.mixes:
                exchange(cards, slot, other, known.mixes & card.mixes)
                return
        self.seen[card.dealt_from][card.value] += 1
        cards[slot] = Card(card.value, card.mixes)

    def pin(self, slot: int) -> None:
        """Note that the seat has seen a card that stays hidden, and so knows where it is."""
        self.show(slot)
        self.cards[slot] = Card(self.cards[slot].value)

    # Correcting the guess

    def with_card(self, cards: Cards, slot: int, value: Any) -> Iterator[Cards]:
        """Other guesses that fit all that was seen, and in which a slot holds some value."""
        peers = self._peers(slot)
        copies = [each for each in peers if cards[each].value == value and each != slot]
        for source in sorted(copies, key=lambda each: cards[each].dealt_from is not None):
            if moved := _route(cards, peers, source, slot):
                yield moved
        for source in (slot, *peers):
            could_be_any = cards[source].dealt_from in self.secret_decks
            if could_be_any and (moved := _route(cards, peers, source, slot)):
                yield moved | {slot: moved[slot]._replace(value=value)}
                return

    def with_card_anyhow(self, cards: Cards, slot: int, value: Any) -> Iterator[Cards]:
        """The same, for when an earlier card that was shown was taken for the wrong copy."""
        peers = self._peers(slot)
        copies = [each for each in peers if cards[each].value == value and each != slot]
        shown = [each for each in cards if cards[each].value == value and each not in peers]
        for source in copies:
            for earlier in shown:
                if freed := _route(cards, [*peers, earlier], source, earlier):
                    yield from self.with_card(freed, slot, value)
        for source in copies:
            one, other = cards[slot], cards[source]
            forced = {slot: one._replace(value=value), source: other._replace(value=one.value)}
            yield cards | forced

    def _peers(self, slot: int) -> list[int]:
        pool = self.pools[slot]
        return [each for each in self.slots() if self.pools[each] == pool]

    # Drawing anew

    def groups(self) -> list[list[int]]:
        """The hidden slots of each mix in order, without the mixes that add nothing."""
        members: defaultdict[int, list[int]] = defaultdict(list)
        for slot in self.slots():
            mixes = self.cards[slot].mixes
            while mixes:
                members[last := mixes.bit_length()].append(slot)
                mixes ^= 1 << last - 1
        groups: list[list[int]] = []
        last_group: dict[int, int] = {}
        for _, slots in sorted(members.items()):
            if len({last_group.get(slot, -1 - slot) for slot in slots}) > 1:
                last_group |= dict.fromkeys(slots, len(groups))
                groups.append(slots)
        return groups

    def unseen(self) -> Mapping[Pool, list[int]]:
        """By secret deck, the slots of its cards that the seat has never seen."""
        found: dict[Pool, list[int]] = {pool: [] for pool in self.secret_decks}
        for slot in self.slots():
            if (pool := self.cards[slot].dealt_from) and pool in found:
                found[pool].append(slot)
        return found


def shuffle(values: dict[int, Any], groups: list[list[int]], random: Random) -> None:
    """Shuffle the values of each group of slots, one group after another."""
    for slots in groups:
        mixed = sorted([values[slot] for slot in slots], key=lambda _: random.random())
        values.update(zip(slots, mixed, strict=True))


def _route(cards: Cards, peers: list[int], source: int, target: int) -> Cards | None:
    """The guess in which a card reached another slot through a series of mixes, if it can have."""
    moved = dict(cards)
    if source == target:
        return moved
    if shared := cards[source].mixes & cards[target].mixes:
        exchange(moved, source, target, shared)
        return moved
    # Search back in time. Each slot that is reached has the mix and the slot that lead onwards.
    onwards: dict[int, tuple[int, int]] = {}
    reached, earlier = [target], cards[target].mixes
    while earlier and source not in onwards:
        mix = 1 << earlier.bit_length() - 1
        via = next(slot for slot in reached if cards[slot].mixes & mix)
        for slot in peers:
            if cards[slot].mixes & mix and slot != target and slot not in onwards:
                onwards[slot] = mix, via
                reached.append(slot)
                earlier |= cards[slot].mixes
        earlier &= mix - 1
    if source not in onwards:
        return None
    while source != target:
        mix, via = onwards[source]
        exchange(moved, source, via, mix)
        source = via
    return moved
