"""What a pack holds: the rows of its map, its homes and its laws (RS-3, RS-16)."""

from typing import Annotated

from msgspec import Meta

from kifu_domain.games.rising_sun.content.effects import Effect
from kifu_domain.games.rising_sun.content.names import Clan
from kifu_domain.kit import Datum

Name = Annotated[str, Meta(min_length=1, max_length=24)]
Coordinate = Annotated[int, Meta(ge=0, le=11)]


class Law(Datum, frozen=True):
    """A row of laws.csv: what an Emperor can enact for one round (RS-14)."""

    name: Name
    effects: Annotated[tuple[Effect, ...], Meta(min_length=1, max_length=4)]

    def text(self) -> str:
        return " ".join(effect.text() for effect in self.effects)


class Region(Datum, frozen=True):
    """A region of the map, at column `x` and row `y`. It is coastal if it lies on a sea."""

    name: Annotated[str, Meta(min_length=1, max_length=12)]
    worth: Annotated[int, Meta(ge=1, le=4)]
    x: Coordinate
    y: Coordinate
    borders: tuple[str, ...] = ()
    seas: Annotated[tuple[Name, ...], Meta(max_length=4)] = ()

    def adjoins(self, other: "Region") -> bool:
        """Whether the two share a land border, whichever of them lists it."""
        return other.name in self.borders or self.name in other.borders


class Home(Datum, frozen=True):
    """Where a clan starts. Its ship lies in the `harbor`."""

    clan: Clan
    region: str
    harbor: str


class Pack(Datum, frozen=True):
    """The map and the laws that a table plays with (RS-3, RS-16)."""

    name: str
    regions: tuple[Region, ...]
    homes: tuple[Home, ...]
    laws: tuple[Law, ...]
