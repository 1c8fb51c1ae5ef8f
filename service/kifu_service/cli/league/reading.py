"""The commands that anyone can use to read a league."""

from typing import Annotated

import typer

from kifu.v1.league_pb2 import League, LeagueStanding, Season
from kifu_domain.kit import counted, quoted
from kifu_replays.audit.csv import as_csv
from kifu_service.cli.league import text
from kifu_service.cli.memberships import LeagueName, opened
from kifu_service.cli.options import DEFAULT_SERVER, Json, Server, command
from kifu_service.cli.output import as_dict, bad_usage, fail, print_json
from kifu_service.cli.servers import connect

app = command()

SeasonNumber = Annotated[
    int | None, typer.Option("--season", min=1, metavar="N", help="By default, the latest.")
]


@app.command("list")
def list_leagues(as_json: Json = False, server: Server = DEFAULT_SERVER) -> None:
    """List a server's leagues."""
    with connect(server) as client:
        leagues = list(client.leagues())
    if as_json:
        print_json({"leagues": [as_dict(each) for each in leagues]})
        return
    for each in leagues:
        now = f", season {each.season} of {each.game}, round {each.round}" if each.season else ""
        print(f"{each.id}  {quoted(each.name)}: {counted(each.members, 'member')}{now}")
    if not leagues:
        print("This server has no leagues.")


@app.command()
def show(
    league: LeagueName,
    season: SeasonNumber = None,
    as_json: Json = False,
    server: Server = DEFAULT_SERVER,
) -> None:
    """Print the roster, and a season's rounds, tables and results."""
    with opened(league, server) as (_, own):
        whole = own.get()
    if as_json:
        print_json(as_dict(whole))
        return
    print(f"{quoted(whole.name)}, {counted(len(whole.members), 'member')}")
    for line in text.roster_lines(whole):
        print(line)
    if whole.seasons or season:
        print("\n".join(text.season_lines(_season(whole, season))))


@app.command()
def standings(
    league: LeagueName,
    season: SeasonNumber = None,
    csv: Annotated[bool, typer.Option("--csv", help="Print CSV.")] = False,
    as_json: Json = False,
    server: Server = DEFAULT_SERVER,
) -> None:
    """Print a season's places, points, ratings, promises and missed deadlines."""
    if csv and as_json:
        bad_usage("Give --csv or --json, not both.")
    with opened(league, server) as (_, own):
        found = _season(own.get(), season)
    if as_json:
        rows = [as_dict(row) for row in found.standings]
        print_json({"season": found.number, "over": found.over, "standings": rows})
    elif csv:
        columns = [field.name for field in LeagueStanding.DESCRIPTOR.fields]
        cells = [[getattr(row, column) for column in columns] for row in found.standings]
        print(as_csv([columns, *cells]), end="")
    else:
        lines = (*text.standings_lines(found.standings), *text.cancellation_lines(found))
        print("\n".join((text.season_title(found), *lines)))


@app.command()
def history(
    league: LeagueName,
    member: Annotated[str, typer.Argument(metavar="[MEMBER]", help="By default, you.")] = "",
    as_json: Json = False,
    server: Server = DEFAULT_SERVER,
) -> None:
    """Print a member's games and totals, over all seasons."""
    with opened(league, server) as (_, own):
        found = own.history(member)
    if as_json:
        print_json(as_dict(found))
        return
    for table in found.tables:
        print("\n".join(text.table_lines(table, f"{text.fixture_of(table)}, {table.game}")))
    print("\n".join(text.standings_lines([found.totals])))


def _season(league: League, number: int | None) -> Season:
    if (number or 1) > len(league.seasons):
        fail(f"{quoted(league.name)} has had {counted(len(league.seasons), 'season')}.")
    return league.seasons[(number or 0) - 1]
