"""Reading one table of a pack into its rows."""

from typing import Any

from kifu_catalog.packs import limits
from kifu_catalog.packs.faults import CellError, Faults, excerpt
from kifu_catalog.packs.forms import Field, Form
from kifu_catalog.packs.sheets import Row, read_sheet
from kifu_catalog.packs.text import folded
from kifu_domain.kit import Datum, listed, suggestion
from kifu_domain.kit.fields import REQUIRED

_REMARKS = ("note", "notes", "comment", "comments", "remark", "remarks")


class TableReader:
    """A faulty cell is reported and gets a stand-in, so that the game can check the other rows."""

    def __init__(self, file: str, form: Form, faults: Faults) -> None:
        self.file, self._form, self._faults = file, form, faults
        self.rows: list[Datum] = []
        self.lines: list[int] = []
        self.faulty: set[int] = set()  # rows with a stand-in
        self._places: dict[str, int] = {}  # of the fields that have a column
        self._absent: dict[str, Any] = {}  # what the others are taken to hold
        self._known: dict[tuple[str, str], Any] = {}

    def read(self, text: str) -> bool:
        """Whether every row and column was there to be read."""
        if "\0" in text:
            line = text.count("\n", 0, text.index("\0")) + 1
            raise CellError(
                f"This is not text: line {line} has a zero byte. Save the table as CSV."
            )
        sheet = read_sheet(text, self._form.fields)
        if sheet is None:
            raise CellError(
                f"No header was found. The columns are {listed(self._form.field_names)}."
            )
        whole = self._read_header(sheet.header)
        header = [folded(cell) for cell in sheet.header.cells]
        for row in sheet.above:
            if sum(map(bool, row.cells)) > 1 and not self._values(row)[1]:
                self._fault(row, "This row stands above the header. Move it below.")
        for count, row in enumerate(sheet.rows):
            if count == limits.ROWS:
                raise CellError(f"The table has more than the limit of {limits.ROWS:,} rows.")
            if row.broken:
                self._fault(row, row.broken)
                whole = False
            elif folded(row.cells[0]) != header[0] or list(map(folded, row.cells)) != header:
                self._read_row(row, header)
        return whole

    def _read_header(self, header: Row) -> bool:
        before = len(self._faults)
        for place, title in enumerate(header.cells):
            field = self._form.fields.get(folded(title))
            if field and self._places.setdefault(field.name, place) != place:
                self._faults.add(self.file, header.line, "", f"Two columns are {field.name}.")
            elif not field and title and title[0] != "#" and folded(title) not in _REMARKS:
                hint = suggestion(title, self._form.field_names) or (
                    f" The columns are {listed(self._form.field_names)};"
                    ' start the title of one of your own with "#".'
                )
                message = f"There is no column {excerpt(title)}.{hint}"
                self._faults.add(self.file, header.line, "", message)
        for field in self._form.fields.values():
            if field.name not in self._places:
                self._absent[field.name] = field.stand_in()
                if field.default is REQUIRED:
                    message = f"The column {field.name} is missing."
                    self._faults.add(self.file, header.line, "", message)
        return len(self._faults) == before

    def _read_row(self, row: Row, header: list[str]) -> None:
        values, faults = self._values(row)
        for place, cell in enumerate(row.cells):
            if cell and (place >= len(header) or not header[place]):
                faults.append(
                    f"{excerpt(cell)} is in a column with no title."
                    " A cell that holds the separator goes in quotation marks."
                )
                break
        for fault in faults:
            self._fault(row, fault)
        if faults:
            self.faulty.add(len(self.rows))
        self.rows.append(self._form.kind(**values))
        self.lines.append(row.line)

    def _values(self, row: Row) -> tuple[dict[str, Any], list[str]]:
        values, faults = dict(self._absent), []
        for field in self._form.fields.values():
            if field.name in self._places:
                try:
                    values[field.name] = self._value(field, self._cell(row, field.name))
                except CellError as misfit:
                    values[field.name] = field.stand_in()
                    faults += [f"{field.name}: {fault}" for fault in misfit.args]
        return values, faults

    def _value(self, field: Field, text: str) -> Any:
        if len(text) > limits.CELL_CHARACTERS:
            raise CellError(f"The cell is over the limit of {limits.CELL_CHARACTERS:,} characters.")
        if (field.name, text) not in self._known:
            self._known[field.name, text] = field.read_cell(text)
        return self._known[field.name, text]

    def _cell(self, row: Row, name: str) -> str:
        place = self._places.get(name, len(row.cells))
        return row.cells[place] if place < len(row.cells) else ""

    def _fault(self, row: Row, message: str) -> None:
        card = self._cell(row, self._form.kind.__struct_fields__[0])
        self._faults.add(self.file, row.line, card, message)
