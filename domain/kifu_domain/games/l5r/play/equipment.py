"""Fate cards that enter play: attachments (L5-27) and rings (L5-12)."""

from typing import get_args

from kifu_domain.games.l5r import facts
from kifu_domain.games.l5r import state as s
from kifu_domain.games.l5r.content.abilities import Feat
from kifu_domain.games.l5r.content.index import ATTACHMENT_KINDS, Card
from kifu_domain.games.l5r.content.vocabulary import Element
from kifu_domain.games.l5r.moves import Equip, PlayRing
from kifu_domain.games.l5r.play import gold, pieces, state_checks, stats
from kifu_domain.games.l5r.state import Sight, Table
from kifu_domain.kit import Move, Refusal, Task


def _host_restriction(t: Sight, card: Card, personality: int) -> tuple[str, str] | None:
    if card.kind == "spell" and "shugenja" not in s.card_of(t, personality).words:
        return "Only a shugenja can carry a spell.", "L5-27"
    if card.minimum_honor and stats.personal_honor(t, personality) < card.minimum_honor:
        return "That personality has too little personal honor to lead that follower.", "L5-24"
    return None


def progress(t: Sight, seat: int, deed: str) -> int:
    if deed == "holdings":
        return sum(s.card_of(t, piece).kind == "holding" for piece in t[s.ESTATE][seat])
    return t[s.DEEDS][seat, deed]


def is_done(t: Sight, seat: int, feat: Feat) -> bool:
    if feat.deed == "small_hand":
        return t.size(s.HAND, seat) - 1 <= feat.count
    return progress(t, seat, feat.deed) >= feat.count


def moves(t: Sight, seat: int) -> list[Move]:
    found: list[Move] = []
    people, funds, cards = t[s.PEOPLE][seat], -1, t.content.cards
    for title in dict.fromkeys(t[s.HAND][seat]):
        card = cards[title]
        if card.kind == "ring":
            if any(is_done(t, seat, feat) for feat in card.feats):
                found.append(PlayRing(title))
        elif people and card.kind != "action":
            funds = funds if funds >= 0 else gold.funds(t, seat)
            if not gold.restriction(t, card, gold.price(t, seat, card), funds):
                found += [
                    Equip(title, piece) for piece in people if not _host_restriction(t, card, piece)
                ]
    return found


def why_not(t: Sight, seat: int, move: Equip | PlayRing) -> Refusal | None:
    if move.card not in t[s.HAND][seat]:
        return Refusal("You hold no such card.", "L5-28")
    card = s.printed(t, move.card)
    if isinstance(move, PlayRing):
        if card.kind != "ring":
            return Refusal(f"{card.title} is not a ring.", "L5-12")
        if card.is_by_hand:
            return Refusal(f"{card.title} can only be played by hand.", "L5-52")
        return Refusal(f"To play {card.title} you must {card.feats_text()}.", "L5-12")
    if card.kind not in ATTACHMENT_KINDS or move.personality not in t[s.PEOPLE][seat]:
        return Refusal("A follower, item or spell is attached to your own personality.", "L5-27")
    cost, funds = gold.price(t, seat, card), gold.funds(t, seat)
    cause = _host_restriction(t, card, move.personality) or gold.restriction(t, card, cost, funds)
    return Refusal(*cause) if cause else None


def equip(t: Table, seat: int, move: Equip) -> None:
    t.move(move.card, s.HAND, seat, s.PLAYED, seat)
    gold.charge(t, seat, gold.price(t, seat, s.printed(t, move.card)), move.card)
    t.then(Attach(seat, move.card, move.personality), state_checks.CHECK)


class Attach(Task, frozen=True):
    """Moves an attachment that is paid for onto its personality."""

    seat: int
    card: str
    personality: int

    def run(self, t: Table) -> None:
        t.take(s.PLAYED, self.seat, self.card)
        pieces.bring_in(t, self.seat, self.card, self.personality)


def elements(t: Sight, seat: int) -> set[str]:
    """The elements of the rings that a seat has in play."""
    return {s.card_of(t, piece).element for piece in t[s.ESTATE][seat]} - {""}


def play_ring(t: Table, seat: int, move: PlayRing) -> None:
    t.take(s.HAND, seat, move.card)
    master_ring(t, seat, move.card)


def master_ring(t: Table, seat: int, title: str) -> None:
    pieces.enter(t, seat, title)
    mastered = len(elements(t, seat))
    t.tell(facts.RingGained(seat, title, mastered))
    if mastered == len(get_args(Element)):
        t.finish({seat: 0}, "enlightenment", "L5-12")
    t.then(state_checks.CHECK)
