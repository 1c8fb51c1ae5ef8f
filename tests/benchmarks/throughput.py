"""The server under load, beside boardgame.io."""

from functools import partial
from typing import NamedTuple

from kifu_service.bench.seats import BrowserSeat, PythonSeat, RecordSeat
from tests.benchmarks import peer, release
from tests.benchmarks.report import at_least, at_most, in_turns, table, times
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

SMOKE = {"tables": 2, "seconds": 0.2, "warm_up": 0, "runs": 1, "with_peer": False}
PYTHON, BROWSER, RECORD = "the Python client", "the browser", "unsigned record streams"
_PATIENT = ("--limit", "onlooker_ms=100")
CLIENTS = {
    PYTHON: {"seat": PythonSeat},
    BROWSER: {"seat": BrowserSeat},
    RECORD: {"seat": RecordSeat, "signed": False},
    f"{RECORD}, with `onlooker_ms=100`": {"seat": RecordSeat, "signed": False, "flags": _PATIENT},
}
PEERS = {SQLITE: "boardgame.io on FlatFile", POSTGRES: "boardgame.io on PostgreSQL"}
IN_MEMORY = "boardgame.io in memory"
RELEASE = f"the first release on SQLite, for {RECORD}"


class Target(NamedTuple):
    """The ratio that one figure of one client must have to boardgame.io's, and the goal."""

    column: str
    client: str
    store: str
    must: float
    goal: float


TARGETS = (
    Target("moves/s", PYTHON, SQLITE, 2, 5),
    Target("moves/s", PYTHON, POSTGRES, 3.5, 10),
    Target("moves/s", BROWSER, SQLITE, 1, 3),
    Target("moves/s", RECORD, SQLITE, 3.4, 6),
    Target("all told, p99 ms", RECORD, SQLITE, 0.7, 0.2),
    Target("p99 ms", RECORD, SQLITE, 0.5, 0.2),
)


def measure(tables=TABLES, seconds=6, warm_up=3, runs=5, with_peer=True):
    no_peer = peer.missing() if with_peer else "boardgame.io was left out."
    with stores() as fresh, release.environment(with_peer) as env:

        def ours(kind, **options):
            return load(fresh.new(kind), tables, seconds, warm_up, **options)

        def theirs(kind):
            store = fresh.new(kind) if kind else "memory"
            return peer.measure(store, tables, seconds, warm_up)._asdict()

        figures = {"no_peer": no_peer}
        for kind in fresh.kinds:
            clients = CLIENTS if kind == SQLITE else [PYTHON]
            works = {name: partial(ours, kind, **CLIENTS[name]) for name in clients}
            if env and kind == SQLITE:
                works[RELEASE] = partial(ours, kind, env=env, **CLIENTS[RECORD])
            if not no_peer:
                works[PEERS[kind]] = partial(theirs, kind)
                works |= {IN_MEMORY: partial(theirs, None)} if kind == SQLITE else {}
            figures[kind] = in_turns(works, runs)
    return figures


def markdown(figures):
    rows = [
        [f"kifu on {kind}, for {who}" if who in CLIENTS else who, *load_cells(each)]
        for kind in PEERS
        for who, each in figures.get(kind, {}).items()
    ]
    verdicts = [
        _verdict(target, figures[target.store])
        for target in TARGETS
        if PEERS[target.store] in figures.get(target.store, ())
    ]
    head = ("against boardgame.io", "for", "on", "measured", "must reach", "goal", "verdict")
    judged = table(head, *verdicts) if verdicts else f"No verdict: {figures['no_peer']}"
    return f"{table(('server', *LOAD_COLUMNS), *rows)}\n\n{judged}{absent(figures)}"


def _verdict(target, figures):
    column, client, store, must, goal = target
    ratio = figures[client][LOAD_COLUMNS[column]] / figures[PEERS[store]][LOAD_COLUMNS[column]]
    verdict = (at_least if goal > must else at_most)(ratio, must, goal)
    return [
        column.removesuffix(" ms"),
        client,
        store,
        times(ratio),
        f"{must}×",
        f"{goal}×",
        verdict,
    ]
