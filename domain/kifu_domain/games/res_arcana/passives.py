"""What a front-line card or a mage does without being used."""

from typing import Literal

from kifu_domain.games.res_arcana.effects import Effects, text_of
from kifu_domain.games.res_arcana.goods import Goods
from kifu_domain.games.res_arcana.tallies import Kind, a_card
from kifu_domain.kit import Datum

Event = Literal["play", "buy", "convert", "channel"]


class Passive(Datum, frozen=True):
    def text(self, on_card: bool) -> str:
        """A sentence without its full stop."""
        raise NotImplementedError


class Discount(Passive, frozen=True):
    goods: Goods
    kind: Kind | None = None

    def text(self, on_card: bool) -> str:
        return f"Your {self.kind or 'card'}s cost {self.goods} less to play"


class Bargain(Passive, frozen=True):
    goods: Goods
    kind: Kind | None = None

    def text(self, on_card: bool) -> str:
        return f"You buy {self.kind or 'card'}s for {self.goods} less"


class Ward(Passive, frozen=True):
    def text(self, on_card: bool) -> str:
        return "Rivals cannot take or move anything of yours"


class Whenever(Passive, frozen=True):
    """It answers its owner's actions and never an effect, so triggers cannot chain."""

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
