"""A member's commands."""

from typing import Annotated

import typer

from kifu.v1.league_pb2 import LeagueTable, ListLeagueSeatsResponse
from kifu_domain.kit import name_key, quoted
from kifu_service.cli import before_play, memberships
from kifu_service.cli.league import text
from kifu_service.cli.links import Qr, how_to_use, link_to
from kifu_service.cli.memberships import LeagueName, opened
from kifu_service.cli.options import DEFAULT_SERVER, Json, Server, command
from kifu_service.cli.output import as_dict, bad_usage, print_json
from kifu_service.cli.tickets import Brought, text_to_bring

app = command()


@app.command()
def join(
    invitation: Annotated[str, typer.Argument(metavar="INVITATION", help="Yours, or its link.")],
    as_json: Json = False,
    server: Server = DEFAULT_SERVER,
) -> None:
    """Use your invitation on this device. It is the only one that you need."""
    own = memberships.join(invitation, server)
    if as_json:
        print_json({"id": own.league_id, "name": own.name, "member": own.member})
        return
    print(f"You are {quoted(own.member)} in {quoted(own.name)}.")
    print(f"Go to your table in any round: kifu play {text.argument(own.name)}")


@app.command()
def link(
    league: LeagueName, qr: Qr = False, as_json: Json = False, server: Server = DEFAULT_SERVER
) -> None:
    """Print a one-time invitation for another device of yours."""
    with opened(league, server) as (client, own):
        invitation, web_url = own.invite(), client.server().web_url
    if as_json:
        print_json({"invitation": invitation, "link": link_to(invitation, web_url)})
        return
    text.print_member_invitation(own.membership.member, invitation, web_url, qr)
    print("Whoever uses it first plays as you.", how_to_use("league join", web_url))


@app.command()
def unlink(
    league: LeagueName,
    key: Annotated[str, typer.Argument(metavar="KEY", help="As `kifu league show` prints it.")],
    server: Server = DEFAULT_SERVER,
) -> None:
    """End the key of a lost device. It takes no more seats."""
    with opened(league, server) as (_, own):
        held = [(member.name, each) for member in own.get().members for each in member.keys]
        found = [pair for pair in held if len(key) >= 8 and pair[1].hex().startswith(name_key(key))]
        if len(found) != 1:
            bad_usage(f"No one key of this league starts with {quoted(key[:64])}.")
        own.remove_key(*found[0])
    print(f"That key is no longer one of {quoted(found[0][0])}. It keeps the seats that it has.")


@app.command()
def tables(league: LeagueName, as_json: Json = False, server: Server = DEFAULT_SERVER) -> None:
    """List your tables that are being played, and say which wait for you."""
    with opened(league, server) as (_, own):
        seats = [each for each in own.seats() if each.table.state == LeagueTable.STATE_OPEN]
    if as_json:
        print_json({"seats": [as_dict(each) for each in seats]})
        return
    for each in seats:
        print(f"kifu play {each.table.game_id}  {text.fixture_of(each.table)}: {_need(each)}")
    if not seats:
        print("You have no table just now.")


def _need(entry: ListLeagueSeatsResponse.Entry) -> str:
    if entry.your_move:
        return "your move"
    return "waiting for others" if entry.seated else "take your seat"


@app.command()
def sit(
    league: LeagueName,
    bring: Brought = None,
    as_json: Json = False,
    server: Server = DEFAULT_SERVER,
) -> None:
    """Take your seats without opening them, as for `kifu bot`, and show any share that is due."""
    taken = []
    with opened(league, server) as (client, own):
        for each in own.seats():
            if each.table.state == LeagueTable.STATE_OPEN:
                seat = own.sit(
                    each.table.game_id, bring=None if each.seated else text_to_bring(bring)
                )
                seat.show_share()
                awaited = before_play.awaited(client.spectate(seat.game_id).view().table)
                taken.append(
                    {"game_id": seat.game_id, "seat": seat.number, "waiting": awaited or None}
                )
    if as_json:
        print_json({"seats": taken})
        return
    for report in taken:
        taken_seat = f"You have seat {report['seat']} of game {report['game_id']}."
        print(taken_seat, report["waiting"] or "It has started.")
    if not taken:
        print("You have no table just now.")
