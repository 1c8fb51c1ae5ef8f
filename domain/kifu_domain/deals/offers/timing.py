"""Checking when a term runs and falls due, and filling in what an offer leaves out (D-4, D-7)."""

from collections.abc import Sequence
from typing import NamedTuple

import kifu_domain.deals.revisions as revisions
from kifu_domain.deals.limits import MAX_NUMBER
from kifu_domain.deals.state import open_or_wider, under_way
from kifu_domain.deals.terms import SCOPE_ORDER, Term
from kifu_domain.deals.vocabulary import battle_regions
from kifu_domain.kit import ROUND, Scope, Sight, invalid, listed, quoted, replace, suggestion


class _Span(NamedTuple):
    """The fields of a term that say when it runs."""

    scope: Scope
    last_round: int = 0
    first_round: int = 0
    next_battle: bool = False
    region: str = ""


def has_wider_terms(t: Sight) -> bool:
    """Whether terms can start later, payments can wait, and conditions can be joined."""
    return t.follows(revisions.WIDER_TERMS)


def with_scope(t: Sight, term: Term, earlier: Sequence[Term] = ()) -> Term:
    """A term with its scope in the one form that its wording stands for."""
    is_outright = term.kind == "pay" and not term.condition and has_wider_terms(t)
    if is_outright and term.first_round and not term.due_round:
        term = replace(term, due_round=term.first_round, first_round=0)
    if is_outright and (term.next_battle or term.region):
        term = replace(term, after_battle=True)
    _check_payday(t, term)
    span = _stated_span(term) or _usual_span(t, term, earlier)
    if term.after_battle and span.scope != "battle":
        span = _Span("battle", next_battle=not under_way(t, "battle"))
    span = _checked(t, span)
    if is_outright and not term.after_battle:
        span = _checked(t, _usual_span(t, term, earlier))
    return replace(term, **span._asdict())


def check_under_way(t: Sight, scope: Scope) -> None:
    _check_known(t, scope)
    if not under_way(t, scope):
        raise invalid(f"No {scope} is under way, so the term needs a wider scope.", "D-4")


def _check_known(t: Sight, scope: Scope) -> None:
    if scope != "game" and scope not in t.rules.scopes:
        known = listed((each for each in t.rules.scopes if each != "game"), "or", "game")
        raise invalid(f"{t.rules.title} has no {scope}s: a term can last a {known}.", "D-4")


def _check_payday(t: Sight, term: Term) -> None:
    if term.kind != "pay" and (term.due_round or term.after_battle):
        raise invalid("Only a payment falls due after a battle or in a round.", "D-7")
    if term.due_round and term.after_battle:
        raise invalid("A payment falls due after a battle or in a round, not both.", "D-7")
    now, last = t.value(ROUND), t.rules.last_round(t) or MAX_NUMBER
    if term.due_round > last:
        raise invalid(f"The game ends with round {last}, so nothing can be paid later.", "D-7")
    if term.due_round and term.due_round < now:
        raise invalid(
            f"It is round {now}, so nothing can be paid in round {term.due_round}.", "D-7"
        )


def _stated_span(term: Term) -> _Span | None:
    scope, first, last = term.scope, term.first_round, term.last_round
    if last and scope not in ("", "round"):
        raise invalid("Only a scope of rounds has a last round.", "D-4")
    is_for_a_battle = term.next_battle or term.region or term.after_battle
    if is_for_a_battle and (first or last or scope not in ("", "battle")):
        raise invalid("A term is for a battle or for rounds, not both.", "D-4")
    if term.next_battle or term.region:
        return _Span("battle", 0, 0, not term.region, term.region)
    if first and scope not in ("", "round", "game"):
        raise invalid("Only a scope of rounds, or the game, has a first round.", "D-4")
    if first or last:
        return _Span(scope or "round", last, first)
    return _Span(scope) if scope else None


def _checked(t: Sight, span: _Span) -> _Span:
    now, first, last = t.value(ROUND), span.first_round, span.last_round
    _check_known(t, "round" if first else span.scope)
    if span.region:
        _check_region(t, span.region)
        is_now = under_way(t, "battle") and t.rules.battle_region(t) == span.region
        return _Span("battle") if is_now else span
    if span.next_battle:
        return span
    if first and not now <= first <= MAX_NUMBER:
        raise invalid(f"The first round can be {now} to {MAX_NUMBER}, not {first}.", "D-4")
    if first <= now:
        check_under_way(t, span.scope)
    start = max(first, now)
    if last and not start <= last <= MAX_NUMBER:
        raise invalid(f"The last round can be {start} to {MAX_NUMBER}, not {last}.", "D-4")
    return _Span(
        span.scope, (last or start) if span.scope == "round" else 0, first if first > now else 0
    )


def _check_region(t: Sight, region: str) -> None:
    if not (known := battle_regions(t)):
        raise invalid(f"In {t.rules.title} no battle is fought for a named region.", "D-4")
    if region not in known.values():
        hint = suggestion(region[:40], known)
        raise invalid(f"There is no region {quoted(region[:40])}.{hint}", "D-4")


def _usual_span(t: Sight, term: Term, earlier: Sequence[Term]) -> _Span:
    """A promise's own scope, the longest that a payment waits for, or else the battle or round."""
    if term.promise:
        return _Span(open_or_wider(t, term.promise.scope))
    awaited = []
    for part in term.conditions if term.kind == "pay" else ():
        if part.kept:
            its = earlier[part.kept - 1]
            awaited.append(
                _Span(
                    its.scope or "game",
                    its.last_round,
                    its.first_round,
                    its.next_battle,
                    its.region,
                )
            )
        elif part.promise and not part.scope:
            awaited.append(_Span(open_or_wider(t, part.promise.scope)))
    if awaited:
        return max(awaited, key=_length)
    usual: tuple[Scope, ...] = ("battle", "round", "turn", "game")
    usual = usual[1:] if term.kind == "pay" and not term.condition else usual
    return _Span(next(each for each in usual if under_way(t, each)))


def _length(span: _Span) -> tuple[bool, int, int]:
    is_later = bool(span.first_round or span.next_battle or span.region)
    return is_later, SCOPE_ORDER.index(span.scope), span.last_round
