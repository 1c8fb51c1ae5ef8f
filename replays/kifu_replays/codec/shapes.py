"""What a datum's field holds, as its annotation says."""

import types
from functools import cache
from typing import Annotated, Any, Literal, NamedTuple, Union, get_args, get_origin

import msgspec

from kifu_domain.kit import Datum


class Shape(NamedTuple):
    """`kinds` are the types that one value can have, and `words` the strings of a Literal."""

    name: str
    kinds: tuple[Any, ...]
    words: tuple[str, ...]
    repeated: bool
    optional: bool

    @property
    def datums(self) -> list[type[Datum]]:
        return [kind for kind in self.kinds if isinstance(kind, type) and issubclass(kind, Datum)]


def _members(annotation: Any) -> list[Any]:
    origin = get_origin(annotation)
    if origin is Annotated:
        return _members(get_args(annotation)[0])
    if origin in (Union, types.UnionType):
        return [member for part in get_args(annotation) for member in _members(part)]
    return [annotation]


@cache
def shapes_of(kind: type[Datum]) -> list[Shape]:
    shapes = []
    for field in msgspec.structs.fields(kind):
        members = _members(field.type)
        optional = type(None) in members
        members = [member for member in members if member is not type(None)]
        repeated = len(members) == 1 and get_origin(members[0]) is tuple
        if repeated:
            members = _members(get_args(members[0])[0])
        literals = [member for member in members if get_origin(member) is Literal]
        words = tuple(word for literal in literals for word in get_args(literal))
        kinds = dict.fromkeys([*(m for m in members if m not in literals), *map(type, words)])
        if len(literals) < len(members):
            words = ()
        shapes.append(Shape(field.name, tuple(kinds), words, repeated, optional))
    return shapes
