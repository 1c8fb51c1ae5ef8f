"""What a game's deals can name: its moves, promises and outcomes, and their fields' values."""

from collections.abc import Mapping
from functools import cache
from typing import Any, TypeVar

from kifu_domain.kit import Datum, Move, Outcome, Promise, Rules, Secrecy, Sight
from kifu_domain.kit.fields import Field
from kifu_domain.kit.fields import fields_of as declared_fields

D = TypeVar("D", bound=Datum)


def _leaves(rules: Rules, base: type[D]) -> list[type[D]]:
    return [kind for kind in rules.datums if issubclass(kind, base) and not kind.__subclasses__()]


@cache
def move_kinds(rules: Rules) -> dict[str, type[Move]]:
    """The kinds of move that become public, which alone can be named (D-6)."""
    kinds = _leaves(rules, Move)
    return {kind.__name__: kind for kind in kinds if kind.secrecy is not Secrecy.PRIVATE}


@cache
def promise_kinds(rules: Rules) -> list[type[Promise]]:
    """The promises that every version of a game can name. `promises_in` has all of a table's."""
    return [kind for kind in _leaves(rules, Promise) if kind.revision is None]


def promises_in(t: Sight) -> list[type[Promise]]:
    """The promises that can be named under a table's version of the rules."""
    kinds = _all_promises(t.rules)
    return [kind for kind in kinds if kind.revision is None or t.follows(kind.revision)]


def battle_regions(t: Sight) -> Mapping[str, str]:
    """The regions whose battle can be a term's scope, by the words for them."""
    return t.rules.vocabulary(t, "region") if "battle" in t.rules.scopes else {}


@cache
def _all_promises(rules: Rules) -> list[type[Promise]]:
    return _leaves(rules, Promise)


@cache
def outcome_kinds(rules: Rules) -> list[type[Outcome]]:
    return _leaves(rules, Outcome)


@cache
def fields_of(kind: type[Datum]) -> dict[str, Field]:
    """The fields that hold numbers, words or flags. Others cannot be named in a deal."""
    simple = ((int,), (str,), (bool,))
    return {name: field for name, field in declared_fields(kind).items() if field.kinds in simple}


def words_for(t: Sight, kind: type[Datum], field: str) -> Mapping[str, Any]:
    """The words that stand for a field's values. With none, a number is typed as itself."""
    if field in getattr(kind, "seat_fields", ()):
        return {t.name(seat): seat for seat in t.seats}
    declared = fields_of(kind).get(field)
    holds, words = (declared.kinds[0], declared.words) if declared else (None, ())
    if holds is bool:
        return {"yes": 1, "no": 0}
    known = t.rules.vocabulary(t, field)
    if words:
        named = {word: value for word, value in known.items() if value and value in words}
        return {word: word for word in words if word} | named
    return {word: value for word, value in known.items() if holds in (None, type(value))}
