"""What each action of the action phase does (RA-11 to RA-21)."""

from collections.abc import Callable
from typing import Any

from kifu_domain.games.res_arcana import facts, state
from kifu_domain.games.res_arcana.content.passives import Event
from kifu_domain.games.res_arcana.moves import Activate, Buy, Channel, Convert, Play, UseMage
from kifu_domain.games.res_arcana.play import piles
from kifu_domain.games.res_arcana.play.effects import Resolve
from kifu_domain.games.res_arcana.state import Table
from kifu_domain.kit import Move, Task


def play(t: Table, seat: int, move: Play) -> None:
    card, cost = t.content.cards[move.card], state.cost_of(t, seat, move.card)
    state.pay(t, seat, cost)
    t.add(state.PLAYS_LEFT, None, -1)
    t.add(state.PRINTED, seat, card.points)
    t.tell(facts.Played(seat, card.name, cost, card.points))
    if card.on_play:
        t.then(Resolve(seat, card.name, card.on_play))
    _trigger(t, seat, "play", card.kind)  # first, since a card does not answer its own play
    t.move(card.name, state.HAND, seat, state.FRONT, seat)


def activate(t: Table, seat: int, move: Activate) -> None:
    card = t.content.cards[move.card]
    state.pay(t, seat, card.activation_cost)
    t.add(state.USES, card.name, 1)
    t.tell(facts.Activated(seat, card.name, card.activation_cost))
    t.then(Resolve(seat, card.name, card.activation))
    if card.once_only:
        t.then(UseUp(seat, card.name, t[state.FRONT][seat].count(card.name)))


class UseUp(Task, frozen=True):
    """Retire a once-only card, unless its own effect has already moved it (RA-16)."""

    seat: int
    card: str
    copies: int

    def run(self, t: Table) -> None:
        if t[state.FRONT][self.seat].count(self.card) >= self.copies:
            piles.retire(t, self.seat, self.card)


def use_mage(t: Table, seat: int, move: UseMage) -> None:
    mage = t.content.mages[t[state.MAGE][seat]]
    state.pay(t, seat, mage.cost)
    t.add(state.USES, mage.name, 1)
    t.tell(facts.MageUsed(seat, mage.name, mage.cost))
    t.then(Resolve(seat, mage.name, mage.ability))


def buy(t: Table, seat: int, move: Buy) -> None:
    price = state.price_of(t, seat, move.card)
    state.pay(t, seat, price)
    piles.acquire(t, seat, move.card, price)
    _trigger(t, seat, "buy", t.content.kinds[move.card])


def convert(t: Table, seat: int, move: Convert) -> None:
    card = t.content.cards[move.card]
    piles.leave_front(t, seat, card.name, state.CONVERTED)
    t.tell(facts.Converted(seat, card.name, state.gain(t, seat, card.converts)))
    _trigger(t, seat, "convert", card.kind)


def channel(t: Table, seat: int, move: Channel) -> None:
    state.pay(t, seat, state.CHANNEL_COST)
    t.put(state.CHANNELLED, True)
    t.tell(facts.Channelled(seat, state.gain(t, seat, state.CHANNEL_GAIN)))
    _trigger(t, seat, "channel", None)


def _trigger(t: Table, seat: int, event: Event, kind: str | None) -> None:
    triggers = t.content.triggers
    for source in (t[state.MAGE][seat], *t[state.FRONT][seat]):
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
