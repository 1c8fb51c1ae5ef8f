"""A player's score cards: taking them from the piles, keeping ten, selling one (LA-17, LA-18)."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta

from kifu_domain.games.lacrimosa import purse
from kifu_domain.games.lacrimosa.cards import PILES, Amount, AnyPile, Effect, Pile, coins, noun
from kifu_domain.games.lacrimosa.facts import AuditionHeld, ScoreCardGained, ScoreCardRetired
from kifu_domain.games.lacrimosa.moves import DiscardScoreCard, KeepCard, SellCard, TakeFromPile
from kifu_domain.games.lacrimosa.resolving import resolve
from kifu_domain.games.lacrimosa.state import (
    AUDITIONING,
    GAINED,
    HELD,
    RETIRED,
    SCORE_CARD_LIMIT,
    STACKS,
)
from kifu_domain.kit import Move, Question, Refusal, Sight, Table, quoted


def gain_card(t: Table, seat: int, name: str, price: int | None = None) -> None:
    card = t.content.score_cards[name]
    t.place(HELD, seat, name)
    t.add(GAINED, seat, card.points)
    t.tell(ScoreCardGained(seat, name, card.pile, price))
    purse.earn(t, seat, "royalty", card.pile)
    if len(t[HELD][seat]) > SCORE_CARD_LIMIT:
        t.ask(seat, WhichToDiscard())
    resolve(t, seat, card.effects)


def put_under(t: Table, pile: Pile, cards: Sequence[str]) -> None:
    t.fill(STACKS[pile], None, (*cards, *t.value(STACKS[pile])))


def stocked(t: Sight, only: AnyPile = "") -> list[Pile]:
    """The piles that have a card left."""
    return [pile for pile in PILES if only in ("", pile) and t.size(STACKS[pile])]


def _cheapest_first(t: Sight, seat: int) -> list[str]:
    cards = t.content.score_cards
    return sorted(dict.fromkeys(t[HELD][seat]), key=lambda name: cards[name].price)


def _not_held(name: str, clause: str) -> Refusal:
    return Refusal(f"You hold no score card {quoted(name[:40])}.", clause)


class Take(Effect, frozen=True):
    """Take the top card of a pile, or turn up `among` cards and keep one."""

    asks_for = (TakeFromPile,)
    pile: AnyPile = ""
    among: Annotated[int, Meta(ge=1, le=5)] = 1

    def words(self) -> str:
        if self.among == 1:
            return f"take the top {noun(self.pile)} of {'its' if self.pile else 'a'} pile"
        pile = "their" if self.pile else "a"
        return f"turn up {self.among} {noun(self.pile)}s from {pile} pile and keep one"

    def possible(self, t: Sight, seat: int) -> bool:
        return bool(stocked(t, self.pile))

    def apply(self, t: Table, seat: int) -> None:
        t.ask(seat, WhichPile(self.pile, self.among))


class WhichPile(Question, frozen=True):
    clause, kind, answers = "LA-17", "take a score card", (TakeFromPile,)
    open_moves = True
    only: AnyPile = ""
    among: int = 1

    def text(self, t: Sight, seat: int) -> str:
        return f"Choose the pile: you {Take(self.only, self.among).words()}."

    def moves(self, t: Sight, seat: int) -> Sequence[Move]:
        return [TakeFromPile(pile) for pile in stocked(t, self.only)]

    def why_not(self, t: Sight, seat: int, move: TakeFromPile) -> Refusal:
        if self.only not in ("", move.pile):
            return Refusal(f"This card takes a {self.only}.", self.clause)
        return Refusal(f"The {move.pile}s' pile is empty.", self.clause)

    def answer(self, t: Table, seat: int, move: TakeFromPile) -> None:
        cards = t.draw(STACKS[move.pile], None, self.among)
        if len(cards) == 1:
            gain_card(t, seat, cards[0])
            return
        t.fill(AUDITIONING, None, cards)
        t.tell(AuditionHeld(seat, cards))
        t.ask(seat, WhichToKeep(move.pile))


class WhichToKeep(Question, frozen=True):
    clause, kind, answers = "LA-17", "keep one of the turned-up cards", (KeepCard,)
    open_moves = True
    pile: Pile

    def moves(self, t: Sight, seat: int) -> Sequence[Move]:
        return [KeepCard(name) for name in dict.fromkeys(t.value(AUDITIONING))]

    def answer(self, t: Table, seat: int, move: KeepCard) -> None:
        others = list(t.value(AUDITIONING))
        others.remove(move.card)
        t.fill(AUDITIONING, None, ())
        put_under(t, self.pile, others)
        gain_card(t, seat, move.card)


class WhichToDiscard(Question, frozen=True):
    clause, kind, answers = "LA-18", "discard a score card", (DiscardScoreCard,)
    open_moves = True

    def text(self, t: Sight, seat: int) -> str:
        return f"You may hold {SCORE_CARD_LIMIT} score cards. Discard one."

    def moves(self, t: Sight, seat: int) -> Sequence[Move]:
        return [DiscardScoreCard(name) for name in _cheapest_first(t, seat)]

    def why_not(self, t: Sight, seat: int, move: DiscardScoreCard) -> Refusal:
        return _not_held(move.card, self.clause)

    def answer(self, t: Table, seat: int, move: DiscardScoreCard) -> None:
        t.move(move.card, HELD, seat, RETIRED, None)
        t.tell(ScoreCardRetired(seat, move.card))


class Sell(Effect, frozen=True):
    asks_for = (SellCard,)
    premium: Amount = 0

    def words(self) -> str:
        more = f" and {coins(self.premium)} more" if self.premium else ""
        return f"sell a score card for its price{more}"

    def possible(self, t: Sight, seat: int) -> bool:
        return bool(t[HELD][seat])

    def apply(self, t: Table, seat: int) -> None:
        t.ask(seat, WhichToSell(self.premium))


class WhichToSell(Question, frozen=True):
    clause, kind, answers = "LA-19", "sell a score card", (SellCard,)
    open_moves = True
    premium: int

    def text(self, t: Sight, seat: int) -> str:
        return f"Choose the card: you {Sell(self.premium).words()}."

    def moves(self, t: Sight, seat: int) -> Sequence[Move]:
        return [SellCard(name) for name in _cheapest_first(t, seat)]

    def why_not(self, t: Sight, seat: int, move: SellCard) -> Refusal:
        return _not_held(move.card, self.clause)

    def answer(self, t: Table, seat: int, move: SellCard) -> None:
        t.move(move.card, HELD, seat, RETIRED, None)
        t.tell(ScoreCardRetired(seat, move.card, sold=True))
        purse.gain(t, seat, t.content.score_cards[move.card].price + self.premium)
