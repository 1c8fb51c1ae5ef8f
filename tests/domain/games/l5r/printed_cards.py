"""Invented cards that have printed text and no ability, and a deck of them."""

from kifu_domain.games.l5r.content import schema as rows
from kifu_domain.kit import replace
from tests.domain.games.l5r.scenarios import PACK, with_rows

ACTIONS = {
    "Toast": "Limited, 2 Gold: Gain 2 Honor.",
    "Rumor": "Political Open: A rival loses 1 Honor.",
    "Lunge": "Battle: Give a unit +2F.",
    "Signal": "Absent Battle: Move your unit here.",
    "Retort": "Interrupt: Negate the action.",
    "Excuse": "Reaction: Prevent a loss of Honor.",
    "Bribe": "Open, X Gold: Gain X Honor.",
    "Whim": "Draw a card.",
}
TABLES = {
    "strongholds": [rows.StrongholdRow("Pier", "mantis", 2, 5, 5, text="Open, Bow: Draw a card.")],
    "personalities": [
        rows.PersonalityRow("Archer", None, 3, 2, 1, 1, text="Battle, Bow: Bow an enemy."),
        rows.PersonalityRow("Poet", None, 2, 2, 1, 2, text="After he enters play, gain 1 Honor."),
        *(rows.PersonalityRow(f"Oarsman {n}", None, 3, 2, 0, 1, text="") for n in "ABCDEF"),
    ],
    "holdings": [
        rows.HoldingRow("Quay", 1, 2, text="Bow: Produce 2 Gold."),
        rows.HoldingRow("Inn", 1, 2, text="Bow: Produce 2 Gold. Repeatable Limited: Gain 1 Honor."),
    ],
    "events": [rows.EventRow("Regatta", (), text="Each family gains 1 Honor.")],
    "actions": [
        *(rows.ActionRow(name, 1, text=text) for name, text in ACTIONS.items()),
        rows.ActionRow("Marsh", 1, ("terrain",), text="Battle: Attackers have -1F in the clash."),
        rows.ActionRow("Chant", 1, ("kiho",), cost=1, text="Open: Straighten a card."),
    ],
    "rings": [rows.RingRow("Ring of Foam", "water", 4, (), text="Play after you win a race.")],
}
PRINTED = with_rows(PACK, **TABLES)


def _lines(copies, *tables):
    return tuple(f"{copies} {row.name}" for table in tables for row in TABLES[table])


_DYNASTY = _lines(3, "personalities", "holdings") + _lines(1, "events")
_DECK = rows.DeckRow("Sailors", "Pier", _DYNASTY, _lines(3, "actions") + _lines(1, "rings"))
ONLY_PRINTED = replace(PRINTED, decks=(_DECK,))
