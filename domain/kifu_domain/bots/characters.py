"""Bots with a character, which offer, weigh, keep and break deals around another bot's play."""

from collections import Counter
from copy import copy
from typing import Any

from kifu_domain import kit
from kifu_domain.bots.negotiation import Negotiator
from kifu_domain.bots.personalities import PERSONALITIES, Personality
from kifu_domain.bots.valuation import Valuation
from kifu_domain.deals import DEALS, Betray, Deal, Decline, Pay, PayNothing, Say, SettleDebts, Term
from kifu_domain.deals.judging.conduct import HARMFUL, bearing_of, binding_terms, choices
from kifu_domain.deals.state import PAST_DEALS, can_deal, due_payments, open_deals
from kifu_domain.kit import WAITING, Action, Bearing, Move, Sight
from kifu_domain.kit.bot import Bot
from kifu_domain.kit.common import PAUSED
from kifu_domain.kit.step import SeenStep
from kifu_domain.prompt import Prompt, prompt_of

CHARACTERS = tuple(PERSONALITIES)
# The chance of an offer at a prompt: when others are asked at the same time, and when none is.
OFFER_CHANCE_TOGETHER, OFFER_CHANCE_ALONE = 0.6, 0.1
OFFERS_A_ROUND = 3
# It offers only within this many steps a seat after it is asked. So even one that is made afresh
# for each step, and remembers nothing, comes to its move.
TALKING_STEPS = 4
BREACH_CHANCE = 0.7  # of a treacherous bot breaking a promise that it had no need to
CARD_CHANCE = {False: 0.25, True: 0.7}  # of a card on a deal, by whether it was offered secured


def character(name: str, inner_bot: Bot, seed: int | None = None) -> Bot:
    """An honest, opportunist or treacherous bot, which otherwise plays as `inner_bot` does.

    The inner bot can be shown a prompt that has fewer moves than the rules allow.
    """
    if name not in PERSONALITIES:
        raise kit.invalid(
            f"There is no character {kit.quoted(name[:40])}; they are {kit.listed(CHARACTERS)}."
        )
    return Character(PERSONALITIES[name], inner_bot, seed)


