"""Reading the names on a league's roster from a spreadsheet, however it was saved."""

import csv
import io
import re
import warnings
from collections.abc import Iterable
from itertools import islice

from kifu_catalog.packs.sheets import CsvRow, read_csv, read_rows
from kifu_catalog.packs.text import decode_text, normalized
from kifu_domain.kit import Reason, Refusal, invalid, name_key, quoted
from kifu_domain.league.league import MAX_MEMBERS, checked_name

MAX_BYTES = 256 << 10
_SHEET_ROWS, _SHEET_COLUMNS = 2000, 50
# Titles of the column of names, the most wanted first.
_WHOLE = (
    *("name", "names", "playername", "membername", "fullname", "displayname", "yourname"),
    *("player", "players", "member", "members", "participant", "nickname", "nom", "nombre"),
    *("nome", "naam", "spieler"),
)
_FIRST = ("firstname", "givenname", "forename", "first", "vorname", "prénom")
_LAST = ("lastname", "surname", "familyname", "last", "nachname")
_OTHERS = ("email", "emailaddress", "mail", "phone", "notes", "timestamp", "joined")
_TOTALS = re.compile(r"(grand ?|sub)?totals?\b[\d\s:]*|sum|count", re.IGNORECASE)
_NO_HEADER = 'Give the column of names the title "Name".'


def is_workbook(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


def read_roster(data: bytes) -> list[str]:
    r"""The names in a CSV file, an .xlsx workbook or a plain list. Other columns are ignored.

    >>> read_roster(b"Our league\n\nE-mail;Name\na@example.org;Ann\n;Bo\n")
    ['Ann', 'Bo']
    """
    if len(data) > MAX_BYTES:
        raise Refusal(f"A roster has at most {MAX_BYTES >> 10} KiB.", reason=Reason.LIMIT)
    text = _workbook_as_csv(data) if is_workbook(data) else decode_text(data)
    if "\0" in text:
        raise invalid("That roster is not text. Save it as CSV, or as an .xlsx workbook.")
    sheet = read_csv(text, (*_WHOLE, *_FIRST, *_LAST, *_OTHERS))
    if sheet is None:
        return _names(_plain_list(text), [0])
    titles = [normalized(cell) for cell in sheet.header.cells]
    rows = (row for row in sheet.rows if list(map(normalized, row.cells)) != titles)
    return _names(rows, _name_columns(titles))


def _name_columns(titles: list[str]) -> list[int]:
    whole, first, last = (
        [titles.index(title) for title in kind if title in titles][:1]
        for kind in (_WHOLE, _FIRST, _LAST)
    )
    if first and (last or not whole):
        return first + last
    if not whole:
        raise invalid(f"The roster has no column of names. {_NO_HEADER}")
    return first + whole + last


def _plain_list(text: str) -> Iterable[CsvRow]:
    for row in read_rows(text, ","):
        if any(row.cells[1:]) or re.search("[;\t|].", _first_cell(row)):
            raise invalid(f"Line {row.line} of the roster has several columns. {_NO_HEADER}")
        yield row._replace(cells=[_first_cell(row).rstrip(";|")])


def _first_cell(row: CsvRow) -> str:
    return row.cells[0] if row.cells else ""


def _names(rows: Iterable[CsvRow], columns: list[int]) -> list[str]:
    names, lines = [], dict[str, int]()
    for row in rows:
        name = " ".join(row.cells[at] for at in columns if at < len(row.cells)).strip()
        if _first_cell(row).startswith(("# ", "```")) or _TOTALS.fullmatch(
            name or _first_cell(row)
        ):
            continue
        try:
            if row.broken or not name:
                raise invalid(row.broken or "It has no name. Fill that in, or delete the row.")
            if "\ufffd" in name:
                raise invalid("A letter cannot be read. Save the roster as CSV in UTF-8.")
            names.append(checked_name(name))
            if (first := lines.setdefault(name_key(name), row.line)) != row.line:
                raise invalid(f"{quoted(name)} is on line {first} too. Tell the two apart.")
        except Refusal as refusal:
            raise invalid(f"Line {row.line} of the roster: {refusal.message}") from None
        if len(names) > MAX_MEMBERS:
            raise Refusal(f"A league has at most {MAX_MEMBERS} members.", reason=Reason.LIMIT)
    if not names:
        raise invalid("The roster has no names.")
    return names


def _workbook_as_csv(data: bytes) -> str:
    """The first sheet that holds anything. A small file can unpack to much: read it in a worker."""
    import openpyxl

    text = io.StringIO()
    try:
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            for sheet in book.worksheets:
                cells = sheet.iter_rows(max_col=_SHEET_COLUMNS, values_only=True)
                rows = list(islice(cells, _SHEET_ROWS))
                if any(map(any, rows)):
                    csv.writer(text, lineterminator="\n").writerows(rows)
                    break
    except Exception:  # the library raises many kinds for a file that is not a workbook
        raise invalid("That is not an .xlsx workbook. Save the roster as one, or as CSV.") from None
    return text.getvalue()
