"""What a typed deal would offer, for its writer to see before it is sent."""

from typing import NamedTuple

from kifu_domain.deals.offers.actions import Offer, open_offer
from kifu_domain.deals.offers.advice import term_warnings
from kifu_domain.deals.parsing.parser import parse_with_notes
from kifu_domain.deals.stakes import check_card, stakes_of
from kifu_domain.deals.state import can_deal
from kifu_domain.kit import Refusal, Sight, invalid, listed


class DealPreview(NamedTuple):
    """The offer that a text stands for, whom it goes to in words, and what to check first."""

    offer: Offer
    audience: str
    warnings: list[str]


def preview_deal(t: Sight, seat: int, text: str, counters: int = 0) -> DealPreview:
    """A typed deal as it would be offered, or a `Refusal`. It needs only the seat's own sight."""
    offer, notes = parse_with_notes(t, seat, text, counters)
    named = {seat, *offer.to, *(s for term in offer.terms for s in (term.debtor, term.creditor))}
    if counters:
        old = open_offer(t, seat, counters)
        if not named <= set(old.parties) or (offer.public and not old.public):
            raise invalid("A counter-offer is for the same parties, and as private.", "D-2")
    for party in sorted(named):
        if not can_deal(t, party):
            raise Refusal(f"{t.name(party)} has resigned or is out, and makes no deals.", "D-2")
    if offer.secure:
        check_card(t, seat, stakes_of(t).securing_clause)
    to = listed(map(t.name, sorted(named - {seat})))
    privacy = "in public" if offer.audience(t, seat) is None else "in private"
    secured = ", secured by your betrayal card" if offer.secure else ""
    warnings = [*notes, *map(str, term_warnings(t, offer.terms))]
    return DealPreview(offer, f"To {to}, {privacy}{secured}", warnings)
