"""How much a rival's promise is worth having, for bots that make deals."""

from kifu_domain.games.lacrimosa import promises as p
from kifu_domain.games.lacrimosa import state
from kifu_domain.games.lacrimosa.state import Sight
from kifu_domain.kit import Promise, Scope

REACH = 6  # the spaces that a pawn may well go in a round


def promise_worth(t: Sight, promise: Promise, debtor: int, creditor: int, scope: Scope) -> float:
    """A promise counts if its maker has a turn to come, and a pawn near any space that it names."""
    turn_to_come = t.value(state.TURN) is None or t.size(state.PLAN, debtor) > 0
    if not turn_to_come or scope == "turn":
        return 0
    shared = t.option(state.TRACK) == "shared"
    match promise:
        case p.LeaveInMarket(card):
            counts = card in t.items_in(state.MARKET)
        case p.LeavePile(pile):
            counts = bool(t[state.MARKET][pile])
        case p.KeepOff(space):
            counts = shared and _nears(t, debtor, space) and _nears(t, creditor, space)
        case p.MakeWay(space):
            counts = shared and _nears(t, creditor, space)
        case p.HoldBack():
            counts = _nears(t, debtor, t.content.end)
        case p.BuyFromMarket():
            counts = len(t.seats) > 2
        case _:
            counts = False
    return 1 if counts else 0


def _nears(t: Sight, seat: int, space: int) -> bool:
    return any(0 < space - pawn <= REACH for pawn in t[state.PAWNS][seat])
