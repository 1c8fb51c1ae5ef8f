"""What a pack holds: a map, the clans' homes, and laws made of typed effects (RS-3, RS-16)."""

from typing import Annotated, Literal

from msgspec import Meta

from kifu_domain.games.rising_sun.state import Clan, Weapon
from kifu_domain.kit import Datum

Name = Annotated[str, Meta(min_length=1, max_length=24)]
Place = Annotated[int, Meta(ge=0, le=11)]
Card = Annotated[int, Meta(ge=1, le=5)]
Change = Annotated[int, Meta(ge=-2, le=2)]

Ware = Literal["samurai", "ship", "god", "joining"]
Source = Literal["defender", "declarer", "supporter", "samurai", "ship", "leader"]
Merit = Literal["region_with_ship", "region_with_samurai", "battle_won"]

_WARES = {
    "samurai": "A samurai",
    "ship": "A ship",
    "god": "Calling a god",
    "joining": "Joining a battle",
}
_SOURCES = {
    "defender": "as the defender",
    "declarer": "as the declarer",
    "supporter": "for each of its supporters",
    "samurai": "for each of its samurai in the region",
    "ship": "for each of its ships in the region",
    "leader": "if its leader is in the region",
}
_MERITS = {
    "region_with_ship": "region that it controls with a ship",
    "region_with_samurai": "region that it controls with a samurai",
    "battle_won": "battle that it won this round",
}


class Effect(Datum, frozen=True):
    """One change that a law makes."""

    def text(self) -> str:
        raise NotImplementedError


class Price(Effect, frozen=True):
    of: Ware
    change: Change

    def text(self) -> str:
        way = "more" if self.change > 0 else "less"
        return f"{_WARES[self.of]} costs {abs(self.change)} {way}."


class BuyBoth(Effect, frozen=True):
    def text(self) -> str:
        return "Buy may take both a samurai and a ship."


class CardValue(Effect, frozen=True):
    card: Card
    counts_as: Card

    def text(self) -> str:
        return f"A bushido {self.card} counts as {self.counts_as}."


class Strength(Effect, frozen=True):
    source: Source
    change: Change

    def text(self) -> str:
        return f"A fighter gets {self.change:+} {_SOURCES[self.source]}."


class WeaponStrength(Effect, frozen=True):
    weapon: Weapon
    change: Change

    def text(self) -> str:
        return f"Each {self.weapon.title()} gives a further {self.change:+}."


class Honor(Effect, frozen=True):
    per: Merit
    amount: Annotated[int, Meta(ge=1, le=3)]

    def text(self) -> str:
        return f"As the round ends, a clan gains {self.amount} honor for each {_MERITS[self.per]}."


class Law(Datum, frozen=True):
    name: Name
    effects: Annotated[tuple[Effect, ...], Meta(min_length=1, max_length=4)]

    def text(self) -> str:
        return " ".join(effect.text() for effect in self.effects)


class Region(Datum, frozen=True):
    """A region that lies on a sea is coastal. `x` and `y` are its column and row on the map."""

    name: Annotated[str, Meta(min_length=1, max_length=12)]
    worth: Annotated[int, Meta(ge=1, le=4)]
    x: Place
    y: Place
    borders: tuple[str, ...] = ()
    seas: Annotated[tuple[Name, ...], Meta(max_length=4)] = ()


class Home(Datum, frozen=True):
    """Where a clan starts. Its ship lies in the `harbor`."""

    clan: Clan
    region: str
    harbor: str


class Pack(Datum, frozen=True):
    name: str
    regions: tuple[Region, ...]
    homes: tuple[Home, ...]
    laws: tuple[Law, ...]
