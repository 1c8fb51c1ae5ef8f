"""What things are worth to one seat, in gold."""

import math
from functools import cached_property

from kifu_domain.games.l5r import state as s
from kifu_domain.games.l5r.content import deck_lists
from kifu_domain.games.l5r.content.decks import Deck
from kifu_domain.games.l5r.content.index import Card
from kifu_domain.games.l5r.play import equipment, stats
from kifu_domain.games.l5r.state import Sight
from kifu_domain.kit import BROUGHT

CARD = 1.5  # one in hand
UNSEEN_FOCUS = 2.8  # assumed for each card that the seat cannot see
BOWING = 0.3  # of a unit's force, for losing its use until it straightens


class Evaluator:
    """The worth of cards, honor and gold to one seat. It is valid until the table changes."""

    def __init__(self, t: Sight, seat: int) -> None:
        self.t, self.seat = t, seat
        self.side, self.province = t[s.SIDE][seat], t.value(s.BATTLEFIELD)
        self.rivals = s.living(t, seat)[1:]
        self._pieces: dict[int, float] = {}

    @cached_property
    def seeks_rings(self) -> bool:
        """Whether the seat's deck has all five rings, and none of them has been discarded."""
        t, deck = self.t, self.t[BROUGHT][self.seat]
        if not isinstance(deck, Deck):
            stronghold = t[s.TITLE][t[s.STRONGHOLD][self.seat]]
            decks = deck_lists.ready_made(t.content).values()
            deck = next((each for each in decks if each.stronghold == stronghold), Deck("", ()))
        lost = t[s.FATE_DISCARDS][self.seat]
        held = [s.printed(t, copies.card) for copies in deck.cards if copies.card not in lost]
        return len({card.element for card in held} - {""}) == 5

    def alignment(self, seat: int) -> float:
        """How much of another family's gain is the seat's own."""
        if seat == self.seat:
            return 1
        if self.side and seat in self.t[s.SIDE]:
            return 0.3 if self.t[s.SIDE][seat] == self.side else -1
        return -1 / math.sqrt(len(self.rivals))

    def honor(self, seat: int, amount: int) -> float:
        """What a change in a family's honor is worth to that family."""
        t, honor = self.t, self.t[s.HONOR][seat]
        if stats.rule(t, seat, "gains_honor" if amount > 0 else "loses_honor") <= 0:
            return 0
        room = honor + min(0, amount) - stats.rule(t, seat, "honor_floor")
        if room <= 0:
            return -100 if amount < 0 else 0
        racing = stats.rule(t, seat, "honor_victory") > 0
        towards_victory = 0.7 + max(0, honor) / 14 if racing else 0.3
        return amount * (towards_victory + 30 / math.pow(room + 2, 1.3))

    def printed(self, card: Card) -> float:
        if card.kind == "holding":
            return 1.6 * card.gold + 1.5 * len(card.abilities)
        worth = 1.3 * card.force + 0.4 * card.chi + 0.3 * card.personal_honor + card.cavalry
        return worth + 1.5 * len(card.abilities) + (card.kind == "personality")

    def piece(self, piece: int) -> float:
        if piece not in self._pieces:
            unit = s.unit(self.t, piece)
            self._pieces[piece] = sum(self.printed(s.card_of(self.t, each)) for each in unit)
        return self._pieces[piece]

    def in_hand(self, title: str) -> float:
        card = s.printed(self.t, title)
        if card.kind == "ring":
            return 30 if self.seeks_rings else 2
        return 0.2 if self.must_empty_hand else CARD

    @cached_property
    def must_empty_hand(self) -> bool:
        """Whether a ring that is worth it waits for a smaller hand."""
        t, seat = self.t, self.seat
        feats = [feat for title in t[s.HAND][seat] for feat in s.printed(t, title).feats]
        waits = any(feat.deed == "small_hand" for feat in feats)
        return waits and self.seeks_rings and len(equipment.elements(t, seat)) >= 2

    def deed(self, deed: str) -> float:
        """What one more deed of a kind is worth, towards a ring in hand."""
        for title in self.t[s.HAND][self.seat]:
            feats = s.printed(self.t, title).feats
            if any(feat.deed == deed for feat in feats) and not any(
                equipment.is_done(self.t, self.seat, feat) for feat in feats
            ):
                return 3 if self.seeks_rings else 0.3
        return 0

    def gold(self, amount: int) -> float:
        """What some gold is worth: much while the seat has cards to buy, and little after."""
        return amount * (0.6 if self.t.value(s.ACTIVE) == self.seat and self._can_buy else 0.05)

    @cached_property
    def _can_buy(self) -> bool:
        return any(seat == self.seat for seat, _ in self.t[s.FACE_UP])

    @cached_property
    def is_threatened(self) -> bool:
        """Whether some rival could take a province that nobody defended."""
        t, strength = self.t, stats.province_strength(self.t, self.seat)
        return any(total_force(t, rival) > strength for rival in self.rivals)

    def bowing(self, piece: int) -> float:
        """What bowing a piece costs its controller, apart from any battle that it is in."""
        t = self.t
        if piece in t[s.BOWED]:
            return 0
        if s.card_of(t, piece).kind != "personality":
            mine = t[s.CONTROLLER][piece] == self.seat
            return self.gold(stats.gold(t, piece)) if mine else 0
        weight = BOWING if self.is_threatened or t[s.CONTROLLER][piece] != self.seat else 0.1
        return weight * 2 * stats.unit_force(t, piece) + 0.1

    def duel_edge(self, mine: int, theirs: int) -> float:
        """By how much the seat's duelist can expect to win."""
        t = self.t
        held = [s.printed(t, c).focus for c in t[s.HAND][self.seat] if self.in_hand(c) < 10]
        rounds = min(2, t.size(s.HAND, t[s.CONTROLLER][theirs]))
        focus = sum(sorted(held, reverse=True)[:2]) - UNSEEN_FOCUS * rounds
        ties = stats.rule(t, self.seat, "wins_tied_duels") * 0.5
        return stats.chi(t, mine) - stats.chi(t, theirs) + focus + ties


def total_force(t: Sight, seat: int) -> int:
    """The force that a seat's units have once they are straightened."""
    people = t[s.PEOPLE][seat]
    return sum(stats.force(t, p) for each in people for p in (each, *stats.followers(t, each)))
