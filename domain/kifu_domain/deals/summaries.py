"""Summaries of the open offers, deals and debts, for a view."""

from kifu_domain.deals.disputes import DISPUTES, DisputeRaised
from kifu_domain.deals.state import DEALS, Deal, Progress, open_deals, owed_by
from kifu_domain.deals.term_text import describe, describe_all
from kifu_domain.deals.terms import Term
from kifu_domain.deals.verdicts import Verdict
from kifu_domain.kit import Datum, Sight


class TermSummary(Datum, frozen=True):
    """One term, with its text and how it stands."""

    number: int
    term: Term
    text: str
    verdict: Verdict
    due: bool
    paid: int


class DealSummary(Datum, frozen=True):
    """An open offer or deal, with its text."""

    deal: int
    parties: tuple[int, ...]
    awaiting: tuple[int, ...]
    public: bool
    secured_by: int | None
    terms: tuple[TermSummary, ...]
    text: str


class Debt(Datum, frozen=True):
    """An open term that the viewer owes, with the coins left to pay."""

    deal: int
    number: int
    creditor: int
    coins: int
    due: bool
    text: str


class Dealings(Datum, frozen=True):
    """The open offers, deals and disputes that a viewer sees, and the open terms that it owes."""

    offers: tuple[DealSummary, ...] = ()
    deals: tuple[DealSummary, ...] = ()
    debts: tuple[Debt, ...] = ()
    disputes: tuple[DisputeRaised, ...] = ()


def dealings(t: Sight, seat: int) -> Dealings:
    """What is open on a table as `seat` sees it. A viewer that is no seat has no debts."""
    if len(t[DEALS]) == len(t[DISPUTES]) == 0:
        return Dealings()
    summaries = [_summary(t, deal) for deal in open_deals(t)]
    debts = [
        Debt(deal.id, number, term.creditor, term.coins - now.paid, now.due, describe(t, term))
        for deal, number, term, now in owed_by(t, seat)
    ]
    return Dealings(
        tuple(each for each in summaries if each.awaiting),
        tuple(each for each in summaries if not each.awaiting),
        tuple(debts),
        tuple(each for _, each in sorted(t[DISPUTES].items()) if each),
    )


def _summary(t: Sight, deal: Deal) -> DealSummary:
    progress = deal.progress or (Progress(),) * len(deal.terms)
    terms = tuple(
        TermSummary(number, term, describe(t, term), now.verdict, now.due, now.paid)
        for number, (term, now) in enumerate(zip(deal.terms, progress, strict=True), 1)
    )
    text = describe_all(t, deal.terms)
    return DealSummary(
        deal.id, deal.parties, deal.awaiting, deal.public, deal.secured_by, terms, text
    )
