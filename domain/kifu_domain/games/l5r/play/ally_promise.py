"""The promise that an ally makes by accepting an invitation, and what keeps it (D-9)."""

from kifu_domain.games.l5r import moves as m
from kifu_domain.games.l5r import state as s
from kifu_domain.games.l5r.content.effects import JoinBattle
from kifu_domain.games.l5r.play import harm, targeting
from kifu_domain.games.l5r.state import Sight
from kifu_domain.kit import Bearing, Move, Promise, Question


def sending(t: Sight, seat: int, side: s.Side | None, move: Move) -> Bearing:
    """How a move bears on sending a unit to one side."""
    if side is None:
        return Bearing.NONE
    if isinstance(move, m.Ally):
        return Bearing.NONE if t[s.SIDE][move.leader] == side else Bearing.BREAKS
    if isinstance(move, m.StayOut):
        return Bearing.MISSES if seat in t[s.INVITED][side] else Bearing.NONE
    if t[s.SIDE][seat] != side:
        return Bearing.NONE
    if isinstance(move, m.Assign):
        return Bearing.KEEPS if move.postings else Bearing.MISSES
    if t.value(s.BATTLEFIELD):
        moved = [
            targeting.affected_pieces(t, source, e.on)
            for source, e in harm.effects_of(t, seat, move)
            if isinstance(e, JoinBattle)
        ]
        if any(t[s.CONTROLLER][piece] == seat for pieces in moved for piece in pieces):
            return Bearing.KEEPS
    return Bearing.NONE


class SendUnit(Promise, frozen=True):
    """What accepting an invitation promises (D-9)."""

    phrases, needs_a_move, scope = ("send a unit",), True, "battle"

    def words(self, t: Sight) -> str:
        return "send a unit"

    def weigh(self, t: Sight, seat: int, question: Question, move: Move) -> Bearing:
        if isinstance(move, m.StayOut):
            return Bearing.MISSES
        return sending(t, seat, t[s.SIDE][seat], move)
