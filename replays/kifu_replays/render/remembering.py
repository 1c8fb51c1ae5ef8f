"""Memos for functions of a drawing's parts."""

from collections.abc import Callable
from functools import lru_cache
from typing import TypeVar

K = TypeVar("K")
V = TypeVar("V")

_KEPT = 1024


def by_value(compute: Callable[[K], V]) -> Callable[[K], V]:
    """A function that remembers its result for equal arguments."""
    cached = lru_cache(_KEPT)(compute)

    def find(part: K) -> V:
        try:
            return cached(part)
        except TypeError:  # a plug-in's board can hold a list, which has no hash
            return compute(part)

    return find


def by_identity(compute: Callable[[K], V]) -> Callable[[K], V]:
    """A function that remembers its result for the very same object, and so hashes none."""
    results: dict[int, tuple[K, V]] = {}  # an object that is held keeps its id

    def find(part: K) -> V:
        if (found := results.get(id(part))) is None:
            if len(results) >= _KEPT:
                results.clear()
            found = results[id(part)] = part, compute(part)
        return found[1]

    return find
