"""Drawing whole games from a seat's model."""

from random import Random
from typing import Any

from kifu_domain import deals
from kifu_domain.deals.state import SECRET_CHOICES, SECRET_CONDUCT, Conduct
from kifu_domain.engine.referee import Referee
from kifu_domain.imagining.cards import shuffle
from kifu_domain.imagining.model import Model, SealedCards
from kifu_domain.imagining.repair import renamed
from kifu_domain.kit import BROUGHT, Move, Table, chance, replace
from kifu_domain.prompt import prompt_of

_REDRAWS = 50  # of the cards, while a rival's sealed move is one that a secured deal bars


class Sampler:
    """Draws games from a model as it stands. It is made once for all the draws of one step."""

    def __init__(self, model: Model) -> None:
        self._model, hidden, t = model, model.hidden, model.table
        self.step = t.step
        self._values = {slot: card.value for slot, card in hidden.cards.items()}
        self._groups, self._unseen = hidden.groups(), hidden.unseen()
        self._decks = {}
        for seat in sorted({seat for _, seat in self._unseen}):
            sizes = {pool: len(slots) for (pool, key), slots in self._unseen.items() if key == seat}
            self._decks[seat] = model.deck_guesses(t.seen_by(model.seat), seat, sizes)

    def draw(self, random: Random) -> Referee:
        model, t = self._model, self._model.table.clone()
        t.key = b""  # the referee makes it from the new secret
        for choice in model.open_choices:
            t.fold((var, key, value) for (var, key), value in random.choice(choice).items())
        for _ in range(_REDRAWS):
            values = self._draw_cards(t, random)
            if self._seal(t, values):
                break
        t.fold(
            (zone, key, tuple([values[slot] for slot in slots]))
            for (zone, key), slots in model.hidden.places.items()
        )
        return Referee(t, random.randbytes(chance.SECRET_BYTES))

    def _draw_cards(self, t: Table, random: Random) -> dict[int, Any]:
        values = dict(self._values)
        for seat, guesses in self._decks.items():
            if guesses:
                deck = random.choice(guesses)
                if seat != self._model.seat:
                    t.fold([(BROUGHT, seat, deck.bring)])
                for pool, cards in deck.unseen.items():
                    values.update(zip(self._unseen[pool, seat], cards, strict=True))
        shuffle(values, self._groups, random)
        return values

    def _seal(self, t: Table, values: dict[int, Any]) -> bool:
        """Make rivals' sealed moves name the cards now laid aside. Say if their deals allow it."""
        allowed, sealed_cards = True, self._model.sealed_cards
        for seat in dict.fromkeys(each.seat for each in sealed_cards):
            choices = list(self._model.table[SECRET_CHOICES][seat])
            conduct = list(self._model.table[SECRET_CONDUCT][seat])
            own = [each for each in sealed_cards if each.seat == seat]
            for at, sealed in enumerate(own, len(choices) - len(own)):
                move = renamed(sealed.move, [(old, values[slot]) for slot, old in sealed.laid])
                choices[at] = replace(choices[at], move=move)
                if sealed.before is not None:
                    is_allowed, noted = _conduct(sealed.before, sealed, move, values)
                    allowed &= is_allowed
                    conduct = [each for each in conduct if each.move != sealed.move] + noted
            t.set(SECRET_CHOICES, seat, tuple(choices))
            t.set(SECRET_CONDUCT, seat, tuple(conduct)) if conduct else t.drop(SECRET_CONDUCT, seat)
        t.edits = []
        return allowed


def _conduct(
    before: Table, sealed: SealedCards, move: Move, values: dict[int, Any]
) -> tuple[bool, list[Conduct]]:
    """Whether a sealed move was allowed when it was made, and what it did to deals."""
    t, seat = before.clone(), sealed.seat
    for zone, slots in sealed.held.items():
        t.fill(zone, seat, [values[slot] for slot in slots])
    t.drop(SECRET_CONDUCT, seat)
    t.step += 1
    prompt = prompt_of(t.seen_by(seat), seat)
    assert prompt is not None
    deals.observe(t, prompt, move)
    return move not in (prompt.barred or ()), list(t[SECRET_CONDUCT][seat])
