"""Warnings about terms that are valid, but may not do what their parties expect."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from kifu_domain.deals.judging.prospects import is_idle, is_out_of_reach, starts_too_late
from kifu_domain.deals.offers.validate import validate_terms
from kifu_domain.deals.stakes import coins_of
from kifu_domain.deals.terms import Condition, Term, holds_each_battle, is_within, needs_a_move
from kifu_domain.kit import ROUND, SPECTATOR, Sight, counted
from kifu_domain.kit.secrecy import mask


class TermWarning(NamedTuple):
    """A warning about the term with this `number`, as a sentence that names it."""

    number: int
    text: str

    def __str__(self) -> str:
        return self.text


def term_warnings(t: Sight, terms: Sequence[Term]) -> list[TermWarning]:
    """The terms that can never apply, and the coins that a payer lacks, by public facts alone.

    Terms that could not be offered raise the `Refusal` that the offer would.
    """
    public = mask(t, SPECTATOR)
    terms = validate_terms(public, terms)
    found = [
        TermWarning(number, f"Term {number} can never apply: {reason}.")
        for number, term in enumerate(terms, 1)
        if (reason := _why_never(public, term, terms))
    ]
    return sorted([*found, *_missing_coins(public, terms)])


def _why_never(t: Sight, term: Term, terms: Sequence[Term]) -> str:
    has_begun = not term.starts_later
    if starts_too_late(t, term):
        return f"the game ends with round {t.rules.last_round(t)}"
    if is_idle(t, term, has_begun=has_begun):
        return f"{t.name(term.debtor)} has no move within its scope that could keep or break it"
    if is_out_of_reach(t, term, has_begun=has_begun):
        return "no move within its scope could meet its condition"
    if term.binds_moves and term.condition:
        late = [_holds_too_late(t, part, term, terms) for part in term.conditions]
        if all(late) if term.condition.any_of else any(late):
            return "its condition cannot hold until its own time is up"
    return ""


def _holds_too_late(t: Sight, part: Condition, term: Term, terms: Sequence[Term]) -> bool:
    """Whether a condition can hold only once the term that waits for it has run out."""
    if not part.kept:
        if needs_a_move(part):
            return False
        own = Term(0, 0, "words", scope=part.scope, last_round=t.value(ROUND))
        return not part.scope or _ends_by(term, own)
    awaited = terms[part.kept - 1]
    if not awaited.binds_moves:
        return False
    if needs_a_move(awaited) and not holds_each_battle(t, awaited):
        # One move keeps it. That is too late only if its scope begins after the term's has ended.
        starts_after = awaited.starts_later and not term.starts_later and term.scope == "battle"
        return starts_after or 0 < term.last_round < awaited.first_round
    return _ends_by(term, awaited)


def _ends_by(term: Term, other: Term) -> bool:
    """Whether a term's scope is sure to be over when another's is."""
    if other.scope == "game":
        return True
    if term.scope == "battle" and term.starts_later:
        return (term.next_battle, term.region) == (other.next_battle, other.region)
    if term.scope == other.scope == "round":
        return term.last_round <= other.last_round
    return is_within(term.scope or "game", other.scope or "game")


def _missing_coins(t: Sight, terms: Sequence[Term]) -> Iterator[TermWarning]:
    """The payments that the payer's coins do not cover, those made at once coming first."""
    payments = [(number, term) for number, term in enumerate(terms, 1) if term.kind == "pay"]
    change: Counter[int] = Counter()
    for number, term in sorted(payments, key=lambda each: not each[1].paid_at_once):
        held = max(0, coins_of(t, term.debtor) + change[term.debtor])
        if held < term.coins:
            has = "would have" if change[term.debtor] else "has"
            lack = f"{t.name(term.debtor)} {has} {counted(held, 'coin')}"
            end = "so the offer cannot be accepted" if term.paid_at_once else "as things stand"
            text = f"Term {number} is for {counted(term.coins, 'coin')}, but {lack}, {end}."
            yield TermWarning(number, text)
        change[term.debtor] -= term.coins
        if term.paid_at_once:
            change[term.creditor] += term.coins
