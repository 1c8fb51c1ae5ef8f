"""The two kinds of card, and the words that they are printed in."""

from typing import Annotated, ClassVar, Literal, get_args

from msgspec import Meta

from kifu_domain.kit import Datum, Move, Sight, Table, counted

Pile = Literal["composer", "work", "patron"]
AnyPile = Literal["", "composer", "work", "patron"]  # the empty word stands for all three
PILES: tuple[Pile, ...] = get_args(Pile)

Name = Annotated[str, Meta(min_length=1, max_length=40)]
Amount = Annotated[int, Meta(ge=0, le=99)]
Positive = Annotated[int, Meta(ge=1, le=99)]
Copies = Annotated[int, Meta(ge=1, le=20)]


def coins(number: int) -> str:
    return counted(number, "coin")


def noun(label: str) -> str:
    """What a card is called that is of a pile, has a tag or, with no label, is any score card."""
    return label if label in PILES else f"{label or 'score'} card"


def sentence(words: str) -> str:
    return f"{words[0].upper()}{words[1:]}."


class Effect(Datum, frozen=True):
    """Something that a card does. It depends on public facts alone."""

    asks_for: ClassVar[tuple[type[Move], ...]] = ()

    def words(self) -> str:
        """As printed, such as "move a pawn 2 spaces"."""
        raise NotImplementedError

    def possible(self, t: Sight, seat: int) -> bool:
        return True

    def apply(self, t: Table, seat: int) -> None:
        """Carry out an effect that is possible."""
        raise NotImplementedError

    def branches(self) -> tuple["Effect", ...]:
        """The effects that this one can turn out to be."""
        return (self,)


Effects = Annotated[tuple[Effect, ...], Meta(max_length=4)]


def in_turn(effects: tuple[Effect, ...]) -> str:
    return ", then ".join(effect.words() for effect in effects)


class Bonus(Datum, frozen=True):
    """Points that depend on the rest of a player's game (LA-23, LA-24)."""

    def words(self) -> str:
        raise NotImplementedError

    def worth(self, held: "tuple[ScoreCard, ...]", spent: int) -> int:
        raise NotImplementedError

    def labels(self) -> tuple[str, ...]:
        """The piles and tags that it counts."""
        return ()


class ActionCard(Datum, frozen=True):
    name: Name
    copies: Copies = 1
    cost: Amount = 0
    effects: Effects = ()

    def text(self) -> str:
        cost = f"Pay {coins(self.cost)}: " if self.cost else ""
        return "Action. " + sentence(cost + in_turn(self.effects))

    def playable(self, t: Sight, seat: int) -> bool:
        """Whether any of it can be carried out now (LA-7)."""
        return any(effect.possible(t, seat) for effect in self.effects)


class ScoreCard(Datum, frozen=True):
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
            parts.append(self.bonus.words())
        if self.effects:
            parts.append(f"at once, {in_turn(self.effects)}")
        return " ".join(map(sentence, parts))

    def bears(self, label: str) -> bool:
        return label == self.pile or label in self.tags or not label
