"""A seat's observation as an array of numbers, laid out from the types of the game's view."""

from collections.abc import Callable, Hashable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from kifu_domain.deals.state import open_deals
from kifu_domain.kit import ROUND, WAITING, Datum, Question, Sight
from kifu_domain.kit.fields import Field, fields_of
from kifu_sim.pettingzoo.spelling import spelled
from kifu_sim.pettingzoo.vocabulary import Vocabulary

LIMIT = 1e6  # of any number
_ROOM = (12, 24, 4)  # items of a list: in the view, in a list of it, and in a list of that
_DEPTH = 6  # of datums within datums
_FIRST_WORDS = 3  # of a list of names, which are also given in order
_TOKENS, _TERMS, _PROMISE_TOKENS = 16, 16, 4

Array = NDArray[np.float32]
Writer = Callable[[Array, Any], None]


class Features:
    """The layout of one game's observations. `names` says what each number is."""

    def __init__(self, opening: Sight, vocabulary: Vocabulary, deals: bool) -> None:
        self.names: list[str] = []
        self._vocabulary, self._seats = vocabulary, opening.seats
        questions = (kind for kind in opening.rules.datums if issubclass(kind, Question))
        kinds = sorted({getattr(kind, "kind", "") for kind in questions} - {""})
        self._own = self._one_hot("seat", opening.seats)
        self._round = self._number("round")
        self._scores = [self._number(f"scores[{seat}]") for seat in opening.seats]
        self._waiting = [self._number(f"waiting[{seat}]") for seat in opening.seats]
        self._asked = self._one_hot("asked", kinds)
        self._spelled = [self._word(f"spelled[-{at + 1}]") for at in range(_TOKENS)]
        self._terms = [self._term(f"terms[{at}]") for at in range(_TERMS if deals else 0)]
        view = opening.rules.view(opening)
        self._view = self._datum("view", type(view), [view], 0)

    def of(self, t: Sight, tokens: Sequence[Hashable]) -> Array:
        """What the viewer of a table sees, with the tokens that it has spelled so far."""
        array = np.zeros(len(self.names), np.float32)
        self._own(array, t.viewer)
        self._round(array, t.value(ROUND))
        for seat, score in enumerate(t.rules.scores(t)):
            self._scores[seat](array, score)
            self._waiting[seat](array, seat in t[WAITING])
        self._asked(array, t[WAITING][t.viewer][1])
        for write, token in zip(self._spelled, reversed(tokens), strict=False):
            write(array, token)
        terms = ((deal, term) for deal in reversed(open_deals(t)) for term in deal.terms)
        for write, each in zip(self._terms, terms, strict=False):
            write(array, each)
        self._view(array, t.rules.view(t))
        return np.clip(array, -LIMIT, LIMIT, out=array)

    def _reserve(self, *names: str) -> int:
        self.names += names
        return len(self.names) - len(names)

    def _number(self, name: str) -> Writer:
        at = self._reserve(name)
        return lambda array, value: array.__setitem__(at, value)

    def _word(self, name: str) -> Writer:
        """A word's action id plus 1, or 0 for one that has none."""
        number, ids = self._number(name), self._vocabulary.ids
        return lambda array, value: number(array, ids.get(value, -1) + 1)

    def _one_hot(self, name: str, values: Sequence[Hashable]) -> Writer:
        """One number for each value, which counts how often it is written."""
        first = self._reserve(*(f"{name}={value}" for value in values))
        places = {value: first + at for at, value in enumerate(values)}

        def write(array: Array, value: Any) -> None:
            if value in places:
                array[places[value]] += 1

        return write

    def _term(self, name: str) -> Writer:
        is_offer, coins = self._number(f"{name}.is_offer"), self._number(f"{name}.coins")
        debtor = self._one_hot(f"{name}.debtor", self._seats)
        creditor = self._one_hot(f"{name}.creditor", self._seats)
        promise = [self._word(f"{name}.promise[{at}]") for at in range(_PROMISE_TOKENS)]

        def write(array: Array, value: Any) -> None:
            deal, term = value
            is_offer(array, bool(deal.awaiting))
            coins(array, term.coins)
            debtor(array, term.debtor)
            creditor(array, term.creditor)
            tokens = (type(term.promise), *spelled(term.promise)) if term.promise else ()
            for each, token in zip(promise, tokens, strict=False):
                each(array, token)

        return write

    def _datum(self, name: str, kind: type[Datum], samples: list[Any], lists: int) -> Writer:
        """`samples` are its values in the opening view, which show what lists need more room."""
        writers = []
        for field in fields_of(kind).values() if name.count(".") < _DEPTH else ():
            held = [getattr(sample, field.name) for sample in samples if sample is not None]
            writers.append((field.name, self._field(f"{name}.{field.name}", field, held, lists)))

        def write(array: Array, value: Any) -> None:
            for attribute, each in writers:
                each(array, getattr(value, attribute))

        return write

    def _field(self, name: str, field: Field, samples: list[Any], lists: int) -> Writer:
        present = self._number(f"{name}?") if field.optional else None
        each = (self._list if field.repeated else self._value)(name, field, samples, lists)

        def write(array: Array, value: Any) -> None:
            if value is not None:
                each(array, value)
                if present:
                    present(array, 1)

        return write

    def _value(self, name: str, field: Field, samples: list[Any], lists: int) -> Writer:
        if field.words:
            return self._one_hot(name, field.words)
        if set(field.kinds) <= {int, bool}:
            return self._number(name)
        if len(field.kinds) == 1 and field.datums:
            return self._datum(name, field.datums[0], samples, lists)
        return self._word(name)

    def _list(self, name: str, field: Field, samples: list[Any], lists: int) -> Writer:
        length, vocabulary = self._number(f"{name}.length"), self._vocabulary
        longest = max((len(sample) for sample in samples if sample), default=0)
        room, counts = max(longest, _ROOM[min(lists, len(_ROOM) - 1)]), None
        if field.kinds == (str,):
            words = field.words or [vocabulary.tokens[number] for number in vocabulary.words]
            room, counts = _FIRST_WORDS, self._one_hot(name, words)
        elif not lists and field.datums and "seat" in fields_of(field.datums[0]):
            room = longest if longest == len(self._seats) else room
        items = [item for sample in samples for item in sample or ()]
        writers = [self._value(f"{name}[{at}]", field, items, lists + 1) for at in range(room)]

        def write(array: Array, values: Any) -> None:
            length(array, len(values))
            for each, value in zip(writers, values, strict=False):
                if value is not None:
                    each(array, value)
            for value in values if counts else ():
                counts(array, value)  # type: ignore[misc]

        return write
