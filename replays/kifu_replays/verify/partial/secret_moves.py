"""Which deals depend on moves that a viewer has not seen, and those moves once they are shown."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any, NamedTuple

from kifu_domain import deals
from kifu_domain.deals.state import open_deals
from kifu_domain.kit import By, Fact, Move, Rules, Secrecy
from kifu_replays.verify.partial.questions import UnlistedPrompt, prompt_for
from kifu_replays.verify.partial.steps import Mismatch
from kifu_replays.verify.partial.table import Hidden, PartialTable, is_judges_note


class SealedMove(NamedTuple):
    """A sealed move that a fact will show. `move` is None until then, unless it is the viewer's."""

    step: int
    by: By
    question: Any
    move: Move | None
    table: PartialTable | None  # as it was chosen on, if any deal was open
    knows_deals: bool


@cache
def _shown_kinds(rules: Rules) -> tuple[type[Move], ...]:
    return tuple(move for kind in rules.datums if issubclass(kind, Fact) for move in kind.shows)


def depends_on(deal: deals.Deal, seat: int, *, terms: bool = True, promises: bool = True) -> bool:
    """Whether a seat's move could bear on a deal's open conditions, or its open `terms`."""
    bound: list[deals.Term | deals.Condition] = []
    for _, term, progress in deal.open_terms():
        if not progress.due:
            bound += [part for part in term.conditions if part.seat == seat]
        elif terms and term.debtor == seat:
            bound.append(term)
    return any(each.pattern or (promises and each.promise) for each in bound)


@dataclass
class SecretMoves:
    """The secret moves of one record so far."""

    waiting: dict[int, SealedMove] = field(default_factory=dict)  # by seat
    # The seats with a sealed move of which no fact says when it is shown.
    untracked: set[int] = field(default_factory=set)
    undecided: set[int] = field(default_factory=set)  # deals, which the viewer cannot judge
    # The seats whose legal answers were public once, but could not be listed here.
    unlisted: set[int] = field(default_factory=set)

    def copy(self) -> "SecretMoves":
        sets = map(set, (self.untracked, self.undecided, self.unlisted))
        return SecretMoves(dict(self.waiting), *sets)

    def has_sealed(self, seat: int) -> bool:
        return seat in self.waiting or seat in self.untracked

    def note(
        self,
        t: PartialTable,
        seat: int,
        by: By,
        questions: Sequence[Any],
        move: Move | None,
        *,
        knows_deals: bool,
    ) -> None:
        """Note a hidden move, or the viewer's own sealed one, before its step is taken."""
        kinds = [type(move)] if move else [k for each in questions for k in each.answers]
        sealed = [kind for kind in kinds if kind.secrecy is Secrecy.SEALED]
        private = any(kind.secrecy is Secrecy.PRIVATE for kind in kinds)
        if not (sealed or private):
            raise Mismatch("it hides a move that everyone must see")
        is_tracked = len(questions) == 1 and not private and seat not in self.waiting
        if is_tracked and all(issubclass(kind, _shown_kinds(t.rules)) for kind in sealed):
            table = t.snapshot() if t[deals.DEALS] else None
            self.waiting[seat] = SealedMove(t.step + 1, by, questions[0], move, table, knows_deals)
            return
        if sealed:
            self.untracked.add(seat)
        self._give_up(t, seat, promises=bool(sealed))

    def note_new_deal(self, deal: deals.Deal) -> None:
        """A move that was sealed before a deal was made can meet its conditions (D-14)."""
        if any(depends_on(deal, seat, terms=False) for seat in {*self.waiting, *self.untracked}):
            self.undecided.add(deal.id)

    def drop(self, t: PartialTable, seats: Iterable[int]) -> None:
        """Stop waiting for moves that were shown in a way that cannot be followed."""
        for seat in seats:
            if self.waiting.pop(seat, None):
                self._give_up(t, seat)

    def check_shown(self, t: PartialTable, seat: int, move: Move) -> None:
        sealed = self.waiting.get(seat)
        if sealed is None and seat == t.holder and not t.setup.parent and not self.has_sealed(seat):
            raise Mismatch(f"it shows a move that {t.name(seat)} did not make")
        if sealed and sealed.move not in (None, move):
            raise Mismatch(f"it shows another move than {t.name(seat)} made at step {sealed.step}")

    def show(self, t: PartialTable, seat: int, move: Move) -> None:
        """Make the notes that the referee made when a move was chosen, now that it is known."""
        self.untracked.discard(seat)
        sealed = self.waiting.pop(seat, None)
        if sealed is None or sealed.table is None:
            return
        then = sealed.table.snapshot()
        then.step, then.by = sealed.step, sealed.by
        try:
            prompt = prompt_for(then, seat, sealed.question, move, knows_deals=sealed.knows_deals)
            deals.observe(then, prompt, move)
        except Hidden:
            self._give_up(t, seat)
            return
        if sealed.question.open_moves and (
            type(prompt) is UnlistedPrompt or not sealed.knows_deals
        ):
            self.unlisted.add(seat)
        for var, key, _, value in then.edits:
            if is_judges_note(var):
                t.set(var, key, value)

    def _give_up(self, t: PartialTable, seat: int, *, promises: bool = True) -> None:
        self.undecided |= {d.id for d in open_deals(t) if depends_on(d, seat, promises=promises)}
