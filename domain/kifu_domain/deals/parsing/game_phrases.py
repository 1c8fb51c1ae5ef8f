"""The part of a typed deal that depends on the game: its promises, outcomes and moves."""

import re
from collections.abc import Sequence
from functools import cache
from typing import Any, TypeVar

from kifu_domain.deals.parsing.tokens import TokenStream
from kifu_domain.deals.terms import FieldLimit, MovePattern, Relation
from kifu_domain.deals.vocabulary import fields_of, move_kinds, words_for
from kifu_domain.kit import Datum, Move, Rules, Sight, spaced
from kifu_domain.kit.promises import Phrase

P = TypeVar("P", bound=Phrase)

# Each with what it adds to the number that follows.
_BEFORE: dict[str, tuple[Relation, int]] = {
    **dict.fromkeys(("at most", "<=", "no more than", "not more than"), ("at_most", 0)),
    **dict.fromkeys(("less than", "under", "<"), ("at_most", -1)),
    **dict.fromkeys(("at least", ">=", "no less than", "not less than"), ("at_least", 0)),
    **dict.fromkeys(("more than", "over", ">"), ("at_least", 1)),
    **dict.fromkeys(("not", "is not", "other than", "!="), ("is_not", 0)),
    **dict.fromkeys(("is", "="), ("is", 0)),
}
_AFTER: dict[str, tuple[Relation, int]] = {
    **dict.fromkeys(("or less", "or lower"), ("at_most", 0)),
    **dict.fromkeys(("or more", "or higher"), ("at_least", 0)),
}
_JOINS = ("and", ",")  # which can also start the next term
_LINKS = {
    link: link for link in ("with", "of", "a", "an", "the", "in", "on", "at", "from", "to", *_JOINS)
}


@cache
def move_names(rules: Rules) -> dict[str, type[Move]]:
    """What a move can be typed as: its name, or a word of it that no other move's has."""
    kinds = move_kinds(rules)
    names = {spaced(name): kind for name, kind in kinds.items()} | kinds
    parts = [(word, kind) for name, kind in kinds.items() for word in spaced(name).split()]
    words = [word for word, _ in parts]
    return {word: kind for word, kind in parts if words.count(word) == 1 and len(word) > 2} | names


class PhraseParser:
    """A parser of a game's own phrases. It leaves the cursor where it was if nothing fits."""

    def __init__(self, t: Sight, tokens: TokenStream, seats: dict[str, int]) -> None:
        self.t, self.tokens, self.seats = t, tokens, seats

    def phrase(self, kinds: Sequence[type[P]], lead: str = "") -> P | None:
        """The longest phrase of these promises or outcomes that comes next, after its `lead`."""
        tokens, best = self.tokens, None
        start = end = tokens.at
        for kind in kinds:
            for phrase in kind.phrases:
                if phrase.startswith("not ") != bool(lead):
                    continue
                tokens.at = start
                fields = self._fields(kind, phrase.removeprefix(lead))
                if fields is not None and tokens.at > end:
                    best, end = kind(**fields), tokens.at
        tokens.at = end
        return best

    def _fields(self, kind: type[Phrase], phrase: str) -> dict[str, Any] | None:
        fields = {}
        for place, piece in enumerate(re.split(r"\{(\w+)\}", phrase)):
            if place % 2:
                if (value := self._value(kind, piece)) is None:
                    return None
                fields[piece] = value
            elif piece.strip():
                first = not place and phrase == kind.phrases[0]
                name = f'"{re.sub("[{}]", "", phrase)}"' if first else ""
                name = f'"{piece.strip()}"' if place else name
                if not self.tokens.take(piece.strip(), name=name, verb=not place):
                    return None
        return fields

    def _value(self, kind: type[Datum], field: str) -> Any:
        if field in getattr(kind, "seat_fields", ()):
            return self.tokens.pick(self.seats, "a seat")
        name = f"the {spaced(field)}"
        if known := words_for(self.t, kind, field):
            return self.tokens.pick(known, name)
        if fields_of(kind)[field].kinds[0] is str:
            return self.tokens.quotation(f"{name} in quotes")
        return self.tokens.number(f"a number for {name}")

    def pattern(self) -> MovePattern | None:
        tokens, names = self.tokens, move_names(self.t.rules)
        start = tokens.at
        kind = tokens.pick(names, "a move", verb=True)
        named, tokens.at = tokens.at, start
        if tokens.take("play", "make the move", "make", "choose", verb=True):
            tokens.take("a", "an", "the")
            led = tokens.pick(names, "a move")
            if led and tokens.at >= named:
                kind, named = led, tokens.at
        tokens.at = named
        if kind is None:
            return None
        limits, fields = [], list(fields_of(kind))
        while fields and (limit := self._limit(kind, fields)):
            limits.append(limit)
            if limit.relation == "is" and not fields_of(kind)[limit.field].repeated:
                fields.remove(limit.field)
        return MovePattern(kind.__name__, tuple(limits))

    def _limit(self, kind: type[Move], fields: list[str]) -> FieldLimit | None:
        """A limit, such as "of 2 or less" or "with region Kai". A value can imply its field."""
        tokens, unnamed, seats = self.tokens, fields, getattr(kind, "seat_fields", ())
        start = tokens.at
        relation = tokens.pick(_BEFORE)
        while not relation and (link := tokens.pick(_LINKS)):
            relation = tokens.pick(_BEFORE)
            if link in _JOINS and not relation:  # a seat that follows is the next term's debtor
                unnamed = [field for field in fields if field not in seats]
        linked = tokens.at
        if named := tokens.pick({spaced(field): field for field in fields}):
            tokens.take("of")
            relation = tokens.pick(_BEFORE) or relation
        for at, candidates in ((tokens.at, [named] if named else []), (linked, unnamed)):
            tokens.at = at
            for field in candidates:
                if (value := self._value(kind, field)) is not None:
                    how, more = relation or tokens.pick(_AFTER) or _BEFORE["is"]
                    return FieldLimit(field, how, value + more if type(value) is int else value)
        tokens.at = start
        return None
