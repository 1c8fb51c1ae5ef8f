"""Cards as the rules read them: one shape for every kind, indexed by when each ability matters."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, cast

from msgspec.structs import asdict

from kifu_domain.games.l5r.content import abilities as ab
from kifu_domain.games.l5r.content import effects as fx
from kifu_domain.games.l5r.content import printed
from kifu_domain.games.l5r.content import vocabulary as v
from kifu_domain.games.l5r.content.schema import Pack
from kifu_domain.kit import listed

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

Actions = dict[str, list[tuple[int, ab.Usable]]]  # by title, with their places on the card

# A moment is when a seat may act: "own_phase", "other_phase", "battle", or a trigger.
_MOMENTS: dict[type[ab.Ability], tuple[str, ...]] = {
    ab.Limited: ("own_phase",),
    ab.Open: ("own_phase", "other_phase", "battle"),
    ab.Battle: ("battle",),
    ab.Terrain: ("battle",),
}


def title_of(name: str, experience: int) -> str:
    """What a deck list calls a card.

    >>> title_of("Old Mill", 0), title_of("Old Mill", 1), title_of("Old Mill", 2)
    ('Old Mill', 'Old Mill - exp', 'Old Mill - exp2')
    """
    return f"{name} - exp{experience if experience > 1 else ''}" if experience else name


@dataclass(slots=True, eq=False)
class Card:
    """A printed card of any kind. A stat that its kind lacks keeps its default."""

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
    feats: tuple[ab.Feat, ...] = ()
    effects: tuple[fx.Effect, ...] = ()
    abilities: tuple[ab.Ability, ...] = ()
    other_factions: tuple[str, ...] = ()
    printed_text: str = ""  # which the players can carry out by hand (L5-52)

    title: str = field(init=False)
    words: frozenset[str] = field(init=False)  # its traits and faction
    cavalry: int = field(init=False)
    deck: str = field(init=False)  # that it belongs in, if any: "dynasty" or "fate" (L5-4)
    cost_rule: v.Rule = field(init=False)  # that changes what its kind costs
    # By moment, with each one's place among the abilities.
    usable: dict[str, list[tuple[int, ab.Usable]]] = field(default_factory=dict)
    # By stat: those that stay inside the card's own unit.
    near_auras: dict[str, list[ab.Aura]] = field(default_factory=dict)
    # By stat, rule or trigger: what the card has to be found for, wherever it is in play.
    watching: dict[str, list[tuple[int, Any]]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.title = title_of(self.name, self.experience)
        words = (*self.traits, self.faction, *self.other_factions)
        self.words = frozenset(word.casefold() for word in words if word)
        self.deck = "dynasty" if self.kind in DYNASTY_KINDS else "fate"
        if self.token or self.kind == "stronghold":
            self.deck = ""
        self.cost_rule = cast(v.Rule, f"{self.kind}_cost")
        self.cavalry = int("cavalry" in self.words)
        for place, ability in enumerate(self.abilities):
            if isinstance(ability, ab.Usable):
                to = (ability.to,) if isinstance(ability, ab.Reaction) else ()
                for moment in to or _MOMENTS[type(ability)]:
                    self.usable.setdefault(moment, []).append((place, ability))
            if isinstance(ability, ab.Aura) and not isinstance(ability.on, v.Pick):
                self.near_auras.setdefault(ability.figure, []).append(ability)
            elif word := _watched(ability):
                self.watching.setdefault(word, []).append((place, ability))

    @property
    def is_magic(self) -> bool:
        """Whether using it counts as casting a spell."""
        return self.kind == "spell" or "kiho" in self.words

    @property
    def is_by_hand(self) -> bool:
        """Whether it has printed text, and nothing that the referee could carry out (L5-52)."""
        return bool(self.printed_text) and not (self.abilities or self.effects or self.feats)

    @property
    def printed_parts(self) -> tuple[printed.Part, ...]:
        return printed.parts_of(self.printed_text, self.kind) if self.is_by_hand else ()

    @property
    def lowers_chi(self) -> bool:
        """Whether being in play can make it take chi from a personality."""
        auras = (each for each in self.abilities if isinstance(each, ab.Aura))
        return self.chi < 0 or any(aura.figure == "chi" and aura.amount < 0 for aura in auras)

    def action(self, place: int) -> ab.Usable:
        """The action at a place among its abilities."""
        ability = self.abilities[place]
        assert isinstance(ability, ab.Usable)
        return ability

    def feats_text(self) -> str:
        return listed((feat.text() for feat in self.feats), "or")

    def text(self) -> str:
        """The card as it is printed."""
        kind = [
            self.faction,
            *self.other_factions,
            *self.traits,
            self.element,
            self.kind,
            "token" if self.token else "",
        ]
        parts = [" ".join(filter(None, kind)), _stats_text(self)]
        parts += [f"play it as a limited action if you {self.feats_text()}"] if self.feats else []
        parts += [fx.effects_text(self.effects)] if self.effects else []
        parts += map(ab.ability_text, self.abilities)
        sentences = [f"{part[0].upper()}{part[1:]}." for part in parts if part]
        return " ".join([*sentences, self.printed_text]).rstrip()


def _stats_text(card: Card) -> str:
    by_kind: dict[str, dict[str, object]] = {
        "stronghold": {"province strength": card.strength, "gold": card.gold, "honor": card.honor},
        "personality": {
            "force": card.force,
            "chi": card.chi,
            "personal honor": card.personal_honor,
            "minimum honor": card.minimum_honor,
        },
        "holding": {"gold": card.gold},
        "follower": {"force": card.force, "minimum personal honor": card.minimum_honor or None},
        "item": {"force": f"{card.force:+}", "chi": f"{card.chi:+}"},
    }
    focus = card.focus if card.deck == "fate" else None
    shown = by_kind.get(card.kind, {}) | {"cost": card.cost or None, "focus": focus}
    return ", ".join(f"{name} {value}" for name, value in shown.items() if value is not None)


def _watched(ability: ab.Ability) -> str:
    match ability:
        case ab.Aura(figure=word) | ab.Adjust(rule=word) | ab.Override(rule=word):
            return word
        case ab.After(trigger=trigger) | ab.Reaction(to=trigger):
            return trigger
    return ""


def cards_of(pack: Pack) -> Iterator[tuple[str, int, Card]]:
    """Every card, after its table and row."""
    for table, kind in KINDS.items():
        for number, row in enumerate(getattr(pack, table)):
            fields: dict[str, Any] = {"kind": kind, "token": not kind, **asdict(row)}
            yield table, number, Card(printed_text=fields.pop("text", ""), **fields)


class Index:
    """A prepared pack: its cards by title, and when any of them can act."""

    def __init__(self, pack: Pack) -> None:
        self.pack = pack
        self.cards = {card.title: card for _, _, card in cards_of(pack)}
        # By trigger: on whose account, and when, some card could be played from a hand (L5-30).
        self.hand_reactions: dict[v.Trigger, set[tuple[v.Whose, v.Condition]]] = {}
        for card in self.cards.values():
            for ability in card.abilities:
                if card.kind == "action" and isinstance(ability, ab.Reaction):
                    cases = self.hand_reactions.setdefault(ability.to, set())
                    cases.add((ability.whose, ability.when))
        # Every moment at which some card has an action.
        self.moments = {moment for card in self.cards.values() for moment in card.usable}
        # By moment: the actions of all cards, and those that can be played from a hand.
        self.usable: dict[str, Actions] = {}
        self.playable: dict[str, Actions] = {}
        for card in self.cards.values():
            for moment, actions in card.usable.items():
                self.usable.setdefault(moment, {})[card.title] = actions
                if card.kind == "action":
                    self.playable.setdefault(moment, {})[card.title] = actions
        lowerers = [card for card in self.cards.values() if card.lowers_chi]
        self.chi_lowerers = {card.title for card in lowerers}
        self.only_attachments_lower_chi = all(card.kind in ATTACHMENT_KINDS for card in lowerers)
        self.by_hand = [card for card in self.cards.values() if card.is_by_hand]

    @cached_property
    def has_printed_reactions(self) -> bool:
        """Whether some card could be played by hand from a hand, as a reaction (L5-53)."""
        parts = (p for card in self.by_hand if card.kind == "action" for p in card.printed_parts)
        return any(printed.REACTION in part.moments for part in parts)
