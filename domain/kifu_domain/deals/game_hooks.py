"""The functions that a game's rules call, to tell deals of scopes, reveals and promises."""

from collections.abc import Iterable

import kifu_domain.deals.state as state
from kifu_domain.deals.judging.judge import Judge, after_step
from kifu_domain.deals.offers.lifecycle import close_offer, make_deal
from kifu_domain.deals.offers.validate import with_scope
from kifu_domain.deals.state import DEALS, SECRET_CHOICES, SECRET_CONDUCT, open_deals
from kifu_domain.deals.terms import Term
from kifu_domain.kit import ROUND, Promise, Scope, Sight, Table


def open_scope(t: Table, scope: Scope) -> None:
    """Begin a battle, turn or round. A game sets `ROUND` before it opens a round."""
    t.set(state.SCOPES, scope, True)


def close_scope(t: Table, scope: Scope) -> None:
    """End a battle, turn or round: its offers expire and its terms get their verdicts.

    Tell the facts of its outcome first.
    """
    t.drop(state.SCOPES, scope)
    if not t[DEALS]:
        return
    after_step(t)
    for deal in open_deals(t):
        if not deal.awaiting:
            with Judge(t, deal) as judge:
                judge.close(scope)
        elif any(term.ends_with(scope, t.value(ROUND)) for term in deal.terms):
            close_offer(t, deal, "expired")


def reveal(t: Table, seats: Iterable[int]) -> None:
    """Judge these seats' sealed moves together. Call it once they are on the public table."""
    secret = t[SECRET_CONDUCT]
    for seat in seats:
        t.shown[seat] = t.step
        t.drop(SECRET_CHOICES, seat)
        if seat in secret:
            t.noted += secret[seat]
            t.drop(SECRET_CONDUCT, seat)
    if t.noted:
        after_step(t)


def record_promise(t: Table, debtor: int, creditor: int, promise: Promise, scope: Scope) -> None:
    """Record the move being made as a public promise (D-9). Call it from `Question.answer`."""
    if t.step in t[DEALS]:
        raise RuntimeError("A move can make only one promise.")
    scope = state.open_or_wider(t, scope)
    term = with_scope(t, Term(debtor, creditor, "will", promise=promise, scope=scope))
    deal = state.Deal(t.step, (debtor, creditor), (term,), public=True, accepted=(t.step,))
    make_deal(t, deal, implied=True)


def staked(t: Sight, seat: int) -> int:
    """How many of a seat's betrayal cards are out of its hand, staked or spent."""
    return t[state.CARDS_OUT][seat]
