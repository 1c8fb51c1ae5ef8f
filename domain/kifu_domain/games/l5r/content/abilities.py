"""The abilities that a card can have, as data with their text."""

from functools import lru_cache
from typing import Literal

from kifu_domain.games.l5r.content import vocabulary as v
from kifu_domain.games.l5r.content import wording
from kifu_domain.games.l5r.content.effects import Effects, effects_text
from kifu_domain.kit import Datum, counted, listed


class Ability(Datum, frozen=True):
    """One paragraph of a card's text."""


class Usable(Ability, frozen=True):
    """An action. Its performer is chosen by `by`, or else leads the card's own unit."""

    do: Effects
    target: v.Pick | None = None
    by: v.Pick | None = None
    cost: tuple[v.Cost, ...] = ()
    gold: v.Size = 0
    honor: v.Size = 0
    when: v.Condition = "always"


class Limited(Usable, frozen=True):
    """An action for your own action phase (L5-28)."""


class Open(Usable, frozen=True):
    """An action for any action phase or battle (L5-28)."""


class Battle(Usable, frozen=True):
    """An action for a battle. A unit's card has to be there, unless it works from `afar`."""

    afar: bool = False


class Terrain(Usable, frozen=True):
    """A battle action whose effects wait until all others have been taken (L5-37)."""


class Reaction(Usable, frozen=True, kw_only=True):
    """An action for the window that a trigger opens (L5-30)."""

    to: v.Trigger
    whose: v.Whose = "own"


class After(Ability, frozen=True):
    """An ability that a trigger sets off unasked, once a turn at most."""

    trigger: v.Trigger
    do: Effects
    whose: v.Whose = "own"
    when: v.Condition = "always"


class Aura(Ability, frozen=True):
    """Changes a stat of some cards for as long as this one is in play."""

    figure: v.Figure
    amount: v.Amount
    on: Literal["self", "performer"] | v.Pick = "self"
    when: v.Condition = "always"


class Adjust(Ability, frozen=True):
    """Adds to a rule's number for as long as this card is in play."""

    rule: v.Rule
    amount: v.Amount
    who: Literal["you", "others", "everyone"] = "you"


class Override(Ability, frozen=True):
    """Sets a rule for this card's controller. A stronghold's word is the last (L5-3)."""

    rule: v.Rule
    value: v.Amount


class Feat(Datum, frozen=True):
    """What lets a ring be played (L5-12)."""

    deed: v.Deed
    count: v.Size

    def text(self) -> str:
        verb, noun = wording.DEEDS[self.deed]
        return f"have {verb} {counted(self.count, noun)}"


def _when(trigger: str, whose: str) -> str:
    family, card = wording.WHOSE[whose]
    return f"when {wording.TRIGGERS[trigger].clause.format(family=family, card=card)}"


def _usable(ability: Usable) -> str:
    terms = [type(ability).__name__]
    if isinstance(ability, Reaction):
        terms.append(_when(ability.to, ability.whose))
    if isinstance(ability, Battle) and ability.afar:
        terms.append("even from afar")
    if ability.when != "always":
        terms.append(f"if {wording.CONDITIONS[ability.when]}")
    if ability.by:
        terms.append(f"performed by {wording.pick_text(ability.by)}")
    if ability.target:
        terms.append(f"targeting {wording.pick_text(ability.target)}")
    costs = [wording.COSTS[cost] for cost in ability.cost]
    costs += [f"pay {ability.gold} gold"] if ability.gold else []
    costs += [f"lose {ability.honor} honor"] if ability.honor else []
    price = f"{listed(costs)}, then " if costs else ""
    return f"{', '.join(terms)}: {price}{effects_text(ability.do)}"


@lru_cache(maxsize=4096)
def ability_text(ability: Ability) -> str:
    match ability:
        case Usable():
            text = _usable(ability)
        case After(trigger, do, whose, when):
            condition = "" if when == "always" else f", if {wording.CONDITIONS[when]}"
            text = f"once a turn, {_when(trigger, whose)}{condition}: {effects_text(do)}"
        case Aura(figure, amount, on, when):
            condition = "" if when == "always" else f" while {wording.CONDITIONS[when]}"
            holder = "its personality" if on == "performer" else wording.on_text(on)
            text = f"{holder} has {wording.figure_change(figure, amount)}{condition}"
        case Adjust(rule, amount, who):
            text = f"{wording.WHO[who]} has {wording.rule_change(rule, amount)}"
        case Override(rule, value) if rule in wording.SWITCHES:
            text = f"your family {wording.SWITCHES[rule][value > 0]}"
        case Override(rule, value):
            text = f"your family has exactly {wording.rule_change(rule, value).removeprefix('+')}"
    return text[0].upper() + text[1:]
