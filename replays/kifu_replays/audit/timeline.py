"""What happened around a deal, step by step, and whose word each step rests on (D-11, D-22)."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from operator import attrgetter
from typing import NamedTuple

from kifu.v1.audit_pb2 import Audit
from kifu_domain import deals
from kifu_domain.kit import Fact, Move, Secrecy, listed, plain
from kifu_replays.audit.budget import Budget, entry_cost
from kifu_replays.audit.deal_index import DealIndex, DealLog
from kifu_replays.record.chain import utc
from kifu_replays.replay import Replay, ReplayStep
from kifu_replays.verify import Report

# Talk belongs to a deal from this many steps before its first offer until as many after its end.
TALK_MARGIN = 8
_STEP = attrgetter("step")

_KINDS: dict[type[Fact], str] = {
    deals.Said: "talk",
    deals.Offered: "offer",
    deals.OfferAccepted: "answer",
    deals.OfferClosed: "answer",
    deals.DealMade: "answer",
    deals.CoinsPaid: "payment",
    deals.TermPaid: "payment",
    deals.BetrayalCardPlayed: "betrayal",
    deals.DisputeRaised: "dispute",
    deals.Ruled: "ruling",
    deals.VerdictSet: "ruling",
}


class DealTimeline(NamedTuple):
    """A deal's entries, and how many messages and gifts there was no room for."""

    entries: list[Audit.Entry]
    left_out: int


def _is_among(fact: Fact, parties: set[int]) -> bool:
    """Whether a message or a gift passed between some of the parties."""
    if isinstance(fact, deals.Said):
        return fact.seat in parties and not (fact.to and parties.isdisjoint(fact.to))
    return isinstance(fact, deals.CoinsPaid) and {fact.payer, fact.payee} <= parties


def _is_act(fact: Fact, step: ReplayStep) -> bool:
    """Whether a fact tells what a step's actor did, as against what the rules made of it."""
    if isinstance(fact, deals.CoinsPaid | deals.TermPaid):
        is_own = fact.payer == step.seat and not getattr(fact, "collected", False)
        return is_own and isinstance(step.action, deals.Pay | deals.PayWhatIsDue)
    if isinstance(fact, deals.OfferClosed):
        return fact.end not in ("expired", "lapsed")
    return type(fact) in _KINDS and not isinstance(fact, deals.DealMade)


