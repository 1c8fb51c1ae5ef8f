"""The functions that a game's rules call, to tell deals of scopes, reveals and promises."""

from collections.abc import Iterable

import kifu_domain.deals.state as state
from kifu_domain.deals.judging.judge import Judge, after_step
from kifu_domain.deals.offers.lifecycle import close_offer, make_deal
from kifu_domain.deals.offers.timing import with_scope
from kifu_domain.deals.state import DEALS, SECRET_CHOICES, SECRET_CONDUCT, open_deals
from kifu_domain.deals.terms import Term, is_within
from kifu_domain.kit import ROUND, Promise, Scope, Sight, Table, replace


def open_scope(t: Table, scope: Scope) -> None:
    """Begin a battle, turn or round. A game sets `ROUND` or its `battle_region` first."""
    t.set(state.SCOPES, scope, True)
    if not t[DEALS]:
        return
    facts = sum(to is None for _, to in t.told)
    for deal in open_deals(t):
        starts = [
            state.ScopeStart(number, t.step, facts)
            for number, term in enumerate(deal.terms, 1)
            if not deal.has_begun(number) and _starts_with(t, term, scope)
        ]
        begun = replace(deal, starts=(*deal.starts, *starts))
        if not deal.awaiting and (starts or any(term.due_round for term in deal.terms)):
            with Judge(t, begun):
                pass  # leaving it makes due whatever has reached its time
        elif starts:
            t.set(DEALS, deal.id, begun)


def _starts_with(t: Sight, term: Term, scope: Scope) -> bool:
    if term.first_round:
        return scope == "round" and term.first_round <= t.value(ROUND)
    return scope == "battle" and (term.next_battle or term.region == t.rules.battle_region(t))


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
        elif _expires_with(deal, scope, t.value(ROUND)):
            close_offer(t, deal, "expired")


def _expires_with(offer: state.Deal, scope: Scope, round: int) -> bool:
    own = (part.scope for term in offer.terms for part in term.conditions if part.scope)
    ends = any(offer.ends_with(number, scope, round) for number, _ in enumerate(offer.terms, 1))
    return ends or any(is_within(each, scope) for each in own)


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
