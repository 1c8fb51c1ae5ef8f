"""How an offer ends: as a deal, or with none (D-2, D-3, D-7)."""

import kifu_domain.deals.revisions as revisions
from kifu_domain.deals.facts import DealMade, OfferClosed, OfferEnd
from kifu_domain.deals.judging.betrayal import limits_betrayal
from kifu_domain.deals.judging.conduct import bearing_of, is_relevant, may_resist, raw_bearing
from kifu_domain.deals.judging.judge import Judge
from kifu_domain.deals.judging.prospects import is_empty
from kifu_domain.deals.stakes import stake_card, transfer_coins
from kifu_domain.deals.state import DEALS, SECRET_CHOICES, SECRET_CONDUCT, Conduct, Deal, Progress
from kifu_domain.deals.terms import Term
from kifu_domain.kit import SPECTATOR, Bearing, Move, Table, replace
from kifu_domain.kit.prompt import Prompt


def close_offer(t: Table, offer: Deal, end: OfferEnd, seat: int | None = None) -> None:
    t.drop(DEALS, offer.id)
    t.tell(OfferClosed(offer.id, end, seat), offer.audience)


def lapse_if_chosen(t: Table, offer: Deal) -> None:
    """Close an offer that binds a secret choice which its debtor has made (D-3)."""
    for term in _on_present_moves(offer):
        seat = term.debtor
        for choice in t[SECRET_CHOICES][seat]:
            if is_relevant(t.seen_by(seat), seat, choice.question, choice.moves, term):
                close_offer(t, offer, "lapsed", seat)
                return


def lapse_if_overtaken(t: Table, offer: Deal, prompt: Prompt, move: Move) -> None:
    """Close an offer at an open move that one of its terms was to bind (D-3)."""
    if not t.follows(revisions.OPEN_MOVES_LAPSE_OFFERS):
        return
    terms = (term for term in _on_present_moves(offer) if term.debtor == prompt.seat)
    if any(bearing_of(prompt, move, term) is not Bearing.NONE for term in terms):
        close_offer(t, offer, "lapsed", prompt.seat)


def _on_present_moves(offer: Deal) -> list[Term]:
    """The terms of an offer that would bind a move made now."""
    numbered = enumerate(offer.terms, 1)
    return [term for number, term in numbered if term.binds_moves and offer.has_begun(number)]


def _opening_progress(t: Table, term: Term, *, has_begun: bool) -> Progress:
    matters = t.rules.stakes is not None and limits_betrayal(t)
    empty = matters and is_empty(t.seen_by(SPECTATOR), term, has_begun=has_begun)
    waits = term.condition or term.due_round or term.after_battle or not has_begun
    return Progress(since=0 if waits else t.step, empty=empty)


def make_deal(t: Table, offer: Deal, *, implied: bool = False) -> None:
    """Turn an accepted offer into a deal. A missing card or missing coins refuse the step."""
    progress = tuple(
        _opening_progress(t, term, has_begun=offer.has_begun(number))
        for number, term in enumerate(offer.terms, 1)
    )
    deal = replace(offer, progress=progress)
    made = DealMade(deal.id, deal.parties, deal.terms, deal.public, deal.secured_by, implied)
    t.tell(made, deal.audience)
    if deal.secured_by is not None:
        stake_card(t, deal.secured_by)
    _await_secret_choices(t, deal)
    with Judge(t, deal) as judge:
        for number, term in enumerate(deal.terms, 1):
            if term.paid_at_once:
                transfer_coins(t, term.debtor, term.creditor, term.coins)
                judge.pay(number, term.coins)


def _await_secret_choices(t: Table, deal: Deal) -> None:
    """Note the moves that are chosen but not yet shown: they can meet a condition (D-14)."""
    for number, _, _ in deal.open_terms():
        for place, part in deal.watched(number):
            seat = part.seat
            if part.outcome or may_resist(t, deal, seat, part):
                continue
            for choice in t[SECRET_CHOICES][seat]:
                raw = raw_bearing(t.seen_by(seat), seat, choice.question, choice.move, part)
                conduct = Conduct(deal.id, number, True, seat, raw.value, choice.move, part=place)
                t.set(SECRET_CONDUCT, seat, (*t[SECRET_CONDUCT][seat], conduct))
