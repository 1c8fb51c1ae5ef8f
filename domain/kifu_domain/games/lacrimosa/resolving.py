"""Carrying out a card's effects, each once the one before it is done."""

from kifu_domain.games.lacrimosa.cards import Effect
from kifu_domain.games.lacrimosa.facts import EffectLapsed
from kifu_domain.kit import Table, Task


class Resolve(Task, frozen=True):
    seat: int
    effect: Effect

    def run(self, t: Table) -> None:
        if self.effect.possible(t, self.seat):
            self.effect.apply(t, self.seat)
        else:
            t.tell(EffectLapsed(self.seat, self.effect.words()))


def resolve(t: Table, seat: int, effects: tuple[Effect, ...]) -> None:
    t.then(*[Resolve(seat, effect) for effect in effects])
