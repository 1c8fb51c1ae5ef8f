"""A game that is nothing but a pack, with a field of every shape."""

from __future__ import annotations

import csv
import io
from typing import Annotated, Literal

import pytest
from msgspec import Meta

from kifu_catalog import games, packs
from kifu_domain.kit import Datum, Fault, Rules, State, suggestion


class Price(Datum, frozen=True):
    gold: int = 0
    life: int = 0


class Effect(Datum, frozen=True):
    pass


class Gain(Effect, frozen=True):
    price: Price


class Draw(Effect, frozen=True):
    cards: Annotated[int, Meta(ge=1, le=5)]


class EndTurn(Effect, frozen=True):
    pass


class Has(Datum, frozen=True):
    kind: Literal["beast", "old_relic"]


class Named(Datum, frozen=True):
    name: str


class When(Effect, frozen=True):
    test: Has | Named
    then: tuple[Effect, ...] = ()


class Card(Datum, frozen=True):
    name: str
    kind: Literal["beast", "old_relic"]
    points: Annotated[int, Meta(ge=-3, le=2000)] = 0
    unique: bool = False
    cost: Price = Price()
    effects: tuple[Effect, ...] = ()
    friends: tuple[str, ...] = ()
    limit: int | None = None


class Place(Datum, frozen=True):
    name: str
    tolls: tuple[int, ...] = (1,)


class Zoo(Datum, frozen=True):
    name: str
    cards: tuple[Card, ...]
    places: tuple[Place, ...] = ()
    rounds: int = 3
    prizes: tuple[int, ...] = ()


class Menagerie(Rules):
    name, title, summary = "menagerie", "Menagerie", "Cards and no play."
    seat_counts, state, content_type = range(2, 3), State(), Zoo

    def check_content(self, content):
        names = [card.name for card in content.cards]
        for row, card in enumerate(content.cards):
            for friend in card.friends:
                if friend not in names:
                    yield Fault("cards", row, f"No card is {friend}.{suggestion(friend, names)}")
        if len(names) < 2:
            yield Fault("cards", None, "A pack needs 2 cards.")
        if content.rounds < 1:
            yield Fault("rounds", None, "A game needs a round.")


RULES = Menagerie()
MANIFEST = 'game = "menagerie"\nname = "Zoo"\n'
ROWS = [
    ["name", "kind", "points", "unique", "cost", "effects", "friends", "limit"],
    ["Café Cat", "beast", "2", "yes", "gold=1, life=2", "draw(2); end_turn", "Owl's Urn", ""],
    ["Owl's Urn", "old_relic", "-1", "", "", 'when(named("Cat, big"), [gain(price(1))])', "", "4"],
]
CAT = Card("Café Cat", "beast", 2, True, Price(1, 2), (Draw(2), EndTurn()), ("Owl's Urn",))
URN = Card(
    "Owl's Urn", "old_relic", -1, effects=(When(Named("Cat, big"), (Gain(Price(1)),)),), limit=4
)
ZOO = Zoo("Zoo", (CAT, URN))


def saved(rows=ROWS, **dialect):
    """Rows as a spreadsheet writes them."""
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def with_cell(column, text, row=1):
    rows = [list(each) for each in ROWS]
    rows[row][ROWS[0].index(column)] = text
    return saved(rows)


def faults_of(path):
    with pytest.raises(packs.PackError) as raised:
        games.read_pack(path)
    return [str(fault) for fault in raised.value.faults]
