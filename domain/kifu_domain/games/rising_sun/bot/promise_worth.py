"""How much a rival's promise is worth having, for bots that make deals."""

from kifu_domain.games.rising_sun import state
from kifu_domain.games.rising_sun.play import war
from kifu_domain.games.rising_sun.play.battle import WhichStance
from kifu_domain.games.rising_sun.play.sides import current_battle
from kifu_domain.games.rising_sun.promises import Backing, Peace, Withdrawal
from kifu_domain.games.rising_sun.state import Sight
from kifu_domain.kit import WAITING, Promise, Scope

# Of peace with a clan that could attack: before the picks are shown, and once it has picked War.
BEFORE_PICKS, BEFORE_DECLARING = 0.4, 0.5
MOST_AT_STAKE = 5  # in a battle: the best region's honor, and 1 for the loser's card


def promise_worth(t: Sight, promise: Promise, debtor: int, creditor: int, scope: Scope) -> float:
    """Only a clan in the creditor's battle, or in reach of its land, gives anything up."""
    at_stance = debtor in t[WAITING] and t[WAITING][debtor][1] == WhichStance.kind
    if isinstance(promise, Withdrawal | Backing | Peace) and at_stance:
        at_stake = 1 + t.content.worth[current_battle(t).region]
        return min(1, at_stake / MOST_AT_STAKE) if creditor in t.value(state.ENTRANTS) else 0
    if isinstance(promise, Peace) and scope != "battle":
        threatened = any(t[state.CONTROL][at] == creditor for at in war.targets(t, debtor))
        return _chance_of_war(t, debtor) if threatened else 0
    return 0


def _chance_of_war(t: Sight, seat: int) -> float:
    picks = t.value(state.PICKS)
    if not picks:
        return BEFORE_PICKS
    declaring = seat in t[WAITING] and t[WAITING][seat][1] == war.WhereToFight.kind
    return BEFORE_DECLARING if declaring else 0
