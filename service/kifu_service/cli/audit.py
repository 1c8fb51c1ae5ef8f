"""`kifu audit`: who promised what and who broke it, as text, JSON or CSV."""

import shlex
from typing import Annotated

import typer

from kifu.v1.analysis_pb2 import Analysis
from kifu.v1.audit_pb2 import Audit
from kifu_domain.kit import ALL_SEEING, SPECTATOR, SeatNames, listed, plain
from kifu_replays import audit as audits
from kifu_replays.audit import text
from kifu_replays.audit.csv import audit_csv
from kifu_replays.record import Record
from kifu_replays.render.terminal.layout import board_text
from kifu_replays.replay import Replay
from kifu_service.cli.options import DEFAULT_SERVER, Json, Server, command, read_viewer, seat_among
from kifu_service.cli.output import FAILED, as_dict, bad_usage, fail, print_json
from kifu_service.cli.sources import Source, load_record

app = command()

_AS_HELP = "Show only what a seat, or the public, may see."
_STEP_HELP = (
    "With --as SEAT: in place of the report, the table as that seat saw it after this step."
)


@app.command()
def audit(
    source: Source,
    seat: Annotated[
        str | None,
        typer.Option("--seat", metavar="SEAT", help="Only this seat's deals, by number or name."),
    ] = None,
    deal: Annotated[int | None, typer.Option(metavar="N", help="Only this deal.")] = None,
    verdict: Annotated[
        str | None,
        typer.Option(metavar="WORD", help=f"Only terms that are {listed(audits.VERDICTS, 'or')}."),
    ] = None,
    seen_by: Annotated[str | None, typer.Option("--as", metavar="SEAT", help=_AS_HELP)] = None,
    step: Annotated[int | None, typer.Option(metavar="N", help=_STEP_HELP)] = None,
    as_csv: Annotated[bool, typer.Option("--csv", help="Print CSV, a row for each term.")] = False,
    analyze: Annotated[
        bool, typer.Option("--analyze", help="Estimate what each betrayal cost.")
    ] = False,
    as_json: Json = False,
    server: Server = DEFAULT_SERVER,
) -> None:
    """Report who promised what, and who broke it. It exits with 1 if the record fails to verify."""
    if as_csv and as_json:
        bad_usage("Give --csv or --json, not both.")
    if analyze and (as_csv or seen_by):
        bad_usage("--analyze weighs the whole record, so it takes no --as and no --csv.")
    record = load_record(source, server)
    table = Replay.open(record).table if seat or seen_by else None
    viewer = read_viewer(seen_by, table) if seen_by and table is not None else None
    if step is not None:
        if viewer is None or viewer in (ALL_SEEING, SPECTATOR):
            bad_usage("--step shows what one seat saw: name the seat with --as.")
        if as_csv or (seat, deal, verdict) != (None, None, None):
            bad_usage("--step shows a table, so it takes no filter and no --csv.")
        _show_sighting(Replay.open(record, viewer), step, as_json)
        return
    only = seat_among(seat, SeatNames.of(table)) if seat and table is not None else None
    report = audits.audit(record, seat=only, deal=deal, verdict=verdict, viewer=viewer)
    estimates = _estimates(record, report) if analyze else None
    if as_json:
        print_json(as_dict(report) | ({"estimates": as_dict(estimates)} if estimates else {}))
    elif as_csv:
        print(audit_csv(report), end="")
    else:
        print("\n".join(text.lines(report, text.terminal_width(), shlex.quote(source))))
        if estimates:
            said = [*estimates.skipped, *(each.text for each in estimates.betrayals)]
            print("\nEstimates, not evidence", estimates.caveat, *map(plain, said), sep="\n")
    if not report.verified:
        fail(report.proof, FAILED)


def _estimates(record: Record, report: Audit) -> Analysis:
    """What the breaches in an audit cost."""
    from kifu_service.cli.analyze import analysis_of

    found, shown = analysis_of(record, mistakes=False), {deal.id for deal in report.deals}
    betrayals = [each for each in found.betrayals if each.deal in shown]
    return Analysis(betrayals=betrayals, skipped=found.skipped, caveat=found.caveat)


def _show_sighting(replay: Replay, step: int, as_json: bool) -> None:
    seen = audits.sighting(replay, replay.viewer, step)
    if as_json:
        print_json(as_dict(seen))
        return
    t = replay.at(step)
    print(f"What {t.name(replay.viewer)} saw after step {step}\n")
    width = text.terminal_width()
    print("\n".join(text.sighting_lines(seen, width)), end="\n\n")
    print(board_text(t, width))
