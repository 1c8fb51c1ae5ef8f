"""`kifu standings`: a league's table, from records or from a server."""

import sys
from collections.abc import Sequence
from typing import Annotated

import typer

from kifu.v1.audit_pb2 import Standing
from kifu_catalog import games
from kifu_domain.kit import ALL_SEEING, plain, quoted
from kifu_replays.audit.csv import as_csv
from kifu_replays.replay import Replay
from kifu_replays.standings import COUNTS, tally_of, total, why_left_out
from kifu_replays.verify import TrustedKeys, verify
from kifu_replays.verify.text import headline
from kifu_service.cli.options import DEFAULT_SERVER, Json, Server, command
from kifu_service.cli.output import bad_usage, fail, print_json
from kifu_service.cli.sources import load_record
from kifu_service.cli.tickets import connect

app = command()

_KEY_HELP = (
    "A key that every record must hold, as for kifu verify: most often the league's server's."
)


@app.command()
def standings(
    sources: Annotated[
        list[str] | None,
        typer.Argument(metavar="[FILE]...", help="Records or games' ids. With none, the server's."),
    ] = None,
    game: Annotated[str, typer.Option(metavar="NAME", help="Only games of this name.")] = "",
    key: Annotated[list[str] | None, typer.Option(metavar="[ROLE=]KEY", help=_KEY_HELP)] = None,
    csv: Annotated[bool, typer.Option("--csv", help="Print CSV.")] = False,
    json: Json = False,
    server: Server = DEFAULT_SERVER,
) -> None:
    """Count each player's wins, and promises kept and broken.

    A player is a key, so guests are left out. So are forks, fixed seeds and unfinished games.
    """
    if csv and json:
        bad_usage("Give --csv or --json, not both.")
    if key and not sources:
        bad_usage("--key checks records: name some.")
    if sources:
        keys = [TrustedKeys.read(text) for text in key or ()]
        rows = _from_records(sources, game and games.find(game).name, keys, server)
    else:
        with connect(server) as client:
            rows = list(client.standings(game))
    columns = ("name", "key", *COUNTS)
    table = [[row.name, row.key.hex(), *(getattr(row, count) for count in COUNTS)] for row in rows]
    if json:
        print_json({"players": [dict(zip(columns, row, strict=True)) for row in table]})
    elif csv:
        print(as_csv([columns, *table]), end="")
    else:
        _print(rows)


def _from_records(
    sources: Sequence[str], game: str, keys: Sequence[TrustedKeys], server: str
) -> list[Standing]:
    """Each game counts once, by its fullest export. One record that fails stops it all."""
    by_id: dict[str, tuple[tuple[int, bool], int, list[Standing]]] = {}
    for source in sources:
        record = load_record(source, server)
        report = verify(record, keys=keys)
        if not report.ok:
            fail(headline(report, source))
        if game not in ("", report.game):
            continue
        replay = Replay.open(record)
        if reason := why_left_out(replay):
            print(f"Left out {plain(source)}: {reason}.", file=sys.stderr)
            continue
        whole = replay.viewer == ALL_SEEING and replay.seen_steps == len(replay)
        if not whole:
            print(f"{plain(source)} is redacted: only the deals it shows count.", file=sys.stderr)
        fullness = (len(replay), whole)
        if record.game_id not in by_id or by_id[record.game_id][0] < fullness:
            by_id[record.game_id] = (fullness, replay.steps[0].time_ms, tally_of(replay))
    in_order = sorted(by_id.values(), key=lambda each: each[1])
    return total(row for _, _, rows in in_order for row in rows)


def _print(rows: Sequence[Standing]) -> None:
    """Print the table. The name is last, so that no script or width of it moves a number."""
    if not rows:
        print("No game counts yet.")
        return
    print("".join(f"{count.capitalize():>7}  " for count in COUNTS) + f"{'Key':16}  Player")
    for row in rows:
        figures = "".join(f"{getattr(row, count):7}  " for count in COUNTS)
        print(f"{figures}{row.key.hex()[:16]}  {quoted(row.name)}")
