"""Who stands where in a battle, and how strong each fighter is (RS-25, RS-28, RS-30)."""

from kifu_domain.games.rising_sun import facts, state
from kifu_domain.games.rising_sun.content.effects import StrengthSource
from kifu_domain.games.rising_sun.state import NOBODY, Declaration, Sight, Weapon, active_laws

SPEAR_STRENGTH, SPEAR_CARD = 2, 5


def current_battle(t: Sight) -> Declaration:
    battle = t[state.BATTLE][None]
    assert battle is not None, "No battle is being fought."
    return battle


def stance_of(seat: int, side: int) -> tuple[facts.Stance, int | None]:
    """A side as a stance, with the ally that it supports."""
    if side == NOBODY:
        return "withdraw", None
    return ("fight", None) if side == seat else ("support", side)


def fighters(t: Sight) -> list[int]:
    """The clans that fight, in order of entry, once the stances are shown."""
    sides = t[state.SIDES][None]
    return [seat for seat in t[state.ENTRANTS][None] if sides[seat] == seat]


def weapon_strength(t: Sight, fighter: int, weapon: Weapon) -> int:
    laws = active_laws(t)
    strength = laws.weapon_strengths[weapon]
    if weapon == "spear":
        opposed = (card for seat, card in t[state.SHOWN_CARD].items() if seat != fighter)
        if any(laws.card_values[card] == SPEAR_CARD for card in opposed):
            strength += SPEAR_STRENGTH
    return strength


def _count(t: Sight, fighter: int, source: StrengthSource) -> int:
    if source == "defender":
        return fighter == t[state.DEFENDER][None]
    if source == "declarer":
        return fighter == current_battle(t).declarer
    if source == "supporter":
        return t[state.SIDES][None].count(fighter) - 1
    return t[state.ON_MAP[source]][fighter].count(current_battle(t).region)


def force_of(t: Sight, fighter: int) -> facts.Force:
    laws = active_laws(t)
    weapons = sum([weapon_strength(t, fighter, each) for each in t[state.WIELDED][fighter]])
    by_law = sum([each.change * _count(t, fighter, each.source) for each in laws.strengths])
    return facts.Force(fighter, laws.card_values[t[state.SHOWN_CARD][fighter]], weapons, by_law)


def rank(t: Sight, force: facts.Force) -> tuple[int, int, bool, int]:
    """The higher total wins, then the higher card, the defender, and the earliest to enter."""
    entered = t[state.ENTRANTS][None].index(force.seat)
    return force.total, force.bushido, force.seat == t[state.DEFENDER][None], -entered
