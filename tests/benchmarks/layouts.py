"""One table alone, and two servers on one PostgreSQL."""

from functools import partial

from tests.benchmarks.report import RUNS, in_turns, table
from tests.benchmarks.stores import (
    LOAD_COLUMNS,
    POSTGRES,
    TABLES,
    absent,
    load,
    load_cells,
    stores,
)

SMOKE = {"tables": 2, "seconds": 0.2, "warm_up": 0, "runs": 1}


def measure(tables=TABLES, seconds=3, warm_up=2, runs=RUNS):
    with stores() as fresh:

        def run(kind, tables, **options):
            return load(fresh.new(kind), tables, seconds, warm_up, **options)

        figures = {}
        for kind in fresh.kinds:
            works = {"one table": partial(run, kind, 1)}
            if kind == POSTGRES:
                two = partial(run, kind, tables, servers=2)
                works[f"{tables} tables, two servers, each table on one"] = two
                works[f"{tables} tables, two servers, each table on both"] = partial(
                    two, mixed=True
                )
            figures[kind] = in_turns(works, runs)
    return figures


def markdown(figures):
    rows = [
        [kind, layout, *load_cells(each)]
        for kind, layouts in figures.items()
        for layout, each in layouts.items()
    ]
    return table(("store", "layout", *LOAD_COLUMNS), *rows) + absent(figures)
