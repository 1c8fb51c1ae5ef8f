"""The steps of a game in process, and what each seat knows from them."""

from collections.abc import Callable, Sequence

from kifu_domain.imagining import Knowledge
from kifu_domain.kit import Table
from kifu_domain.kit.secrecy import seen_step
from kifu_domain.kit.step import SeenStep, Step

Past = Callable[[int], Sequence[SeenStep]]  # by seat


class History:
    """Steps from a game's start, or from a position. Those taken here follow a `past`, if any."""

    def __init__(self, past: Past | None = None, position: Table | None = None) -> None:
        self.steps: list[Step] = []
        self._past, self._position = past, position
        self._knowledge: dict[int, tuple[Knowledge, int]] = {}  # with the steps that it has heard

    def copy(self) -> "History":
        twin = History(self._past, self._position)
        twin.steps = self.steps.copy()
        return twin

    def seen_by(self, seat: int, last: int | None = None) -> list[SeenStep]:
        """All the steps as a seat saw them, or the last so many."""
        first = -last if last else 0
        recent = [seen_step(step, seat) for step in self.steps[first:]]
        return [*(self._past(seat)[first:] if self._past else ()), *recent][first:]

    def position(self, now: Table) -> Table | None:
        """The table before the first step, unless that is the game's own step 0."""
        if self._position or self._past or (self.steps and self.steps[0].number == 0):
            return self._position
        self._position = t = now.clone()
        for step in reversed(self.steps):
            t.fold((var, key, old) for var, key, old, _ in reversed(step.edits))
        t.step -= len(self.steps)
        return t

    def knowledge(self, seat: int, now: Table) -> Knowledge:
        if seat in self._knowledge:
            knowledge, heard = self._knowledge[seat]
            unheard = [seen_step(step, seat) for step in self.steps[heard:]]
        else:
            position, unheard = self.position(now), self.seen_by(seat)
            knowledge = Knowledge.of_position(position, seat) if position else Knowledge()
        for step in unheard:
            knowledge.hear(step)
        self._knowledge[seat] = knowledge, len(self.steps)
        return knowledge
