"""Turning clauses into terms: who is owed each, what waits for what, and for how long."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from kifu_domain import kit
from kifu_domain.deals.judging.prospects import is_idle
from kifu_domain.deals.limits import MAX_TERMS
from kifu_domain.deals.offers.validate import validate_term
from kifu_domain.deals.parsing.grammar.clause import Clause
from kifu_domain.deals.parsing.grammar.names import ANYONE, CREDITOR, Seats
from kifu_domain.deals.parsing.grammar.parties import (
    Act,
    ClauseFault,
    Parties,
    seats_in,
    with_seats,
)
from kifu_domain.deals.state import can_deal, open_or_wider, under_way
from kifu_domain.deals.term_text import scope_text
from kifu_domain.deals.terms import Condition, MovePattern, Term
from kifu_domain.kit import ROUND, Outcome, Promise, Reason, Refusal, Sight, invalid, listed


class Assembler:
    """A builder of one offer's terms. `terms` holds those made so far, if a clause is refused."""

    def __init__(self, t: Sight, seat: int, addressed: Seats, clauses: list[Clause]) -> None:
        self.t, self.seat = t, seat
        self.parties = Parties(t, seat, addressed, clauses)
        self.terms: list[Term] = []
        self.notes: list[str] = []
        self._clauses: list[Clause] = []
        self._typed: list[int] = []  # the numbers of the terms that were typed as terms
        self._made: dict[int, list[int]] = {}  # those of each clause, by its start

    def build(self) -> None:
        self._clauses = _with_leading_times(self.parties.resolved())
        self.notes += [note for each in self._clauses for note in each.notes]
        self.notes += [each.when.note for each in self._clauses if each.when and each.when.note]
        for clause, conditions in self._with_conditions():
            try:
                self._add(clause, conditions)
            except Refusal as refusal:
                last = max(each.end for each in (clause, *conditions))
                raise ClauseFault(replace(clause, end=last), refusal) from None
        self._note_uneven_scopes()

    def _with_conditions(self) -> list[tuple[Clause, list[Clause]]]:
        """Each clause that is a term, with the conditions that come before or after it."""
        clauses, at = self._clauses, 0
        found: list[tuple[Clause, list[Clause]]] = []
        leading: list[Clause] = []
        while at < len(clauses):
            clause = clauses[at]
            if not clause.is_condition:
                is_first = bool(leading) and clauses[at - 1] is leading[-1]
                leading = leading if is_first or clause.links == {"and"} else []
                found.append((clause, list(leading)))
                at += 1
                continue
            end = at + 1
            while clauses[end:] and clauses[end].is_condition and not _opens(clauses[end]):
                end += 1
            run, following = clauses[at:end], clauses[end] if clauses[end:] else None
            if following and not following.is_condition and (not found or _leads(run, following)):
                leading = run
            elif found:
                self._attach(run, found)
                leading = []
            else:
                raise ClauseFault(clause, invalid("Say what is promised if that happens.", "D-4"))
            at = end
        return found

    def _attach(self, run: list[Clause], found: list[tuple[Clause, list[Clause]]]) -> None:
        """Give conditions to the term before them, and a bargain to all that shares its subject."""
        at = len(found) - 1
        found[at][1].extend(run)
        while at and found[at][0].shares_subject and not found[at - 1][1]:
            if any(each.is_event for each in run):
                self.notes.append("The condition is read as part of the last term before it alone.")
                return
            at -= 1
            found[at][1].extend(run)

    def _add(self, clause: Clause, conditions: list[Clause]) -> None:
        is_any = any("or" in each.links and not _is_nor(each) for each in conditions)
        if is_any and any("and" in each.links and not _opens(each) for each in conditions):
            raise invalid('A term joins its conditions all by "and" or all by "or".', "D-4")
        bound = [each for each in conditions if not is_any and self._binds(each, clause)]
        awaited = [number for each in bound for number in self._bind(each, clause)]
        if clause.is_payment and not conditions:
            awaited = self._asked_for(clause)
        free = [each for each in conditions if each not in bound]
        span = self._span(clause, conditions, free)
        is_later = any(span.get(field) for field in ("first_round", "next_battle", "region"))
        waits = not clause.is_now if clause.is_payment else is_later
        parts = [Condition(kept=n) for n in awaited if waits and self._can_wait(clause, n)]
        parts += [part for each in free for part in self._conditions(each, clause, span, is_later)]
        numbers = []
        is_restated = bool(clause.acts and clause.links) and "stop" not in clause.links
        for term in self._terms(clause, bound):
            # Where several are paid, none waits for what another of them does.
            others = set(clause.to) - {term.creditor}
            own = [p for p in parts if p.kept not in awaited or self._debtor(p.kept) not in others]
            term = kit.replace(term, condition=_joined(own, is_any), **span)
            numbers.append(self._append(term, is_implied=is_restated))
        self._typed += numbers
        self._made[clause.start] = numbers

    def _debtor(self, number: int) -> int:
        return self.terms[number - 1].debtor

    def _binds(self, condition: Clause, clause: Clause) -> bool:
        """Whether a condition is the other side of a bargain, and so is a promise too."""
        if condition.is_payment:
            return True
        if condition.is_event or condition.is_literal or condition.words is not None:
            return False
        if set(condition.subjects) <= set(clause.subjects):
            return False
        if self._is_against(condition, clause.subjects):
            return False
        if self._is_against(clause, condition.subjects):  # a threat
            return False
        promises = [act for act in condition.acts if isinstance(act, Promise)]
        if condition.negated and any(not act.needs_a_move for act in promises):
            return False
        named = {seat for act in clause.acts for seat in seats_in(self.t, act)}
        parties = {self.seat, *self.parties.addressed, *self.parties.named, *clause.to, *named}
        is_only_other = len(parties - {CREDITOR}) == 1
        return is_only_other or set(condition.subjects) <= parties

    def _is_against(self, clause: Clause, seats: Seats) -> bool:
        hostile = [act for act in clause.acts if isinstance(act, Promise) and act.hostile]
        targets = {seat for act in hostile for seat in seats_in(self.t, act)}
        return not clause.negated and not targets.isdisjoint((*seats, CREDITOR))

    def _bind(self, condition: Clause, clause: Clause) -> list[int]:
        """The numbers of the terms that a condition stands for."""
        if condition.start not in self._made:
            is_mine = self.seat in condition.subjects and self.seat not in clause.subjects
            owed = replace(condition, to=condition.to or (clause.subjects if is_mine else ()))
            span, count = self._span(replace(owed, bracket=None), [], []), len(self.terms)
            self._made[condition.start] = [
                self._append(kit.replace(term, **span), is_implied=True)
                for term in self._terms(owed, [])
            ]
            if len(self.terms) > count and not condition.is_payment:
                names = listed(map(self.t.name, condition.subjects))
                self.notes.append(f"The condition is read as a promise, so it binds {names} too.")
        return self._made[condition.start]

    def _asked_for(self, payment: Clause) -> list[int]:
        """The terms that a payment rewards, as in "withdraw and I'll pay you 2"."""
        numbers: list[int] = []
        later = payment
        for clause in reversed(self._clauses[: self._clauses.index(payment)]):
            if later.shares_subject and clause.subjects == payment.subjects:
                later = clause
                continue
            is_payees = not set(clause.subjects) & set(payment.subjects)
            is_payees = is_payees and set(payment.to) <= set(clause.subjects)
            is_asked = clause.is_command or (payment.is_future and "stop" not in later.links)
            if "for" in later.links or not (is_payees and is_asked and clause.acts):
                break
            numbers, later = self._made.get(clause.start, []) + numbers, clause
        return numbers

    def _can_wait(self, clause: Clause, number: int) -> bool:
        """Whether a term can wait for another to be kept, and still have time to be kept itself."""
        awaited = self.terms[number - 1]
        if clause.is_payment:
            return awaited.binds_moves
        return awaited.binds_moves and awaited.scope == "battle" and not awaited.starts_later

    def _span(self, clause: Clause, conditions: list[Clause], free: list[Clause]) -> dict[str, Any]:
        """The fields that say when a clause's terms run and fall due."""
        when, span = clause.when, dict[str, Any]()
        if when and clause.is_payment and when.due_round:
            span["due_round"] = when.due_round
        elif when:
            span |= when.span
            if clause.is_payment and "last_round" in span and not conditions:
                raise invalid('Say when it is paid, such as "now" or "next round".', "D-7")
        if bracket := next((each.bracket for each in (clause, *conditions) if each.bracket), None):
            kept = {name: span[name] for name in ("due_round", "after_battle") if name in span}
            return kept | bracket.span
        if not span.keys() - {"due_round", "after_battle"}:
            times = [each.when.span for each in free if each.when and not each.is_literal]
            span |= times[-1] if times else {}
        return span

    def _conditions(
        self, condition: Clause, clause: Clause, span: dict[str, Any], is_later: bool
    ) -> Iterator[Condition]:
        if condition.kept is not None:
            typed, number = self._typed, condition.kept or len(self._typed)
            yield Condition(kept=typed[number - 1] if 0 < number <= len(typed) else number or -1)
            return
        if not condition.acts:
            raise invalid("A condition is about a move or an outcome.", "D-4")
        own, scope = condition.when.span if condition.when else {}, ""
        if own and (condition.is_literal or not own.items() <= span.items()):
            if own.keys() != {"scope"}:
                raise invalid("A condition runs with its term, or in a scope under way.", "D-4")
            scope = own["scope"]
        elif is_later and not own and not condition.is_literal:
            scope = "battle" if under_way(self.t, "battle") else open_or_wider(self.t, "round")
            self.notes.append(f"The condition is read as being about this {scope}.")
        for seat in condition.subjects:
            facing = [each for each in (*clause.subjects, self.seat) if each != seat]
            for act in condition.acts:
                other = facing[0] if facing else None
                for each in self._about(act, seat, other, condition):
                    field = "outcome" if isinstance(each, Outcome) else _field_of(each)
                    fields: dict[str, Any] = {field: each, "scope": scope}
                    yield Condition(seat=seat, negated=condition.negated, **fields)

    def _terms(self, clause: Clause, bound: list[Clause]) -> Iterator[Term]:
        for debtor in clause.subjects:
            if clause.coins is not None:
                for creditor in self._creditors(clause, debtor, None, bound):
                    yield Term(debtor, creditor, "pay", clause.coins)
            elif clause.words is not None:
                for creditor in self._creditors(clause, debtor, None, bound):
                    yield Term(debtor, creditor, "words", words=clause.words)
            for act in clause.acts:
                for creditor in self._creditors(clause, debtor, act, bound):
                    for each in self._about(act, debtor, creditor, clause):
                        what: dict[str, Any] = {_field_of(each): each}
                        yield Term(
                            debtor, creditor, "will_not" if clause.negated else "will", **what
                        )

    def _about(self, act: Act, seat: int, other: int | None, clause: Clause) -> list[Act]:
        """An act with a seat for "each other" or for none, and once for each seat of "anyone"."""
        named = seats_in(self.t, act)
        if ANYONE in named:
            rivals = [each for each in self.t.around(seat)[1:] if can_deal(self.t, each)]
        elif CREDITOR in named:
            rivals = [self.parties.partner(clause) if other is None else other]
        else:
            return [act]

        def about(rival: int) -> Act:
            return with_seats(self.t, act, lambda each: rival if each < 0 else each)

        return [about(rival) for rival in rivals]

    def _creditors(
        self, clause: Clause, debtor: int, act: Act | None, bound: list[Clause]
    ) -> Seats:
        fellows = tuple(seat for seat in clause.subjects if seat != debtor)
        named = seats_in(self.t, act) if act else []
        if ANYONE in clause.to:
            return tuple(seat for seat in self.t.around(debtor)[1:] if can_deal(self.t, seat))
        if clause.to and CREDITOR not in clause.to:
            return clause.to
        is_mutual = CREDITOR in (*named, *clause.to)
        if fellows and (debtor == self.seat or (is_mutual and self._is_among(clause))):
            return fellows
        if debtor != self.seat:
            return (self.seat,)
        sellers = [seat for each in bound for seat in each.subjects if seat != debtor]
        parties = {*self.parties.addressed, *self.parties.named, *sellers}
        is_friendly = not (isinstance(act, Promise) and act.hostile) or clause.negated
        favoured = [seat for seat in named if is_friendly and seat >= 0 and seat != debtor]
        if favoured and (favoured[0] in parties or not parties):
            return (favoured[0],)
        if sellers:
            return tuple(dict.fromkeys(sellers))
        if not parties:
            watched = {s for c in self._clauses if c.is_condition for s in c.subjects} - {debtor}
            if len(watched) == 1:
                return tuple(watched)
        try:
            return (self.parties.partner(clause),)
        except ClauseFault:
            other = self.t.name(min(parties or set(self.t.seats) - {debtor})).lower()
            raise invalid(f'Say whom it is owed: add "to {other}".', "D-4") from None

    def _is_among(self, clause: Clause) -> bool:
        """Whether a clause for several seats is about what they do for each other."""
        return self.seat in clause.subjects or clause.is_reciprocal

    def _append(self, term: Term, *, is_implied: bool) -> int:
        is_open_ended = term.pattern and not (term.scope or term.last_round or term.starts_later)
        term = validate_term(self.t, term, self.terms)
        if is_implied and term in self.terms:
            return self.terms.index(term) + 1
        if len(self.terms) == MAX_TERMS:
            raise Refusal(f"An offer has 1 to {MAX_TERMS} terms.", "D-2", Reason.LIMIT)
        self.terms.append(self._widened(term) if is_open_ended else term)
        return len(self.terms)

    def _widened(self, term: Term) -> Term:
        """A term about a move that cannot come in its usual scope, in the first where it can."""
        if not under_way(self.t, "round") or not is_idle(self.t, term, has_begun=True):
            return term
        now = self.t.value(ROUND)
        for last in range(now, min(now + 1, self.t.rules.last_round(self.t) or now + 1) + 1):
            wider = kit.replace(term, scope="round", last_round=last)
            if not is_idle(self.t, wider, has_begun=True):
                self.notes.append(
                    f"Term {len(self.terms) + 1} could not apply {scope_text(self.t, term)}, "
                    f"so it runs {scope_text(self.t, wider)}."
                )
                return wider
        return term

    def _note_uneven_scopes(self) -> None:
        """Point out a term with no time beside a like one with a time, which may be for both."""
        made = [
            (clause, number, self.terms[number - 1])
            for clause in self._clauses
            for number in self._made.get(clause.start, ())
            if clause.acts and not clause.is_literal
        ]
        for clause, number, term in made:
            when = scope_text(self.t, term)
            if clause.when is None and any(
                other.when
                and scope_text(self.t, its) != when
                and (type(its.promise) is type(term.promise) or its.debtor == term.debtor)
                for other, _, its in made
            ):
                self.notes.append(f"Term {number} names no time of its own, so it runs {when}.")


