"""Every fault is reported at once, with its file, line and card; nothing is passed over."""

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from kifu_catalog import games, packs
from kifu_catalog.packs import limits
from kifu_domain.kit import replace
from tests.catalog.packs.helpers import (
    CAT,
    MANIFEST,
    ROWS,
    RULES,
    URN,
    ZOO,
    Draw,
    Has,
    When,
    faults_of,
    saved,
    with_cell,
)


def test_all_faults_come_at_once_with_their_places(pack):
    cards = (
        "Our cards\n\nname,kind,points,effects,friends\n"
        'Cat,baest,many,"drwa(2);\ndraw(9)",\n'
        "\nOwl,beast,1,,Catt\n"
        "Urn,old_relic,1,gain(price(glod=1)),\n"
    )
    assert faults_of(pack(cards, MANIFEST + "ronuds = 2\n")) == [
        'cards.csv:4: "Cat": kind: Expected beast or old_relic, not "baest". Did you mean beast?',
        'cards.csv:4: "Cat": points: Expected a whole number, not "many".',
        'cards.csv:4: "Cat": effects: Expected draw, end_turn, gain or when, not "drwa(…)".'
        " Did you mean draw?",
        'cards.csv:4: "Cat": effects: In draw(cards): The most allowed is 5, not 9.',
        'cards.csv:7: "Owl": No card is Catt. Did you mean Cat?',
        'cards.csv:8: "Urn": effects: In gain(price): price has no "glod". Did you mean gold?',
        'pack.toml:3: There is no setting "ronuds". Did you mean rounds?',
    ]


@pytest.mark.parametrize(
    ("cards", "message"),
    [
        (saved().replace("points", "pionts"), 'no column "pionts". Did you mean points?'),
        (saved().replace("limit", "Points"), "Two columns are points."),
        ("name,points\nCat,1\n", "The column kind is missing."),
        (saved([ROWS[1], ROWS[0], ROWS[2]]), "This row stands above the header."),
        ("name,kind,cost\nCat,beast,gold=1,life=2\nOwl,beast", "in a column with no title"),
        ('name,kind\n"Cat,beast\nOwl,beast\n', "must end with one."),
        (with_cell("effects", "draw(2"), '")" is expected after "2", but the cell ends.'),
        (
            with_cell("name", "Cat\x1b[2J"),
            r"Cat\x1b[2J\" holds a control character.".replace('\\"', '"'),
        ),
        (b"name,kind\nCa\x81t,beast\nOwl,beast", "has lost a letter to its encoding."),
        (b"PK\x03\x04\x14\x00\x06\x00" + bytes(range(1, 200)), "Save the table as CSV."),
        ("", "No header was found. The columns are name, kind,"),
        (saved(ROWS[:1]), "A pack needs 2 cards."),
    ],
    ids=lambda value: value[-24:] if isinstance(value, str) and "\n" not in value else "",
)
def test_a_table_is_refused_with_the_cause(cards, message, pack):
    assert message in "\n".join(faults_of(pack(cards)))


@pytest.mark.parametrize(
    ("manifest", "message"),
    [
        ('name = "Zoo"', "Name the game"),
        ('game = "menagery"', "Did you mean menagerie?"),
        ('game = "bluff"', "Bluff takes no packs."),
        ("game: menagerie", "This is not TOML"),
        ('game = "menagerie"', "name: It is missing"),
        (MANIFEST + "rounds = 0", "pack.toml:3: A game needs a round."),
        (MANIFEST + 'encoding = "hex"', 'There is no encoding "hex".'),
    ],
)
def test_a_manifest_is_refused_with_the_cause(manifest, message, pack):
    assert message in "\n".join(faults_of(pack(saved(), manifest)))


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("palces.csv", "not read: rename or remove it. Did you mean places.csv"),
        ("Our big spreadsheet - places.csv", "not read: rename or remove it."),
        ("places.xlsx", "Save places.xlsx as CSV"),
        ("Cards.tsv", "Keep one of them."),
    ],
)
def test_a_file_meant_as_a_table_is_not_passed_over(name, message, pack):
    pack(saved())
    (fault,) = faults_of(pack("name\nPier\n", name=name))
    assert message in fault


def test_other_files_are_left_alone(pack):
    for name in ("README.txt", "._cards.csv", ".~lock.cards.csv#", "cards.xlsx"):
        pack("anything", name=name)
    assert games.read_pack(pack(saved())) == (RULES, ZOO)


