"""Who stands where in a battle, and how strong each fighter is (RS-25, RS-28, RS-30)."""

from kifu_domain.games.rising_sun.content.index import statutes
from kifu_domain.games.rising_sun.content.schema import Source
from kifu_domain.games.rising_sun.facts import Force, Stance
from kifu_domain.games.rising_sun.state import (
    BATTLE,
    DEFENDER,
    ENTRANTS,
    NOBODY,
    ON_MAP,
    SHOWN_CARD,
    SIDES,
    WIELDED,
    Declaration,
    Weapon,
)
from kifu_domain.kit import Sight

SPEAR_STRENGTH, SPEAR_CARD = 2, 5


def battle_of(t: Sight) -> Declaration:
    battle = t[BATTLE][None]
    assert battle is not None, "No battle is being fought."
    return battle


def stance_of(seat: int, side: int) -> tuple[Stance, int | None]:
    """A side as a stance, with the ally that it supports."""
    if side == NOBODY:
        return "withdraw", None
    return ("fight", None) if side == seat else ("support", side)


def fighters(t: Sight) -> list[int]:
    """In order of entry, once the stances are shown."""
    sides = t[SIDES][None]
    return [seat for seat in t[ENTRANTS][None] if sides[seat] == seat]


def weapon_strength(t: Sight, fighter: int, weapon: Weapon) -> int:
    laws = statutes(t)
    strength = laws.weapon_strengths[weapon]
    if weapon == "spear":
        opposed = (card for seat, card in t[SHOWN_CARD].items() if seat != fighter)
        if any(laws.card_values[card] == SPEAR_CARD for card in opposed):
            strength += SPEAR_STRENGTH
    return strength


def _count(t: Sight, fighter: int, source: Source) -> int:
    if source == "defender":
        return fighter == t[DEFENDER][None]
    if source == "declarer":
        return fighter == battle_of(t).declarer
    if source == "supporter":
        return t[SIDES][None].count(fighter) - 1
    return t[ON_MAP[source]][fighter].count(battle_of(t).region)


def force_of(t: Sight, fighter: int) -> Force:
    laws = statutes(t)
    weapons = by_law = 0
    for weapon in t[WIELDED][fighter]:
        weapons += weapon_strength(t, fighter, weapon)
    for strength in laws.strengths:
        by_law += strength.change * _count(t, fighter, strength.source)
    return Force(fighter, laws.card_values[t[SHOWN_CARD][fighter]], weapons, by_law)


def rank(t: Sight, force: Force) -> tuple[int, int, bool, int]:
    """The higher total wins, then the higher card, the defender, and the earliest to enter."""
    entered = t[ENTRANTS][None].index(force.seat)
    return force.total, force.bushido, force.seat == t[DEFENDER][None], -entered
