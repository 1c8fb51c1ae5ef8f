"""Random deals between a faithful seat and a cheat, for the search for loopholes.

Their promises are about plain moves, so that anyone can tell from the moves what was done.
"""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from kifu_domain.deals import Condition, FieldLimit, MovePattern, Term
from kifu_domain.deals.offers.timing import has_wider_terms
from kifu_domain.deals.state import under_way
from kifu_domain.deals.vocabulary import fields_of
from kifu_domain.engine.referee import Referee
from kifu_domain.kit import ROUND, WAITING, Move, Scope, Secrecy, replace
from kifu_domain.kit.step import Step

_SCOPES: tuple[Scope, ...] = ("battle", "turn", "round")
_LATER_CHANCE = 0.2  # that a payment is put off to the next round


class Bargain(NamedTuple):
    """A deal to try. All its terms last for `scope`."""

    faithful: int
    cheat: int
    terms: tuple[Term, ...]
    scope: Scope
    secure: bool


def fits(move: Move, pattern: MovePattern | None) -> bool:
    """Whether a move is the one that a pattern of this module names."""
    if pattern is None or type(move).__name__ != pattern.move:
        return False
    return all(getattr(move, limit.field) == limit.value for limit in pattern.limits)


def random_bargain(referee: Referee, later: Sequence[Step], random: Random) -> Bargain | None:
    """A deal about the moves that two seats can make now, or did make in the `later` steps."""
    t = referee.table
    asked = random.choice(sorted(t[WAITING]))
    other = random.choice(t.around(asked)[1:])
    faithful, cheat = random.sample([asked, other], 2)
    scopes = [scope for scope in _SCOPES if under_way(t, scope)]
    scope = random.choice(scopes) if scopes else "game"
    terms: list[Term] = []
    for debtor, creditor in ((asked, other), (other, asked)):
        promise = _promise(referee, debtor, creditor, later, random)
        if promise and (not terms or not t.rules.stakes or random.random() < 0.5):
            can_wait = terms and not terms[0].negated and debtor == cheat and promise.negated
            waits = can_wait and random.random() < 0.7
            terms.append(replace(promise, condition=Condition(kept=1) if waits else None))
    if not terms:
        return None
    if t.rules.stakes:
        terms = _with_payment(terms, random)
        if terms[-1].coins and has_wider_terms(t) and random.random() < _LATER_CHANCE:
            terms[-1] = replace(terms[-1], due_round=t.value(ROUND) + 1)
    secure = t.rules.stakes is not None and random.random() < 0.5
    scoped = tuple(term if term.paid_at_once else replace(term, scope=scope) for term in terms)
    return Bargain(faithful, cheat, scoped, scope, secure)


def _promise(
    referee: Referee, debtor: int, creditor: int, later: Sequence[Step], random: Random
) -> Term | None:
    """A promise to make a move that is open now, or not to make one of now or later."""
    prompt = referee.prompt(debtor)
    will = prompt is not None and random.random() < 0.5
    moves = list(prompt.moves) if prompt else []
    if not will:
        moves += [s.action for s in later if s.seat == debtor and isinstance(s.action, Move)]
    if not (moves := [move for move in moves if move.secrecy is not Secrecy.PRIVATE]):
        return None
    move = random.choice(moves)
    values = {field: getattr(move, field) for field in fields_of(type(move))}
    limits = [FieldLimit(f, "is", v) for f, v in values.items() if v and type(v) in (int, str)]
    pattern = MovePattern(type(move).__name__, tuple(limits[:1]))
    return Term(debtor, creditor, "will" if will else "will_not", pattern=pattern)


def _with_payment(terms: list[Term], random: Random) -> list[Term]:
    """The terms, with the first paid for: now, once it is kept, or if it is merely done."""
    first = terms[0]
    payment = Term(first.creditor, first.debtor, "pay", random.randint(1, 2))
    roll = random.random()
    if roll < 0.1:
        return terms
    if roll < 0.25:
        return [*terms, payment]
    if roll < 0.85:
        return [*terms, replace(payment, condition=Condition(kept=1))]
    done = Condition(seat=first.debtor, pattern=first.pattern, negated=first.negated)
    return [replace(payment, condition=done)]
