"""Whether a value is of the types that an annotation allows. `True` is no `int`, nor 1 a `bool`."""

import inspect
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import cache
from types import ModuleType, NoneType
from typing import Any, Literal, NamedTuple, get_args, get_origin

from kifu_domain.kit.datum import Datum, Opaque
from kifu_domain.kit.fields import ValueType, fields_of, types_of
from kifu_domain.kit.rules import Rules
from kifu_domain.kit.state import Var, Zone

Types = tuple[ValueType, ...]
Check = Callable[[Any], bool]

ANYTHING: Types = (ValueType(Any),)
_SCALARS = frozenset((int, bool, str, bytes, NoneType))
_NUMBERS = frozenset((int, bool))


class VarTypes(NamedTuple):
    """The types of a variable's keys, and of its values."""

    key: Types
    value: Types


@cache
def var_types(rules: Rules) -> dict[str, VarTypes]:
    """Each variable's types, from the annotation of the module-level name that holds it.

    That name may also hold a dict or tuple of variables. A variable with no annotation takes any
    key, and values of its default's type.
    """
    declared = {id(var): types for var, types in _annotated_vars(rules)}
    found = {var: declared.get(id(var)) or _guessed(var) for var in rules.vars.values()}
    for var in rules.vars.values():
        if isinstance(var, Zone) and var.sizes is not None:
            found[var.sizes] = VarTypes(found[var].key, types_of(int))
    return {str(var): types for var, types in found.items()}


def _guessed(var: Var[Any, Any]) -> VarTypes:
    kind = type(var.default)
    if kind is NoneType:
        return VarTypes(ANYTHING, ANYTHING)
    return VarTypes(ANYTHING, types_of(tuple[Any, ...] if kind is tuple else kind))


def _annotated_vars(rules: Rules) -> Iterator[tuple[Var[Any, Any], VarTypes]]:
    """The variable's own name comes last, since a collection's annotation may be looser."""
    packages = {kind.__module__.partition(".")[0] for kind in type(rules).__mro__[:-1]}
    modules = [each for name, each in [*sys.modules.items()] if name.partition(".")[0] in packages]
    alone = []
    for held, annotation in (each for module in modules for each in _annotated_names(module)):
        if isinstance(held, Var):
            alone.append((held, annotation))
        elif types := next(filter(None, map(_declared, get_args(annotation))), None):
            yield from ((var, types) for var in _members(held))
    yield from ((var, types) for var, annotation in alone if (types := _declared(annotation)))


def _members(held: Any) -> list[Var[Any, Any]]:
    items = held.values() if isinstance(held, Mapping) else held if type(held) is tuple else [held]
    return [item for item in items if isinstance(item, Var)]


def _annotated_names(module: ModuleType) -> Iterator[tuple[Any, Any]]:
    names = vars(module)
    for name, annotation in inspect.get_annotations(module).items():
        if _members(names.get(name)):
            with suppress(NameError):  # it names what only a type checker imports
                yield (
                    names[name],
                    eval(annotation, names) if type(annotation) is str else annotation,
                )


def _declared(annotation: Any) -> VarTypes | None:
    origin = get_origin(annotation)
    if origin not in (Var, Zone):
        return None
    key, value = get_args(annotation)
    values: Any = tuple
    return VarTypes(types_of(key), types_of(values[value, ...] if origin is Zone else value))


class TypeChecker:
    """Makes quick checks out of types.

    A `strict` one also fails numbers and flags in a place that could hold either. So two values
    that pass it and are equal are alike in every way, and one can stand for the other in a cache.
    """

    def __init__(self, *, strict: bool = False) -> None:
        self._strict = strict
        self._fields: dict[type[Datum], list[tuple[str, Check]]] = {}

    def of(self, types: Types) -> Check:
        if any(_is_unknown(each) for each in types):
            return self._anything
        scalars = {each.kind for each in types} & _SCALARS
        if self._strict and scalars >= _NUMBERS:
            scalars -= _NUMBERS
        words = {(type(word), word) for each in types for word in each.literals}
        datums = tuple(each.kind for each in types if each.is_datum)
        tuples = [self._tuple(each) for each in types if each.kind is tuple]

        def check(value: Any) -> bool:
            kind = type(value)
            if kind in scalars:
                return True
            if kind is tuple:
                return any(fits(value) for fits in tuples)
            if isinstance(value, datums):
                return self.datum(value)
            return kind in _SCALARS and (kind, value) in words

        return check

    def datum(self, datum: Datum) -> bool:
        """Whether each of a datum's fields holds what it should."""
        kind = type(datum)
        fields = self._fields.get(kind)
        if fields is None:
            fields = [(name, self.of(field.types)) for name, field in fields_of(kind).items()]
            self._fields[kind] = fields
        for name, fits in fields:
            if not fits(getattr(datum, name)):
                return False
        return kind is not Opaque

    def _tuple(self, declared: ValueType) -> Check:
        checks = [self.of(item) for item in declared.items or (ANYTHING,)]
        if declared.any_length or not declared.items:
            return lambda value: all(map(checks[0], value))
        return lambda value: (
            len(value) == len(checks)
            and all(fits(item) for fits, item in zip(checks, value, strict=True))
        )

    def _anything(self, value: Any) -> bool:
        kind = type(value)
        if kind is tuple:
            return all(map(self._anything, value))
        if isinstance(value, Datum):
            return self.datum(value)
        return kind in _SCALARS and not (self._strict and kind in _NUMBERS)


def _is_unknown(declared: ValueType) -> bool:
    return not (declared.kind in (tuple, Literal, *_SCALARS) or declared.is_datum)


@cache
def var_checks(rules: Rules, *, strict: bool = False) -> dict[str, tuple[Check, Check]]:
    """For each variable, the checks of a key and of a whole value."""
    checker = TypeChecker(strict=strict)
    return {
        name: (checker.of(types.key), checker.of(types.value))
        for name, types in var_types(rules).items()
    }


def retyped(value: Any, types: Types) -> Any:
    """An equal value, with 1 and 0 for `True` and `False` where it should have, and the reverse."""
    kinds, kind = {each.kind for each in types}, type(value)
    if kind in _NUMBERS and value in (0, 1) and kind not in kinds and kinds & _NUMBERS:
        return int(value) if kind is bool else bool(value)
    if isinstance(value, Datum):
        datum: type[Datum] = kind
        fields = fields_of(datum).items()
        return kind(**{name: retyped(getattr(value, name), each.types) for name, each in fields})
    for each in types:
        if kind is tuple and (each.any_length or len(each.items) == len(value)):
            places = each.items * len(value) if each.any_length else each.items
            return tuple(map(retyped, value, places))
    return value