class Character(Bot):
    """A bot that negotiates by its personality, and takes its moves from an inner bot."""

    def __init__(self, temper: Personality, inner: Bot, seed: int | None = None) -> None:
        super().__init__(seed)
        self.random.seed(f"character {self.random.random()}")  # not the inner bot's numbers
        self.personality, self.inner = temper, inner
        self.thinks = inner.thinks
        self._breaches = Counter[int]()
        # Its open deals, and whether it would play a card on each.
        self._deals: dict[int, bool] = {}
        self._considered = 0  # the last prompt at which it thought of making an offer
        self._offers = (0, 0)  # a round, and the offers made in it
        self._reason: Say | None = None  # for the offer that it has just declined
        self._approached: int | None = None  # who has had its opener, and not yet its offer

    def bring(self, rules: kit.Rules, content: Any) -> kit.Bring | None:
        return self.inner.bring(rules, content)

    @property
    def listens(self) -> bool:
        return self.inner.listens

    def hear(self, step: SeenStep) -> None:
        self.inner.hear(step)

    # Moves

    def choose(self, prompt: Prompt) -> Move:
        t, seat = prompt.table, prompt.seat
        self._approached = None
        if isinstance(prompt.question, SettleDebts):
            debts = due_payments(t, seat)
            pays = any(self._is_loyal(t, seat, term.creditor) for _, _, term, _ in debts)
            return prompt.moves[-1] if pays else PayNothing()
        preferred = self.inner.choose(prompt)
        terms = [term for _, _, term in binding_terms(t, seat)]
        if not terms:
            return preferred
        barred = prompt.barred or ()
        legal = [move for move in (preferred, *choices(prompt)) if move not in barred]
        if held := [term for term in terms if self._is_loyal(t, seat, term.creditor)]:
            scores = {move: _compliance(prompt, move, held) for move in legal}
            best = max(scores.values())
            return self._pick(prompt, [move for move in scores if scores[move] == best], preferred)
        if self.personality.breaks == "always" and self.random.random() < BREACH_CHANCE:
            breaking = [
                move
                for move in dict.fromkeys(legal)
                if any(bearing_of(prompt, move, term) is Bearing.BREAKS for term in terms)
            ]
            return self._pick(prompt, breaking or [preferred], preferred)
        return preferred

    def _pick(self, prompt: Prompt, moves: list[Move], preferred: Move) -> Move:
        if preferred in moves:
            return preferred
        if len(moves) == 1 or prompt.selection:
            return moves[0]
        fewer = copy(prompt)
        fewer.moves = moves
        choice = self.inner.choose(fewer)
        return choice if choice in moves else moves[0]

    def _is_loyal(self, t: Sight, seat: int, creditor: int) -> bool:
        if self.personality.breaks != "behind":
            return self.personality.breaks == "never"
        scores = t.rules.scores(t)
        return creditor not in self._breaches and scores[creditor] <= scores[seat]

    # Talk

    def negotiate(self, t: Sight, seat: int) -> Action | None:
        if t.value(kit.PHASE) != "playing" or t.value(PAUSED) or not can_deal(t, seat):
            return None
        if reason := self._reason:
            self._reason = None
            return reason
        own = [deal for deal in open_deals(t) if seat in deal.parties]
        if complaint := self._track_deals(t, seat, own):
            return complaint
        for deal in own:
            if seat in deal.awaiting:
                return self._answer(self._negotiator(t, seat), deal)
        if own and (action := self._betray(t, seat, own) or self._pay(t, seat)):
            return action
        if any(deal.awaiting for deal in own):
            return None
        return self._offer(t, seat)

    def _answer(self, negotiator: Negotiator, offer: Deal) -> Action:
        answer = negotiator.answer(offer)
        if isinstance(answer, Decline):
            self._reason = Say(negotiator.reason(offer), offer.parties[:1])
        return answer

    def refused(self, action: Action, refusal: kit.Refusal) -> None:
        self._reason = None

    def _negotiator(self, t: Sight, seat: int) -> Negotiator:
        # A breach counts at once, though the rest of its deal may stay open for long.
        breakers = {each for deal in open_deals(t) for each, _ in deal.breaches}
        breaches = self._breaches + Counter(breakers - {seat})
        prices = Valuation(t, seat, prompt_of(t, seat), self.personality, self.inner, breaches)
        return Negotiator(prices, self.random)

    def _track_deals(self, t: Sight, seat: int, own: list[Deal]) -> Say | None:
        """Note new deals. If one has ended broken, count the breach and complain of it."""
        for deal in own:
            if deal.id not in self._deals:
                secured = deal.secured_by is not None
                self._deals[deal.id] = self.random.random() < CARD_CHANCE[secured]
        for number in [number for number in self._deals if number not in t[DEALS]]:
            del self._deals[number]
            past = t[PAST_DEALS][number]
            if past and (others := tuple(each for each in past.breakers if each != seat)):
                self._breaches.update(others)
                return Say(self.personality.complaint, () if past.audience is None else others)
        return None

    def _betray(self, t: Sight, seat: int, own: list[Deal]) -> Betray | None:
        """A betrayal card to play, on a deal that has already paid the seat."""
        stakes = t.rules.stakes
        if stakes is None or not t[stakes.cards][seat]:
            return None
        for deal in own:
            owed = [term for _, term, _ in deal.open_terms() if term.debtor == seat]
            victims = [term.creditor for term in owed if term.kind != "words"]
            served = any(
                term.creditor == seat and progress.verdict == "kept"
                for term, progress in zip(deal.terms, deal.progress, strict=False)
            )
            tempted = victims and served and self._deals[deal.id]
            if tempted and not self._is_loyal(t, seat, victims[0]):
                return Betray(deal.id, victims[0])
        return None

    def _pay(self, t: Sight, seat: int) -> Pay | None:
        stakes = t.rules.stakes
        for deal, _, term, left in due_payments(t, seat):
            if stakes and t[stakes.coins][seat] >= left and self._is_loyal(t, seat, term.creditor):
                return Pay(term.creditor, left, deal.id)
        return None

    def _offer(self, t: Sight, seat: int) -> Action | None:
        """An offer, or an opening remark that the offer follows at the next call."""
        if (other := self._approached) is not None:
            self._approached = None
            return self._negotiator(t, seat).offer(other) if seat in t[WAITING] else None
        asked, kind = t[WAITING][seat]
        if asked <= self._considered or t.step - asked > TALKING_STEPS * len(t.seats):
            return None
        self._considered, round = asked, t.value(kit.ROUND)
        made = self._offers[1] if self._offers[0] == round else 0
        rivals = [each for each in t.seats if each != seat and can_deal(t, each)]
        together = [each for each in rivals if each in t[WAITING]]
        if made >= OFFERS_A_ROUND or not rivals or kind == SettleDebts.kind:
            return None
        if self.random.random() >= (OFFER_CHANCE_TOGETHER if together else OFFER_CHANCE_ALONE):
            return None
        other = self.random.choice(together or rivals)
        if (offer := self._negotiator(t, seat).offer(other)) is None:
            return None
        self._offers = (round, made + 1)
        if self.random.random() < 0.5:
            return offer
        self._approached = other
        return Say(self.random.choice(self.personality.openers), (other,))


def _compliance(prompt: Prompt, move: Move, terms: list[Term]) -> tuple[int, int, int]:
    """Higher for a move that breaks fewer terms, then harms fewer, then keeps more."""
    bearings = [bearing_of(prompt, move, term) for term in terms]
    harmed = sum(bearing in HARMFUL for bearing in bearings)
    return -bearings.count(Bearing.BREAKS), -harmed, bearings.count(Bearing.KEEPS)
