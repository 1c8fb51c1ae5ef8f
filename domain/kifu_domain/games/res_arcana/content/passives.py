"""What a front-line card or a mage does without being used."""

from collections.abc import Sequence
from typing import Literal

from kifu_domain.games.res_arcana.content.effects import Effects, text_of
from kifu_domain.games.res_arcana.content.goods import Goods
from kifu_domain.games.res_arcana.content.tallies import Kind, a_card
from kifu_domain.kit import Datum

Event = Literal["play", "buy", "convert", "channel"]


class Passive(Datum, frozen=True):
    """A standing ability, in force while its card is in the front line."""

    def text(self, on_card: bool) -> str:
        """A sentence without its full stop."""
        raise NotImplementedError


class Discount(Passive, frozen=True):
    """A reduction of the cost to play cards, of one kind or of all."""

    goods: Goods
    kind: Kind | None = None

    def text(self, on_card: bool) -> str:
        return f"Your {self.kind or 'card'}s cost {self.goods} less to play"


class Bargain(Passive, frozen=True):
    """A reduction of the price to buy cards, of one kind or of all."""

    goods: Goods
    kind: Kind | None = None

    def text(self, on_card: bool) -> str:
        return f"You buy {self.kind or 'card'}s for {self.goods} less"


class Ward(Passive, frozen=True):
    """Protection from `Drain`, `Strike`, `Steal` and `Banish`."""

    def text(self, on_card: bool) -> str:
        return "Rivals cannot take or move anything of yours"


class Whenever(Passive, frozen=True):
    """A trigger. It answers its owner's actions and never an effect, so triggers cannot chain."""

    event: Event
    then: Effects
    kind: Kind | None = None

    def text(self, on_card: bool) -> str:
        what = f" {a_card(self.kind)}"
        if self.event == "channel":
            what = ""
        elif on_card and self.event != "buy":
            what = f" another {self.kind or 'card'}"
        return f"Whenever you {self.event}{what}: {text_of(self.then)}"


def reduced(cost: Goods, kind: str, reductions: Sequence[Discount | Bargain]) -> Goods:
    """The cost or price of a card of some kind, less the reductions that apply to it."""
    for reduction in reductions:
        if reduction.kind in (None, kind):
            cost -= reduction.goods
    return cost
