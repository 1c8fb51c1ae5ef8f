import pytest

from kifu_domain.games.res_arcana import RULES
from kifu_domain.games.res_arcana.content.effects import When
from kifu_domain.games.res_arcana.content.goods import Goods
from kifu_domain.games.res_arcana.content.passives import Whenever
from kifu_domain.games.res_arcana.moves import ChooseDeck, ChooseMage
from kifu_domain.kit import replace
from tests.domain.games.res_arcana.scenarios import INDEX, PACK, ResArcanaScenario


def edited(table, **changes):
    first, *rest = getattr(PACK, table)
    return replace(PACK, **{table: (replace(first, **changes), *rest)})


def test_the_bundled_pack_has_no_fault():
    assert list(RULES.check_content(PACK)) == []


@pytest.mark.parametrize(
    ("pack", "table", "row", "words"),
    [
        (edited("cards", name="cave"), "cards", 2, "used twice"),
        (edited("cards", name="Gatekeeper"), "mages", 0, "used twice"),
        (edited("cards", decks=("Forje",)), "cards", 0, "Did you mean Forge?"),
        (edited("cards", decks=()), "decks", 0, "holds 24 cards, and needs 26"),
        (edited("cards", cost=Goods(power=11)), "cards", 0, "more than 10 power"),
        (edited("cards", once_only=True), "cards", 0, "has no activation"),
        (edited("cards", passives=(Whenever("channel", (), "spell"),)), "cards", 0, "no kind"),
        (edited("cards", passives=(Whenever("play", ()),)), "cards", 0, "needs an effect"),
        (edited("cards", on_play=(When("gold", 1, ()),)), "cards", 0, "needs an effect"),
        (edited("mages", ability=(When("gold", 1, ()),)), "mages", 0, "needs an effect"),
        (edited("mages", cost=Goods(life=21)), "mages", 0, "20 life"),
        (edited("mages", board="Hearth"), "mages", 0, "has 3 sides"),
        (edited("decks", kind="art"), "decks", None, "5 personal decks, not 4"),
        (replace(PACK, mages=PACK.mages[2:]), "mages", None, "8 boards, not 7"),
        (replace(PACK, cards=PACK.cards[:69]), "cards", None, "69 different cards"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_ra_1_a_fault_names_its_row(pack, table, row, words):
    faults = RULES.check_content(pack)
    assert (table, row) in [(f.table, f.row) for f in faults if words in f.message]


def test_decks_and_boards_are_named_in_any_letter_case():
    mountain, gatekeeper = PACK.cards[0], PACK.mages[0]
    pack = replace(
        edited("cards", decks=tuple(map(str.upper, mountain.decks))),
        mages=edited("mages", board=gatekeeper.board.lower()).mages,
    )
    assert list(RULES.check_content(pack)) == []
    assert RULES.prepare(pack).decks == INDEX.decks
    game = ResArcanaScenario(pack=pack, mages="choose").play(
        ChooseMage("Gatekeeper"), ChooseDeck("Forge")
    )
    game.refuses(ChooseMage("Wayfarer"), "RA-2")
