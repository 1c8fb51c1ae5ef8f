"""A table that knows only what one viewer does, and stops the rules where they need more."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, NoReturn

from kifu_domain.kit import ALL_SEEING, Refusal, Rules, Sight, Table, Task
from kifu_domain.kit.common import AGENDA, DRAWS, Setup
from kifu_domain.kit.secrecy import mask
from kifu_domain.kit.sight import Cells
from kifu_domain.kit.state import OWNER, REFEREE, SHARED, K, V, Var, Zone
from kifu_domain.kit.step import GONE


class Hidden(Exception):
    """The rules need something that the viewer does not know."""


class UnknownTasks(Task, frozen=True):
    """The bottom of an agenda, which stands for all the tasks that are not known."""

    def run(self, t: Table[Any]) -> None:
        raise Hidden


class PartialCells(Cells):
    """The values of a secret variable. Reading any but those of the `known` keys is `Hidden`."""

    __slots__ = ("known",)
    known: set[Any]

    def __missing__(self, key: Any) -> Any:
        if key not in self.known:
            raise Hidden
        return self.default

    def __contains__(self, key: Any) -> bool:
        if key not in self.known:
            raise Hidden
        return super().__contains__(key)

    def get(self, key: Any, default: Any = None) -> Any:
        return super().get(key) if key in self else default

    def _read_all(self) -> NoReturn:
        raise Hidden

    __iter__ = __len__ = keys = values = items = _read_all


class _OwnCells(Mapping[Any, Any]):
    """What one seat sees of a variable whose values have owners. It reads no other seat's."""

    def __init__(self, cells: Cells, seat: int) -> None:
        self._cells, self._seat, self.default = cells, seat, cells.default

    def __getitem__(self, key: Any) -> Any:
        return self._cells[key] if key == self._seat else self.default

    def __contains__(self, key: Any) -> bool:
        return key == self._seat and key in self._cells

    def get(self, key: Any, default: Any = None) -> Any:
        return self._cells[key] if key in self else default

    def __iter__(self) -> Iterator[int]:
        return iter([self._seat] if self._seat in self else [])

    def __len__(self) -> int:
        return int(self._seat in self)


def is_judges_note(var: Var[Any, Any]) -> bool:
    """Whether a variable is one of the referee's notes on deals, which a viewer can work out."""
    return var.audience is REFEREE and var in SHARED.vars and var not in (AGENDA, DRAWS)


class PartialTable(Table):
    """A table folded from the parts that `holder` has, on which the real rules can run.

    Deals that the holder cannot see are simply not on it. A step that fails is not undone, since
    what it did so far is what gets compared.
    """

    __slots__ = ("holder", "secrets", "unjudged")

    def __init__(self, rules: Rules, setup: Setup, holder: int) -> None:
        super().__init__(rules, setup)
        self.holder = holder
        self.secrets: dict[Var[Any, Any], PartialCells] = {}
        self.unjudged: list[Any] = []  # what was `noted` when the step stopped
        if holder == ALL_SEEING:
            return
        for var in rules.vars.values():
            if var.audience in (OWNER, REFEREE) and var != AGENDA and not is_judges_note(var):
                cells = self.secrets[var] = self[var] = PartialCells()
                cells.default, cells.known = var.default, self._own_keys(var)
        self.forget_agenda()

    def _own_keys(self, var: Var[Any, Any]) -> set[Any]:
        return {self.holder} if var.audience is OWNER and self.holder >= 0 else set()

    def knows(self, var: Var[Any, Any], key: Any) -> bool:
        return var not in self.secrets or key in self.secrets[var].known

    def learn(self, var: Var[Any, Any], key: Any, value: Any = GONE) -> None:
        """Take a secret value as known, with no edit."""
        if var in self.secrets:
            self.secrets[var].known.add(key)
        self.fold([(var, key, value)])

    def forget(self, var: Var[Any, Any], key: Any) -> None:
        """Take a secret value as unknown again, unless it is the holder's own."""
        if var in self.secrets and key not in self._own_keys(var):
            self.secrets[var].known.discard(key)
            self.secrets[var].pop(key, None)

    def forget_agenda(self) -> None:
        if self.holder != ALL_SEEING:
            self.fold([(AGENDA, None, (UnknownTasks(),))])

    def roll_back(self, edits: int = 0, told: int = 0) -> None:
        """Take back all but so many of the step's first edits and facts."""
        for var, key, old, _ in reversed(self.edits[edits:]):
            if old is _UNKNOWN:
                self.forget(var, key)
            else:
                self.fold([(var, key, old)])
        del self.edits[edits:], self.told[told:]

    def snapshot(self) -> "PartialTable":
        twin = PartialTable(self.rules, self.setup, self.holder)
        twin.step = self.step
        for var in self.rules.vars.values():
            held: Any = self[var]
            dict.update(twin[var], dict.items(held))
        for var, cells in self.secrets.items():
            twin.secrets[var].known = set(cells.known)
        return twin

    def seen_by(self, viewer: int) -> Sight:
        if viewer != ALL_SEEING and viewer not in self._masks:
            sight = self._masks[viewer] = mask(self, viewer)
            for var, cells in self.secrets.items():
                if var.audience is OWNER and viewer >= 0:
                    sight[var] = _OwnCells(cells, viewer)
                else:
                    sight[var] = nothing = Cells()
                    nothing.default = var.default
        return super().seen_by(viewer)

    def undo(self) -> None:
        self.unjudged = self.noted

    def set(self, var: Var[K, V], key: K, value: V) -> None:
        if self.knows(var, key):
            super().set(var, key, value)
        else:
            self.learn(var, key, value)
            self.edits.append((var, key, _UNKNOWN, value))

    def drop(self, var: Var[K, Any], key: K) -> None:
        if self.knows(var, key):
            super().drop(var, key)
        else:
            self.learn(var, key)
            self.edits.append((var, key, _UNKNOWN, GONE))

    def wipe(self, var: Var[Any, Any]) -> None:
        if var not in self.secrets:
            super().wipe(var)
            return
        for key in self.seats if var.audience is OWNER else list(self.secrets[var].known):
            self.drop(var, key)

    def place(self, zone: Zone[K, V], key: K, *items: V) -> None:
        if self.knows(zone, key):
            super().place(zone, key, *items)
        else:
            self._resize(zone, key, len(items))

    def take(self, zone: Zone[K, V], key: K, *items: V) -> None:
        """From a secret zone, whose size is public, the items are taken on trust."""
        if self.knows(zone, key):
            super().take(zone, key, *items)
        else:
            self._resize(zone, key, -len(items))

    def _resize(self, zone: Zone[K, V], key: K, by: int) -> None:
        assert zone.sizes is not None
        size = self.size(zone, key) + by
        if size < 0:
            raise Refusal(f"There are too few cards in {zone}.")
        self.set(zone.sizes, key, size)

    def roll(self, below: int) -> int:
        raise Hidden

    def shuffled(self, items: Iterable[V]) -> list[V]:
        raise Hidden

    def cancel(self, unwanted: Callable[[Task], bool]) -> None:
        super().cancel(lambda task: not isinstance(task, UnknownTasks) and unwanted(task))


_UNKNOWN = object()  # in place of an edit's old value
