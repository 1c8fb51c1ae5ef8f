"""The bundled pack, and what is refused in another."""

import re
from pathlib import Path

import pytest

from kifu_catalog import games
from kifu_domain.games.rising_sun import RULES
from kifu_domain.games.rising_sun.content.effects import BuyBoth, CardValue, Price
from kifu_domain.games.rising_sun.content.index import Index
from kifu_domain.kit import replace
from tests.domain.games.rising_sun.scenarios import PACK


def changed(table, row, **fields):
    rows = list(getattr(PACK, table))
    rows[row] = replace(rows[row], **fields)
    return replace(PACK, **{table: tuple(rows)})


def test_the_bundled_map_can_be_drawn_on_a_small_grid():
    regions = {region.name: region for region in PACK.regions}
    assert max(len(name) for name in regions) <= 5
    assert (max(r.x for r in PACK.regions), max(r.y for r in PACK.regions)) == (4, 3)
    for region in PACK.regions:
        for other in map(regions.get, region.borders):
            assert abs(region.x - other.x) + abs(region.y - other.y) == 1


def test_a_border_counts_from_both_sides():
    assert Index(changed("regions", 0, borders=())).neighbors["Kiri"] == ("Yuki", "Nami")


def test_the_text_of_a_card_is_made_from_its_data():
    glossary = RULES.glossary(Index(changed("laws", 0, effects=(Price("ship", 2), BuyBoth()))))
    assert glossary["Humility"] == "A ship costs 2 more. Buy may take both a samurai and a ship."
    assert glossary["Kiri"] == (
        "Worth 2 honor. It borders Yuki and Nami. It lies on the North and West seas."
    )


@pytest.mark.parametrize(
    ("pack", "table", "row", "words"),
    [
        (replace(PACK, laws=PACK.laws[:11]), "laws", None, "12 to 100 laws, not 11"),
        (replace(PACK, regions=PACK.regions[:14]), "regions", None, "15 to 100 regions, not 14"),
        (replace(PACK, homes=PACK.homes[1:]), "homes", None, "red clan has no home"),
        (changed("regions", 1, name="kiri"), "regions", 1, "name is used twice"),
        (changed("regions", 1, name="Two Words"), "regions", 1, "one word"),
        (changed("regions", 1, x=0), "regions", 1, "x and y is used twice"),
        (changed("regions", 0, borders=("Yukki",)), "regions", 0, "Did you mean Yuki?"),
        (changed("regions", 0, borders=("Kiri",)), "regions", 0, "border itself"),
        (changed("regions", 1, seas=("NORTH",)), "regions", 1, "Did you mean North?"),
        (changed("regions", 0, seas=("North, West",)), "regions", 0, "semicolons between seas"),
        (changed("homes", 1, region="Yuki"), "homes", 1, "region is used twice"),
        (changed("homes", 1, clan="red"), "homes", 1, "clan is used twice"),
        (changed("homes", 0, region="Oz"), "homes", 0, 'no region "Oz"'),
        (changed("homes", 0, harbor="Mori"), "homes", 0, "lies on no sea"),
        (changed("homes", 0, harbor="Iso"), "homes", 0, "does not border"),
        (changed("laws", 0, name="Tani"), "laws", 0, "region has the same name"),
        (changed("laws", 1, name="Humility"), "laws", 1, "name is used twice"),
        (changed("laws", 0, effects=(Price("god", 0),)), "laws", 0, "does nothing"),
        (changed("laws", 4, effects=(CardValue(3, 3),)), "laws", 4, "as itself"),
        (changed("laws", 4, name="Katana"), "laws", 4, "A god or a weapon has"),
        (changed("regions", 6, name="jizo"), "regions", 6, "A god or a weapon has"),
    ],
)
def test_a_faulty_pack_is_told_where_and_why(pack, table, row, words):
    faults = RULES.check_content(pack)
    assert any(fault[:2] == (table, row) and words in fault.message for fault in faults)


def test_every_clause_is_in_the_rules_and_has_a_test():
    clauses = [str(number) for number in range(1, 39)]
    rules = (games.files_of(RULES) / "rules.md").read_text(encoding="utf-8")
    assert re.findall(r"^- \*\*RS-(\d+)\*\* ", rules, re.MULTILINE) == clauses
    tests = "".join(path.read_text("utf-8") for path in Path(__file__).parent.glob("test_*.py"))
    assert set(re.findall(r"def test_rs_(\d+)_", tests)) == set(clauses)


@pytest.mark.parametrize("row", range(4))
def test_rs_15_every_pack_has_the_four_laws_under_any_names(row):
    assert list(RULES.check_content(changed("laws", row, name="Edict"))) == []
    law = PACK.laws[row]
    diluted = changed("laws", row, effects=(*law.effects, Price("god", 1)))
    [fault] = RULES.check_content(diluted)
    assert fault[:2] == ("laws", None)
    assert law.text()[:-1] in fault.message
    assert "RS-15" in fault.message
