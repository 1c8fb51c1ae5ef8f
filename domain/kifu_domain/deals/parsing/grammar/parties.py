"""Filling in whom clauses are about: "you", the other side of a price, and "the same"."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from kifu_domain import kit
from kifu_domain.deals.parsing.grammar.clause import Clause
from kifu_domain.deals.parsing.grammar.names import PARTNER, YOU, Seats
from kifu_domain.deals.terms import MovePattern
from kifu_domain.deals.vocabulary import move_kinds
from kifu_domain.kit import Refusal, Sight, invalid
from kifu_domain.kit.promises import Phrase

Act = Phrase | MovePattern


class ClauseFault(Exception):
    """A refusal of one clause."""

    def __init__(self, clause: Clause, refusal: Refusal) -> None:
        self.clause, self.refusal = clause, refusal


def seats_in(t: Sight, act: Act) -> list[int]:
    """The seats that a promise, an outcome or a move names."""
    if isinstance(act, MovePattern):
        fields = getattr(move_kinds(t.rules)[act.move], "seat_fields", ())
        return [int(limit.value) for limit in act.limits if limit.field in fields]
    return [getattr(act, field) for field in act.seat_fields]


def with_seats(t: Sight, act: Act, change: Callable[[int], int]) -> Act:
    if isinstance(act, MovePattern):
        fields = getattr(move_kinds(t.rules)[act.move], "seat_fields", ())
        limits = tuple(
            kit.replace(limit, value=change(int(limit.value))) if limit.field in fields else limit
            for limit in act.limits
        )
        return MovePattern(act.move, limits)
    return kit.replace(act, **{field: change(getattr(act, field)) for field in act.seat_fields})


class Parties:
    """The seats of one deal, as its speaker, its address and its clauses give them."""

    def __init__(self, t: Sight, seat: int, addressed: Seats, clauses: list[Clause]) -> None:
        self.t, self.seat, self.addressed, self._clauses = t, seat, addressed, clauses
        bound = [each for each in clauses if not each.is_condition]
        self.named = self._others(seat for each in bound for seat in (*each.subjects, *each.to))
        self._is_spoken_to = any(YOU in (*each.subjects, *each.to) for each in clauses)

    def resolved(self) -> list[Clause]:
        """The clauses with a seat for each subject, and with what each one repeats."""
        clauses = [self._changed(each, self._resolver(each)) for each in self._clauses]
        doers = self._others(s for each in clauses if each.acts for s in each.subjects)
        for at, (said, clause) in enumerate(zip(self._clauses, clauses, strict=True)):
            is_mine = clause.subjects == (self.seat,) and said.to in ((), (YOU,))
            if clause.is_to_each and is_mine and len(doers) > 1:  # "I pay you 1 each"
                clauses[at] = replace(clause, to=doers)
            elif not clause.subjects and clause.is_payment:
                clauses[at] = self._priced(clauses, at)
            elif clause.repeats:
                clauses[at] = self._repeated(clause, clauses[at - 1])
        return clauses

    def you(self, clause: Clause) -> int:
        if len(seats := self.addressed or self.named) == 1:
            return seats[0]
        other = self.t.name(min(seats or self._others(self.t.seats))).lower()
        problem = f'Say who that is: name the seat, or start with "to {other}:".'
        raise ClauseFault(clause, invalid(problem, "D-4"))

    def partner(self, clause: Clause) -> int:
        """The other side of the speaker's bargain."""
        is_named = len(self.named) == 1 and not (self._is_spoken_to and self.addressed)
        return self.named[0] if is_named else self.you(clause)

    def _others(self, seats: Iterable[int]) -> Seats:
        return tuple(dict.fromkeys(seat for seat in seats if seat >= 0 and seat != self.seat))

    def _resolver(self, clause: Clause) -> Callable[[int], int]:
        def resolve(seat: int) -> int:
            if seat == YOU:
                return self.you(clause)
            return self.partner(clause) if seat == PARTNER else seat

        return resolve

    def _changed(self, clause: Clause, change: Callable[[int], int]) -> Clause:
        return replace(
            clause,
            subjects=tuple(dict.fromkeys(map(change, clause.subjects))),
            to=tuple(dict.fromkeys(map(change, clause.to))),
            acts=tuple(with_seats(self.t, act, change) for act in clause.acts),
        )

    def _priced(self, clauses: list[Clause], at: int) -> Clause:
        """A bare sum of coins, which is paid to whoever does what it is the price of."""
        clause = clauses[at]
        is_last = at + 1 == len(clauses) or "for" in clause.links
        other = clauses[at - 1 if is_last else at + 1]
        if other.is_payment and at and not is_last:
            other = clauses[at - 1]
        is_clear = len(other.subjects) == 1 or self.seat not in other.subjects
        if other.is_event or other.is_payment or not other.subjects or not is_clear:
            notes = clause.noting("No payer is named, so the coins are read as yours.")
            return replace(clause, subjects=(self.seat,), notes=notes)
        if other.subjects == (self.seat,):
            return replace(clause, subjects=other.to or (self.partner(clause),), to=other.subjects)
        return replace(clause, subjects=(self.seat,), to=clause.to or other.subjects)

    def _repeated(self, clause: Clause, model: Clause) -> Clause:
        if len(model.subjects) != 1 or len(clause.subjects) != 1:
            raise ClauseFault(clause, invalid("Say what is to be done.", "D-4"))
        one, other = model.subjects[0], clause.subjects[0]
        copy = self._changed(model, lambda seat: {one: other, other: one}.get(seat, seat))
        is_opposite = clause.repeats == "verb" and clause.negated != model.is_refusal
        if is_opposite and (model.is_payment or model.words or not clause.is_condition):
            raise ClauseFault(clause, invalid("Say what is to be done, or not done.", "D-4"))
        note = "The condition is read as the opposite of the words before it."
        return replace(
            clause,
            acts=copy.acts,
            coins=copy.coins,
            words=copy.words,
            to=copy.to,
            negated=copy.negated != is_opposite,
            when=clause.when or copy.when,
            is_literal=is_opposite,
            notes=clause.noting(note if is_opposite else ""),
        )
