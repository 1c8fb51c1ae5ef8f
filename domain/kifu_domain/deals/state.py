"""The variables and values that deals keep on the table. A move looks only at what is open."""

from collections.abc import Collection, Iterator
from typing import Literal

import kifu_domain.deals.revisions as revisions
from kifu_domain import kit
from kifu_domain.deals.terms import SCOPE_ORDER, Condition, Term
from kifu_domain.deals.verdicts import Payment, Verdict, WaysToKeep
from kifu_domain.kit import PARTIES, PUBLIC, REFEREE, Datum, Move, Scope, Sight, Var
from kifu_domain.kit.state import SHARED


class Progress(Datum, frozen=True):
    """The state of one term. It is due from the step `since`, which is 0 until then."""

    _added_fields = ("honored", "empty", "parts", "met", "battle_over")
    verdict: Verdict = "open"
    since: int = 0
    paid: int = 0
    # Of a term that holds in every battle: in which one it was last kept.
    honored: Literal["", "this_battle", "earlier"] = ""
    empty: bool = False  # nothing could keep or break it when the deal was made
    # Of a joined condition: the places of the parts that have been decided, and whether each held.
    parts: tuple[tuple[int, bool], ...] = ()
    met: bool = False  # its condition held before its time had come
    battle_over: bool = False  # of a payment that waits for that

    @property
    def due(self) -> bool:
        return self.verdict == "open" and self.since > 0


class ScopeStart(Datum, frozen=True):
    """When a term's later scope began: at which step, and after how many of its public facts."""

    number: int
    step: int
    facts: int


class Deal(Datum, frozen=True):
    """An offer while it is `awaiting` anyone, and then a deal. The first party offered it."""

    _added_fields = ("forewarned", "starts")
    id: int
    parties: tuple[int, ...]
    terms: tuple[Term, ...]
    public: bool = False
    secured_by: int | None = None
    awaiting: tuple[int, ...] = ()
    accepted: tuple[int, ...] = ()  # steps
    progress: tuple[Progress, ...] = ()
    payments: tuple[Payment, ...] = ()
    breaches: tuple[tuple[int, int], ...] = ()  # a seat, and the step that showed its breach
    # Each seat that promises peace to one that had already attacked it, and in which round.
    forewarned: tuple[tuple[int, int], ...] = ()
    starts: tuple[ScopeStart, ...] = ()

    @property
    def audience(self) -> kit.Seats:
        return None if self.public else tuple(sorted(self.parties))

    def open_terms(self) -> Iterator[tuple[int, Term, Progress]]:
        """The terms with no verdict yet, by number. An offer has none."""
        for number, progress in enumerate(self.progress, 1):
            if progress.verdict == "open":
                yield number, self.terms[number - 1], progress

    def has_begun(self, number: int) -> bool:
        """Whether a term's scope has begun."""
        is_later = self.terms[number - 1].starts_later
        return not is_later or any(start.number == number for start in self.starts)

    def ends_with(self, number: int, scope: Scope, round: int) -> bool:
        """Whether a term's scope is over once this scope closes in this round."""
        has_run = self.has_begun(number) and self.terms[number - 1].ends_with(scope, round)
        return has_run or scope == "game"

    def undecided(self, number: int) -> list[tuple[int, Condition]]:
        """The parts of an open term's condition that it still waits for, by their places."""
        progress = self.progress[number - 1]
        if progress.verdict != "open" or progress.since or progress.met:
            return []
        parts = enumerate(self.terms[number - 1].conditions)
        return [(place, part) for place, part in parts if place not in dict(progress.parts)]

    def watched(self, number: int) -> list[tuple[int, Condition]]:
        """The undecided parts that a move or an outcome could decide now."""
        if self.terms[number - 1].condition is None:
            return []
        parts = self.undecided(number)
        return [(at, p) for at, p in parts if not p.kept and (p.scope or self.has_begun(number))]

    def excuse(self, seat: int) -> int:
        """The step that first showed a breach by another party, or 0."""
        return next((step for breaker, step in self.breaches if breaker != seat), 0)


class PastDeal(Datum, frozen=True):
    """The summary of a deal that is over, for disputes, rulings and bots."""

    audience: kit.Seats
    verdicts: tuple[Verdict, ...]
    breakers: tuple[int, ...]


