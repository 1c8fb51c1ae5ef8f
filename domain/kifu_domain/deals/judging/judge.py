"""Giving terms their verdicts (D-10 to D-13)."""

from typing import Self

import kifu_domain.deals.revisions as revisions
import kifu_domain.deals.state as state
import kifu_domain.deals.verdicts as verdicts
from kifu_domain.deals.facts import ConditionMet, TermPaid
from kifu_domain.deals.judging.conduct import stated_bearing
from kifu_domain.deals.stakes import coins_of, return_card, transfer_coins
from kifu_domain.deals.state import (
    DEALS,
    MISSED,
    Conduct,
    Deal,
    Progress,
    excusing_step,
    open_deals,
)
from kifu_domain.deals.terms import Term, holds_each_battle, is_within, needs_a_move
from kifu_domain.deals.verdicts import Cause, Judgement, TermBroken, Verdict
from kifu_domain.kit import ROUND, SPECTATOR, Bearing, Scope, Secrecy, Table, replace


class Judge:
    """A context manager that decides one deal's terms, and then writes the deal to the table.

    Whatever is decided in one `with` is shown together, so no breach in it excuses another.
    """

    def __init__(self, t: Table, deal: Deal) -> None:
        self.t, self.deal = t, deal
        self._decided: list[tuple[Judgement, Conduct | None]] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error: type | None, *_: object) -> None:
        if error:
            return
        self._follow_up()
        t, deal = self.t, self.deal
        if any(deal.open_terms()):
            t.set(DEALS, deal.id, deal)
            return
        ends = tuple(progress.verdict for progress in deal.progress)
        breakers = tuple(sorted({seat for seat, _ in deal.breaches}))
        t.drop(DEALS, deal.id)
        t.set(state.PAST_DEALS, deal.id, state.PastDeal(deal.audience, ends, breakers))
        t.tell(verdicts.DealEnded(deal.id, ends), deal.audience)
        if deal.secured_by is not None:
            return_card(t, deal.secured_by)

    def apply_conduct(self, conduct: Conduct) -> None:
        """Judge a term, or its condition, by a move that has been shown."""
        number = conduct.number
        term, progress = self._term(number)
        if progress.verdict != "open":
            return
        required = term.conditions[conduct.part] if conduct.on_condition else term
        raw = Bearing(conduct.bearing)
        if required.promise and conduct.move.secrecy is Secrecy.SEALED:
            sight = self.t.seen_by(conduct.seat)
            raw = required.promise.confirm(sight, conduct.seat, conduct.move, raw)
        bearing = stated_bearing(raw, required)
        if bearing is Bearing.NONE:
            return
        if conduct.on_condition:
            if bearing is not Bearing.MISSES:
                self.decide_part(number, conduct.part, holds=bearing is Bearing.KEEPS)
        elif bearing is Bearing.KEEPS and holds_each_battle(self.t, term):
            self._advance(number, honored="this_battle")
            self.t.drop(MISSED, (self.deal.id, number))
        elif bearing is Bearing.KEEPS:
            self.end(number, "kept", "move", conduct)
        elif 0 < excusing_step(self.t, self.deal, term) < conduct.step:
            self.end(number, "excused", "other_side_broke")
        elif bearing is Bearing.BREAKS:
            self.end(number, "broken", "move", conduct)
        elif progress.honored != "this_battle":
            self.t.set(MISSED, (self.deal.id, number), conduct)

    def decide_part(self, number: int, place: int, *, holds: bool) -> None:
        """Record that one part of a term's condition holds or has failed, if it was undecided."""
        term, progress = self._term(number)
        undecided = dict(self.deal.undecided(number))
        if place not in undecided:
            return
        one_is_enough = term.condition is not None and bool(term.condition.any_of)
        if len(undecided) == 1 or holds == one_is_enough:
            self.decide_condition(number, holds=holds)
        else:
            self._advance(number, parts=(*progress.parts, (place, holds)))

    def decide_condition(self, number: int, *, holds: bool) -> None:
        """Record that a term's condition holds or has failed, unless that was decided before."""
        if not self.deal.undecided(number):
            return
        if not holds:
            self.end(number, "excused", "condition_failed")
        elif self._is_time(number):
            self._make_due(number)
        else:
            self._advance(number, met=True)

    def _is_time(self, number: int) -> bool:
        """Whether a term waits for nothing but its condition, if it has one."""
        term, progress = self._term(number)
        if term.kind != "pay":
            return self.deal.has_begun(number)
        if term.after_battle:
            return progress.battle_over
        return term.due_round <= self.t.value(ROUND) or self.t.over

    def _make_due(self, number: int) -> None:
        self._advance(number, since=self.t.step)
        deal = self.deal
        self.t.tell(ConditionMet(deal.id, number, deal.terms[number - 1]), deal.audience)

    def pay(self, number: int, coins: int, *, collected: bool = False) -> None:
        """Count coins that have just moved towards a term."""
        t, (term, progress) = self.t, self._term(number)
        payment = verdicts.Payment(t.step, number, term.debtor, term.creditor, coins)
        self.deal = deal = replace(self.deal, payments=(*self.deal.payments, payment))
        self._advance(number, paid=progress.paid + coins)
        left = term.coins - progress.paid - coins
        paid = TermPaid(deal.id, number, term.debtor, term.creditor, coins, left, collected)
        t.tell(paid, deal.audience)
        if not left:
            self.end(number, "kept", "paid")

    def close(self, scope: Scope, *, settling: bool = False) -> None:
        """Judge the terms whose scope has ended. A due payment waits until its debtor is asked.

        With `settling`, no move is left in the scope, but its last prompt is yet to come.
        """
        round = self.t.value(ROUND)
        if scope == "battle":
            self._close_battle()
        for number, term, progress in self.deal.open_terms():
            missed, ends = (
                self.t[MISSED][self.deal.id, number],
                self.deal.ends_with(number, scope, round),
            )
            if term.kind == "pay" and progress.due:
                if missed and scope in ("round", "game") and not settling:
                    self.end(number, "broken", "unpaid", missed)
            elif settling and term.kind == "words":
                continue
            elif ends and (
                progress.due or (term.kind != "pay" and not self.deal.has_begun(number))
            ):
                self._conclude(number, missed)
            elif not progress.due:
                self._close_conditions(number, scope, ends=ends)
        for number, term, _ in self.deal.open_terms():
            if self.deal.ends_with(number, scope, round):
                self._follow_up()
                if term.binds_moves or not settling:
                    self._close_waiting(number, scope)

    def _close_conditions(self, number: int, scope: Scope, *, ends: bool) -> None:
        """Decide the parts of a condition whose time is up. With `ends`, the term's own is."""
        if ends and self.deal.terms[number - 1].after_battle:
            self._advance(number, battle_over=True)
        for place, part in self.deal.undecided(number):
            if not part.kept and (is_within(part.scope, scope) if part.scope else ends):
                has_run = bool(part.scope) or self.deal.has_begun(number)
                self.decide_part(number, place, holds=has_run and not needs_a_move(part))

    def _close_battle(self) -> None:
        """Judge, for the battle that has ended, the terms that hold in every battle."""
        t = self.t
        for number, term, progress in self.deal.open_terms():
            if not (term.promise and holds_each_battle(t, term)):
                continue
            if missed := t[MISSED][self.deal.id, number]:
                t.drop(MISSED, (self.deal.id, number))
                sight = t.seen_by(term.debtor)
                bearing = term.promise.confirm(sight, term.debtor, missed.move, Bearing.MISSES)
                if bearing is Bearing.MISSES:
                    self.end(number, "broken", "move", missed)
            elif progress.honored:
                self._advance(number, honored="earlier")

    def _conclude(self, number: int, missed: Conduct | None) -> None:
        """Give the verdict on words, or on a term about moves, whose time is up."""
        term, progress = self._term(number)
        if term.kind == "words":
            self.end(number, "unjudged", "scope_ended")
        elif missed:
            self.end(number, "broken", "scope_ended", missed)
        elif progress.honored:
            self.end(number, "kept", "scope_ended")
        elif (
            not progress.due
            or needs_a_move(term)
            or (term.condition and progress.since == self.t.step)
        ):
            self.end(number, "excused", "no_chance")
        else:
            self.end(number, "kept", "scope_ended")

    def _close_waiting(self, number: int, scope: Scope) -> None:
        """Excuse a term whose condition held too late or not at all, unless it can yet be paid."""
        term, progress = self._term(number)
        outlives = term.kind == "pay" and scope != "game"
        if progress.due:
            if term.kind == "pay" and not outlives and judged_before_paying(self.t):
                self.end(number, "broken", "unpaid")
            elif not outlives:
                self.end(number, "excused", "no_chance")
        else:
            on_payments = all(self.deal.terms[each - 1].kind == "pay" for each in term.awaited)
            if not (outlives and (on_payments or self.t.follows(revisions.REWARD_WAITS))):
                self.decide_condition(number, holds=False)

    def end(
        self, number: int, verdict: Verdict, cause: Cause, conduct: Conduct | None = None
    ) -> None:
        """Give a term its verdict."""
        t, deal, term = self.t, self.deal, self.deal.terms[number - 1]
        move = conduct.move if conduct else None
        if move and move.secrecy is Secrecy.PRIVATE and term.kind != "pay":
            move = None
        judgement = Judgement(
            deal.id,
            number,
            term,
            verdict,
            cause,
            self._clause(cause),
            deal.accepted,
            deal.payments,
            t.step,
            move,
            conduct.label if conduct else "",
            conduct.step if conduct else 0,
            excusing_step(t, deal, term) if cause == "other_side_broke" else 0,
        )
        self._decided.append((judgement, conduct))
        self._advance(number, verdict=verdict)
        t.drop(MISSED, (deal.id, number))
        if verdict == "broken":
            self.deal = replace(self.deal, breaches=(*deal.breaches, (term.debtor, t.step)))

    def _clause(self, cause: Cause) -> str:
        rules = self.t.rules.stakes
        if rules and cause == "betrayal_card":
            return rules.betraying_clause
        return {"shortfall": "D-8", "unpaid": "D-7"}.get(cause, "D-10")

    def _term(self, number: int) -> tuple[Term, Progress]:
        return self.deal.terms[number - 1], self.deal.progress[number - 1]

    def _advance(self, number: int, **changes: object) -> None:
        progress = list(self.deal.progress)
        progress[number - 1] = replace(progress[number - 1], **changes)
        self.deal = replace(self.deal, progress=tuple(progress))

    def _follow_up(self) -> None:
        """Tell the verdicts, and draw what follows from them, one thing at a time."""
        self._announce()
        while any(self._follow(*each) for each in self.deal.open_terms()):
            self._announce()

    def _follow(self, number: int, term: Term, progress: Progress) -> bool:
        """Take one open term a step further, if anything calls for that."""
        deal, undecided = self.deal, self.deal.undecided(number)
        ended = [(at, self._stands_as(part.kept)) for at, part in undecided if part.kept]
        failed = [at for at, verdict in ended if verdict not in ("open", "kept")]
        held = [at for at, verdict in ended if verdict == "kept"]
        excused = term.kind != "words" and excusing_step(self.t, deal, term)
        if failed:
            self.decide_part(number, failed[0], holds=False)
        elif excused and not self._has_chosen(number):
            self.end(number, "excused", "other_side_broke")
        elif held:
            self.decide_part(number, held[0], holds=True)
        elif not (progress.due or undecided) and self._is_time(number):
            self._make_due(number)
        elif term.kind == "pay" and progress.due and deal.secured_by is not None:
            self._collect(number, term)
        else:
            return False
        return True

    def _stands_as(self, number: int) -> Verdict:
        """A term's verdict, as it counts for the conditions that wait for it."""
        verdict = self.deal.progress[number - 1].verdict
        is_waived = verdict == "released" and self.t.follows(revisions.RELEASE_EXCUSES_NOTHING)
        return "kept" if is_waived else verdict

    def _has_chosen(self, number: int) -> bool:
        """Whether a term's debtor has made a choice that is still to be judged (D-13)."""
        t, deal = self.t, self.deal
        secret = t[state.SECRET_CONDUCT][deal.terms[number - 1].debtor]
        return (deal.id, number) in t[MISSED] or any(
            (each.deal, each.number, each.on_condition) == (deal.id, number, False)
            for each in secret
        )

    def _collect(self, number: int, term: Term) -> None:
        left = term.coins - self.deal.progress[number - 1].paid
        coins = min(left, coins_of(self.t, term.debtor))
        if coins:
            transfer_coins(self.t, term.debtor, term.creditor, coins)
            self.pay(number, coins, collected=True)
        if coins < left:
            self.end(number, "broken", "shortfall")

    def _announce(self) -> None:
        t, deal = self.t, self.deal
        for judgement, conduct in self._decided:
            if judgement.verdict != "broken":
                t.tell(verdicts.TermJudged(judgement), deal.audience)
                continue
            t.tell(self._breach(judgement, conduct), deal.audience)
            if conduct and conduct.ways:
                t.tell(conduct.ways, deal.audience if conduct.open_ways else (conduct.seat,))
        self._decided.clear()

    def _breach(self, judgement: Judgement, conduct: Conduct | None) -> TermBroken:
        deal, debtor = self.deal, judgement.term.debtor
        chosen = conduct.step if conduct else self.t.step
        numbered = enumerate(zip(deal.terms, deal.progress, strict=True), 1)
        return TermBroken(
            judgement,
            by=conduct.by if conduct else "",
            coins_received=sum(each.coins for each in deal.payments if each.payee == debtor),
            terms_received=tuple(
                number
                for number, (term, progress) in numbered
                if term.creditor == debtor and progress.verdict == "kept"
            ),
            betrayal_card=judgement.cause == "betrayal_card",
            secured=deal.secured_by is not None,
            mutual=any(seat != debtor and step >= chosen for seat, step in deal.breaches),
            coins_held=conduct.coins_held if conduct else 0,
        )


