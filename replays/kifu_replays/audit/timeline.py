"""What happened around a deal, step by step, and whose word each step rests on (D-11, D-22)."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence

from kifu.v1.audit_pb2 import Audit
from kifu_domain import deals
from kifu_domain.kit import Fact, Secrecy, listed, plain
from kifu_replays.audit.deal_index import Case, DealIndex, Note
from kifu_replays.record.chain import utc
from kifu_replays.replay import Replay

# Talk belongs to a deal from this many steps before its first offer until as many after its end.
TALK_MARGIN = 8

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
    """Makes the entries of one record."""

    def __init__(self, replay: Replay, docket: DealIndex, backings: Sequence[str]) -> None:
        self.steps, self.t = replay.steps, replay.table
        self.docket, self.backings = docket, backings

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
        return self.told(step, setting or self.docket.rulings[step])

    def of(self, made: deals.DealMade, case: Case) -> list[Audit.Entry]:
        """A deal's story, from the first offer that led to it."""
        notes = [note for each in reversed([*self._offers(made.deal)]) for note in each.notes]
        last = len(self.steps) if case.ended is None else case.ended + TALK_MARGIN
        asides = self._asides(set(made.parties), notes[0].step - TALK_MARGIN, last)
        entries = [*self._moves(case), *(self.told(*note) for note in [*asides, *notes])]
        return sorted(entries, key=lambda entry: entry.step)

    def _offers(self, deal: int) -> Iterator[Case]:
        cases = self.docket.cases
        while deal in cases:
            yield cases[deal]
            deal = cases[deal].counters if cases[deal].counters < deal else -1

    def _asides(self, parties: set[int], first: int, last: int) -> Iterator[Note]:
        asides = self.docket.asides
        start, end = bisect_left(asides, first, key=_step), bisect_right(asides, last, key=_step)
        for note in asides[start:end]:
            match note.fact:
                case deals.Said(seat, to) if seat in parties and (not to or parties & set(to)):
                    yield note
                case deals.CoinsPaid(payer, payee) if {payer, payee} <= parties:
                    yield note

    def _moves(self, case: Case) -> Iterator[Audit.Entry]:
        """The moves that settled terms, as their verdicts tell them, which is once shown (D-14)."""
        by_step = {each.move_step: each for each in case.judgements.values() if each.move_step}
        for step, judgement in by_step.items():
            sealed = judgement.move and judgement.move.secrecy is Secrecy.SEALED
            who = f"{self.t.name(judgement.term.debtor)} chooses{' in secret' * bool(sealed)}"
            yield self.entry(step, "move", f"{who}: {judgement.move_label}.")

    def _words(self, step: int, fact: Fact) -> str:
        """A fact's story, less what the deal's list of terms says already."""
        t = self.t
        match fact:
            case deals.DealMade(implied=False):
                return f"{listed(map(t.name, fact.parties))} have a deal."
            case deals.TermJudged(ended) | deals.TermBroken(ended):
                return f"Term {ended.number} is {ended.verdict}: {ended.why(t)}."
            case deals.VerdictSet() if step in self.docket.rulings:
                return f"{fact.story(t)} {self.docket.rulings[step].story(t)}"
        return fact.story(t)


def _step(note: Note) -> int:
    return note.step
