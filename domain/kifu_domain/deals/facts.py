"""The facts about talk, offers and payments. Those about verdicts are in `verdicts`."""

from typing import Literal

from kifu_domain.deals.term_text import describe_all
from kifu_domain.deals.terms import Term
from kifu_domain.kit import Fact, Sight, Weight, counted, listed, quoted

OfferEnd = Literal["declined", "countered", "withdrawn", "expired", "lapsed"]


class Said(Fact, frozen=True):
    """A message to some seats, or with no `to`, to the table."""

    seat: int
    to: tuple[int, ...]
    text: str

    def story(self, t: Sight) -> str:
        recipients = listed(map(t.name, self.to), empty="the table")
        return f"{t.name(self.seat)} says to {recipients}: {quoted(self.text)}"


class Offered(Fact, frozen=True):
    """An offer was made. `deal` is this step's number, and the id of the offer and its deal."""

    deal: int
    seat: int
    to: tuple[int, ...]
    terms: tuple[Term, ...]
    public: bool = False
    secure: bool = False
    counters: int = 0

    def story(self, t: Sight) -> str:
        kind = f"{'public' if self.public else 'private'}{', secured' if self.secure else ''}"
        answer = f" in place of offer {self.counters}" if self.counters else ""
        return (
            f"{t.name(self.seat)} offers {listed(map(t.name, self.to))} deal {self.deal} "
            f"({kind}){answer}: {describe_all(t, self.terms)}."
        )


class OfferAccepted(Fact, frozen=True):
    """One party accepted an offer."""

    deal: int
    seat: int
    secure: bool = False

    def story(self, t: Sight) -> str:
        wish = ", and wants it secured" if self.secure else ""
        return f"{t.name(self.seat)} accepts offer {self.deal}{wish}."


class OfferClosed(Fact, frozen=True):
    """An offer ended with no deal. `seat` is who ended it, unless it expired."""

    deal: int
    end: OfferEnd
    seat: int | None = None

    def story(self, t: Sight) -> str:
        if self.seat is None:
            return f"Offer {self.deal} expires."
        name = t.name(self.seat)
        if self.end == "lapsed":
            return f"Offer {self.deal} lapses: {name} has already made that choice."
        verb = {"declined": "declines", "countered": "counters", "withdrawn": "withdraws"}
        return f"{name} {verb[self.end]} offer {self.deal}."


class DealMade(Fact, frozen=True):
    """A deal was made. The first party offered it, unless a move `implied` it (D-9)."""

    weight, mark = Weight.HEADLINE, "deal"
    deal: int
    parties: tuple[int, ...]
    terms: tuple[Term, ...]
    public: bool = False
    secured_by: int | None = None
    implied: bool = False

    def story(self, t: Sight) -> str:
        terms = describe_all(t, self.terms)
        if self.implied:
            return f"That is a promise, deal {self.deal}: {terms}."
        secured = "" if self.secured_by is None else f", secured by {t.name(self.secured_by)}"
        return f"{listed(map(t.name, self.parties))} make deal {self.deal}{secured}: {terms}."


class ConditionMet(Fact, frozen=True):
    """A term is due: its condition came true, and its time has come."""

    deal: int
    number: int
    term: Term

    def story(self, t: Sight) -> str:
        term = self.term
        owed = counted(term.coins, "coin") if term.kind == "pay" else "that promise"
        which = f"term {self.number} of deal {self.deal}"
        why = (
            f"The condition of {which} holds"
            if term.condition
            else f"The time for {which} has come"
        )
        return f"{why}: {t.name(term.debtor)} now owes {t.name(term.creditor)} {owed}."


class CoinsPaid(Fact, frozen=True):
    """Coins changed hands. Everyone sees that, but not what for."""

    payer: int
    payee: int
    coins: int

    def story(self, t: Sight) -> str:
        return f"{t.name(self.payer)} pays {t.name(self.payee)} {counted(self.coins, 'coin')}."


class TermPaid(Fact, frozen=True):
    """Coins were counted towards a term. The server `collected` those of a secured deal."""

    weight = Weight.DETAIL
    deal: int
    number: int
    payer: int
    payee: int
    coins: int
    left: int
    collected: bool = False

    def story(self, t: Sight) -> str:
        how = "collected from" if self.collected else "paid by"
        left = f", with {self.left} still owed" if self.left else ""
        return (
            f"Term {self.number} of deal {self.deal}: {counted(self.coins, 'coin')} "
            f"{how} {t.name(self.payer)}{left}."
        )


class CardStaked(Fact, frozen=True):
    """A seat staked a betrayal card to secure a deal."""

    seat: int

    def story(self, t: Sight) -> str:
        return f"{t.name(self.seat)} stakes a betrayal card to secure a deal."


class CardReturned(Fact, frozen=True):
    """A staked betrayal card went back to its owner."""

    seat: int

    def story(self, t: Sight) -> str:
        return f"{t.name(self.seat)} takes back a staked betrayal card."


class BetrayalCardPlayed(Fact, frozen=True):
    """A seat played a betrayal card, and took this much honor from its victim."""

    weight, mark = Weight.HEADLINE, "betrayal"
    seat: int
    victim: int
    honor: int

    def story(self, t: Sight) -> str:
        taken = f"{self.honor or 'no'} honor from {t.name(self.victim)}"
        return f"{t.name(self.seat)} plays a betrayal card, and takes {taken}."
