"""How a character weighs an offer and makes up one of its own, in any game.

It knows nothing of the game but its named promises, so it prices all in coins by rules of thumb.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from kifu_domain.bots.personalities import Personality
from kifu_domain.deals import Accept, Condition, Deal, Decline, Offer, Term
from kifu_domain.deals.judging.conduct import HARMFUL, bearing_of, choices, is_relevant
from kifu_domain.deals.limits import MAX_OPEN_DEALS
from kifu_domain.deals.sample_deals import timely_promises
from kifu_domain.deals.state import can_deal, open_deals, owed_by
from kifu_domain.kit import ROUND, WAITING, Action, Promise, Sight, replace
from kifu_domain.kit.bot import Bot
from kifu_domain.prompt import Prompt

PROMISE_WORTH = 2.2  # of another's promise
# Of one's own promise: when the move that it would make now goes against it, and otherwise.
HARD_COST, EASY_COST = 3.0, 1.4
LATER_DISCOUNT = 0.8  # what a payment with a condition is worth, against one made now
TRUST_DECAY = 0.6  # what is left of the worth of a seat's word, each time it is broken
UNRELATED_CHANCE = 0.5  # the chance of going on with an offer that is not about the choice at hand
HIGHEST_PRICE = 4


@dataclass
class Negotiator:
    """Values and drafts offers for one seat. It is made afresh for each decision."""

    t: Sight
    seat: int
    prompt: Prompt | None
    personality: Personality
    inner: Bot
    random: Random
    breaches: Counter[int]  # by seat, how many deals with this one it has broken

    def answer(self, offer: Deal) -> Action:
        """Accept, ask for one coin more, or decline."""
        if not self._can_agree(offer.terms, offer.parties, offer.secured_by):
            return Decline(offer.id)
        wary = offer.parties[0] in self.breaches and offer.secured_by is None
        secure = wary and self.personality.breaks == "never" and self._cards(self.seat) > 0
        gain = self._gain(offer.terms, secure or offer.secured_by is not None)
        if gain + self.random.uniform(0, 0.8) >= 0:
            return Accept(offer.id, secure)
        dearer = tuple(
            replace(term, coins=term.coins + 1)
            if term.creditor == self.seat and 0 < term.coins < HIGHEST_PRICE
            else term
            for term in offer.terms
        )
        pays = any(term.debtor == self.seat and term.coins for term in offer.terms)
        worth_asking = gain > -2 and dearer != offer.terms and not pays
        if worth_asking and self._can_agree(dearer, offer.parties):
            return Offer(dearer, counters=offer.id)
        return Decline(offer.id)

    def offer(self, other: int) -> Offer | None:
        """A deal with another seat, about the choice at hand if any promise bears on that."""
        t, seat, random = self.t, self.seat, self.random
        mine, theirs = self._unpromised(seat, other), self._unpromised(other, seat)
        current = [p for p in mine if self._is_current(Term(seat, other, "will", promise=p))]
        if current:
            mine = current
        elif random.random() >= UNRELATED_CHANCE:
            return None
        if current and self.prompt and t[WAITING][other][1] == self.prompt.question.kind:
            theirs = [each for each in theirs if type(each) in map(type, current)]
        else:
            theirs = [each for each in theirs if each.scope != "battle"]
            mine = current or [each for each in mine if each.scope != "battle"]
        if not (mine and theirs):
            return None
        give = Term(seat, other, "will", promise=self._one_of(mine))
        take = Term(other, seat, "will", promise=self._one_of(theirs))
        price = random.randint(1, 3)
        shape = random.choice(self.personality.shapes) if t.rules.stakes else "exchange"
        terms = {
            "bribe": (Term(seat, other, "pay", price), take),
            "reward": (take, Term(seat, other, "pay", price, condition=Condition(kept=1))),
            "sale": (Term(other, seat, "pay", min(price, 2)), give),
            "exchange": (give, take),
        }[shape]
        wary = other in self.breaches or random.random() < 0.1
        secure = wary and self._cards(seat) > (1 if self.personality.breaks == "always" else 0)
        if not self._can_agree(terms, (seat, other)) or self._gain(terms, secure) < -1:
            return None
        return Offer(terms, public=random.random() < 0.4, secure=secure)

    def _unpromised(self, debtor: int, creditor: int) -> list[Promise]:
        made = [term.promise for _, _, term, _ in owed_by(self.t, debtor)]
        return [each for each in timely_promises(self.t, debtor, creditor) if each not in made]

    def _one_of(self, promises: Sequence[Promise]) -> Promise:
        """A random promise. Each kind is as likely, however many forms it has."""
        kind = self.random.choice(list(dict.fromkeys(map(type, promises))))
        return self.random.choice([promise for promise in promises if type(promise) is kind])

    def _is_current(self, term: Term) -> bool:
        """Whether the choice that the seat is asked to make bears on a term."""
        asked = self.prompt
        return bool(asked and is_relevant(self.t, self.seat, asked.question, asked.moves, term))

    def _cards(self, seat: int) -> int:
        stakes = self.t.rules.stakes
        return self.t[stakes.cards][seat] if stakes else 0

    def _gain(self, terms: Sequence[Term], secured: bool) -> float:
        gain = 0.0
        for term in terms:
            if term.kind == "words":
                continue
            sure = term.paid_at_once or secured
            coins = term.coins * (1 if term.paid_at_once else LATER_DISCOUNT)
            if term.creditor == self.seat:
                safe = term.paid_at_once or (secured and not self._cards(term.debtor))
                breaches = max(0, self.breaches[term.debtor] - (1 if secured else 0))
                trust = 1 if safe else TRUST_DECAY**breaches
                gain += trust * (coins or PROMISE_WORTH)
            elif term.debtor == self.seat:
                gain -= (1 if sure else self.personality.cost_share) * (coins or self._cost(term))
        return gain

    def _cost(self, term: Term) -> float:
        """What making a promise costs, in coins. Longer promises cost more."""
        rounds = 3 if term.scope == "game" else max(1, 1 + term.last_round - self.t.value(ROUND))
        if (prompt := self.prompt) and self._is_current(term):
            hard = bearing_of(prompt, self.inner.choose(prompt), term) in HARMFUL
            return rounds * (HARD_COST if hard else EASY_COST)
        return rounds * EASY_COST

    def _can_agree(
        self, terms: Sequence[Term], parties: Sequence[int], secured_by: int | None = None
    ) -> bool:
        """Whether all have the coins and cards that it takes, and the personality allows it."""
        gone = not all(can_deal(self.t, each) for each in parties)
        if gone or len(open_deals(self.t)) >= MAX_OPEN_DEALS:
            return False
        if secured_by is not None and not self._cards(secured_by):
            return False
        if not all(self._can_pay(seat, terms) for seat in parties):
            return False
        return self.personality.breaks != "never" or self._can_keep(terms)

    def _can_pay(self, seat: int, terms: Sequence[Term]) -> bool:
        owed = sum(term.coins for term in terms if term.debtor == seat)
        stakes = self.t.rules.stakes
        return stakes is None or owed <= self.t[stakes.coins][seat]

    def _can_keep(self, terms: Sequence[Term]) -> bool:
        """Whether the seat can keep these too. It takes one promise at a time, so none conflict."""
        t, seat, prompt = self.t, self.seat, self.prompt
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
