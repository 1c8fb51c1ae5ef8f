"""The examples and vocabulary of the game's two pages hold."""

import re
from pathlib import Path
from typing import get_args

from kifu_catalog.packs.schema import DatumSchema
from kifu_domain.deals import parse_deal
from kifu_domain.games.res_arcana import RULES
from kifu_domain.games.res_arcana.content.effects import Effect
from kifu_domain.games.res_arcana.content.passives import Passive
from kifu_domain.games.res_arcana.content.schema import Card, Mage
from kifu_domain.games.res_arcana.content.scores import Score
from kifu_domain.games.res_arcana.content.tallies import TALLIES, Tally
from tests.domain.games.res_arcana.scenarios import first_turn

DOCS = Path(__file__).parents[4] / "docs"


def test_the_pack_page_names_every_column_and_word():
    page = (DOCS / "packs/res-arcana.md").read_text(encoding="utf-8")
    kinds = [kind for kind in RULES.datums if issubclass(kind, Effect | Passive | Score)]
    calls = [DatumSchema(kind, RULES).name for kind in kinds if not kind.__subclasses__()]
    words = {*calls, *get_args(Tally), *Card.__struct_fields__, *Mage.__struct_fields__}
    assert set(TALLIES) == set(get_args(Tally))
    assert words <= set(re.findall(r"`(\w+)[`(]", page))


def test_the_guides_deals_can_be_typed():
    page = (DOCS / "games/res-arcana.md").read_text(encoding="utf-8")
    t = first_turn(3, row=["Unicorn"]).t
    offers = [parse_deal(t, 0, line) for line in re.findall(r"^to blue: .*", page, re.MULTILINE)]
    assert [len(offer.terms) for offer in offers] == [2, 1]
