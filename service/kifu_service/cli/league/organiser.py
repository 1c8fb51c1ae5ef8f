"""The organiser's commands."""

import sys
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from kifu.home import Home
from kifu.v1.league_pb2 import League, LeagueTable, Season
from kifu_catalog.rosters import MAX_BYTES
from kifu_domain.kit import counted, plain, quoted
from kifu_domain.kit.durations import duration_text, read_duration
from kifu_replays.record import Record
from kifu_service.cli.league import text
from kifu_service.cli.links import Qr, how_to_use, link_to
from kifu_service.cli.memberships import LeagueName, opened
from kifu_service.cli.options import DEFAULT_SERVER, Json, Options, Server, command, read_options
from kifu_service.cli.output import as_dict, bad_usage, fail, print_json
from kifu_service.cli.servers import connect
from kifu_service.cli.table_setup import OperatorToken
from kifu_service.cli.tickets import GameId

app = command()

MemberName = Annotated[str, typer.Argument(metavar="MEMBER", help="A member's name.")]


@app.command()
def new(
    name: Annotated[str, typer.Argument(metavar="NAME", help="The league's name.")],
    operator_token: OperatorToken = "",
    as_json: Json = False,
    server: Server = DEFAULT_SERVER,
) -> None:
    """Make a league, and be its organiser. Its token is kept in your data folder."""
    with connect(server, operator_token) as client:
        made = client.create_league(name).membership
    if as_json:
        print_json({"id": made.league_id, "name": made.name, "token": made.organiser_token})
        return
    print(f"You organise {quoted(made.name)}, whose id is {made.league_id}.")
    print(f"Add its members: kifu league roster {text.argument(made.name)} FILE")


@app.command()
def token(league: LeagueName, as_json: Json = False) -> None:
    """Print your token as organiser, for another device or a browser. Keep it private."""
    kept = Home().membership(league)
    if not (kept and kept.organiser_token):
        fail(f"This data folder organises no league {quoted(league)}.")
    if as_json:
        print_json({"id": kept.league_id, "name": kept.name, "token": kept.organiser_token})
    else:
        print(kept.organiser_token)


@app.command("use-token")
def use_token(
    league: LeagueName,
    token: Annotated[
        str, typer.Argument(metavar="TOKEN", help="The organiser's, or - to read it from stdin.")
    ],
    server: Server = DEFAULT_SERVER,
) -> None:
    """Organise a league from here too, with the token from where it was started."""
    token = (sys.stdin.readline() if token == "-" else token).strip()
    with opened(league, server) as (client, own):
        found = own.get()
        known = replace(own.membership, league_id=found.id, name=found.name, organiser_token=token)
        if not client.league(known).get().you_organise:
            fail(f"That is not the token of the organiser of {quoted(found.name)}.")
    Home().keep_membership(known)
    print(f"You organise {quoted(found.name)}.")


@app.command()
def roster(
    league: LeagueName,
    file: Annotated[
        Path | None, typer.Argument(metavar="[FILE]", help="CSV, .xlsx, or a name on each line.")
    ] = None,
    add: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Add this name. Repeat it for more.")
    ] = None,
    qr: Qr = False,
    as_json: Json = False,
    server: Server = DEFAULT_SERVER,
) -> None:
    """Add members, and print each invitation that is not yet used."""
    data, added = b"", []
    if file:
        with file.open("rb") as source:
            data = source.read(MAX_BYTES + 1)
    with opened(league, server) as (client, own):
        if file or add:
            imported = own.import_roster(add or (), file=data)
            whole, added = imported.league, list(imported.added)
        else:
            whole = own.get()
        web_url = client.server().web_url
    if not whole.you_organise:
        fail(f"Only the organiser sees invitations. Try: kifu league show {text.argument(league)}")
    if as_json:
        members = [_member_report(member, web_url) for member in whole.members]
        print_json({"id": whole.id, "added": added, "members": members})
        return
    print(f"{quoted(whole.name)} has {counted(len(whole.members), 'member')}, {len(added)} new.")
    invited = [member for member in whole.members if member.invitation]
    for member in invited:
        text.print_member_invitation(member.name, member.invitation, web_url, qr)
    if invited:
        print("Send each person their own, in private.", how_to_use("league join", web_url))


def _member_report(member: League.Member, web_url: str) -> dict[str, object]:
    return {
        "name": member.name,
        "keys": [key.hex() for key in member.keys],
        "reserve": member.reserve,
        "invitation": member.invitation or None,
        "link": link_to(member.invitation, web_url),
    }


@app.command()
def invite(
    league: LeagueName,
    member: MemberName,
    qr: Qr = False,
    as_json: Json = False,
    server: Server = DEFAULT_SERVER,
) -> None:
    """Make a new invitation for a member who has lost its own, or its device."""
    with opened(league, server) as (client, own):
        invitation, web_url = own.invite(member, renew=True), client.server().web_url
    if as_json:
        print_json({"invitation": invitation, "link": link_to(invitation, web_url)})
    else:
        text.print_member_invitation(member, invitation, web_url, qr)


