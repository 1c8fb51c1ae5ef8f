"""Resolving a list of effects. `effects` registers a handler for each kind."""

from kifu_domain.games.l5r import state as s
from kifu_domain.games.l5r.content.effects import Effect
from kifu_domain.games.l5r.play import state_checks
from kifu_domain.games.l5r.state import Table
from kifu_domain.kit import Handlers, Task

apply: Handlers[[Table, s.Source], None] = Handlers(Effect, "apply")


class Resolve(Task, frozen=True):
    """Carries out effects one by one. Each is over, reactions and all, before the next."""

    source: s.Source
    effects: tuple[Effect, ...]

    def run(self, t: Table) -> None:
        if self.effects and self.source.seat not in t[s.OUT]:
            apply(self.effects[0], t, self.source)
        t.then(state_checks.CHECK)
        if len(self.effects) > 1:
            t.then(Resolve(self.source, self.effects[1:]))
