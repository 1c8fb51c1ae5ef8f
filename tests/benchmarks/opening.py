"""Opening and verifying records, beside python-chess reading PGN."""

from functools import partial

from kifu_catalog import games
from kifu_replays.codec.steps import StepCodec
from kifu_replays.codec.wire import Memo
from kifu_replays.record import Record
from kifu_replays.replay import Replay
from kifu_replays.verify import verify
from tests.benchmarks import yardstick
from tests.benchmarks.report import RUNS, cpu_us, in_turns, table, times
from tests.support.recording import record_of

SMOKE = {"steps": 50, "runs": 1, "names": ["rising-sun"]}
CHESS = "python-chess reading PGN"


def forget(game):
    """Drop the remembered changes, facts and moves, as in a process that has read no record."""
    steps = StepCodec.of(games.find(game))
    for owner in (steps, steps.codec, steps.codec.values):
        for held in vars(owner).values():
            if isinstance(held, Memo):
                held.clear()


def files_of(game, steps):
    """The record files of different games between smart bots, and their count of steps."""
    files, count = [], 0
    while count < steps:
        record = record_of(game, games.find(game).usual_seats, len(files), "smart")
        files.append(record.encode())
        count += len(record.steps)
    return files, count


def open_file(data):
    Replay.open(Record.decode(data))


def verify_file(data):
    assert verify(data).ok


def read_all(game, files, count, read, alone=False):
    forget(game)
    for data in files:
        read(data)
        if alone:
            forget(game)
    return count


def measure(steps=5_000, runs=RUNS, names=None):
    """Microseconds a step, and the bytes that a step takes in a record."""
    works, sizes = {CHESS: partial(cpu_us, yardstick.pgn_reader(4 * steps))}, {}
    for game in names or games.names():
        files, count = files_of(game, steps)
        sizes[game], run = sum(map(len, files)) / count, partial(read_all, game, files, count)
        works[game] = lambda run=run: {
            "open": cpu_us(partial(run, open_file)),
            "open_alone": cpu_us(partial(run, open_file, alone=True)),
            "verify": cpu_us(partial(run, verify_file)),
        }
    figures = in_turns(works, runs)
    return figures | {game: figures[game] | {"bytes": size} for game, size in sizes.items()}


def markdown(figures):
    rows = [[CHESS, 1e6 / figures[CHESS], *[""] * 4]]
    for game, each in figures.items():
        if game != CHESS:
            ratio, alone = (figures[CHESS] / each[name] for name in ("open", "open_alone"))
            judged = [times(ratio), times(alone)]
            rows.append([game, 1e6 / each["open"], *judged, 1e6 / each["verify"], each["bytes"]])
    head = (
        "record",
        "steps/s opened",
        "against python-chess",
        "each as a process's first record",
        "steps/s verified",
        "bytes a step",
    )
    return table(head, *rows)
