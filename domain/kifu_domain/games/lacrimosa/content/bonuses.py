"""The kinds of bonus that a score card can print (LA-23, LA-24)."""

from typing import Annotated

from msgspec import Meta

from kifu_domain.games.lacrimosa.content.schema import Bonus, ScoreCard
from kifu_domain.games.lacrimosa.content.terms import Name, Positive, coins, noun
from kifu_domain.kit import counted, listed


def different(held: tuple[ScoreCard, ...], label: str) -> int:
    return len({card.name for card in held if card.bears(label)})


class Sets(Bonus, frozen=True):
    """Points for every so many different cards of a pile or tag."""

    points: Positive
    size: Annotated[int, Meta(ge=1, le=10)]
    of: Name

    def text(self) -> str:
        each = f"{self.size} different {noun(self.of)}s"
        if self.size == 1:
            each = f"different {noun(self.of)}"
        return f"{counted(self.points, 'point')} for every {each}"

    def worth(self, held: tuple[ScoreCard, ...], spent: int) -> int:
        return self.points * (different(held, self.of) // self.size)

    def labels(self) -> tuple[str, ...]:
        return (self.of,)


class Suites(Bonus, frozen=True):
    """Points for every set of one card from each of some piles or tags."""

    points: Positive
    of: Annotated[tuple[Name, ...], Meta(min_length=2, max_length=5)]

    def text(self) -> str:
        members = listed(f"1 {noun(label)}" for label in self.of)
        return f"{counted(self.points, 'point')} for every set of {members}"

    def worth(self, held: tuple[ScoreCard, ...], spent: int) -> int:
        return self.points * min(different(held, label) for label in self.of)

    def labels(self) -> tuple[str, ...]:
        return self.of


class Spending(Bonus, frozen=True):
    """Points for every so many coins spent on costs and prices (LA-23)."""

    points: Positive
    coins: Positive

    def text(self) -> str:
        return f"{counted(self.points, 'point')} for every {coins(self.coins)} spent in the game"

    def worth(self, held: tuple[ScoreCard, ...], spent: int) -> int:
        return self.points * (spent // self.coins)


class Matching(Bonus, frozen=True):
    """A patron's bonus, for an exact number of composers (LA-24)."""

    points: Positive
    composers: Annotated[int, Meta(ge=0, le=9)]

    def text(self) -> str:
        held = f"exactly {counted(self.composers, 'composer')}" if self.composers else "no composer"
        return f"{counted(self.points, 'point')} if you end with {held}"

    def worth(self, held: tuple[ScoreCard, ...], spent: int) -> int:
        return self.points if sum(card.pile == "composer" for card in held) == self.composers else 0
