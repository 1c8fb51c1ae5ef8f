"""Effects that need no choice, and how a list of effects is carried out."""

from collections.abc import Iterable, Iterator
from typing import Annotated, ClassVar

from msgspec import Meta

from kifu_domain.games.res_arcana import facts, piles
from kifu_domain.games.res_arcana.goods import Goods
from kifu_domain.games.res_arcana.scores import Positive
from kifu_domain.games.res_arcana.state import ACTIVE, FRONT, MAGE, PLAYS_LEFT, gain, lose
from kifu_domain.games.res_arcana.tallies import TALLIES, Tally
from kifu_domain.kit import Datum, Sight, Table, Task, counted


class Effect(Datum, frozen=True):
    # Whether what follows has to wait for a question or a task that this one has set going.
    pauses: ClassVar[bool] = False

    def happen(self, t: Table, seat: int, source: str) -> None:
        raise NotImplementedError

    def text(self) -> str:
        """An order in lower case, such as "gain 1 gold"."""
        raise NotImplementedError


Effects = Annotated[tuple[Effect, ...], Meta(max_length=8)]


class Resolve(Task, frozen=True):
    """The effects of one card or mage, in their printed order."""

    seat: int
    source: str
    effects: tuple[Effect, ...]

    def run(self, t: Table) -> None:
        for done, effect in enumerate(self.effects, start=1):
            effect.happen(t, self.seat, self.source)
            if effect.pauses and (rest := self.effects[done:]):
                t.then(Resolve(self.seat, self.source, rest))
                return


def text_of(effects: Iterable[Effect]) -> str:
    return "; ".join(effect.text() for effect in effects)


def flattened(effects: Iterable[Effect]) -> Iterator[Effect]:
    """The effects, with those inside a `When`."""
    for effect in effects:
        yield effect
        if isinstance(effect, When):
            yield from flattened(effect.then)


def give(t: Table, seat: int, source: str, goods: Goods) -> None:
    if gained := gain(t, seat, goods):
        t.tell(facts.Gained(seat, source, gained))


def exposed_rivals(t: Sight, seat: int) -> list[int]:
    """The other seats that have no ward, in turn order."""
    wards = t.content.wards
    return [
        rival
        for rival in t.around(seat)[1:]
        if wards.isdisjoint(t[FRONT][rival]) and t[MAGE][rival] not in wards
    ]


def harm(t: Table, seat: int, source: str, rival: int, goods: Goods) -> Goods:
    if lost := lose(t, rival, goods):
        t.tell(facts.Harmed(seat, source, rival, lost))
    return lost


class Gain(Effect, frozen=True):
    goods: Goods

    def happen(self, t: Table, seat: int, source: str) -> None:
        give(t, seat, source, self.goods)

    def text(self) -> str:
        return f"gain {self.goods}"


class GainPer(Effect, frozen=True):
    goods: Goods
    tally: Tally
    every: Positive = 1
    most: Annotated[int, Meta(ge=1, le=20)] = 5

    def times(self, t: Sight, seat: int) -> int:
        return min(self.most, TALLIES[self.tally].of(t, seat) // self.every)

    def happen(self, t: Table, seat: int, source: str) -> None:
        give(t, seat, source, self.goods * self.times(t, seat))

    def text(self) -> str:
        each = TALLIES[self.tally].each(self.every)
        return f"gain {self.goods} {each}, up to {counted(self.most, 'time')}"


class Gift(Effect, frozen=True):
    goods: Goods

    def happen(self, t: Table, seat: int, source: str) -> None:
        for rival in t.around(seat)[1:]:
            give(t, rival, source, self.goods)

    def text(self) -> str:
        return f"each rival gains {self.goods}"


class Drain(Effect, frozen=True):
    goods: Goods

    def happen(self, t: Table, seat: int, source: str) -> None:
        for rival in exposed_rivals(t, seat):
            harm(t, seat, source, rival, self.goods)

    def text(self) -> str:
        return f"each rival loses {self.goods}"


class Draw(Effect, frozen=True):
    cards: Annotated[int, Meta(ge=1, le=5)]

    def happen(self, t: Table, seat: int, source: str) -> None:
        piles.draw(t, seat, self.cards)

    def text(self) -> str:
        return f"draw {counted(self.cards, 'card')}"


class ExtraPlay(Effect, frozen=True):
    def happen(self, t: Table, seat: int, source: str) -> None:
        if t.value(ACTIVE) == seat:  # nobody has a turn during the set-up
            t.add(PLAYS_LEFT, None, 1)
            t.tell(facts.PlayGranted(seat, source))

    def text(self) -> str:
        return "you may play one more card this turn"


class When(Effect, frozen=True):
    pauses = True
    tally: Tally
    count: Positive
    then: Effects

    def holds(self, t: Sight, seat: int) -> bool:
        return TALLIES[self.tally].of(t, seat) >= self.count

    def happen(self, t: Table, seat: int, source: str) -> None:
        if self.holds(t, seat):
            t.then(Resolve(seat, source, self.then))

    def text(self) -> str:
        then = " and ".join(effect.text() for effect in self.then)
        return f"with at least {TALLIES[self.tally].words(self.count)}, {then}"
