"""Terms that name several seats, as the simple terms that they stand for (D-4)."""

from collections.abc import Iterable, Sequence
from itertools import permutations, product

from kifu_domain.deals.terms import Term
from kifu_domain.kit import replace


def for_each(term: Term, debtors: Iterable[int], creditors: Iterable[int]) -> list[Term]:
    """A term as each of these debtors owes it to each of these creditors but itself.

    >>> [(t.debtor, t.creditor) for t in for_each(Term(0, 0, "pay", 1), [0], [1, 2])]
    [(0, 1), (0, 2)]
    """
    pairs = product(debtors, creditors)
    return [replace(term, debtor=one, creditor=other) for one, other in pairs if one != other]


def mutual(term: Term, seats: Sequence[int]) -> list[Term]:
    """A term as each of these seats owes it to each other one, such as a truce.

    Where its promise names its debtor or creditor, each copy's names its own.
    """
    copies = []
    for debtor, creditor in permutations(seats, 2):
        promise, roles = term.promise, {term.debtor: debtor, term.creditor: creditor}
        if promise:
            named = {field: getattr(promise, field) for field in promise.seat_fields}
            promise = replace(promise, **{f: roles.get(seat, seat) for f, seat in named.items()})
        copies.append(replace(term, debtor=debtor, creditor=creditor, promise=promise))
    return copies
