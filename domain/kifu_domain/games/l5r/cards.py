"""Cards as the rules read them: one shape for every kind, indexed by when each ability matters."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from msgspec.structs import asdict

from kifu_domain.games.l5r import vocabulary as v
from kifu_domain.games.l5r.pack_tables import Pack

# The kind of card in each table of a pack. A token names its own.
KINDS = {
    "strongholds": "stronghold",
    "events": "event",
    "holdings": "holding",
    "personalities": "personality",
    "actions": "action",
    "followers": "follower",
    "items": "item",
    "spells": "spell",
    "rings": "ring",
    "tokens": "",
}
DYNASTY_KINDS = ("event", "holding", "personality")
ATTACHMENT_KINDS = ("follower", "item", "spell")

# A moment is when a seat may act: "own_phase", "other_phase", "battle", or a trigger.
_MOMENTS: dict[type[v.Ability], tuple[str, ...]] = {
    v.Limited: ("own_phase",),
    v.Open: ("own_phase", "other_phase", "battle"),
    v.Battle: ("battle",),
    v.Terrain: ("battle",),
}


def title_of(name: str, experience: int) -> str:
    """What a deck list calls a card.

    >>> title_of("Old Mill", 0), title_of("Old Mill", 1), title_of("Old Mill", 2)
    ('Old Mill', 'Old Mill - exp', 'Old Mill - exp2')
    """
    return f"{name} - exp{experience if experience > 1 else ''}" if experience else name


@dataclass(slots=True, eq=False)
class Card:
    name: str
    kind: str
    token: bool = False
    faction: str | None = None
    element: str = ""
    experience: int = 0
    traits: tuple[str, ...] = ()
    force: int = 0
    chi: int = 0
    personal_honor: int = 0
    minimum_honor: int | None = None
    cost: int = 0
    gold: int = 0
    focus: int = 0
    strength: int = 0
    honor: int = 0
    feats: tuple[v.Feat, ...] = ()
    effects: tuple[v.Effect, ...] = ()
    abilities: tuple[v.Ability, ...] = ()

    title: str = field(init=False)
    words: frozenset[str] = field(init=False)  # its traits and faction
    cavalry: int = field(init=False)
    # By moment, with each one's place among the abilities.
    usable: dict[str, list[tuple[int, v.Usable]]] = field(default_factory=dict)
    # By figure: those that stay inside the card's own unit.
    near_auras: dict[str, list[v.Aura]] = field(default_factory=dict)
    # By figure, rule or trigger: what the card has to be found for, wherever it is in play.
    watching: dict[str, list[tuple[int, Any]]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.title = title_of(self.name, self.experience)
        self.words = frozenset(word.casefold() for word in (*self.traits, self.faction) if word)
        self.cavalry = int("cavalry" in self.words)
        for place, ability in enumerate(self.abilities):
            if isinstance(ability, v.Usable):
                is_reaction = isinstance(ability, v.Reaction)
                for moment in (ability.to,) if is_reaction else _MOMENTS[type(ability)]:  # type: ignore[attr-defined]
                    self.usable.setdefault(moment, []).append((place, ability))
            if isinstance(ability, v.Aura) and not isinstance(ability.on, v.Pick):
                self.near_auras.setdefault(ability.figure, []).append(ability)
            elif word := _watched(ability):
                self.watching.setdefault(word, []).append((place, ability))

    @property
    def deck(self) -> str:
        """Which deck it belongs in, if any: "dynasty" or "fate" (L5-4)."""
        if self.token or self.kind == "stronghold":
            return ""
        return "dynasty" if self.kind in DYNASTY_KINDS else "fate"


def _watched(ability: v.Ability) -> str:
    match ability:
        case v.Aura(figure=word) | v.Adjust(rule=word) | v.Override(rule=word):
            return word
        case v.After(trigger=trigger) | v.Reaction(to=trigger):
            return trigger
    return ""


def cards_of(pack: Pack) -> Iterator[tuple[str, int, Card]]:
    """Every card, after its table and row."""
    for table, kind in KINDS.items():
        for number, row in enumerate(getattr(pack, table)):
            fields: dict[str, Any] = {"kind": kind, "token": not kind, **asdict(row)}
            yield table, number, Card(**fields)


class Library:
    """A prepared pack."""

    def __init__(self, pack: Pack) -> None:
        self.pack = pack
        self.cards = {card.title: card for _, _, card in cards_of(pack)}
        # By trigger: on whose account, and when, some card could be played from a hand (L5-30).
        hand_reactions = defaultdict(set)
        for card in self.cards.values():
            for ability in card.abilities:
                if card.kind == "action" and isinstance(ability, v.Reaction):
                    hand_reactions[ability.to].add((ability.whose, ability.when))
        self.hand_reactions = dict(hand_reactions)
        # Every moment at which some card has an action.
        self.moments = {moment for card in self.cards.values() for moment in card.usable}
