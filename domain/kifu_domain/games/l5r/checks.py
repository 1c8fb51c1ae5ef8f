"""What keeps a well-formed pack from being played."""

from collections.abc import Iterator
from typing import get_args

from msgspec.structs import astuple

from kifu_domain.games.l5r import deck_lists
from kifu_domain.games.l5r import vocabulary as v
from kifu_domain.games.l5r.cards import ATTACHMENT_KINDS, Card, Library, cards_of
from kifu_domain.games.l5r.pack_tables import Pack
from kifu_domain.kit import Datum, Fault, no_such, word_fault

_DUELING = {"duelist", "rival"}
_MOST_PROVINCES = 8
_RULE_TRAITS = ("cavalry", "kiho", "shugenja", "unique")
_LACKS = {
    "target": "a target that is a card",
    "family": "a target",
    "self": "a holding or a unit's card",
    "performer": "a performer: a unit's card, or `by`",
    "subject": "a trigger",
    "duelist": "when=dueling",
    "rival": "when=dueling",
}


def faults(pack: Pack) -> Iterator[Fault]:
    library, seen = Library(pack), set()
    cards = list(cards_of(pack))
    printed = {word for _, _, card in cards for word in card.words}
    for table, row, card in cards:
        spelling = deck_lists.spelling(card.title)
        if spelling in seen:
            yield Fault(table, row, "Another card has this name, or one that is read the same.")
        seen.add(spelling)
        if not deck_lists.is_writable(card):
            yield Fault(table, row, "A deck list could not name this card. Use a plainer name.")
        for message in dict.fromkeys([*_trait_faults(card, printed), *_card_faults(library, card)]):
            yield Fault(table, row, message)
    elements = {ring.element for ring in pack.rings}
    for element in get_args(v.Element):
        if element not in elements:
            yield Fault("rings", None, f"There is no ring of {element}. (L5-12)")
    if not pack.decks:
        yield Fault("decks", None, "A pack needs a ready-made deck, for seats that bring none.")
    names = [deck.name.casefold() for deck in pack.decks]
    for row, deck in enumerate(pack.decks):
        if names.index(names[row]) != row:
            yield Fault("decks", row, "Another deck has this name.")
        for message in deck_lists.read_row(library, deck).faults:
            yield Fault(
                "decks", row, message.partition(": ")[2] if message[:5] == "Line " else message
            )


def _trait_faults(card: Card, printed: set[str]) -> Iterator[str]:
    for trait in card.traits:
        if fault := word_fault("trait", trait.casefold(), _RULE_TRAITS):
            yield fault
    for pick in _picks_in((card.effects, card.abilities)):
        if pick.trait and pick.trait.casefold() not in printed:
            yield no_such("card with the trait", pick.trait, sorted(printed))


def _picks_in(value: object) -> Iterator[v.Pick]:
    if isinstance(value, v.Pick):
        yield value
    elif isinstance(value, Datum | tuple):
        for part in value if isinstance(value, tuple) else astuple(value):
            yield from _picks_in(part)


def _card_faults(library: Library, card: Card) -> Iterator[str]:
    yield from _effect_faults(library, card.effects, {"once"})
    if card.kind == "action" and not card.abilities:
        yield "An action card needs an ability."
    own = set() if card.kind == "action" else {"self", "once"}
    if card.kind in ("personality", *ATTACHMENT_KINDS):
        own.add("performer")
    for ability in card.abilities:
        if isinstance(ability, v.Usable | v.After):
            yield from _action_faults(library, card, ability, set(own))
        if card.kind == "action" and not isinstance(ability, v.Usable):
            yield "An action card is never in play, so it can only have actions. (L5-23)"
        elif isinstance(ability, v.Aura):
            on = ability.on
            if isinstance(on, v.Pick) and (on.max_force, on.max_chi) != (None, None):
                yield "An aura cannot pick by force or chi, which may depend on it."
            elif on == "performer" and "performer" not in own:
                yield "Only a unit's card has a performer."
            yield from _pick_faults(on)
        elif isinstance(ability, v.Adjust | v.Override) and ability.rule == "provinces":
            amount = ability.value if isinstance(ability, v.Override) else 0
            if card.kind != "stronghold" or not 1 <= amount <= _MOST_PROVINCES:
                yield f"Provinces are set by a stronghold's override, from 1 to {_MOST_PROVINCES}."


def _pick_faults(on: v.On | None) -> Iterator[str]:
    if isinstance(on, v.Pick) and on.kind == "family":
        yield "Only an ability's target can be a family."


def _action_faults(
    library: Library, card: Card, ability: v.Usable | v.After, known: set[str]
) -> Iterator[str]:
    """`known` grows into all that the effects can point at. "once" is for once a turn."""
    if ability.when == "dueling":
        known |= _DUELING
    if isinstance(ability, v.After | v.Reaction):
        known.add("subject")
        if ability.whose == "self" and "performer" not in known:
            yield "Only a unit's card can have whose=self."
    if isinstance(ability, v.Reaction) and ability.to in v.PREVENTABLE:
        known.add("prevent")
    if isinstance(ability, v.Usable):
        if by := ability.by:
            known.add("performer")
            if (by.side, by.kind) != ("own", "personality"):
                yield "A performer is a personality of your own."
        if target := ability.target:
            known |= {"family"} if target.kind == "family" else {"family", "target"}
            if (target.side, target.kind) == ("enemy", "personality") and "performer" in known:
                known.add("challenge")
        for cost in ability.cost:
            needed = "performer" if cost.endswith("performer") else "self"
            if cost != "favor" and needed not in known:
                yield f"The cost {cost} needs {_LACKS[needed]}."
        if isinstance(ability, v.Terrain) and (card.kind != "action" or by or target):
            yield "A terrain is an action card with no target or performer. (L5-37)"
        if "destroy" in ability.cost and card.kind == "stronghold":
            yield "A stronghold cannot be destroyed. (L5-2)"
    if card.kind in ("stronghold", "ring"):
        known.discard("self")
    yield from _effect_faults(library, ability.do, known)


def _effect_faults(
    library: Library, effects: tuple[v.Effect, ...], known: set[str]
) -> Iterator[str]:
    for effect in effects:
        on, who = getattr(effect, "on", None), getattr(effect, "who", None)
        if isinstance(effect, v.Create):
            tokens = {row.name: row for row in library.pack.tokens}
            if effect.token not in tokens:
                yield no_such("token", effect.token, tokens)
            elif tokens[effect.token].kind == "personality":
                on = None
        yield from _pick_faults(on)
        needed = (
            on if isinstance(on, str) else {"target": "family", "subject": "subject"}.get(who or "")
        )
        if needed and needed not in known:
            yield f"An effect on {on or who} needs {_LACKS[needed]}."
        if effect == v.Recall("action") and "once" not in known:
            yield "An action card cannot recall an action, since two could do so for ever."
        if isinstance(effect, v.Prevent) and "prevent" not in known:
            yield f"Only a reaction to one of these can prevent: {', '.join(v.PREVENTABLE)}."
        if isinstance(effect, v.Challenge):
            if "challenge" not in known:
                yield "A challenge needs a performer, and an enemy personality as its target."
            yield from _effect_faults(library, effect.refusal, known - {"challenge"})
            after = known & {"performer", "target", "family", "once"}
            yield from _effect_faults(library, effect.prize, after)