def judged_before_paying(t: Table) -> bool:
    """Whether a round's promises end before its last prompt, and every debt is asked for (D-7)."""
    return t.follows(revisions.JUDGED_BEFORE_PAYING)


def after_step(t: Table) -> None:
    """Judge the moves that have been shown, and the outcomes that have been told."""
    noted, t.noted = t.noted, []
    for deal in open_deals(t):
        shown = [conduct for conduct in noted if conduct.deal == deal.id]
        outcomes = _outcomes(t, deal)
        if shown or outcomes:
            with Judge(t, deal) as judge:
                for conduct in shown:
                    judge.apply_conduct(conduct)
                for number, place, holds in outcomes:
                    judge.decide_part(number, place, holds=holds)


def _outcomes(t: Table, deal: Deal) -> list[tuple[int, int, bool]]:
    """The parts of conditions that name an outcome which this step has told everyone of."""
    found: list[tuple[int, int, bool]] = []
    if not any(term.condition for term in deal.terms):
        return found
    starts = {each.number: each.facts for each in deal.starts if each.step == t.step}
    for number, _, _ in deal.open_terms():
        for place, part in deal.watched(number):
            if outcome := part.outcome:
                sight, public = t.seen_by(SPECTATOR), [fact for fact, to in t.told if to is None]
                first = 0 if part.scope else starts.get(number, 0)
                if any(outcome.happened(sight, part.seat, fact) for fact in public[first:]):
                    found.append((number, place, not part.negated))
    return found
