"""The audit of one record."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import get_args

from kifu.v1.audit_pb2 import Audit
from kifu_domain import deals
from kifu_domain.deals.term_text import unbound
from kifu_domain.engine.result_text import result_sentence
from kifu_domain.kit import counted, invalid, listed, plain, quoted, suggestion
from kifu_domain.kit.common import PLAYERS, Player
from kifu_replays.audit import answer, table_events
from kifu_replays.audit.budget import budgets
from kifu_replays.audit.deal_index import DealIndex, DealLog
from kifu_replays.audit.evidence import evidence
from kifu_replays.audit.timeline import DealTimeline, Timeline
from kifu_replays.record import Record, RecordError
from kifu_replays.replay import DECODE_ERRORS, Replay
from kifu_replays.tenures import tenures_of
from kifu_replays.verify import Report, verify

VERDICTS: tuple[str, ...] = get_args(deals.Verdict)


def audit(
    record: Record,
    *,
    seat: int | None = None,
    deal: int | None = None,
    verdict: str | None = None,
    viewer: int | None = None,
) -> Audit:
    """Audit what a record shows, or only what it shows to a `viewer`.

    The filters keep the deals that `seat` is party to, one `deal`, and the terms with a `verdict`.
    One that makes no sense raises a `Refusal`.
    """
    return audit_of(record, Replay.open(record, viewer), verify(record), seat, deal, verdict)


def audit_of(
    record: Record,
    replay: Replay,
    report: Report,
    seat: int | None = None,
    deal: int | None = None,
    verdict: str | None = None,
) -> Audit:
    """`audit`, for a record that is already open and verified."""
    secret = record.statement.secret if "seed" in report.checked else b""
    auditor = _Auditor(replay, report, secret, seat, deal, verdict)
    auditor.check_filters()
    try:
        return auditor.audit()
    except DECODE_ERRORS as error:  # facts that name a seat, term or step that there is not
        cause = f" {answer.proof(report)}" if report.failure else ""
        raise RecordError(f"This record's deals make no sense.{cause}") from error


@dataclass
class _Auditor:
    """Builds the audit of a replay, narrowed by the filters `seat`, `deal` and `verdict`."""

    replay: Replay
    report: Report
    secret: bytes
    seat: int | None
    deal: int | None
    verdict: str | None

    def __post_init__(self) -> None:
        self.t = self.replay.table
        self.index, self.tenures = DealIndex(self.replay), tenures_of(self.replay)
        self.timeline = Timeline(self.replay, self.index, self.report)
        self.talk_budget, self.sighting_budget = budgets(self.replay)

    def check_filters(self) -> None:
        seats, known = self.t.seats, [made.deal for made, _ in self.index.made()]
        if self.seat is not None and self.seat not in seats:
            problem = f"There is no seat {self.seat}: they go from 0 to {seats[-1]}."
        elif self.deal is not None and self.deal not in known:
            some = [*map(str, known[:20]), "more"] if len(known) > 20 else map(str, known)
            problem = f"This record shows no deal {self.deal}. "
            problem += f"It shows {listed(some, empty='none')}."
        elif self.verdict is not None and self.verdict not in VERDICTS:
            problem = f"A verdict is {listed(VERDICTS, 'or')}, not {quoted(self.verdict[:40])}."
            problem += suggestion(self.verdict, VERDICTS)
        else:
            return
        raise invalid(problem)

    def audit(self) -> Audit:
        replay, chosen = self.replay, list(self._chosen())
        shown = {made.deal for made, _, _ in chosen}
        unasked = [step for step, ruled in self.index.rulings.items() if not ruled.dispute]
        timelines = self.timeline.of_deals([each[:2] for each in chosen], self.talk_budget)
        return Audit(
            game_id=replay.game_id,
            game=replay.rules.name,
            title=replay.rules.title,
            steps=len(replay),
            answer=map(plain, self._answer(chosen)),
            outcome=plain(result_sentence(self.t)),
            verified=self.report.ok,
            proof=answer.proof(self.report),
            notes=[*answer.notes(replay), *self._filters()],
            parties=self._parties(),
            deals=[self._deal(*each, its) for each, its in zip(chosen, timelines, strict=True)],
            disputes=self._disputes(shown),
            rulings=[] if self._filters() else map(self.timeline.ruling, unasked),
            tenures=map(table_events.tenure_message, self.tenures),
            table_events=[] if self._filters() else table_events.events(replay, self.timeline),
            agreements=[] if self._filters() else table_events.agreements(replay, self.timeline),
            credits=table_events.credit_sentences(replay),
        )

    def _chosen(self) -> Iterator[tuple[deals.DealMade, DealLog, list[int]]]:
        """The deals that pass the filters, each with the numbers of its terms that do."""
        for made, log in self.index.made():
            if self.deal in (None, made.deal) and self.seat in (None, *made.parties):
                every = range(1, len(made.terms) + 1)
                if numbers := [n for n in every if self.verdict in (None, log.verdict(n))]:
                    yield made, log, numbers

    def _filters(self) -> list[str]:
        filters = [] if self.seat is None else [f"the deals of {self.t.name(self.seat)}"]
        filters += [] if self.deal is None else [f"deal {self.deal}"]
        filters += [] if self.verdict is None else [f"terms that are {self.verdict}"]
        return [f"It is narrowed to {listed(filters)}."] if filters else []

    def _answer(self, chosen: list[tuple[deals.DealMade, DealLog, list[int]]]) -> list[str]:
        terms = [(made, log, number) for made, log, numbers in chosen for number in numbers]
        if breaches := sorted(
            filter(None, (answer.breach_sentence(self.t, self.tenures, *term) for term in terms))
        ):
            return [sentence for _, sentence in breaches]
        if not terms:
            none = "No deal fits the filters." if self._filters() else "This record shows no deal."
            return [none]
        verdicts = Counter(log.verdict(number) for _, log, number in terms)
        ends = listed(f"{count} {verdict}" for verdict, count in verdicts.most_common())
        shown = counted(len(chosen), "deal")
        return [f"No promise was broken in the {shown} shown. Terms: {ends}."]

    def _parties(self) -> Iterator[Audit.Party]:
        t, totals = self.t, self.index.totals()
        since = {tenure.seat: tenure.first_step for tenure in self.tenures}  # of its last player
        seats = (s.seat if s.number >= since.get(s.seat, 0) else None for s in self.replay.steps)
        backed = Counter(zip(seats, self.report.backings, strict=False))
        for seat in t.seats:
            player = t[PLAYERS][seat] or Player("")
            yield Audit.Party(
                seat=seat,
                name=plain(t.name(seat)),
                player=player.name,
                key=player.key.hex(),
                signed=backed[seat, "signed"],
                vouched=backed[seat, "vouched"],
                kept=totals[seat, "kept"],
                broken=totals[seat, "broken"],
                excused=totals[seat, "excused"],
            )

    def _deal(
        self, made: deals.DealMade, log: DealLog, numbers: list[int], timeline: DealTimeline
    ) -> Audit.Deal:
        named = {*made.parties, made.secured_by or 0, *unbound(made.terms)}
        named |= {seat for term in made.terms for seat in (term.debtor, term.creditor)}
        named |= {seat for _, paid in log.payments() for seat in (paid.payer, paid.payee)}
        if not named <= set(self.t.seats):
            raise ValueError("A deal names a seat that there is not.")
        return Audit.Deal(
            id=made.deal,
            parties=made.parties,
            private=not made.public,
            secured_by=made.secured_by,
            unbound=[] if made.implied else unbound(made.terms),
            terms=[self._term(made, log, number) for number in numbers],
            timeline=timeline.entries,
            talk_left_out=timeline.left_out,
            payments=[
                Audit.Payment(step=step, payer=paid.payer, payee=paid.payee, coins=paid.coins)
                for step, paid in log.payments()
            ],
        )

    def _term(self, made: deals.DealMade, log: DealLog, number: int) -> Audit.Term:
        term, judgement = made.terms[number - 1], log.judgements.get(number)
        so_far = (deals.Offered, deals.OfferAccepted, deals.DealMade, deals.TermPaid)
        steps = {step for step, fact in log.facts if isinstance(fact, so_far)}
        broken, ruling = number in log.breaches, log.rulings.get(number)
        budget = self.sighting_budget
        return Audit.Term(
            number=number,
            debtor=term.debtor,
            creditor=term.creditor,
            text=plain(deals.describe(self.t, term)),
            verdict=log.verdict(number),
            computed=log.computed(number),
            reason=plain(judgement.why(self.t)) if judgement else "",
            clause=plain(judgement.clause) if judgement else "",
            ruling=self.timeline.ruling(ruling[0]) if ruling else None,
            steps=judgement.steps if judgement else sorted(steps),
            paid=sum(paid.coins for _, paid in log.payments() if paid.number == number),
            evidence=evidence(self.replay, log, number, self.secret, budget) if broken else None,
        )

    def _disputes(self, shown: set[int]) -> Iterator[Audit.Dispute]:
        answers = {ruled.dispute: step for step, ruled in self.index.rulings.items()}
        by_seat_alone = self.deal is None and self.verdict is None
        for number, raised in self.index.disputes.items():
            if raised.deal in shown or (by_seat_alone and self.seat in (None, raised.seat)):
                yield Audit.Dispute(
                    id=number,
                    deal=raised.deal or None,
                    step=raised.step,
                    raised=self.timeline.told(number, raised),
                    rulings=[self.timeline.ruling(answers[number])] if number in answers else [],
                )
