"""Comparing the steps of a live or redacted record with their commands, one at a time."""

from collections import Counter
from collections.abc import Sequence

from kifu_catalog import games
from kifu_domain import deals
from kifu_domain.deals.state import open_deals
from kifu_domain.engine.seating import UpgradeRules
from kifu_domain.kit import (
    ALL_SEEING,
    PHASE,
    SPECTATOR,
    WAITING,
    Fact,
    Move,
    Refusal,
    Rules,
    Secrecy,
    plain,
)
from kifu_domain.kit.common import QUESTIONS, VERSION, Setup
from kifu_domain.kit.flow import Seats
from kifu_domain.kit.secrecy import split
from kifu_domain.kit.step import Change, Part
from kifu_replays.codec.steps import Header, ShallowCommand, StepCodec
from kifu_replays.record.chain import own_part
from kifu_replays.verify.partial.play import RecordedStep, StepPlay
from kifu_replays.verify.partial.questions import possible_questions
from kifu_replays.verify.partial.secret_moves import SecretMoves
from kifu_replays.verify.partial.steps import Mismatch, SeenStep
from kifu_replays.verify.partial.table import Hidden, PartialTable
from kifu_replays.verify.report import StepProof, VerifyError


class PartialCheck:
    """Follows the steps after step 0, as `viewer` has them, and fails at the first false one."""

    def __init__(self, rules: Rules, setup: Setup, viewer: int, first: Sequence[bytes]) -> None:
        self._codec = StepCodec.of(rules)
        self._secret_moves = SecretMoves()
        self._staked: Counter[int] = Counter()
        seen = SeenStep.of([self._codec.decode(body)[0] for body in first], viewer)
        self._public: list[Change] = list(seen.public)  # kept while the record has all parts
        self.table = self._new_table(rules, setup, viewer, seen.changes)

    def _new_table(
        self, rules: Rules, setup: Setup, viewer: int, changes: Sequence[Change]
    ) -> PartialTable:
        t = PartialTable(rules, setup, viewer)
        t.fold(changes)
        for seat in t.seats if viewer != ALL_SEEING else ():
            if seat != viewer and seat not in t[WAITING]:
                t.learn(QUESTIONS, seat)
        if setup.parent and viewer != ALL_SEEING:
            self._secret_moves.untracked |= {*t.seats}
        return t

    @property
    def version(self) -> int:
        return self.table.value(VERSION)

    def add(self, header: Header, bodies: Sequence[bytes], viewer: int) -> StepProof:
        """Check the next step, which holds the parts of `viewer`, and say how much that proved."""
        try:
            if viewer != self.table.holder:
                self._lose_secrets(viewer)
            return self._add(header, bodies)
        except Mismatch as mismatch:
            problem = f"Step {header.number} is not what its command gives: {mismatch}."
        except Refusal as refusal:
            problem = f"The rules refuse step {header.number}: {refusal}"
        except Exception as error:  # a forged step can hold anything, and so trip any rule
            problem = f"The rules cannot play step {header.number} ({type(error).__name__})."
        raise VerifyError(header.number, plain(problem))

    def _lose_secrets(self, viewer: int) -> None:
        """Go on with the public parts alone, as an arbiter's export does after its unsealing."""
        old = self.table
        if (old.holder, viewer) != (ALL_SEEING, SPECTATOR):
            raise Mismatch("it holds other parts than the steps before it")
        t = self.table = self._new_table(old.rules, old.setup, viewer, self._public)
        t.step = old.step
        self._secret_moves.untracked |= {*t.seats}
        self._secret_moves.undecided |= {*t[deals.DEALS]}

    def _add(self, header: Header, bodies: Sequence[bytes]) -> StepProof:
        t, decoded = self.table, [self._codec.decode(body) for body in bodies]
        parts, commands = [part for part, _ in decoded], {c for _, c in decoded if c}
        if len(commands) > 1:
            raise Mismatch("its parts hold different commands")
        action = next((part.action for part in parts if part.action is not None), None)
        prompt_id = ShallowCommand.FromString(commands.pop()).prompt_id if commands else 0
        step = RecordedStep(header, action, prompt_id, SeenStep.of(parts, t.holder))
        if action is None and t.holder in (ALL_SEEING, header.seat) and t.holder != SPECTATOR:
            raise Mismatch("it holds no action")
        if [at for at, _ in parts[0].facts] != [*range(len(parts[0].facts))]:
            raise Mismatch("its facts are out of order")
        if isinstance(action, UpgradeRules) and games.is_bundled(t.rules.name):
            raise Mismatch("this game never changes the version of its rules")
        play = self._play(step)
        if action is not None:
            self._check_parts(play, parts)
        play.advance()
        self._secret_moves = play.secret_moves
        self._count_stakes(step.seen.facts)
        if t.holder == ALL_SEEING:
            self._public += step.seen.public
        if action is None:
            return StepProof("hidden", tuple(play.unproved))
        return StepProof("played" if play.is_whole else "partly", tuple(play.unproved))

    def _play(self, step: RecordedStep) -> StepPlay:
        """Play a step. Where its question is secret, it is enough that one question fits."""
        t, seat, faults = self.table, step.header.seat, list[Exception]()
        is_asked = seat in t[WAITING] and t.value(PHASE) == "playing"
        questions = (
            possible_questions(t, seat) if isinstance(step.action, Move) and is_asked else []
        )
        seen_stakes = Counter(
            d.secured_by for d in open_deals(t) if d.secured_by is not None and not d.awaiting
        )
        for question in questions or [None]:
            play = StepPlay(t, step, self._secret_moves, self._staked - seen_stakes, question)
            try:
                play.run()
                return play
            except (Mismatch, Refusal) as fault:
                faults.append(fault)
            finally:
                t.step = step.header.number - 1
        raise faults[0]

    def _check_parts(self, play: StepPlay, parts: Sequence[Part]) -> None:
        """Fail unless the action lies in its audience's parts, and seats are told the truth."""
        t, action, seat = self.table, play.step.action, play.header.seat
        audience: Seats
        if play.played:
            audience = play.played.audience
        elif isinstance(action, Move):
            audience = None if action.secrecy is Secrecy.OPEN else (seat,)
        else:
            try:
                audience = action.audience(t.seen_by(seat), seat)  # type: ignore[union-attr]
            except Hidden:
                return
        holders = {0} if audience is None else {len(parts) - 1, *map(own_part, audience)}
        held = range(len(parts)) if t.holder == ALL_SEEING else {0, own_part(t.holder)}
        if any((parts[place].action is not None) != (place in holders) for place in held):
            raise Mismatch("it shows the action to the wrong seats")
        if t.holder == ALL_SEEING:
            if play.is_whole and play.played and split(play.played, len(t.seats)) != list(parts):
                raise Mismatch("a seat's part differs from the referee's")
            for part in parts[1:-1]:
                if not {*part.facts} <= {*parts[-1].facts} or not {*part.changes} <= {
                    *parts[-1].changes
                }:
                    raise Mismatch("a seat's part differs from the referee's")

    def _count_stakes(self, facts: Sequence[Fact]) -> None:
        for fact in facts:
            if isinstance(fact, deals.CardStaked | deals.CardReturned):
                self._staked[fact.seat] += 1 if isinstance(fact, deals.CardStaked) else -1
