"""The immutable values that games are made of."""

from typing import Any, ClassVar, TypeVar

import msgspec

D = TypeVar("D", bound="Datum")


class Datum(msgspec.Struct, frozen=True, cache_hash=True, gc=False):
    """An immutable, hashable value that can be stored, sent and compared.

    Fields hold `int`, `str`, `bool`, `bytes`, a `Literal` of strings, another datum, a tuple of
    one of those, or one of those or `None`. Records keep a datum under the names of its class
    and fields: never rename them, and give a new field a default. It can be no part of a cycle, so
    the garbage collector leaves it alone.
    """

    # Fields added since a release. A record leaves them out while they have their defaults, so
    # that an older game's values keep their bytes.
    _added_fields: ClassVar[tuple[str, ...]] = ()


class Opaque(Datum, frozen=True):
    """A stored value of a kind that this release does not know."""

    name: str
    fields: tuple[tuple[str, Any], ...] = ()


def replace(datum: D, /, **changes: Any) -> D:
    """A copy with some fields changed."""
    return msgspec.structs.replace(datum, **changes)


def datums_in(package: str) -> list[type[Datum]]:
    """Every kind of datum that the imported modules of a package define."""
    found: dict[type[Datum], None] = {}
    pending = Datum.__subclasses__()
    while pending:
        kind = pending.pop()
        pending += kind.__subclasses__()
        if f"{kind.__module__}.".startswith(f"{package}."):
            found[kind] = None
    return sorted(found, key=lambda kind: kind.__name__)
