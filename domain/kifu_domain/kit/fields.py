"""The fields of a datum, with the types and bounds that their annotations give.

Only this module reads annotations. The codec, packs and deals all build on what it finds.
"""

from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, NamedTuple, Union, get_args, get_origin

import msgspec

from kifu_domain.kit.datum import Datum

REQUIRED = msgspec.NODEFAULT
_UNBOUNDED = msgspec.Meta()


class ValueType(NamedTuple):
    """One member of a union, or the whole of any other annotation.

    `kind` is a class, such as `int`, `tuple` or `NoneType`, or else `Literal` or `Any`. `bounds`
    has a number's range, or the length of a text or tuple, and in `extra`, other spellings that a
    pack's cell may have for some values.
    """

    kind: Any
    bounds: msgspec.Meta = _UNBOUNDED
    literals: tuple[Any, ...] = ()
    # The types allowed at each place of a tuple. One of `any_length` has one entry for all places.
    items: tuple[tuple["ValueType", ...], ...] = ()
    any_length: bool = False

    @property
    def is_datum(self) -> bool:
        return isinstance(self.kind, type) and issubclass(self.kind, Datum)


class Field:
    """A datum's field. `types` is its whole annotation, and the rest describes a single value.

    A field is `repeated` if it holds a tuple, whose items are then the values. `kinds` are the
    classes that a value can have, and `words` its only spellings, if a `Literal` fixes them.
    """

    def __init__(self, name: str, annotation: Any, default: Any = REQUIRED) -> None:
        self.name, self.types, self.default = name, types_of(annotation), default
        values = tuple(each for each in self.types if each.kind is not NoneType)
        self.optional = len(values) < len(self.types)
        self.repeated = len(values) == 1 and bool(values[0].items)
        if self.repeated:
            values = values[0].items[0]
        words = tuple(word for each in values for word in each.literals)
        others = [each.kind for each in values if each.kind is not Literal]
        self.kinds = tuple(dict.fromkeys([*others, *map(type, words)]))
        self.words: tuple[str, ...] = () if others else words
        self.datums: tuple[type[Datum], ...] = tuple(each.kind for each in values if each.is_datum)


@cache
def fields_of(kind: type[Datum]) -> dict[str, Field]:
    """A kind of datum's fields by name, in the order of their declaration."""
    fields = {}
    for field in msgspec.structs.fields(kind):
        default = field.default if field.default_factory is REQUIRED else field.default_factory()
        fields[field.name] = Field(field.name, field.type, default)
    return fields


def types_of(annotation: Any, bounds: msgspec.Meta = _UNBOUNDED) -> tuple[ValueType, ...]:
    """The types that an annotation allows: one, unless it is a union."""
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        notes = (note for note in arguments[1:] if isinstance(note, msgspec.Meta))
        return types_of(arguments[0], next(notes, bounds))
    if origin in (Union, UnionType):
        return tuple(each for member in arguments for each in types_of(member, bounds))
    if origin is Literal:
        return (ValueType(Literal, bounds, arguments),)
    if origin is tuple:
        items = tuple(types_of(item) for item in arguments if item is not ...)
        return (ValueType(tuple, bounds, items=items, any_length=... in arguments),)
    return (ValueType(annotation, bounds),)
