"""The words that effects and abilities are written in. docs/packs/l5r.md explains each."""

from typing import Annotated, Literal

from msgspec import Meta

from kifu_domain.kit import Datum

Count = Annotated[int, Meta(ge=1, le=20)]
Size = Annotated[int, Meta(ge=0, le=99)]
Amount = Annotated[int, Meta(ge=-99, le=99)]

Faction = Literal[
    "crab", "crane", "dragon", "lion", "phoenix", "unicorn",
    "naga", "scorpion", "toturi", "junzo", "yoritomo", "brotherhood",
    "mantis", "spider", "shadowlands", "ninja", "ratling", "spirit", "unaligned",
]  # fmt: skip
Element = Literal["air", "earth", "fire", "water", "void"]
Figure = Literal["force", "chi", "personal_honor", "gold", "cavalry"]
Length = Literal["turn", "battle", "game"]
Condition = Literal[
    "always", "attacking", "defending", "dueling", "outnumbered",
    "favored", "most_honored", "least_honored",
]  # fmt: skip
Cost = Literal["bow", "bow_performer", "destroy", "destroy_performer", "favor"]
Trigger = Literal[
    "turn_start", "recruit", "lobby", "attack", "battle_won", "province_lost",
    "challenge", "strike", "duel_won", "spell", "honor_loss", "death", "fall",
]  # fmt: skip
Occasion = Literal[Trigger, "other_phase", "other_battle", "other_lobby"]  # of a standing order
PREVENTABLE: tuple[Trigger, ...] = ("challenge", "spell", "honor_loss", "death")
Whose = Literal["own", "enemy", "any", "self"]
Who = Literal["you", "target", "subject", "defender", "others", "everyone"]
FateKind = Literal["follower", "item", "spell", "action", "ring"]
Deed = Literal[
    "duels_won", "battles_won", "battle_actions", "spells_cast", "favors_won",
    "provinces_destroyed", "holdings", "small_hand",
]  # fmt: skip

# What the rules say of each family until a card says otherwise. 1 is yes and 0 is no.
Rule = Literal[
    "provinces", "province_strength", "starting_hand", "end_draw", "honor_victory", "honor_to_win",
    "honor_floor", "gains_honor", "loses_honor", "minimum_honor", "faction_discount",
    "holdings_enter_bowed", "personality_cost", "holding_cost", "follower_cost", "item_cost",
    "spell_cost", "ally_honor", "battle_honor", "returns_bowed", "may_lobby", "lobby_bonus",
    "wins_tied_duels",
]  # fmt: skip
DEFAULT_RULES: dict[Rule, int] = {
    "provinces": 4,
    "starting_hand": 5,
    "end_draw": 1,
    "honor_victory": 1,
    "honor_to_win": 40,
    "honor_floor": -20,
    "gains_honor": 1,
    "loses_honor": 1,
    "minimum_honor": 1,
    "faction_discount": 2,
    "holdings_enter_bowed": 1,
    "ally_honor": 2,
    "battle_honor": 2,
    "returns_bowed": 1,
    "may_lobby": 1,
}


class Pick(Datum, frozen=True):
    """Which cards in play, or which families, something can reach."""

    side: Literal["own", "enemy", "any"]
    kind: Literal["personality", "follower", "item", "spell", "attachment", "holding", "family"] = (
        "personality"
    )
    place: Literal["anywhere", "battle", "away"] = "anywhere"
    state: Literal["any", "bowed", "unbowed", "dishonored", "honorable", "alone"] = "any"
    trait: str = ""
    max_force: Size | None = None
    max_chi: Size | None = None


On = Literal["target", "self", "performer", "subject", "duelist", "rival"] | Pick
