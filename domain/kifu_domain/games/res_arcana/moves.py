"""The answers that a seat can give."""

from kifu_domain.games.res_arcana import state
from kifu_domain.games.res_arcana.content.goods import NOTHING, Goods, paying
from kifu_domain.games.res_arcana.state import Sight
from kifu_domain.kit import Move, Secrecy, listed


def _shows_cost(t: Sight, card: str) -> bool:
    """Whether a label says what the viewer would pay. Only the active seat is told."""
    return t.viewer == t.value(state.ACTIVE) and card in t.content.cards


class ChooseMage(Move, frozen=True):
    """The pick of a mage whose board is free, with `mages=choose` (RA-2)."""

    mage: str

    def label(self, t: Sight) -> str:
        return f"Be the {self.mage}"


class ChooseDeck(Move, frozen=True):
    """The pick of a free personal deck, with `mages=choose` (RA-2)."""

    deck: str

    def label(self, t: Sight) -> str:
        return f"Take the {self.deck} deck"


class SetAside(Move, frozen=True):
    """The cards that go unseen from the hand to the reserve (RA-4, RA-23)."""

    secrecy = Secrecy.PRIVATE
    cards: tuple[str, ...]

    def label(self, t: Sight) -> str:
        return f"Put {listed(self.cards, empty='cards')} in the reserve"


class OpenWith(Move, frozen=True):
    """The free first card of a front line, sealed until all have chosen (RA-5)."""

    secrecy = Secrecy.SEALED
    card: str

    def label(self, t: Sight) -> str:
        return f"Open with {self.card}"


class EndTurn(Move, frozen=True):
    """The end of the action phase, and its default (RA-7)."""

    def label(self, t: Sight) -> str:
        return "End the turn"


class Play(Move, frozen=True):
    """The action that pays a card's cost and moves it from hand to front line (RA-11)."""

    card: str

    def label(self, t: Sight) -> str:
        cost = state.cost_of(t, t.viewer, self.card) if _shows_cost(t, self.card) else NOTHING
        return f"Play {self.card}{paying(cost)}"


class Activate(Move, frozen=True):
    """The action that pays for a front-line card's ability (RA-14)."""

    card: str

    def label(self, t: Sight) -> str:
        cost = t.content.cards[self.card].activation_cost if _shows_cost(t, self.card) else NOTHING
        return f"Activate {self.card}{paying(cost)}"


class UseMage(Move, frozen=True):
    """The action that pays for the mage's ability (RA-17)."""

    def label(self, t: Sight) -> str:
        seat = t.value(state.ACTIVE)
        mage = "mage" if seat is None else t[state.MAGE][seat]
        cost = t.content.mages[mage].cost if mage and seat == t.viewer else NOTHING
        return f"Use the {mage}'s ability{paying(cost)}"


class Buy(Move, frozen=True):
    """The action that pays the price of a card in the central row (RA-18)."""

    card: str

    def label(self, t: Sight) -> str:
        cost = state.price_of(t, t.viewer, self.card) if _shows_cost(t, self.card) else NOTHING
        return f"Buy {self.card}{paying(cost)}"


class Convert(Move, frozen=True):
    """The action that gives up a front-line card for its conversion value (RA-20)."""

    card: str

    def label(self, t: Sight) -> str:
        card = t.content.cards.get(self.card)
        return f"Convert {self.card}" + (f" to {card.converts}" if card else "")


class Channel(Move, frozen=True):
    """The action that turns gold into power, once a turn (RA-21)."""

    def label(self, t: Sight) -> str:
        return f"Channel {state.CHANNEL_COST} into {state.CHANNEL_GAIN}"


class MakeRoom(Move, frozen=True):
    """The card that leaves a front line of six (RA-13)."""

    card: str

    def label(self, t: Sight) -> str:
        return f"Send {self.card} to the reserve"


class Decline(Move, frozen=True):
    """The default answer to an effect that says "you may"."""

    def label(self, t: Sight) -> str:
        return "Choose nothing"


class PickGoods(Move, frozen=True):
    """One of the alternatives of a `GainOneOf`."""

    goods: Goods

    def label(self, t: Sight) -> str:
        return f"Gain {self.goods}"


class PickOwn(Move, frozen=True):
    """An effect's target among the seat's face-up cards."""

    card: str

    def label(self, t: Sight) -> str:
        return f"Choose your {self.card}"


class PickHidden(Move, frozen=True):
    """An effect's target in the hand or the reserve, which no rival sees."""

    secrecy = Secrecy.PRIVATE
    card: str

    def label(self, t: Sight) -> str:
        return f"Choose {self.card}, in secret"


class PickFromRow(Move, frozen=True):
    """The target of a `Take` or a `Bury`."""

    card: str

    def label(self, t: Sight) -> str:
        return f"Choose {self.card} in the central row"


class PickRival(Move, frozen=True):
    """The target of a `Strike` or a `Steal`."""

    seat_fields = ("rival",)
    rival: int

    def label(self, t: Sight) -> str:
        return f"Choose {t.name(self.rival)}"


class PickRivalCard(Move, frozen=True):
    """The target of a `Mimic` or a `Banish`."""

    seat_fields = ("rival",)
    rival: int
    card: str

    def label(self, t: Sight) -> str:
        return f"Choose {t.name(self.rival)}'s {self.card}"
