import pytest

from kifu_domain.games.l5r import RULES
from kifu_domain.games.l5r.content import abilities as ab
from kifu_domain.games.l5r.content import effects as fx
from kifu_domain.games.l5r.content import schema as rows
from kifu_domain.games.l5r.content import vocabulary as v
from kifu_domain.kit import replace
from tests.domain.games.l5r.scenarios import BUNDLED, with_rows

OWN, ENEMY, FAMILY = v.Pick("own"), v.Pick("enemy"), v.Pick("any", "family")
LION = BUNDLED.decks[3]


def action(ability):
    return {"actions": [rows.ActionRow("New", 1, abilities=(ability,))]}


def holding(ability):
    return {"holdings": [rows.HoldingRow("New", 1, 1, abilities=(ability,))]}


def stronghold(ability):
    return {"strongholds": [rows.StrongholdRow("New", "crab", 5, 4, 0, (ability,))]}


@pytest.mark.parametrize(
    ("added", "words"),
    [
        ({"holdings": [rows.HoldingRow("rice-terraces", 1, 1)]}, "read the same"),
        ({"holdings": [rows.HoldingRow("Mill #2", 1, 1)]}, "could not name"),
        ({"holdings": [rows.HoldingRow("Mill - exp", 1, 1)]}, "could not name"),
        ({"holdings": [rows.HoldingRow("New", 1, 1, traits=("Uniqe",))]}, "Did you mean unique?"),
        ({"holdings": [rows.HoldingRow("New", 1, 1, traits=("farm, unique",))]}, "semicolons"),
        (holding(ab.Aura("force", 1, v.Pick("own", trait="lyon"))), "Did you mean lion"),
        ({"actions": [rows.ActionRow("New", 1)]}, "needs an ability"),
        ({"events": [rows.EventRow("New", (fx.Bow(),))]}, "needs a target that is a card"),
        (action(ab.Limited((fx.LoseHonor(1),))), "needs a target"),
        (action(ab.Limited((fx.Bow(),), FAMILY)), "a target that is a card"),
        (action(ab.Limited((fx.Bow(FAMILY),))), "Only an ability's target"),
        (action(ab.Limited((fx.Bow("rival"),))), "when=dueling"),
        (action(ab.Limited((fx.Draw(),), cost=("bow",))), "The cost bow"),
        (action(ab.Limited((fx.Draw(),), by=ENEMY)), "personality of your own"),
        (action(ab.Limited((fx.Create("Vilage Levy"),), by=OWN)), "Did you mean Village Levy?"),
        (action(ab.Limited((fx.Challenge(),), ENEMY)), "A challenge needs"),
        (action(ab.Limited((fx.Challenge(prize=(fx.Prevent(),)),), ENEMY, OWN)), "can prevent"),
        (action(ab.Limited((fx.Recall("action"),))), "for ever"),
        (action(ab.Reaction((fx.Prevent(),), to="attack")), "can prevent"),
        (action(ab.Reaction((fx.Draw(),), to="death", whose="self")), "whose=self"),
        (action(ab.Adjust("end_draw", 1)), "never in play"),
        (holding(ab.Terrain((fx.Draw(),))), "A terrain is an action card"),
        (holding(ab.Aura("force", 1, v.Pick("own", max_force=2))), "may depend on it"),
        (holding(ab.Aura("force", 1, "performer")), "has a performer"),
        (stronghold(ab.Override("provinces", 0)), "from 1 to 8"),
        (stronghold(ab.Limited((fx.Draw(),), cost=("destroy",))), "cannot be destroyed"),
        (stronghold(ab.Limited((fx.Destroy("self"),))), "a holding or a unit's card"),
        ({"decks": [LION]}, "Another deck has this name"),
        ({"decks": [replace(LION, name="New", fate=(*LION.fate, "4 Arson"))]}, "(L5-5)"),
        ({"decks": [replace(LION, name="New", fate=(*LION.fate, "Arsen"))]}, "Did you mean Arson?"),
    ],
)
def test_a_fault_names_its_row_and_cause(added, words):
    (fault,) = RULES.check_content(with_rows(BUNDLED, **added))
    (table,) = added
    assert (fault.table, fault.row) == (table, len(getattr(BUNDLED, table)))
    assert words in fault.message


def test_a_pack_needs_five_rings_and_a_deck():
    faults = RULES.check_content(replace(BUNDLED, rings=BUNDLED.rings[1:], decks=()))
    assert [(fault.table, fault.row) for fault in faults] == [("rings", None), ("decks", None)]
