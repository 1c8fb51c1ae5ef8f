"""Making and answering offers (D-2, D-3)."""

from kifu_domain import kit
from kifu_domain.deals.facts import OfferAccepted, Offered
from kifu_domain.deals.judging.conduct import forewarned
from kifu_domain.deals.limits import MAX_OPEN_DEALS, MAX_OPEN_OFFERS, check_recipients
from kifu_domain.deals.offers.lifecycle import close_offer, lapse_if_chosen, make_deal
from kifu_domain.deals.offers.validate import validate_terms
from kifu_domain.deals.stakes import check_card, stakes_of
from kifu_domain.deals.state import DEALS, Deal, is_out, open_deals
from kifu_domain.deals.terms import Term
from kifu_domain.kit import Reason, Refusal, Seats, Sight, Table, invalid, listed, replace


class Offer(kit.Action, frozen=True):
    """Offer terms to their debtors and creditors, and to any other seats in `to`.

    An offer that `counters` another closes that one, and has its parties and its audience.
    """

    terms: tuple[Term, ...]
    to: tuple[int, ...] = ()
    public: bool = False
    secure: bool = False
    counters: int = 0

    def audience(self, t: Sight, seat: int) -> Seats:
        if self.counters:
            return open_offer(t, seat, self.counters).audience
        return None if self.public else tuple(sorted({seat, *self._named()}))

    def _named(self) -> set[int]:
        return {*self.to, *(each for term in self.terms for each in (term.debtor, term.creditor))}

    def perform(self, t: Table, seat: int) -> None:
        terms = validate_terms(t.seen_by(kit.SPECTATOR), self.terms)
        check_recipients(t, seat, self.to, "D-2")
        named, public = self._named(), self.public
        if self.counters:
            old = _awaited(t, seat, self.counters)
            if not named <= set(old.parties) or (public and not old.public):
                raise invalid("A counter-offer is for the same parties, and as private.", "D-2")
            named, public = set(old.parties), old.public
            close_offer(t, old, "countered", seat)
        to = tuple(sorted(named - {seat}))
        offer = Deal(t.step, (seat, *to), terms, public, seat if self.secure else None, to)
        offer = replace(offer, forewarned=forewarned(t, terms))
        _check_all_playing(t, offer)
        _check_open_limits(t, seat, offering=True)
        if self.secure:
            check_card(t, seat, stakes_of(t).securing_clause)
        t.set(DEALS, offer.id, offer)
        told = Offered(offer.id, seat, to, terms, public, self.secure, self.counters)
        t.tell(told, offer.audience)
        lapse_if_chosen(t, offer)


class _Answer(kit.Action, frozen=True):
    """The base of answers to an open offer, which its audience sees."""

    deal: int

    def audience(self, t: Sight, seat: int) -> Seats:
        return open_offer(t, seat, self.deal).audience


class Accept(_Answer, frozen=True):
    """Accept an offer. The first party to ask that it be `secure` stakes the card."""

    secure: bool = False

    def perform(self, t: Table, seat: int) -> None:
        offer = _awaited(t, seat, self.deal)
        _check_all_playing(t, offer)
        _check_open_limits(t, seat, offering=False)
        if self.secure and offer.secured_by is None:
            check_card(t, seat, stakes_of(t).securing_clause)
            offer = replace(offer, secured_by=seat)
        awaiting = tuple(other for other in offer.awaiting if other != seat)
        offer = replace(offer, awaiting=awaiting, accepted=(*offer.accepted, t.step))
        t.tell(OfferAccepted(offer.id, seat, self.secure), offer.audience)
        if awaiting:
            t.set(DEALS, offer.id, offer)
        else:
            make_deal(t, offer)


class Decline(_Answer, frozen=True):
    """Turn an offer down, for all. A seat that has accepted can, until the last one does."""

    def perform(self, t: Table, seat: int) -> None:
        offer = open_offer(t, seat, self.deal)
        if offer.parties[0] == seat:
            raise Refusal(f"Offer {offer.id} is your own: withdraw it instead.", "D-2")
        close_offer(t, offer, "declined", seat)


class WithdrawOffer(_Answer, frozen=True):
    """Take back one's own offer before all have accepted it."""

    def perform(self, t: Table, seat: int) -> None:
        offer = open_offer(t, seat, self.deal)
        if offer.parties[0] != seat:
            raise Refusal(f"Offer {offer.id} is not yours: decline it instead.", "D-2")
        close_offer(t, offer, "withdrawn", seat)


def open_offer(t: Sight, seat: int, number: int) -> Deal:
    """An offer that a seat is party to. Those of others are refused like any other number."""
    offer = t[DEALS][number]
    if offer is None or seat not in offer.parties:
        raise Refusal(f"You have no open offer {number}: it has ended, or never was.", "D-3")
    if not offer.awaiting:
        raise Refusal(f"Offer {number} has been accepted, and is a deal.", "D-3")
    return offer


def _awaited(t: Sight, seat: int, number: int) -> Deal:
    offer = open_offer(t, seat, number)
    if seat not in offer.awaiting:
        others = listed(map(t.name, offer.awaiting))
        raise Refusal(f"You have already agreed to offer {number}: it waits for {others}.", "D-2")
    return offer


def _check_all_playing(t: Sight, offer: Deal) -> None:
    for seat in offer.parties:
        if t.resigned(seat):
            raise Refusal(f"{t.name(seat)} has resigned, and makes no deals.", "D-2")
        if is_out(t, seat):
            raise Refusal(f"{t.name(seat)} is out of the game, and makes no deals.", "D-2")


def _check_open_limits(t: Sight, seat: int, *, offering: bool) -> None:
    """Refuse a seat with too much open. Only what it agreed to counts, so as to leak nothing."""
    agreed = [each for each in open_deals(t) if seat in each.parties and seat not in each.awaiting]
    own = sum(each.parties[0] == seat for each in agreed if each.awaiting)
    if offering and own >= MAX_OPEN_OFFERS:
        message = f"A seat can have {MAX_OPEN_OFFERS} offers open: withdraw one first."
        raise Refusal(message, "D-2", Reason.LIMIT)
    if len(agreed) >= MAX_OPEN_DEALS:
        message = f"A seat can be in {MAX_OPEN_DEALS} open offers and deals, and you are."
        raise Refusal(message, "D-2", Reason.LIMIT)
