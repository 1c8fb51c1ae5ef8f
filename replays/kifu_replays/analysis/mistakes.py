"""One seat's mistakes. Its moves are tried in games imagined from its own part of the record."""

import time
from collections.abc import Container, Sequence
from random import Random
from typing import NamedTuple

from kifu.v1.analysis_pb2 import Analysis
from kifu_domain.engine.referee import Referee
from kifu_domain.imagining import CannotImagine, Knowledge
from kifu_domain.kit import By, Move, Refusal, Table
from kifu_domain.kit.prompt import Prompt
from kifu_domain.prompt import prompt_of
from kifu_replays.analysis.rollouts import Effort, Estimate, rollout
from kifu_replays.replay import Replay

LEAST_COST = 0.05
_OTHERS = 5  # moves that are tried beside the one that was made
# Imagined games for each unit of work: to pick the best other move, and then, in new ones, so that
# picking it does not flatter it, to measure it.
_PICKING, _MEASURING = 6, 48
_LEAST_GAMES = 4


class SeatReport(NamedTuple):
    """A seat's mistakes, and how many of its moves were passed over, for lack of time or else."""

    mistakes: list[Analysis.Mistake]
    late: int
    unimagined: int


def moves_of(replay: Replay, seat: int) -> list[int]:
    """The steps of a seat's own moves."""
    own = (step for step in replay.steps if step.seat == seat and step.by in (By.SEAT, By.BOT))
    return [step.number for step in own if isinstance(step.action, Move)]


def mistakes_of(
    replay: Replay, effort: Effort, only: Container[int], start: Table | None = None
) -> SeatReport:
    """The mistakes of a replay's viewer at `only` these steps. A fork needs its `start`."""
    seat, found = replay.viewer, []
    knowledge = Knowledge.of_position(start, seat) if start else Knowledge()
    wanted = {number for number in moves_of(replay, seat) if number in only}
    late = unimagined = 0
    for (last, t), step in zip(replay.walk(), replay.steps[1:], strict=False):
        if not start or last.number > start.step:
            knowledge.hear(last.seen_by(seat))
        if step.number not in wanted or not isinstance(step.action, Move):
            continue
        # A move may take several times its share of the time, since most need far less.
        share = 3 * (effort.deadline - time.monotonic()) / len(wanted)
        own = effort._replace(deadline=min(effort.deadline, time.monotonic() + share))
        wanted.remove(step.number)
        try:
            if effort.is_late:
                late += 1
            elif prompt := prompt_of(t, seat):
                found += _judge(prompt, step.action, step.number, knowledge, own)
        except (CannotImagine, Refusal):
            unimagined += 1
    return SeatReport(found, late, unimagined)


def _judge(
    prompt: Prompt, move: Move, step: int, knowledge: Knowledge, effort: Effort
) -> list[Analysis.Mistake]:
    t, seat, random = prompt.table, prompt.seat, Random(f"{effort.seed} {step}")

    def gains(others: Sequence[Move], count: int, least: int) -> list[list[float]]:
        """For each other move, what it gains over the one made, in each of some imagined games."""
        rows: list[list[float]] = []
        while len(rows) < count * effort.work and (len(rows) < least or not effort.is_late):
            world: Referee = knowledge.imagine(t, random)
            seed = random.getrandbits(32)
            made, *rest = (rollout(world, [(seat, each)], seed)[seat] for each in (move, *others))
            rows.append([chance - made for chance in rest])
        return [list(column) for column in zip(*rows, strict=True)]

    if not (others := _other_moves(prompt, move, random)):
        return []
    totals = [sum(column) / len(column) for column in gains(others, _PICKING, 1)]
    if max(totals) < LEAST_COST / 2:
        return []
    better = others[totals.index(max(totals))]
    cost = Estimate.of(gains([better], _MEASURING, _LEAST_GAMES)[0])
    if cost.mean < LEAST_COST or cost.low <= 0:
        return []
    made, instead = move.label(t), better.label(t)
    text = f"{t.name(seat)} chose “{made}”. “{instead}” was better by {cost}."
    figures = {"cost": cost.mean, "low": cost.low, "high": cost.high}
    return [Analysis.Mistake(step=step, seat=seat, move=made, better=instead, text=text, **figures)]


def _other_moves(prompt: Prompt, move: Move, random: Random) -> list[Move]:
    """What the smart bot would do, and then some of the rest."""
    smart = prompt.table.rules.smart_bot(random.getrandbits(32)).choose(prompt)
    rest = random.sample(list(prompt.moves), min(len(prompt.moves), _OTHERS + 1))
    allowed = (each for each in (smart, *rest) if each not in (move, *(prompt.barred or ())))
    return list(dict.fromkeys(allowed))[:_OTHERS]
