"""Playing one recorded step on a viewer's table, and comparing what can be."""

import traceback
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from kifu_domain import deals
from kifu_domain.deals.state import (
    PAST_DEALS,
    SECRET_CHOICES,
    SECRET_CONDUCT,
    PastDeal,
    due_payments,
)
from kifu_domain.engine.before_play import BEFORE_PLAY, Leave, RemovePlayer
from kifu_domain.engine.referee import Referee
from kifu_domain.engine.seating import Resign
from kifu_domain.kit import (
    ALL_SEEING,
    PHASE,
    WAITING,
    By,
    Datum,
    Fact,
    Move,
    Secrecy,
    SeenMove,
    replace,
)
from kifu_domain.kit.common import AGENDA, BROUGHT, PAUSED, QUESTIONS
from kifu_domain.kit.flow import NO_SEAT
from kifu_domain.kit.prompt import Prompt
from kifu_domain.kit.secrecy import split
from kifu_domain.kit.step import GONE, Change, Step
from kifu_replays.codec.steps import Header
from kifu_replays.verify.partial import bounds
from kifu_replays.verify.partial.deal_course import check_course
from kifu_replays.verify.partial.judging import Judging, leave_unpaid, pay_in_secret
from kifu_replays.verify.partial.questions import (
    UnknownFields,
    UnlistedPrompt,
    may_be_forced,
    possible_questions,
    prompt_for,
)
from kifu_replays.verify.partial.secret_moves import SecretMoves, depends_on
from kifu_replays.verify.partial.steps import (
    STAKE_FACTS,
    Mismatch,
    SeenStep,
    Told,
    deal_of,
    first_difference,
    holds_deals,
    is_shared,
    needs_command,
    unequal_facts,
)
from kifu_replays.verify.partial.table import Hidden, PartialTable, is_judges_note


class _Referee(Referee):
    """A referee that is given the prompt of the move that it is to take."""

    __slots__ = ("given",)
    given: Prompt | None

    def prompt(self, seat: int) -> Prompt | None:
        return self.given

    def _check_automatic(self, prompt: Prompt, move: Move, by: By) -> None:
        with suppress(Hidden):  # another seat's orders, or its question's fields
            super()._check_automatic(prompt, move, by)

    def _note_orders(self, prompt: Prompt, by: By) -> None:
        with suppress(Hidden):
            super()._note_orders(prompt, by)


@dataclass
class RecordedStep:
    """A step's header, its command if the viewer sees that, and all else that the viewer sees."""

    header: Header
    action: Datum | None
    prompt_id: int
    seen: SeenStep


