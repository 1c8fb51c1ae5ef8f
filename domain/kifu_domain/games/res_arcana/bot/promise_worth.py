"""How much a rival's promise is worth having, for bots that make deals."""

from kifu_domain.games.res_arcana import promises as p
from kifu_domain.games.res_arcana import state
from kifu_domain.games.res_arcana.play.effects import exposed_rivals
from kifu_domain.games.res_arcana.state import Sight
from kifu_domain.kit import Promise, Scope


def promise_worth(t: Sight, promise: Promise, debtor: int, creditor: int, scope: Scope) -> float:
    """A promise counts if its maker has a turn to come, and a rival that it names has no ward."""
    order, active = t.around(t.value(state.FIRST)), t.value(state.ACTIVE)
    if active is None or order.index(debtor) < order.index(active):
        return 0
    if scope == "turn" and debtor != active:
        return 0
    match promise:
        case p.KeepPeace(rival) | p.Attack(rival):
            counts = rival in exposed_rivals(t, debtor)
        case p.HarmNobody():
            counts = creditor in exposed_rivals(t, debtor)
        case p.LeaveCard(card):
            counts = t.value(state.ROW).count(card) == 1
        case p.ClearCard():
            counts = len(t.seats) > 2
        case _:
            counts = False
    return 1 if counts else 0
