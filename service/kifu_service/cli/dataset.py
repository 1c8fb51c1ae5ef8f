"""`kifu dataset`: records as tables for analysis."""

import tempfile
from collections import Counter
from contextlib import ExitStack
from pathlib import Path
from typing import Annotated

import typer

from kifu_domain.kit import counted, plain
from kifu_replays.audit.csv import as_csv
from kifu_replays.dataset import COLUMNS, tables_of
from kifu_replays.record import RecordError
from kifu_service.cli.options import Json, Server, command
from kifu_service.cli.output import bad_usage, print_json, with_progress
from kifu_service.cli.sources import load_record

app = command()


@app.command()
def dataset(
    sources: Annotated[
        list[str], typer.Argument(metavar="FILE...", help="Records, folders of them, or game ids.")
    ],
    out: Annotated[Path, typer.Option(metavar="DIR", help="Where the tables go.")],
    server: Server = "",
    json: Json = False,
) -> None:
    """Turn records into CSV tables of games, results, moves, talk and terms."""
    records = [record for source in sources for record in _records_in(source)]
    out.mkdir(parents=True, exist_ok=True)
    # The tables take their places only once every record has been read.
    with tempfile.TemporaryDirectory(dir=out, prefix=".kifu-") as scratch:
        counts, unverified = _write(records, server, Path(scratch))
        for name in COLUMNS:
            (Path(scratch) / f"{name}.csv").replace(out / f"{name}.csv")
    if json:
        print_json({"out": str(out), "rows": counts, "unverified": unverified})
        return
    doubt = f" {len(unverified):,} did not verify: see games.csv." if unverified else ""
    print(f"Read {counted(len(records), 'record')}.{doubt}")
    for name in COLUMNS:
        print(plain(f"{out / name}.csv: {counted(counts[name], 'row')}"))


def _records_in(source: str) -> list[str]:
    if not Path(source).is_dir():
        return [source]
    if not (found := sorted(map(str, Path(source).glob("*.kifu")))):
        bad_usage(f"The folder {plain(source)} holds no .kifu file.")
    return found


def _write(sources: list[str], server: str, folder: Path) -> tuple[Counter[str], list[str]]:
    """Write the tables. Return how many rows each has, and the records that did not verify."""
    counts, unverified, read = Counter[str](), [], dict[str, str]()
    verified = COLUMNS["games"].split().index("verified")
    with ExitStack() as stack:
        files = {
            name: stack.enter_context((folder / f"{name}.csv").open("w", encoding="utf-8"))
            for name in COLUMNS
        }
        for name, columns in COLUMNS.items():
            files[name].write(as_csv([columns.split()]))
        for source in with_progress(sources, len(sources), "Reading"):
            record = load_record(source, server)
            if record.game_id in read:
                raise RecordError(f"{source} and {read[record.game_id]} are the same game.")
            read[record.game_id] = source
            try:
                tables = tables_of(record)
            except RecordError as error:
                raise RecordError(f"{source}: {error}") from error
            for name, rows in tables.items():
                files[name].write(as_csv(rows))
                counts[name] += len(rows)
            if not tables["games"][0][verified]:
                unverified.append(source)
    return counts, unverified
