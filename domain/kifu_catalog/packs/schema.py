"""The schema of a game's pack: its tables, settings and calls, derived from its datums."""

from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from types import NoneType
from typing import Any, NamedTuple

from kifu_catalog.packs import cells, limits
from kifu_catalog.packs.faults import CellError, excerpt
from kifu_catalog.packs.notation import Call, Items, Node, parse
from kifu_catalog.packs.text import normalized
from kifu_domain.kit import Datum, Rules, counted, listed, spaced, suggestion
from kifu_domain.kit.fields import REQUIRED, ValueType, fields_of


class PackField(NamedTuple):
    """A table's column, a call's argument or a setting."""

    name: str
    cell_type: cells.CellType
    default: Any

    def read_cell(self, text: str) -> Any:
        if text:
            spelled = self.cell_type.spellings.get(text.casefold().replace("’", "'"), text)
            return self.cell_type.read_cell(spelled)
        if self.default is not REQUIRED:
            return self.default
        for empty in (None, ()):
            if self.cell_type.holds(empty):
                return self.cell_type.checked(empty)
        raise CellError(f"Expected {self.cell_type.wanted}, but the cell is empty.")

    def is_blank(self, value: Any) -> bool:
        """Whether an empty cell stands for a value."""
        return bool(value in (None, ()) if self.default is REQUIRED else value == self.default)

    def placeholder(self) -> Any:
        return self.cell_type.placeholder() if self.default is REQUIRED else self.default


