"""Checking a pack's content, wherever it came from."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from msgspec.structs import astuple

from kifu_catalog.packs import limits
from kifu_catalog.packs.faults import MANIFEST, Faults
from kifu_catalog.packs.schema import PackLayout, layout_of
from kifu_domain.kit import Datum, Fault, Rules


def check(rules: Rules, content: Any) -> None:
    """Raise a `PackError` unless content that someone sent passes every check of a loaded pack."""
    faults, layout = Faults(), layout_of(rules)
    if layout is None:
        if content is not None:
            raise faults.fatal(MANIFEST, f"{rules.title} takes no packs.")
        return
    if type(content) is not layout.kind:
        raise faults.fatal(MANIFEST, f"This is not a pack for {rules.title}.")
    check_size(content, faults)
    for find in (partial(_type_faults, layout), rules.check_content):
        for table, row, message in find(content):
            file = f"{table}.csv" if table in layout.tables else MANIFEST
            faults.add(file, None, card_name(content, table, row), message)
        faults.raise_any()


def check_size(content: Datum, faults: Faults) -> None:
    """Refuse a pack that is too large. It goes level by level, so nesting cannot fill the stack."""
    level: list[Any] = [content]
    values = characters = 0
    # Above a cell's brackets are the pack, a table, a row and the cell's own list. A bracket may
    # hold a list of one without showing it.
    for _ in range(2 * limits.NESTING + 6):
        inner: list[Any] = []
        for value in level:
            if isinstance(value, str):
                characters += len(value)
            elif isinstance(value, tuple | Datum):
                inner += value if isinstance(value, tuple) else astuple(value)
                if values + len(inner) > limits.VALUES:
                    message = f"The pack holds more than the limit of {limits.VALUES:,} values."
                    raise faults.fatal(MANIFEST, message)
        values, level = values + len(inner), inner
    if level:
        raise faults.fatal(MANIFEST, f"Values are nested more than {limits.NESTING} deep.")
    if characters > limits.PACK_CHARACTERS:
        message = f"The pack's text is over the limit of {limits.PACK_CHARACTERS:,} characters."
        raise faults.fatal(MANIFEST, message)


def _type_faults(layout: PackLayout, content: Datum) -> Iterator[Fault]:
    for field in layout.settings:
        for fault in field.cell_type.faults(getattr(content, field.name)):
            yield Fault("", None, f"{field.name}: {fault}")
    for table, schema in layout.tables.items():
        rows = getattr(content, table)
        if type(rows) is not tuple or any(type(row) is not schema.kind for row in rows):
            yield Fault(table, None, f"Expected rows of the kind {schema.name}.")
        elif len(rows) > limits.ROWS:
            yield Fault(table, None, f"The table has more than the limit of {limits.ROWS:,} rows.")
        else:
            for number, row in enumerate(rows):
                for field in schema.fields.values():
                    for fault in field.cell_type.faults(getattr(row, field.name)):
                        yield Fault(table, number, f"{field.name}: {fault}")


def card_name(content: Datum, table: str, row: int | None) -> str:
    """The name of a row's card, which is its first field."""
    rows = getattr(content, table, ())
    return str(astuple(rows[row])[0]) if row is not None and 0 <= row < len(rows) else ""


def count_cards(content: Datum | None) -> int:
    """The number of rows in all tables. Copies of a card count once."""
    fields = astuple(content) if content else ()
    tables = [rows for rows in fields if isinstance(rows, tuple)]
    return sum(isinstance(row, Datum) for rows in tables for row in rows)
