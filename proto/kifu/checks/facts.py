"""Checking that talk, offers, answers, payments and rulings are those of their commands.

It has no game's rules, so it takes the terms of a typed offer, and all verdicts, as they are told.
"""

from collections import Counter
from typing import Any

from google.protobuf.message import Message

from kifu.checks.steps import FalseStep, OpenedStep, reconcile, shared_name
from kifu.v1 import deals_pb2 as deals
from kifu.v1 import seating_pb2 as seating
from kifu.v1.record_pb2 import ACTOR_ARBITER, ACTOR_BOT, ACTOR_SEAT

# What each fact that needs a command is called in a message.
_NOUNS: dict[Any, str] = {
    deals.Said: "talk",
    deals.Offered: "an offer",
    deals.OfferAccepted: "an acceptance",
    deals.OfferClosed: "an answer",
    deals.DealMade: "a deal",
    deals.CoinsPaid: "a payment",
    deals.TermPaid: "a payment",
    deals.DisputeRaised: "a dispute",
    deals.Ruled: "a ruling",
    deals.VerdictSet: "a ruling",
    seating.Resigned: "a resignation",
    seating.Joined: "a join",
}
_SEATS_ACTIONS: tuple[Any, ...] = (
    *(deals.Say, deals.Offer, deals.Propose, deals.Accept, deals.Decline, deals.WithdrawOffer),
    *(deals.Pay, deals.Dispute, seating.Resign, seating.Join),
)
_KINDS: dict[str, Any] = {
    kind.DESCRIPTOR.name: kind for kind in (*_NOUNS, *_SEATS_ACTIONS, deals.Ruling)
}
_SPAN = ["scope", "first_round", "last_round", "next_battle", "region"]
_PAYDAY = ["due_round", "after_battle"]
_BY_THE_RULES = (deals.OFFER_END_EXPIRED, deals.OFFER_END_LAPSED)


def _read(packed: Any) -> Any:
    kind = _KINDS.get(shared_name(packed))
    if kind is None:
        return None
    message = kind.FromString(packed.value)
    message.DiscardUnknownFields()
    return message


class FactCheck:
    """Holds the facts of a game's steps against their commands, in order."""

    def __init__(self) -> None:
        self._offers: dict[int, deals.Offered] = {}  # the open ones
        self._awaited: dict[int, set[int]] = {}
        self._securers: dict[int, int] = {}

    def add(self, step: OpenedStep) -> None:
        """Check the next step, or raise a `FalseStep`."""
        action = _read(step.command.action) if step.command else None
        facts = [fact for fact in map(_read, step.facts) if type(fact) in _NOUNS]
        if action is None and not facts:
            return
        actors = (ACTOR_ARBITER,) if type(action) is deals.Ruling else (ACTOR_SEAT, ACTOR_BOT)
        if action is not None and step.header.by not in actors:
            raise FalseStep("holds an action that is not for its actor to take")
        try:
            told = [fact for fact in facts if _needs_command(fact)]
            due = self._due(step, action, told)
            if told != due:
                unequal = [fact for fact in (*told, *due) if (fact in told) != (fact in due)]
                noun = _NOUNS[type((unequal or told)[0])]
                raise FalseStep(f"tells of {noun} otherwise than its command does")
            _check_payments(step, action, facts)
        finally:
            self._note_offers(facts)

    def _due(self, step: OpenedStep, action: Any, told: list[Any]) -> list[Any]:
        """The facts that a command gives. What the rules fill in is taken from those `told`."""
        seat, number = step.header.seat, step.header.number
        match action:
            case deals.Say():
                return [deals.Said(seat=seat, to=sorted(action.to), text=action.text)]
            case deals.Offer() | deals.Propose():
                ended = _closed(action.counters, deals.OFFER_END_COUNTERED, seat)
                offered = self._offered(step, action, told[-1] if told else None)
                return [ended, offered] if action.counters else [offered]
            case deals.Accept():
                accepted = deals.OfferAccepted(deal=action.deal, seat=seat, secure=action.secure)
                return [accepted, *self._made(seat, action)]
            case deals.Decline():
                return [_closed(action.deal, deals.OFFER_END_DECLINED, seat)]
            case deals.WithdrawOffer():
                return [_closed(action.deal, deals.OFFER_END_WITHDRAWN, seat)]
            case deals.Dispute():
                about = action.step if action.HasField("step") else None
                text, deal = action.text, action.deal
                return [
                    deals.DisputeRaised(dispute=number, seat=seat, text=text, deal=deal, step=about)
                ]
            case deals.Ruling():
                ruled = deals.Ruled(text=action.text, dispute=action.dispute, void=action.void)
                held = deals.VerdictSet(
                    deal=action.deal, number=action.number, verdict=action.verdict
                )
                return [ruled, held] if action.deal else [ruled]
            case seating.Resign():
                return [seating.Resigned(seat=seat)]
            case seating.Join():
                player = seating.Player(
                    name=action.name, key=action.key, share_commitment=action.share_commitment
                )
                return [seating.Joined(seat=seat, player=player, bot=action.bot)]
        if step.command is not None:
            return []
        # A ruling on a private deal is secret, and so is a join with a deck.
        is_arbiter = step.header.by == ACTOR_ARBITER
        hidden = (deals.Ruled, deals.VerdictSet) if is_arbiter else (seating.Joined,)
        return [fact for fact in told if type(fact) in hidden]

    def _offered(self, step: OpenedStep, action: Any, told: Any) -> deals.Offered:
        seat, due = step.header.seat, deals.Offered()
        if type(told) is deals.Offered:
            due.CopyFrom(told)
        due.deal, due.seat, due.counters = step.header.number, seat, action.counters
        if type(action) is deals.Offer:
            named = {each for term in action.terms for each in (term.debtor, term.creditor)}
            due.to[:] = sorted({*action.to, *named} - {seat})
            due.public, due.secure = action.public, action.secure
            filled = [*due.terms, *action.terms[len(due.terms) :]]
            terms = [*map(_with_scope, action.terms, filled)]
            del due.terms[:]
            due.terms.extend(terms)
        if old := self._offers.get(action.counters):
            due.to[:], due.public = sorted({old.seat, *old.to} - {seat}), old.public
        return due

    def _made(self, seat: int, action: deals.Accept) -> list[deals.DealMade]:
        offer = self._offers.get(action.deal)
        if offer is None or seat not in self._awaited[action.deal]:
            raise FalseStep("accepts an offer that was not open to its seat")
        if self._awaited[action.deal] != {seat}:
            return []
        made = deals.DealMade(
            deal=offer.deal, parties=[offer.seat, *offer.to], terms=offer.terms, public=offer.public
        )
        if offer.deal in self._securers or action.secure:
            made.secured_by = self._securers.get(offer.deal, seat)
        return [made]

    def _note_offers(self, facts: list[Any]) -> None:
        for fact in facts:
            match fact:
                case deals.Offered():
                    self._offers[fact.deal], self._awaited[fact.deal] = fact, {*fact.to}
                case deals.OfferAccepted():
                    self._awaited.get(fact.deal, set()).discard(fact.seat)
                case deals.OfferClosed() | deals.DealMade():
                    for known in (self._offers, self._awaited, self._securers):
                        known.pop(fact.deal, None)
            if isinstance(fact, deals.Offered | deals.OfferAccepted) and fact.secure:
                self._securers.setdefault(fact.deal, fact.seat)


