"""The shapes of a game's own datums, found from the types of their fields."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from types import NoneType
from typing import Any, NamedTuple

from kifu_catalog.packs import limits
from kifu_catalog.packs.faults import CellError, excerpt
from kifu_catalog.packs.notation import Call, Items, Node, parse
from kifu_catalog.packs.shapes import Either, Flag, Many, Nothing, Number, Shape, Text, Word, one_of
from kifu_catalog.packs.text import folded
from kifu_domain.kit import Datum, Rules, counted, listed, suggestion
from kifu_domain.kit.fields import REQUIRED, ValueType, fields_of


class Field(NamedTuple):
    name: str
    shape: Shape
    default: Any

    def read_cell(self, text: str) -> Any:
        if text:
            return self.shape.read_cell(text)
        if self.default is not REQUIRED:
            return self.default
        for empty in (None, ()):
            if self.shape.holds(empty):
                return self.shape.checked(empty)
        raise CellError(f"Expected {self.shape.wanted}, but the cell is empty.")

    def is_blank(self, value: Any) -> bool:
        """Whether an empty cell stands for a value."""
        return bool(value in (None, ()) if self.default is REQUIRED else value == self.default)

    def stand_in(self) -> Any:
        return self.shape.stand_in() if self.default is REQUIRED else self.default


class Form:
    """One kind of datum: a table's row, a call, or the pack itself."""

    def __init__(self, kind: type[Datum], rules: Rules) -> None:
        self.kind, self._rules = kind, rules
        self.name = re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "_", kind.__name__).lower()

    @cached_property
    def fields(self) -> dict[str, Field]:
        """By folded name. They are found on first use, since a form can hold itself."""
        return {
            folded(name): Field(name, _shape_of(field.types, self._rules), field.default)
            for name, field in fields_of(self.kind).items()
        }

    @property
    def field_names(self) -> list[str]:
        return [field.name for field in self.fields.values()]

    def read(self, arguments: Sequence[tuple[str, Node]]) -> Datum:
        values: dict[str, Any] = {}
        faults: list[str] = []
        unnamed = iter(self.fields.values())
        for keyword, node in arguments:
            field = self.fields.get(folded(keyword)) if keyword else next(unnamed, None)
            if field is None:
                faults.append(self._no_place_for(keyword))
            elif field.name in values:
                faults.append(f"{self.name} is given {field.name} twice.")
            else:
                try:
                    values[field.name] = field.shape.read(node)
                except CellError as misfit:
                    values[field.name] = None
                    faults += [self._inside(field, fault) for fault in misfit.args]
        required = [field.name for field in self.fields.values() if field.default is REQUIRED]
        if not faults and (missing := [name for name in required if name not in values]):
            faults.append(f"{self.name} needs its {listed(missing)}.")
        if faults:
            raise CellError(*dict.fromkeys(faults))
        return self.kind(**values)

    def _no_place_for(self, keyword: str) -> str:
        takes = listed(self.field_names)
        if not keyword:
            return f"{self.name} takes {counted(len(self.fields), 'value')} at most: {takes}."
        hint = suggestion(keyword, self.field_names) or f" It takes {takes}."
        return f"{self.name} has no {excerpt(keyword)}.{hint}"

    def _inside(self, field: Field, fault: str) -> str:
        """Only the innermost call is named: it is enough to find the place by."""
        return fault if fault.startswith("In ") else f"In {self.name}({field.name}): {fault}"

    def write(self, datum: Datum) -> str:
        """A datum's arguments. Those that it cannot do without go first, with no keyword."""
        arguments, in_order = [], True
        for field in self.fields.values():
            value = getattr(datum, field.name)
            in_order &= field.default is REQUIRED
            if in_order:
                arguments.append(field.shape.write(value))
            elif value != field.default:
                arguments.append(f"{field.name}={field.shape.write(value)}")
        return ", ".join(arguments)

    def faults(self, datum: Datum) -> Iterator[str]:
        for field in self.fields.values():
            for fault in field.shape.faults(getattr(datum, field.name)):
                yield self._inside(field, fault)


