"""`kifu standings`: a league's table, from records or from a server."""

import sys
from collections.abc import Sequence
from typing import Annotated

import typer

from kifu.v1.audit_pb2 import Standing
from kifu_catalog import games
from kifu_domain.kit import plain, quoted
from kifu_replays.audit.csv import as_csv
from kifu_replays.replay import Replay
from kifu_replays.standings import COUNTS, TERMS, tally_of, total, why_left_out
from kifu_replays.verify import TrustedKeys, verify
from kifu_replays.verify.text import headline
from kifu_service.cli.options import DEFAULT_SERVER, Json, Server, command
from kifu_service.cli.output import bad_usage, fail, print_json
from kifu_service.cli.servers import connect
from kifu_service.cli.sources import load_record

app = command()

_RARE = ("draws", "absent", "penalty")  # columns that are shown only if someone has any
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

    A player is a key, so guests are left out. So are forks, fixed seeds, unfinished games, and
    games of which any step was not played again.
    """
    if csv and json:
        bad_usage("Give --csv or --json, not both.")
    if key and not sources:
        bad_usage("--key checks records: name some.")
    if sources:
        keys = [TrustedKeys.read(text) for text in key or ()]
        rows, left_out = _from_records(sources, game and games.find(game).name, keys, server)
    else:
        with connect(server) as client:
            rows = list(client.standings(game))
            left_out = [(each.games, each.reason) for each in client.left_out_of_standings(game)]
    for what, reason in left_out:
        print(f"Left out {plain(what)}: {plain(reason)}.", file=sys.stderr)
    columns = ("name", "key", *COUNTS)
    table = [[row.name, row.key.hex(), *(getattr(row, count) for count in COUNTS)] for row in rows]
    if json:
        players = [dict(zip(columns, row, strict=True)) for row in table]
        omitted = [{"games": what, "reason": reason} for what, reason in left_out]
        print_json({"players": players, "left_out": omitted})
    elif csv:
        print(as_csv([columns, *table]), end="")
    else:
        _print(rows)


def _from_records(
    sources: Sequence[str], game: str, keys: Sequence[TrustedKeys], server: str
) -> tuple[list[Standing], list[tuple[str, str]]]:
    """The table, and the records that were left out and why. One that fails stops it all.

    Each game counts once, by its longest export.
    """
    by_id: dict[str, tuple[int, int, list[Standing]]] = {}
    left_out = []
    for source in sources:
        record = load_record(source, server)
        report = verify(record, keys=keys)
        if not report.ok:
            fail(headline(report, source))
        if game not in ("", report.game):
            continue
        replay = Replay.open(record)
        if reason := why_left_out(replay, report):
            left_out.append((source, reason))
        elif record.game_id not in by_id or by_id[record.game_id][0] < len(replay):
            by_id[record.game_id] = (len(replay), replay.steps[0].time_ms, tally_of(replay))
    in_order = sorted(by_id.values(), key=lambda each: each[1])
    return total(row for _, _, rows in in_order for row in rows), left_out


def _print(rows: Sequence[Standing]) -> None:
    """Print the table. The name is last, so that no script or width of it moves a number."""
    if not rows:
        print("No game counts yet.")
        return
    rare = [count for count in _RARE if any(getattr(row, count) for row in rows)]
    counts = ["games", "wins", *TERMS, *rare]
    print("".join(f"{count.capitalize():>7}  " for count in counts) + f"{'Key':16}  Player")
    for row in rows:
        figures = "".join(f"{_figure(row, count):>7}  " for count in counts)
        print(f"{figures}{row.key.hex()[:16]}  {quoted(row.name)}")
    if "absent" in rare:
        print("Absent: games that a bot or the clock mostly played, which are no wins.")
    if any(row.private_left_out for row in rows):
        print("? and +: private deals are left out, so the true figure may be higher.")


def _figure(row: Standing, count: str) -> str:
    figure = getattr(row, count)
    if count in TERMS and row.private_left_out:
        return f"{figure}+" if figure else "?"
    return str(figure)
