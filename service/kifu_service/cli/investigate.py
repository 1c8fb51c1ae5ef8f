"""`kifu investigate`."""

from collections.abc import Sequence
from typing import Annotated, get_args

import typer

from kifu.v1.investigation_pb2 import Investigation
from kifu_domain.deals import Verdict
from kifu_domain.kit import listed, quoted
from kifu_replays import investigate as investigating
from kifu_replays.investigate.text import lines_of
from kifu_replays.verify import verify
from kifu_replays.verify.text import headline
from kifu_service.cli.memberships import opened
from kifu_service.cli.options import DEFAULT_SERVER, Json, Server, command
from kifu_service.cli.output import as_dict, bad_usage, fail, print_json
from kifu_service.cli.sources import load_record

app = command()


@app.command()
def investigate(
    sources: Annotated[
        list[str] | None, typer.Argument(metavar="[FILE]...", help="Records, or games' ids.")
    ] = None,
    league: Annotated[
        str, typer.Option(metavar="NAME", help="A league's finished games, read by its server.")
    ] = "",
    season: Annotated[
        int, typer.Option(min=0, max=9999, metavar="N", help="With --league: only this season.")
    ] = 0,
    words: Annotated[str, typer.Option(help="List the talk and terms with all these words.")] = "",
    player: Annotated[
        str,
        typer.Option(
            metavar="NAME", help="Only this player's, with all that it said and promised."
        ),
    ] = "",
    verdict: Annotated[
        str, typer.Option(help="List the terms with this verdict, such as broken.")
    ] = "",
    json: Json = False,
    server: Server = DEFAULT_SERVER,
) -> None:
    """Find players who spare, feed or throw games to each other, and search talk and deals."""
    if verdict not in ("", *get_args(Verdict)):
        bad_usage(f"A verdict is {listed(get_args(Verdict), 'or')}, not {quoted(verdict[:40])}.")
    if bool(sources) == bool(league) or (season and not league):
        bad_usage("Name the records to look at, or else a --league and perhaps its --season.")
    if sources:
        found = _from_records(sources, investigating.Query(words, player, verdict), server)
    else:
        with opened(league, server) as (_, own):
            found = own.investigate(season=season, words=words, player=player, verdict=verdict)
    if json:
        print_json(as_dict(found))
    else:
        print("\n".join(lines_of(found)))
        if (words or verdict) and not found.matches:
            print("\nNo talk or term fits the search.")


def _from_records(sources: Sequence[str], query: investigating.Query, server: str) -> Investigation:
    """Each game counts once, by its fullest export. One record that fails stops it all."""
    by_id: dict[str, investigating.GameSummary] = {}
    for source in sources:
        record = load_record(source, server)
        if not (report := verify(record)).ok:
            fail(headline(report, source))
        summary = investigating.summarize(record, query)
        by_id[record.game_id] = max(
            summary, by_id.get(record.game_id, summary), key=lambda each: len(each.chances)
        )
    return investigating.investigate([*by_id.values()], query.player)