def test_a_pack_runs_no_code_and_follows_no_link(pack, tmp_path):
    witness = tmp_path / "ran"
    folder = pack(with_cell("effects", f'open("{witness}", "w")'))
    (folder / "elsewhere").write_text("name\nPier\n")
    (folder / "places.csv").symlink_to(folder / "elsewhere")
    code, link = faults_of(folder)
    assert 'not "open(…)"' in code
    assert "links are not followed" in link
    assert not witness.exists()


@pytest.mark.parametrize(
    ("cards", "message"),
    [
        ("name,kind\n" + "x" * limits.TABLE_BYTES, "larger than the limit of 1,024 KiB"),
        ("name,kind\n" + "Cat,beast\n" * (limits.ROWS + 1), "limit of 2,000 rows"),
        (with_cell("effects", "draw(1);" * 600), "limit of 4,000 characters"),
        (with_cell("name", "x" * 200_000), "limit of 4,000 characters"),
        (with_cell("name", "x" * 1001), "the limit is 1,000"),
        (with_cell("friends", "a;" * 501), "the limit is 500"),
        (with_cell("effects", "[" * 3000), "nested more than 16 deep"),
        ("name,kind,friends\n" + f"Cat,beast,{'a;' * 200}\n" * 1100, "200,000 values"),
        ("name,kind\n" + "Cat,nothing\n" * 1500, "stopped after 1,000 faults"),
    ],
    ids=lambda value: value if len(value) < 40 else "",
)
def test_a_pack_past_a_limit_is_refused(cards, message, pack):
    assert message in "\n".join(faults_of(pack(cards)))


def test_the_text_of_a_whole_pack_is_limited_across_its_tables(pack):
    def with_text(characters):
        folder = pack("name,kind\n" + "".join(f"{at:x<995},beast\n" for at in range(999)))
        left = characters - 999_000 - len("Zoo")
        names = [f"{at:x<{min(1000, left - at)}}" for at in range(0, left, 1000)]
        (folder / "places.csv").write_text("\n".join(["name", *names]))
        return folder

    assert len(games.read_pack(with_text(1_500_000))[1].places) == 501
    (fault,) = faults_of(with_text(1_500_001))
    assert "over the limit of 1,500,000 characters" in fault


def test_a_deeply_nested_manifest_is_refused(pack):
    (fault,) = faults_of(pack(saved(), f"{MANIFEST}prizes = {'[' * 20_000}"))
    assert "nested more than 16 deep" in fault


def nested(depth):
    effect = Draw(1)
    for _ in range(depth):
        effect = When(Has("beast"), (effect,))
    return effect


@pytest.mark.parametrize(
    ("card", "message"),
    [
        (replace(CAT, kind="fish"), "kind: Expected beast or old_relic."),
        (replace(CAT, points="2"), "points: Expected a whole number."),
        (replace(CAT, effects=(Draw(6),)), "The most allowed is 5"),
        (replace(CAT, effects=(Has("beast"),)), "Expected draw, end_turn, gain or when."),
        (replace(CAT, effects=(nested(100),)), "nested more than 16 deep"),
        (replace(CAT, friends=("Nobody",)), "No card is Nobody."),
        (Draw(1), "Expected rows of the kind card."),
    ],
)
def test_content_that_was_sent_is_held_to_the_same_checks(card, message):
    packs.check(RULES, ZOO)
    with pytest.raises(packs.PackError, match=message):
        packs.check(RULES, replace(ZOO, cards=(card, URN)))


PIECES = [*"[](),;=\"' -1", "draw", "when", "gain", "price", "has", "beast", "none", "gold", "é"]


@settings(
    max_examples=200,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
@given(st.sampled_from(ROWS[0]), st.lists(st.sampled_from(PIECES), max_size=9).map("".join))
def test_any_cell_is_either_a_fault_or_survives_export(pack, tmp_path_factory, column, text):
    try:
        _, zoo = games.read_pack(pack(with_cell(column, text)))
    except packs.PackError as error:
        assert {fault.file for fault in error.faults} == {"cards.csv"}
    else:
        folder = tmp_path_factory.mktemp("export")
        packs.write(RULES, zoo, folder)
        assert games.read_pack(folder)[1] == zoo


def test_a_misspelt_name_is_found_among_many(pack):
    rows = "".join(f"Owl {number},beast,\n" for number in range(500))
    cards = f"name,kind,friends\n{rows}Night Heron,beast,\nCat,beast,Nihgt Heorn\n"
    (fault,) = faults_of(pack(cards))
    assert fault.endswith("Did you mean Night Heron?")
