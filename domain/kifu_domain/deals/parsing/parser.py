"""A deal as a player types it: `I pay red 3; red withdraws`. docs/deals.md has the grammar."""

from contextlib import suppress

import kifu_domain.deals.revisions as revisions
from kifu_domain import kit
from kifu_domain.deals.limits import MAX_TYPED, check_text
from kifu_domain.deals.offers.actions import Offer, open_offer
from kifu_domain.deals.parsing import version_1
from kifu_domain.deals.parsing.grammar.offer import OfferReader
from kifu_domain.kit import Refusal, SeatNames, Sight, Table, name_key, replace
from kifu_domain.kit.secrecy import mask

_WORD_FOR_WORD = "This is read word for word: check who is bound, and for how long."


class Propose(kit.Action, frozen=True):
    """Offer a deal in its typed form."""

    text: str
    counters: int = 0

    def audience(self, t: Sight, seat: int) -> kit.Seats:
        return parse_deal(t, seat, self.text, self.counters).audience(t, seat)

    def perform(self, t: Table, seat: int) -> None:
        parse_deal(t.seen_by(seat), seat, self.text, self.counters).perform(t, seat)


def parse_deal(t: Sight, seat: int, text: str, counters: int = 0) -> Offer:
    """The offer that a seat has typed, or a `Misread` that points at the words at fault."""
    return parse_with_notes(t, seat, text, counters)[0]


def parse_with_notes(t: Sight, seat: int, text: str, counters: int = 0) -> tuple[Offer, list[str]]:
    """The same, with a sentence for each thing that had to be assumed."""
    check_text(text, "A typed deal", "D-2", MAX_TYPED)
    parties = open_offer(t, seat, counters).parties if counters else ()
    others, public = [other for other in parties if other != seat], mask(t, kit.SPECTATOR)
    if t.follows(revisions.TABLE_TALK):
        offer, notes = _read_either_grammar(public, seat, text, others)
    else:
        offer, notes = version_1.Parser(public, seat, text, others).offer(), []
    return replace(offer, counters=counters), notes


def _read_either_grammar(t: Sight, seat: int, text: str, to: list[int]) -> tuple[Offer, list[str]]:
    """Version 2's reading or refusal, unless only version 1 can read it: programs send those.

    First names are tried last, so that a player called "War Lord" changes no other reading.
    """
    try:
        return OfferReader(t, seat, text, to).read()
    except Refusal:
        with suppress(Refusal):
            return version_1.Parser(t, seat, text, to).offer(), [_WORD_FOR_WORD]
        if not any(name in name_key(text) for name in SeatNames.of(t).first_names()):
            raise
    return OfferReader(t, seat, text, to, first_names=True).read()
