"""A table loads the same however a spreadsheet or a person saved it."""

import unicodedata

import pytest

from kifu_catalog import games
from tests.catalog.packs.helpers import MANIFEST, ROWS, RULES, ZOO, faults_of, saved, with_cell

HEADER, CAT, URN = ROWS
SHOUTED = [[cell.upper() if at not in (0, 6) else cell for at, cell in enumerate(CAT)]]
FORMS = {
    "plain": saved(),
    "semicolons": saved(delimiter=";"),
    "tabs": saved(delimiter="\t"),
    "a declared separator": "sep=;\r\n" + saved(delimiter=";"),
    "everything quoted": saved(quoting=1),
    "old Mac line ends": saved(lineterminator="\r"),
    "no last line end": saved().rstrip(),
    "a BOM": saved().encode("utf-8-sig"),
    "Excel's Unicode text": saved(delimiter="\t").encode("utf-16"),
    "UTF-16 with no mark": saved().encode("utf-16-le"),
    "big-endian UTF-16": b"\xfe\xff" + saved().encode("utf-16-be"),
    "Windows 1252": saved(delimiter=";").replace("'", "’").encode("cp1252"),
    "decomposed accents": unicodedata.normalize("NFD", saved()),
    "any letter case": saved([[title.title() for title in HEADER], *SHOUTED, URN]),
    "empty rows": saved([[], HEADER, [""] * 8, CAT, [], [" "], URN, [""] * 8]),
    "a title above the header": saved([["Our cards, by name"], ["Spring", "v2"], [], *ROWS]),
    "a header on every page": saved([HEADER, CAT, HEADER, URN]),
    "columns in another order": saved([row[::-1] for row in ROWS]),
    "empty columns round it": saved([["", *row, "", ""] for row in ROWS]),
    "short rows": saved([HEADER, CAT[:-1], URN]),
    "padded cells": saved([[f" {cell}\xa0" for cell in row] for row in ROWS]),
    "columns of one's own": saved([[*HEADER, "Remarks", "# art"], [*CAT, "cute", "Jo"], URN]),
    "a line break in a cell": with_cell("effects", "draw(2);\nend turn"),
}


@pytest.mark.parametrize("form", FORMS)
def test_a_table_loads_with(form, pack):
    assert games.read_pack(pack(FORMS[form])) == (RULES, ZOO)


@pytest.mark.parametrize("name", ["Cards.CSV", "cards.tsv", "cards.txt"])
def test_a_table_can_be_named_as_spreadsheets_name_it(name, pack):
    folder = pack(saved(delimiter="\t"), name=name)
    assert games.read_pack(folder) == games.read_pack(folder / name) == (RULES, ZOO)


@pytest.mark.parametrize(
    "text", ["1500", "+1500", "1500.0", "1500,00", "1 500", "1'500", "1.5E+03"]
)
def test_a_number_is_read_as_formatted(text, pack):
    assert games.read_pack(pack(with_cell("points", text)))[1].cards[0].points == 1500


@pytest.mark.parametrize("text", ["1.000", "1,500", "1.5", "1.25E+01", "(1)", "NaN", "#DIV/0!"])
def test_an_unclear_number_is_not_guessed(text, pack):
    (fault,) = faults_of(pack(with_cell("points", text)))
    assert fault.startswith(
        f'cards.csv:2: "Café Cat": points: Expected a whole number, not "{text}"'
    )


def test_the_manifest_names_another_windows_encoding(pack):
    cards = "name;kind\nКот;beast\nУрна;Old Relic\n".encode("cp1251")
    _, zoo = games.read_pack(pack(cards, MANIFEST + 'encoding = "cp1251"\n'))
    assert [(card.name, card.kind) for card in zoo.cards] == [
        ("Кот", "beast"),
        ("Урна", "old_relic"),
    ]


def test_a_manifest_from_a_word_processor_loads(pack):
    manifest = "Game = “Menagerie”\r\nName = “Zoo”\r\n".encode("utf-16")
    assert games.read_pack(pack(saved(), manifest)) == (RULES, ZOO)


@pytest.mark.parametrize("name", ["Total", "Grand total:", "SUM"])
def test_a_row_of_totals_is_no_card(name, pack):
    (fault,) = faults_of(pack(f"name,kind,points\nCat,beast,2\nUrn,beast,3\n{name},,5\n"))
    assert fault.startswith("cards.csv:4") and "a row of totals" in fault
