"""The rows of a pack, and the printed text that is made from them."""

from typing import Annotated, Literal

from msgspec import Meta

from kifu_domain.games.lacrimosa.content.effects import Effect, Effects, in_turn
from kifu_domain.games.lacrimosa.content.terms import Amount, Copies, Name, Pile, Positive, coins
from kifu_domain.kit import Datum, counted

HAND_SIZE, MARKET_ROW = 5, 3  # a pack needs enough cards to fill these (LA-1, LA-2)


def _sentence(words: str) -> str:
    return f"{words[0].upper()}{words[1:]}."


class Bonus(Datum, frozen=True):
    """Points that depend on the rest of a player's game (LA-23, LA-24)."""

    def text(self) -> str:
        raise NotImplementedError

    def worth(self, held: "tuple[ScoreCard, ...]", spent: int) -> int:
        raise NotImplementedError

    def labels(self) -> tuple[str, ...]:
        """The piles and tags that it counts."""
        return ()


class ActionCard(Datum, frozen=True):
    """A row of actions.csv: a card that is planned and then executed (LA-5 to LA-7)."""

    name: Name
    copies: Copies = 1
    cost: Amount = 0
    effects: Effects = ()

    def text(self) -> str:
        cost = f"Pay {coins(self.cost)}: " if self.cost else ""
        return "Action. " + _sentence(cost + in_turn(self.effects))


class ScoreCard(Datum, frozen=True):
    """A row of score_cards.csv. Its effects happen as it is gained (LA-17)."""

    name: Name
    pile: Pile
    price: Amount
    points: Amount = 0
    tags: Annotated[tuple[Name, ...], Meta(max_length=4)] = ()
    bonus: Bonus | None = None
    effects: Effects = ()
    copies: Copies = 1

    def text(self) -> str:
        tags = f" ({', '.join(self.tags)})" if self.tags else ""
        parts = [f"{self.pile}{tags}, price {self.price}"]
        if self.points:
            parts.append(counted(self.points, "point"))
        if self.bonus:
            parts.append(self.bonus.text())
        if self.effects:
            parts.append(f"at once, {in_turn(self.effects)}")
        return " ".join(map(_sentence, parts))

    def bears(self, label: str) -> bool:
        return label == self.pile or label in self.tags or not label


class Space(Datum, frozen=True):
    """A space between the start and the end, and what stopping on it pays (LA-14)."""

    name: Name
    reward: Literal["coins", "score_card", "extra_move"]
    amount: Positive = 1


class Content(Datum, frozen=True):
    """A pack: all the cards, and the track from its first space to its last."""

    name: Annotated[str, Meta(min_length=1, max_length=80)]
    end_points: Positive
    actions: tuple[ActionCard, ...]
    score_cards: tuple[ScoreCard, ...]
    track: tuple[Space, ...]


def branches_of(card: ActionCard | ScoreCard) -> list[Effect]:
    """Every effect that a card can have, with those that it offers a choice of."""
    return [branch for effect in card.effects for branch in effect.branches()]
