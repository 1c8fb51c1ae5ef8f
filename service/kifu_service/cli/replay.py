"""`kifu replay`: a record in the viewer, as text, as JSON or as a page."""

import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from kifu.v1.analysis_pb2 import Analysis
from kifu_domain.kit import ALL_SEEING, PHASE, SPECTATOR, Sight, Weight, plain
from kifu_replays.codec.messages import Codec
from kifu_replays.record import DamagedRecord, Record, redact
from kifu_replays.render import boards
from kifu_replays.render.terminal.layout import board_text
from kifu_replays.replay import DECODE_ERRORS, Replay, view_of
from kifu_replays.story import Story, narrate, viewer_name
from kifu_service.cli.options import DEFAULT_SERVER, Json, Server, command, read_viewer
from kifu_service.cli.output import as_dict, bad_usage, print_json
from kifu_service.cli.sources import Source, load_record

app = command()
_WIDTH = 100


@app.command()
def replay(
    source: Source,
    step: Annotated[
        int | None, typer.Option(metavar="N", help="The step to show. Steps count from 0.")
    ] = None,
    seen_by: Annotated[
        str | None,
        typer.Option(
            "--as",
            metavar="SEAT",
            help="Whose eyes: a seat's number, name or player, public, or all. "
            "By default, all that the record holds.",
        ),
    ] = None,
    html: Annotated[
        Path | None,
        typer.Option(metavar="OUT", help="Write one page to send to others, with the audit."),
    ] = None,
    brief: Annotated[bool, typer.Option("--brief", help="Print only the headlines.")] = False,
    full: Annotated[bool, typer.Option("--full", help="Print every step, passes too.")] = False,
    analyze: Annotated[
        bool, typer.Option("--analyze", help="Add win chances and mistakes to the viewer or page.")
    ] = False,
    as_json: Json = False,
    server: Server = DEFAULT_SERVER,
) -> None:
    """Go through a game step by step: in a viewer on a terminal, as plain text when piped."""
    if brief and full:
        bad_usage("Give --brief or --full, not both.")
    record = load_record(source, server)
    opened = Replay.open(record)
    if seen_by is not None and (viewer := read_viewer(seen_by, opened.table)) != opened.viewer:
        opened = Replay.open(record, viewer)
    last = len(opened) - 1 if step is None else step
    opened.check(last)
    least = Weight.HEADLINE if brief else Weight.DETAIL if full else Weight.NORMAL
    first = _first_of_play(opened) if step is None else step
    analysis = None
    if analyze:
        from kifu_service.cli.analyze import analysis_of

        analysis = analysis_of(
            Record(record.game_id, [redact(s, opened.viewer) for s in record.steps])
        )
    if html is not None:
        _write_page(record, opened, first, html, source, analysis)
    if as_json:
        print_json(_report(Story(opened), last, least))
    elif html is not None:
        wrote = f"Wrote {plain(str(html))}, seen by {viewer_name(opened.table, opened.viewer)}."
        warning = " It shows every hand and private deal; --as leaves secrets out."
        print(wrote + warning if opened.viewer == ALL_SEEING else wrote)
    elif sys.stdout.isatty() and sys.stdin.isatty() and not (brief or full):
        from kifu_replays.viewer import Viewer

        Viewer(opened, first, analysis).run()
    else:
        _print_story(Story(opened), last, least)


def _first_of_play(opened: Replay) -> int:
    return next((step.number for step, t in opened.walk() if t.value(PHASE) == "playing"), 0)


def _write_page(
    record: Record, opened: Replay, step: int, out: Path, source: str, analysis: Analysis | None
) -> None:
    from kifu_replays.render.page import page_of

    if out.exists() and Path(source).exists() and out.samefile(source):
        bad_usage("--html would write over the record: give the page another name.")
    out.write_text(page_of(record, opened.viewer, step, analysis), "utf-8")


def _print_story(story: Story, step: int, least: Weight) -> None:
    opened = story.replay
    seen_by = viewer_name(opened.table, opened.viewer)
    print(f"{opened.rules.title}, to step {step} of {len(opened) - 1}, seen by {seen_by}\n")
    print("\n".join(narrate(story, least, step)))
    t = opened.at(step)
    status = plain(boards.draw(t).status)
    print(f"\nAfter step {step}: {status}\n" if status else f"\nAfter step {step}\n")
    print(board_text(t, _WIDTH, opened.at(step - 1) if step else None))


def _report(story: Story, step: int, least: Weight) -> dict[str, Any]:
    opened = story.replay
    view = _view_json(opened.at(step))
    return {
        "game_id": opened.game_id,
        "game": opened.rules.name,
        "as": {ALL_SEEING: "all", SPECTATOR: "public"}.get(opened.viewer, opened.viewer),
        "step": step,
        "steps": len(opened),
        "round": story.rounds[step],
        "scores": story.scores[step],
        "view": view,
        "story": [{"step": line.step, "text": line.text} for line in story.lines(least, step)],
    }


def _view_json(t: Sight) -> dict[str, Any] | None:
    try:
        view = view_of(t)
        message = None if view is None else Codec.of(t.rules).message(view)
    except DECODE_ERRORS:
        raise DamagedRecord(f"The table at step {t.step} makes no sense.", t.step) from None
    return None if message is None else as_dict(message)
