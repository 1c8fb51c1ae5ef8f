"""Playing on from a step of a record."""

import os
from functools import cache
from pathlib import Path
from random import Random

from kifu_domain.engine.referee import Referee
from kifu_domain.imagining import CannotImagine, Knowledge
from kifu_domain.kit import ALL_SEEING, PHASE, Table, chance
from kifu_domain.kit.step import SeenStep
from kifu_replays.record import Record, RecordError
from kifu_replays.record.file import read_bytes
from kifu_replays.replay import Replay, viewers_of
from kifu_sim import Game
from kifu_sim.history import History

__all__ = ["open_game"]


def open_game(
    record: Record | str | os.PathLike[str], step: int | None = None, *, seed: int | None = None
) -> Game:
    """The game of a record or a record file after a step, or after its last.

    A step of the seating gives the game as it was then set up. Chance goes on as it really did,
    unless there is a `seed` or the record has no secret. If the record holds only one seat's
    secrets, the rest are imagined from that seat's knowledge.
    """
    if not isinstance(record, Record):
        record = Record.decode(read_bytes(Path(record)), str(record))
    replay = Replay.open(record)
    replay.check(step := len(replay) - 1 if step is None else step)
    start = next((s.number for s in replay.steps if (PHASE, None, "playing") in s.changes), None)
    if start is None:
        raise RecordError("This record's game was never set up.")
    if not replay.rules.plays(replay.setup.version):
        raise RecordError(f"Version {replay.setup.version} of its rules can no longer be played.")
    step = max(step, start)
    if replay.viewer == ALL_SEEING and step < replay.seen_steps:
        return _whole(record, replay, start, step, seed)
    return _imagined(record, step, seed)


def _whole(record: Record, replay: Replay, start: int, step: int, seed: int | None) -> Game:
    def table(number: int) -> Table:
        t = replay.at(number)
        assert isinstance(t, Table)
        return t

    is_fork = replay.setup.parent is not None

    @cache
    def past(seat: int) -> list[SeenStep]:
        steps = Replay(record.game_id, record.steps[: step + 1], seat).steps
        return [each.seen_by(seat) for each in steps[start + 1 if is_fork else 0 :]]

    real = record.statement.secret if seed is None else b""
    referee = Referee(table(step), real or Random(seed or 0).randbytes(chance.SECRET_BYTES))
    return Game.of(referee, History(past, table(start) if is_fork else None))


def _imagined(record: Record, step: int, seed: int | None) -> Game:
    seats = [viewer for viewer in viewers_of(record.steps) if viewer >= 0]
    replay = Replay.open(record, seats[0]) if seats else None
    if replay is None or step >= replay.seen_steps:
        raise RecordError(f"This record is redacted: it holds no seat's secrets at step {step}.")
    knowledge = Knowledge()
    for each in replay.steps[: step + 1]:
        knowledge.hear(each.seen_by(replay.viewer))
    try:
        return Game.of(knowledge.imagine(replay.at(step), Random(seed or 0)))
    except CannotImagine as error:
        raise RecordError(f"This record is redacted. {error}") from error
