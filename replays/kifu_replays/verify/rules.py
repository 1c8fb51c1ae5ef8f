"""Playing every move again, and comparing what follows with what was recorded (D-23)."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from itertools import zip_longest
from typing import Any

from kifu.v1 import record_pb2
from kifu_domain.engine.forking import check_position
from kifu_domain.engine.referee import Referee, new_setup
from kifu_domain.kit import ALL_SEEING, Datum, Move, Refusal, Rules, Sight, counted, plain
from kifu_domain.kit.common import VERSION, Setup
from kifu_domain.kit.secrecy import split
from kifu_domain.kit.step import Change, Part, Step
from kifu_replays.codec.steps import SALT_BYTES, ShallowCommand, ShallowPart, StepCodec, salt_of
from kifu_replays.record.chain import own_part
from kifu_replays.verify.links import ChainedStep
from kifu_replays.verify.partial import PartialCheck
from kifu_replays.verify.partial.steps import SeenStep, quote
from kifu_replays.verify.report import PLAYED, UNPLAYED, CheckSkipped, StepProof, VerifyError


class RulesCheck:
    """Plays a record's steps again: whole if it has the seed and every part, and else in part.

    `proofs` says how much of each step was played, up to the first false one.
    """

    def __init__(self, rules: Rules, secret: bytes) -> None:
        self.rules, self.secret, self.codec = rules, secret, StepCodec.of(rules)
        self.proofs: list[StepProof] = []

    def run(self, steps: Sequence[ChainedStep], first_playable: int) -> str:
        """Check the steps. Those before `first_playable`, under other rules, are only folded."""
        try:
            with _blaming(lambda: len(self.proofs)):
                referee = self._create(steps[0], playable=not first_playable)
                if self.secret and all(step.viewer == ALL_SEEING for step in steps):
                    self._play_whole(referee, steps, first_playable)
                else:
                    self._play_in_part(referee.table.setup, steps, first_playable)
        except CheckSkipped:
            self.proofs = [UNPLAYED] * len(steps)
            raise
        t = referee.table
        said = f"{counted(len(steps), 'step')} played again, with the same facts and changes."
        if parent := t.setup.parent:
            fork = f"It is a fork of {plain(parent.game_id)} at step {parent.step}"
            said += f" {fork}: its starting position is taken as given."
        return said if t.over else f"{said} The game is unfinished."

    def _play_whole(self, referee: Referee, steps: Sequence[ChainedStep], first: int) -> None:
        for number in range(1, len(steps)):
            if number < first:
                referee.fold(number, self._changes(steps[number]))
            else:
                self._play(referee, steps[number])
            self.proofs.append(UNPLAYED if number < first else PLAYED)

    def _play_in_part(self, setup: Setup, steps: Sequence[ChainedStep], first: int) -> None:
        if first:  # what a viewer knows cannot be worked out across steps that were not played
            self.proofs = [UNPLAYED] * len(steps)
            return
        check = PartialCheck(self.rules, setup, steps[0].viewer, steps[0].link.bodies)
        for header, link, viewer in steps[1:]:
            self.proofs.append(check.add(header, link.bodies, viewer))

    def _create(self, first: ChainedStep, *, playable: bool) -> Referee:
        rules = self.rules
        recorded, command = self.codec.decode(first.link.bodies[0])
        setup = recorded.action
        assert isinstance(setup, Setup)
        try:
            position = self._changes(first) if setup.parent or not playable else []
            position = [c for c in position if c[0] in rules.vars and c[0] != VERSION]
            referee, step = Referee.create(rules, setup, self.secret, position)
        except Exception:
            if playable:
                raise
            version = f"version {setup.version} of the rules"
            raise CheckSkipped(f"This release cannot set up {version}.") from None
        if playable:
            check_position(rules, position)
            new_setup(rules, setup.seats, setup.content, self.secret, dict(setup.options))
            if fault := _pack_fault(rules, setup.content):
                raise CheckSkipped(f"This release cannot play its pack: {plain(fault)}")
            if first.viewer == ALL_SEEING:
                self._compare(step, first, command, referee.table)
            elif SeenStep.of(split(step, setup.seats), first.viewer) != self._seen(first):
                raise VerifyError(0, "Step 0 does more than set the game up.")
        self.proofs.append(PLAYED if playable else UNPLAYED)
        return referee

    def _seen(self, step: ChainedStep) -> SeenStep:
        return SeenStep.of([self.codec.decode(body)[0] for body in step.link.bodies], step.viewer)

    def _changes(self, step: ChainedStep) -> list[Change]:
        decoded, bodies = self.codec.codec.values.decoded_changes, step.link.bodies
        places = dict.fromkeys((0, own_part(step.viewer)))
        parts = [ShallowPart.FromString(bodies[place]) for place in places]
        return [decoded[change] for part in parts for change in part.changes]

    def _play(self, referee: Referee, recorded: ChainedStep) -> None:
        header, bodies = recorded.header, recorded.link.bodies
        encoded = ShallowPart.FromString(bodies[0]).command
        encoded = encoded or ShallowPart.FromString(bodies[-1]).command
        command = ShallowCommand.FromString(encoded)
        action = self.codec.codec.decoded[command.action]
        prompt_id = command.prompt_id if isinstance(action, Move) else None
        step = referee.act(header.seat, action, header.by, prompt_id)
        self._compare(step, recorded, encoded, referee.table)

    def _compare(self, step: Step, recorded: ChainedStep, command: bytes, t: Sight) -> None:
        """Compare a step with its record: by bytes, or by values, as other writers' can differ."""
        codec, number = self.codec, step.number
        parts = split(step, len(t.seats))
        for place, (part, body) in enumerate(zip(parts, recorded.link.bodies, strict=True)):
            if codec.encode(part, command, salt_of(body) if place else b"") == body:
                continue
            stored, its_command = codec.decode(body)
            salt = record_pb2.Part.FromString(body).salt
            if difference := _difference(part, stored, t):
                whose = {0: "the public", len(parts) - 1: "the referee"}.get(place)
                where = f"in the part for {whose or t.name(place - 1)}: {plain(difference)}"
                problem = f"Step {number} is not what the rules and the seed give"
                raise VerifyError(number, f"{problem}, {where}")
            if its_command not in (b"", command) or len(salt) != (SALT_BYTES if place else 0):
                raise VerifyError(number, f"A part of step {number} has the wrong command or salt.")


