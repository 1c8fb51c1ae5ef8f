"""How a character answers an offer and makes up one of its own, in any game."""

from collections.abc import Iterator, Sequence
from random import Random

from kifu_domain.bots.personalities import Shape
from kifu_domain.bots.valuation import Valuation
from kifu_domain.deals import Accept, Condition, Deal, Decline, Offer, Term
from kifu_domain.deals.judging.conduct import HARMFUL, bearing_of, choices
from kifu_domain.deals.limits import MAX_OPEN_DEALS, MAX_TERMS
from kifu_domain.deals.sample_deals import timely_promises
from kifu_domain.deals.state import can_deal, open_deals, owed_by
from kifu_domain.kit import Action, Promise, replace

UNRELATED_CHANCE = 0.5  # the chance of going on with an offer that is not about the choice at hand
# The chance, shared among its rivals, of going on with an offer that a betrayal card could end.
RISK_CHANCE = 0.2
SLACK = 0.8  # the most that it lets itself lose, by its own prices, on a promise that it makes
HIGHEST_PRICE = 4
MOST_COUNTERS = 6  # the promises that it thinks of asking for
FAVORITE = 0.6  # of all its rivals' chances


class Negotiator:
    """Answers and drafts offers for one seat. It is made afresh for each decision."""

    def __init__(self, prices: Valuation, random: Random) -> None:
        self.prices, self.random = prices, random
        self.t, self.seat = prices.t, prices.seat

    def answer(self, offer: Deal) -> Action:
        """Accept, counter with a safer or dearer deal, or decline."""
        prices = self.prices
        if not self._can_agree(offer.terms, offer.parties, offer.secured_by):
            return Decline(offer.id)
        if prices.is_committed(offer.parties[0]) and not prices.income(offer.terms, False):
            return Decline(offer.id)
        wary = offer.parties[0] in prices.breaches and offer.secured_by is None
        secure = wary and prices.personality.breaks == "never" and prices.cards(self.seat) > 0
        slack = self.random.uniform(0, SLACK)
        if self._is_acceptable(offer.terms, secure or offer.secured_by is not None, slack):
            return Accept(offer.id, secure)
        for terms in self._counters(offer):
            if self._is_acceptable(terms, False, 0) and self._can_agree(terms, offer.parties):
                return Offer(terms, counters=offer.id)
        return Decline(offer.id)

    def reason(self, offer: Deal) -> str:
        """Why the seat declines an offer. It tells nothing of the seat's cards or next move."""
        prices, other, secured = self.prices, offer.parties[0], offer.secured_by is not None
        if not all(self._can_pay(seat, offer.terms) for seat in offer.parties):
            return "There are not enough coins for that."
        if other in prices.breaches:
            return "Your word has been broken before."
        if prices.is_committed(other):
            return "We have other business to finish first."
        if not prices.income(offer.terms, secured):
            return "That does nothing for my chances."
        if not self._can_agree(offer.terms, offer.parties, offer.secured_by):
            return "That is more than I can take on now."
        if prices.risks_a_card(offer.terms):
            return "Your betrayal card makes that too risky."
        if len(self.t.seats) > 2 and prices.rates.threats[other] > FAVORITE:
            return "That does too much for the likeliest winner."
        return "That costs my chances more than it brings."

    def _is_acceptable(self, terms: Sequence[Term], secured: bool, slack: float) -> bool:
        return self._is_fair(terms, secured, slack) and not self.prices.risks_a_card(terms)

    def _is_fair(self, terms: Sequence[Term], secured: bool, slack: float) -> bool:
        """Whether the seat gets its money's worth. It gives no slack on coins, nor for nothing."""
        pays = any(term.debtor == self.seat and term.coins for term in terms)
        if pays or not self.prices.income(terms, secured):
            slack = 0
        return self.prices.gain(terms, secured) + slack >= 0

    def _counters(self, offer: Deal) -> Iterator[tuple[Term, ...]]:
        """A buyer offers to pay only once the thing is done, and a seller asks for coins now."""
        seat, other = self.seat, offer.parties[0]
        if len(offer.parties) > 2:
            return
        promises = tuple(term for term in offer.terms if term.binds_moves and not term.condition)
        if not self.t.rules.stakes:
            yield from self._exchanges(promises, other)
            return
        if asked := sum(term.coins for term in offer.terms if term.debtor == seat):
            for term in promises:
                is_for_now = term.kind == "will" and term.promise and not term.starts_later
                if term.debtor == other and is_for_now:
                    for price in range(min(asked, HIGHEST_PRICE), 0, -1):
                        yield (replace(self._bounty(term, price), scope=term.scope),)
        elif any(term.debtor == seat for term in promises) and len(promises) < MAX_TERMS:
            for price in range(1, HIGHEST_PRICE + 1):
                yield (Term(other, seat, "pay", price), *promises)

    def _exchanges(self, promises: Sequence[Term], other: int) -> Iterator[tuple[Term, ...]]:
        """Where there are no coins, it asks a promise that it has a use for in return for one."""
        asked = [term for term in promises if term.debtor == self.seat]
        offered = [term for term in promises if term.debtor == other]
        if not asked or (len(asked) == 1 and self.prices.income(offered, False)):
            return  # such an offer may be a counter-offer itself, and haggling has to end
        for promise in self._worth_having(other, self.seat)[:MOST_COUNTERS]:
            yield asked[0], Term(other, self.seat, "will", promise=promise)

    def _bounty(self, wanted: Term, price: int) -> Term:
        """A payment for doing what a term says. It binds the doer to nothing that it can betray."""
        condition = Condition(seat=wanted.debtor, promise=wanted.promise)
        return Term(self.seat, wanted.debtor, "pay", price, condition=condition)

    def offer(self, other: int) -> Offer | None:
        """A deal with another seat, about the choice at hand if any promise bears on that."""
        t, seat, random, prices = self.t, self.seat, self.random, self.prices
        shape: Shape = random.choice(prices.personality.shapes) if t.rules.stakes else "exchange"
        if not (terms := self._draft(shape, other)):
            return None
        if prices.risks_a_card(terms):
            bold = random.random() < RISK_CHANCE / (len(t.seats) - 1)
            if other in prices.breaches or not bold:
                wanted = next(term for term in terms if term.debtor == other)
                terms = (self._bounty(wanted, 1),)
        wary = other in prices.breaches or random.random() < 0.1
        spare = prices.cards(seat) > (1 if prices.personality.breaks == "always" else 0)
        secure = wary and spare and shape != "gift"
        is_fair = shape == "gift" or self._is_fair(terms, secure, 1)
        if not (is_fair and self._can_agree(terms, (seat, other))):
            return None
        return Offer(terms, public=random.random() < 0.4, secure=secure)

    def _draft(self, shape: Shape, other: int) -> tuple[Term, ...]:
        """The terms of an offer of some shape, or none if no promise is worth trading now."""
        seat, price = self.seat, self.random.randint(1, 2)
        if not (give := self._promise_to_give(other)):
            return ()
        if shape == "gift":
            return (give,)
        if shape == "sale":
            return Term(other, seat, "pay", price), give
        theirs = [p for p in self._worth_having(other, seat) if self.prices.promise_worth(p, other)]
        if not theirs:
            return ()
        take = Term(other, seat, "will", promise=self._one_of(theirs))
        if shape == "bribe":
            return Term(seat, other, "pay", price), take
        if shape == "reward":
            return take, Term(seat, other, "pay", price, condition=Condition(kept=1))
        return give, take

    def _promise_to_give(self, other: int) -> Term | None:
        """A promise that another seat could want, mostly about the choice at hand."""
        seat = self.seat
        made = [term.promise for _, _, term, _ in owed_by(self.t, seat)]
        mine = [each for each in self._worth_having(seat, other) if each not in made]
        current = [p for p in mine if self.prices.is_current(Term(seat, other, "will", promise=p))]
        if not mine or (not current and self.random.random() >= UNRELATED_CHANCE):
            return None
        return Term(seat, other, "will", promise=self._one_of(current or mine))

    def _worth_having(self, debtor: int, creditor: int) -> list[Promise]:
        t = self.t
        promises = timely_promises(t, debtor, creditor)
        return [p for p in promises if t.rules.promise_worth(t, p, debtor, creditor, p.scope)]

    def _one_of(self, promises: Sequence[Promise]) -> Promise:
        """A random promise. Each kind is as likely, however many forms it has."""
        kind = self.random.choice(list(dict.fromkeys(map(type, promises))))
        return self.random.choice([promise for promise in promises if type(promise) is kind])

    def _can_agree(
        self, terms: Sequence[Term], parties: Sequence[int], secured_by: int | None = None
    ) -> bool:
        """Whether all have the coins and cards that it takes, and the personality allows it."""
        gone = not all(can_deal(self.t, each) for each in parties)
        if gone or len(open_deals(self.t)) >= MAX_OPEN_DEALS:
            return False
        if secured_by is not None and not self.prices.cards(secured_by):
            return False
        if not all(self._can_pay(seat, terms) for seat in parties):
            return False
        return self.prices.personality.breaks != "never" or self._can_keep(terms)

    def _can_pay(self, seat: int, terms: Sequence[Term]) -> bool:
        owed = sum(term.coins for term in terms if term.debtor == seat)
        stakes = self.t.rules.stakes
        return stakes is None or owed <= self.t[stakes.coins][seat]

    def _can_keep(self, terms: Sequence[Term]) -> bool:
        """Whether the seat can keep these too. It takes one promise at a time, so none conflict."""
        t, seat, prompt = self.t, self.seat, self.prices.prompt
        new = [term for term in terms if term.debtor == seat]
        agreed = (deal for deal in open_deals(t) if deal.awaiting and seat not in deal.awaiting)
        owed = [*new, *(term for _, _, term, _ in owed_by(t, seat))]
        owed += [term for offer in agreed for term in offer.terms if term.debtor == seat]
        return self._can_pay(seat, owed) and all(
            sum(each.binds_moves for each in owed) == 1
            and not (
                prompt and all(bearing_of(prompt, m, term) in HARMFUL for m in choices(prompt))
            )
            for term in new
            if term.binds_moves
        )
