"""The fixed list of action ids: one for each kind of move, and each value that a field can have."""

from collections.abc import Hashable, Iterable, Iterator
from enum import Enum
from typing import Any

from msgspec.structs import astuple

from kifu_domain import deals
from kifu_domain.deals.vocabulary import move_kinds, promise_kinds
from kifu_domain.kit import Datum, Effect, Sight
from kifu_domain.kit.fields import fields_of

NUMBERS = 512  # from 0, each with an id of its own
SPARE_IDS = 128  # for values that have none, in their order among the choices


class Mark(Enum):
    """The tokens that are no kind and no value."""

    DONE = "done"  # ends a list, or drops an offer that is being put together
    NONE = "none"


class Vocabulary:
    """Tokens by id. They depend only on the game's code and its pack, and not on any deal."""

    def __init__(self, t: Sight) -> None:
        rules = t.rules
        kinds = {*move_kinds(rules).values(), *promise_kinds(rules)}
        kinds |= {deals.PayNothing, deals.PayWhatIsDue}
        words = {*rules.glossary(t.content), *_words_in(t.setup.content)}
        for kind in rules.datums:
            words.update(word for field in fields_of(kind).values() for word in field.words)
        self.tokens: list[Hashable] = [
            *Mark,
            *(deals.Offer, deals.Accept, deals.Decline, deals.Pay),
            *sorted(kinds, key=lambda kind: kind.__name__),
            *sorted(word for word in words if isinstance(word, str)),
            *range(NUMBERS),
        ]
        self.ids = {token: number for number, token in enumerate(self.tokens)}
        self.words = range(len(self.tokens) - NUMBERS - len(words), len(self.tokens) - NUMBERS)

    def __len__(self) -> int:
        return len(self.tokens) + SPARE_IDS

    def name(self, number: int) -> str:
        if number >= len(self.tokens):
            return f"other {number - len(self.tokens)}"
        token = self.tokens[number]
        if isinstance(token, Mark):
            return f"<{token.value}>"
        return token.__name__ if isinstance(token, type) else repr(token)

    def numbered(self, tokens: Iterable[Hashable]) -> dict[int, Hashable]:
        """Some tokens by their ids."""
        tokens = list(tokens)
        others = sorted((token for token in tokens if token not in self.ids), key=repr)
        spare = dict(zip(range(len(self.tokens), len(self)), others, strict=False))
        return {self.ids[token]: token for token in tokens if token in self.ids} | spare


def _words_in(value: Any) -> Iterator[str]:
    """The texts of a pack, and those of its effects, by which a move can name one."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, tuple | Datum):
        if isinstance(value, Effect):
            yield value.text()
        for inner in value if isinstance(value, tuple) else astuple(value):
            yield from _words_in(inner)
