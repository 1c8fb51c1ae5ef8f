"""The parser of version 1. It never changes, since verifying reads old typed deals again."""

from collections.abc import Callable

from kifu_domain import kit
from kifu_domain.deals.limits import MAX_TERMS
from kifu_domain.deals.offers.actions import Offer
from kifu_domain.deals.offers.validate import validate_term, validate_terms
from kifu_domain.deals.parsing.game_phrases import PhraseParser
from kifu_domain.deals.parsing.tokens import STOPS, TokenStream
from kifu_domain.deals.terms import Condition, Term, TermKind
from kifu_domain.deals.vocabulary import outcome_kinds, promise_kinds
from kifu_domain.kit import Refusal, Sight, invalid, listed, replace

_UNNAMED = -1
_MODALS = ("will", "'ll", "shall", "must", "do", "does")
_WILL = (*_MODALS, "agree to", "agrees to")
_WILL_NOT = (
    *(f"{modal} {no}" for modal in _MODALS for no in ("not", "never")),
    *("won't", "don't", "doesn't", "wont", "dont", "doesnt", "never"),
    *("agree not to", "agrees not to"),
)
# Whether each one negates.
_AUXILIARIES = dict.fromkeys(_WILL, False) | dict.fromkeys(_WILL_NOT, True)
_INFINITIVES = {"to": False, "not to": True, "to not": True}
# What can stand between terms, and means nothing.
_FILLERS = ("and", "then", "but", "so", "ok", "okay", "please", "deal", "in return", "in exchange")
_SCOPES: dict[str, kit.Scope] = {
    **{f"{lead}this battle": "battle" for lead in ("", "in ", "for ", "from ", "of ")},
    **{f"{lead}this turn": "turn" for lead in ("", "in ", "for ")},
    **{f"{lead}this round": "round" for lead in ("", "in ", "for ")},
    **dict.fromkeys(("this game", "for the game", "all game", "for the rest of the game"), "game"),
}


