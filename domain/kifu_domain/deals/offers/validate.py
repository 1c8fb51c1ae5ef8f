"""Checking the terms of an offer against what is public, and filling in their scopes."""

from collections.abc import Sequence

import kifu_domain.deals.limits as limits
import kifu_domain.deals.vocabulary as vocabulary
from kifu_domain import kit
from kifu_domain.deals.limits import check_coins, check_seat, check_text
from kifu_domain.deals.offers.timing import check_under_way, has_wider_terms, with_scope
from kifu_domain.deals.stakes import stakes_of
from kifu_domain.deals.terms import Condition, FieldLimit, MovePattern, Requirement, Term
from kifu_domain.deals.vocabulary import fields_of, move_kinds, words_for
from kifu_domain.kit import Datum, Reason, Refusal, Sight, invalid, listed, quoted
from kifu_domain.kit.fields import fields_of as declared_fields
from kifu_domain.kit.promises import Phrase


def validate_terms(t: Sight, terms: Sequence[Term]) -> tuple[Term, ...]:
    """The terms with their scopes, or a refusal that names the term at fault."""
    if not 1 <= len(terms) <= limits.MAX_TERMS:
        message = f"An offer has 1 to {limits.MAX_TERMS} terms, not {len(terms)}."
        raise Refusal(message, "D-2", Reason.LIMIT if terms else Reason.INVALID)
    done: list[Term] = []
    for number, term in enumerate(terms, 1):
        try:
            done.append(validate_term(t, term, done))
        except Refusal as refusal:
            message = f"Term {number}: {refusal.message}"
            raise Refusal(message, refusal.clause, refusal.reason) from None
    return tuple(done)


def validate_term(t: Sight, term: Term, earlier: Sequence[Term]) -> Term:
    check_seat(t, term.debtor)
    check_seat(t, term.creditor)
    if not has_wider_terms(t):
        _check_version_1(term)
    if term.debtor == term.creditor:
        raise invalid(f"{t.name(term.debtor)} cannot owe itself anything.", "D-4")
    given = [bool(term.coins), bool(term.words), term.promise is not None, term.pattern is not None]
    if sum(given) > 1:
        raise invalid("A term has just one of coins, words, a promise and a pattern.", "D-5")
    if term.kind == "pay":
        stakes_of(t)
        check_coins(term.coins)
    elif term.kind == "words":
        check_text(term.words, "Words", "D-5")
        if term.condition:
            raise invalid("Words take no condition: put it in the words.", "D-5")
    else:
        _check_requirement(t, term.debtor, term)
        if term.negated and term.promise and not term.promise.needs_a_move:
            raise invalid(f'Nobody can promise not to "{term.promise.words(t)}".', "D-5")
    if term.condition:
        _check_joined(term.condition)
        for part in term.conditions:
            _check_condition(t, part, earlier)
    return with_scope(t, term, earlier)


def _check_version_1(term: Term) -> None:
    condition = term.condition or Condition()
    is_later = term.starts_later or term.due_round or term.after_battle
    if is_later or condition.scope or condition.all_of or condition.any_of:
        raise invalid(
            "This game is under version 1 of the rules, which has no later scopes or payments, "
            "and only simple conditions.",
            "D-4",
        )


def _check_joined(condition: Condition) -> None:
    if not (condition.all_of or condition.any_of):
        return
    parts = condition.parts
    if not 2 <= len(parts) <= limits.MAX_CONDITIONS:
        message = f"A term joins 2 to {limits.MAX_CONDITIONS} conditions, not {len(parts)}."
        raise Refusal(message, "D-4", Reason.LIMIT if len(parts) > 1 else Reason.INVALID)
    if (condition.all_of and condition.any_of) or any(p.all_of or p.any_of for p in parts):
        raise invalid('A term joins its conditions all by "and" or all by "or".', "D-4")
    if condition not in (Condition(all_of=parts), Condition(any_of=parts)):
        raise invalid("A joined condition says nothing but its parts.", "D-4")


