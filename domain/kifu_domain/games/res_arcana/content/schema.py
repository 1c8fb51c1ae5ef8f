"""The rows of a pack, and the printed text that is made from them."""

from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import Meta

from kifu_domain.games.res_arcana.content.effects import Effect, Effects, flattened, text_of
from kifu_domain.games.res_arcana.content.goods import NOTHING, Amount, Goods
from kifu_domain.games.res_arcana.content.passives import Passive, Whenever
from kifu_domain.games.res_arcana.content.scores import Score
from kifu_domain.games.res_arcana.content.tallies import Kind
from kifu_domain.kit import Datum, counted

BOARDS, DECKS, DECK_SIZE, DIFFERENT_CARDS = 8, 5, 26, 70  # what a pack holds (RA-1)
MOST_ACTIONS = 50  # in a turn (RA-15)

Name = Annotated[str, Meta(min_length=1, max_length=60)]
Uses = Annotated[int, Meta(ge=1, le=MOST_ACTIONS)]
Passives = Annotated[tuple[Passive, ...], Meta(max_length=8)]
Scores = Annotated[tuple[Score, ...], Meta(max_length=8)]


def _ability(cost: Goods, effects: Effects, limit: str) -> str:
    terms = ", ".join(term for term in (f"pay {cost}" if cost else "", limit) if term)
    return f"{f' ({terms})' if terms else ''}: {text_of(effects)}"


def _a_turn(uses: int) -> str:
    return f"{ {1: 'once', 2: 'twice'}.get(uses, f'{uses} times') } a turn"


def _triggered(passives: Passives) -> list[Effect]:
    return [effect for each in passives if isinstance(each, Whenever) for effect in each.then]


class Card(Datum, frozen=True):
    """A row of cards.csv. `price` buys it from the central row, and `cost` plays it (RA-18)."""

    name: Name
    kind: Kind
    decks: tuple[Name, ...] = ()  # a deck is named once for each copy in it
    price: Goods = NOTHING
    cost: Goods = NOTHING
    points: Amount = 0
    produces: Goods = NOTHING
    converts: Goods = NOTHING
    on_play: Effects = ()
    each_turn: Effects = ()
    activation_cost: Goods = NOTHING
    activation: Effects = ()
    uses: Uses | None = None  # a turn; without a number, the table's option decides
    once_only: bool = False
    passives: Passives = ()
    scores: Scores = ()
    end_scores: Scores = ()

    def effects(self) -> Iterator[Effect]:
        """Every effect that it prints."""
        own = (*self.on_play, *self.each_turn, *self.activation)
        return flattened((*own, *_triggered(self.passives)))

    def text(self) -> str:
        limit = "once only" if self.once_only else _a_turn(self.uses) if self.uses else ""
        sentences = [
            self.kind.capitalize(),
            self.price and f"Price: {self.price}",
            f"Cost: {self.cost}",
            self.points and counted(self.points, "point"),
            self.produces and f"Produces {self.produces}",
            self.on_play and f"When played: {text_of(self.on_play)}",
            self.each_turn and f"At the start of your turn: {text_of(self.each_turn)}",
            self.activation and f"Activate{_ability(self.activation_cost, self.activation, limit)}",
            *(passive.text(on_card=True) for passive in self.passives),
            *(f"Worth {score.text()}" for score in self.scores),
            *(f"At the end, worth {score.text()}" for score in self.end_scores),
            f"Converts to {self.converts}",
        ]
        return " ".join(f"{sentence}." for sentence in sentences if sentence)


class Mage(Datum, frozen=True):
    """A row of mages.csv: one side of a board (RA-1)."""

    name: Name
    board: Name
    ability: Annotated[tuple[Effect, ...], Meta(min_length=1, max_length=8)]
    cost: Goods = NOTHING
    uses: Uses = 1
    passives: Passives = ()

    def effects(self) -> Iterator[Effect]:
        return flattened((*self.ability, *_triggered(self.passives)))

    def text(self) -> str:
        ability = f"Ability{_ability(self.cost, self.ability, _a_turn(self.uses))}"
        sentences = ["Mage", ability, *(passive.text(on_card=False) for passive in self.passives)]
        return " ".join(f"{sentence}." for sentence in sentences)


class Deck(Datum, frozen=True):
    """A row of decks.csv. The cards say which decks they are in."""

    name: Name
    kind: Literal["personal", "art"]


class Pack(Datum, frozen=True):
    """All the cards, mages and decks that one game is played with (RA-1)."""

    name: Name
    cards: tuple[Card, ...]
    mages: tuple[Mage, ...]
    decks: tuple[Deck, ...]
