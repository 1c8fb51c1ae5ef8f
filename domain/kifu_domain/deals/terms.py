"""What a deal is made of: terms, their conditions, and the patterns that moves fit (D-4 to D-6)."""

from typing import Literal

import kifu_domain.deals.revisions as revisions
from kifu_domain.kit import Datum, Move, Outcome, Promise, Scope, Sight

TermKind = Literal["pay", "will", "will_not", "words"]
Relation = Literal["is", "is_not", "at_most", "at_least"]

# From the narrowest to the widest.
SCOPE_ORDER: tuple[Scope, ...] = ("battle", "turn", "round", "game")


class FieldLimit(Datum, frozen=True):
    """A limit on one field of a move. A field that lists several values needs one that fits."""

    field: str
    relation: Relation
    value: int | str

    def admits(self, move: Move) -> bool:
        held = getattr(move, self.field)
        values = held if type(held) is tuple else () if held is None else (held,)
        if self.relation == "is":
            return self.value in values
        if self.relation == "is_not":
            return self.value not in values
        if self.relation == "at_most":
            return any(value <= self.value for value in values)
        return any(value >= self.value for value in values)


class MovePattern(Datum, frozen=True):
    """A kind of move, by the name of its class, with limits on its fields."""

    move: str
    limits: tuple[FieldLimit, ...] = ()

    def fits(self, move: Move) -> bool:
        return type(move).__name__ == self.move and all(each.admits(move) for each in self.limits)


class Condition(Datum, frozen=True):
    """The condition on which a term falls due. It binds no one.

    It is one of: that the earlier term numbered `kept` was kept; that `seat` did what a `promise`
    or `pattern` says; that an `outcome` happened to `seat`. `negated` turns the last two round.
    Those look at the term's scope, or with a `scope` of their own, at that one, which is under way.
    Or it joins several such conditions, of which `all_of` or `any_of` must hold.
    """

    _added_fields = ("scope", "all_of", "any_of")
    kept: int = 0
    seat: int = 0
    promise: Promise | None = None
    pattern: MovePattern | None = None
    outcome: Outcome | None = None
    negated: bool = False
    scope: Scope | Literal[""] = ""
    all_of: tuple["Condition", ...] = ()
    any_of: tuple["Condition", ...] = ()

    @property
    def parts(self) -> tuple["Condition", ...]:
        """The conditions that it joins, or else itself."""
        return self.all_of or self.any_of or (self,)


class Term(Datum, frozen=True):
    """One seat's obligation to another. The terms of an offer are numbered from 1.

    An offer fills in a missing `scope`, and the `last_round` of a scope of rounds. A scope is
    under way, unless it starts with the `first_round`, or is the `next_battle` or the next battle
    for a `region`. A payment waits for its condition, for its `due_round` to begin, and with
    `after_battle`, for the battle that is its scope to end. With none of them it is paid at once.
    """

    _added_fields = ("first_round", "next_battle", "region", "due_round", "after_battle")
    debtor: int
    creditor: int
    kind: TermKind
    coins: int = 0
    promise: Promise | None = None
    pattern: MovePattern | None = None
    words: str = ""
    scope: Scope | Literal[""] = ""
    last_round: int = 0
    condition: Condition | None = None
    first_round: int = 0
    next_battle: bool = False
    region: str = ""
    due_round: int = 0
    after_battle: bool = False

    @property
    def binds_moves(self) -> bool:
        return self.kind == "will" or self.kind == "will_not"

    @property
    def paid_at_once(self) -> bool:
        return self.kind == "pay" and not (self.condition or self.due_round or self.after_battle)

    @property
    def starts_later(self) -> bool:
        """Whether its scope had yet to begin when it was offered."""
        return bool(self.first_round or self.next_battle or self.region)

    @property
    def conditions(self) -> tuple[Condition, ...]:
        """The parts of its condition, if it has one."""
        return self.condition.parts if self.condition else ()

    @property
    def negated(self) -> bool:
        return self.kind == "will_not"

    @property
    def awaited(self) -> tuple[int, ...]:
        """The numbers of the terms that its condition waits for."""
        return tuple(part.kept for part in self.conditions if part.kept)

    def ends_with(self, scope: Scope, round: int) -> bool:
        """Whether the term's scope, once begun, is over when this scope closes in this round."""
        if self.scope == scope == "round":
            return self.last_round <= round
        return is_within(self.scope or "game", scope)


def is_within(scope: Scope, other: Scope) -> bool:
    return SCOPE_ORDER.index(scope) <= SCOPE_ORDER.index(other)


# What a seat is to do or leave undone.
Requirement = Term | Condition


def needs_a_move(required: Requirement) -> bool:
    """Whether something must happen to meet it, as against nothing happening."""
    return (required.promise is None or required.promise.needs_a_move) != required.negated


def holds_each_battle(t: Sight, term: Term) -> bool:
    """Whether a term has to be kept in every battle of its scope, and not just once (D-6)."""
    recurs = term.kind == "will" and term.promise is not None and term.promise.each_battle
    return recurs and term.scope != "battle" and t.follows(revisions.EVERY_BATTLE)
