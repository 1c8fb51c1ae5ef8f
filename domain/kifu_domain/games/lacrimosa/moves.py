"""The answers that a player can give."""

from kifu_domain.games.lacrimosa.content.terms import Pile, coins
from kifu_domain.games.lacrimosa.facts import space_name
from kifu_domain.games.lacrimosa.state import Sight, price_of
from kifu_domain.kit import Move, Secrecy, listed
from kifu_domain.kit.common import QUESTIONS


class Plan(Move, frozen=True):
    """The cards to lay, priority 1 first."""

    secrecy = Secrecy.SEALED
    cards: tuple[str, ...]

    def label(self, t: Sight) -> str:
        return f"Plan {', then '.join(self.cards)}"


class PayCost(Move, frozen=True):
    """The choice to pay for the card being executed, and carry it out (LA-7)."""

    card: str

    def label(self, t: Sight) -> str:
        return f"Pay for {self.card}"


class DeclineCost(Move, frozen=True):
    """The choice to let a card with a cost do nothing, which is the default (LA-7)."""

    card: str

    def label(self, t: Sight) -> str:
        return f"Leave {self.card} unpaid"


class ChooseEffect(Move, frozen=True):
    """One of a card's alternatives, by its printed words."""

    effect: str

    def label(self, t: Sight) -> str:
        return self.effect[:1].upper() + self.effect[1:]


class MovePawn(Move, frozen=True):
    """A move forward. `space` is where it lands, before any extra move (LA-11)."""

    origin: int
    space: int

    def label(self, t: Sight) -> str:
        return f"Move a pawn from {space_name(t, self.origin)} to {space_name(t, self.space)}"


class ReturnPawn(Move, frozen=True):
    """A move back to a space that was opened earlier (LA-21)."""

    origin: int
    space: int

    def label(self, t: Sight) -> str:
        return f"Return the pawn on {space_name(t, self.origin)} to {space_name(t, self.space)}"


class TakeFromPile(Move, frozen=True):
    """The pile that a `Take` draws from (LA-17)."""

    pile: Pile

    def label(self, t: Sight) -> str:
        return f"Take from the {self.pile}s' pile"


class KeepCard(Move, frozen=True):
    """The one of the turned-up cards that does not go under the pile (LA-17)."""

    card: str

    def label(self, t: Sight) -> str:
        return f"Keep {self.card}"


class BuyCard(Move, frozen=True):
    """A purchase from the market (LA-8)."""

    card: str

    def label(self, t: Sight) -> str:
        """With the price for the seat that is being offered it, after discount and rebate."""
        card = t.content.score_cards.get(self.card)
        rebate = getattr(t[QUESTIONS][t.viewer], "rebate", None)
        if card is None or rebate is None:
            return f"Buy {self.card}"
        return f"Buy {self.card} for {coins(price_of(t, t.viewer, card, rebate))}"


class BuyNothing(Move, frozen=True):
    """The default answer at the market (LA-8)."""

    def label(self, t: Sight) -> str:
        return "Buy nothing"


class RefreshRow(Move, frozen=True):
    """The row that a `Refresh` replaces."""

    pile: Pile

    def label(self, t: Sight) -> str:
        return f"Replace the market's {self.pile}s"


class DiscardScoreCard(Move, frozen=True):
    """The card that leaves the game when a player holds eleven (LA-18)."""

    card: str

    def label(self, t: Sight) -> str:
        return f"Discard {self.card}"


class SellCard(Move, frozen=True):
    """The held score card that a `Sell` turns into coins."""

    card: str

    def label(self, t: Sight) -> str:
        return f"Sell {self.card}"


class RecallCard(Move, frozen=True):
    """The discard that a `Recall` returns to the hand (LA-20)."""

    card: str

    def label(self, t: Sight) -> str:
        return f"Take {self.card} back"


class ShedCards(Move, frozen=True):
    """The cards that a `Shed` discards, which may be none."""

    cards: tuple[str, ...]

    def label(self, t: Sight) -> str:
        return f"Discard {listed(self.cards)}"


class RepeatCard(Move, frozen=True):
    """The shown card that a `Repeat` pays for and carries out again."""

    card: str

    def label(self, t: Sight) -> str:
        return f"Repeat {self.card}"
