"""Effects: what cards and laws do, as data, and the functions that carry each kind out."""

from collections.abc import Callable, Sequence
from typing import Any, Concatenate, Generic, ParamSpec, TypeVar
from weakref import WeakSet

from kifu_domain.kit.datum import Datum

P = ParamSpec("P")
R = TypeVar("R")
E = TypeVar("E", bound="Effect")


class Effect(Datum, frozen=True):
    """One thing that a card or a law does. A game subclasses it, and subclasses that per kind."""

    def text(self) -> str:
        """The effect as it is printed."""
        raise NotImplementedError


class Handlers(Generic[P, R]):
    """A function with one implementation for each kind of a game's effects, and no default.

    Declare `apply: Handlers[[Table, int], None] = Handlers(MyEffect, "apply")`, mark functions with
    `@apply.on(Gain)`, and call `apply(effect, t, seat)`. No table can be made for a game that has
    a kind of effect with no handler.
    """

    def __init__(self, base: type[Effect], name: str) -> None:
        self.base, self.name = base, name
        self.by_kind: dict[type[Effect], Callable[Concatenate[Any, P], R]] = {}
        _declared.add(self)

    def on(
        self, *kinds: type[E]
    ) -> Callable[[Callable[Concatenate[Any, P], R]], Callable[Concatenate[E, P], R]]:
        """Make a function the handler of these kinds. It takes the effect first."""

        def register(handler: Callable[Concatenate[Any, P], R]) -> Callable[Concatenate[E, P], R]:
            for kind in kinds:
                if self.by_kind.setdefault(kind, handler) is not handler:
                    raise TypeError(f"{kind.__name__} has two {self.name} handlers.")
            return handler

        return register

    def __call__(self, effect: Effect, /, *args: P.args, **kwargs: P.kwargs) -> R:
        return self.by_kind[type(effect)](effect, *args, **kwargs)


_declared: WeakSet[Handlers[..., Any]] = WeakSet()


def check_handlers(datums: Sequence[type[Datum]]) -> None:
    """Raise a `TypeError` if one of a game's effects lacks one of its handlers."""
    for handlers in list(_declared):
        for kind in datums:
            is_leaf = issubclass(kind, handlers.base) and not kind.__subclasses__()
            if is_leaf and kind not in handlers.by_kind:
                raise TypeError(f"The effect {kind.__name__} has no {handlers.name} handler.")
