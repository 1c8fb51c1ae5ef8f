"""What it costs to verify and audit a record, and how that grows with its length."""

from functools import partial
from math import ceil

from kifu_domain import deals
from kifu_replays.audit import audit
from kifu_replays.audit.text import lines
from kifu_replays.verify import verify
from tests.benchmarks.opening import forget
from tests.benchmarks.report import RUNS, at_most, cpu_us, in_turns, table, times
from tests.replays.audit.battles import BLUE, RED, Battle
from tests.replays.audit.test_size import TEXTS, talkative
from tests.support.recording import record_of

GAME, TALKERS = "rising-sun", "treacherous,opportunist,honest"
MOST_GROWTH = 12  # for ten times the steps
SMOKE = {"scale": 0.05, "runs": 1}
WORKS = {"verify": verify, "audit": lambda record: list(lines(audit(record)))}


def long_games(scale):
    """Games of two rounds, and games of twenty: bots that deal, betray and talk."""
    return [
        [record_of(GAME, 4, seed, TALKERS, {"rounds": str(rounds)}) for seed in range(count)]
        for rounds, count in ((2, ceil(10 * scale)), (ceil(20 * scale), ceil(3 * scale)))
    ]


def haggling(offers):
    """Signed talk and deals, all under one deal that stays open."""
    game = Battle()
    game.deal(RED, "blue withdraws", BLUE)
    for number in range(offers):
        game.act(RED, deals.Say(f"Offer {number}.", (BLUE,)))
        game.deal(RED, "I pay blue 1; blue pays me 1", BLUE)
    return [game.defaults().record()]


def read_all(work, records):
    for record in records:
        forget(GAME)
        work(record)
    return sum(len(record.steps) for record in records)


def growth(short, long, runs):
    """Microseconds a step of the short records and of the long ones."""
    works = {
        name: lambda work=work: {
            "short": cpu_us(partial(read_all, work, short)),
            "long": cpu_us(partial(read_all, work, long)),
            "steps": sum(len(record.steps) for record in long) // len(long),
        }
        for name, work in WORKS.items()
    }
    return in_turns(works, runs)


def measure(scale=1, runs=RUNS):
    # Ten short records to a long one, so that a busy spell is as likely to meet either.
    short, long = (haggling(ceil(offers * scale**2)) for offers in (100, 1200))
    quiet, loud = ([talkative(TEXTS["long"], ceil(n * scale**2)).record()] for n in (900, 9000))
    return {
        "unsigned bot games": growth(*long_games(scale), runs),
        "signed talk and typed offers": growth(short * 10, long, runs),
        "talk under 20 open deals": growth(quiet * 10, loud, runs),
    }


def markdown(figures):
    rows = []
    for records, works in figures.items():
        for name, each in works.items():
            grown = 10 * each["long"] / each["short"]
            judged = [times(grown), f"{MOST_GROWTH}×", at_most(grown, MOST_GROWTH)]
            rows.append([name, records, each["steps"], 1e6 / each["long"], *judged])
    head = ("work", "records", "steps", "steps/s", "ten times the steps take", "at most", "verdict")
    return table(head, *rows)
