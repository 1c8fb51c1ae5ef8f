"""Playing every move again, and comparing what follows with what was recorded (D-23)."""

from collections.abc import Iterable, Sequence
from itertools import zip_longest
from typing import Any

from kifu.v1 import record_pb2
from kifu_domain.engine.referee import Referee, new_setup
from kifu_domain.kit import Move, Refusal, Rules, Sight, counted, plain
from kifu_domain.kit.common import VERSION, Setup
from kifu_domain.kit.secrecy import split
from kifu_domain.kit.step import Change, Part, Step
from kifu_replays.codec.steps import SALT_BYTES, ShallowCommand, ShallowPart, StepCodec, salt_of
from kifu_replays.verify.links import ChainedStep
from kifu_replays.verify.report import CheckSkipped, VerifyError


class RulesCheck:
    """Plays a record's steps again. Those under another version of the rules are only folded."""

    def __init__(self, rules: Rules, secret: bytes) -> None:
        self.rules, self.secret, self.codec = rules, secret, StepCodec.of(rules)
        self.played = self.folded = 0

    def run(self, steps: Sequence[ChainedStep]) -> str:
        number = 0
        try:
            referee = self._create(steps[0])
            version = referee.table[VERSION]
            for number in range(1, len(steps)):
                if self.rules.plays(version[None]):
                    self._play(referee, steps[number])
                else:
                    referee.fold(number, self._changes(steps[number]))
                    self.folded += 1
        except (VerifyError, CheckSkipped):
            raise
        except Refusal as refusal:
            cause = plain(str(refusal))
            raise VerifyError(number, f"The rules refuse step {number}: {cause}") from None
        except Exception as error:  # a forged step can hold anything, and so trip any rule
            cause = type(error).__name__
            raise VerifyError(number, f"The rules cannot play step {number} ({cause}).") from None
        return self._summary(referee.table)

    def _summary(self, t: Sight) -> str:
        if not self.played:
            then = f"It was played under version {t.value(VERSION)} of the rules"
            raise CheckSkipped(f"{then}, and this release plays version {self.rules.version}.")
        said = f"{counted(self.played, 'step')} played again, with the same facts and changes."
        if self.folded:
            said += f" Skipped {self.folded} under another version of the rules."
        if parent := t.setup.parent:
            fork = f"It is a fork of {plain(parent.game_id)} at step {parent.step}"
            said += f" {fork}: its starting position is taken as given."
        return said if t.over else f"{said} The game is unfinished."

    def _create(self, first: ChainedStep) -> Referee:
        rules = self.rules
        recorded, command = self.codec.decode(first.link.bodies[0])
        setup = recorded.action
        assert isinstance(setup, Setup)
        current = rules.plays(setup.version)
        try:
            position = self._changes(first) if setup.parent or not current else []
            position = [change for change in position if change[0] in rules.vars]
            referee, step = Referee.create(rules, setup, self.secret, position)
        except Exception:
            if current:
                raise
            version = f"version {setup.version} of the rules"
            raise CheckSkipped(f"This release cannot set up {version}.") from None
        if current:
            new_setup(rules, setup.seats, setup.content, self.secret, dict(setup.options))
            for fault in () if setup.content is None else rules.check_content(setup.content):
                raise CheckSkipped(f"This release cannot play its pack: {plain(fault.message)}")
            self._compare(step, first, command, referee.table)
        else:
            self.folded += 1
        return referee

    def _changes(self, step: ChainedStep) -> list[Change]:
        decoded, bodies = self.codec.codec.values.decoded_changes, step.link.bodies
        parts = [ShallowPart.FromString(body) for body in (bodies[0], bodies[-1])]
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
        self.played += 1


def _difference(due: Part, stored: Part, t: Sight) -> str:
    if due.action != stored.action:
        return "it shows the action to the wrong seats."
    if facts := _first_unequal(due.facts, stored.facts):
        expected, found = (_story(placed, t) for placed in facts)
        return f"it tells {found} where they tell {expected}."
    if changes := _first_unequal(due.changes, stored.changes):
        return f"it differs in the variable {(changes[0] or changes[1])[0]}."
    return ""


def _first_unequal(due: Iterable[Any], stored: Iterable[Any]) -> tuple[Any, Any] | None:
    return next((pair for pair in zip_longest(due, stored) if pair[0] != pair[1]), None)


def _story(placed: Any, t: Sight) -> str:
    if placed is None:
        return "nothing"
    try:
        return f"“{placed[1].story(t)[:200]}”"
    except (LookupError, ValueError):  # a forged fact can name a seat or card that there is not
        return f"a {type(placed[1]).__name__}"