class DatumSchema:
    """How a pack spells one kind of datum: a table's row, a call, or the pack itself."""

    def __init__(self, kind: type[Datum], rules: Rules) -> None:
        self.kind, self._rules = kind, rules
        self.name = spaced(kind.__name__).replace(" ", "_")

    @cached_property
    def fields(self) -> dict[str, PackField]:
        """The fields by normalized name. They are found on first use, as datums can nest."""
        return {
            normalized(name): PackField(name, _cell_type(field.types, self._rules), field.default)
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
            field = self.fields.get(normalized(keyword)) if keyword else next(unnamed, None)
            if field is None:
                faults.append(self._no_place_for(keyword))
            elif field.name in values:
                faults.append(f"{self.name} is given {field.name} twice.")
            else:
                try:
                    values[field.name] = field.cell_type.read(node)
                except CellError as error:
                    values[field.name] = None
                    faults += [self.located(field, fault) for fault in error.args]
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

    def located(self, field: PackField, fault: str) -> str:
        """A fault with the call that it is in. The innermost is enough to find the place by."""
        return fault if fault.startswith("In ") else f"In {self.name}({field.name}): {fault}"

    def write(self, datum: Datum) -> str:
        """A datum's arguments. The required ones go first, with no keyword."""
        arguments, in_order = [], True
        for field in self.fields.values():
            value = getattr(datum, field.name)
            in_order &= field.default is REQUIRED
            if in_order:
                arguments.append(field.cell_type.write(value))
            elif value != field.default:
                arguments.append(f"{field.name}={field.cell_type.write(value)}")
        return ", ".join(arguments)


class DatumCell(cells.CellType):
    """A datum of one of some kinds. Where there is just one, its name can be left out."""

    def __init__(self, schemas: Sequence[DatumSchema]) -> None:
        self._by_name = {normalized(schema.name): schema for schema in schemas}
        self._by_kind = {schema.kind: schema for schema in schemas}
        self.only = schemas[0] if len(schemas) == 1 else None
        self.wanted = cells.one_of(schema.name for schema in schemas)

    def read(self, node: Node) -> Datum:
        name = "" if isinstance(node, Items) else node[0]
        if schema := self._by_name.get(normalized(name)):
            return schema.read(node.arguments if isinstance(node, Call) else [])
        if self.only and not isinstance(node, Call):
            return self.only.read([("", node)])
        if self.only and isinstance(node, Call) and not name:
            return self.only.read(node.arguments)
        names = [schema.name for schema in self._by_name.values()]
        raise self.mismatch(node, suggestion(name, names) if name else "")

    def read_cell(self, text: str) -> Datum:
        nodes = parse(text)
        if len(nodes) != 1 and self.only:
            # "gold=1; life=2" can mean nothing but "gold=1, life=2".
            return self.only.read([each for node in nodes for each in _arguments(node)])
        if len(nodes) != 1:
            raise CellError(f"Expected one value, not a list of {len(nodes)}.")
        return self.read(nodes[0])

    def write(self, value: Any) -> str:
        schema = self._by_kind[type(value)]
        arguments = schema.write(value)
        return f"{schema.name}({arguments})" if arguments else schema.name

    def write_cell(self, value: Any) -> str:
        arguments = self.only.write(value) if self.only else ""
        return arguments if "=" in arguments.partition("(")[0] else self.write(value)

    def holds(self, value: Any) -> bool:
        return type(value) in self._by_kind

    def _inner_faults(self, value: Any) -> Iterator[str]:
        schema = self._by_kind[type(value)]
        for field in schema.fields.values():
            for fault in field.cell_type.faults(getattr(value, field.name)):
                yield schema.located(field, fault)

    def placeholder(self) -> Datum:
        schema = min(self._by_kind.values(), key=lambda schema: len(schema.fields))
        return schema.kind(**{field.name: field.placeholder() for field in schema.fields.values()})


def _arguments(node: Node) -> list[tuple[str, Node]]:
    return node.arguments if isinstance(node, Call) and not node.name else [("", node)]


class PackLayout:
    """How a game's pack divides into tables and the settings in its manifest."""

    def __init__(self, rules: Rules, kind: type[Datum]) -> None:
        self.kind = kind
        self.fields = {field.name: field for field in _schema_of(kind, rules).fields.values()}
        self.tables: dict[str, DatumSchema] = {}
        for name, field in fields_of(kind).items():
            row = field.datums[0] if field.datums and len(field.kinds) == 1 else None
            if field.repeated and not field.optional and row and row.__struct_fields__:
                self.tables[name] = _schema_of(row, rules)
        self.settings = [field for name, field in self.fields.items() if name not in self.tables]


@cache
def layout_of(rules: Rules) -> PackLayout | None:
    return PackLayout(rules, rules.content_type) if rules.content_type else None


_schema_of = cache(DatumSchema)


def _cell_type(types: Sequence[ValueType], rules: Rules) -> cells.CellType:
    members = [_non_datum_type(each, rules) for each in types if not each.is_datum]
    if kinds := [each.kind for each in types if each.is_datum]:
        members.append(DatumCell([_schema_of(kind, rules) for kind in _concrete(kinds, rules)]))
    # "none" is tried first. Text fits anything, so it is tried last.
    members.sort(key=lambda member: {cells.NoneCell: -1, cells.TextCell: 1}.get(type(member), 0))
    cell = cells.UnionCell(members) if len(members) > 1 else members[0]
    cell.spellings = {text: word for t in types for text, word in (t.bounds.extra or {}).items()}
    return cell


def _non_datum_type(value_type: ValueType, rules: Rules) -> cells.CellType:
    kind, meta, literals, items, any_length = value_type
    shortest = meta.min_length or 0
    if kind is bool:
        return cells.FlagCell()
    if kind is int:
        lower = [-limits.NUMBER, meta.ge, None if meta.gt is None else meta.gt + 1]
        upper = [limits.NUMBER, meta.le, None if meta.lt is None else meta.lt - 1]
        least, most = ([int(end) for end in ends if end is not None] for ends in (lower, upper))
        return cells.NumberCell(max(least), min(most))
    if kind is str:
        return cells.TextCell(shortest, meta.max_length or limits.TEXT_CHARACTERS, meta.pattern)
    if kind is NoneType:
        return cells.NoneCell()
    if literals:
        return cells.WordCell(literals)
    if len(set(items)) != 1:
        raise TypeError(f"A pack cannot hold a value of the type {kind}.")
    item = _cell_type(items[0], rules)
    commas = isinstance(item, cells.WordCell) or (isinstance(item, DatumCell) and not item.only)
    if not any_length:
        return cells.ListCell(item, len(items), len(items), commas)
    return cells.ListCell(item, shortest, meta.max_length or limits.ITEMS, commas)


def _concrete(named: Sequence[type[Datum]], rules: Rules) -> list[type[Datum]]:
    """The kinds that some classes stand for. One with subclasses stands for those alone."""
    kinds = dict.fromkeys([*named, *(k for k in rules.datums if issubclass(k, tuple(named)))])
    bases = {base for kind in kinds if kind not in named for base in kind.__mro__[1:]}
    return [kind for kind in kinds if kind not in bases]
