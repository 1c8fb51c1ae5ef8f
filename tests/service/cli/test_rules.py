import pytest

from kifu_catalog import rulebook
from tests.support.command import kifu


@pytest.mark.parametrize("typed", ["RS-14", "rs14", " rs-014 "])
def test_a_clause_is_printed_however_it_is_typed(typed):
    assert kifu("rules", typed).out.startswith("RS-14  Emperor")


def test_every_clause_of_every_game_is_there():
    last = {"RS": 38, "RA": 29, "LA": 25, "L5": 58, "D": 34}
    wanted = {f"{prefix}-{n}" for prefix, count in last.items() for n in range(1, count + 1)}
    assert {clause for _, clause, _ in rulebook.all_clauses()} == wanted
    assert kifu("rules", "l5-51", "--json").json["game"] == "l5r"


def test_a_game_is_printed_with_its_options():
    printed = kifu("rules", "rising-sun").out
    assert "RS-38" in printed and "rounds: 1 to 20; by default 5" in printed
    assert "l5r" in kifu("rules").out and "D-24" in kifu("rules", "deals", "--json").json["clauses"]


@pytest.mark.parametrize(
    ("typed", "words"), [("RS-99", "from RS-1 to RS-38"), ("lacrymosa", "Did you mean lacrimosa")]
)
def test_an_unknown_topic_gets_help(typed, words):
    ran = kifu("rules", typed)
    assert ran.code == 2 and words in ran.err
