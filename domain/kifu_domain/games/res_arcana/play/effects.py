"""Carrying out effects. Those that need a choice have their handlers in `targets`."""

from kifu_domain.games.res_arcana import facts, state
from kifu_domain.games.res_arcana.content import effects as fx
from kifu_domain.games.res_arcana.content.goods import Goods
from kifu_domain.games.res_arcana.play import piles
from kifu_domain.games.res_arcana.play.scoring import count_of
from kifu_domain.games.res_arcana.state import Sight, Table
from kifu_domain.kit import Handlers, Task

# It takes the seat whose effect it is, and the card or mage that prints it.
apply: Handlers[[Table, int, str], None] = Handlers(fx.Effect, "apply")


class Resolve(Task, frozen=True):
    """The effects of one card or mage, in their printed order."""

    seat: int
    source: str
    effects: tuple[fx.Effect, ...]

    def run(self, t: Table) -> None:
        for done, effect in enumerate(self.effects, start=1):
            apply(effect, t, self.seat, self.source)
            if effect.pauses and (rest := self.effects[done:]):
                t.then(Resolve(self.seat, self.source, rest))
                return


def give(t: Table, seat: int, source: str, goods: Goods) -> None:
    if gained := state.gain(t, seat, goods):
        t.tell(facts.Gained(seat, source, gained))


def exposed_rivals(t: Sight, seat: int) -> list[int]:
    """The other seats that have no ward, in turn order."""
    wards = t.content.wards
    return [
        rival
        for rival in t.around(seat)[1:]
        if wards.isdisjoint(t[state.FRONT][rival]) and t[state.MAGE][rival] not in wards
    ]


def harm(t: Table, seat: int, source: str, rival: int, goods: Goods) -> Goods:
    if lost := state.lose(t, rival, goods):
        t.tell(facts.Harmed(seat, source, rival, lost))
    return lost


def times_paid(effect: fx.GainPer, t: Sight, seat: int) -> int:
    return min(effect.most, count_of(t, seat, effect.tally) // effect.every)


@apply.on(fx.Gain)
def _gain(effect: fx.Gain, t: Table, seat: int, source: str) -> None:
    give(t, seat, source, effect.goods)


@apply.on(fx.GainPer)
def _gain_per(effect: fx.GainPer, t: Table, seat: int, source: str) -> None:
    give(t, seat, source, effect.goods * times_paid(effect, t, seat))


@apply.on(fx.Gift)
def _gift(effect: fx.Gift, t: Table, seat: int, source: str) -> None:
    for rival in t.around(seat)[1:]:
        give(t, rival, source, effect.goods)


@apply.on(fx.Drain)
def _drain(effect: fx.Drain, t: Table, seat: int, source: str) -> None:
    for rival in exposed_rivals(t, seat):
        harm(t, seat, source, rival, effect.goods)


@apply.on(fx.Draw)
def _draw(effect: fx.Draw, t: Table, seat: int, source: str) -> None:
    piles.draw(t, seat, effect.cards)


@apply.on(fx.ExtraPlay)
def _extra_play(effect: fx.ExtraPlay, t: Table, seat: int, source: str) -> None:
    if t.value(state.ACTIVE) == seat:  # nobody has a turn during the set-up
        t.add(state.PLAYS_LEFT, None, 1)
        t.tell(facts.PlayGranted(seat, source))


@apply.on(fx.When)
def _when(effect: fx.When, t: Table, seat: int, source: str) -> None:
    if count_of(t, seat, effect.tally) >= effect.count:
        t.then(Resolve(seat, source, effect.then))
