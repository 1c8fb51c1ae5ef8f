"""Whether a betrayal card scores (RS-35)."""

import kifu_domain.deals.revisions as revisions
from kifu_domain.deals.state import SCORED, Deal
from kifu_domain.kit import ROUND, Sight, Table

BETRAYAL_HONOR = 1


def betrayal_honor(t: Sight, deal: Deal, seat: int, victim: int) -> int:
    """The honor that a card played on a deal now would take from a seat that it owes."""
    if not limits_betrayal(t):
        return BETRAYAL_HONOR
    is_first = t[SCORED][seat, victim] != t.value(ROUND)
    return BETRAYAL_HONOR if is_first and has_stake(deal, victim) else 0


def note_score(t: Table, seat: int, victim: int) -> None:
    if limits_betrayal(t):
        t.set(SCORED, (seat, victim), t.value(ROUND))


def limits_betrayal(t: Sight) -> bool:
    return t.follows(revisions.BETRAYAL_NEEDS_A_STAKE)


def has_stake(deal: Deal, seat: int) -> bool:
    """Whether a seat gave or is bound to something real: a move, or more coins than it gets."""
    paid = sum(each.coins for each in deal.payments if each.payer == seat)
    paid -= sum(each.coins for each in deal.payments if each.payee == seat)
    promised = 0
    for number, (term, progress) in enumerate(zip(deal.terms, deal.progress, strict=True), 1):
        may_never_come = term.region and not deal.has_begun(number)
        if progress.empty or may_never_come:
            continue
        if term.binds_moves and term.debtor == seat and progress.verdict in ("open", "kept"):
            return True
        if term.kind == "pay" and progress.verdict == "open":
            left = term.coins - progress.paid
            promised += {term.debtor: left, term.creditor: -left}.get(seat, 0)
    return paid > 0 or paid + promised > 0
