"""`kifu verify`: check records, on every core if there are many."""

import sys
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from multiprocessing import get_context
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import typer

from kifu.errors import KifuError
from kifu.home import Home, is_game_id
from kifu_domain.kit import counted, plain
from kifu_replays.record import RecordError
from kifu_replays.record.file import decode_prefix
from kifu_replays.verify import Report, TrustedKeys, read_receipts, verify
from kifu_replays.verify.text import details, headline
from kifu_service.cli.options import DEFAULT_SERVER, Jobs, Json, Server, command
from kifu_service.cli.output import BAD_USAGE, FAILED, print_json, with_progress
from kifu_service.cli.sources import record_bytes
from kifu_sim.runner import cores

app = command()

_FILES_A_PROCESS = 8  # with fewer, starting a process costs more than it saves
_ID_BYTES = 100  # a file's first line and its game's id
_KEY_HELP = (
    "A public key that you trust, of the server or a player: the record must hold it. Give it in"
    " hex, or as OLD,NEW or a file of keys if any one of them will do. ROLE is server, arbiter or a"
    " seat's number. Repeat it for more parties."
)
_RECEIPTS_HELP = "A file or folder of receipts to hold against the record, beside your own."


class _Job(NamedTuple):
    """The keys and receipts that every file is checked against."""

    server: str
    keys: Sequence[TrustedKeys]
    receipts: Sequence[Path]

    def run(self, source: str) -> Report | str:
        """Verify one record, or give a sentence that says why it cannot be read."""
        try:
            data, name = record_bytes(source, self.server), plain(source)
            game_id = decode_prefix(data[:_ID_BYTES], name)[0].game_id
            paths, own = list(self.receipts), Home().receipts_file(game_id)
            if is_game_id(game_id) and own.exists():
                paths.append(own)
            kept = {
                receipt.SerializeToString(): receipt
                for path in paths
                for receipt in read_receipts(path, game_id)
            }
            return verify(data, keys=self.keys, receipts=list(kept.values()), name=name)
        except (RecordError, KifuError) as error:
            return plain(str(error))


@app.command(name="verify")
def verify_files(
    sources: Annotated[
        list[str], typer.Argument(metavar="FILE...", help="Record files, or games' ids.")
    ],
    key: Annotated[list[str] | None, typer.Option(metavar="[ROLE=]KEY", help=_KEY_HELP)] = None,
    receipts: Annotated[
        list[Path] | None, typer.Option(metavar="PATH", help=_RECEIPTS_HELP)
    ] = None,
    jobs: Jobs = None,
    server: Server = DEFAULT_SERVER,
    json: Json = False,
) -> None:
    """Check that records are whole, signed and played by the rules."""
    job = _Job(server, [TrustedKeys.read(text) for text in key or ()], receipts or [])
    jobs = min(jobs, len(sources)) if jobs else min(cores(), len(sources) // _FILES_A_PROCESS)
    results = list(zip(sources, _run(job, sources, jobs), strict=True))
    reports = [result for _, result in results if isinstance(result, Report)]
    for _, result in results:
        if isinstance(result, str):
            print(result, file=sys.stderr)
    if not json:
        _print(results)
    elif len(results) > 1:
        print_json(_summed([_json(*each) for each in results]))
    elif reports:
        print_json(_json(*results[0]))
    if not all(report.ok for report in reports):
        raise typer.Exit(FAILED)
    if len(reports) < len(results):
        raise typer.Exit(BAD_USAGE)


def _run(job: _Job, sources: list[str], jobs: int) -> Iterator[Report | str]:
    with ExitStack() as stack:
        results: Iterator[Report | str] = map(job.run, sources)
        if jobs > 1:
            pool = ProcessPoolExecutor(jobs, get_context("spawn"))
            stack.callback(pool.shutdown, cancel_futures=True)
            results = pool.map(job.run, sources)
        yield from with_progress(results, len(sources), "Verifying", hidden=len(sources) == 1)


def _print(results: list[tuple[str, Report | str]]) -> None:
    reports = [(source, result) for source, result in results if isinstance(result, Report)]
    for source, report in reports:
        print(headline(report, source))
    if len(results) > 1:
        passed = sum(report.ok for _, report in reports)
        print(f"{passed} of {counted(len(results), 'record')} verified.")
    elif reports:
        print("\n".join(details(reports[0][1])))


def _json(source: str, result: Report | str) -> dict[str, Any]:
    if isinstance(result, Report):
        return {"file": source, **result.as_json()}
    nothing: dict[str, Any] = {"first_bad_step": None, "checked": [], "skipped": []}
    return {"file": source, "ok": False, "problem": result, **nothing}


def _summed(files: list[dict[str, Any]]) -> dict[str, Any]:
    """The keys of one file's report, for all of them, and then each file's own."""
    first_bad = next((file for file in files if not file["ok"]), None)
    return {
        "ok": first_bad is None,
        "first_bad_step": first_bad and first_bad["first_bad_step"],
        "checked": [c for c in files[0]["checked"] if all(c in file["checked"] for file in files)],
        "skipped": list(dict.fromkeys(check for file in files for check in file["skipped"])),
        "files": files,
    }
