"""A deal as a player types it: `I pay red 3; red withdraws`. docs/deals.md has the grammar."""

from collections.abc import Callable
from typing import NamedTuple

from kifu_domain.deals.drafting import drafted, drafted_term
from kifu_domain.deals.lexicon import outcome_kinds, promise_kinds
from kifu_domain.deals.limits import MAX_TERMS, MAX_TYPED, check_text, invalid
from kifu_domain.deals.offers import Offer, open_offer
from kifu_domain.deals.phrases import PhraseReader
from kifu_domain.deals.terms import Condition, MovePattern, Term, TermKind
from kifu_domain.deals.words import Words
from kifu_domain.kit import (
    SPECTATOR,
    Action,
    Outcome,
    Promise,
    Refusal,
    Scope,
    Seats,
    Sight,
    Table,
    listed,
    replace,
)
from kifu_domain.kit.secrecy import mask

_UNNAMED = -1
_WILL = ("will", "do", "does", "promise to", "promises to")
_WILL_NOT = ("will not", "won't", "do not", "does not", "don't", "doesn't", "never", "will never")
# Whether each one negates.
_AUXILIARIES = dict.fromkeys(_WILL, False) | dict.fromkeys(
    (*_WILL_NOT, "promise not to", "promises not to"), True
)
_SCOPES: dict[str, Scope] = {
    **{f"{lead}this battle": "battle" for lead in ("", "in ", "for ")},
    **{f"{lead}this turn": "turn" for lead in ("", "in ", "for ")},
    **{f"{lead}this round": "round" for lead in ("", "in ", "for ")},
    **dict.fromkeys(("this game", "for the game", "all game"), "game"),
}


class Propose(Action, frozen=True):
    """Offer a deal in its typed form."""

    text: str
    counters: int = 0

    def audience(self, t: Sight, seat: int) -> Seats:
        return parse_deal(t, seat, self.text, self.counters).audience(t, seat)

    def perform(self, t: Table, seat: int) -> None:
        parse_deal(t.seen_by(seat), seat, self.text, self.counters).perform(t, seat)


def parse_deal(t: Sight, seat: int, text: str, counters: int = 0) -> Offer:
    """The offer that a seat has typed, or a `Misread` that points at the words at fault."""
    check_text(text, "A typed deal", "D-2", MAX_TYPED)
    parties = open_offer(t, seat, counters).parties if counters else ()
    others = [other for other in parties if other != seat]
    return replace(_Reader(mask(t, SPECTATOR), seat, text, others).offer(), counters=counters)


class _Deed(NamedTuple):
    negated: bool
    promise: Promise | None = None
    pattern: MovePattern | None = None
    outcome: Outcome | None = None


