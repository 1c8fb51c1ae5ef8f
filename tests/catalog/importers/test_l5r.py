"""`kifu pack import l5r`, on invented cards."""

import json

import pytest

from kifu_catalog import games, packs
from kifu_catalog.importers import l5r
from kifu_catalog.importers.oracle_cards import OracleCard
from kifu_domain.games.l5r import RULES
from kifu_domain.games.l5r.play.dynasty import is_own_faction
from kifu_domain.kit import Refusal
from kifu_sim.testing import Scenario
from tests.catalog.importers.invented import CARDS, DECK_LIST, HARBOR, card, person, saved
from tests.support.command import kifu


def imported(*cards, **how):
    return l5r.make_pack([OracleCard(each) for each in cards], **how)


def only(fields):
    (found,) = RULES.prepare(imported(fields).pack).cards.values()
    return found


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({}, {"force": 2, "minimum_honor": None, "faction": "mantis", "experience": 0}),
        ({"honor": "-3", "ph": "-"}, {"minimum_honor": -3, "personal_honor": 0}),
        ({"force": "*", "chi": "*", "cost": "3*"}, {"force": 0, "chi": 1, "cost": 3}),
        ({"clan": "Toturi's Army"}, {"faction": "toturi"}),
        ({"clan": "Unaligned"}, {"faction": None}),
        ({"clan": ["Otter", "Crab", "Spider"]}, {"faction": "crab", "other_factions": ("spider",)}),
        ({"formattedtitle": "Ito &#149; Experienced 2"}, {"title": "Ito - exp2"}),
        ({"formattedtitle": "Ito &#149; Inexperienced"}, {"title": "Ito"}),
        ({"keywords": ["<b>Unique</b>", "Experienced"]}, {"traits": ("Unique",), "experience": 1}),
        (
            {"text": "<b>Open, :g2::</b> Sail.<br>A &amp; B\x1b"},
            {"printed_text": "Open, 2 Gold: Sail. A & B"},
        ),
    ],
)
def test_a_personality_is_read_as_printed(fields, expected):
    read = only(person("Ito", **fields))
    assert {name: getattr(read, name) for name in expected} == expected
    assert read.text().endswith(read.printed_text)


@pytest.mark.parametrize(
    ("fields", "gold"),
    [
        ({"production": "4", "text": ":bow:: Produce 1 Gold."}, 4),
        ({"text": "Sail far.<br><b>:bow::</b> Produce 2 Gold, or 3 Gold at sea."}, 2),
        ({"text": "Bow to produce 3 Gold."}, 3),
        ({"text": "Bow this card: Produce 5 Gold."}, 5),
        ({"text": ":bow:: Produce 6 Gold, which pays only for boats."}, 0),
        ({"text": ":bow:: When paying for a boat, produce 6 Gold."}, 0),
    ],
)
def test_a_holdings_gold_can_come_from_its_text(fields, gold):
    assert only(card("Reef", "Holding", cost="2", **fields)).gold == gold


def test_a_strongholds_figures_can_come_from_a_printing():
    printing = [{"set": ["One"]}, {"force": ["7"], "cost": ["4"], "personalhonor": ["1"]}]
    keep = only(card("Keep", "Stronghold", printing=printing))
    assert (keep.strength, keep.gold, keep.honor, keep.faction) == (7, 4, 1, "unaligned")


def test_it_says_what_it_left_out_and_what_it_changed():
    made = imported(
        HARBOR,
        HARBOR,
        card("Old Master", "Sensei"),
        card("Ring of Salt", "Ring"),
        card("Hollow Keep", "Stronghold"),
        person("Giant", force="500"),
        person("Gull-Harbor"),
        person("Mimic", force="*"),
    )
    assert made.cards == 2
    assert made.left_out == {
        "our rules have no type Sensei": ["Old Master"],
        "a ring of no element": ["Ring of Salt"],
        "a stronghold with no figures": ["Hollow Keep"],
        "its force is beyond a pack's limits": ["Giant"],
        "another card has its title": ["Gull-Harbor"],
    }
    assert made.changed == {"force that the text sets, which counts as 0": ["Mimic"]}


