"""Reading a table, as the referee or as someone who sees less."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from kifu_domain.kit.common import PHASE, RESIGNED, VERSION, Setup
from kifu_domain.kit.options import Option
from kifu_domain.kit.state import K, V, Var, Zone
from kifu_domain.kit.versions import Revision

if TYPE_CHECKING:
    import typing_extensions

    from kifu_domain.kit.rules import Rules

    # A game's prepared pack. Code that serves every game knows nothing of it.
    Content = typing_extensions.TypeVar("Content", covariant=True, default=object)
else:
    Content = TypeVar("Content", covariant=True)


# Viewers that are not seats.
SPECTATOR = -1
ALL_SEEING = -2


class Cells(dict[Any, Any]):
    """The values of one variable. A key that has none reads as the default."""

    __slots__ = ("default",)
    default: Any

    def __missing__(self, key: Any) -> Any:
        return self.default


class Sight(dict[str, Any], Generic[Content]):
    """A table as one viewer sees it: `t[COINS][seat]`.

    What the viewer may not see is not there, so it reads as the variable's default and is left
    out of `t[HAND].items()`. `content` is what the game's `Rules.prepare` made of its pack,
    and `Sight[MyIndex]` gives it that type.
    """

    __slots__ = ("content", "options", "rules", "seats", "setup", "step", "viewer")
    rules: Rules
    setup: Setup
    seats: range
    content: Content
    options: Mapping[str, Any]
    viewer: int
    step: int  # the number of the last step, or of the one being taken

    if TYPE_CHECKING:

        def __getitem__(self, var: Var[K, V], /) -> Mapping[K, V]: ...  # type: ignore[override]

    def value(self, var: Var[None, V]) -> V:
        """The value of a variable that holds just one."""
        return self[var][None]

    def size(self, zone: Zone[Any, Any], key: Any = None) -> int:
        """How many cards a zone holds, which is public even if they are not."""
        return len(self[zone][key]) if zone.sizes is None else self[zone.sizes][key]

    def items_in(self, *zones: Zone[Any, V]) -> list[V]:
        """All that can be seen in some zones, under every key."""
        return [item for zone in zones for held in self[zone].values() for item in held]

    def derived(self, compute: Callable[[Sight[Content]], V]) -> V:
        """`compute(self)`. A replay reuses the result until a variable that it read changes."""
        return compute(self)

    def option(self, option: Option[V]) -> V:
        value: V = self.options[option.name]
        return value

    def follows(self, revision: Revision) -> bool:
        """Whether this game is played under a change to the rules."""
        version = self.setup.shared_version if revision.shared else self[VERSION][None]
        return version >= revision.version

    def name(self, seat: int) -> str:
        """What the story calls a seat, such as "Red". Never text that a user typed."""
        return self.rules.seat_name(self, seat)

    def around(self, first: int) -> list[int]:
        """All seats in turn order, from `first`."""
        return [*self.seats[first:], *self.seats[:first]]

    def resigned(self, seat: int) -> bool:
        return self[RESIGNED].get(seat, False)

    @property
    def over(self) -> bool:
        return self[PHASE][None] in ("finished", "aborted")
