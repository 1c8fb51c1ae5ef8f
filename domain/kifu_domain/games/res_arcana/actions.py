"""What each action of the action phase does (RA-11 to RA-21)."""

from collections.abc import Callable
from typing import Any

from kifu_domain.games.res_arcana import facts, piles
from kifu_domain.games.res_arcana.effects import Resolve
from kifu_domain.games.res_arcana.library import Library
from kifu_domain.games.res_arcana.moves import Activate, Buy, Channel, Convert, Play, UseMage
from kifu_domain.games.res_arcana.passives import Event
from kifu_domain.games.res_arcana.state import (
    CHANNEL_COST,
    CHANNEL_GAIN,
    CHANNELLED,
    CONVERTED,
    FRONT,
    HAND,
    MAGE,
    PLAYS_LEFT,
    PRINTED,
    USES,
    gain,
    pay,
)
from kifu_domain.kit import Move, Table, Task


def play(t: Table, seat: int, move: Play) -> None:
    library: Library = t.content
    card, cost = library.cards[move.card], library.cost(t, seat, move.card)
    pay(t, seat, cost)
    t.add(PLAYS_LEFT, None, -1)
    t.add(PRINTED, seat, card.points)
    t.tell(facts.Played(seat, card.name, cost, card.points))
    if card.on_play:
        t.then(Resolve(seat, card.name, card.on_play))
    _trigger(t, seat, "play", card.kind)  # first, since a card does not answer its own play
    t.move(card.name, HAND, seat, FRONT, seat)


def activate(t: Table, seat: int, move: Activate) -> None:
    card = t.content.cards[move.card]
    pay(t, seat, card.activation_cost)
    t.add(USES, card.name, 1)
    t.tell(facts.Activated(seat, card.name, card.activation_cost))
    t.then(Resolve(seat, card.name, card.activation))
    if card.once_only:
        t.then(UseUp(seat, card.name, t[FRONT][seat].count(card.name)))


class UseUp(Task, frozen=True):
    """RA-16, unless the card's own effect has already moved it."""

    seat: int
    card: str
    copies: int

    def run(self, t: Table) -> None:
        if t[FRONT][self.seat].count(self.card) >= self.copies:
            piles.retire(t, self.seat, self.card)


def use_mage(t: Table, seat: int, move: UseMage) -> None:
    mage = t.content.mages[t[MAGE][seat]]
    pay(t, seat, mage.cost)
    t.add(USES, mage.name, 1)
    t.tell(facts.MageUsed(seat, mage.name, mage.cost))
    t.then(Resolve(seat, mage.name, mage.ability))


def buy(t: Table, seat: int, move: Buy) -> None:
    price = t.content.price(t, seat, move.card)
    pay(t, seat, price)
    piles.acquire(t, seat, move.card, price)
    _trigger(t, seat, "buy", t.content.kinds[move.card])


def convert(t: Table, seat: int, move: Convert) -> None:
    card = t.content.cards[move.card]
    piles.leave_front(t, seat, card.name, CONVERTED)
    t.tell(facts.Converted(seat, card.name, gain(t, seat, card.converts)))
    _trigger(t, seat, "convert", card.kind)


def channel(t: Table, seat: int, move: Channel) -> None:
    pay(t, seat, CHANNEL_COST)
    t.put(CHANNELLED, True)
    t.tell(facts.Channelled(seat, gain(t, seat, CHANNEL_GAIN)))
    _trigger(t, seat, "channel", None)


def _trigger(t: Table, seat: int, event: Event, kind: str | None) -> None:
    triggers = t.content.triggers
    for source in (t[MAGE][seat], *t[FRONT][seat]):
        for trigger in triggers.get(source, ()):
            if trigger.event == event and trigger.kind in (None, kind):
                t.then(Resolve(seat, source, trigger.then))


ACTS: dict[type[Move], Callable[[Table, int, Any], None]] = {
    Play: play,
    Activate: activate,
    UseMage: use_mage,
    Buy: buy,
    Convert: convert,
    Channel: channel,
}
