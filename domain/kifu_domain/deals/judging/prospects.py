"""Whether a term can still come to anything, by what everyone can see."""

from kifu_domain.deals.terms import Condition, Requirement, Term, needs_a_move
from kifu_domain.kit import ROUND, Scope, Sight


def is_empty(t: Sight, term: Term, *, has_begun: bool) -> bool:
    """Whether no move within a term's scope could keep or break it, or meet its condition."""
    return is_idle(t, term, has_begun=has_begun) or is_out_of_reach(t, term, has_begun=has_begun)


def is_idle(t: Sight, term: Term, *, has_begun: bool) -> bool:
    """Whether a term is about moves that its debtor cannot make within its scope."""
    return term.binds_moves and not _can_apply(t, term.debtor, term, term, has_begun)


def is_out_of_reach(t: Sight, term: Term, *, has_begun: bool) -> bool:
    """Whether a term's condition needs a move that cannot be made in time."""
    failing = [
        bool(part.promise or part.pattern)
        and needs_a_move(part)
        and not _can_apply(t, part.seat, part, term, has_begun)
        for part in term.conditions
    ]
    return all(failing) if term.condition and term.condition.any_of else any(failing)


def starts_too_late(t: Sight, term: Term) -> bool:
    last = t.rules.last_round(t)
    return last is not None and term.first_round > last


def _can_apply(t: Sight, seat: int, required: Requirement, term: Term, has_begun: bool) -> bool:
    scope: Scope = term.scope or "game"
    if isinstance(required, Condition) and required.scope:
        scope, has_begun = required.scope, True
    elif starts_too_late(t, term):
        return False
    elif has_begun and term.last_round > t.value(ROUND):
        scope = "game"
    moves = t.rules.moves_to_come(t, seat, scope, later=not has_begun)
    if moves is None:
        return True
    if required.pattern:
        return any(map(required.pattern.fits, moves))
    if required.promise and has_begun:
        return required.promise.can_apply(t, seat, moves)
    return bool(moves)  # the table may look quite different by then
