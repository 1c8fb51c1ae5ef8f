"""What must hold of a deal whose verdicts a viewer cannot work out."""

from typing import Any

from kifu_domain import deals
from kifu_domain.deals.state import PAST_DEALS, Progress
from kifu_domain.kit import Fact, replace
from kifu_domain.kit.step import GONE
from kifu_replays.verify.partial.steps import Mismatch, SeenStep, deal_of, holds_deals, quote
from kifu_replays.verify.partial.table import PartialTable


def check_course(t: PartialTable, number: int, step: SeenStep) -> None:
    """Fail unless what the next step tells of a deal fits its terms, and its changes fit that."""
    deal = t[deals.DEALS][number]
    is_open = deal is not None
    for fact, public in step.told:
        if deal_of(fact) != number:
            continue
        deal = _after(deal, fact, t.step)
        to_debtor = isinstance(fact, deals.WaysToKeep) and not public
        if deal is None or not (to_debtor or public == deal.public):
            raise Mismatch(f"it tells {quote(fact, t)}, which does not fit deal {number}")
        is_open = not isinstance(fact, deals.OfferClosed | deals.DealEnded)
    stored = {
        name: value for name, key, value in step.changes if holds_deals(name) and key == number
    }
    now = stored.get(deals.DEALS, t[deals.DEALS][number] or GONE)
    past = stored.get(PAST_DEALS)
    if is_open:
        fits = deal and now is not GONE and past is None and _summary(now) == _summary(deal)
    else:
        verdicts = tuple(each.verdict for each in deal.progress) if deal else None
        fits = now is GONE and (past.verdicts if past else ()) == verdicts
    if not fits:
        raise Mismatch(f"its change to deal {number} is not what its facts tell")


def _summary(deal: deals.Deal) -> tuple[Any, ...]:
    progress = [(each.verdict, each.paid) for each in deal.progress]
    return deal.id, deal.parties, deal.terms, deal.public, deal.secured_by, deal.awaiting, progress


def _after(deal: deals.Deal | None, fact: Fact, step: int) -> deals.Deal | None:
    """A deal after a fact about it, or None if the fact cannot be true of it."""
    if isinstance(fact, deals.Offered):
        parties, secured_by = (fact.seat, *fact.to), fact.seat if fact.secure else None
        return deals.Deal(fact.deal, parties, fact.terms, fact.public, secured_by, fact.to)
    if isinstance(fact, deals.DealMade) and (deal or (fact.implied and fact.deal == step)):
        progress = tuple(Progress() for _ in fact.terms)
        made = deals.Deal(fact.deal, fact.parties, fact.terms, fact.public, fact.secured_by)
        return replace(made, progress=progress)
    if deal is None:
        return None
    if isinstance(fact, deals.OfferAccepted):
        return replace(deal, awaiting=tuple(seat for seat in deal.awaiting if seat != fact.seat))
    if isinstance(fact, deals.OfferClosed):
        return deal if deal.awaiting else None
    if isinstance(fact, deals.DealEnded):
        verdicts = tuple(each.verdict for each in deal.progress)
        return deal if fact.verdicts == verdicts and "open" not in verdicts else None
    if not isinstance(
        fact, deals.ConditionMet | deals.TermPaid | deals.TermJudged | deals.TermBroken
    ):
        return deal
    about: Any = getattr(fact, "judgement", fact)
    if not 1 <= about.number <= len(deal.progress):
        return None
    term, state = deal.terms[about.number - 1], deal.progress[about.number - 1]
    if isinstance(fact, deals.ConditionMet):
        fits, new = fact.term == term and not state.since, state
    elif isinstance(fact, deals.TermPaid):
        new = replace(state, paid=state.paid + fact.coins)
        told = (fact.payer, fact.payee, fact.left)
        fits = told == (term.debtor, term.creditor, term.coins - new.paid)
        fits = fits and fact.coins > 0 <= fact.left
        fits = fits and not (fact.collected and deal.secured_by is None)
    else:
        new = replace(state, verdict=about.verdict)
        fits = about.term == term and about.settled == step and about.verdict != "open"
        fits = fits and (about.verdict == "broken") == isinstance(fact, deals.TermBroken)
        if term.kind == "pay":
            fits = fits and (about.verdict == "kept") == (state.paid == term.coins)
    if not fits or state.verdict != "open":
        return None
    before, after = deal.progress[: about.number - 1], deal.progress[about.number :]
    return replace(deal, progress=(*before, new, *after))
