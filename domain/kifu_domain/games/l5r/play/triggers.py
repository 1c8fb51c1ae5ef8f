"""Announcing the public triggers that cards can answer (L5-30)."""

from collections.abc import Callable
from typing import ClassVar

from kifu_domain.games.l5r import state as s
from kifu_domain.games.l5r.content.vocabulary import Whose
from kifu_domain.games.l5r.state import Sight, Table
from kifu_domain.kit import Task


def announce(t: Table, happening: s.Happening, outcome: Task | None = None) -> None:
    """Let cards answer a trigger. Then its outcome follows, unless one has prevented it."""
    t.then(Announce(happening, outcome))


def concerns(t: Sight, happening: s.Happening, whose: Whose, seat: int, piece: int = 0) -> bool:
    if whose == "self":
        return happening.piece == (t[s.HOST][piece] or piece)
    return whose == "any" or (happening.seat == seat) == (whose == "own")


class Announce(Task, frozen=True):
    """Passes a trigger to `reactions`, which lies above every step that announces one."""

    handler: ClassVar[Callable[[Table, s.Happening, Task | None], None]]  # set by `reactions`
    happening: s.Happening
    outcome: Task | None

    def run(self, t: Table) -> None:
        Announce.handler(t, self.happening, self.outcome)