def _check_condition(t: Sight, condition: Condition, earlier: Sequence[Term]) -> None:
    named = [condition.promise, condition.pattern, condition.outcome]
    if bool(condition.kept) + sum(each is not None for each in named) != 1:
        raise invalid("A condition names just one earlier term, move or outcome.", "D-4")
    if condition.kept:
        if not 1 <= condition.kept <= len(earlier):
            raise invalid(f"A condition names an earlier term, not term {condition.kept}.", "D-4")
        if earlier[condition.kept - 1].kind == "words":
            raise invalid("Words are never judged, so no condition can wait for them.", "D-5")
        if condition.negated or condition.seat:
            raise invalid("A condition on a term names no seat, and is not negated.", "D-4")
        if condition.scope:
            raise invalid("A condition on a term has no scope of its own.", "D-4")
        return
    check_seat(t, condition.seat)
    if condition.scope:
        check_under_way(t, condition.scope)
    if condition.outcome is not None:
        _check_phrase(t, condition.seat, condition.outcome, vocabulary.outcome_kinds(t.rules))
    else:
        _check_requirement(t, condition.seat, condition)


def _check_requirement(t: Sight, seat: int, required: Requirement) -> None:
    if required.promise is not None:
        _check_phrase(t, seat, required.promise, vocabulary.promises_in(t))
    elif required.pattern is not None:
        _check_pattern(t, required.pattern)
    else:
        raise invalid("A term about moves needs a named promise or a pattern.", "D-5")


def _check_phrase(t: Sight, seat: int, phrase: Phrase, kinds: Sequence[type[Phrase]]) -> None:
    kind = type(phrase)
    if kind not in kinds:
        raise invalid(f"{kind.__name__} is not part of {t.rules.title}.", "D-6")
    for name, field in declared_fields(kind).items():
        if (value := getattr(phrase, name)) != field.default:
            _check_value(t, kind, name, value)
    if fault := phrase.fault(t, seat):
        raise invalid(fault, "D-6")


def _check_pattern(t: Sight, pattern: MovePattern) -> None:
    kinds = move_kinds(t.rules)
    if pattern.move not in kinds:
        raise invalid(
            f"{quoted(pattern.move[:40])} is not a move of {t.rules.title} that becomes public."
            + kit.suggestion(pattern.move, kinds),
            "D-6",
        )
    if len(pattern.limits) > limits.MAX_FIELD_LIMITS:
        message = f"A pattern has at most {limits.MAX_FIELD_LIMITS} limits."
        raise Refusal(message, "D-6", Reason.LIMIT)
    for limit in pattern.limits:
        _check_limit(t, kinds[pattern.move], limit)


def _check_limit(t: Sight, kind: type[Datum], limit: FieldLimit) -> None:
    fields = fields_of(kind)
    if limit.field not in fields:
        raise invalid(
            f"{kind.__name__} has no field {quoted(limit.field[:40])} to limit; "
            f"it has {listed(fields, empty='none')}.",
            "D-6",
        )
    (holds,) = fields[limit.field].kinds
    if limit.relation in ("at_most", "at_least") and holds is not int:
        raise invalid(f"The {limit.field} of {kind.__name__} is not a number.", "D-6")
    if type(limit.value) is not (str if holds is str else int):
        raise invalid(f"That cannot be the {limit.field} of {kind.__name__}.", "D-6")
    _check_value(t, kind, limit.field, limit.value)


def _check_value(t: Sight, kind: type[Datum], field: str, value: object) -> None:
    known = words_for(t, kind, field)
    if known:
        fits = value in known.values()
    elif isinstance(value, str):
        fits = 0 < len(value) <= limits.MAX_WORD and value.isprintable()
    else:
        fits = isinstance(value, int) and 0 <= value <= limits.MAX_NUMBER
    if not fits:
        shown = quoted(value[:40]) if isinstance(value, str) else str(value)[:40]
        raise invalid(
            f"{shown} cannot be the {field} of {kind.__name__}."
            + kit.suggestion(str(value), known),
            "D-6",
        )