def test_a_pack_with_no_deck_is_played_with_lists():
    pack = imported(*CARDS, person("Envoy", clan=["Crab", "Mantis"], keywords="Experienced")).pack
    index = RULES.prepared(pack)
    deck = RULES.read_list(index, DECK_LIST + "1 Envoy").bring
    assert deck.counts()["Envoy - exp"] == 1
    game = Scenario(RULES, pack=pack, brought=[deck, deck], max_turns=6)
    assert is_own_faction(game.t, 0, index.cards["Envoy - exp"])
    assert game.play_defaults(lambda: False).t.over
    for brought, words in (([deck, None], "Bring a deck list"), (None, "for a bot to play")):
        with pytest.raises(Refusal, match=words):
            Scenario(RULES, pack=pack, brought=brought)


def test_laid_over_the_bundled_pack_it_keeps_those_decks_and_its_own_cards_win():
    pack = imported(*CARDS, card("Tea Garden", "Holding", cost="9"), over_bundled=True).pack
    index = RULES.prepared(pack)
    assert index.cards["Tea Garden"].cost == 9 and not RULES.read_list(index, DECK_LIST).faults
    assert pack.decks == games.content_of(RULES).decks


def test_too_many_cards_are_refused_with_the_limit(monkeypatch):
    monkeypatch.setattr(l5r, "MOST_CARDS", 20)
    with pytest.raises(Refusal, match=r"21 cards, and a pack holds 20 at most\. Narrow it"):
        imported(*CARDS)


def test_the_command_narrows_to_a_pool_or_to_lists(tmp_path):
    database = saved(
        tmp_path / "cards.json", [*CARDS, person("Ito", pool="Second Age"), person("Spare")]
    )
    (tmp_path / "deck.l5d").write_text(DECK_LIST)

    def run(out, *flags):
        return kifu("pack", "import", "l5r", database, "--out", tmp_path / out, *flags)

    assert run("all", "--list-pools", "--json").json["pools"]["Second Age"] == 1
    assert run("first", "--pool", "first age", "--json").json["cards"] == 22
    assert kifu("deck", "check", tmp_path / "deck.l5d", "--pack", tmp_path / "first").code == 0
    narrow = run("mine", "--deck", tmp_path / "deck.l5d")
    assert "Imported 21 of 23" in narrow.out and "shows everyone" in narrow.out
    assert "could be" in run("none", "--pool", "age").err and not (tmp_path / "none").exists()
    assert "Nothing was written" in run("first").err


@pytest.mark.parametrize(
    "form",
    [
        lambda: json.dumps({"data": CARDS}, indent=1).encode("utf-8-sig"),
        lambda: "\r\n".join(map(json.dumps, CARDS)).encode("utf-16"),
    ],
)
def test_other_forms_of_the_file_are_read(tmp_path, form):
    (tmp_path / "cards.json").write_bytes(form())
    assert len(l5r.read_cards(tmp_path / "cards.json")) == len(CARDS)


@pytest.mark.parametrize(
    ("text", "words"),
    [("[{", "is not JSON"), ("[1, 2]", "holds no cards"), ("[" * 9999, "is not JSON")],
)
def test_a_file_that_is_no_database_is_named(tmp_path, text, words):
    (tmp_path / "cards.json").write_text(text)
    with pytest.raises(Refusal, match=f"cards.json {words}"):
        l5r.read_cards(tmp_path / "cards.json")


def test_a_packs_table_takes_figures_and_factions_as_printed(tmp_path):
    packs.write(RULES, imported(HARBOR).pack, tmp_path)
    (tmp_path / "personalities.csv").write_text(
        "name,faction,force,chi,cost,personal_honor,minimum_honor\n"
        "Stray,Toturi’s Army,*,*,4,-,-\nLoner,Unaligned,2,2,4,1,0\n"
    )
    stray, loner = games.read_pack(tmp_path)[1].personalities
    assert (stray.faction, stray.force, stray.chi, stray.minimum_honor) == ("toturi", 0, 1, None)
    assert (loner.faction, loner.minimum_honor) == (None, 0)