class Timeline:
    """Builds the timeline entries of one record's audit."""

    def __init__(self, replay: Replay, index: DealIndex, report: Report) -> None:
        self.steps, self.t = replay.steps, replay.table
        self.index, self.report = index, report

    def entry(self, step: int, kind: str, text: str, basis: str = "") -> Audit.Entry:
        """An entry. With no `basis`, it is what the step's actor did, and rests on its word."""
        taken, backings = self.steps[step], self.report.backings
        backing = backings[step] if step < len(backings) else "unproven"
        return Audit.Entry(
            step=step,
            time=utc(taken.time_ms),
            by=taken.by,
            seat=taken.seat,
            backing=backing,
            basis=basis if basis and backing != "unproven" else backing,
            kind=kind,
            text=plain(text),
        )

    def told(self, step: int, fact: Fact) -> Audit.Entry:
        kind, words = _KINDS.get(type(fact), "verdict"), self._words(step, fact)
        if not self.report.proves(step, fact):
            return self.entry(step, kind, words, "server")
        return self.entry(step, kind, words, "" if _is_act(fact, self.steps[step]) else "rules")

    def ruling(self, step: int) -> Audit.Entry:
        """A ruling, with the verdict that it set if this record shows that."""
        facts = self.steps[step].facts
        setting = next((fact for fact in facts if isinstance(fact, deals.VerdictSet)), None)
        return self.told(step, setting or self.index.rulings[step])

    def of_deals(
        self, chosen: Sequence[tuple[deals.DealMade, DealLog]], budget: Budget
    ) -> list[DealTimeline]:
        """Each deal's story, from the first offer that led to it, with the talk that fits."""
        own = [self._own_entries(made, log) for made, log in chosen]
        around = [
            self._around(made, log, [entry.step for entry in entries])
            for (made, log), entries in zip(chosen, own, strict=True)
        ]
        timelines = []
        for entries, near, talk in zip(own, around, self._fitted(around, budget), strict=True):
            # Within a step, a move comes first, then coins that paid no term.
            moves = [entry for entry in entries if entry.kind == "move"]
            rest = [entry for entry in entries if entry.kind != "move"]
            merged = sorted([*moves, *talk, *rest], key=_STEP)
            timelines.append(DealTimeline(merged, len(near) - len(talk)))
        return timelines

    def _own_entries(self, made: deals.DealMade, log: DealLog) -> list[Audit.Entry]:
        facts = [logged for each in reversed([*self._offers(made.deal)]) for logged in each.facts]
        return sorted([*self._moves(log), *(self.told(*logged) for logged in facts)], key=_STEP)

    def _around(self, made: deals.DealMade, log: DealLog, steps: list[int]) -> dict[int, int]:
        """The parties' talk and gifts in a deal's time, by their places in `index.unattached`.

        Each comes with its distance from the nearest of the deal's own `steps`. A seat has only so
        many open deals, so this visits a message a bounded number of times.
        """
        unattached, parties = self.index.unattached, set(made.parties)
        last = len(self.steps) if log.ended is None else log.ended + TALK_MARGIN
        start = bisect_left(unattached, steps[0] - TALK_MARGIN, key=_STEP)
        found = {}
        for at in range(start, bisect_right(unattached, last, key=_STEP)):
            step, fact = unattached[at]
            if _is_among(fact, parties):
                after = bisect_left(steps, step, hi=len(steps) - 1)
                found[at] = min(abs(steps[after] - step), abs(step - steps[after - 1]))
        return found

    def _fitted(self, around: list[dict[int, int]], budget: Budget) -> list[list[Audit.Entry]]:
        """Each deal's talk. If not all of it fits, a message stands only under its nearest deal."""
        nearest: dict[int, tuple[int, int]] = {}
        for deal, near in enumerate(around):
            for at, distance in near.items():
                if at not in nearest or distance < nearest[at][0]:
                    nearest[at] = distance, deal
        entries = {at: self.told(*self.index.unattached[at]) for at in nearest}
        costs = {at: entry_cost(entry) for at, entry in entries.items()}
        if sum(costs[at] for near in around for at in near) <= budget.left:
            return [[entries[at] for at in near] for near in around]
        kept = [at for at in sorted(nearest, key=nearest.__getitem__) if budget.spend(costs[at])]
        talk: list[list[Audit.Entry]] = [[] for _ in around]
        for at in sorted(kept):
            talk[nearest[at][1]].append(entries[at])
        return talk

    def _offers(self, deal: int) -> Iterator[DealLog]:
        logs = self.index.logs
        while deal in logs:
            yield logs[deal]
            deal = logs[deal].counters if logs[deal].counters < deal else -1

    def _moves(self, log: DealLog) -> Iterator[Audit.Entry]:
        """The moves that settled terms, as their verdicts tell them, which is once shown (D-14)."""
        by_step = {each.move_step: each for each in log.judgements.values() if each.move_step}
        for step, judgement in by_step.items():
            sealed = judgement.move and judgement.move.secrecy is Secrecy.SEALED
            who = f"{self.t.name(judgement.term.debtor)} chooses{' in secret' if sealed else ''}"
            text = f"{who}: {judgement.move_label}."
            yield self.entry(step, "move", text, self._move_basis(judgement))

    def _move_basis(self, judgement: deals.Judgement) -> str:
        """A verdict's account of a move is its mover's word only if the step holds that move."""
        taken, told = self.steps[judgement.move_step], self.steps[judgement.settled].facts
        if self.report.backings[taken.number : taken.number + 1] == ["hidden"]:
            return ""
        verdicts = [fact for fact in told if getattr(fact, "judgement", None) == judgement]
        is_proved = any(self.report.proves(judgement.settled, fact) for fact in verdicts)
        is_held = taken.seat == judgement.term.debtor and isinstance(taken.action, Move)
        is_same = is_held and judgement.move == taken.action
        is_worded = is_same and judgement.move_label == taken.action.label(self.t)  # type: ignore[union-attr]
        return "" if is_proved or is_worded else "server"

    def _words(self, step: int, fact: Fact) -> str:
        """A fact's story, less what the deal's list of terms says already."""
        t = self.t
        match fact:
            case deals.DealMade(implied=False):
                return f"{listed(map(t.name, fact.parties))} have a deal."
            case deals.TermJudged(ended) | deals.TermBroken(ended):
                return f"Term {ended.number} is {ended.verdict}: {ended.why(t)}."
            case deals.VerdictSet() if step in self.index.rulings:
                return f"{fact.story(t)} {self.index.rulings[step].story(t)}"
        return fact.story(t)
