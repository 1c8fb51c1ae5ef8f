"""The names under which a game's datums, and the shared ones, are stored and sent."""

from functools import cache

import kifu_domain.engine.referee  # noqa: F401  (defines the shared datums)
from kifu_domain.kit import Action, Bring, Datum, Fact, Move, Outcome, Promise, Rules, View
from kifu_domain.kit.datum import datums_in

_SENT = (Move, Fact, View, Promise, Outcome, Bring, Action)


@cache
def shared_datums() -> dict[str, type[Datum]]:
    others = {*datums_in("kifu_domain.games"), *datums_in("kifu_domain.imagining")}
    return _by_name([kind for kind in datums_in("kifu_domain") if kind not in others])


@cache
def game_datums(rules: Rules) -> dict[str, type[Datum]]:
    return _by_name(rules.datums)


def _by_name(kinds: list[type[Datum]]) -> dict[str, type[Datum]]:
    found: dict[str, type[Datum]] = {}
    for kind in kinds:
        if found.setdefault(kind.__name__, kind) is not kind:
            raise TypeError(f"{kind} and {found[kind.__name__]} are stored under one name.")
    return found


def is_leaf(kind: type[Datum]) -> bool:
    """Whether a kind of datum has instances, and is not just a base for others."""
    return kind not in _SENT and not kind.__subclasses__()


def is_sent(kind: type[Datum]) -> bool:
    """Whether a kind of datum is sent by itself, and so needs a message."""
    return issubclass(kind, _SENT) and is_leaf(kind)
