"""The tables of a pack, a class for each kind of row."""

from typing import Annotated, Literal

from msgspec import Meta

from kifu_domain.games.l5r.content.abilities import Ability, Feat
from kifu_domain.games.l5r.content.effects import Effects
from kifu_domain.games.l5r.content.vocabulary import Amount, Element, Faction, Size
from kifu_domain.kit import Datum

Name = Annotated[str, Meta(min_length=1, max_length=60)]
Abilities = Annotated[tuple[Ability, ...], Meta(max_length=6)]
Traits = Annotated[tuple[Name, ...], Meta(max_length=8)]
Level = Annotated[int, Meta(ge=0, le=9)]


class StrongholdRow(Datum, frozen=True):
    """A family's starting card. `strength` is that of its provinces (L5-2)."""

    name: Name
    faction: Faction
    strength: Size
    gold: Size
    honor: Amount
    abilities: Abilities = ()


class PersonalityRow(Datum, frozen=True):
    """A dynasty card that leads a unit. `minimum_honor` is family honor (L5-24)."""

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
    """A dynasty card that gives `gold` when it is bowed (L5-22)."""

    name: Name
    cost: Size
    gold: Size
    traits: Traits = ()
    experience: Level = 0
    abilities: Abilities = ()


class EventRow(Datum, frozen=True):
    """A dynasty card that resolves when it is turned up (L5-18)."""

    name: Name
    effects: Effects


class FollowerRow(Datum, frozen=True):
    """An attachment with its own force. `minimum_honor` is personal honor (L5-24)."""

    name: Name
    force: Size
    cost: Size
    focus: Size
    minimum_honor: Size = 0
    traits: Traits = ()
    abilities: Abilities = ()


class ItemRow(Datum, frozen=True):
    """An attachment that adds its force and chi to its personality's (L5-27)."""

    name: Name
    force: Amount
    chi: Amount
    cost: Size
    focus: Size
    traits: Traits = ()
    experience: Level = 0
    abilities: Abilities = ()


class SpellRow(Datum, frozen=True):
    """An attachment that only a shugenja can carry (L5-27)."""

    name: Name
    cost: Size
    focus: Size
    traits: Traits = ()
    abilities: Abilities = ()


class ActionRow(Datum, frozen=True):
    """A fate card that is played from the hand, and then discarded (L5-28)."""

    name: Name
    focus: Size
    traits: Traits = ()
    abilities: Abilities = ()


class RingRow(Datum, frozen=True):
    """A fate card that can enter play once any of its feats is done (L5-12)."""

    name: Name
    element: Element
    focus: Size
    feats: Annotated[tuple[Feat, ...], Meta(min_length=1, max_length=4)]
    abilities: Abilities = ()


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