class StepPlay:
    """One try at playing a step. `run` raises a `Mismatch` or a `Refusal` if the step is false.

    Either way the table is left as it was. `advance` then takes it past a step that held.
    """

    def __init__(
        self,
        t: PartialTable,
        step: RecordedStep,
        secret_moves: SecretMoves,
        unseen_stakes: Counter[int],
        question: Any = None,
    ) -> None:
        self.t, self.step, self.question = t, step, question
        self.header, self.seen = step.header, step.seen
        self.secret_moves, self.unseen_stakes = secret_moves.copy(), unseen_stakes
        self.before: dict[int, Any] = dict(t[deals.DEALS])
        self.is_move = isinstance(step.action, Move) or (step.action is None and self._answers())
        self._settles = self.is_move and t[WAITING][step.header.seat][1] == deals.SettleDebts.kind
        self.played: Step | None = None  # if the rules got to the end of it
        self.is_whole = False  # whether all that the viewer sees of it was compared
        self.unproved: list[Fact] = []
        self._loose: set[int] = set()  # the deals whose course in this step cannot be worked out
        self._due = self._concluded = SeenStep([], [], [])  # up to a secret, and after the rules
        self._kept: list[Change] = []  # the secrets that the step lets the viewer work out
        self._skipped: tuple[str, ...] = ()  # variables that cannot be compared
        self._asked: dict[int, Any] = {}

    def run(self) -> None:
        t = self.t
        t.edits, t.told, t.unjudged, t.by = [], [], [], self.header.by
        try:
            bounds.check_audiences(t, self.seen)
            if self.is_move:
                self._check_move_told()
            rest = self._take_hidden() if self.step.action is None else self._take()
            self._judge(rest)
            self._kept += [(v, key, new) for v, key, _, new in t.edits if is_judges_note(v)]
        finally:
            t.roll_back()
            t.fold((deals.DEALS, number, deal) for number, deal in self.before.items())
            for seat in t.seats:
                t.forget(BROUGHT, seat)
            t.step, t.answered, t.noted = self.header.number, NO_SEAT, []
        try:
            self._check_bounds(rest)
        finally:
            t.step -= 1

    def advance(self) -> None:
        t, waited = self.t, dict(self.t[WAITING])
        t.fold(self.seen.changes)
        t.step = self.header.number
        if t.holder == ALL_SEEING:
            return
        if self.step.action is None:  # it may have been a Join or a ChangeBring
            t.forget(BROUGHT, self.header.seat)
        is_quiet = not (self.step.action or self.is_move or bounds.has_own_actions(t.rules))
        if not (self.played or is_quiet):
            t.forget_agenda()
        t.fold(change for change in self._kept if change[0] not in (SECRET_CHOICES, SECRET_CONDUCT))
        for seat in t.seats:
            if seat == t.holder:
                continue
            if seat not in t[WAITING]:
                t.learn(QUESTIONS, seat)
            elif seat in self._asked:
                t.learn(QUESTIONS, seat, self._asked[seat])
            elif t[WAITING][seat] != waited.get(seat):
                t.forget(QUESTIONS, seat)
        for fact in self.seen.facts:
            if isinstance(fact, deals.DealMade) and (deal := t[deals.DEALS][fact.deal]):
                self.secret_moves.note_new_deal(deal)
        self.secret_moves.undecided &= {*t[deals.DEALS]}

    def _answers(self) -> bool:
        """Whether the step ends the wait for its actor, as every move does and no other action."""
        ends_wait = any(change[:2] == (WAITING, self.header.seat) for change in self.seen.public)
        return ends_wait and self.t.value(PHASE) == "playing"

    def _check_move_told(self) -> None:
        t, seat, move = self.t, self.header.seat, self.step.action
        if seat not in t[WAITING] or t.value(PHASE) != "playing":
            return  # which the referee refuses in its own words
        waits = [new for name, key, new in self.seen.public if (name, key) == (WAITING, seat)]
        facts = [fact for fact in self.seen.facts if not is_shared(fact)]
        asked = waits[-1][1] if waits and waits[-1] is not GONE else ""
        seen = SeenMove(seat, move if isinstance(move, Move) else None, facts, asked)
        is_whole = t.holder == ALL_SEEING
        if not waits or t.rules.contradicts(t.seen_by(seat if is_whole else t.holder), seen):
            raise Mismatch("it tells of another move than was made")

    @property
    def _knows_deals(self) -> bool:
        """Whether every secured deal of the step's actor is on the table."""
        return self.header.seat == self.t.holder or not self.unseen_stakes.total()

    # Taking the action

    def _take_hidden(self) -> SeenStep:
        """Note what a hidden step may have been, and return what is left to account for."""
        t, header, rest = self.t, self.header, self.seen
        if self.is_move:
            if header.seat not in t[WAITING] or t.value(PAUSED):
                raise Mismatch("its seat was not asked to move")
            questions = possible_questions(t, header.seat)
            if header.by is By.FORCED and not may_be_forced(t, header.seat, questions):
                raise Mismatch("its move is not forced on public facts")
            knows = self._knows_deals
            self.secret_moves.note(t, header.seat, header.by, questions, None, knows_deals=knows)
        else:
            rest = bounds.without_hidden_command(t, header, rest)
            if rest is self.seen or t.value(PHASE) not in BEFORE_PLAY:
                bounds.check_hidden_action(t, header, rest)
        t.step = header.number
        told = []
        for each in rest.told:
            fact = each.fact
            if isinstance(fact, deals.TermPaid) and self._could_pay_unseen(fact):
                pay_in_secret(t, header.seat, fact)
            else:
                told.append(each)
        if self._settles:
            self._settle_unseen()
        self._loose |= self._lapsed(rest.facts)
        self.unproved = self.seen.facts
        return rest._replace(told=told)

    def _settle_unseen(self) -> None:
        t, seat = self.t, self.header.seat
        paid = [fact for fact in self.seen.facts if isinstance(fact, deals.CoinsPaid)]
        has_paid = any(fact.payer == seat for fact in paid)
        if has_paid and (self.unseen_stakes.total() or any(map(_is_collection, self.seen.facts))):
            # The coins may have been collected, and not paid.
            self.secret_moves.undecided |= {deal.id for deal, *_ in due_payments(t, seat)}
        else:
            leave_unpaid(t, seat, has_paid=has_paid)

    def _could_pay_unseen(self, paid: deals.TermPaid) -> bool:
        """Whether a hidden command could have made a payment. A payee sees a `Pay`."""
        return not paid.collected and (
            self._settles if self.is_move else paid.payee != self.t.holder
        )

    def _take(self) -> SeenStep:
        """Take the step's action, compare what that gives, and return what lies beyond it."""
        t, header, action = self.t, self.header, self.step.action
        assert action is not None
        referee, stopped_in_deals = _Referee(t, b""), False
        referee.given = self._prompt(action) if isinstance(action, Move) else None
        t.shown.clear()
        if referee.given and not self._can_observe(referee.given):
            self._give_up_on_deals()
            t.fold((deals.DEALS, number, GONE) for number in self.before)  # to play the move itself
        if isinstance(action, Leave | RemovePlayer):
            seat = action.seat if isinstance(action, RemovePlayer) else header.seat
            if not t.knows(BROUGHT, seat):  # so neither is what goes off the table with it
                t.learn(BROUGHT, seat)
                self._skipped = tuple(t.rules.state.vars)
        supposed = self._unseen_deal_of(action)
        t.fold((PAST_DEALS, number, PastDeal((header.seat,), (), ())) for number in supposed)
        try:
            self.played = referee.act(header.seat, action, header.by, self.step.prompt_id)
        except (Hidden, TypeError) as error:
            # A question of unknown fields cannot be copied, which is a TypeError.
            if isinstance(error, TypeError) and type(self.question) is not UnknownFields:
                raise
            frames = traceback.walk_tb(error.__traceback__)
            modules = [frame.f_globals["__name__"] for frame, _ in frames]
            stopped_in_deals = any(name.startswith("kifu_domain.deals.") for name in modules)
        else:
            self.played = self.played._replace(edits=list(t.edits), told=list(t.told))
        finally:
            t.fold((PAST_DEALS, number, GONE) for number in supposed)
        t.step = header.number
        self.secret_moves.drop(t, t.shown)
        self._due = self._seen_so_far()
        rest = self._compare()
        if stopped_in_deals or (t.holder == ALL_SEEING and not self.played):
            self._give_up_on_deals()
        self._asked = {
            key: new for var, key, _, new in t.edits if var == QUESTIONS and new is not GONE
        }
        for name, key, _ in rest.public:
            if name == WAITING:
                self._asked.pop(key, None)
        if self.played and t.holder != ALL_SEEING:
            self._kept.append((AGENDA, None, t.value(AGENDA)))
        return rest

    def _unseen_deal_of(self, action: Datum) -> list[int]:
        """The deal that a dispute names, if it may be a private one that the viewer lacks.

        A dispute is public, and is the only public action that can name such a deal (D-16).
        """
        t = self.t
        if not isinstance(action, deals.Dispute) or t.holder in (ALL_SEEING, self.header.seat):
            return []
        is_seen = action.deal in t[deals.DEALS] or action.deal in t[PAST_DEALS]
        return [action.deal] if 0 < action.deal < self.header.number and not is_seen else []

    def _can_observe(self, prompt: Prompt) -> bool:
        """Whether the move's bearing on the open deals can be told with no secret."""
        t, move = self.t, self.step.action
        assert isinstance(move, Move)
        try:
            if self.before and self.header.seat != t.holder:
                deals.observe(t, prompt, move)
        except Hidden:
            return False
        finally:
            t.roll_back()
            t.noted = []
        return True

    def _prompt(self, move: Move) -> Prompt | None:
        t, seat, question = self.t, self.header.seat, self.question
        if question is None:
            return None
        prompt = prompt_for(t, seat, question, move, knows_deals=self._knows_deals)
        is_guess = bool(question.__class__.__struct_fields__) and not t.knows(QUESTIONS, seat)
        is_listed = type(prompt) is not UnlistedPrompt and self._knows_deals and not is_guess
        if question.open_moves and not is_listed:
            self.secret_moves.unlisted.add(seat)
        if move.secrecy is Secrecy.SEALED and t.holder != ALL_SEEING:
            self.secret_moves.note(t, seat, self.header.by, [question], move, knows_deals=True)
        return prompt

    def _seen_so_far(self, edits: int = 0, told: int = 0) -> SeenStep:
        """What the viewer would see of the step so far, less so many first edits and facts."""
        t, (number, _, by, seat) = self.t, self.header
        step = Step(number, by, seat, Resign(), None, t.edits[edits:], t.told[told:])
        return SeenStep.of(split(step, len(t.seats)), t.holder)

    def _give_up_on_deals(self) -> None:
        everything = {*self.before, self.header.number}
        self._loose |= everything
        if self.t.holder != ALL_SEEING:
            self.secret_moves.undecided |= everything

    # Comparing

    def _compare(self) -> SeenStep:
        t, due, seen = self.t, self._due, self.seen
        self._loose |= self._undecided(due.facts) | self._lapsed(due.facts + seen.facts)
        loose_stakes = self._judges() and self._has_loose_stakes()
        due_told, told = (self._comparable(each.told, loose_stakes) for each in (due, seen))
        whole = self.played is not None
        at = first_difference(due_told, told, whole=whole)
        if at and loose_stakes and self._coins_moved_before(told, at):
            self._give_up_on_deals()  # the rules went on with other coins than these
            due_told, whole, self.played = due_told[:at], False, None
            due = SeenStep(due_told, [], [])
            t.roll_back()
        elif at is not None:
            raise unequal_facts(due_told, told, at, t)
        skipped = bounds.stake_vars(t.rules) if loose_stakes else self._skipped
        rest = SeenStep(told[len(due_told) :], [], [])
        for ours, theirs, left in zip(due[1:], seen[1:], rest[1:], strict=True):
            expected, found = (self._comparable_changes(c, skipped) for c in (ours, theirs))
            if (at := first_difference(expected, found, whole=whole)) is not None:
                name = (expected[at:] or found[at:])[0][0]
                raise Mismatch(f"it differs from the rules in the variable {name[:40]}")
            left += found[len(expected) :]
        proved = Counter(each.fact for each in due_told)
        self.unproved = [*(Counter(seen.facts) - proved).elements()]
        self.is_whole = whole and due == seen
        return rest

    def _judges(self) -> bool:
        """Whether the step can decide deals that its action does not name."""
        return self.is_move or isinstance(self.step.action, Resign) or self.t.over

    def _undecided(self, due: Iterable[Fact]) -> set[int]:
        """The deals whose course in this step may turn on a move that the viewer has not seen."""
        moves = self.secret_moves
        broken = {number for number, deal in self.before.items() if deal.breaches}
        broken |= {
            fact.judgement.deal
            for fact in due
            if isinstance(fact, deals.TermBroken) and not fact.betrayal_card
        }
        # A breach excuses the others, unless they had chosen already (D-13).
        waiting = {
            number
            for number, deal in self.before.items()
            if any(depends_on(deal, seat) for seat in moves.waiting)
        }
        return (broken & (waiting | moves.undecided)) | (
            moves.undecided if self._judges() else set()
        )

    def _lapsed(self, facts: Iterable[Fact]) -> set[int]:
        """The offers that are told to lapse on a sealed move that was indeed made (D-3)."""
        return {
            fact.deal
            for fact in facts
            if isinstance(fact, deals.OfferClosed)
            and fact.end == "lapsed"
            and fact.seat is not None
            if self.secret_moves.has_sealed(fact.seat) or self.t.setup.parent
        }

    def _has_loose_stakes(self) -> bool:
        """Whether coins or cards may have moved under a deal that cannot be played again."""
        due, seen = (
            [f for f in s.facts if isinstance(f, STAKE_FACTS)] for s in (self._due, self.seen)
        )
        secured = (self.before[n].secured_by is not None for n in self._loose & self.before.keys())
        return due != seen and bool(self.unseen_stakes.total() or any(secured))

    def _coins_moved_before(self, told: Sequence[Told], at: int) -> bool:
        end = self.seen.told.index(told[at]) if told[at:] and told[at] in self.seen.told else None
        facts = self.seen.facts[:end] + (self._due.facts if self._loose else [])
        return any(isinstance(fact, deals.CoinsPaid) for fact in facts)

    def _comparable(self, told: Iterable[Told], loose_stakes: bool = False) -> list[Told]:
        kept = []
        for fact, public in told:
            if loose_stakes and isinstance(fact, STAKE_FACTS):
                continue
            if deal_of(fact) in self._loose and not needs_command(fact):
                continue
            if isinstance(fact, deals.WaysToKeep) and fact.debtor in self.secret_moves.unlisted:
                fact = replace(fact, moves=(), labels=(), count=0)
            kept.append(Told(fact, public))
        return kept

    def _comparable_changes(
        self, changes: Iterable[Change], skipped: Sequence[str]
    ) -> list[Change]:
        return [c for c in changes if c[0] not in skipped and not self._is_loose_change(c)]

    def _is_loose_change(self, change: Change) -> bool:
        """An offer that lapses as it is made is still put on the table just as its command says."""
        name, key, new = change
        is_offered = key == self.header.number and not self.is_move and new is not GONE
        return holds_deals(name) and key in self._loose and not is_offered

    # Judging what lies beyond

    def _judge(self, rest: SeenStep) -> None:
        """Judge the deals again in what is left of the step, and compare each one's course."""
        if self.played:
            return
        t, judging = self.t, Judging(self.t, self.header, rest, after_settling=self._settles)
        for seat, move in judging.shown.items() if t.holder != ALL_SEEING else ():
            self.secret_moves.check_shown(t, seat, move)
        for fact in rest.facts:
            if isinstance(fact, deals.DealMade) and self.is_move:
                self._loose.add(fact.deal)
                self.secret_moves.undecided.add(fact.deal)
        loose, secret_moves, faults = self._loose, self.secret_moves, []
        edits, told = len(t.edits), len(t.told)
        for order in judging.orders():
            self._loose, self.secret_moves = set(loose), secret_moves.copy()
            try:
                if self.is_move:
                    judging.run(self.secret_moves, *order)
            except Hidden:
                t.roll_back(edits, told)
                self._give_up_on_deals()
                self.secret_moves.drop(t, judging.shown)
                t.wipe(deals.DEALS)
                judging.run(SecretMoves(), *order)
            self._concluded = self._seen_so_far(edits, told)
            try:
                self._compare_deals([fact for fact, _ in t.told[told if self.step.action else 0 :]])
                return
            except Mismatch as fault:
                faults.append(fault)
                t.roll_back(edits, told)
        raise faults[0]

    def _compare_deals(self, beyond: Sequence[Fact]) -> None:
        t, due = self.t, self._seen_so_far()
        self._loose |= self._undecided(due.facts)
        # What a secured payment finds depends on when it is collected, which is not recorded.
        collected = {deal_of(fact) for fact in beyond if _is_collection(fact)}
        # Nor is it recorded whether an outcome came before or after the start of a term's scope.
        for deal in (
            new for name, _, new in due.changes if name == deals.DEALS and new is not GONE
        ):
            if any(start.step == t.step for start in deal.starts) and _has_outcomes(deal):
                self._loose.add(deal.id)
                self.secret_moves.undecided.add(deal.id)
        due_told, told = self._comparable(due.told), self._comparable(self.seen.told)
        changed = {key for name, key, _ in due.changes + self.seen.changes if holds_deals(name)}
        proved = []
        changed |= {deal_of(each.fact) for each in due_told + told}
        for number in changed - {None}:
            ours, theirs = ([e for e in s if deal_of(e.fact) == number] for s in (due_told, told))
            if number in collected - self._loose:
                del ours[[_is_collection(each.fact) for each in ours].index(True) :]
                self._loose.add(number)
                self.secret_moves.undecided.add(number)
            whole = number not in self._loose
            if (at := first_difference(ours, theirs, whole=whole)) is not None:
                raise unequal_facts(ours, theirs, at, t)
            if whole and _stored(due, number) != _stored(self.seen, number):
                raise Mismatch(f"it leaves deal {number} otherwise than the rules do")
            proved += [
                each.fact for each in ours if self.step.action or not needs_command(each.fact)
            ]
        self.unproved = [*(Counter(self.unproved) - Counter(proved)).elements()]

    def _check_bounds(self, rest: SeenStep) -> None:
        t, hidden = self.t, self.step.action is None
        bounds.check_rest(t, rest, self._concluded)
        for number in self._loose:
            if number in self.before or any(deal_of(f) == number for f in self.seen.facts):
                check_course(t, number, self.seen)
        actor = self.header.seat if hidden else None
        explained = Counter(self._due.facts)
        unexplained = [f for f in self.seen.facts if not _count_off(explained, f)]
        bounds.check_stakes(
            t, self.seen, unexplained, self.before, self.unseen_stakes, actor, is_move=self.is_move
        )


def _count_off(counts: Counter[Fact], fact: Fact) -> bool:
    counts[fact] -= 1
    return counts[fact] >= 0


def _is_collection(fact: Fact) -> bool:
    if isinstance(fact, deals.TermBroken):
        return fact.judgement.cause == "shortfall"
    return isinstance(fact, deals.TermPaid) and fact.collected


def _stored(step: SeenStep, number: int) -> dict[str, Any]:
    """What a step leaves on the table of one deal, by variable."""
    stored = {name: new for name, key, new in step.changes if holds_deals(name) and key == number}
    if isinstance(deal := stored.get(deals.DEALS), deals.Deal):
        starts = tuple(replace(start, facts=0) for start in deal.starts)
        stored[deals.DEALS] = replace(deal, starts=starts)
    return stored


def _has_outcomes(deal: deals.Deal) -> bool:
    return any(part.outcome for term in deal.terms for part in term.conditions)
