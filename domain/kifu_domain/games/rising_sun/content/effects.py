"""What laws do, as data, with the text that is printed for each (RS-16)."""

from typing import Annotated, Literal

from msgspec import Meta

from kifu_domain import kit
from kifu_domain.games.rising_sun.content.names import Weapon

Card = Annotated[int, Meta(ge=1, le=5)]
Change = Annotated[int, Meta(ge=-2, le=2)]

Purchase = Literal["samurai", "ship", "god", "joining"]
StrengthSource = Literal["defender", "declarer", "supporter", "samurai", "ship", "leader"]
HonorSource = Literal["region_with_ship", "region_with_samurai", "battle_won"]

_PURCHASES = {
    "samurai": "A samurai",
    "ship": "A ship",
    "god": "Calling a god",
    "joining": "Joining a battle",
}
_STRENGTH_SOURCES = {
    "defender": "as the defender",
    "declarer": "as the declarer",
    "supporter": "for each of its supporters",
    "samurai": "for each of its samurai in the region",
    "ship": "for each of its ships in the region",
    "leader": "if its leader is in the region",
}
_HONOR_SOURCES = {
    "region_with_ship": "region that it controls with a ship",
    "region_with_samurai": "region that it controls with a samurai",
    "battle_won": "battle that it won this round",
}


class Effect(kit.Effect, frozen=True):
    """One change that a law makes."""


class Price(Effect, frozen=True):
    """A change to what a piece, a god or joining a battle costs."""

    of: Purchase
    change: Change

    def text(self) -> str:
        way = "more" if self.change > 0 else "less"
        return f"{_PURCHASES[self.of]} costs {abs(self.change)} {way}."


class BuyBoth(Effect, frozen=True):
    """Leave to buy a samurai and a ship with one mandate (RS-17)."""

    def text(self) -> str:
        return "Buy may take both a samurai and a ship."


class CardValue(Effect, frozen=True):
    """A new value for one bushido card, for totals, ties and the Spear alike (RS-30)."""

    card: Card
    counts_as: Card

    def text(self) -> str:
        return f"A bushido {self.card} counts as {self.counts_as}."


class Strength(Effect, frozen=True):
    """A change to a fighter's total, once for each of its `source` in the battle."""

    source: StrengthSource
    change: Change

    def text(self) -> str:
        return f"A fighter gets {self.change:+} {_STRENGTH_SOURCES[self.source]}."


class WeaponStrength(Effect, frozen=True):
    """A change to what every weapon of one kind adds (RS-28)."""

    weapon: Weapon
    change: Change

    def text(self) -> str:
        return f"Each {self.weapon.title()} gives a further {self.change:+}."


class Honor(Effect, frozen=True):
    """Honor that every clan earns for each `per` as the round ends."""

    per: HonorSource
    amount: Annotated[int, Meta(ge=1, le=3)]

    def text(self) -> str:
        source = _HONOR_SOURCES[self.per]
        return f"As the round ends, a clan gains {self.amount} honor for each {source}."
