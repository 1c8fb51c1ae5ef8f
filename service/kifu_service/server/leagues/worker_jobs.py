"""A league's jobs for workers: reading a roster or a game's results, and investigating."""

from collections.abc import Mapping, Sequence

from kifu.v1.league_pb2 import InvestigateResponse
from kifu_catalog import rosters
from kifu_domain import deals
from kifu_domain.engine.arbiter import Aborted
from kifu_domain.engine.before_play import TableCancelled
from kifu_domain.kit import RESULT, SPECTATOR
from kifu_domain.league.values import Ending, Result, Terms
from kifu_replays import investigate as investigating
from kifu_replays.audit.outcomes import PlayerOutcome, outcomes_of
from kifu_replays.record import Record, redact
from kifu_replays.replay import Replay
from kifu_service.server.history import RecordScope, sealed_record
from kifu_service.server.workers import WorkerContext
from kifu_service.storage.events import read_steps


def read_roster(context: WorkerContext, data: bytes) -> list[str]:
    return rosters.read_roster(data)


def ending_of(
    context: WorkerContext,
    game_id: str,
    steps: int,
    members: Sequence[str],
    owners: Mapping[bytes, str],
) -> Ending:
    """How a game that is over ended. A member who never sat down is absent, and last."""
    stored = read_steps(context.app.recorder, game_id, steps)
    whole = Replay.open(Record(game_id, stored))
    if whole.table.value(RESULT) is None:
        facts = (fact for step in whole.steps for fact in step.facts)
        reason = next(f.reason for f in facts if isinstance(f, Aborted | TableCancelled))
        return Ending("cancelled", steps, reason=reason)
    public = Replay.open(Record(game_id, [redact(step, SPECTATOR) for step in stored]))
    results = [
        Result(
            member=owners[outcome.key],
            seat=outcome.seat,
            place=outcome.place or 0,
            won=outcome.won,
            absent=outcome.absent and outcome.credited,
            forfeited=outcome.forfeited or outcome.ejected,
            penalty=outcome.penalty,
            missed_deadlines=outcome.missed_deadlines,
            terms=_terms(outcome),
            public_terms=_terms(seen),
        )
        for outcome, seen in zip(outcomes_of(whole), outcomes_of(public), strict=True)
    ]
    is_void, played = whole.table.value(deals.VOID), {result.seat for result in results}
    results += [
        Result(member, seat, 0 if is_void else len(members), absent=True)
        for seat, member in enumerate(members)
        if seat not in played
    ]
    results.sort(key=lambda result: result.seat)
    return Ending("void" if is_void else "finished", steps, tuple(results))


def _terms(outcome: PlayerOutcome) -> Terms:
    return Terms(outcome.kept, outcome.broken, outcome.excused, outcome.private_left_out)


def summarize(
    context: WorkerContext, scope: RecordScope, query: investigating.Query
) -> investigating.GameSummary:
    return investigating.summarize(sealed_record(context, scope), query)


def investigate(
    context: WorkerContext,
    games: Sequence[investigating.GameSummary],
    player: str,
    owners: Mapping[bytes, str],
    unfinished: str,
) -> bytes:
    """An encoded InvestigateResponse."""
    found = investigating.investigate(games, player, owners)
    found.skipped.extend([unfinished] if unfinished else [])
    return InvestigateResponse(investigation=found).SerializeToString()