class Conduct(Datum, frozen=True):
    """What one move did to a term, or to its condition, and what else the seat could have done.

    `bearing` is the value of a `Bearing`, before any "not" is applied.
    """

    _added_fields = ("part",)
    deal: int
    number: int
    on_condition: bool
    seat: int
    bearing: str
    move: Move
    step: int = 0
    by: str = ""
    label: str = ""
    ways: WaysToKeep | None = None
    open_ways: bool = False  # whether every party may see them
    coins_held: int = 0
    part: int = 0  # its place in a joined condition


class SecretChoice(Datum, frozen=True):
    """A sealed move that has not been shown yet, and those that it was chosen from."""

    question: kit.Question
    moves: tuple[Move, ...]
    move: Move


# Open offers and deals. While there is none, the referee skips `narrow` and `after_step`.
DEALS: Var[int, Deal | None] = SHARED.var("deals", None, PARTIES)
PAST_DEALS: Var[int, PastDeal | None] = SHARED.var("past_deals", None, PARTIES)
SCOPES: Var[Scope, bool] = SHARED.var("scopes", False, PUBLIC)
# Each seat's betrayal cards that are staked or spent.
CARDS_OUT: Var[int, int] = SHARED.var("betrayal_cards_out", 0, PUBLIC)
# By betrayer and victim: the last round in which a card scored.
SCORED: Var[tuple[int, int], int] = SHARED.var("betrayal_scored", 0, PUBLIC)

# By seat, until its sealed moves are shown (D-14).
SECRET_CHOICES: Var[int, tuple[SecretChoice, ...]] = SHARED.var("secret_choices", (), REFEREE)
SECRET_CONDUCT: Var[int, tuple[Conduct, ...]] = SHARED.var("secret_conduct", (), REFEREE)
# By deal and term: the last chance that its debtor passed up.
MISSED: Var[tuple[int, int], Conduct | None] = SHARED.var("missed", None, REFEREE)


def open_deals(t: Sight) -> list[Deal]:
    """The open offers and deals that a viewer sees, oldest first."""
    deals = t[DEALS]
    return [deal for number in sorted(iter(deals)) if (deal := deals[number])]


def owed_by(t: Sight, seat: int) -> Iterator[tuple[Deal, int, Term, Progress]]:
    """A seat's open terms, from the deal that was made first."""
    for deal in sorted(open_deals(t), key=lambda deal: deal.accepted[-1:]):
        for number, term, progress in deal.open_terms():
            if term.debtor == seat:
                yield deal, number, term, progress


def excusing_step(t: Sight, deal: Deal, term: Term) -> int:
    """The step that first showed a breach which excuses a term, or 0 (D-10)."""
    if t.follows(revisions.BREACH_EXCUSES_ITS_DUES):
        return next((step for breaker, step in deal.breaches if breaker == term.creditor), 0)
    return deal.excuse(term.debtor)


def is_out(t: Sight, seat: int) -> bool:
    """Whether a seat is out of the game, and so of new deals (D-2)."""
    return t.follows(revisions.NO_DEALS_WHEN_OUT) and t.rules.is_out(t, seat)


def can_deal(t: Sight, seat: int) -> bool:
    """Whether a seat can be party to a new deal: it has not resigned, and is not out."""
    return not (t.resigned(seat) or is_out(t, seat))


def due_payments(t: Sight, seat: int) -> list[tuple[Deal, int, Term, int]]:
    """What a seat should pay now, oldest first, each with the coins left to pay."""
    return [
        (deal, number, term, term.coins - progress.paid)
        for deal, number, term, progress in owed_by(t, seat)
        if term.kind == "pay" and progress.due
    ]


def awaited_offer(t: Sight, seat: int, among: Collection[int]) -> int:
    """The id of a seat's newest open offer that one of these seats has yet to answer, or 0."""
    own = (deal for deal in open_deals(t) if deal.parties[0] == seat)
    return max((deal.id for deal in own if any(s in among for s in deal.awaiting)), default=0)


def under_way(t: Sight, scope: Scope) -> bool:
    return scope == "game" or t[SCOPES][scope]


def open_or_wider(t: Sight, scope: Scope) -> Scope:
    """A scope, or if it is not under way, the next wider one that is."""
    return next(each for each in SCOPE_ORDER[SCOPE_ORDER.index(scope) :] if under_way(t, each))
