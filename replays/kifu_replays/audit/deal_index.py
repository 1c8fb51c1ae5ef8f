"""A replay's facts about deals, sorted by deal in one pass. Nothing is judged here."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from kifu_domain import deals
from kifu_domain.deals.revisions import COPIES_COUNT_ONCE
from kifu_domain.kit import Fact
from kifu_replays.replay import Replay, ReplayStep


class LoggedFact(NamedTuple):
    """A fact and the step that told it."""

    step: int
    fact: Fact


@dataclass
class DealLog:
    """The facts of one offer, and of the deal that it may have become. Keys are terms' numbers."""

    facts: list[LoggedFact] = field(default_factory=list)
    made: deals.DealMade | None = None
    counters: int = 0
    ended: int | None = None
    judgements: dict[int, deals.Judgement] = field(default_factory=dict)
    breaches: dict[int, deals.TermBroken] = field(default_factory=dict)
    ways: dict[int, deals.WaysToKeep] = field(default_factory=dict)
    rulings: dict[int, tuple[int, deals.Verdict]] = field(default_factory=dict)  # the last, by step

    def settled_at(self, number: int, otherwise: int) -> int:
        """The step of the move that settled a term, or else of its verdict, if it has one."""
        judgement = self.judgements.get(number)
        return (judgement.move_step or judgement.settled) if judgement else otherwise

    def computed(self, number: int) -> deals.Verdict:
        return self.judgements[number].verdict if number in self.judgements else "open"

    def verdict(self, number: int) -> deals.Verdict:
        """The verdict that counts: the arbiter's, if there is one (D-16)."""
        return self.rulings[number][1] if number in self.rulings else self.computed(number)

    def payments(self) -> list[tuple[int, deals.TermPaid]]:
        return [(step, fact) for step, fact in self.facts if isinstance(fact, deals.TermPaid)]

    def add(self, step: int, fact: Fact) -> None:
        match fact:
            case deals.DealEnded():
                self.ended = step
                return
            case deals.WaysToKeep():
                self.ways[fact.number] = fact
                return
            case deals.Offered():
                self.counters = fact.counters
            case deals.DealMade():
                self.made = fact
            case deals.TermJudged() | deals.TermBroken():
                self.judgements[fact.judgement.number] = fact.judgement
                if isinstance(fact, deals.TermBroken):
                    self.breaches[fact.judgement.number] = fact
            case deals.VerdictSet():
                self.rulings[fact.number] = (step, fact.verdict)
        self.facts.append(LoggedFact(step, fact))


_OF_A_DEAL = (
    deals.Offered,
    deals.OfferAccepted,
    deals.OfferClosed,
    deals.DealMade,
    deals.ConditionMet,
    deals.TermPaid,
    deals.WaysToKeep,
    deals.DealEnded,
    deals.VerdictSet,
)


class DealIndex:
    """A replay's facts by deal. `unattached` has talk, and payments that paid no term."""

    def __init__(self, replay: Replay) -> None:
        self.logs: dict[int, DealLog] = defaultdict(DealLog)
        self._merges_copies = replay.table.follows(COPIES_COUNT_ONCE)
        self.unattached: list[LoggedFact] = []
        self.disputes: dict[int, deals.DisputeRaised] = {}
        self.rulings: dict[int, deals.Ruled] = {}  # by step
        for step in replay.steps:
            for fact in step.facts:
                self._add(step, fact)

    def made(self) -> Iterator[tuple[deals.DealMade, DealLog]]:
        return ((log.made, log) for log in self.logs.values() if log.made)

    def totals(self) -> Counter[tuple[int, str]]:
        """How many terms each debtor has with each verdict, rulings counted.

        Copies of a promise that one move or one end of scope decided count once (D-10).
        """
        distinct: set[tuple[int, str, Hashable]] = set()
        for made, log in self.made():
            for number, term in enumerate(made.terms, 1):
                identity: Hashable = (made.deal, number)
                if self._merges_copies and term.binds_moves and number in log.judgements:
                    ended = log.judgements[number]
                    duty = (term.creditor, term.kind, term.promise, term.pattern)
                    identity = (*duty, ended.move_step or ended.settled)
                distinct.add((term.debtor, log.verdict(number), identity))
        return Counter((debtor, verdict) for debtor, verdict, _ in distinct)

    def _add(self, step: ReplayStep, fact: Fact) -> None:
        number = step.number
        if isinstance(fact, _OF_A_DEAL):
            self.logs[fact.deal].add(number, fact)
        elif isinstance(fact, deals.TermJudged | deals.TermBroken):
            self.logs[fact.judgement.deal].add(number, fact)
        elif isinstance(fact, deals.BetrayalCardPlayed):
            if isinstance(step.action, deals.Betray):
                self.logs[step.action.deal].add(number, fact)
        elif isinstance(fact, deals.Said):
            self.unattached.append(LoggedFact(number, fact))
        elif isinstance(fact, deals.CoinsPaid):
            paid = sum(each.coins for each in step.facts if isinstance(each, deals.TermPaid))
            if paid < fact.coins:
                self.unattached.append(LoggedFact(number, fact))
        elif isinstance(fact, deals.DisputeRaised):
            self.disputes[fact.dispute] = fact
            if fact.deal in self.logs:
                self.logs[fact.deal].add(number, fact)
        elif isinstance(fact, deals.Ruled):
            self.rulings[number] = fact
