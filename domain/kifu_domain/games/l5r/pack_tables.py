"""The tables of a pack, a class for each kind of row."""

from typing import Annotated, Literal

from msgspec import Meta

from kifu_domain.games.l5r.vocabulary import Ability, Amount, Effects, Element, Faction, Feat, Size
from kifu_domain.kit import Datum

Name = Annotated[str, Meta(min_length=1, max_length=60)]
Abilities = Annotated[tuple[Ability, ...], Meta(max_length=6)]
Traits = Annotated[tuple[Name, ...], Meta(max_length=8)]
Level = Annotated[int, Meta(ge=0, le=9)]


class StrongholdRow(Datum, frozen=True):
    name: Name
    faction: Faction
    strength: Size
    gold: Size
    honor: Amount
    abilities: Abilities = ()


class PersonalityRow(Datum, frozen=True):
    name: Name
    faction: Faction | None
    force: Size
    chi: Size
    cost: Size
    personal_honor: Size
    minimum_honor: Amount | None = None
    traits: Traits = ()
    experience: Level = 0
    abilities: Abilities = ()


class HoldingRow(Datum, frozen=True):
    name: Name
    cost: Size
    gold: Size
    traits: Traits = ()
    experience: Level = 0
    abilities: Abilities = ()


class EventRow(Datum, frozen=True):
    name: Name
    effects: Effects


class FollowerRow(Datum, frozen=True):
    name: Name
    force: Size
    cost: Size
    focus: Size
    minimum_honor: Size = 0
    traits: Traits = ()
    abilities: Abilities = ()


class ItemRow(Datum, frozen=True):
    name: Name
    force: Amount
    chi: Amount
    cost: Size
    focus: Size
    traits: Traits = ()
    experience: Level = 0
    abilities: Abilities = ()


class SpellRow(Datum, frozen=True):
    name: Name
    cost: Size
    focus: Size
    traits: Traits = ()
    abilities: Abilities = ()


class ActionRow(Datum, frozen=True):
    name: Name
    focus: Size
    traits: Traits = ()
    abilities: Abilities = ()


class RingRow(Datum, frozen=True):
    name: Name
    element: Element
    focus: Size
    feats: Annotated[tuple[Feat, ...], Meta(min_length=1, max_length=4)]
    abilities: Abilities = ()


class TokenRow(Datum, frozen=True):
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
