"""Whom a move helps or harms."""

from kifu_domain.games.rising_sun import moves as m
from kifu_domain.games.rising_sun import state
from kifu_domain.games.rising_sun.state import NOBODY, Sight
from kifu_domain.kit import Move


def impact(t: Sight, seat: int, move: Move) -> dict[int, float]:
    match move:
        case m.DeclareWar(region):
            return {t[state.CONTROL][region]: -1}
        case m.Fight() | m.Support():
            opposed = dict.fromkeys((*t.value(state.ENTRANTS), t.value(state.DEFENDER)), -1.0)
            return opposed | {move.ally: 1} if isinstance(move, m.Support) else opposed
        case m.Commit() | m.PlayWeapon():
            sides, force = t.value(state.SIDES), getattr(move, "bushido", 1)
            return {side: -force for side in sides if side not in (NOBODY, sides[seat])}
        case m.Kill(owner):
            return {owner: -1}
    return {}
