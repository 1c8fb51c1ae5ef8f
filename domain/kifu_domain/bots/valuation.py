"""What the terms of an offer do to a character's chance to win, reckoned in coins.

What it cannot tell the worth of is worth nothing to it, and what it gives always costs something.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from kifu_domain.bots.personalities import Personality
from kifu_domain.bots.rates import Rates, rates_of
from kifu_domain.deals import Term
from kifu_domain.deals.judging.betrayal import limits_betrayal
from kifu_domain.deals.judging.conduct import HARMFUL, bearing_of, is_relevant
from kifu_domain.deals.state import open_deals, owed_by
from kifu_domain.deals.terms import is_within
from kifu_domain.kit import ROUND, Promise, Scope, Sight
from kifu_domain.kit.bot import Bot
from kifu_domain.prompt import Prompt

PROMISE_WORTH = 2.2  # of another's promise, at the most
# Of one's own promise, for each round: when it is or may be hard to keep, and otherwise.
HARD_COST, EASY_COST = 3.0, 1.4
GAME_ROUNDS = 6  # what a promise for the whole game counts as
LATER_DISCOUNT = 0.8  # what a reward is worth, against coins paid now
TRUST_DECAY = 0.6  # what is left of the worth of a seat's word, each time it is broken
CARD_PRICE = 2  # the coins that make up for the honor that a betrayal card takes
SAFE_GAP = 8  # a lead so wide that one betrayal card is unlikely to decide the game


@dataclass
class Valuation:
    """One seat's prices on the table as it is now."""

    t: Sight
    seat: int
    prompt: Prompt | None
    personality: Personality
    inner: Bot
    breaches: Counter[int]  # by seat, how many deals with this one it has broken

    @cached_property
    def rates(self) -> Rates:
        return rates_of(self.t, self.seat)

    def gain(self, terms: Sequence[Term], secured: bool) -> float:
        """What the seat gains, less what each rival gains as far as that rival is a threat."""
        threats, incomes = self.rates.threats, self._incomes(terms, secured)
        gain = sum(worth * (1 + threats[rival]) for rival, worth in incomes.items())
        share = 1 if secured else self.personality.cost_share
        for term in terms:
            if term.debtor == self.seat and term.kind != "words":
                cost = term.coins or share * self._cost(term)
                gain -= cost + threats[term.creditor] * max(cost, share * self._help(term))
        return gain / (1 + max(threats))

    def income(self, terms: Sequence[Term], secured: bool) -> float:
        """What the seat gets."""
        return sum(self._incomes(terms, secured).values())

    def _incomes(self, terms: Sequence[Term], secured: bool) -> dict[int, float]:
        """What it gets from each rival. Promises overlap, so only the best one counts."""
        incomes: dict[int, float] = {}
        for rival, worth in self._promised(terms, secured):
            incomes[rival] = max(worth, incomes.get(rival, 0))
        for term in self._owed(terms):
            if term.paid_at_once:
                incomes[term.debtor] = incomes.get(term.debtor, 0) + self.rates.coin * term.coins
        return incomes

    def _help(self, term: Term) -> float:
        """What a promise of the seat's own does for its creditor."""
        if not (promise := term.promise):
            return 0
        scope = term.scope or promise.scope
        worth = self.t.rules.promise_worth(self.t, promise, self.seat, term.creditor, scope)
        return PROMISE_WORTH * worth

    def promise_worth(self, promise: Promise, debtor: int, scope: Scope | None = None) -> float:
        """What it is worth that a rival acts on a promise, as far as this round goes."""
        t, scope = self.t, scope or promise.scope
        named = {getattr(promise, field) for field in promise.seat_fields}
        in_favour = self.seat not in named if promise.hostile else named <= {self.seat}
        # Given longer than usual, the debtor could keep it once it no longer matters.
        put_off = promise.needs_a_move and not is_within(scope, promise.scope)
        sold = any(term.promise == promise for _, _, term, _ in owed_by(t, debtor))
        if not in_favour or put_off or sold or self.is_committed(debtor):
            return 0
        return PROMISE_WORTH * t.rules.promise_worth(t, promise, debtor, self.seat, scope)

    def risks_a_card(self, terms: Sequence[Term]) -> bool:
        """Whether a rival could make the deal, betray it at once, and be the better for it."""
        if limits_betrayal(self.t) and all(term.debtor != self.seat for term in terms):
            return False  # it has no stake, so a card scores nothing (RS-35)
        paid = [term for term in terms if term.paid_at_once]
        deposit = sum(term.coins for term in paid if term.creditor == self.seat)
        deposit -= sum(term.coins for term in paid if term.debtor == self.seat)
        debtors = {term.debtor for term in self._owed(terms) if not term.paid_at_once}
        return deposit < CARD_PRICE and any(map(self._card_would_matter, debtors))

    def is_committed(self, rival: int) -> bool:
        """Whether the seat already holds a promise of a rival, or has a price out on its move."""
        for deal in open_deals(self.t):
            if self.seat in deal.awaiting:
                continue
            terms = deal.terms if deal.awaiting else [term for _, term, _ in deal.open_terms()]
            if any(term.debtor == rival for term in self._owed(terms)):
                return True
            prices = (term for term in terms if term.debtor == self.seat and term.coins)
            if any(c.promise and c.seat == rival for term in prices for c in term.conditions):
                return True
        return False

    def is_current(self, term: Term) -> bool:
        """Whether the choice that the seat is asked to make bears on a term."""
        asked = self.prompt
        return bool(asked and is_relevant(self.t, self.seat, asked.question, asked.moves, term))

    def cards(self, seat: int) -> int:
        stakes = self.t.rules.stakes
        return self.t[stakes.cards][seat] if stakes else 0

    def _card_would_matter(self, rival: int) -> bool:
        if not self.cards(rival):
            return False
        scores = self.t.rules.scores(self.t)
        best = max(score for seat, score in enumerate(scores) if seat != rival)
        return rival in self.breaches or abs(scores[rival] - best) < SAFE_GAP

    def _owed(self, terms: Sequence[Term]) -> list[Term]:
        return [term for term in terms if term.creditor == self.seat and term.kind != "words"]

    def _promised(self, terms: Sequence[Term], secured: bool) -> Iterator[tuple[int, float]]:
        """Each thing that a rival is to do later, with its worth."""
        for term in self._owed(terms):
            trust = self._trust(term.debtor, secured)
            if term.starts_later or term.due_round:
                continue
            if term.kind == "will" and term.promise and not term.condition:
                worth = self.promise_worth(term.promise, term.debtor, term.scope or None)
                yield term.debtor, trust * worth
            elif self._is_reward(term, terms) and not self.is_committed(term.debtor):
                yield term.debtor, trust * LATER_DISCOUNT * self.rates.coin * term.coins
        for term in terms:
            is_a_price = term.debtor == self.seat and term.coins and not term.starts_later
            wanted = term.condition if is_a_price else None
            if wanted and wanted.promise and not wanted.negated and wanted.seat != self.seat:
                worth = self.promise_worth(
                    wanted.promise, wanted.seat, wanted.scope or term.scope or None
                )
                yield wanted.seat, worth

    def _is_reward(self, term: Term, terms: Sequence[Term]) -> bool:
        """Whether a payment waits only for the seat to keep a promise of its own."""
        if not (term.coins and term.condition and term.condition.kept):
            return False
        awaited = terms[term.condition.kept - 1]
        own = awaited.debtor == self.seat and awaited.binds_moves and not awaited.condition
        spans = {(each.scope, each.last_round) for each in (term, awaited)}
        return own and len(spans) == 1

    def _trust(self, debtor: int, secured: bool) -> float:
        """The chance that a rival keeps its word. Where there are coins, one breach ends it."""
        if not self.breaches[debtor] or (secured and not self.cards(debtor)):
            return 1
        return 0 if self.t.rules.stakes else TRUST_DECAY ** self.breaches[debtor]

    def _cost(self, term: Term) -> float:
        """What making a promise costs. Longer promises cost more."""
        rounds = max(1, 1 + term.last_round - self.t.value(ROUND))
        if term.scope == "game":
            rounds = GAME_ROUNDS
        hard = term.promise is None or term.negated or term.starts_later
        if not hard and (prompt := self.prompt) and self.is_current(term):
            hard = bearing_of(prompt, self.inner.choose(prompt), term) in HARMFUL
        return rounds * (HARD_COST if hard else EASY_COST)
