"""What keeps a well-formed pack from being played."""

import re
from collections.abc import Iterator
from typing import get_args

from msgspec.structs import astuple

from kifu_domain.games.l5r.content import abilities as ab
from kifu_domain.games.l5r.content import deck_lists
from kifu_domain.games.l5r.content import effects as fx
from kifu_domain.games.l5r.content import vocabulary as v
from kifu_domain.games.l5r.content.index import ATTACHMENT_KINDS, Card, Index, cards_of
from kifu_domain.games.l5r.content.schema import Pack
from kifu_domain.kit import Datum, Fault, no_such, word_fault

MOST_CARDS = 4_000  # which is more than any one edition has, with all its expansions
_DUELING = {"duelist", "rival"}
_MOST_PROVINCES = 8
_RULE_TRAITS = ("cavalry", "kiho", "shugenja", "unique")
_WHO_NEEDS = {"target": "family", "subject": "subject"}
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
    index, seen = Index(pack), set()
    cards = list(cards_of(pack))
    if len(cards) > MOST_CARDS:
        yield Fault("", None, f"A pack holds {MOST_CARDS:,} cards at most, not {len(cards):,}.")
        return
    printed = {word for _, _, card in cards for word in card.words}
    for table, row, card in cards:
        spelling = deck_lists.spelling(card.title)
        if spelling in seen:
            yield Fault(table, row, "Another card has this name, or one that is read the same.")
        seen.add(spelling)
        if not deck_lists.is_writable(card):
            yield Fault(table, row, "A deck list could not name this card. Use a plainer name.")
        for message in dict.fromkeys([*_trait_faults(card, printed), *_card_faults(index, card)]):
            yield Fault(table, row, message)
    if not any(card.printed_text for *_, card in cards):  # a pool of printed cards is as it is
        yield from _gaps(pack)
    names = [deck.name.casefold() for deck in pack.decks]
    for row, deck in enumerate(pack.decks):
        if names.index(names[row]) != row:
            yield Fault("decks", row, "Another deck has this name.")
        for message in deck_lists.read_row(index, deck).faults:
            yield Fault("decks", row, re.sub(r"^Line \d+: ", "", message))


def _gaps(pack: Pack) -> Iterator[Fault]:
    elements = {ring.element for ring in pack.rings}
    for element in get_args(v.Element):
        if element not in elements:
            yield Fault("rings", None, f"There is no ring of {element}. (L5-12)")
    if not pack.decks:
        yield Fault("decks", None, "A pack needs a ready-made deck, for seats that bring none.")


def _trait_faults(card: Card, printed: set[str]) -> Iterator[str]:
    for trait in () if card.printed_text else card.traits:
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


def _card_faults(index: Index, card: Card) -> Iterator[str]:
    yield from _effect_faults(index, card.effects, {"once"})
    if card.kind == "action" and not (card.abilities or card.printed_text):
        yield "An action card needs an ability."
    if card.kind == "action" and card.abilities and card.cost:
        yield "An action card with abilities has its gold cost in them."
    if card.kind == "ring" and not (card.feats or card.printed_text):
        yield "A ring needs a feat."
    own = set() if card.kind == "action" else {"self", "once"}
    if card.kind in ("personality", *ATTACHMENT_KINDS):
        own.add("performer")
    for ability in card.abilities:
        if isinstance(ability, ab.Usable | ab.After):
            yield from _action_faults(index, card, ability, set(own))
        if card.kind == "action" and not isinstance(ability, ab.Usable):
            yield "An action card is never in play, so it can only have actions. (L5-23)"
        elif isinstance(ability, ab.Aura):
            on = ability.on
            if isinstance(on, v.Pick) and (on.max_force, on.max_chi) != (None, None):
                yield "An aura cannot pick by force or chi, which may depend on it."
            elif on == "performer" and "performer" not in own:
                yield "Only a unit's card has a performer."
            yield from _pick_faults(on)
        elif isinstance(ability, ab.Adjust | ab.Override) and ability.rule == "provinces":
            amount = ability.value if isinstance(ability, ab.Override) else 0
            if card.kind != "stronghold" or not 1 <= amount <= _MOST_PROVINCES:
                yield f"Provinces are set by a stronghold's override, from 1 to {_MOST_PROVINCES}."


def _pick_faults(on: v.On | None) -> Iterator[str]:
    if isinstance(on, v.Pick) and on.kind == "family":
        yield "Only an ability's target can be a family."


def _action_faults(
    index: Index, card: Card, ability: ab.Usable | ab.After, known: set[str]
) -> Iterator[str]:
    """`known` grows into all that the effects can point at. "once" is for once a turn."""
    if ability.when == "dueling":
        known |= _DUELING
    if isinstance(ability, ab.After | ab.Reaction):
        known.add("subject")
        if ability.whose == "self" and "performer" not in known:
            yield "Only a unit's card can have whose=self."
    if isinstance(ability, ab.Reaction) and ability.to in v.PREVENTABLE:
        known.add("prevent")
    if isinstance(ability, ab.Usable):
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
        if isinstance(ability, ab.Terrain) and (card.kind != "action" or by or target):
            yield "A terrain is an action card with no target or performer. (L5-37)"
        if "destroy" in ability.cost and card.kind == "stronghold":
            yield "A stronghold cannot be destroyed. (L5-2)"
    if card.kind in ("stronghold", "ring"):
        known.discard("self")
    yield from _effect_faults(index, ability.do, known)


def _effect_faults(index: Index, effects: tuple[fx.Effect, ...], known: set[str]) -> Iterator[str]:
    for effect in effects:
        on, who = getattr(effect, "on", None), getattr(effect, "who", "")
        if isinstance(effect, fx.Create):
            tokens = {row.name: row for row in index.pack.tokens}
            if effect.token not in tokens:
                yield no_such("token", effect.token, tokens)
            elif tokens[effect.token].kind == "personality":
                on = None
        yield from _pick_faults(on)
        needed = on if isinstance(on, str) else _WHO_NEEDS.get(who)
        if needed and needed not in known:
            yield f"An effect on {on or who} needs {_LACKS[needed]}."
        if effect == fx.Recall("action") and "once" not in known:
            yield "An action card cannot recall an action, since two could do so for ever."
        if isinstance(effect, fx.Prevent) and "prevent" not in known:
            yield f"Only a reaction to one of these can prevent: {', '.join(v.PREVENTABLE)}."
        if isinstance(effect, fx.Challenge):
            if "challenge" not in known:
                yield "A challenge needs a performer, and an enemy personality as its target."
            yield from _effect_faults(index, effect.refusal, known - {"challenge"})
            after = known & {"performer", "target", "family", "once"}
            yield from _effect_faults(index, effect.prize, after)
