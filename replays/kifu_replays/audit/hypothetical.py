"""What would have happened had a promise been kept, all other choices held fixed (D-15)."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import dropwhile, takewhile

from kifu.v1.audit_pb2 import Audit
from kifu_domain import deals
from kifu_domain.engine.referee import Referee
from kifu_domain.kit import WAITING, By, Fact, Move, Refusal, Sight, Table, Weight, plain
from kifu_domain.kit.common import DRAWS, VERSION
from kifu_domain.kit.step import Step
from kifu_replays.replay import Replay, ReplayStep

# One move is not what decides an outcome that comes more steps later than this.
REACH = 200
_NEW_STAGE = ("battle", "turn", "round")


def hypothetical(
    replay: Replay, ways: deals.WaysToKeep, secret: bytes
) -> Audit.Hypothetical | None:
    """How the battle or duel ends with the first of the ways that raises no new prompt.

    It needs every secret of those steps, and the rules that they were played under.
    """
    course = _until_outcome(replay.steps[ways.step : ways.step + REACH])
    if not course or course[-1].number >= replay.seen_steps:
        return None
    before = replay.at(ways.step - 1)
    if not isinstance(before, Table) or not replay.rules.plays(before.value(VERSION)):
        return None
    did = _ending(course[-1].facts, before)
    for move, label in zip(ways.moves, ways.labels, strict=True):
        referee = Referee(before.clone(), secret)
        try:
            facts = _Rerun(referee, course[1:]).outcome(ways.debtor, move)
        except Refusal:  # a choice that was made is no longer legal
            continue
        left_to_chance = not secret and referee.table.value(DRAWS) != before.value(DRAWS)
        if not facts or left_to_chance or any(_breaks(fact, ways) for fact in facts):
            continue
        would = _ending(facts, before)
        # Outside a battle, the next outcome is this move's only if the move is seen to change it.
        if before[deals.SCOPES]["battle"] or (
            type(would[0]) is type(did[0]) and would[0] != did[0]
        ):
            told = ([plain(fact.story(before)) for fact in each] for each in (would, did))
            return Audit.Hypothetical(move=plain(label), would=next(told), did=next(told))
    return None


def _until_outcome(steps: Sequence[ReplayStep]) -> Sequence[ReplayStep]:
    """The steps up to the next outcome, or none if a new battle, turn or round comes first."""
    for count, step in enumerate(steps, 1):
        for fact in step.facts:
            if fact.mark == "outcome":
                return steps[:count]
            if fact.mark in _NEW_STAGE:
                return ()
    return ()


class _Rerun:
    """A second run of some steps, in which each seat gives its recorded answers again."""

    def __init__(self, referee: Referee, later: Sequence[ReplayStep]) -> None:
        self.referee = referee
        self.moves = [step for step in later if isinstance(step.action, Move)]
        self.others = [step for step in later if not isinstance(step.action, Move)]

    def outcome(self, seat: int, move: Move) -> list[Fact]:
        """All facts up to the step of an outcome, or none if it takes a choice never made."""
        facts = _facts(self.referee.act(seat, move))
        while not any(fact.mark == "outcome" for fact in facts):
            step = next(filter(self._answers, self.moves), None)
            if step is None or any(fact.mark in _NEW_STAGE for fact in facts):
                return []
            self.moves.remove(step)
            while self.others and self.others[0].number < step.number:
                with suppress(Refusal):  # such as a payment that is no longer due
                    self._repeat(self.others.pop(0))
            facts += _facts(self._repeat(step))
        return facts

    def _answers(self, step: ReplayStep) -> bool:
        asked = step.seat in self.referee.table[WAITING]
        prompt = self.referee.prompt(step.seat) if asked else None
        return prompt is not None and isinstance(step.action, prompt.question.answers)

    def _repeat(self, step: ReplayStep) -> Step:
        assert step.action is not None
        self.referee.table.step = step.number - 1  # deals are named by their steps
        # The default, or the move that is forced or ordered, may be another now.
        by = By.SEAT if step.by in (By.CLOCK, By.ORDER, By.FORCED) else step.by
        return self.referee.act(step.seat, step.action, by)


def _facts(step: Step) -> list[Fact]:
    return [fact for fact, _ in step.told]


def _breaks(fact: Fact, ways: deals.WaysToKeep) -> bool:
    if not isinstance(fact, deals.TermBroken):
        return False
    return (fact.judgement.deal, fact.judgement.number) == (ways.deal, ways.number)


def _ending(facts: Iterable[Fact], t: Sight) -> list[Fact]:
    """The outcome, and what the game's own rules made of it at once."""
    outcome, *rest = dropwhile(lambda fact: fact.mark != "outcome", facts)
    rest = [fact for fact in rest if type(fact) in t.rules.datums and fact.weight > Weight.DETAIL]
    return [outcome, *takewhile(lambda fact: not fact.mark, rest)]
