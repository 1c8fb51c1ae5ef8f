"""The tables of a pack, a class for each kind of row.

A card's `text` is printed on it as it stands. Players can carry it out by hand (L5-52).
"""

from typing import Annotated, Literal, get_args

from msgspec import Meta

from kifu_domain.games.l5r.content.abilities import Ability, Feat
from kifu_domain.games.l5r.content.effects import Effects
from kifu_domain.games.l5r.content.vocabulary import Amount, Element, Faction, Size
from kifu_domain.kit import Datum

Name = Annotated[str, Meta(min_length=1, max_length=60)]
Abilities = Annotated[tuple[Ability, ...], Meta(max_length=6)]
MOST_TRAITS, MOST_FACTIONS = 16, 8
Traits = Annotated[tuple[Name, ...], Meta(max_length=MOST_TRAITS)]
Level = Annotated[int, Meta(ge=0, le=9)]

# How cards print what a pack holds otherwise. A star is a figure that the card's text sets.
FACTION_SPELLINGS = {
    **{f"{word} clan": word for word in get_args(Faction)},
    **dict.fromkeys(("toturi's army", "toturis army"), "toturi"),
    **dict.fromkeys(("junzo's army", "yogo junzo's army"), "junzo"),
    **dict.fromkeys(
        ("brotherhood of shinsei", "the brotherhood of shinsei", "monk"), "brotherhood"
    ),
    **dict.fromkeys(("shadowlands horde", "the shadowlands horde"), "shadowlands"),
    "yoritomo's alliance": "yoritomo",
    "nezumi": "ratling",
}
_DASHES = ("-", "–", "—", "−")
Printed = Annotated[int, Meta(ge=0, le=99, extra=dict.fromkeys((*_DASHES, "*"), "0"))]
Chi = Annotated[int, Meta(ge=0, le=99, extra={"*": "1"})]  # with none, a personality dies
Minimum = Annotated[Amount | None, Meta(extra=dict.fromkeys(_DASHES, "none"))]
OwnFaction = Annotated[Faction, Meta(extra=FACTION_SPELLINGS)]
AnyFaction = Annotated[
    Faction | None, Meta(extra=FACTION_SPELLINGS | dict.fromkeys((*_DASHES, "unaligned"), "none"))
]


class StrongholdRow(Datum, frozen=True):
    """A family's starting card. `strength` is that of its provinces (L5-2)."""

    _added_fields = ("experience", "text")
    name: Name
    faction: OwnFaction
    strength: Size
    gold: Size
    honor: Amount
    abilities: Abilities = ()
    experience: Level = 0
    text: str = ""


class PersonalityRow(Datum, frozen=True):
    """A dynasty card that leads a unit. `minimum_honor` is family honor (L5-24)."""

    _added_fields = ("other_factions", "text")
    name: Name
    faction: AnyFaction
    force: Printed
    chi: Chi
    cost: Printed
    personal_honor: Printed
    minimum_honor: Minimum = None
    traits: Traits = ()
    experience: Level = 0
    abilities: Abilities = ()
    other_factions: Annotated[tuple[Faction, ...], Meta(max_length=MOST_FACTIONS)] = ()
    text: str = ""


class HoldingRow(Datum, frozen=True):
    """A dynasty card that gives `gold` when it is bowed (L5-22)."""

    _added_fields = ("text",)
    name: Name
    cost: Printed
    gold: Printed
    traits: Traits = ()
    experience: Level = 0
    abilities: Abilities = ()
    text: str = ""


class EventRow(Datum, frozen=True):
    """A dynasty card that resolves when it is turned up (L5-18)."""

    _added_fields = ("experience", "traits", "text")
    name: Name
    effects: Effects
    experience: Level = 0
    traits: Traits = ()
    text: str = ""


class FollowerRow(Datum, frozen=True):
    """An attachment with its own force. `minimum_honor` is personal honor (L5-24)."""

    _added_fields = ("experience", "text")
    name: Name
    force: Printed
    cost: Printed
    focus: Printed
    minimum_honor: Printed = 0
    traits: Traits = ()
    abilities: Abilities = ()
    experience: Level = 0
    text: str = ""


class ItemRow(Datum, frozen=True):
    """An attachment that adds its force and chi to its personality's (L5-27)."""

    _added_fields = ("text",)
    name: Name
    force: Amount
    chi: Amount
    cost: Printed
    focus: Printed
    traits: Traits = ()
    experience: Level = 0
    abilities: Abilities = ()
    text: str = ""


class SpellRow(Datum, frozen=True):
    """An attachment that only a shugenja can carry (L5-27)."""

    _added_fields = ("experience", "text")
    name: Name
    cost: Printed
    focus: Printed
    traits: Traits = ()
    abilities: Abilities = ()
    experience: Level = 0
    text: str = ""


class ActionRow(Datum, frozen=True):
    """A fate card that is played from the hand, and then discarded (L5-28)."""

    _added_fields = ("experience", "cost", "text")
    name: Name
    focus: Printed
    traits: Traits = ()
    abilities: Abilities = ()
    experience: Level = 0
    cost: Printed = 0  # of a card that is played by hand
    text: str = ""


class RingRow(Datum, frozen=True):
    """A fate card that can enter play once any of its feats is done (L5-12)."""

    _added_fields = ("experience", "traits", "text")
    name: Name
    element: Element
    focus: Printed
    feats: Annotated[tuple[Feat, ...], Meta(max_length=4)]
    abilities: Abilities = ()
    experience: Level = 0
    traits: Traits = ()
    text: str = ""


class TokenRow(Datum, frozen=True):
    """A card that only an effect creates, and no deck holds (L5-8)."""

    name: Name
    kind: Literal["personality", "follower"]
    force: Size
    chi: Size = 0
    personal_honor: Size = 0
    traits: Traits = ()
    abilities: Abilities = ()


class DeckRow(Datum, frozen=True):
    """A ready-made deck. Each of its cards is a line of a deck list, such as "3 Rice Terraces"."""

    name: Name
    stronghold: Name
    dynasty: tuple[str, ...]
    fate: tuple[str, ...]


class Pack(Datum, frozen=True):
    """A card pool and its ready-made decks. Each field is one CSV file."""

    strongholds: tuple[StrongholdRow, ...]
    personalities: tuple[PersonalityRow, ...]
    holdings: tuple[HoldingRow, ...]
    events: tuple[EventRow, ...]
    followers: tuple[FollowerRow, ...]
    items: tuple[ItemRow, ...]
    spells: tuple[SpellRow, ...]
    actions: tuple[ActionRow, ...]
    rings: tuple[RingRow, ...]
    tokens: tuple[TokenRow, ...]
    decks: tuple[DeckRow, ...]
