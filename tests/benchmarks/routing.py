"""Two servers on one PostgreSQL against one, each time behind the shipped nginx configuration."""

import http.client
import shutil
import socket
from contextlib import ExitStack, closing
from functools import partial

from prometheus_client.parser import text_string_to_metric_families

from kifu_service import loop
from kifu_service.bench.load import Load
from kifu_service.bench.process import ServerProcess
from tests.benchmarks.report import RUNS, at_most, in_turns, table, times
from tests.benchmarks.stores import (
    LOAD_COLUMNS,
    MOST_MOVES_A_SECOND,
    POSTGRES,
    TABLES,
    load_cells,
    scripts,
    stores,
)
from tests.support.proxies import nginx, shipped_configuration

SMOKE = {"tables": 2, "seconds": 0.2, "warm_up": 0, "runs": 1}
ONE, TWO, DOUBLED = "one server", "two servers", "two servers, twice the tables"
MOST_CONFLICTS, MOST_CPU = 0.01, 1.2


def measure(tables=TABLES, seconds=4, warm_up=2, runs=RUNS):
    with stores() as fresh:
        if POSTGRES not in fresh.kinds or not shutil.which("nginx"):
            return {}

        def run(servers, tables=tables):
            return _behind_nginx(fresh.new(POSTGRES), servers, tables, seconds, warm_up)

        works = {ONE: partial(run, 1), TWO: partial(run, 2), DOUBLED: partial(run, 2, 2 * tables)}
        return in_turns(works, runs)


def _behind_nginx(database, count, tables, seconds, warm_up):
    prepared = scripts(int(MOST_MOVES_A_SECOND * (warm_up + seconds)))
    with ExitStack() as stack:
        servers, ports = [], []
        for _ in range(count):
            with socket.create_server(("127.0.0.1", 0)) as free:
                ports.append(free.getsockname()[1])
            flags = ("--metrics", f"127.0.0.1:{ports[-1]}")
            servers.append(stack.enter_context(ServerProcess(database, *flags)))
        proxy = stack.enter_context(nginx(shipped_configuration([s.address for s in servers])))
        load = Load(servers, prepared, proxy=proxy)
        figures = loop.run(load.measure(tables, seconds, warm_up))._asdict()
        counts = [_counters(port) for port in ports]
    steps = [each["kifu_steps"] for each in counts]
    conflicts = sum(each["kifu_conflicts"] for each in counts)
    return figures | {"conflicts": conflicts / sum(steps), "busiest": max(steps) / sum(steps)}


def _counters(port):
    with closing(http.client.HTTPConnection("127.0.0.1", port)) as connection:
        connection.request("GET", "/metrics")
        families = text_string_to_metric_families(connection.getresponse().read().decode())
    return {family.name: family.samples[0].value for family in families if family.samples}


def markdown(figures):
    head = ("behind nginx", *LOAD_COLUMNS, "steps on the busiest")
    if not figures:
        return f"{table(head, ['-'] * len(head))}\n\nNot measured: it needs PostgreSQL and nginx."
    rows = [[name, *load_cells(each), f"{each['busiest']:.0%}"] for name, each in figures.items()]
    conflicts = figures[TWO]["conflicts"]
    one, two, doubled = (figures[name]["server_cpu_us"] for name in (ONE, TWO, DOUBLED))
    cpu = two / one
    verdicts = table(
        ("two servers", "measured", "at most", "verdict"),
        ["conflicts, of steps", f"{conflicts:.2%}", "1%", at_most(conflicts, MOST_CONFLICTS)],
        ["server CPU a move, against one's", times(cpu), "1.2×", at_most(cpu, MOST_CPU)],
        ["the same with twice the tables", times(doubled / one), "", ""],
    )
    return f"{table(head, *rows)}\n\n{verdicts}"
