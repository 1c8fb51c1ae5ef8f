"""How much a rival's promise is worth having, for bots that make deals."""

from kifu_domain.games.l5r import promises as p
from kifu_domain.games.l5r import state as s
from kifu_domain.games.l5r.state import Sight
from kifu_domain.kit import Promise, Scope


def promise_worth(t: Sight, promise: Promise, debtor: int, creditor: int, scope: Scope) -> float:
    """A promise counts if its maker has the personalities and the occasion to go against it."""
    living, duel = s.living(t), t.value(s.DUEL)
    if debtor not in living or creditor not in living:
        return 0
    armed, may_ally = bool(t[s.PEOPLE][debtor]), len(living) > 2 and t[s.SIDE][debtor] is None
    match promise:
        case p.Spare():
            counts = True
        case p.StrikeAtOnce():
            counts = duel is not None and {debtor, creditor} == set(duel.seats)
        case p.SendUnit():
            counts = False  # an ally has promised that already (D-9)
        case p.Support():
            counts = armed and may_ally
        case p.StayNeutral():
            counts = armed and may_ally and t[s.SIDE][creditor] is not None
        case p.NoBattleActions():
            counts = {t[s.SIDE][debtor], t[s.SIDE][creditor]} == {"attack", "defense"}
        case p.Peace() | p.JoinAttack() | p.YieldFavor():
            counts = armed and _can_still_attack(t, debtor, scope)
        case _:
            counts = False
    return 1 if counts else 0


def _can_still_attack(t: Sight, seat: int, scope: Scope) -> bool:
    order, active = t.around(t.value(s.FIRST)), t.value(s.ACTIVE)
    if seat == active:
        return t.value(s.TURN_PHASE) not in ("dynasty", "end") and not t.value(s.CAMPAIGN)
    return scope in ("round", "game") and order.index(seat) > order.index(active)
