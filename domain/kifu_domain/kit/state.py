"""Declaring what lies on a table, and who may see it."""

from enum import Enum
from typing import Any, Generic, Self, TypeVar

K = TypeVar("K")
V = TypeVar("V")


class Audience(Enum):
    """Who sees a variable's values."""

    PUBLIC = "public"
    OWNER = "owner"  # the seat that is the value's key
    PARTIES = "parties"  # the seats in the value's `audience`, which never changes; None is all
    REFEREE = "referee"  # no seat


PUBLIC, OWNER, PARTIES, REFEREE = Audience


class Var(str, Generic[K, V]):
    """A named family of immutable values, such as each seat's coins.

    It is a `str` so that looking it up costs no more than looking up its name, which is what
    records store.
    """

    default: V
    audience: Audience

    def __new__(cls, name: str, default: V, audience: Audience) -> Self:
        self = super().__new__(cls, name)
        self.default = default
        self.audience = audience
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        """It is pickled as its name, as a record stores it."""
        return str, (str(self),)


class Zone(Var[K, tuple[V, ...]]):
    """A variable that holds cards or pieces in order. The last one is the top.

    The sizes of a hidden zone are public. Hidden zones of one `pool` hold cards that could be
    each other's for all that an outsider knows; in a `personal` pool, only under the same key.
    """

    sizes: Var[K, int] | None = None
    pool: str = ""
    personal: bool = False


class State:
    """The variables of one game, or those that all games share."""

    def __init__(self, prefix: str = "") -> None:
        self._prefix = prefix
        self.vars: dict[str, Var[Any, Any]] = {}

    def var(self, name: str, default: V, audience: Audience) -> Var[Any, V]:
        """Declare a variable. One that holds a single value has the key `None`."""
        var: Var[Any, V] = Var(self._prefix + name, default, audience)
        self._declare(var)
        return var

    def zone(
        self, name: str, audience: Audience, *, pool: str = "", personal: bool = False
    ) -> Zone[Any, Any]:
        """Declare a zone. One that exists once, like a shared draw pile, has the key `None`."""
        zone: Zone[Any, Any] = Zone(self._prefix + name, (), audience)
        zone.pool, zone.personal = pool, personal
        if audience is not PUBLIC:
            zone.sizes = self.var(f"{name}#", 0, PUBLIC)
        self._declare(zone)
        return zone

    def _declare(self, var: Var[Any, Any]) -> None:
        if self.vars.setdefault(var, var) is not var:
            raise ValueError(f"The variable {var} is declared twice.")


SHARED = State("$")
