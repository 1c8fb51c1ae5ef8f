"""The answers that a seat can give."""

from kifu_domain.games.res_arcana.goods import Goods, paying
from kifu_domain.games.res_arcana.state import ACTIVE, CHANNEL_COST, CHANNEL_GAIN, MAGE
from kifu_domain.kit import Move, Secrecy, Sight, listed


class ChooseMage(Move, frozen=True):
    mage: str

    def label(self, t: Sight) -> str:
        return f"Be the {self.mage}"


class ChooseDeck(Move, frozen=True):
    deck: str

    def label(self, t: Sight) -> str:
        return f"Take the {self.deck} deck"


class SetAside(Move, frozen=True):
    secrecy = Secrecy.PRIVATE
    cards: tuple[str, ...]

    def label(self, t: Sight) -> str:
        return f"Put {listed(self.cards, empty='cards')} in the reserve"


class OpenWith(Move, frozen=True):
    secrecy = Secrecy.SEALED
    card: str

    def label(self, t: Sight) -> str:
        return f"Open with {self.card}"


class EndTurn(Move, frozen=True):
    def label(self, t: Sight) -> str:
        return "End the turn"


class Play(Move, frozen=True):
    card: str

    def label(self, t: Sight) -> str:
        return f"Play {self.card}{paying(t.content.quote(t, self))}"


class Activate(Move, frozen=True):
    card: str

    def label(self, t: Sight) -> str:
        return f"Activate {self.card}{paying(t.content.quote(t, self))}"


class UseMage(Move, frozen=True):
    def label(self, t: Sight) -> str:
        seat = t.value(ACTIVE)
        mage = "mage" if seat is None else t[MAGE][seat]
        return f"Use the {mage}'s ability{paying(t.content.quote(t, self))}"


class Buy(Move, frozen=True):
    card: str

    def label(self, t: Sight) -> str:
        return f"Buy {self.card}{paying(t.content.quote(t, self))}"


class Convert(Move, frozen=True):
    card: str

    def label(self, t: Sight) -> str:
        card = t.content.cards.get(self.card)
        return f"Convert {self.card}" + (f" to {card.converts}" if card else "")


class Channel(Move, frozen=True):
    def label(self, t: Sight) -> str:
        return f"Channel {CHANNEL_COST} into {CHANNEL_GAIN}"


class MakeRoom(Move, frozen=True):
    card: str

    def label(self, t: Sight) -> str:
        return f"Send {self.card} to the reserve"


class Decline(Move, frozen=True):
    def label(self, t: Sight) -> str:
        return "Choose nothing"


class PickGoods(Move, frozen=True):
    goods: Goods

    def label(self, t: Sight) -> str:
        return f"Gain {self.goods}"


class PickOwn(Move, frozen=True):
    card: str

    def label(self, t: Sight) -> str:
        return f"Choose your {self.card}"


class PickHidden(Move, frozen=True):
    secrecy = Secrecy.PRIVATE
    card: str

    def label(self, t: Sight) -> str:
        return f"Choose {self.card}, in secret"


class PickFromRow(Move, frozen=True):
    card: str

    def label(self, t: Sight) -> str:
        return f"Choose {self.card} in the central row"


class PickRival(Move, frozen=True):
    seat_fields = ("rival",)
    rival: int

    def label(self, t: Sight) -> str:
        return f"Choose {t.name(self.rival)}"


class PickRivalCard(Move, frozen=True):
    seat_fields = ("rival",)
    rival: int
    card: str

    def label(self, t: Sight) -> str:
        return f"Choose {t.name(self.rival)}'s {self.card}"
