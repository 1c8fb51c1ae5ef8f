"""What a clan can leave to be played while it is away (D-34)."""

from collections.abc import Mapping, Sequence

from kifu_domain.games.rising_sun import moves as m
from kifu_domain.games.rising_sun import state
from kifu_domain.games.rising_sun.play import outlook, sides
from kifu_domain.games.rising_sun.play.battle import WhetherToJoin, WhichStance
from kifu_domain.games.rising_sun.play.buying import WhatToBuy
from kifu_domain.games.rising_sun.play.combat import WhichBushido, WhichWeapon
from kifu_domain.games.rising_sun.play.emperor import WhichLaw
from kifu_domain.games.rising_sun.play.gods import WhichGod
from kifu_domain.games.rising_sun.play.rounds import WhichMandate
from kifu_domain.games.rising_sun.play.war import WhereToFight
from kifu_domain.games.rising_sun.state import Sight
from kifu_domain.kit import Move, Question, StandingOrder

_QUEUED: tuple[type[Question], ...] = (
    *(WhichMandate, WhichLaw, WhatToBuy, WhichGod, WhereToFight),
    *(WhetherToJoin, WhichStance, WhichBushido, WhichWeapon),
)
_MARGINS = (2, 4)  # by which a side can be said to trail


def _lead(t: Sight, seat: int) -> tuple[bool, int] | None:
    """Once the cards are shown: whether a clan's side would win now, and its total's lead."""
    stands = t.value(state.SIDES)
    if not (stands and t[state.SHOWN_CARD]) or stands[seat] == state.NOBODY:
        return None
    forces = {each: sides.force_of(t, each) for each in sides.fighters(t)}
    own = forces.pop(stands[seat])
    best = max(forces.values(), key=lambda force: sides.rank(t, force))
    return sides.rank(t, own) > sides.rank(t, best), own.total - best.total


def _pass_when_ahead(t: Sight, seat: int, moves: Sequence[Move]) -> Move | None:
    lead = _lead(t, seat)
    return m.Pass() if lead and lead[0] else None


def _defend(t: Sight, seat: int, moves: Sequence[Move]) -> Move | None:
    return moves[-1] if t.value(state.DEFENDER) == seat else None


def _fight_for_own(t: Sight, seat: int, moves: Sequence[Move]) -> Move | None:
    is_own = seat in (t.value(state.DEFENDER), sides.current_battle(t).declarer)
    return m.Fight() if is_own else None


def _fight_alone(t: Sight, seat: int, moves: Sequence[Move]) -> Move | None:
    return m.Fight() if t.value(state.ENTRANTS) == (seat,) else None


ORDERS = {
    "pass ahead": StandingOrder(
        "Play no weapon while my side is winning", WhichWeapon, _pass_when_ahead
    ),
    "defend": StandingOrder("Join each battle for a region of mine", WhetherToJoin, _defend),
    "fight alone": StandingOrder("Fight when nobody else has joined", WhichStance, _fight_alone),
    "fight for own": StandingOrder(
        "Fight in each battle that I declared or defend", WhichStance, _fight_for_own
    ),
}


def conditions(t: Sight, seat: int) -> Mapping[str, bool]:
    battle, entrants, lead = t.value(state.BATTLE), t.value(state.ENTRANTS), _lead(t, seat)
    found = {"my side is winning": bool(lead and lead[0])}
    for margin in _MARGINS:
        found[f"my side trails by {margin} or more"] = bool(lead and lead[1] <= -margin)
    found["I defend"] = bool(battle) and t.value(state.DEFENDER) == seat
    for other in t.around(seat)[1:]:
        found[f"{t.name(other)} is in the battle"] = other in entrants
    for region in t.content.regions:
        found[f"the battle is for {region}"] = bool(battle and battle.region == region)
    return found


def moves_to_queue(t: Sight, seat: int) -> Mapping[type[Question], Sequence[Move]]:
    """All that may yet come, but for the cards that the clan does not hold."""
    held = {*map(m.Commit, t[state.BUSHIDO][seat]), *map(m.PlayWeapon, t[state.WEAPONS][seat])}
    coming = outlook.moves_to_come(t, seat, "game")
    coming = [move for move in coming if move in held or type(move) not in (m.Commit, m.PlayWeapon)]
    return {each: [move for move in coming if isinstance(move, each.answers)] for each in _QUEUED}