def _joined(parts: list[Condition], is_any: bool) -> Condition | None:
    if len(parts) < 2:
        return parts[0] if parts else None
    return Condition(any_of=tuple(parts)) if is_any else Condition(all_of=tuple(parts))


def _field_of(act: Act) -> str:
    return "pattern" if isinstance(act, MovePattern) else "promise"


def _opens(condition: Clause) -> bool:
    return not condition.links.isdisjoint(("if", "unless"))


def _is_nor(condition: Clause) -> bool:
    """Whether its "or" is under a "not", as in "if you don't attack me or buy it"."""
    return condition.shares_subject and condition.is_refusal


def _leads(run: list[Clause], following: Clause) -> bool:
    """Whether conditions between two terms belong to the second."""
    if following.is_literal or not following.links <= {"comma", "then"}:
        return False
    return bool(run[0].links - {"if", "unless"}) or following.links != {"comma"}


def _with_leading_times(clauses: list[Clause]) -> list[Clause]:
    """The clauses, with a time that opens a sentence given to all of its promises."""
    done, shared = [], None
    for clause in clauses:
        if "stop" in clause.links or clause.has_leading_time:
            shared = clause.when if clause.has_leading_time else None
        is_open = clause.when is None and clause.acts and not clause.is_event
        done.append(replace(clause, when=shared) if is_open else clause)
    return done
