"""Checking each step of a live game as it comes."""

from google.protobuf import any_pb2
from google.protobuf.message import DecodeError

from kifu import proofs
from kifu.checks.facts import FactCheck
from kifu.checks.signatures import SignatureCheck
from kifu.checks.steps import FalseStep, OpenedStep, reconcile, shared_name
from kifu.errors import Tampered
from kifu.v1.record_pb2 import Command, Header, Setup, Step
from kifu.v1.view_pb2 import Update


class StreamCheck:
    """Checks one viewer's steps from step 0: the chain, signatures, and facts against commands.

    A false step raises `Tampered`, and is then taken as given, so that later ones can be checked.
    """

    def __init__(self, game_id: str) -> None:
        self.game_id, self.is_arbiters = game_id, False
        self.restart()

    def restart(self) -> None:
        """Forget every step, so as to check them all again."""
        self._heads: list[bytes] = []
        self._signatures: SignatureCheck | None = None
        self._facts = FactCheck()
        self._actions: list[int | None] = []  # by step, a hash of its action unless that is hidden
        self._expected: dict[int, list[tuple[bytes, int | None]]] = {}  # of steps still to come

    @property
    def length(self) -> int:
        """How many steps have been checked."""
        return len(self._heads)

    def add(self, number: int, step: Step, update: Update | None = None) -> None:
        """Check the next step or one seen before, and the update that was sent for it."""
        is_new = number == self.length
        before = self._heads[number - 1] if number else proofs.first_head(self.game_id)
        if is_new:
            self._heads.append(step.head)
            self._actions.append(None)
        try:
            header = Header.FromString(step.header)
            opened = OpenedStep.of(header, [slot.part for slot in step.parts], step.head)
            digests = proofs.digests_of(step)
            if is_new:
                self._check_new(opened)
            is_shaped = {len(digest) for digest in digests} == {32} and not step.parts[0].digest
            if step.head != proofs.next_head(before, step.header, digests) or not is_shaped:
                raise FalseStep("does not fit the chain")
            if header.number != number:
                raise FalseStep("is out of place")
            for head, action in [(step.head, None), *self._expected.pop(number, ())]:
                self._check_expected(number, head, action)
            if update is not None and not (self.is_arbiters and _is_hearing(opened, update)):
                _check_update(opened, update)
        except (DecodeError, IndexError):
            raise Tampered.at(number, "makes no sense") from None
        except FalseStep as fault:
            raise Tampered.at(number, str(fault)) from None

    def expect(self, number: int, head: bytes, action: any_pb2.Any | None = None) -> None:
        """Hold a step to the head of a view or a receipt, and to the action that was sent."""
        sent = None if action is None else _hash(action)
        if number >= self.length:
            self._expected.setdefault(number, []).append((head, sent))
            return
        try:
            self._check_expected(number, head, sent)
        except FalseStep as fault:
            raise Tampered.at(number, str(fault)) from None

    def _check_expected(self, number: int, head: bytes, action: int | None) -> None:
        if head != self._heads[number]:
            raise FalseStep("was given twice, in two different forms")
        if action not in (None, self._actions[number]):
            raise FalseStep("does not hold the command that its receipt is for")

    def _check_new(self, step: OpenedStep) -> None:
        if step.command:
            self._actions[-1] = _hash(step.command.action)
        if self._signatures is None:
            setup = Setup()
            is_setup = step.command is not None and step.command.action.Unpack(setup)
            self._signatures = SignatureCheck(self.game_id, setup, self._heads)
            if not is_setup:
                raise FalseStep("does not set a game up")
        try:
            self._signatures.add(step)
        finally:
            self._facts.add(step)


def _hash(action: any_pb2.Any) -> int:
    return hash((action.type_url, action.value))


def _is_hearing(step: OpenedStep, update: Update) -> bool:
    """Whether an update is of private talk with the arbiter, whose own steps do not hold that."""
    told = [shared_name(each) for each in (update.action, *update.facts)]
    is_hidden = step.command is None and not step.facts and update.step == step.header.number
    return is_hidden and told in (["AskSeat", "SeatAsked"], ["TellArbiter", "ArbiterTold"])


def _check_update(step: OpenedStep, update: Update) -> None:
    header, command = step.header, step.command or Command()
    said = (update.step, update.head, update.time_ms, update.by, update.seat)
    fits = said == (header.number, step.head, header.time_ms, header.by, header.seat)
    fits = fits and len(update.facts) == len(step.facts)
    pairs = [*zip(update.facts, step.facts, strict=False)]
    pairs += [(update.action, command.action)] if header.number else []
    if not (fits and all(reconcile(*pair) for pair in pairs)):
        raise FalseStep("was told otherwise than it is recorded")
