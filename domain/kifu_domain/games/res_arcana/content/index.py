"""The prepared pack."""

from typing import TypeVar

from kifu_domain.games.res_arcana.content.effects import Ready
from kifu_domain.games.res_arcana.content.passives import Bargain, Discount, Passive, Ward, Whenever
from kifu_domain.games.res_arcana.content.schema import Card, Mage, Pack

P = TypeVar("P", bound=Passive)


class Index:
    """What the rules read as `t.content`: a pack's rows by name, and lookups made from them."""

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
        self.activatable = frozenset(card.name for card in pack.cards if card.activation)

    def _cards_of(self, deck: str) -> list[str]:
        cards, wanted = self.cards.values(), deck.casefold()
        return [card.name for card in cards for name in card.decks if name.casefold() == wanted]

    def _passives(self, kind: type[P]) -> dict[str, list[P]]:
        owners: list[Card | Mage] = [*self.cards.values(), *self.mages.values()]
        found = {each.name: [p for p in each.passives if isinstance(p, kind)] for each in owners}
        return {name: passives for name, passives in found.items() if passives}
