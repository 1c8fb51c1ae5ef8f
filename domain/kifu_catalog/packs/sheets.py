"""Finding the header and the rows in a table, however a spreadsheet saved it."""

import csv
import io
import re
from collections.abc import Collection, Iterator
from itertools import islice
from typing import NamedTuple

from kifu_catalog.packs import limits
from kifu_catalog.packs.text import normalized, tidy, without_typography

_DELIMITERS = ",;\t|"
_DECLARED = re.compile(r'\s*"?sep=(.)"?[,;\t]*$', re.IGNORECASE | re.MULTILINE)
_TITLE_ROWS = 50
_UNCLOSED = "A cell that starts with a quotation mark must end with one."
_TOO_LONG = f"A cell is over the limit of {limits.CELL_CHARACTERS:,} characters, or never closed."
# A spreadsheet takes a cell that starts with one of these for a formula, unless it has a mark.
_FORMULA = re.compile(r"'*[=+@-](?!\d+$)")


class CsvRow(NamedTuple):
    """The cells of one row, as text."""

    line: int  # where it starts
    cells: list[str]
    broken: str = ""  # why it has no cells


class CsvTable(NamedTuple):
    """A table's header, with the rows above and below it."""

    above: list[CsvRow]
    header: CsvRow
    rows: Iterator[CsvRow]


def read_csv(text: str, columns: Collection[str]) -> CsvTable | None:
    """A table split at its header: the early row that names the most `columns`, if any does."""
    delimiters = _DELIMITERS
    if (declared := _DECLARED.match(text)) and declared[1] != '"':
        delimiters = declared[1] + delimiters
    best, sheet = 0, None
    for delimiter in delimiters:
        rows = read_rows(text, delimiter)
        above: list[CsvRow] = []
        for row in islice(rows, _TITLE_ROWS):
            named = len({normalized(cell) for cell in row.cells}.intersection(columns))
            if named > best:
                best, sheet = named, (delimiter, len(above))
            if named > 1 and named * 2 > len(list(filter(None, row.cells))):
                return CsvTable(above, row, rows)
            above.append(row)
    if sheet is None:
        return None
    rows = read_rows(text, sheet[0])
    return CsvTable(list(islice(rows, sheet[1])), next(rows), rows)


def read_rows(text: str, delimiter: str) -> Iterator[CsvRow]:
    """The rows that hold anything."""
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True)
    while True:
        line = reader.line_num + 1
        try:
            cells = next(reader, None)
        except csv.Error as error:
            yield CsvRow(line, [], _TOO_LONG if "limit" in str(error) else _UNCLOSED)
            continue
        if cells is None:
            return
        if without_typography("".join(cells)).strip():
            yield CsvRow(line, [_unescape_formula(tidy(cell)) if cell else "" for cell in cells])


def escape_formula(cell: str) -> str:
    """A cell that a spreadsheet shows as it is, and does not take for a formula."""
    return f"'{cell}" if _FORMULA.match(cell) else cell


def _unescape_formula(cell: str) -> str:
    return cell[1:] if cell[:1] == "'" and _FORMULA.match(cell) else cell
