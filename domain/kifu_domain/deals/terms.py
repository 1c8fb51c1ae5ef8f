"""What a deal is made of: terms, their conditions, and the patterns that moves fit (D-4 to D-6)."""

from typing import Literal

from kifu_domain.kit import Datum, Move, Outcome, Promise, Scope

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
    """

    kept: int = 0
    seat: int = 0
    promise: Promise | None = None
    pattern: MovePattern | None = None
    outcome: Outcome | None = None
    negated: bool = False


class Term(Datum, frozen=True):
    """One seat's obligation to another. The terms of an offer are numbered from 1.

    An offer fills in a missing `scope`, and the `last_round` of a scope of rounds.
    """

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

    @property
    def binds_moves(self) -> bool:
        return self.kind == "will" or self.kind == "will_not"

    @property
    def paid_at_once(self) -> bool:
        return self.kind == "pay" and self.condition is None

    @property
    def negated(self) -> bool:
        return self.kind == "will_not"

    @property
    def awaited(self) -> tuple[int, ...]:
        """The numbers of the terms that its condition waits for."""
        return (self.condition.kept,) if self.condition and self.condition.kept else ()

    def ends_with(self, scope: Scope, round: int) -> bool:
        """Whether the term's scope is over once this scope closes in this round."""
        if self.scope == scope == "round":
            return self.last_round <= round
        return SCOPE_ORDER.index(self.scope or "game") <= SCOPE_ORDER.index(scope)


# What a seat is to do or leave undone.
Requirement = Term | Condition


def needs_a_move(required: Requirement) -> bool:
    """Whether something must happen to meet it, as against nothing happening."""
    return (required.promise is None or required.promise.needs_a_move) != required.negated
