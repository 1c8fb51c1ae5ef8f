"""The server under load, beside boardgame.io."""

from functools import partial

from tests.benchmarks import peer
from tests.benchmarks.report import RUNS, at_least, at_most, in_turns, table, times
from tests.benchmarks.stores import (
    LOAD_COLUMNS,
    POSTGRES,
    SQLITE,
    TABLES,
    absent,
    load,
    load_cells,
    stores,
)

SMOKE = {"tables": 2, "seconds": 1, "warm_up": 0, "runs": 1, "with_peer": False}
PEER_STORES = {SQLITE: "FlatFile", POSTGRES: "PostgreSQL"}
SPEED = {SQLITE: (2.5, 5), POSTGRES: (3, 10)}  # must reach, and the goal
TAIL = (0.5, 0.2)
AT_ONCE = "onlooker_ms=1"


def measure(tables=TABLES, seconds=6, warm_up=3, runs=RUNS, with_peer=True):
    no_peer = peer.missing() if with_peer else "boardgame.io was left out."
    with stores() as fresh:

        def ours(kind, **options):
            return load(fresh.new(kind), tables, seconds, warm_up, **options)

        def theirs(kind):
            store = fresh.new(kind) if kind else "memory"
            return peer.measure(store, tables, seconds, warm_up)._asdict()

        figures = {"no_peer": no_peer}
        for kind in fresh.kinds:
            works = {
                "guests": partial(ours, kind),
                "signed": partial(ours, kind, signed=True),
                "at_once": partial(ours, kind, flags=("--limit", AT_ONCE)),
            }
            if not no_peer:
                works["peer"] = partial(theirs, kind)
                works |= {"peer_in_memory": partial(theirs, None)} if kind == SQLITE else {}
            figures[kind] = in_turns(works, runs)
    return figures


def markdown(figures):
    rows, verdicts = [], []
    for kind in (kind for kind in SPEED if kind in figures):
        names = {
            "guests": f"kifu on {kind}",
            "signed": f"kifu on {kind}, with seat signatures",
            "at_once": f"kifu on {kind}, with `{AT_ONCE}`",
            "peer": f"boardgame.io on {PEER_STORES[kind]}",
            "peer_in_memory": "boardgame.io in memory",
        }
        rows += [[names[who], *load_cells(each)] for who, each in figures[kind].items()]
        verdicts += _verdicts(kind, figures[kind]) if "peer" in figures[kind] else []
    kinds = ("kifu", "with seat signatures", f"with `{AT_ONCE}`")
    head = ("against boardgame.io", *kinds, "must reach", "goal", "verdict")
    judged = table(head, *verdicts) if verdicts else f"No verdict: {figures['no_peer']}"
    return f"{table(('server', *LOAD_COLUMNS), *rows)}\n\n{judged}{absent(figures)}"


def _verdicts(kind, figures):
    for title, name, targets, judge in (
        ("moves/s", "moves_per_second", SPEED[kind], at_least),
        ("p99", "p99_ms", TAIL, at_most),
    ):
        ours = [figures[who][name] for who in ("guests", "signed", "at_once")]
        ratios = [each / figures["peer"][name] for each in ours]
        wanted = [f"{target}×" for target in targets]
        yield [f"{title} on {kind}", *map(times, ratios), *wanted, judge(ratios[0], *targets)]
