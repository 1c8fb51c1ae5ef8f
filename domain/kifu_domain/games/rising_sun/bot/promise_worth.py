"""How much a rival's promise is worth having, for bots that make deals."""

from kifu_domain.games.rising_sun import promises as p
from kifu_domain.games.rising_sun import state
from kifu_domain.games.rising_sun.play import war
from kifu_domain.games.rising_sun.play.battle import WhichStance
from kifu_domain.games.rising_sun.play.sides import current_battle
from kifu_domain.games.rising_sun.state import Sight
from kifu_domain.kit import WAITING, Promise, Scope

# Of peace with a clan that could attack: before the picks are shown, and once it has picked War.
BEFORE_PICKS, BEFORE_DECLARING = 0.4, 0.5
MOST_AT_STAKE = 5  # in a battle: the best region's honor, and 1 for the loser's card
WEAPONS_SHARE = 0.4  # of a battle, that a rival's weapons decide


def promise_worth(t: Sight, promise: Promise, debtor: int, creditor: int, scope: Scope) -> float:
    """Only a clan in the creditor's battle, or in reach of its land, gives anything up."""
    if _is_asked(t, debtor, WhichStance.kind):
        return _in_battle(t, promise, debtor, creditor)
    match promise:
        case p.Peace():
            regions = list(t.content.regions)
        case p.LeaveRegion(region) | p.SpareRegion(region):
            regions = [region]
        case _:
            return 0
    held = {region for region in regions if t[state.CONTROL][region] == creditor}
    is_threatened = held and scope != "battle" and not held.isdisjoint(war.targets(t, debtor))
    return _chance_of_war(t, debtor) if is_threatened else 0


def _in_battle(t: Sight, promise: Promise, debtor: int, creditor: int) -> float:
    if creditor not in t.value(state.ENTRANTS):
        return 0
    region = current_battle(t).region
    at_stake = min(1, (1 + t.content.worth[region]) / MOST_AT_STAKE)
    if isinstance(promise, p.Withdrawal | p.Backing | p.Peace) or promise == p.LeaveRegion(region):
        return at_stake
    is_armed = t.size(state.WEAPONS, debtor) > 0
    return at_stake * WEAPONS_SHARE if promise == p.NoWeapons() and is_armed else 0


def _chance_of_war(t: Sight, seat: int) -> float:
    if not t.value(state.PICKS):
        return BEFORE_PICKS
    return BEFORE_DECLARING if _is_asked(t, seat, war.WhereToFight.kind) else 0


def _is_asked(t: Sight, seat: int, kind: str) -> bool:
    return seat in t[WAITING] and t[WAITING][seat][1] == kind
