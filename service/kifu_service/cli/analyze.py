"""`kifu analyze`."""

import math
import os
from typing import Annotated

import typer

from kifu.v1.analysis_pb2 import Analysis
from kifu_replays import analysis
from kifu_replays.analysis.text import lines_of
from kifu_replays.record import Record
from kifu_service.cli.options import DEFAULT_SERVER, Json, Server, command
from kifu_service.cli.output import as_dict, bad_usage, print_json, with_progress
from kifu_service.cli.sources import Source, load_record

app = command()


def analysis_of(
    record: Record,
    seconds: float | None = None,
    work: int = 1,
    seed: int = 0,
    *,
    mistakes: bool = True,
) -> Analysis:
    """An analysis on every core, with a progress bar."""
    return analysis.analyze(
        record,
        seed=seed,
        work=work,
        seconds=math.inf if seconds is None else seconds,
        processes=os.cpu_count() or 1,
        mistakes=mistakes,
        progress=lambda parts, count: with_progress(parts, count, "Analysing"),
    )


@app.command()
def analyze(
    source: Source,
    seconds: Annotated[
        float | None,
        typer.Option(min=0.1, metavar="S", help="Look less deeply, to be done by then."),
    ] = None,
    work: Annotated[
        int, typer.Option(min=1, max=1000, metavar="N", help="Play N times as many rollouts.")
    ] = 1,
    seed: Annotated[
        int, typer.Option(min=0, metavar="N", help="Without --seconds, one seed gives one result.")
    ] = 0,
    json: Json = False,
    server: Server = DEFAULT_SERVER,
) -> None:
    """Estimate a finished game's win chances, its mistakes, and what each betrayal cost."""
    if seconds is not None and math.isnan(seconds):
        bad_usage("--seconds takes a number.")
    found = analysis_of(load_record(source, server), seconds, work, seed)
    if json:
        print_json(as_dict(found))
    else:
        print("\n".join(lines_of(found)))
