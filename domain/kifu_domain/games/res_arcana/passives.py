"""What a front-line card or a mage does without being used."""

from typing import Literal

from kifu_domain.games.res_arcana.effects import Effects, text_of
from kifu_domain.games.res_arcana.goods import Goods
from kifu_domain.games.res_arcana.tallies import Kind
from kifu_domain.kit import Datum

Event = Literal["play", "buy", "convert", "channel"]


class Passive(Datum, frozen=True):
    def text(self) -> str:
        """A sentence without its full stop."""
        raise NotImplementedError


class Discount(Passive, frozen=True):
    goods: Goods
    kind: Kind | None = None

    def text(self) -> str:
        return f"Your {self.kind or 'card'}s cost {self.goods} less to play"


class Bargain(Passive, frozen=True):
    goods: Goods
    kind: Kind | None = None

    def text(self) -> str:
        return f"You buy {self.kind or 'card'}s for {self.goods} less"


class Ward(Passive, frozen=True):
    def text(self) -> str:
        return "Rivals cannot take or move anything of yours"


class Whenever(Passive, frozen=True):
    """It answers its owner's actions and never an effect, so triggers cannot chain."""

    event: Event
    then: Effects
    kind: Kind | None = None

    def text(self) -> str:
        what = "" if self.event == "channel" else f" another {self.kind or 'card'}"
        return f"Whenever you {self.event}{what}: {text_of(self.then)}"
