import io
import sys

import pytest

from tests.support.command import kifu


@pytest.fixture
def saved(tmp_path):
    def save(text, encoding="utf-8"):
        path = tmp_path / "deck.txt"
        path.write_bytes(text.encode(encoding))
        return path

    return save


def crane(*options):
    return kifu("deck", "show", "crane", *options)


def test_list_names_the_decks():
    decks = kifu("deck", "list", "--json").json["decks"]
    assert len(decks) == 12 and kifu("deck", "list").out.splitlines() == decks


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_check_reads_what_show_writes_as_an_editor_saves_it(saved, encoding):
    path = saved(crane("--cards").out.replace("\n", "\r\n").replace(" - ", " – "), encoding)
    report = kifu("deck", "check", path, "--json").json
    assert report["legal"] and report["cards"] == crane("--json").json["cards"]
    assert kifu("deck", "check", path).out.startswith("The deck is legal")


def test_check_reads_standard_input(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(crane().out.encode())))
    assert kifu("deck", "check", "-").code == 0


def test_cards_adds_the_printed_text():
    assert "# Tea Garden: Holding." in crane("--cards").out
    assert crane("--cards", "--json").json["texts"]["Tea Garden"].startswith("Holding.")


def test_an_illegal_deck_fails_with_every_fault(saved):
    ran = kifu("deck", "check", saved(f"2 Tea Gardn\n4 Arson\n{crane().out}"), "--json")
    assert (ran.code, ran.json["legal"], ran.json["cards"]["Arson"]) == (1, False, 4)
    unknown, limit = ran.err.splitlines()
    assert unknown.startswith('Line 1: There is no card "Tea Gardn". Did you mean Tea Garden')
    assert limit.endswith("(L5-5)")


@pytest.mark.parametrize(
    ("text", "words"), [("PK\x03\x04\0\0\0x", "not plain text"), ("x" * 600_000, "over the limit")]
)
def test_a_file_that_is_no_list_is_refused(saved, text, words):
    ran = kifu("deck", "check", saved(text))
    assert ran.code == 2 and words in ran.err


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["show", "Crain"], "Did you mean Crane"),
        (["check", "no-such-file"], "No such file"),
        (["list", "--game", "bluff"], "bring no decks"),
        (["list", "--game", "chess"], "There is no game"),
        (["list", "--pack", "no-such-pack"], "no-such-pack"),
    ],
)
def test_bad_usage_gets_a_sentence(arguments, words):
    ran = kifu("deck", *arguments)
    assert ran.code == 2 and words in ran.err


def test_a_pack_of_ones_own_has_its_own_decks(tmp_path):
    game, pack = kifu("deck", "list", "--json").json["game"], tmp_path / "pack"
    kifu("pack", "export", game, pack)
    decks = pack / "decks.csv"
    decks.write_bytes(decks.read_bytes().replace(b"\nCrane,", b"\nHeron,"))
    assert kifu("deck", "show", "heron", "--pack", pack).out == crane().out
    assert kifu("deck", "list", "--pack", pack, "--game", "bluff").code == 2
