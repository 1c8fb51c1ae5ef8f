"""A whole typed deal: whom it is for, and then its terms."""

from contextlib import suppress

from kifu_domain.deals.offers.actions import Offer
from kifu_domain.deals.parsing.grammar import faults
from kifu_domain.deals.parsing.grammar.assembly import Assembler
from kifu_domain.deals.parsing.grammar.clause import Clause
from kifu_domain.deals.parsing.grammar.names import Seats
from kifu_domain.deals.parsing.grammar.parties import ClauseFault
from kifu_domain.deals.parsing.grammar.sentences import SentenceReader
from kifu_domain.deals.parsing.grammar.templates import Text
from kifu_domain.deals.parsing.tokens import STOPS, Misread
from kifu_domain.deals.terms import Term
from kifu_domain.kit import Refusal, Sight, invalid, quoted

_PUBLIC = "public|publicly|in public"
_SECURED = "secured|secure"
_GREETING = "hey|hi|hello|yo|ok|so|look|listen|dear|alright"
_AFTER_A_NAME = "if|you|i|please|let|lets|how|what|we|(can|will|would|could) (you|we)"


class OfferReader:
    """A reader of one typed deal, by what is public."""

    def __init__(
        self, t: Sight, seat: int, typed: str, to: list[int], *, first_names: bool = False
    ) -> None:
        self.t, self.seat, self.text = t, seat, Text(typed)
        self.reader = SentenceReader(t, seat, self.text)
        if first_names:
            self.reader.seats.allow_first_names()
        self.to = list(to or (t.around(seat)[1:] if len(t.seats) == 2 else ()))
        self.called: Seats = ()  # the seat that is called by name, which "you" then means
        self.public = self.secure = False

    def read(self) -> tuple[Offer, list[str]]:
        """The offer, and a sentence for each thing that had to be assumed."""
        text, seats = self.text, self.reader.seats
        seats.first = first = self._lead()
        self._take_late_flags(first)
        self._trail(first)
        seats.addressed = self.called or tuple(self.to)
        clauses = self.reader.read(first)
        if not clauses:
            at, refusal = faults.unreadable(self.reader, first)
            raise self._misread(at, at + 1, refusal, self._understood(at), first)
        assembler = Assembler(self.t, self.seat, seats.addressed, clauses)
        try:
            assembler.build()
        except ClauseFault as fault:
            start, end, refusal = fault.clause.start, fault.clause.end, fault.refusal
            message = f"In {quoted(text.source(start, end)[:80])}: {refusal.message}"
            refusal = Refusal(message, refusal.clause, refusal.reason)
            raise self._misread(start, end, refusal, assembler.terms, start) from None
        notes = [
            f'"{text.word(at)}" is read as {self.t.name(seat)}.'
            for at, seat in seats.unsure.items()
        ]
        offer = Offer(tuple(assembler.terms), tuple(sorted(self.to)), self.public, self.secure)
        return offer, list(dict.fromkeys([*notes, *assembler.notes]))

    def _lead(self) -> int:
        """Read what comes before the terms, such as "public, to red:", and say where it ends."""
        text, at = self.text, 0
        while True:
            start = text.skip(":|,|;|and", at) if at else at
            if (end := text.skip(_PUBLIC, start)) > start:
                self.public = True
            elif (end := text.skip(_SECURED, start)) > start:
                self.secure = True
            elif not (end := self._address(start) or self._call(start)):
                return at
            at = end

    def _address(self, at: int) -> int:
        text = self.text
        for end, seats in self.reader.seats.seats(at + 1) if text.word(at) == "to" else ():
            if min(seats) >= 0 and text.word(end) in (":", ";", ",", ""):
                self._add(seats)
                return end
        return 0

    def _call(self, at: int) -> int:
        """The end of a name that is called, as in "Red, …", "@red" or "hey Red"."""
        text, seats = self.text, self.reader.seats
        start = text.skip(f"[({_GREETING}) [,]] [@]", at)
        if not (named := seats.name(start)) or named[1] == self.seat:
            return 0
        end = named[0]
        is_a_list = (
            text.word(end) == "," and seats.name(end + 1) and text.word(end + 2) in (",", "and")
        )
        is_called = text.word(end) in (",", ":", "-", "!") or text.match(_AFTER_A_NAME, end)
        if is_a_list or not (is_called or text.word(start - 1) in ("@", "hey", "hi")):
            return 0
        if text.word(start - 1) == "@":
            self.called = (*self.called, named[1])
        else:
            self.called = (named[1],)
        self._add(self.called)
        return end

    def _take_late_flags(self, first: int) -> None:
        """Take out a "public" or "secured" that stands alone after a term.

        Version 1's parser would read it too, but would then leave a condition's seat unbound.
        """
        text, furthest = self.text, self.text.furthest
        for at in reversed(range(first + 1, len(text))):
            end = text.skip(f"{_PUBLIC}|{_SECURED}", at)
            if end > at and text.word(at - 1) in STOPS and text.word(end) in (*STOPS, ":", ""):
                if text.skip(_SECURED, at) > at:
                    self.secure = True
                else:
                    self.public = True
                start, end = (at, end + 1) if text.word(end) else (at - 1, end)
                del text.words[start:end]
        text.furthest = furthest  # looking ahead is no reading, and must not move a fault's place

    def _trail(self, first: int) -> None:
        """Take off a name that is called at the end, as in "truce, Red?"."""
        text, last = self.text, len(self.text)
        while text.word(last - 1) in ("?", "!", "."):
            last -= 1
        for at in range(max(first + 2, last - 3), last):
            named = self.reader.seats.name(at) if text.word(at - 1) == "," else None
            is_listed = self.reader.seats.name(at - 2) is not None
            if named and named[0] == last and named[1] != self.seat and not is_listed:
                self.called = self.called or (named[1],)
                if self.called == (named[1],):
                    self._add(self.called)
                    del text.words[at - 1 :]
                return

    def _add(self, seats: Seats) -> None:
        self.to += [seat for seat in seats if seat != self.seat and seat not in self.to]

    def _understood(self, fault: int) -> list[Term]:
        clauses: list[Clause] = [each for each in self.reader.best if each.end <= fault]
        assembler = Assembler(self.t, self.seat, self.reader.seats.addressed, clauses)
        with suppress(ClauseFault):
            assembler.build()
        return assembler.terms

    def _misread(
        self, first: int, last: int, refusal: Refusal, understood: list[Term], since: int
    ) -> Misread:
        if given := faults.handed_over(self.t, self.text, max(since, first - 4), last - 1):
            instead = "coins and moves" if self.t.rules.stakes else "moves"
            refusal = invalid(f"Cards cannot change hands: a deal is about {instead}.", "D-5")
            first, last = given
        return faults.misread(self.t, self.text, first, last, refusal, understood)
