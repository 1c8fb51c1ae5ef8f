"""Amounts of the five things that a mage gains and pays."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import astuple

from kifu_domain.kit import Datum, listed

MOST_POWER, MOST_LIFE = 10, 20

Amount = Annotated[int, Meta(ge=0, le=50)]  # as a pack prints it; a stock has no such limit


class Goods(Datum, frozen=True):
    """A stock, a cost or a gain."""

    gold: Amount = 0
    elixir: Amount = 0
    death: Amount = 0
    power: Amount = 0
    life: Amount = 0

    def __bool__(self) -> bool:
        return self != NOTHING

    def __str__(self) -> str:
        amounts = zip(self.__struct_fields__, astuple(self), strict=True)
        return listed(f"{amount} {name}" for name, amount in amounts if amount)

    def __add__(self, more: "Goods") -> "Goods":
        return Goods(
            self.gold + more.gold,
            self.elixir + more.elixir,
            self.death + more.death,
            self.power + more.power,
            self.life + more.life,
        )

    def __sub__(self, less: "Goods") -> "Goods":
        """What is left, which is never below nothing."""
        return Goods(
            self.gold - less.gold if self.gold > less.gold else 0,
            self.elixir - less.elixir if self.elixir > less.elixir else 0,
            self.death - less.death if self.death > less.death else 0,
            self.power - less.power if self.power > less.power else 0,
            self.life - less.life if self.life > less.life else 0,
        )

    def __mul__(self, times: int) -> "Goods":
        return Goods(*[amount * times for amount in astuple(self)])

    def covers(self, cost: "Goods") -> bool:
        return (
            self.gold >= cost.gold
            and self.elixir >= cost.elixir
            and self.death >= cost.death
            and self.power >= cost.power
            and self.life >= cost.life
        )

    def capped(self) -> "Goods":
        """A stock, with power and life kept on their tracks (RA-9, RA-22)."""
        if self.power <= MOST_POWER and self.life <= MOST_LIFE:
            return self
        power, life = min(self.power, MOST_POWER), min(self.life, MOST_LIFE)
        return Goods(self.gold, self.elixir, self.death, power, life)


NOTHING = Goods()


def paying(cost: Goods) -> str:
    """The words that follow what is done at a cost."""
    return f" for {cost}" if cost else ""