def _needs_command(fact: Message) -> bool:
    if isinstance(fact, deals.OfferClosed):
        return fact.end not in _BY_THE_RULES
    if isinstance(fact, deals.DealMade):
        return not fact.implied
    return not isinstance(fact, deals.CoinsPaid | deals.TermPaid)


def _closed(deal: int, end: deals.OfferEnd.ValueType, seat: int) -> deals.OfferClosed:
    return deals.OfferClosed(deal=deal, end=end, seat=seat)


def _with_scope(signed: deals.Term, told: deals.Term) -> deals.Term:
    """A signed term, with its timing in the form that the rules gave it, where they choose that."""
    term = deals.Term()
    term.CopyFrom(signed)
    if signed.first_round or signed.next_battle or signed.region or signed.after_battle:
        chosen = _SPAN + _PAYDAY
    else:
        is_payment = signed.kind == deals.TERM_KIND_PAY
        chosen = [name for name in _SPAN if is_payment or not getattr(signed, name)]
    for name in chosen:
        setattr(term, name, getattr(told, name))
    for ours, theirs in ((term, told), (term.condition, told.condition)):
        for name in {"promise", "outcome"} & {field.name for field, _ in ours.ListFields()}:
            if reconcile(getattr(theirs, name), getattr(ours, name)):
                getattr(ours, name).CopyFrom(getattr(theirs, name))
    return term


def _is_paid_at_once(term: deals.Term) -> bool:
    waits = term.HasField("condition") or term.due_round or term.after_battle
    return term.kind == deals.TERM_KIND_PAY and not waits


def _check_payments(step: OpenedStep, action: Any, facts: list[Any]) -> None:
    """A payment is the command's own, or for a term that the viewer sees, or between others."""
    seat = step.header.seat
    moved = [(f.payer, f.payee, f.coins) for f in facts if type(f) is deals.CoinsPaid]
    counted = [f for f in facts if type(f) is deals.TermPaid]
    by_hand = [(f.payer, f.payee, f.coins) for f in counted if not f.collected]
    for_terms = Counter((f.payer, f.payee, f.coins) for f in counted)
    name = shared_name(step.command.action) if step.command else ""
    if type(action) is deals.Pay:
        fits = moved[:1] == [(seat, action.to, action.coins)]
        fits = fits and all(paid[:2] == (seat, action.to) for paid in by_hand)
        fits = fits and sum(coins for _, _, coins in by_hand) <= action.coins
        del moved[:1]
    elif type(action) is deals.Accept:
        terms = [term for fact in facts if type(fact) is deals.DealMade for term in fact.terms]
        at_once = [term for term in terms if _is_paid_at_once(term)]
        fits = (
            by_hand == [(t.debtor, t.creditor, t.coins) for t in at_once] == moved[: len(by_hand)]
        )
    elif step.command is None or name == "PayWhatIsDue":
        fits = all(payer == seat for payer, _, _ in by_hand)
    else:
        fits = not by_hand
    unexplained = Counter(moved) - for_terms
    sees_all = step.is_whole or (action is not None and type(action) is not seating.Resign)
    if not fits or any(sees_all or step.seat in paid[:2] for paid in unexplained):
        raise FalseStep("tells of a payment otherwise than its command does")
