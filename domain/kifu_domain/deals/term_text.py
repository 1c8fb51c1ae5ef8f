"""Terms written out in English (D-4)."""

import re
from collections.abc import Sequence
from functools import lru_cache

from kifu_domain.deals.terms import (
    Condition,
    FieldLimit,
    MovePattern,
    Requirement,
    Term,
    holds_each_battle,
)
from kifu_domain.deals.vocabulary import move_kinds, words_for
from kifu_domain.kit import Sight, counted, listed, plain, quoted, spaced


def describe(t: Sight, term: Term) -> str:
    """One term with no full stop, such as "Red pays Blue 3 coins now". It says all it holds."""
    debtor, creditor = t.name(term.debtor), t.name(term.creditor)
    if term.paid_at_once:
        return f"{debtor} pays {creditor} {counted(term.coins, 'coin')} now"
    when = scope_text(t, term)
    if term.kind == "words":
        return f"{debtor} gives {creditor} its word {when}: {quoted(term.words)} (not judged)"
    condition = f" if {_condition(t, term.condition)}" if term.condition else ""
    if term.kind == "pay":
        time = " after the battle" if term.after_battle else ""
        time += f" in round {term.due_round}" if term.due_round else ""
        scope = f" ({when})" if condition or term.after_battle else ""
        return f"{debtor} will {duty(t, term)}{time}{condition}{scope}"
    return f"{debtor} promises {creditor} {infinitive(t, term)}{condition} ({when})"


def describe_all(t: Sight, terms: Sequence[Term]) -> str:
    """The terms of an offer on one line, and whom their conditions leave free."""
    texts = [describe(t, term) for term in terms]
    if len(texts) > 1:
        texts = [f"({number}) {text}" for number, text in enumerate(texts, 1)]
    if free := unbound(terms):
        texts.append(f"this binds {listed(map(t.name, free))} to nothing")
    return "; ".join(texts)


def unbound(terms: Sequence[Term]) -> list[int]:
    """The seats that the terms name, and that owe nothing under them."""
    named = {term.creditor for term in terms}
    named |= {each.seat for term in terms for each in term.conditions if not each.kept}
    return sorted(named - {term.debtor for term in terms})


def infinitive(t: Sight, term: Term) -> str:
    """What the debtor is to do, as words that follow "promises"."""
    return f"not to {requirement_text(t, term)}" if term.negated else f"to {duty(t, term)}"


def duty(t: Sight, term: Term) -> str:
    """What the debtor is to do, as words that follow "will"."""
    if term.kind == "pay":
        return f"pay {t.name(term.creditor)} {counted(term.coins, 'coin')}"
    if term.kind == "words":
        return f"stand by the words {quoted(term.words)}"
    return f"not {requirement_text(t, term)}" if term.negated else requirement_text(t, term)


def scope_text(t: Sight, term: Term) -> str:
    if term.region:
        return f"in the battle for {plain(term.region)}"
    if term.next_battle:
        return "in the next battle"
    every = "in every battle " if term.scope and holds_each_battle(t, term) else ""
    if term.first_round and term.first_round == term.last_round:
        return f"{every}in round {term.first_round}"
    start = f"from round {term.first_round} " if term.first_round else ""
    if term.scope == "round" and term.last_round:
        return f"{every}{start}through round {term.last_round}"
    return every + start + ("for the game" if term.scope in ("game", "") else f"this {term.scope}")


def _condition(t: Sight, condition: Condition) -> str:
    if condition.all_of or condition.any_of:
        joint = " and " if condition.all_of else " or "
        return joint.join(_condition(t, part) for part in condition.parts)
    if condition.kept:
        return f"term {condition.kept} is kept"
    what = condition.outcome.words(t) if condition.outcome else requirement_text(t, condition)
    does = f"does not {what}" if condition.negated else third_person(what)
    during = f" during this {condition.scope}" if condition.scope else ""
    return f"{t.name(condition.seat)} {does}{during}"


@lru_cache(maxsize=4096)
def third_person(words: str) -> str:
    """A verb phrase in the third person singular.

    >>> [third_person(each) for each in ("stay out", "go first", "ally with Red", "not attack")]
    ['stays out', 'goes first', 'allies with Red', 'does not attack']
    """
    verb, space, rest = words.partition(" ")
    if verb.endswith(("s", "sh", "ch", "x", "o")):
        return f"{verb}es{space}{rest}"
    irregular = {"be": "is", "have": "has", "not": "does not", "never": "does not"}
    return irregular.get(verb, re.sub("(?<=[^aeiou])y$", "ie", verb) + "s") + space + rest


def requirement_text(t: Sight, required: Requirement) -> str:
    if required.pattern:
        limits = [_limit(t, required.pattern, limit) for limit in required.pattern.limits]
        having = f" with {listed(limits)}" if limits else ""
        return f"make the move '{spaced(required.pattern.move)}'{having}"
    return required.promise.words(t) if required.promise else ""


def _limit(t: Sight, pattern: MovePattern, limit: FieldLimit) -> str:
    kind = move_kinds(t.rules).get(pattern.move)
    known = words_for(t, kind, limit.field) if kind else {}
    unknown = quoted(limit.value) if isinstance(limit.value, str) else str(limit.value)
    value = next((word for word, each in known.items() if each == limit.value), unknown)
    shape = {"is": "{}", "is_not": "other than {}", "at_most": "{} or less"}
    return f"{spaced(limit.field)} {shape.get(limit.relation, '{} or more').format(value)}"
