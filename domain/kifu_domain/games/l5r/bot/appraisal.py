"""What things are worth to one seat, in gold."""

import math
from functools import cached_property

from kifu_domain.games.l5r import deck_lists, effects, equipment, figures, gold, picks
from kifu_domain.games.l5r import state as s
from kifu_domain.games.l5r import vocabulary as v
from kifu_domain.games.l5r.cards import Card
from kifu_domain.games.l5r.decks import Deck
from kifu_domain.kit import BROUGHT, Sight

CARD = 1.5  # one in hand
BOWING = 0.3  # of a unit's force, for losing its use until it straightens


class Appraisal:
    """It holds until the table changes."""

    def __init__(self, t: Sight, seat: int) -> None:
        self.t, self.seat = t, seat
        self.side, self.province = t[s.SIDE][seat], t.value(s.BATTLEFIELD)
        self.rivals = s.living(t, seat)[1:]

    @cached_property
    def seeks_rings(self) -> bool:
        """Whether the seat's deck has all five, and none of them has been discarded."""
        t, deck = self.t, self.t[BROUGHT][self.seat]
        if not isinstance(deck, Deck):
            stronghold = t[s.TITLE][t[s.STRONGHOLD][self.seat]]
            decks = deck_lists.ready_made(t.content).values()
            deck = next((each for each in decks if each.stronghold == stronghold), Deck("", ()))
        lost = t[s.FATE_DISCARDS][self.seat]
        held = [s.printed(t, copies.card) for copies in deck.cards if copies.card not in lost]
        return len({card.element for card in held} - {""}) == 5

    def friendship(self, seat: int) -> float:
        """How much of another family's gain is the seat's own."""
        if seat == self.seat:
            return 1
        if self.side and seat in self.t[s.SIDE]:
            return 0.3 if self.t[s.SIDE][seat] == self.side else -1
        return -1 / math.sqrt(len(self.rivals))

    def honor(self, seat: int, amount: int) -> float:
        """To the family itself."""
        t, honor = self.t, self.t[s.HONOR][seat]
        if figures.rule(t, seat, "gains_honor" if amount > 0 else "loses_honor") <= 0:
            return 0
        room = honor + min(0, amount) - figures.rule(t, seat, "honor_floor")
        if room <= 0:
            return -100 if amount < 0 else 0
        racing = figures.rule(t, seat, "honor_victory") > 0
        return amount * (
            (0.7 + max(0, honor) / 14 if racing else 0.3) + 30 / math.pow(room + 2, 1.3)
        )

    def printed(self, card: Card) -> float:
        if card.kind == "holding":
            return 1.6 * card.gold + 1.5 * len(card.abilities)
        worth = 1.3 * card.force + 0.4 * card.chi + 0.3 * card.personal_honor + card.cavalry
        return worth + 1.5 * len(card.abilities) + (card.kind == "personality")

    def piece(self, piece: int) -> float:
        return sum(self.printed(s.card_of(self.t, each)) for each in s.unit(self.t, piece))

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
        """Of one more, towards a ring in hand."""
        for title in self.t[s.HAND][self.seat]:
            feats = s.printed(self.t, title).feats
            if any(feat.deed == deed for feat in feats) and not any(
                equipment.is_done(self.t, self.seat, feat) for feat in feats
            ):
                return 3 if self.seeks_rings else 0.3
        return 0

    def gold(self, amount: int) -> float:
        """Gold is dear until the seat has shopped, and nearly free afterwards."""
        return amount * (0.6 if self.t.value(s.ACTIVE) == self.seat and self._shops else 0.05)

    @cached_property
    def _shops(self) -> bool:
        return any(seat == self.seat for seat, _ in self.t[s.FACE_UP])

    @cached_property
    def is_threatened(self) -> bool:
        """Whether some rival could take a province that nobody defended."""
        t, strength = self.t, figures.province_strength(self.t, self.seat)
        return any(might(t, rival) > strength for rival in self.rivals)

    def bowing(self, piece: int) -> float:
        """To its controller, outside the battle that it may be in."""
        t = self.t
        if piece in t[s.BOWED]:
            return 0
        if s.card_of(t, piece).kind != "personality":
            mine = t[s.CONTROLLER][piece] == self.seat
            return self.gold(figures.gold(t, piece)) if mine else 0
        weight = BOWING if self.is_threatened or t[s.CONTROLLER][piece] != self.seat else 0.1
        return weight * 2 * figures.unit_force(t, piece) + 0.1

    def duel_edge(self, mine: int, theirs: int) -> float:
        """By how much the seat's duelist can expect to win."""
        t = self.t
        held = [s.printed(t, c).focus for c in t[s.HAND][self.seat] if self.in_hand(c) < 10]
        rounds = min(2, t.size(s.HAND, t[s.CONTROLLER][theirs]))
        focus = sum(sorted(held, reverse=True)[:2]) - 2.8 * rounds
        ties = figures.rule(t, self.seat, "wins_tied_duels") * 0.5
        return figures.chi(t, mine) - figures.chi(t, theirs) + focus + ties

    def lasting(self, source: s.Source, effect: v.Effect) -> float:
        """What an effect is worth, apart from what it does to the battle's forces."""
        t = self.t
        match effect:
            case v.Challenge(refusal, prize, deadly):
                edge = self.duel_edge(source.performer, source.target)
                if edge < 1:
                    return -self.piece(source.performer) if deadly else self.deed("duels_won") - 2
                won = 0.4 * deadly * self.piece(source.target) + self.deed("duels_won")
                return won + 0.5 * sum(self.lasting(source, each) for each in (*refusal, *prize))
            case v.Create(token, on):
                card = s.printed(t, token)
                hosts = 1 if card.kind == "personality" else len(picks.reached(t, source, on))
                return hosts * self.printed(card)
            case v.Search("ring"):
                held = {s.printed(t, title).element for title in t[s.HAND][self.seat]}
                waiting = len(held - {""})
                if not self.seeks_rings or waiting + len(equipment.elements(t, self.seat)) >= 5:
                    return 0
                return (1.5 + 0.5 * len(t[s.ESTATE][self.seat])) / (1 + waiting / 2)
            case v.Search():
                return CARD + 0.3 if t.size(s.FATE_DECK, self.seat) > 10 else 0
            case v.Recall(kind):
                discards = t[s.FATE_DISCARDS][self.seat]
                return CARD * any(s.printed(t, title).kind == kind for title in discards)
            case v.Revive():
                title = effects.revivable(t, self.seat)
                return self.printed(s.printed(t, title)) if title else 0
            case v.Survey():
                return 0.5 * bool(t[s.COVERED][self.seat])
            case v.Prevent():
                return self._prevention(t.value(s.PENDING)[-1])
            case v.ClearTerrain():
                laid = t.value(s.TERRAIN)
                return -4 * self.friendship(laid.seat) if laid else 0
            case v.RevokeFavor():
                return 0
            case _ if hasattr(effect, "who"):
                seats = picks.concerned(t, source, effect.who)
                return sum(self.friendship(seat) * self._to_family(effect, seat) for seat in seats)
        reached = picks.reached(t, source, effect.on)  # type: ignore[attr-defined]
        return sum(self.friendship(t[s.CONTROLLER][p]) * self._to_piece(effect, p) for p in reached)

    def _prevention(self, happening: s.Happening) -> float:
        harm = {"honor_loss": -self.honor(happening.seat, -happening.amount), "spell": -2.5}
        if happening.trigger in harm:
            return self.friendship(happening.seat) * harm[happening.trigger]
        if happening.piece not in self.t[s.CONTROLLER]:
            return 0
        odds = 1 if happening.trigger == "death" else 0.4
        return self.friendship(happening.seat) * odds * self.piece(happening.piece)

    def _to_family(self, effect: v.Effect, seat: int) -> float:
        t = self.t
        match effect:
            case v.GainHonor(amount):
                return self.honor(seat, amount)
            case v.LoseHonor(amount):
                return 1.3 * self.honor(seat, -amount)
            case v.Draw(count):
                each = 0 if seat == self.seat and self.must_empty_hand else CARD
                return each * min(count, t.size(s.FATE_DECK, seat))
            case v.Discard(count):
                return -1.2 * CARD * min(count, t.size(s.HAND, seat))
            case v.Raid():
                return -0.5 * sum(whose == seat for whose, _ in t[s.FACE_UP])
            case v.Alter("province_strength", amount) if not self.province:
                return 0.4 * amount * (t[s.SIDE][seat] == "defense")
            case v.Alter(rule, amount) if rule != "province_strength":
                return 0.4 * amount
        return 0

    def _to_piece(self, effect: v.Effect, piece: int) -> float:
        t, controller = self.t, self.t[s.CONTROLLER][piece]
        match effect:
            case v.Boost("chi", amount) if (
                s.card_of(t, piece).kind == "personality" and figures.chi(t, piece) + amount < 0
            ):
                return -self.piece(piece)
            case v.Boost(figure, amount, _, "game"):
                return amount * (1.5 if figure in ("force", "gold") else 0.8)
            case v.Boost("chi", amount):
                duel = t.value(s.DUEL)
                return 1.1 * amount if duel and piece in duel.duelists else 0
            case v.Boost("gold", amount):
                return self.gold(amount) * (piece in gold.purse(t, controller))
            case v.Destroy():
                return -self.piece(piece)
            case v.TakeControl(_, until):
                return -2 * self.piece(piece) if until == "game" else -1.5 * self.bowing(piece)
            case v.Boost() | v.JoinBattle() | v.SendHome():
                return 0
            case _ if not effects.changes(t, effect, piece):
                return 0
            case v.Bow():
                return 0 if picks.is_at_battle(t, piece) else -0.5 * self.bowing(piece)
            case v.Straighten():
                return 0.4 * figures.force(t, piece) * (t.value(s.ACTIVE) != controller)
        shame = 1.5 + 0.8 * s.card_of(t, piece).personal_honor
        return shame if isinstance(effect, v.Restore) else -shame


def might(t: Sight, seat: int) -> int:
    """The force that a seat's units have once they are straightened."""
    people = t[s.PEOPLE][seat]
    return sum(figures.force(t, p) for each in people for p in (each, *figures.followers(t, each)))
