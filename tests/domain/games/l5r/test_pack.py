import pytest

from kifu_domain.games.l5r import RULES
from kifu_domain.games.l5r import pack_tables as rows
from kifu_domain.games.l5r import vocabulary as v
from kifu_domain.kit import replace
from tests.domain.games.l5r.staging import BUNDLED, with_rows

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
        (holding(v.Aura("force", 1, v.Pick("own", trait="lyon"))), "Did you mean lion"),
        ({"actions": [rows.ActionRow("New", 1)]}, "needs an ability"),
        ({"events": [rows.EventRow("New", (v.Bow(),))]}, "needs a target that is a card"),
        (action(v.Limited((v.LoseHonor(1),))), "needs a target"),
        (action(v.Limited((v.Bow(),), FAMILY)), "a target that is a card"),
        (action(v.Limited((v.Bow(FAMILY),))), "Only an ability's target"),
        (action(v.Limited((v.Bow("rival"),))), "when=dueling"),
        (action(v.Limited((v.Draw(),), cost=("bow",))), "The cost bow"),
        (action(v.Limited((v.Draw(),), by=ENEMY)), "personality of your own"),
        (action(v.Limited((v.Create("Vilage Levy"),), by=OWN)), "Did you mean Village Levy?"),
        (action(v.Limited((v.Challenge(),), ENEMY)), "A challenge needs"),
        (action(v.Limited((v.Challenge(prize=(v.Prevent(),)),), ENEMY, OWN)), "can prevent"),
        (action(v.Limited((v.Recall("action"),))), "for ever"),
        (action(v.Reaction((v.Prevent(),), to="attack")), "can prevent"),
        (action(v.Reaction((v.Draw(),), to="death", whose="self")), "whose=self"),
        (action(v.Adjust("end_draw", 1)), "never in play"),
        (holding(v.Terrain((v.Draw(),))), "A terrain is an action card"),
        (holding(v.Aura("force", 1, v.Pick("own", max_force=2))), "may depend on it"),
        (holding(v.Aura("force", 1, "performer")), "has a performer"),
        (stronghold(v.Override("provinces", 0)), "from 1 to 8"),
        (stronghold(v.Limited((v.Draw(),), cost=("destroy",))), "cannot be destroyed"),
        (stronghold(v.Limited((v.Destroy("self"),))), "a holding or a unit's card"),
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
