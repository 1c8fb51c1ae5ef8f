"""Rosters as people save them."""

import io

import openpyxl
import pytest

from kifu_catalog.rosters import read_roster
from kifu_domain.kit import Refusal

NAMES = ["Ann Lee", "Zoë Bo"]


def workbook(*rows):
    book, data = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(data)
    return data.getvalue()


@pytest.mark.parametrize(
    "data",
    [
        "Ann Lee\r\nZoë Bo\r\n".encode("cp1252"),
        "Our league;\n;\nE-mail;Player name\na@example.org; Ann  Lee\n;Zoë Bo\nTotal;\n".encode(),
        "Surname\tFirst name\nLee\tAnn\nBo\tZoë\n".encode("utf-16"),
        "sep=;\nName;Paid\nAnn Lee;1\nName;Paid\nZoë Bo;0\n".encode("utf-8-sig"),
        workbook(["Season 1"], [], ["#", "Name"], [1, "Ann Lee"], [2, "Zoë Bo"]),
    ],
    ids=["list", "titled", "two columns", "header again", "workbook"],
)
def test_the_names_are_read(data):
    assert read_roster(data) == NAMES


@pytest.mark.parametrize(
    ("data", "problem"),
    [
        (b"Name\nAnn\nann\n", "Line 3 .* line 2 too"),
        (b"Name,Email\nAnn,\n,bo@example.org\n", "Line 3 .* no name"),
        (b"Ann,ann@example.org\n", "several columns"),
        (b"Who,Email\nAnn,\n", "no column of names"),
        (b"Name\n", "no names"),
        (b"PK\x03\x04 and no more", "not an .xlsx"),
        (b"x" * 300_000, "at most 256 KiB"),
    ],
    ids=range(7),
)
def test_a_fault_is_named(data, problem):
    with pytest.raises(Refusal, match=problem):
        read_roster(data)
