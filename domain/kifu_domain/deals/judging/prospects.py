"""Whether a term can still come to anything, by what everyone can see."""

from kifu_domain.deals.terms import Requirement, Term, needs_a_move
from kifu_domain.kit import ROUND, Scope, Sight


def is_empty(t: Sight, term: Term) -> bool:
    """Whether no move within a term's scope could keep or break it, or meet its condition."""
    if term.binds_moves and not can_apply(t, term.debtor, term, term):
        return True
    condition = term.condition
    if condition is None or not (condition.promise or condition.pattern):
        return False
    return needs_a_move(condition) and not can_apply(t, condition.seat, condition, term)


def can_apply(t: Sight, seat: int, required: Requirement, term: Term) -> bool:
    """Whether a seat may yet make a move that bears on a requirement, within a term's scope."""
    scope: Scope = "game" if term.last_round > t.value(ROUND) else term.scope or "game"
    moves = t.rules.moves_to_come(t, seat, scope)
    if moves is None:
        return True
    if required.pattern:
        return any(map(required.pattern.fits, moves))
    return required.promise is not None and required.promise.can_apply(t, seat, moves)
