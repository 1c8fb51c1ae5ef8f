"""What a move does to a promise, by what its debtor can see."""

from collections.abc import Iterator, Sequence

import kifu_domain.deals.revisions as revisions
from kifu_domain.deals.limits import MAX_WAYS
from kifu_domain.deals.state import Conduct, Deal, excusing_step, owed_by
from kifu_domain.deals.terms import Requirement, Term, needs_a_move
from kifu_domain.deals.verdicts import WaysToKeep
from kifu_domain.deals.vocabulary import move_kinds
from kifu_domain.kit import (
    ROUND,
    SPECTATOR,
    Bearing,
    Move,
    Question,
    Secrecy,
    Sight,
    Table,
    replace,
)
from kifu_domain.kit.prompt import Prompt

HARMFUL = (Bearing.BREAKS, Bearing.MISSES)


def raw_bearing(
    t: Sight, seat: int, question: Question, move: Move, required: Requirement
) -> Bearing:
    """A move's bearing on a promise or pattern, with any "not" left aside.

    What a private move was never counts, since it is never shown (D-6).
    """
    private = move.secrecy is Secrecy.PRIVATE
    if required.pattern is None:
        if private or required.promise is None:
            return Bearing.NONE
        return required.promise.weigh(t, seat, question, move)
    if required.pattern.fits(move):
        return Bearing.KEEPS
    chances = question.answers if private else question.answers + question.forgone(t, seat, move)
    kind = move_kinds(t.rules)[required.pattern.move]
    return Bearing.MISSES if issubclass(kind, chances) else Bearing.NONE


def stated_bearing(raw: Bearing, required: Requirement) -> Bearing:
    """A raw bearing with any "not" applied. Only a breach settles what takes no move."""
    if not required.negated:
        return raw if needs_a_move(required) or raw is Bearing.BREAKS else Bearing.NONE
    if needs_a_move(required):
        return Bearing.KEEPS if raw is Bearing.BREAKS else Bearing.NONE
    return Bearing.BREAKS if raw is Bearing.KEEPS else Bearing.NONE


def bearing_of(prompt: Prompt, move: Move, required: Requirement) -> Bearing:
    """What answering a prompt with a move would do to a term."""
    return stated_bearing(
        raw_bearing(prompt.table, prompt.seat, prompt.question, move, required), required
    )


def is_relevant(
    t: Sight, seat: int, question: Question, moves: Sequence[Move], required: Requirement
) -> bool:
    """Whether a choice bears on a term or condition, whichever move is chosen."""
    if required.pattern and required.negated:
        return issubclass(move_kinds(t.rules)[required.pattern.move], question.answers)
    return any(raw_bearing(t, seat, question, move, required) is not Bearing.NONE for move in moves)


def choices(prompt: Prompt) -> list[Move]:
    """The moves that the game allows, whatever deals bar. A selection gives its simplest ones."""
    moves = [*prompt.moves, *(prompt.barred or ())]
    if selection := prompt.selection:
        items, size = list(selection.items), max(1, selection.least)
        runs = [(items[at:] + items[:at])[:size] for at in range(len(items))]
        longer = [items[:end] for end in range(size + 1, len(items) + 1)] if selection.need else []
        picks = map(selection.move, runs + longer)
        moves += [move for move in picks if not selection.fault(move)]
    return list(dict.fromkeys(moves))


def binding_terms(t: Sight, seat: int) -> Iterator[tuple[Deal, int, Term]]:
    """The terms that a seat's next move could break, oldest first."""
    for deal, number, term, progress in owed_by(t, seat):
        binds = term.binds_moves and progress.due and not excusing_step(t, deal, term)
        if binds and not may_resist(t, deal, seat, term):
            yield deal, number, term


def may_resist(t: Sight, deal: Deal, seat: int, required: Requirement) -> bool:
    """Whether a seat is under an attack declared since the offer, which suspends its peace."""
    if not required.promise or _provocation(t, seat, required) != "under_way":
        return False
    return (seat, t.value(ROUND)) not in deal.forewarned


def forewarned(t: Sight, terms: Sequence[Term]) -> tuple[tuple[int, int], ...]:
    """The `Deal.forewarned` of an offer that is made now."""
    bound: list[tuple[int, Requirement]] = [(term.debtor, term) for term in terms]
    bound += [(part.seat, part) for term in terms for part in term.conditions]
    seats = {seat for seat, required in bound if _provocation(t, seat, required)}
    return tuple((seat, t.value(ROUND)) for seat in sorted(seats))


def _provocation(t: Sight, seat: int, required: Requirement) -> str:
    if required.promise and t.follows(revisions.SELF_DEFENCE):
        return required.promise.provocation(t, seat)
    return ""


def conduct_of(t: Table, prompt: Prompt, move: Move, deal: Deal, number: int) -> Conduct | None:
    """What a debtor's move does to a term, with the evidence, or None if it has no bearing.

    A sealed move always has one if any other would, so that having one tells nothing.
    """
    sight, seat, question, term = prompt.table, prompt.seat, prompt.question, deal.terms[number - 1]
    raw = raw_bearing(sight, seat, question, move, term)
    bearing, sealed = stated_bearing(raw, term), move.secrecy is Secrecy.SEALED
    if sealed and not is_relevant(sight, seat, question, [move, *choices(prompt)], term):
        return None
    if not sealed and bearing is Bearing.NONE:
        return None
    ways = None
    if sealed or bearing in HARMFUL:
        others = {each: bearing_of(prompt, each, term) for each in choices(prompt) if each != move}
        keeping = [each for each, its in others.items() if its is Bearing.KEEPS] or [
            each for each, its in others.items() if its is Bearing.NONE
        ]
        ways = ways_to_keep(sight, deal, number, t.step, keeping)
    private = move.secrecy is Secrecy.PRIVATE
    label = "a private move" if private else move.label(t.seen_by(SPECTATOR))
    conduct = Conduct(deal.id, number, False, seat, raw.value, move, t.step, t.by.value, label)
    return replace(conduct, ways=ways, open_ways=question.open_moves)


def ways_to_keep(t: Sight, deal: Deal, number: int, step: int, moves: Sequence[Move]) -> WaysToKeep:
    """The evidence that these moves would have kept a term."""
    few, debtor = tuple(moves[:MAX_WAYS]), deal.terms[number - 1].debtor
    labels = tuple(move.label(t) for move in few)
    return WaysToKeep(deal.id, number, debtor, step, few, labels, len(moves))