class _Reader:
    """Each method reads one thing, or raises the error for the furthest word that was tried."""

    def __init__(self, t: Sight, seat: int, text: str, to: list[int]) -> None:
        self.t, self.seat, self.words = t, seat, Words(text)
        self.seats = {t.name(each).lower(): each for each in t.seats} | {"I": seat, "me": seat}
        self.phrases = PhraseReader(t, self.words, self.seats)
        self.to: list[int] = []
        self._address(to or [other for other in t.seats if other != seat and len(t.seats) == 2])

    def _address(self, seats: list[int]) -> None:
        self.to += [seat for seat in seats if seat not in self.to and seat != self.seat]
        self.seats.pop("you", None)
        if len(self.to) == 1:
            self.seats["you"] = self.to[0]

    def offer(self) -> Offer:
        words, public, secure = self.words, False, False
        read: list[tuple[Term, int, int]] = []
        while not words.done:
            if words.take("public", "publicly", "in public"):
                public = True
            elif words.take("secured", "secure"):
                secure = True
            elif words.take("to"):
                self._address([self._seat()])
                while words.take("and", ","):
                    self._address([self._seat()])
                if not (words.done or words.take(":", ";", name='":"')):
                    raise words.stuck()
            elif not words.take(";", ":", ",", "."):
                first = words.at
                read.append((self._term(len(read)), first, words.at))
                if not (words.done or words.take(";", ",", ".", "and", name='";"')):
                    raise words.stuck()
        terms: list[Term] = []
        if not 0 < len(read) <= MAX_TERMS:
            drafted(self.t, [term for term, _, _ in read])
        for term, first, last in read:
            try:
                term = self._with_creditor(term, [term for term, _, _ in read])
                terms.append(drafted_term(self.t, term, terms))
            except Refusal as refusal:
                raise words.blame(first, last, refusal) from None
        return Offer(tuple(terms), tuple(sorted(self.to)), public, secure)

    def _seat(self) -> int:
        names = listed([*(self.t.name(each).lower() for each in self.t.seats), "I"], "or")
        if (seat := self.words.pick(self.seats, f"a seat ({names})")) is None:
            raise self.words.stuck()
        return seat

    def _term(self, earlier: int) -> Term:
        words = self.words
        condition = self._condition(earlier) if words.take("if") else None
        if condition:
            words.take(",", ", then", "then")
        term = replace(self._duty(self._seat()), condition=condition)
        while True:
            if not (term.scope or term.last_round) and (scoped := self._scope(term)):
                term = scoped
            elif term.creditor == _UNNAMED and words.take("for", "to"):
                term = replace(term, creditor=self._seat())
            elif not term.condition and words.take("if", "when", name='"if"'):
                term = replace(term, condition=self._condition(earlier))
            else:
                return term

    def _scope(self, term: Term) -> Term | None:
        if scope := self.words.pick(_SCOPES, 'a scope ("this round")'):
            return replace(term, scope=scope)
        if not self.words.take("through round", "until the end of round"):
            return None
        if (last := self.words.number()) is None:
            raise self.words.stuck()
        return replace(term, last_round=last or -1)

    def _duty(self, debtor: int) -> Term:
        words = self.words
        start = words.at
        promises = words.take("promise", "say", verb=True)
        if (text := words.quotation("words in quotes" if promises else "")) is not None:
            return Term(debtor, _UNNAMED, "words", words=text)
        words.at = start
        words.take(*_WILL)
        if words.take("pay", "give", name='"pay"' if self.t.rules.stakes else "", verb=True):
            payee = words.pick(self.seats, "a seat")
            if (coins := words.number("a number of coins")) is not None:
                words.take("coins", "coin")
                words.take("now")
                return Term(debtor, _UNNAMED if payee is None else payee, "pay", coins)
        words.at = start
        deed = self._deed(outcomes=False)
        kind: TermKind = "will_not" if deed.negated else "will"
        return Term(debtor, _UNNAMED, kind, promise=deed.promise, pattern=deed.pattern)

    def _deed(self, *, outcomes: bool) -> _Deed:
        """The longest reading wins. On a tie, a named promise comes before a move."""
        words, phrases, promises = self.words, self.phrases, promise_kinds(self.t.rules)
        negated = bool(words.pick(_AUXILIARIES))
        happenings = outcome_kinds(self.t.rules) if outcomes else []
        readings: list[Callable[[], _Deed]] = [
            lambda: _Deed(False, promise=phrases.phrase(promises, "not ") if negated else None),
            lambda: _Deed(negated, promise=phrases.phrase(promises)),
            lambda: _Deed(negated, outcome=phrases.phrase(happenings)),
            lambda: _Deed(negated, pattern=phrases.pattern()),
        ]
        best, start = None, words.at
        end = start
        for reading in readings:
            words.at = start
            deed = reading()
            if words.at > end:
                best, end = deed, words.at
        if best is None:
            raise words.stuck()
        words.at = end
        return best

    def _condition(self, earlier: int) -> Condition:
        words = self.words
        if words.take("kept", "that is kept"):
            return Condition(kept=earlier or -1)
        named = words.take("term", name='"term 1 is kept"')
        if (number := words.number("a term's number" if named else "")) is not None:
            if not words.take("is kept", "kept", "was kept", name='"is kept"'):
                raise words.stuck()
            return Condition(kept=number or -1)
        if named:
            raise words.stuck()
        seat = self._seat()
        deed = self._deed(outcomes=True)
        return Condition(0, seat, deed.promise, deed.pattern, deed.outcome, deed.negated)

    def _with_creditor(self, term: Term, terms: list[Term]) -> Term:
        """Unless it says otherwise, a term is between the speaker and the one other party."""
        if term.creditor != _UNNAMED:
            return term
        if term.debtor != self.seat:
            return replace(term, creditor=self.seat)
        parties = {*self.to, *(seat for each in terms for seat in (each.debtor, each.creditor))}
        parties -= {self.seat, _UNNAMED}
        promise, condition = term.promise, term.condition
        named = {getattr(promise, field) for field in promise.seat_fields} if promise else set()
        named |= {condition.seat} if condition and not condition.kept else set()
        named &= set(self.t.seats) - {self.seat}
        for seats in (parties, parties & named if parties else named):
            if len(seats) == 1:
                return replace(term, creditor=min(seats))
        other = min(parties or set(self.t.seats) - {self.seat})
        raise invalid(f'Say whom it is owed: add "to {self.t.name(other).lower()}".', "D-4")
