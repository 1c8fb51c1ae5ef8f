"""Reading one table of a pack into its rows."""

import re
from collections.abc import Iterator
from itertools import zip_longest
from typing import Any

from kifu_catalog.packs import limits
from kifu_catalog.packs.faults import CellError, Faults, excerpt
from kifu_catalog.packs.schema import DatumSchema, PackField
from kifu_catalog.packs.sheets import CsvRow, read_csv
from kifu_catalog.packs.text import normalized
from kifu_domain.kit import Datum, listed, suggestion
from kifu_domain.kit.fields import REQUIRED

_REMARKS = ("note", "notes", "comment", "comments", "remark", "remarks")
_TOTALS = re.compile(r"(grand|sub)?(totals?|totale|totaal|sum|summe|gesamt|average)")
_NOT_TEXT = "This is not text: line {} has a zero byte. Save the table as CSV."


class TableReader:
    """Reads one table. A faulty cell gets a placeholder, so the game can check the other rows."""

    def __init__(self, file: str, schema: DatumSchema, faults: Faults) -> None:
        self.file, self._schema, self._faults = file, schema, faults
        self.rows: list[Datum] = []
        self.lines: list[int] = []
        self._faulty: set[int] = set()  # rows with a placeholder
        self._places: dict[str, int] = {}  # of the fields that have a column
        self._absent: dict[str, Any] = {}  # what the others are taken to hold
        self._known: dict[tuple[str, str], Any] = {}

    def read(self, text: str) -> bool:
        """Read the rows, and say whether every row and column was there."""
        if "\0" in text:
            line = text.count("\n", 0, text.index("\0")) + 1
            raise CellError(_NOT_TEXT.format(line))
        sheet, columns = read_csv(text, self._schema.fields), listed(self._schema.field_names)
        if sheet is None:
            raise CellError(f"No header was found. The columns are {columns}.")
        whole = True
        for message in self._read_header(sheet.header, columns):
            self._faults.add(self.file, sheet.header.line, "", message)
            whole = False
        header = [normalized(cell) for cell in sheet.header.cells]
        for row in sheet.above:
            if sum(map(bool, row.cells)) > 1 and not self._values(row)[1]:
                self._fault(row, "This row stands above the header. Move it below.")
        for count, row in enumerate(sheet.rows):
            if count == limits.ROWS:
                raise CellError(f"The table has more than the limit of {limits.ROWS:,} rows.")
            if row.broken:
                self._fault(row, row.broken)
                whole = False
            elif (
                normalized(row.cells[0]) != header[0] or list(map(normalized, row.cells)) != header
            ):
                self._read_row(row, header)
        return whole

    def has_placeholder(self, row: int | None) -> bool:
        """Whether a row holds a placeholder, or with None, whether any row does."""
        return bool(self._faulty) if row is None else row in self._faulty

    def _read_header(self, header: CsvRow, columns: str) -> Iterator[str]:
        """Find each field's column, and yield the header's faults."""
        for place, title in enumerate(header.cells):
            field = self._schema.fields.get(normalized(title))
            if field and self._places.setdefault(field.name, place) != place:
                yield f"Two columns are {field.name}."
            elif not field and title and title[0] != "#" and normalized(title) not in _REMARKS:
                own = f' The columns are {columns}; start the title of one of your own with "#".'
                hint = suggestion(title, self._schema.field_names) or own
                yield f"There is no column {excerpt(title)}.{hint}"
        for field in self._schema.fields.values():
            if field.name not in self._places:
                self._absent[field.name] = field.placeholder()
                if field.default is REQUIRED:
                    yield f"The column {field.name} is missing."

    def _read_row(self, row: CsvRow, header: list[str]) -> None:
        name = self._cell(row, self._schema.kind.__struct_fields__[0])
        if _TOTALS.fullmatch("".join(filter(str.isalpha, name.casefold()))):
            self._fault(row, "This is a row of totals, and not an entry of the table. Delete it.")
            return
        values, faults = self._values(row)
        untitled = (cell for cell, title in zip_longest(row.cells, header) if cell and not title)
        if stray := next(untitled, None):
            hint = "A cell that holds the separator goes in quotation marks."
            faults.append(f"{excerpt(stray)} is in a column with no title. {hint}")
        for fault in faults:
            self._fault(row, fault)
        if faults:
            self._faulty.add(len(self.rows))
        self.rows.append(self._schema.kind(**values))
        self.lines.append(row.line)

    def _values(self, row: CsvRow) -> tuple[dict[str, Any], list[str]]:
        values, faults = dict(self._absent), []
        for field in self._schema.fields.values():
            if field.name in self._places:
                try:
                    values[field.name] = self._value(field, self._cell(row, field.name))
                except CellError as error:
                    values[field.name] = field.placeholder()
                    faults += [f"{field.name}: {fault}" for fault in error.args]
        return values, faults

    def _value(self, field: PackField, text: str) -> Any:
        if len(text) > limits.CELL_CHARACTERS:
            raise CellError(f"The cell is over the limit of {limits.CELL_CHARACTERS:,} characters.")
        if (field.name, text) not in self._known:
            self._known[field.name, text] = field.read_cell(text)
        return self._known[field.name, text]

    def _cell(self, row: CsvRow, name: str) -> str:
        place = self._places.get(name, len(row.cells))
        return row.cells[place] if place < len(row.cells) else ""

    def _fault(self, row: CsvRow, message: str) -> None:
        card = self._cell(row, self._schema.kind.__struct_fields__[0])
        self._faults.add(self.file, row.line, card, message)
