"""A player's score cards: taking them from the piles, keeping ten, selling one (LA-17, LA-18)."""

from collections.abc import Sequence

from kifu_domain.games.lacrimosa import facts, state
from kifu_domain.games.lacrimosa.content.effects import Sell, Take
from kifu_domain.games.lacrimosa.content.terms import PILES, AnyPile, Pile
from kifu_domain.games.lacrimosa.moves import DiscardScoreCard, KeepCard, SellCard, TakeFromPile
from kifu_domain.games.lacrimosa.play import money
from kifu_domain.games.lacrimosa.play.effects import possible, question, resolve
from kifu_domain.games.lacrimosa.state import Sight, Table
from kifu_domain.kit import Move, Question, Refusal, quoted


def gain_card(t: Table, seat: int, name: str, price: int | None = None) -> None:
    card = t.content.score_cards[name]
    t.place(state.HELD, seat, name)
    t.add(state.GAINED, seat, card.points)
    t.tell(facts.ScoreCardGained(seat, name, card.pile, price))
    money.earn(t, seat, "royalty", card.pile)
    if len(t[state.HELD][seat]) > state.SCORE_CARD_LIMIT:
        t.ask(seat, WhichToDiscard())
    resolve(t, seat, card.effects)


def put_under(t: Table, pile: Pile, cards: Sequence[str]) -> None:
    t.fill(state.STACKS[pile], None, (*cards, *t.value(state.STACKS[pile])))


def stocked(t: Sight, only: AnyPile = "") -> list[Pile]:
    """The piles that have a card left."""
    return [pile for pile in PILES if only in ("", pile) and t.size(state.STACKS[pile])]


def _cheapest_first(t: Sight, seat: int) -> list[str]:
    cards = t.content.score_cards
    return sorted(dict.fromkeys(t[state.HELD][seat]), key=lambda name: cards[name].price)


def _not_held(name: str, clause: str) -> Refusal:
    return Refusal(f"You hold no score card {quoted(name[:40])}.", clause)


@possible.on(Take)
def _can_take(effect: Take, t: Sight, seat: int) -> bool:
    return bool(stocked(t, effect.pile))


@question.on(Take)
def _which_pile(effect: Take) -> Question:
    return WhichPile(effect.pile, effect.among)


class WhichPile(Question, frozen=True):
    """The question of a `Take`. It is asked even if `only` leaves one pile."""

    clause, kind, answers = "LA-17", "take a score card", (TakeFromPile,)
    open_moves = True
    only: AnyPile = ""
    among: int = 1

    def text(self, t: Sight, seat: int) -> str:
        return f"Choose the pile: you {Take(self.only, self.among).text()}."

    def moves(self, t: Sight, seat: int) -> Sequence[Move]:
        return [TakeFromPile(pile) for pile in stocked(t, self.only)]

    def why_not(self, t: Sight, seat: int, move: TakeFromPile) -> Refusal:
        if self.only not in ("", move.pile):
            return Refusal(f"This card takes a {self.only}.", self.clause)
        return Refusal(f"The {move.pile}s' pile is empty.", self.clause)

    def answer(self, t: Table, seat: int, move: TakeFromPile) -> None:
        cards = t.draw(state.STACKS[move.pile], None, self.among)
        if len(cards) == 1:
            gain_card(t, seat, cards[0])
            return
        t.fill(state.AUDITIONING, None, cards)
        t.tell(facts.AuditionHeld(seat, cards))
        t.ask(seat, WhichToKeep(move.pile))


class WhichToKeep(Question, frozen=True):
    """The second question of a `Take` that turned up several cards."""

    clause, kind, answers = "LA-17", "keep one of the turned-up cards", (KeepCard,)
    open_moves = True
    pile: Pile

    def moves(self, t: Sight, seat: int) -> Sequence[Move]:
        return [KeepCard(name) for name in dict.fromkeys(t.value(state.AUDITIONING))]

    def answer(self, t: Table, seat: int, move: KeepCard) -> None:
        others = list(t.value(state.AUDITIONING))
        others.remove(move.card)
        t.fill(state.AUDITIONING, None, ())
        put_under(t, self.pile, others)
        gain_card(t, seat, move.card)


class WhichToDiscard(Question, frozen=True):
    """The question for an eleventh score card. The default is the cheapest."""

    clause, kind, answers = "LA-18", "discard a score card", (DiscardScoreCard,)
    open_moves = True

    def text(self, t: Sight, seat: int) -> str:
        return f"You may hold {state.SCORE_CARD_LIMIT} score cards. Discard one."

    def moves(self, t: Sight, seat: int) -> Sequence[Move]:
        return [DiscardScoreCard(name) for name in _cheapest_first(t, seat)]

    def why_not(self, t: Sight, seat: int, move: DiscardScoreCard) -> Refusal:
        return _not_held(move.card, self.clause)

    def answer(self, t: Table, seat: int, move: DiscardScoreCard) -> None:
        t.move(move.card, state.HELD, seat, state.RETIRED, None)
        t.tell(facts.ScoreCardRetired(seat, move.card))


@question.on(Sell)
def _which_to_sell(effect: Sell) -> Question:
    return WhichToSell(effect.premium)


class WhichToSell(Question, frozen=True):
    """The question of a `Sell`. The default is the cheapest card."""

    clause, kind, answers = "LA-19", "sell a score card", (SellCard,)
    open_moves = True
    premium: int

    def text(self, t: Sight, seat: int) -> str:
        return f"Choose the card: you {Sell(self.premium).text()}."

    def moves(self, t: Sight, seat: int) -> Sequence[Move]:
        return [SellCard(name) for name in _cheapest_first(t, seat)]

    def why_not(self, t: Sight, seat: int, move: SellCard) -> Refusal:
        return _not_held(move.card, self.clause)

    def answer(self, t: Table, seat: int, move: SellCard) -> None:
        t.move(move.card, state.HELD, seat, state.RETIRED, None)
        t.tell(facts.ScoreCardRetired(seat, move.card, sold=True))
        money.gain(t, seat, t.content.score_cards[move.card].price + self.premium)
