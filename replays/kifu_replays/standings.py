"""A league's table: each player's wins, and promises kept and broken."""

from collections.abc import Iterable

from kifu import proofs
from kifu.v1.audit_pb2 import Standing
from kifu_catalog import games
from kifu_domain.kit import RESULT
from kifu_domain.kit.versions import SHARED_VERSION
from kifu_replays.audit.outcomes import outcomes_of
from kifu_replays.record import Record
from kifu_replays.replay import Replay
from kifu_replays.verify import Report

TERMS = ("kept", "broken", "excused")
COUNTS = ("games", "wins", *TERMS, "draws", "absent", "penalty", "private_left_out")


def why_left_out(replay: Replay, report: Report | None = None) -> str:
    """Why a game does not count, or nothing if it does. A `report` is of its record's checks."""
    if replay.setup.parent:
        return "it is a fork"
    if replay.setup.fixed_seed:
        return "it had a fixed seed"
    if replay.table.value(RESULT) is None:
        return "it was aborted" if replay.table.over else "it is unfinished"
    if report is None or "rules" in report.checked:
        return ""
    if report.unplayable:
        return "not every step was played again, since this release lacks its rules"
    return "not every step was played again, since it is redacted or has no seed"


def can_be_played_again(game: str, version: int, shared_version: int) -> bool:
    """Whether this release has the rules that a game began under, and so could prove its result."""
    return (
        game in games.names()
        and games.find(game).plays(version)
        and shared_version <= SHARED_VERSION
    )


def tally(record: Record) -> list[Standing]:
    """One game's row for each player with a key, or none if the game does not count.

    Rulings count. A game with a voided result has no winner, but its promises stand. A redacted
    record gives only the deals that it shows.
    """
    return tally_of(Replay.open(record))


def tally_of(replay: Replay) -> list[Standing]:
    """A player who is not credited with its seat's result has only its terms and its penalty."""
    outcomes = [] if why_left_out(replay) else outcomes_of(replay)
    return [
        Standing(
            key=outcome.key,
            name=outcome.name,
            games=int(outcome.credited),
            wins=int(outcome.won),
            kept=outcome.kept,
            broken=outcome.broken,
            excused=outcome.excused,
            draws=int(outcome.drew),
            absent=int(outcome.absent and outcome.credited),
            penalty=outcome.penalty,
            private_left_out=int(outcome.private_left_out),
        )
        for outcome in outcomes
        if outcome.key and not proofs.is_weak_key(outcome.key)
    ]


def total(rows: Iterable[Standing]) -> list[Standing]:
    """Rows, oldest first, summed by key. Most wins come first, and then fewest games."""
    sums: dict[bytes, Standing] = {}
    for row in rows:
        summed = sums.setdefault(row.key, Standing(key=row.key))
        summed.name = row.name
        for count in COUNTS:
            setattr(summed, count, getattr(summed, count) + getattr(row, count))
    return sorted(sums.values(), key=lambda row: (-row.wins, row.games, row.key))
