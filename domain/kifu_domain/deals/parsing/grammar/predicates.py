"""What a clause says that its subject does: a promise, an outcome, a move, a payment or words."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from kifu_domain.deals.parsing.grammar import english
from kifu_domain.deals.parsing.grammar.clause import Clause
from kifu_domain.deals.parsing.grammar.moves import MoveReader
from kifu_domain.deals.parsing.grammar.names import PARTNER, YOU, SeatReader, Seats
from kifu_domain.deals.parsing.grammar.phrases import Found, PhraseReader
from kifu_domain.deals.parsing.grammar.templates import Text
from kifu_domain.deals.parsing.grammar.times import TimeReader
from kifu_domain.kit import Sight
from kifu_domain.kit.promises import Phrase

_LATER = frozenset(("owe", "repay", "back", "return", "refund"))


class PredicateReader:
    """A reader that completes a clause from its `end` on, in each way that fits."""

    def __init__(self, t: Sight, seat: int, text: Text) -> None:
        self.t, self.seat, self.text = t, seat, text
        self.seats, self.times = SeatReader(t, seat, text), TimeReader(t, text)
        self.phrases = PhraseReader(t, text, self.seats)
        self.moves = MoveReader(t, text, self.seats)

    def verbs(self, clause: Clause, before: Clause | None) -> list[Clause]:
        """The readings that start with a verb. Of two that are as long, the first is likelier."""
        at, phrases, negated = clause.end, self.phrases, clause.negated
        if at >= len(self.text):
            return []

        def of(found: Iterator[Found], negated: bool = negated) -> list[Clause]:
            ordered = sorted(found, key=lambda each: len(each.phrases))
            return [_with(replace(clause, negated=negated), each) for each in ordered]

        kinds = [*(phrases.outcomes if clause.is_condition else ()), *phrases.promises]
        worded = of(phrases.worded(kinds, at))
        happening = of(phrases.said(phrases.outcomes, "do", at)) if clause.is_condition else []
        refused = list(phrases.said(phrases.promises, "dont", at)) if negated else []
        done = list(phrases.said(phrases.promises, "do", at))
        whole = [
            of((each for each in refused if not each.is_partial), False),
            of(each for each in done if not each.is_partial),
        ]
        partial = of((each for each in refused if each.is_partial), False)
        partial += of(each for each in done if each.is_partial)
        moves = [
            replace(clause, end=end, acts=patterns)
            for end, patterns in self.moves.patterns(at, negated=negated)
        ]
        if clause.is_literal:
            promised = [*worded, *happening, *whole[1], *whole[0]]
        else:
            promised = [*happening, *_noting_rivals(whole[0]), *worded, *_noting_rivals(whole[1])]
        # "I won't fight" is about a move, and "let's not fight" is about each other.
        is_about_moves = clause.is_literal or (negated and len(clause.subjects) < 2)
        others = [*moves, *partial] if is_about_moves else [*partial, *moves]
        if any(one.end == other.end for one in moves for other in partial):
            note = f'"{self.text.source(at, at + 1)}" names nobody: check whom it is about.'
            others = [
                replace(each, notes=each.noting(note)) if negated and each.end == at + 1 else each
                for each in others
            ]
        if negated:
            return [*promised, *others]
        return [*promised, *self._payments(clause, before), *self._claims(clause), *others]

    def words(self, clause: Clause) -> Iterator[Clause]:
        for end, held in self.text.match(english.WORDS, clause.end, self.fill):
            is_marked = self.text.has(end, ("(", "not", "judged", ")"))
            to, when = held.get("to", clause.to), held.get("when", clause.when)
            end += 4 if is_marked else 0
            yield replace(clause, end=end, words=held["quotation"], to=to, when=when)

    def pacts(self, clause: Clause) -> Iterator[Clause]:
        """A truce or the like, which binds all its parties unless it is one seat's alone."""
        for end, held in self.text.match(english.PACT, clause.end, self.fill):
            found, parties = held["pact"], held.get("with", ())
            when = self.times.lasting(held["length"]) if "length" in held else clause.when
            subjects = clause.subjects or (self.seat, YOU)
            if parties:
                own = clause.subjects[:1] or (self.seat,)
                is_between = any(self.text.word(at) == "between" for at in range(found.end, end))
                subjects = parties if is_between else tuple(dict.fromkeys((*own, *parties)))
            elif len(subjects) == 1:
                subjects = (self.seat, PARTNER if subjects == (self.seat,) else subjects[0])
            pact = replace(_with(clause, found), is_reciprocal=True)
            yield replace(pact, end=end, subjects=subjects, when=when)

    def statements(self, clause: Clause) -> Iterator[Clause]:
        """The clauses whose subject is no seat: "Mori is mine", "it will cost you 2"."""
        at, text = clause.end, self.text
        for found in self.phrases.things(english.OWNED, at):
            yield self._left_to(clause, found, found.to)
        for found in self.phrases.things(english.DIBS, at):
            yield self._left_to(clause, found, (self.seat,))
        for found in self.phrases.things(english.OFF_LIMITS, at):
            note = '"Off limits" is read as binding both sides.'
            yield _with(
                replace(clause, subjects=(self.seat, YOU), notes=clause.noting(note)), found
            )
        for end, held in text.match(english.OFFERED, at, self.fill):
            to = held.get("to") or held.get("whose") or (PARTNER,)
            yield replace(clause, end=end, subjects=self.facing(to), to=to, coins=held["amount"])
        for end, held in text.match(english.PRICED, at, self.fill):
            yield replace(clause, end=end, subjects=held["from"], coins=held["amount"])

    def facing(self, seats: Seats) -> Seats:
        """The other side of a bargain from these seats."""
        return (PARTNER,) if self.seat in seats else (self.seat,)

    def amounts(self, at: int) -> list[tuple[int, int]]:
        found = self.text.match(english.AMOUNT, at, self.fill)
        amounts = [(end, held.get("number", 1)) for end, held in found]
        return amounts + [(end, 2) for end, _ in self.text.match(english.COUPLE, at)]

    def fill(self, slot: str, at: int) -> list[tuple[int, Any]]:
        """What the slots of `english` can hold."""
        text = self.text
        match slot:
            case "amount":
                if text.word(at - 1) != "," and self.t.rules.stakes:
                    text.expect(at, "a number of coins")
                return self.amounts(at)
            case "number":
                return [] if (number := text.number(at)) is None else [(at + 1, number)]
            case "quotation":
                return [] if (words := text.quotation(at)) is None else [(at + 1, words)]
            case "when":
                return self.times.times(at)
            case "length":
                found = text.match("{number} round [of]", at, self.fill)
                return [(end, held["number"]) for end, held in found]
            case "pact":
                pacts = self.phrases.said(self.phrases.promises, "pacts", at)
                return [(each.end, each) for each in pacts]
            case "whose":
                return self.seats.whose(at)
            case "to's":
                return self.seats.owners(at)
        return self.seats.seats(at, subject=slot in ("subject", "with"))

    def _payments(self, clause: Clause, before: Clause | None) -> Iterator[Clause]:
        at, text = clause.end, self.text
        for end, held in text.match(english.PAY, at, self.fill):
            to = held.get("to") or held.get("to's") or clause.to
            yield self._paying(replace(clause, end=end, coins=held["amount"], to=to), at)
        if before and before.coins:
            for end, held in text.match(english.REPAY, at, self.fill):
                to = held.get("to", clause.to)
                yield self._paying(replace(clause, end=end, coins=before.coins, to=to), at)
        for end, held in text.match(english.RECEIVE, at, self.fill):
            to = clause.subjects or (YOU,)
            payers = held.get("from") or self.facing(to)
            paid = replace(clause, end=end, coins=held["amount"], subjects=payers, to=to)
            yield self._paying(replace(paid, is_future=True, said_of=to), at)

    def _paying(self, clause: Clause, verb: int) -> Clause:
        said = {form for at in range(verb, clause.end) for form in self.text.forms(at)}
        clause = replace(clause, is_to_each=not said.isdisjoint(("each", "apiece")))
        if len(clause.to) > 1 and not clause.is_to_each:
            clause = replace(clause, notes=clause.noting("Each of them is paid that much."))
        is_timed = self.times.times(clause.end) or clause.when or self.text.word(clause.end) == "if"
        if not said.isdisjoint(_LATER) and not is_timed:
            note = 'No time is named for paying it back: add one, such as "next round".'
            clause = replace(clause, notes=clause.noting(note))
        return clause

    def _claims(self, clause: Clause) -> Iterator[Clause]:
        """A claim such as "you take Hara", which binds the other side to leave it."""
        for found in self.phrases.things(english.HAVE, clause.end):
            owners = clause.subjects or (YOU,)
            claim = replace(self._left_to(clause, found, owners), said_of=owners)
            said = {self.text.word(at) for at in range(clause.start, found.end)}
            if said & {"take", "takes", "grab", "grabs"} and "can" not in said:
                note = (
                    "To take a thing is read as the other side leaving it. Nobody has to take it."
                )
                claim = replace(claim, notes=claim.noting(note))
            if len(owners) == 1:
                yield claim

    def permissions(self, clause: Clause) -> Iterator[Clause]:
        """A permission such as "you can buy it", which binds the other side to leave it, too."""
        if clause.subjects != (self.seat,) or clause.is_condition:
            for found in self.phrases.things(english.MAY_HAVE, clause.end):
                yield self._left_to(clause, found, clause.subjects)

    def _left_to(self, clause: Clause, found: Found, owners: Seats) -> Clause:
        left = _with(clause, found)
        return replace(left, subjects=self.facing(owners), to=owners, is_command=False)


def _noting_rivals(readings: list[Clause]) -> Iterator[Clause]:
    """The readings, each with a note if the same words can also be another promise."""
    for clause in readings:
        others = (each.acts[0] for each in readings if each.end == clause.end)
        rival = next((act for act in others if type(act) is not type(clause.acts[0])), None)
        if isinstance(rival, Phrase):
            words = re.sub("{.*?}", "…", rival.phrases[0])
            note = f'These words could also mean "{words}": say that, if it is what you mean.'
            yield replace(clause, notes=clause.noting(note))
        else:
            yield clause


def _with(clause: Clause, found: Found) -> Clause:
    notes = clause.noting(found.note)
    return replace(clause, end=found.end, acts=found.phrases, to=found.to or clause.to, notes=notes)
