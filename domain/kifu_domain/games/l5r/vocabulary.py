"""All that a card can say. docs/packs/l5r.md explains each word."""

from typing import Annotated, Literal

from msgspec import Meta

from kifu_domain.kit import Datum

Count = Annotated[int, Meta(ge=1, le=20)]
Size = Annotated[int, Meta(ge=0, le=99)]
Amount = Annotated[int, Meta(ge=-99, le=99)]

Faction = Literal[
    "crab", "crane", "dragon", "lion", "phoenix", "unicorn",
    "naga", "scorpion", "toturi", "junzo", "yoritomo", "brotherhood",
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
USUAL: dict[Rule, int] = {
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


class Effect(Datum, frozen=True):
    """One thing that an ability does."""


Effects = Annotated[tuple[Effect, ...], Meta(max_length=8)]


class Boost(Effect, frozen=True):
    figure: Figure
    amount: Amount
    on: On = "target"
    until: Length = "turn"


class Bow(Effect, frozen=True):
    on: On = "target"


class Straighten(Effect, frozen=True):
    on: On = "target"


class Destroy(Effect, frozen=True):
    on: On = "target"


class Dishonor(Effect, frozen=True):
    on: On = "target"


class Restore(Effect, frozen=True):
    on: On = "target"


class SendHome(Effect, frozen=True):
    on: On = "target"
    bowed: bool = False


class JoinBattle(Effect, frozen=True):
    on: On = "target"


class TakeControl(Effect, frozen=True):
    on: On = "target"
    until: Literal["turn", "game"] = "turn"


class Create(Effect, frozen=True):
    """A token enters play. A follower token is attached to `on`."""

    token: str
    on: On = "performer"


class Challenge(Effect, frozen=True):
    """The performer challenges the target. In the prize, they are the winner and the loser."""

    refusal: Effects = ()
    prize: Effects = ()
    deadly: bool = True


class GainHonor(Effect, frozen=True):
    amount: Count
    who: Who = "you"


class LoseHonor(Effect, frozen=True):
    amount: Count
    who: Who = "target"


class Draw(Effect, frozen=True):
    count: Count = 1
    who: Who = "you"


class Discard(Effect, frozen=True):
    """Cards leave a hand at random."""

    count: Count = 1
    who: Who = "target"


class Spy(Effect, frozen=True):
    who: Who = "target"


class Raid(Effect, frozen=True):
    """The face-up cards in a family's provinces are discarded."""

    who: Who = "target"


class Alter(Effect, frozen=True):
    rule: Rule
    amount: Amount
    who: Who = "you"
    until: Length = "turn"


class Search(Effect, frozen=True):
    kind: FateKind


class Recall(Effect, frozen=True):
    """The latest card of a kind in your fate discards returns to your hand."""

    kind: FateKind


class Revive(Effect, frozen=True):
    """The latest of your honorably dead returns to play, bowed."""


class Survey(Effect, frozen=True):
    """Your face-down province cards are turned up."""


class Prevent(Effect, frozen=True):
    """What is being reacted to does not happen."""


class ClearTerrain(Effect, frozen=True):
    pass


class RevokeFavor(Effect, frozen=True):
    pass


class Ability(Datum, frozen=True):
    """One paragraph of a card's text."""


class Usable(Ability, frozen=True):
    """An action. Its performer is chosen by `by`, or else leads the card's own unit."""

    do: Effects
    target: Pick | None = None
    by: Pick | None = None
    cost: tuple[Cost, ...] = ()
    gold: Size = 0
    honor: Size = 0
    when: Condition = "always"


class Limited(Usable, frozen=True):
    pass


class Open(Usable, frozen=True):
    pass


class Battle(Usable, frozen=True):
    """A card in a unit has to be at the battle, unless it works from `afar`."""

    afar: bool = False


class Terrain(Usable, frozen=True):
    """A battle action whose effects wait until all others have been taken (L5-37)."""


class Reaction(Usable, frozen=True, kw_only=True):
    to: Trigger
    whose: Whose = "own"


class After(Ability, frozen=True):
    """Happens by itself, once a turn at most."""

    trigger: Trigger
    do: Effects
    whose: Whose = "own"
    when: Condition = "always"


class Aura(Ability, frozen=True):
    """Changes a figure of some cards for as long as this one is in play."""

    figure: Figure
    amount: Amount
    on: Literal["self", "performer"] | Pick = "self"
    when: Condition = "always"


class Adjust(Ability, frozen=True):
    """Adds to a rule's number for as long as this card is in play."""

    rule: Rule
    amount: Amount
    who: Literal["you", "others", "everyone"] = "you"


class Override(Ability, frozen=True):
    """Sets a rule for this card's controller. A stronghold's word is the last (L5-3)."""

    rule: Rule
    value: Amount


class Feat(Datum, frozen=True):
    """What lets a ring be played (L5-12)."""

    deed: Deed
    count: Size
