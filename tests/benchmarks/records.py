"""What it costs to open, verify and audit a record, and how that grows with its length."""

import json
import time
from random import Random

import chess

from kifu_domain import deals
from kifu_replays import catalog
from kifu_replays.audit import audit
from kifu_replays.audit.text import lines
from kifu_replays.codec.steps import StepCodec
from kifu_replays.record import Record
from kifu_replays.replay import Replay
from kifu_replays.verify import verify
from tests.recording import record_of
from tests.replays.audit.battles import BLUE, RED, Battle

GAME, TALKERS = "rising-sun", "treacherous,opportunist,honest"
MOST_GROWTH = 12  # for ten times the steps
REPEATS = 3


def seconds(work):
    started = time.process_time()
    work()
    return time.process_time() - started


def best(**works):
    """Each work's least CPU time. They take turns, so that a busy spell slows them alike."""
    runs = [{name: seconds(work) for name, work in works.items()} for _ in range(REPEATS)]
    return {name: min(run[name] for run in runs) for name in works}


def forget():
    """Drop the remembered changes, facts and moves, as in a process that has read no record."""
    steps = StepCodec.of(catalog.find(GAME))
    codec, values = steps.codec, steps.codec.values
    for memo in (steps.decoded_facts, codec.decoded, values.decoded_changes):
        memo.clear()
    for memo in (steps.encoded_facts, codec.encoded, values.encoded_changes):
        memo.clear()


def chess_moves(count):
    board, random = chess.Board(), Random(0)
    for _ in range(count):
        board.push(random.choice(list(board.legal_moves)))
        if board.is_game_over():
            board.reset()


def opening():
    """Microseconds a step, for a first record and for one opened before, beside python-chess."""
    files = [record_of(GAME, 4, seed, "smart").encode() for seed in range(20)]
    steps = sum(len(Record.decode(data).steps) for data in files)

    def open_all(before):
        for data in files:
            before()
            Replay.open(Record.decode(data))

    took = best(
        first=lambda: open_all(forget),
        in_a_batch=lambda: (forget(), open_all(int)),
        again=lambda: open_all(int),
        chess_move=lambda: chess_moves(steps),
    )
    return {f"{name}_us": round(each / steps * 1e6, 1) for name, each in took.items()}


def long_games():
    """Games of two rounds, and games of twenty: bots that deal, betray and talk."""
    return [
        [record_of(GAME, 4, seed, TALKERS, {"rounds": str(rounds)}) for seed in range(count)]
        for rounds, count in ((2, 10), (20, 3))
    ]


def haggling(times):
    """Signed talk and deals, all under one deal that stays open."""
    game = Battle()
    game.deal(RED, "blue withdraws", BLUE)
    for number in range(times):
        game.act(RED, deals.Say(f"Offer {number}.", (BLUE,)))
        game.deal(RED, "I pay blue 1; blue pays me 1", BLUE)
    return [game.defaults().record()]


def growth(short, long):
    """How many times as long ten times the steps take, and microseconds a step of the longer."""
    figures = {"steps": [sum(len(r.steps) for r in each) // len(each) for each in (short, long)]}
    for name, work in (("verify", verify), ("audit", lambda record: list(lines(audit(record))))):
        took = best(
            short=lambda work=work: [(forget(), work(record)) for record in short],
            long=lambda work=work: [(forget(), work(record)) for record in long],
        )
        each = [
            took[size] / sum(len(r.steps) for r in rs)
            for size, rs in zip(took, (short, long), strict=True)
        ]
        figures[f"{name}_times"] = round(10 * each[1] / each[0], 1)
        figures[f"{name}_us"] = round(each[1] * 1e6)
    return figures


def measure():
    return {
        "opening": opening(),
        "bot_games": growth(*long_games()),
        "haggling": growth(haggling(100), haggling(1200)),
    }


if __name__ == "__main__":
    figures = measure()
    print(json.dumps(figures, indent=2))
    times = [v for group in figures.values() for name, v in group.items() if name.endswith("times")]
    raise SystemExit(max(times) > MOST_GROWTH)
