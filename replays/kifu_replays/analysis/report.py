"""The analysis of one finished game, shared out among processes."""

import math
import multiprocessing
import sys
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor, as_completed
from functools import partial
from itertools import pairwise

from kifu.v1.analysis_pb2 import Analysis
from kifu_domain.bots.win_chance import win_chances
from kifu_domain.kit import ALL_SEEING, PHASE, Table, counted, listed
from kifu_replays.analysis.betrayals import betrayal_of, breaches_in
from kifu_replays.analysis.mistakes import mistakes_of, moves_of
from kifu_replays.analysis.rollouts import Effort
from kifu_replays.record import Record, RecordError
from kifu_replays.replay import Replay, viewers_of

CAVEAT = (
    "These are estimates, in points of win chance, from a model fitted to bots' games. An interval"
    " allows for luck in the rollouts, and not for the model's error."
)
_TURNING_POINTS, _LEAST_TURN = 5, 0.08

# A part of the work. It gives what it found, and how many things it skipped, by the reason.
Job = Callable[[Effort], tuple[Analysis, dict[str, int]]]
Progress = Callable[[Iterator[Analysis], int], Iterator[Analysis]]

_jobs: Sequence[Job] = ()  # for forks, which inherit them


def analyze(
    record: Record,
    *,
    seed: int = 0,
    work: int = 1,
    seconds: float = math.inf,
    processes: int = 1,
    mistakes: bool = True,
    progress: Progress = lambda parts, _: parts,
) -> Analysis:
    """Analyse all that a record shows of a game that is over, within some seconds."""
    effort, replay = Effort(seed, work, time.monotonic() + seconds), Replay.open(record)
    t = replay.table
    if not t.over:
        raise RecordError("A game is analysed only once it is over.")
    if not replay.rules.plays(replay.setup.version):
        raise RecordError(f"Version {replay.setup.version} of its rules can no longer be played.")
    found = Analysis(game_id=record.game_id, names=map(t.name, t.seats), caveat=CAVEAT)
    _add_chances(found, replay)
    seats = [viewer for viewer in viewers_of(record.steps) if viewer >= 0]
    jobs: list[Job] = []
    if replay.viewer == ALL_SEEING:
        jobs.append(partial(_betrayals, replay))
    else:
        found.skipped.append("The record is redacted, so no betrayal was weighed.")
    if mistakes:
        shares = -(-processes // max(1, len(seats)))
        judge = partial(_mistakes, record, _start_of_fork(replay))
        jobs += [partial(judge, seat, at, shares) for seat in seats for at in range(shares)]
        if hidden := [t.name(seat) for seat in t.seats if seat not in seats]:
            found.skipped.append(
                f"It hides what {listed(hidden)} knew, so their moves were not judged."
            )
    skipped: dict[str, int] = {}

    def parts() -> Iterator[Analysis]:
        for part, counts in _run(jobs, effort, processes):
            skipped.update({why: skipped.get(why, 0) + n for why, n in counts.items() if n})
            yield part

    for part in progress(parts(), len(jobs)):
        found.MergeFrom(part)
    found.mistakes.sort(key=lambda each: each.step)
    found.skipped.extend(f"{why}: {count:,}." for why, count in sorted(skipped.items()))
    return found


def _add_chances(found: Analysis, replay: Replay) -> None:
    last = None
    for taken, t in replay.walk():
        if t.value(PHASE) in ("playing", "finished") and taken.changes:
            chances = [round(each, 3) for each in win_chances(t)]
            if chances != last:
                found.chances.add(step=taken.number, by_seat=(last := chances))
    rises = [
        (round(now - before, 3), after.step, seat)
        for earlier, after in pairwise(found.chances)
        for seat, (before, now) in enumerate(zip(earlier.by_seat, after.by_seat, strict=True))
    ]
    greatest = {step: (rise, seat) for rise, step, seat in sorted(rises) if rise >= _LEAST_TURN}
    for step in sorted(sorted(greatest, key=greatest.__getitem__)[-_TURNING_POINTS:]):
        rise, seat = greatest[step]
        text = f"{found.names[seat]}'s chance rose by {counted(round(100 * rise), 'point')}."
        found.turning_points.add(step=step, seat=seat, change=rise, text=text)


def _betrayals(replay: Replay, effort: Effort) -> tuple[Analysis, dict[str, int]]:
    found, breaches, late = Analysis(), breaches_in(replay), 0
    for at, breach in enumerate(breaches):
        if effort.is_late:
            late += 1
        elif betrayal := betrayal_of(replay, breach, _share(effort, len(breaches) - at)):
            found.betrayals.append(betrayal)
    return found, {
        "Broken promises that there was no time for": late,
        "Broken promises that no one move would have kept": len(breaches)
        - late
        - len(found.betrayals),
    }


def _start_of_fork(replay: Replay) -> Table | None:
    """The whole table at a fork's first prompt, if the record is of a fork and shows that."""
    if replay.setup.parent is None or replay.viewer != ALL_SEEING:
        return None
    starts = (step.number for step in replay.steps if (PHASE, None, "playing") in step.changes)
    t = replay.at(next(starts, 0))
    return t if isinstance(t, Table) and t.value(PHASE) == "playing" else None


def _mistakes(
    record: Record, start: Table | None, seat: int, share: int, shares: int, effort: Effort
) -> tuple[Analysis, dict[str, int]]:
    replay = Replay.open(record, seat)
    report = mistakes_of(replay, effort, set(moves_of(replay, seat)[share::shares]), start)
    return Analysis(mistakes=report.mistakes), {
        "Moves that there was no time for": report.late,
        "Moves whose position could not be imagined": report.unimagined,
    }


def _share(effort: Effort, parts: int) -> Effort:
    now = time.monotonic()
    return effort._replace(deadline=now + (effort.deadline - now) / parts)


def _run_job(at: int, effort: Effort, processes: int) -> tuple[Analysis, dict[str, int]]:
    """Run a job in its share of the time that is left."""
    return _jobs[at](_share(effort, -(-(len(_jobs) - at) // processes)))


def _run(
    jobs: Sequence[Job], effort: Effort, processes: int
) -> Iterator[tuple[Analysis, dict[str, int]]]:
    """Forking is safe only on Linux, and with no other thread that may hold a lock."""
    global _jobs
    if processes < 2 or sys.platform != "linux" or threading.active_count() > 1:
        yield from (job(_share(effort, len(jobs) - at)) for at, job in enumerate(jobs))
        return
    _jobs = jobs
    with ProcessPoolExecutor(processes, multiprocessing.get_context("fork")) as pool:
        started = [pool.submit(_run_job, at, effort, processes) for at in range(len(jobs))]
        yield from (each.result() for each in as_completed(started))
