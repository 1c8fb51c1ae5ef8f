"""`kifu join`."""

from typing import Annotated

import typer

from kifu.addresses import ARBITER, LeagueInvitation
from kifu_domain.kit import quoted
from kifu_service.cli import before_play, tickets
from kifu_service.cli.options import DEFAULT_SERVER, Json, Server, command
from kifu_service.cli.output import print_json
from kifu_service.cli.servers import connect
from kifu_service.cli.tickets import Brought, Name

app = command()


@app.command()
def join(
    invitation: Annotated[
        str, typer.Argument(metavar="INVITATION", help="An invitation, or an open table's id.")
    ],
    name: Name = None,
    bring: Brought = None,
    guest: Annotated[
        bool,
        typer.Option("--guest", help="Join with no key, so that any gRPC tool can use the token."),
    ] = False,
    wait: Annotated[
        bool, typer.Option("--wait", help="Stay until the game starts, to show your share in time.")
    ] = False,
    as_json: Json = False,
    server: Server = DEFAULT_SERVER,
) -> None:
    """Take a seat, or the arbiter's place. Its token is kept in your data folder.

    Run it again with another --bring to change your clan or deck.
    """
    if LeagueInvitation.is_in(invitation):
        from kifu_service.cli.league import member

        member.join(invitation, as_json, server)
        return
    game_id = tickets.game_id_in(invitation)
    with connect(tickets.server_of(invitation, server)) as client:
        name = name or tickets.free_name(client.spectate(game_id).view().table)
        brought = tickets.text_to_bring(bring)
        seat = before_play.take_seat(client, invitation.strip(), name, brought, guest=guest)
        table = before_play.show_shares(client, game_id, wait=wait)
    number, awaited = seat.number, before_play.awaited(table)
    name = seat.ticket.name if number == ARBITER else table.seats[number].player.name
    if as_json:
        report = {"game_id": game_id, "seat": number, "name": name, "token": seat.token}
        print_json(report | {"waiting": awaited or None})
        return
    if table.HasField("cancelled"):
        print(f"Table {game_id} was cancelled.")
    elif number == ARBITER:
        print(f"{quoted(name)} is the arbiter of game {game_id}. Follow it: kifu watch {game_id}")
    else:
        brings = f", and brings {quoted(bring)}" if bring else ""
        print(f"{quoted(name)} has seat {number} of game {game_id}{brings}.")
        print(f"Its token: {seat.token}" if guest else f"Play it: kifu play {game_id}")
    if awaited:
        print(awaited)
