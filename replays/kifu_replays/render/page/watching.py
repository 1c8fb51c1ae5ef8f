"""A sight that knows whether a step can have changed what was computed from it."""

from collections.abc import Callable, Set
from typing import Any, TypeVar

from kifu_domain.kit import Sight

T = TypeVar("T")


class WatchedSight(Sight[Any]):
    """A sight that takes each variable from another on first use, so its keys are those read."""

    __slots__ = ("_derived", "_reads_step", "source")

    def __init__(self, source: Sight[Any]) -> None:
        self.source, self._reads_step = source, False
        self._derived: dict[object, tuple[WatchedSight, Any]] = {}
        for name in Sight.__slots__:
            if name != "step":
                setattr(self, name, getattr(source, name))

    def __missing__(self, var: Any) -> Any:
        cells = self[var] = self.source[var]
        return cells

    def __getattr__(self, name: str) -> Any:
        self._reads_step = self._reads_step or name == "step"
        return getattr(self.source, name)

    def derived(self, compute: Callable[[Sight[Any]], T]) -> T:
        if compute not in self._derived:
            watched = WatchedSight(self)
            self._derived[compute] = watched, compute(watched)
        result: T = self._derived[compute][1]
        return result

    def notice(self, changed: Set[str]) -> bool:
        """Forget what a step's changed variables outdate, and say whether any had been read."""
        if not self._reads_step and self.keys().isdisjoint(changed):
            return False
        kept = self._derived.items()
        self._derived = {key: entry for key, entry in kept if not entry[0].notice(changed)}
        return True
