"""What each broken promise cost and gained: the game as it went, against one where it was kept."""

from collections.abc import Iterator
from random import Random

from kifu.v1.analysis_pb2 import Analysis
from kifu_domain import deals
from kifu_domain.engine.referee import Referee
from kifu_domain.kit import WAITING, Datum, Move, Refusal, Table, chance
from kifu_replays.analysis.rollouts import Effort, Estimate, rollout
from kifu_replays.audit.deal_index import DealIndex
from kifu_replays.replay import Replay

_GAMES, _LEAST_GAMES = 48, 4  # for each unit of work

Breach = tuple[deals.Judgement, deals.WaysToKeep | None]


def breaches_in(replay: Replay) -> list[Breach]:
    """Each broken term that no ruling has overturned, with the moves that would have kept it."""
    return [
        (judgement, log.ways.get(number))
        for _, log in DealIndex(replay).made()
        for number, judgement in log.judgements.items()
        if log.verdict(number) == judgement.verdict == "broken"
    ]


def betrayal_of(replay: Replay, breach: Breach, effort: Effort) -> Analysis.Betrayal | None:
    """None if there is no one step at which the promise could have been kept."""
    judgement, ways = breach
    breaker, victim = judgement.term.debtor, judgement.term.creditor
    is_card = isinstance(replay.steps[judgement.settled].action, deals.Betray)
    if not (is_card or (ways and ways.moves)):
        return None
    number = ways.step if ways and not is_card else judgement.settled
    t, action = replay.at(number - 1), replay.steps[number].action
    if not isinstance(t, Table) or action is None:
        return None
    kept: list[tuple[int, Datum]] = [(breaker, ways.moves[0])] if ways and not is_card else []
    together = [] if is_card else list(_chosen_with(replay, t, number))
    random, costs, gains = Random(f"{effort.seed} {number}"), list[float](), list[float]()
    try:
        while len(costs) < _GAMES * effort.work and (
            len(costs) < _LEAST_GAMES or not effort.is_late
        ):
            world, seed = Referee(t, random.randbytes(chance.SECRET_BYTES)), random.getrandbits(32)
            broken = rollout(world, [(breaker, action), *together], seed)
            whole = rollout(world, [*kept, *together], seed)
            costs.append(whole[victim] - broken[victim])
            gains.append(broken[breaker] - whole[breaker])
    except Refusal:
        return None
    cost, gain = Estimate.of(costs), Estimate.of(gains)
    return Analysis.Betrayal(
        deal=judgement.deal,
        term=judgement.number,
        step=number,
        breaker=breaker,
        victim=victim,
        cost=cost.mean,
        low=cost.low,
        high=cost.high,
        gain=gain.mean,
        gain_low=gain.low,
        gain_high=gain.high,
        text=f"Breaking term {judgement.number} of deal {judgement.deal} cost {t.name(victim)} "
        f"{cost}, and gained {t.name(breaker)} {gain}.",
    )


def _chosen_with(replay: Replay, t: Table, number: int) -> Iterator[tuple[int, Datum]]:
    """The moves of the other seats that were being asked at the same time."""
    waiting = set(t[WAITING]) - {replay.steps[number].seat}
    for step in replay.steps[number + 1 :]:
        if not waiting:
            return
        if step.seat in waiting and isinstance(step.action, Move):
            waiting.remove(step.seat)
            yield step.seat, step.action
