"""Terms written as one seat would type them, for a counter-offer to start from."""

from string import Formatter

from kifu_domain.deals.offers.actions import open_offer
from kifu_domain.deals.offers.timing import has_wider_terms
from kifu_domain.deals.term_text import requirement_text, scope_text, third_person
from kifu_domain.deals.terms import Condition, Requirement, Term
from kifu_domain.deals.vocabulary import words_for
from kifu_domain.kit import Sight, counted, quoted
from kifu_domain.kit.promises import Phrase


def counter_text(t: Sight, seat: int, counters: int) -> str:
    """An open offer's terms, as a seat that counters it would type them."""
    return "; ".join(typed_term(t, seat, term) for term in open_offer(t, seat, counters).terms)


def typed_term(t: Sight, seat: int, term: Term) -> str:
    """One term, with "I" and "me" for the seat."""
    creditor = _object(t, seat, term.creditor)
    when = scope_text(t, term).removeprefix("in every battle ")
    if term.kind == "pay":
        what = f"pay {creditor} {counted(term.coins, 'coin')}"
        what += " after the battle" if term.after_battle else ""
        what += f" in round {term.due_round}" if term.due_round else ""
        when = when if term.condition or term.after_battle else ""
    elif term.kind == "words":
        what = f"promise {creditor} {quoted(term.words)}"
    else:
        what = f"promise {creditor} {'not ' if term.negated else ''}to {_act(t, seat, term)}"
    if (term.condition or term.negated or term.after_battle) and has_wider_terms(t):
        # The brackets have it read word for word.
        return f"{_does(t, seat, term.debtor, what)}{_if(t, seat, term)} ({when})"
    return f"{_does(t, seat, term.debtor, what)} {when}".rstrip() + _if(t, seat, term)


def _object(t: Sight, seat: int, named: int) -> str:
    return "me" if named == seat else t.name(named)


def _does(t: Sight, seat: int, subject: int, what: str) -> str:
    return f"I {what}" if subject == seat else f"{t.name(subject)} {third_person(what)}"


def _if(t: Sight, seat: int, term: Term) -> str:
    if not term.condition:
        return ""
    joint = " or " if term.condition.any_of else " and "
    return " if " + joint.join(_condition(t, seat, part) for part in term.conditions)


def _condition(t: Sight, seat: int, part: Condition) -> str:
    if part.kept:
        return f"term {part.kept} is kept"
    what = _phrase(t, seat, part.outcome) if part.outcome else _act(t, seat, part)
    during = f" during this {part.scope}" if part.scope else ""
    return _does(t, seat, part.seat, f"do not {what}" if part.negated else what) + during


def _act(t: Sight, seat: int, required: Requirement) -> str:
    if required.promise:
        return _phrase(t, seat, required.promise)
    return requirement_text(t, required).replace("'", "", 2)


def _phrase(t: Sight, seat: int, phrase: Phrase) -> str:
    def word(field: str) -> str:
        value = getattr(phrase, field)
        if field in phrase.seat_fields:
            return _object(t, seat, value)
        known = words_for(t, type(phrase), field)
        unknown = quoted(value) if isinstance(value, str) else str(value)
        return next((name for name, each in known.items() if each == value), unknown)

    fields = [field for _, field, _, _ in Formatter().parse(phrase.phrases[0]) if field]
    return phrase.phrases[0].format(**{field: word(field) for field in fields})