class Parser:
    """A recursive-descent parser. Each method reads one thing, or raises a `Misread`."""

    def __init__(self, t: Sight, seat: int, text: str, to: list[int]) -> None:
        self.t, self.seat, self.tokens = t, seat, TokenStream(text)
        self.seats = {t.name(each).lower(): each for each in t.seats} | {"I": seat, "me": seat}
        self.phrases = PhraseParser(t, self.tokens, self.seats)
        self.to: list[int] = []
        self.parties: set[int] = set()  # the other seats that the terms have named so far
        self._address(to or [other for other in t.seats if other != seat and len(t.seats) == 2])

    def _address(self, seats: list[int]) -> None:
        self.to += [seat for seat in seats if seat not in self.to and seat != self.seat]
        self._note_parties()

    def _note_parties(self, *seats: int) -> None:
        """Make "you" the one seat addressed, or with none, the one other party so far."""
        self.parties |= set(seats) - {self.seat, _UNNAMED}
        self.seats.pop("you", None)
        if len(others := self.to or self.parties) == 1:
            self.seats["you"] = min(others)

    def offer(self) -> Offer:
        tokens, public, secure = self.tokens, False, False
        read: list[tuple[Term, int, int]] = []
        while not tokens.done:
            if tokens.take("public", "publicly", "in public"):
                public = True
            elif tokens.take("secured", "secure"):
                secure = True
            elif tokens.take("to"):
                self._address([self._seat()])
                while tokens.take("and", ","):
                    self._address([self._seat()])
                if not (tokens.done or tokens.take(":", ";", name='":"')):
                    raise tokens.error()
            elif not (tokens.take(":", *STOPS, *_FILLERS) or (not read and self._greeting())):
                first = tokens.at
                read.append((term := self._term(len(read)), first, tokens.at))
                first = tokens.at
                if bought := self._term_paid_for(term, len(read)):
                    read.append((term := bought, first, tokens.at))
                self._end_term(term, len(read))
        terms: list[Term] = []
        if not 0 < len(read) <= MAX_TERMS:
            validate_terms(self.t, [term for term, _, _ in read])
        for term, first, last in read:
            try:
                term = self._with_creditor(term, [term for term, _, _ in read])
                terms.append(validate_term(self.t, term, terms))
            except Refusal as refusal:
                raise tokens.error_at(first, last, refusal) from None
        return Offer(tuple(terms), tuple(sorted(self.to)), public, secure)

    def _greeting(self) -> bool:
        """Another way to say "to red:", such as "Red," or "@red"."""
        tokens, start = self.tokens, self.tokens.at
        called = tokens.take("@")
        seat = tokens.pick(self.seats)
        if seat is None or seat == self.seat or not (tokens.take(",", ":") or called):
            tokens.at = start
            return False
        self._address([seat])
        return True

    def _term_paid_for(self, paid: Term, earlier: int) -> Term | None:
        """The payee's side of "I pay red 3 to withdraw"."""
        named = paid.paid_at_once and paid.creditor != _UNNAMED
        if not named or (negated := self.tokens.pick(_INFINITIVES)) is None:
            return None
        return self._qualified(self._move_term(paid.creditor, paid.debtor, negated), earlier)

    def _end_term(self, term: Term, earlier: int) -> None:
        tokens, start = self.tokens, self.tokens.at
        if term.condition and tokens.take("and"):
            try:
                self._condition(earlier)
            except Refusal:
                tokens.at = start
            else:  # it could be a second condition, or else bind a seat that was to be left free
                problem = 'A term has just one condition. If this is another term, put ";" first.'
                raise tokens.error_at(start, tokens.at, invalid(problem, "D-4"))
        if not (tokens.done or tokens.take(*STOPS, *_FILLERS, name='";"')):
            raise tokens.error()

    def _check_you(self) -> None:
        tokens, start = self.tokens, self.tokens.at
        if "you" not in self.seats and tokens.take("you"):
            other = self.t.name(min(self.parties or set(self.t.seats) - {self.seat})).lower()
            problem = f'Say who that is: name the seat, or start with "to {other}:".'
            raise tokens.error_at(start, tokens.at, invalid(problem, "D-4"))

    def _seat(self) -> int:
        self._check_you()
        names = listed([*(self.t.name(each).lower() for each in self.t.seats), "I"], "or")
        if (seat := self.tokens.pick(self.seats, f"a seat ({names})")) is None:
            raise self.tokens.error()
        return seat

    def _term(self, earlier: int) -> Term:
        tokens = self.tokens
        condition = self._condition(earlier) if tokens.take("if") else None
        if condition:
            tokens.take(",", ", then", "then")
        debtor = self._seat()
        self._note_parties(debtor)
        return self._qualified(replace(self._duty(debtor), condition=condition), earlier)

    def _qualified(self, term: Term, earlier: int) -> Term:
        """A term with the scope, creditor and condition that follow it, in any order."""
        tokens = self.tokens
        while True:
            self._note_parties(term.creditor)
            if not (term.scope or term.last_round) and (scoped := self._scope(term)):
                term = scoped
            elif term.creditor == _UNNAMED and tokens.take("for", "to"):
                term = replace(term, creditor=self._seat())
            elif not term.condition and tokens.take("if", "when", name='"if"'):
                term = replace(term, condition=self._condition(earlier))
            elif not term.condition and tokens.take("unless"):
                condition = self._condition(earlier)
                term = replace(term, condition=replace(condition, negated=not condition.negated))
            else:
                return term

    def _scope(self, term: Term) -> Term | None:
        if scope := self.tokens.pick(_SCOPES, 'a scope ("this round")'):
            return replace(term, scope=scope)
        if not self.tokens.take("through round", "until the end of round"):
            return None
        if (last := self.tokens.number()) is None:
            raise self.tokens.error()
        return replace(term, last_round=last or -1)

    def _duty(self, debtor: int) -> Term:
        tokens, creditor = self.tokens, _UNNAMED
        if promises := tokens.take("promise", "say", verb=True):
            creditor = self._object("")
        if (text := tokens.quotation("words in quotes" if promises else "")) is not None:
            return Term(debtor, creditor, "words", words=text)
        negated = tokens.pick(_INFINITIVES, '"to"') if promises else bool(tokens.pick(_AUXILIARIES))
        if negated is None:
            raise tokens.error()
        start, name = tokens.at, '"pay"' if self.t.rules.stakes else ""
        if not negated and tokens.take("pay", "give", "offer", name=name, verb=True):
            payee = self._object("a seat")
            if (coins := self._coins()) is not None:
                tokens.take("now")
                return Term(debtor, creditor if payee == _UNNAMED else payee, "pay", coins)
        tokens.at = start
        return self._move_term(debtor, creditor, negated)

    def _object(self, name: str) -> int:
        """The seat that is paid or promised, if one is named here."""
        self._check_you()
        seat = self.tokens.pick(self.seats, name)
        return _UNNAMED if seat is None else seat

    def _coins(self) -> int | None:
        if self.tokens.take("a coin"):
            return 1
        if (coins := self.tokens.number("a number of coins")) is not None:
            self.tokens.take("coins", "coin")
        return coins

    def _move_term(self, debtor: int, creditor: int, negated: bool) -> Term:
        required = self._requirement(negated, outcomes=False)
        kind: TermKind = "will_not" if required.negated else "will"
        return Term(debtor, creditor, kind, promise=required.promise, pattern=required.pattern)

    def _requirement(self, negated: bool, *, outcomes: bool) -> Condition:
        """The promise, outcome or move that reads longest, with no seat. A promise wins a tie."""
        tokens, phrases, promises = self.tokens, self.phrases, promise_kinds(self.t.rules)
        outcome_types = outcome_kinds(self.t.rules) if outcomes else []
        readings: list[Callable[[], Condition]] = [
            lambda: Condition(promise=phrases.phrase(promises, "not ") if negated else None),
            lambda: Condition(negated=negated, promise=phrases.phrase(promises)),
            lambda: Condition(negated=negated, outcome=phrases.phrase(outcome_types)),
            lambda: Condition(negated=negated, pattern=phrases.pattern()),
        ]
        best, start = None, tokens.at
        end = start
        for reading in readings:
            tokens.at = start
            required = reading()
            if tokens.at > end:
                best, end = required, tokens.at
        if best is None:
            raise tokens.error()
        tokens.at = end
        return best

    def _condition(self, earlier: int) -> Condition:
        tokens = self.tokens
        if tokens.take("kept", "that is kept"):
            return Condition(kept=earlier or -1)
        named = tokens.take("term", name='"term 1 is kept"')
        if (number := tokens.number("a term's number" if named else "")) is not None:
            if not tokens.take("is kept", "kept", "was kept", name='"is kept"'):
                raise tokens.error()
            return Condition(kept=number or -1)
        if named:
            raise tokens.error()
        seat = self._seat()
        return replace(self._requirement(bool(tokens.pick(_AUXILIARIES)), outcomes=True), seat=seat)

    def _with_creditor(self, term: Term, terms: list[Term]) -> Term:
        """The term with a creditor. By default it is between the speaker and the other party."""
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
