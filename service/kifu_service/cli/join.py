"""`kifu join`."""

from typing import Annotated

import typer

from kifu.addresses import ARBITER
from kifu.home import Home
from kifu_domain.kit import quoted
from kifu_service.cli import tickets
from kifu_service.cli.options import DEFAULT_SERVER, Json, Server, command
from kifu_service.cli.output import print_json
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
    as_json: Json = False,
    server: Server = DEFAULT_SERVER,
) -> None:
    """Take a seat, or the arbiter's place. Its token is kept in your data folder."""
    game_id = tickets.game_id_in(invitation)
    with tickets.connect(tickets.server_of(invitation, server)) as client:
        name = name or tickets.free_name(client.spectate(game_id).view().table)
        seat = client.join(
            invitation.strip(), name, bring=tickets.text_to_bring(bring), guest=guest
        )
        for ticket in Home().tickets(game_id):
            if ticket.joined and ticket.share:
                client.seat(ticket).show_share()
    name, number = seat.ticket.name, seat.number
    if as_json:
        print_json({"game_id": game_id, "seat": number, "name": name, "token": seat.token})
    elif number == ARBITER:
        print(f"{quoted(name)} is the arbiter of game {game_id}. Follow it: kifu watch {game_id}")
    else:
        print(f"{quoted(name)} has seat {number} of game {game_id}.")
        print(f"Its token: {seat.token}" if guest else f"Play it: kifu play {game_id}")
