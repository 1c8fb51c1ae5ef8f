"""`kifu bench`."""

import importlib.util
import math
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from kifu_catalog import games
from kifu_domain.kit import counted
from kifu_service import loop
from kifu_service.bench.process import WITH_WEB, ServerProcess
from kifu_service.bench.scripts import prepare
from kifu_service.cli.options import Json, command
from kifu_service.cli.output import bad_usage, print_json

if TYPE_CHECKING:
    from kifu_service.bench.load import Measurement

app = command()

_WARM_UP_SECONDS = 2
# Enough that a run of the default length plays no game twice, which would suit the server's caches.
_MOVES_A_SECOND, _MOST_MOVES = 4_000, 60_000
_DB_HELP = (
    "A SQLite file or a postgresql:// URL. The games stay in it, so use a spare one."
    "  [default: a temporary file]"
)
_CLIENT_HELP = (
    "What the seats send: what the Python client or the browser does, which sign and get views,"
    " or what a guest does that folds the record itself."
)
_WHO = {"python": "Python clients", "browser": "browsers", "record": "record streams"}


@app.command()
def bench(
    db: Annotated[str | None, typer.Option(metavar="PATH or URL", help=_DB_HELP)] = None,
    tables: Annotated[int, typer.Option(min=1, max=500, metavar="N", help="Games at once.")] = 32,
    seconds: Annotated[
        float, typer.Option(min=0.1, max=3600, metavar="S", help="How long to measure.")
    ] = 8,
    client: Annotated[
        Literal["python", "browser", "record"], typer.Option(help=_CLIENT_HELP)
    ] = "python",
    signed: Annotated[
        bool, typer.Option("--signed", help="Sign with --client record too.")
    ] = False,
    game: Annotated[
        str | None, typer.Option(metavar="NAME", help="The game to play, if not the demo's.")
    ] = None,
    json: Json = False,
) -> None:
    """Start a server, load it with prepared games, and print the figures.

    Every seat has its own connection and is told of every step. Every step is synced to disk
    before anyone hears of it, and its seat gets a signed receipt.
    """
    if math.isnan(seconds):
        bad_usage("--seconds takes a number.")
    if importlib.util.find_spec("h2") is None:
        bad_usage("kifu bench needs the h2 library: pip install 'kifu[bench]'")
    from kifu_service.bench.load import Load
    from kifu_service.bench.seats import SEATS

    rules = games.find(game) if game else games.default_game()
    warm_up, signed = min(_WARM_UP_SECONDS, seconds), signed or client != "record"
    flags = WITH_WEB if SEATS[client].uses_web else ()
    with (
        tempfile.TemporaryDirectory(prefix="kifu-bench-") as folder,
        ServerProcess(str(Path(folder, "bench.db")) if db is None else db, *flags) as server,
    ):
        scripts = prepare(rules, min(_MOST_MOVES, int((warm_up + seconds) * _MOVES_A_SECOND)))
        load = Load([server], scripts, seat=SEATS[client], signed=signed)
        result = loop.run(load.measure(tables, seconds, warm_up))
    store = "PostgreSQL" if db and "://" in db else "SQLite"
    if json:
        about = {"game": rules.name, "store": store, "tables": tables, "signed": signed}
        print_json(about | {"client": client} | result._asdict())
    else:
        who = f"{_WHO[client]}, {'signed' if signed else 'unsigned'}"
        print(f"{rules.title} on {store}: {counted(tables, 'table')} of {who}")
        print("\n".join(_lines(result)))


def _lines(result: "Measurement") -> Iterator[str]:
    yield (
        f"{result.moves:,} moves in {result.seconds:.1f} seconds,"
        f" {result.moves_per_second:,.0f} a second."
    )
    yield f"From a move to its receipt: p50 {result.p50_ms:.1f} ms, p99 {result.p99_ms:.1f} ms."
    yield f"From a move until every seat has it: p99 {result.told_p99_ms:.1f} ms."
    if result.server_cpu_us is not None:
        yield (
            f"CPU for each move: {result.server_cpu_us:,.0f} µs in the server,"
            f" {result.driver_cpu_us:,.0f} µs in the driver."
        )
