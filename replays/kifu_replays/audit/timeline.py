"""What happened around a deal, step by step, and whose word each step rests on (D-11, D-22)."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from operator import attrgetter

from kifu.v1.audit_pb2 import Audit
from kifu_domain import deals
from kifu_domain.kit import Fact, Secrecy, listed, plain
from kifu_replays.audit.deal_index import DealIndex, DealLog, LoggedFact
from kifu_replays.record.chain import utc
from kifu_replays.replay import Replay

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


class Timeline:
    """Builds the timeline entries of one record's audit."""

    def __init__(self, replay: Replay, index: DealIndex, backings: Sequence[str]) -> None:
        self.steps, self.t = replay.steps, replay.table
        self.index, self.backings = index, backings

    def entry(self, step: int, kind: str, text: str) -> Audit.Entry:
        taken = self.steps[step]
        return Audit.Entry(
            step=step,
            time=utc(taken.time_ms),
            by=taken.by,
            seat=taken.seat,
            backing=self.backings[step] if step < len(self.backings) else "unproven",
            kind=kind,
            text=plain(text),
        )

    def told(self, step: int, fact: Fact) -> Audit.Entry:
        return self.entry(step, _KINDS.get(type(fact), "verdict"), self._words(step, fact))

    def ruling(self, step: int) -> Audit.Entry:
        """A ruling, with the verdict that it set if this record shows that."""
        facts = self.steps[step].facts
        setting = next((fact for fact in facts if isinstance(fact, deals.VerdictSet)), None)
        return self.told(step, setting or self.index.rulings[step])

    def of(self, made: deals.DealMade, log: DealLog) -> list[Audit.Entry]:
        """A deal's story, from the first offer that led to it."""
        facts = [logged for each in reversed([*self._offers(made.deal)]) for logged in each.facts]
        last = len(self.steps) if log.ended is None else log.ended + TALK_MARGIN
        unattached = self._unattached(set(made.parties), facts[0].step - TALK_MARGIN, last)
        entries = [*self._moves(log), *(self.told(*logged) for logged in [*unattached, *facts])]
        return sorted(entries, key=_STEP)

    def _offers(self, deal: int) -> Iterator[DealLog]:
        logs = self.index.logs
        while deal in logs:
            yield logs[deal]
            deal = logs[deal].counters if logs[deal].counters < deal else -1

    def _unattached(self, parties: set[int], first: int, last: int) -> Iterator[LoggedFact]:
        unattached = self.index.unattached
        start = bisect_left(unattached, first, key=_STEP)
        end = bisect_right(unattached, last, key=_STEP)
        for logged in unattached[start:end]:
            match logged.fact:
                case deals.Said(seat, to) if seat in parties and (not to or parties & set(to)):
                    yield logged
                case deals.CoinsPaid(payer, payee) if {payer, payee} <= parties:
                    yield logged

    def _moves(self, log: DealLog) -> Iterator[Audit.Entry]:
        """The moves that settled terms, as their verdicts tell them, which is once shown (D-14)."""
        by_step = {each.move_step: each for each in log.judgements.values() if each.move_step}
        for step, judgement in by_step.items():
            sealed = judgement.move and judgement.move.secrecy is Secrecy.SEALED
            who = f"{self.t.name(judgement.term.debtor)} chooses{' in secret' if sealed else ''}"
            yield self.entry(step, "move", f"{who}: {judgement.move_label}.")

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