@lru_cache(8)  # a league's records mostly share a pack, which can take longer to check than a game
def _pack_fault(rules: Rules, content: Datum | None) -> str:
    faults = () if content is None else rules.check_content(content)
    return next((fault.message for fault in faults), "")


@contextmanager
def _blaming(step: Callable[[], int]) -> Iterator[None]:
    """Turn whatever the rules raise into a fault of the step being played."""
    try:
        yield
    except (VerifyError, CheckSkipped):
        raise
    except Refusal as refusal:
        cause = plain(str(refusal))
        raise VerifyError(step(), f"The rules refuse step {step()}: {cause}") from None
    except Exception as error:  # a forged step can hold anything, and so trip any rule
        cause = type(error).__name__
        raise VerifyError(step(), f"The rules cannot play step {step()} ({cause}).") from None


def _difference(due: Part, stored: Part, t: Sight) -> str:
    if due.action != stored.action:
        return "it shows the action to the wrong seats."
    if facts := _first_unequal(due.facts, stored.facts):
        expected, found = (quote(placed and placed[1], t) for placed in facts)
        return f"it tells {found} where they tell {expected}."
    if changes := _first_unequal(due.changes, stored.changes):
        return f"it differs in the variable {(changes[0] or changes[1])[0]}."
    return ""


def _first_unequal(due: Iterable[Any], stored: Iterable[Any]) -> tuple[Any, Any] | None:
    return next((pair for pair in zip_longest(due, stored) if pair[0] != pair[1]), None)
