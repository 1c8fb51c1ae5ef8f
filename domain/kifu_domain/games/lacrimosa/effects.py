"""The effects on coins and abilities, and those that lead to other effects (LA-7, LA-19)."""

from collections.abc import Sequence
from typing import Annotated, Literal

from msgspec import Meta

from kifu_domain.games.lacrimosa import purse
from kifu_domain.games.lacrimosa.cards import AnyPile, Effect, Positive, coins
from kifu_domain.games.lacrimosa.facts import AbilityLearned, CardRepeated, CoinsLevied, CostPaid
from kifu_domain.games.lacrimosa.moves import ChooseEffect, RepeatCard
from kifu_domain.games.lacrimosa.resolving import resolve
from kifu_domain.games.lacrimosa.scoring import cards_of
from kifu_domain.games.lacrimosa.state import (
    ABILITIES,
    COINS,
    EXECUTED,
    OPENED,
    Ability,
    Perk,
)
from kifu_domain.kit import ROUND, Move, Question, Sight, Table, listed

Counter = Literal["composer", "work", "patron", "opened_space", "ability", "round"]
_COUNTED = {
    "opened_space": "space that you have opened",
    "ability": "permanent ability that you have",
    "round": "round begun",
}


class Gain(Effect, frozen=True):
    coins: Positive

    def words(self) -> str:
        return f"gain {coins(self.coins)}"

    def apply(self, t: Table, seat: int) -> None:
        purse.gain(t, seat, self.coins)


class GainPer(Effect, frozen=True):
    each: Counter
    coins: Positive = 1

    def words(self) -> str:
        counted = _COUNTED.get(self.each, f"{self.each} that you hold")
        return f"gain {coins(self.coins)} for each {counted}"

    def amount(self, t: Sight, seat: int) -> int:
        match self.each:
            case "opened_space":
                count = len(t[OPENED][seat])
            case "ability":
                count = len(t[ABILITIES][seat])
            case "round":
                count = t.value(ROUND)
            case pile:
                count = sum(card.pile == pile for card in cards_of(t, seat))
        return count * self.coins

    def possible(self, t: Sight, seat: int) -> bool:
        return self.amount(t, seat) > 0

    def apply(self, t: Table, seat: int) -> None:
        purse.gain(t, seat, self.amount(t, seat))


class Levy(Effect, frozen=True):
    coins: Positive

    def words(self) -> str:
        return f"make each rival lose up to {coins(self.coins)}"

    def possible(self, t: Sight, seat: int) -> bool:
        return any(t[COINS][rival] for rival in t.around(seat)[1:])

    def apply(self, t: Table, seat: int) -> None:
        for rival in t.around(seat)[1:]:
            if lost := min(self.coins, t[COINS][rival]):
                t.add(COINS, rival, -lost)
                t.tell(CoinsLevied(rival, lost, t[COINS][rival]))


class Learn(Effect, frozen=True):
    """Get a permanent ability, which a player has only once."""

    perk: Perk
    coins: Positive
    pile: AnyPile = ""

    @property
    def ability(self) -> Ability:
        return Ability(self.perk, self.coins, self.pile)

    def words(self) -> str:
        return f"learn to {purse.ability_words(self.ability)}"

    def possible(self, t: Sight, seat: int) -> bool:
        return self.ability not in t[ABILITIES][seat]

    def apply(self, t: Table, seat: int) -> None:
        t.set(ABILITIES, seat, (*t[ABILITIES][seat], self.ability))
        t.tell(AbilityLearned(seat, purse.ability_words(self.ability)))


class Either(Effect, frozen=True):
    asks_for = (ChooseEffect,)
    options: Annotated[tuple[Effect, ...], Meta(min_length=2, max_length=4)]

    def words(self) -> str:
        return "either " + listed((option.words() for option in self.options), "or")

    def possible(self, t: Sight, seat: int) -> bool:
        return any(option.possible(t, seat) for option in self.options)

    def apply(self, t: Table, seat: int) -> None:
        t.ask(seat, WhichEffect(self.options))

    def branches(self) -> tuple[Effect, ...]:
        return self.options


class WhichEffect(Question, frozen=True):
    clause, kind, answers = "LA-7", "choose what the card does", (ChooseEffect,)
    open_moves = True
    options: tuple[Effect, ...]

    def moves(self, t: Sight, seat: int) -> Sequence[Move]:
        return [ChooseEffect(each.words()) for each in self.options if each.possible(t, seat)]

    def chosen(self, move: ChooseEffect) -> Effect:
        return next(option for option in self.options if option.words() == move.effect)

    def answer(self, t: Table, seat: int, move: ChooseEffect) -> None:
        self.chosen(move).apply(t, seat)


class Repeat(Effect, frozen=True):
    asks_for = (RepeatCard,)
    whose: Literal["own", "rival"]

    def words(self) -> str:
        who = "you have" if self.whose == "own" else "a rival has"
        return f"repeat, at its cost, a card that {who} shown this round"

    def targets(self, t: Sight, seat: int) -> list[str]:
        owners = [seat] if self.whose == "own" else t.around(seat)[1:]
        shown = dict.fromkeys(name for owner in owners for name in t[EXECUTED][owner])
        cards = [t.content.actions[name] for name in shown if name not in t.content.repeating]
        return [
            card.name
            for card in sorted(cards, key=lambda card: card.cost)
            if purse.cost_of(t, seat, card) <= t[COINS][seat] and card.playable(t, seat)
        ]

    def possible(self, t: Sight, seat: int) -> bool:
        return bool(self.targets(t, seat))

    def apply(self, t: Table, seat: int) -> None:
        t.ask(seat, WhatToRepeat(self))


class WhatToRepeat(Question, frozen=True):
    clause, kind, answers = "LA-19", "repeat a card", (RepeatCard,)
    open_moves = True
    effect: Repeat

    def text(self, t: Sight, seat: int) -> str:
        return f"Choose the card: you {self.effect.words()}."

    def moves(self, t: Sight, seat: int) -> Sequence[Move]:
        return [RepeatCard(name) for name in self.effect.targets(t, seat)]

    def answer(self, t: Table, seat: int, move: RepeatCard) -> None:
        t.tell(CardRepeated(seat, move.card))
        perform(t, seat, move.card)


def perform(t: Table, seat: int, name: str) -> None:
    """Pay for an action card that the seat can afford, and carry it out."""
    card = t.content.actions[name]
    if cost := purse.cost_of(t, seat, card):
        purse.spend(t, seat, cost)
        t.tell(CostPaid(seat, name, cost))
    resolve(t, seat, card.effects)
