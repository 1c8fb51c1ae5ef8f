"""A pack with the indexes that the rules read, and what things cost a seat."""

from collections.abc import Mapping, Sequence
from typing import TypeVar

from kifu_domain.games.res_arcana.cards import Card, Mage, Pack
from kifu_domain.games.res_arcana.goods import NOTHING, Goods
from kifu_domain.games.res_arcana.moves import Activate, Buy, Convert, Play, UseMage
from kifu_domain.games.res_arcana.passives import Bargain, Discount, Passive, Ward, Whenever
from kifu_domain.games.res_arcana.state import ACTIVATION, ACTIVE, FRONT, MAGE, MOST_ACTIONS
from kifu_domain.games.res_arcana.targets import Ready
from kifu_domain.kit import Move, Sight

P = TypeVar("P", bound=Passive)


class Library:
    def __init__(self, pack: Pack) -> None:
        self.cards = {card.name: card for card in pack.cards}
        self.mages = {mage.name: mage for mage in pack.mages}
        self.decks = {
            deck.name: self._cards_of(deck.name) for deck in pack.decks if deck.kind == "personal"
        }
        self.art_deck = [
            card for deck in pack.decks if deck.kind == "art" for card in self._cards_of(deck.name)
        ]
        self.art = frozenset(self.art_deck)
        self.kinds = {card.name: card.kind for card in pack.cards}
        self.produces = {card.name: card.produces for card in pack.cards if card.produces}
        self.scoring = frozenset(card.name for card in pack.cards if card.scores)
        self.readiers = frozenset(
            card.name for card in pack.cards if any(isinstance(e, Ready) for e in card.effects())
        )
        self.discounts, self.bargains = self._passives(Discount), self._passives(Bargain)
        self.triggers = self._passives(Whenever)
        self.wards = frozenset(self._passives(Ward))
        self.plays = {name: Play(name) for name in self.cards}
        self.buys = {name: Buy(name) for name in self.cards}
        self.conversions = {name: Convert(name) for name in self.cards}
        self.activations = {c.name: Activate(c.name) for c in pack.cards if c.activation}

    def _cards_of(self, deck: str) -> list[str]:
        cards, wanted = self.cards.values(), deck.casefold()
        return [card.name for card in cards for name in card.decks if name.casefold() == wanted]

    def _passives(self, kind: type[P]) -> dict[str, list[P]]:
        owners: list[Card | Mage] = [*self.cards.values(), *self.mages.values()]
        found = {each.name: [p for p in each.passives if isinstance(p, kind)] for each in owners}
        return {name: passives for name, passives in found.items() if passives}

    def allowance(self, t: Sight, name: str) -> int:
        """How often one copy of a card can be activated in a turn (RA-15)."""
        return self.cards[name].uses or (MOST_ACTIONS if t.option(ACTIVATION) == "unlimited" else 1)

    def cost(self, t: Sight, seat: int, name: str) -> Goods:
        card = self.cards[name]
        return reduced(card.cost, card.kind, in_force(t, seat, self.discounts))

    def price(self, t: Sight, seat: int, name: str) -> Goods:
        card = self.cards[name]
        return reduced(card.price, card.kind, in_force(t, seat, self.bargains))

    def quote(self, t: Sight, move: Move) -> Goods:
        """What a move would cost the viewer, for its label. Only the active seat is quoted."""
        if t.viewer != t.value(ACTIVE):
            return NOTHING
        match move:
            case Play(card) if card in self.cards:
                return self.cost(t, t.viewer, card)
            case Buy(card) if card in self.cards:
                return self.price(t, t.viewer, card)
            case Activate(card) if card in self.cards:
                return self.cards[card].activation_cost
            case UseMage() if mage := t[MAGE][t.viewer]:
                return self.mages[mage].cost
        return NOTHING


def in_force(t: Sight, seat: int, index: Mapping[str, Sequence[P]]) -> list[P]:
    """The passives of one kind that a seat's mage and front line have."""
    return [p for name in (t[MAGE][seat], *t[FRONT][seat]) if name in index for p in index[name]]


def reduced(cost: Goods, kind: str, reductions: Sequence[Discount | Bargain]) -> Goods:
    for reduction in reductions:
        if reduction.kind in (None, kind):
            cost -= reduction.goods
    return cost