class Choice(Shape):
    """A datum of one of some kinds. Where there is just one, its name can be left out."""

    def __init__(self, forms: Sequence[Form]) -> None:
        self._by_name = {folded(form.name): form for form in forms}
        self._by_kind = {form.kind: form for form in forms}
        self.only = forms[0] if len(forms) == 1 else None
        self.wanted = one_of(form.name for form in forms)

    def read(self, node: Node) -> Datum:
        name = "" if isinstance(node, Items) else node[0]
        if form := self._by_name.get(folded(name)):
            return form.read(node.arguments if isinstance(node, Call) else [])
        if self.only and not isinstance(node, Call):
            return self.only.read([("", node)])
        if self.only and isinstance(node, Call) and not name:
            return self.only.read(node.arguments)
        names = [form.name for form in self._by_name.values()]
        raise self.misfit(node, suggestion(name, names) if name else "")

    def read_cell(self, text: str) -> Datum:
        nodes = parse(text)
        if len(nodes) != 1 and self.only:
            # "gold=1; life=2" can mean nothing but "gold=1, life=2".
            return self.only.read([each for node in nodes for each in _arguments(node)])
        if len(nodes) != 1:
            raise CellError(f"Expected one value, not a list of {len(nodes)}.")
        return self.read(nodes[0])

    def write(self, value: Any) -> str:
        form = self._by_kind[type(value)]
        arguments = form.write(value)
        return f"{form.name}({arguments})" if arguments else form.name

    def write_cell(self, value: Any) -> str:
        arguments = self.only.write(value) if self.only else ""
        return arguments if "=" in arguments.partition("(")[0] else self.write(value)

    def holds(self, value: Any) -> bool:
        return type(value) in self._by_kind

    def faults(self, value: Any) -> Iterator[str]:
        form = self._by_kind.get(type(value))
        return form.faults(value) if form else super().faults(value)

    def stand_in(self) -> Datum:
        form = min(self._by_kind.values(), key=lambda form: len(form.fields))
        return form.kind(**{field.name: field.stand_in() for field in form.fields.values()})


def _arguments(node: Node) -> list[tuple[str, Node]]:
    return node.arguments if isinstance(node, Call) and not node.name else [("", node)]


class Layout:
    """How a game's pack divides into tables and the settings in its manifest."""

    def __init__(self, rules: Rules, kind: type[Datum]) -> None:
        self.kind = kind
        self.fields = {field.name: field for field in _form_of(kind, rules).fields.values()}
        self.tables: dict[str, Form] = {}
        for name, field in fields_of(kind).items():
            row = field.datums[0] if field.datums and len(field.kinds) == 1 else None
            if field.repeated and not field.optional and row and row.__struct_fields__:
                self.tables[name] = _form_of(row, rules)
        self.settings = [field for name, field in self.fields.items() if name not in self.tables]


@cache
def layout_of(rules: Rules) -> Layout | None:
    return Layout(rules, rules.content_type) if rules.content_type else None


_form_of = cache(Form)


def _shape_of(types: Sequence[ValueType], rules: Rules) -> Shape:
    shapes = [_plain_shape(each, rules) for each in types if not each.is_datum]
    if kinds := [each.kind for each in types if each.is_datum]:
        shapes.append(Choice([_form_of(kind, rules) for kind in _concrete(kinds, rules)]))
    # Text fits anything, so it is tried last.
    shapes.sort(key=lambda shape: (not isinstance(shape, Nothing), isinstance(shape, Text)))
    return Either(shapes) if len(shapes) > 1 else shapes[0]


def _plain_shape(value_type: ValueType, rules: Rules) -> Shape:
    kind, meta, literals, items, any_length = value_type
    if kind is bool:
        return Flag()
    if kind is int:
        least = [-limits.NUMBER, meta.ge, None if meta.gt is None else meta.gt + 1]
        most = [limits.NUMBER, meta.le, None if meta.lt is None else meta.lt - 1]
        return Number(
            max(int(bound) for bound in least if bound is not None),
            min(int(bound) for bound in most if bound is not None),
        )
    if kind is str:
        return Text(meta.min_length or 0, meta.max_length or limits.TEXT_CHARACTERS, meta.pattern)
    if kind is NoneType:
        return Nothing()
    if literals:
        return Word(literals)
    if len(set(items)) != 1:
        raise TypeError(f"A pack cannot hold a value of the type {kind}.")
    item = _shape_of(items[0], rules)
    commas = isinstance(item, Word) or (isinstance(item, Choice) and not item.only)
    if not any_length:
        return Many(item, len(items), len(items), commas)
    return Many(item, meta.min_length or 0, meta.max_length or limits.ITEMS, commas)


def _concrete(named: Sequence[type[Datum]], rules: Rules) -> list[type[Datum]]:
    """The kinds that some classes stand for. One with subclasses stands for those alone."""
    kinds = dict.fromkeys([*named, *(k for k in rules.datums if issubclass(k, tuple(named)))])
    bases = {base for kind in kinds if kind not in named for base in kind.__mro__[1:]}
    return [kind for kind in kinds if kind not in bases]
