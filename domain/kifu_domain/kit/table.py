"""The whole table, and the few changes that rules make to it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Any

import kifu_domain.kit.chance as chance
from kifu_domain.kit.common import DRAWS, PHASE, QUESTIONS, RESULT, WAITING, Result, Setup
from kifu_domain.kit.flow import NO_SEAT, By, Fact, Question, Seats, Task
from kifu_domain.kit.secrecy import mask
from kifu_domain.kit.sight import ALL_SEEING, Cells, Content, Sight
from kifu_domain.kit.state import K, V, Var, Zone
from kifu_domain.kit.step import GONE, Change, Edit, Splice

if TYPE_CHECKING:
    from kifu_domain.kit.rules import Rules


class Table(Sight[Content]):
    """A game's state. Every change is noted in `edits`, which is what a step stores.

    A table folded from a viewer's parts of a record is the same thing, with less on it.
    """

    __slots__ = (
        "_masks",
        "agenda",
        "answered",
        "by",
        "edits",
        "key",
        "noted",
        "queued",
        "shown",
        "told",
    )

    def __init__(self, rules: Rules, setup: Setup) -> None:
        self.rules, self.setup, self.seats = rules, setup, range(setup.seats)
        self.content = rules.prepared(setup.content)
        self.options = rules.read_options(dict(setup.options))
        self.viewer, self.step = ALL_SEEING, 0
        for var in rules.vars.values():
            self[var] = cells = Cells()
            cells.default = var.default
        self._masks: dict[int, Sight[Content]] = {}
        # By seat, the last step here that showed its sealed moves. It is no part of the state.
        self.shown: dict[int, int] = {}
        # The rest belongs to the step being taken.
        self.by = By.HOST
        self.key = b""
        self.edits: list[Edit] = []
        self.told: list[tuple[Fact, Seats]] = []
        self.agenda: list[Task] = []
        self.queued: list[Task] = []
        self.noted: list[Any] = []  # what shown moves did to deals, until they are judged
        self.answered = NO_SEAT  # its question is still on the table, to be replaced or dropped

    def seen_by(self, viewer: int) -> Sight[Content]:
        """The table as a seat, `SPECTATOR` or `ALL_SEEING` sees it."""
        if viewer == ALL_SEEING:
            return self
        sight = self._masks.get(viewer)
        if sight is None:
            sight = self._masks[viewer] = mask(self, viewer)
        sight.step = self.step
        return sight

    def clone(self) -> Table[Content]:
        twin: Table[Content] = Table(self.rules, self.setup)
        twin.step, twin.key = self.step, self.key
        for var in self.rules.vars.values():
            dict.update(twin[var], self[var])
        return twin

    def fold(self, changes: Iterable[Change]) -> None:
        """Apply stored changes. No rule runs, and a variable no longer declared is passed over."""
        for name, key, value in changes:
            cells = self.get(name)
            if cells is None:
                continue
            if value is GONE:
                cells.pop(key, None)
            elif type(value) is Splice:
                old = cells[key]
                cells[key] = old[: value.at] + value.items + old[value.at + value.cut :]
            else:
                cells[key] = value

    def undo(self) -> None:
        """Take back the step being taken."""
        self.fold((var, key, old) for var, key, old, _ in reversed(self.edits))

    # Values

    def set(self, var: Var[K, V], key: K, value: V) -> None:
        cells: Any = self[var]
        old = cells.get(key, GONE)
        if old is GONE or old != value:
            cells[key] = value
            self.edits.append((var, key, old, value))

    def put(self, var: Var[None, V], value: V) -> None:
        """Set a variable that holds just one value."""
        self.set(var, None, value)

    def add(self, var: Var[K, int], key: K, amount: int) -> None:
        if amount:
            self.set(var, key, self[var][key] + amount)

    def drop(self, var: Var[K, Any], key: K) -> None:
        """Remove a key, so that it reads as the default again."""
        cells: Any = self[var]
        if key in cells:
            self.edits.append((var, key, cells.pop(key), GONE))

    def wipe(self, var: Var[Any, Any]) -> None:
        """Drop every key of a variable that is not a zone."""
        for key in list(self[var]):
            self.drop(var, key)

    # Zones

    def fill(self, zone: Zone[K, V], key: K, items: Iterable[V]) -> None:
        """Replace what a zone holds. Zones change only through this, which keeps their sizes."""
        held = tuple(items)
        self.set(zone, key, held)
        if zone.sizes is not None:
            self.set(zone.sizes, key, len(held))

    def place(self, zone: Zone[K, V], key: K, *items: V) -> None:
        """Put items on top of a zone."""
        self.fill(zone, key, self[zone][key] + items)

    def take(self, zone: Zone[K, V], key: K, *items: V) -> None:
        """Remove items from a zone, one copy for each."""
        held = list(self[zone][key])
        for item in items:
            held.remove(item)
        self.fill(zone, key, held)

    def move(self, item: V, source: Zone[Any, V], key: Any, to: Zone[K, V], to_key: K) -> None:
        self.take(source, key, item)
        self.place(to, to_key, item)

    def draw(
        self, zone: Zone[K, V], key: K, count: int = 1, remake: Callable[[], None] | None = None
    ) -> tuple[V, ...]:
        """Remove and return up to `count` items from the top, the topmost first.

        If they run out, `remake` may fill the zone again, and the drawing goes on.
        """
        held = self[zone][key]
        at = max(0, len(held) - count)
        if at < len(held):
            self.fill(zone, key, held[:at])
        if remake and len(held) < count:
            remake()
            return held[::-1] + self.draw(zone, key, count - len(held))
        return held[at:][::-1]

    # Chance

    def roll(self, below: int) -> int:
        """A number in `range(below)` from the game's generator."""
        count = self[DRAWS][None]
        self.set(DRAWS, None, count + 1)
        return chance.draw(self.key, count, below)

    def shuffled(self, items: Iterable[V]) -> list[V]:
        """The items in a random order, by Fisher and Yates's method from the last place down."""
        order = list(items)
        count = self[DRAWS][None]
        for last in range(len(order) - 1, 0, -1):
            other = chance.draw(self.key, count, last + 1)
            order[last], order[other] = order[other], order[last]
            count += 1
        self.set(DRAWS, None, count)
        return order

    # What happens next

    def tell(self, fact: Fact, to: Seats = None) -> None:
        """Say what happened: to everyone, to some seats, or with `()` to the referee alone."""
        self.told.append((fact, to))

    def then(self, *tasks: Task) -> None:
        """Run tasks in this order, once nobody is being asked, before all that waited earlier."""
        self.queued.extend(tasks)

    def cancel(self, unwanted: Callable[[Task], bool]) -> None:
        """Forget some of the tasks that have not run yet."""
        self.agenda[:] = [task for task in self.agenda if not unwanted(task)]
        self.queued[:] = [task for task in self.queued if not unwanted(task)]

    def ask(self, seat: int, question: Question) -> None:
        """Wait for a seat's answer. Several seats can be asked at once."""
        if seat == self.answered:
            self.answered = NO_SEAT
        elif seat in self[QUESTIONS]:
            raise RuntimeError(f"Seat {seat} is asked two things at once.")
        waiting: Any = self[WAITING]  # set in place, since nearly every step comes here
        old, new = waiting.get(seat, GONE), (self.step, question.kind)
        if old != new:
            waiting[seat] = new
            self.edits.append((WAITING, seat, old, new))
        self.set(QUESTIONS, seat, question)

    def unask(self, seat: int) -> None:
        """Stop waiting for a seat."""
        if seat == self.answered:
            self.answered = NO_SEAT
        self.drop(WAITING, seat)
        self.drop(QUESTIONS, seat)

    def finish(self, ranks: Mapping[int, Any], reason: str, clause: str) -> None:
        """End the game. Of the seats in `ranks` that have not resigned, the highest ones win."""
        standing = {seat: rank for seat, rank in ranks.items() if not self.resigned(seat)}
        best = max(standing.values(), default=None)
        winners = tuple(sorted(seat for seat, rank in standing.items() if rank == best))
        self.put(PHASE, "finished")
        self.put(RESULT, Result(winners, tuple(self.rules.scores(self)), reason, clause))