@app.command()
def reserve(
    league: LeagueName,
    member: MemberName,
    undo: Annotated[bool, typer.Option("--undo", help="Make the member a regular again.")] = False,
    server: Server = DEFAULT_SERVER,
) -> None:
    """Leave a member out of later seasons. A reserve can still be a substitute."""
    with opened(league, server) as (_, own):
        own.set_reserve(member, not undo)
    print(f"{quoted(member)} is a {'regular' if undo else 'reserve'} from the next season on.")


@app.command()
def start(
    league: LeagueName,
    game: Annotated[str, typer.Argument(metavar="GAME", help="A name from `kifu rules`.")],
    players: Annotated[
        int, typer.Option(min=0, max=99, metavar="N", help="Seats at a table. By default, four.")
    ] = 0,
    rounds: Annotated[
        int, typer.Option(min=0, max=9999, metavar="N", help="By default, until everyone has met.")
    ] = 0,
    seating: Annotated[
        str, typer.Option(metavar="TIME", help="How long a seat waits before a bot takes it.")
    ] = "2d",
    option: Options = None,
    as_json: Json = False,
    server: Server = DEFAULT_SERVER,
) -> None:
    """Schedule a season, and start its first round."""
    seconds = read_duration(seating.strip().lower())
    if not seconds:
        bad_usage(f"--seating takes a time like 90s, 12h or 2d, not {quoted(seating[:40])}.")
    with opened(league, server) as (_, own):
        season = own.start_season(
            game,
            seats=players,
            rounds=rounds,
            options=read_options(option),
            seating_seconds=min(seconds, 2**31),
        )
    _print_season(season, as_json)
    if not as_json:
        within = duration_text(season.seating_seconds)
        print(f"Each member sits down within {within}: kifu play {text.argument(league)}")


def _print_season(season: Season, as_json: bool) -> None:
    if as_json:
        print_json(as_dict(season))
    else:
        print("\n".join(text.season_lines(season)))


@app.command("next")
def next_round(league: LeagueName, as_json: Json = False, server: Server = DEFAULT_SERVER) -> None:
    """Start the next round now, without waiting for this one's last table."""
    with opened(league, server) as (_, own):
        started = sum(
            bool(r.started_ms) for season in own.get().seasons[-1:] for r in season.rounds
        )
        _print_season(own.start_round(started + 1), as_json)


@app.command()
def substitute(
    league: LeagueName,
    member: MemberName,
    by: Annotated[str, typer.Argument(metavar="SUBSTITUTE", help="Another member's name.")],
    game: Annotated[str, typer.Option(metavar="GAME_ID", help="Only at this table.")] = "",
    as_json: Json = False,
    server: Server = DEFAULT_SERVER,
) -> None:
    """Give a member's seats to another, at every table of the season that has not ended."""
    with opened(league, server) as (_, own):
        tables = own.substitute(member, by, game)
    if as_json:
        print_json({"tables": [as_dict(table) for table in tables]})
        return
    for table in tables:
        print("\n".join(text.table_lines(table, text.fixture_of(table))))
    print(f"{quoted(by)} takes each seat with: kifu play {text.argument(league)}")


@app.command()
def cancel(
    league: LeagueName,
    game: GameId,
    reason: Annotated[str, typer.Argument(metavar="REASON", help="Everyone can read it.")],
    server: Server = DEFAULT_SERVER,
) -> None:
    """End a table with no result. It stays listed, and is not played again."""
    with opened(league, server) as (_, own):
        own.cancel_table(game, reason)
    print(f"Table {plain(game)} is cancelled.")


@app.command()
def notify(
    league: LeagueName,
    url: Annotated[
        str, typer.Argument(metavar="[URL]", help="An Apprise URL, or - to read one from stdin.")
    ] = "",
    member: Annotated[
        str, typer.Option(metavar="NAME", help="Whose notices. With none, the shared channel's.")
    ] = "",
    off: Annotated[bool, typer.Option("--off", help="Stop these notices.")] = False,
    server: Server = DEFAULT_SERVER,
) -> None:
    """Say where notices of turns, offers, deadlines and disputes go."""
    url = sys.stdin.readline().strip() if url == "-" else url
    if bool(url) == off:
        bad_usage("Give a URL, or --off.")
    with opened(league, server) as (_, own):
        own.set_destination(url, member)
    whose = quoted(member) if member else "the shared channel"
    print(f"Notices for {whose} are {'off' if off else 'on'}.")


@app.command()
def records(
    league: LeagueName,
    out: Annotated[Path, typer.Option("--out", metavar="DIR", help="The folder to save them in.")],
    as_json: Json = False,
    server: Server = DEFAULT_SERVER,
) -> None:
    """Save the whole record of every table that has ended."""
    files = []
    with opened(league, server) as (_, own):
        whole = own.get()
        if not whole.you_organise:
            fail("Only the organiser gets whole records. Save one that you may see: kifu export ID")
        out.mkdir(parents=True, exist_ok=True)
        for table in (t for season in whole.seasons for r in season.rounds for t in r.tables):
            if table.state not in (LeagueTable.STATE_SCHEDULED, LeagueTable.STATE_OPEN):
                files.append(out / f"s{table.season}-r{table.round}-{table.game_id}.kifu")
                Record.decode(own.arbiter(table.game_id).export()).write(files[-1])
    if as_json:
        print_json({"files": [str(file) for file in files]})
    else:
        print(f"Saved {counted(len(files), 'record')}, with every secret, to {plain(str(out))}.")
