"""Carrying out a card's effects, each once the one before it is done (LA-7, LA-19).

A `Choice` has its handlers beside its question, in the module for that part of the game.
"""

from collections.abc import Sequence

from kifu_domain.games.lacrimosa import facts, state
from kifu_domain.games.lacrimosa.content import effects as fx
from kifu_domain.games.lacrimosa.content.schema import ActionCard
from kifu_domain.games.lacrimosa.content.terms import perk_text
from kifu_domain.games.lacrimosa.moves import ChooseEffect, RepeatCard
from kifu_domain.games.lacrimosa.play import money
from kifu_domain.games.lacrimosa.play.scoring import cards_of
from kifu_domain.games.lacrimosa.state import Sight, Table
from kifu_domain.kit import ROUND, Handlers, Move, Question, Task

possible: Handlers[[Sight, int], bool] = Handlers(fx.Effect, "possible")
apply: Handlers[[Table, int], None] = Handlers(fx.Effect, "apply")  # only where it is possible
question: Handlers[[], Question] = Handlers(fx.Choice, "question")


class Resolve(Task, frozen=True):
    """The task that carries out one effect, or tells that it lapses (LA-7)."""

    seat: int
    effect: fx.Effect

    def run(self, t: Table) -> None:
        if possible(self.effect, t, self.seat):
            apply(self.effect, t, self.seat)
        else:
            t.tell(facts.EffectLapsed(self.seat, self.effect.text()))


def resolve(t: Table, seat: int, effects: tuple[fx.Effect, ...]) -> None:
    t.then(*[Resolve(seat, effect) for effect in effects])


def playable(t: Sight, seat: int, card: ActionCard) -> bool:
    """Whether any of a card can be carried out now (LA-7)."""
    return any(possible(effect, t, seat) for effect in card.effects)


def perform(t: Table, seat: int, name: str) -> None:
    """Pay for an action card that the seat can afford, and carry it out."""
    card = t.content.actions[name]
    if cost := state.cost_of(t, seat, card):
        money.spend(t, seat, cost)
        t.tell(facts.CostPaid(seat, name, cost))
    resolve(t, seat, card.effects)


def payout(effect: fx.Gain | fx.GainPer, t: Sight, seat: int) -> int:
    """The coins that an effect would give now."""
    if isinstance(effect, fx.Gain):
        return effect.coins
    match effect.each:
        case "opened_space":
            count = len(t[state.OPENED][seat])
        case "ability":
            count = len(t[state.ABILITIES][seat])
        case "round":
            count = t.value(ROUND)
        case pile:
            count = sum(card.pile == pile for card in cards_of(t, seat))
    return count * effect.coins


@possible.on(fx.Gain, fx.GainPer)
def _can_gain(effect: fx.Gain | fx.GainPer, t: Sight, seat: int) -> bool:
    return payout(effect, t, seat) > 0


@apply.on(fx.Gain, fx.GainPer)
def _gain(effect: fx.Gain | fx.GainPer, t: Table, seat: int) -> None:
    money.gain(t, seat, payout(effect, t, seat))


@possible.on(fx.Levy)
def _can_levy(effect: fx.Levy, t: Sight, seat: int) -> bool:
    return any(t[state.COINS][rival] for rival in t.around(seat)[1:])


@apply.on(fx.Levy)
def _levy(effect: fx.Levy, t: Table, seat: int) -> None:
    for rival in t.around(seat)[1:]:
        if lost := min(effect.coins, t[state.COINS][rival]):
            t.add(state.COINS, rival, -lost)
            t.tell(facts.CoinsLevied(rival, lost, t[state.COINS][rival]))


@possible.on(fx.Learn)
def _can_learn(effect: fx.Learn, t: Sight, seat: int) -> bool:
    return state.Ability(effect.perk, effect.coins, effect.pile) not in t[state.ABILITIES][seat]


@apply.on(fx.Learn)
def _learn(effect: fx.Learn, t: Table, seat: int) -> None:
    ability = state.Ability(effect.perk, effect.coins, effect.pile)
    t.set(state.ABILITIES, seat, (*t[state.ABILITIES][seat], ability))
    t.tell(facts.AbilityLearned(seat, perk_text(effect.perk, effect.coins, effect.pile)))


@possible.on(fx.Repeat, fx.Revisit, fx.Sell, fx.Refresh)
def _has_an_answer(effect: fx.Choice, t: Sight, seat: int) -> bool:
    return bool(question(effect).moves(t, seat))


@apply.on(*fx.Choice.__subclasses__())
def _ask(effect: fx.Choice, t: Table, seat: int) -> None:
    t.ask(seat, question(effect))


@possible.on(fx.Either)
def _can_choose(effect: fx.Either, t: Sight, seat: int) -> bool:
    return any(possible(option, t, seat) for option in effect.options)


@question.on(fx.Either)
def _which_effect(effect: fx.Either) -> Question:
    return WhichEffect(effect.options)


class WhichEffect(Question, frozen=True):
    """The question of an `Either`, whose answers are the options' texts."""

    clause, kind, answers = "LA-7", "choose what the card does", (ChooseEffect,)
    open_moves = True
    options: tuple[fx.Effect, ...]

    def moves(self, t: Sight, seat: int) -> Sequence[Move]:
        return [ChooseEffect(each.text()) for each in self.options if possible(each, t, seat)]

    @classmethod
    def all_possible(cls, t: Sight) -> Sequence[Question]:
        effects = [effect for card in t.content.actions.values() for effect in card.effects]
        effects += [effect for card in t.content.score_cards.values() for effect in card.effects]
        for effect in effects:  # which grows with the options of each choice
            effects += effect.options if isinstance(effect, fx.Either) else ()
        return [
            *dict.fromkeys(cls(each.options) for each in effects if isinstance(each, fx.Either))
        ]

    def chosen(self, move: ChooseEffect) -> fx.Effect:
        return next(option for option in self.options if option.text() == move.effect)

    def answer(self, t: Table, seat: int, move: ChooseEffect) -> None:
        apply(self.chosen(move), t, seat)


@question.on(fx.Repeat)
def _what_to_repeat(effect: fx.Repeat) -> Question:
    return WhatToRepeat(effect)


class WhatToRepeat(Question, frozen=True):
    """The question of a `Repeat`: affordable cards that can act, cheapest first."""

    clause, kind, answers = "LA-19", "repeat a card", (RepeatCard,)
    open_moves = True
    effect: fx.Repeat

    def text(self, t: Sight, seat: int) -> str:
        return f"Choose the card: you {self.effect.text()}."

    def moves(self, t: Sight, seat: int) -> Sequence[Move]:
        owners = [seat] if self.effect.whose == "own" else t.around(seat)[1:]
        shown = dict.fromkeys(name for owner in owners for name in t[state.EXECUTED][owner])
        cards = [t.content.actions[name] for name in shown if name not in t.content.repeating]
        return [
            RepeatCard(card.name)
            for card in sorted(cards, key=lambda card: card.cost)
            if state.cost_of(t, seat, card) <= t[state.COINS][seat] and playable(t, seat, card)
        ]

    def answer(self, t: Table, seat: int, move: RepeatCard) -> None:
        t.tell(facts.CardRepeated(seat, move.card))
        perform(t, seat, move.card)
