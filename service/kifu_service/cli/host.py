"""`kifu host`: what the maker of a table does to it before play."""

from typing import Annotated

import typer

from kifu_service.cli.acting import print_step
from kifu_service.cli.links import Qr, link_to, print_invitation
from kifu_service.cli.options import DEFAULT_SERVER, Json, Server, ServerBot, command
from kifu_service.cli.output import print_json
from kifu_service.cli.servers import connect
from kifu_service.cli.tickets import AnySeat, GameId, game_id_in, named_seat, server_of

app = command("Before play: remove a player, seat a bot, or cancel a table that you made.")


@app.command()
def remove(
    game: GameId,
    seat: AnySeat,
    qr: Qr = False,
    as_json: Json = False,
    server: Server = DEFAULT_SERVER,
) -> None:
    """Free a seat, until the first share of the seed is shown, and print its new invitation."""
    game_id, number = game_id_in(game), named_seat(seat, game, server)
    with connect(server_of(game, server)) as client:
        web_url, invitation = client.server().web_url, client.host(game_id).remove(number)
    if as_json:
        print_json(
            {
                "game_id": game_id,
                "seat": number,
                "invitation": invitation,
                "link": link_to(invitation, web_url),
            }
        )
    else:
        print(f"Seat {number} is free. Its old invitation no longer works. The new one:")
        print_invitation("", invitation, web_url, qr)


@app.command("seat-bot")
def seat_bot(
    game: GameId,
    seat: AnySeat,
    bot: ServerBot = "honest",
    as_json: Json = False,
    server: Server = DEFAULT_SERVER,
) -> None:
    """Give a free seat to one of the server's bots."""
    game_id, number = game_id_in(game), named_seat(seat, game, server)
    with connect(server_of(game, server)) as client:
        receipt = client.host(game_id).seat_bot(number, bot)
        print_step(client.spectate(game_id), receipt, as_json)


@app.command()
def cancel(
    game: GameId,
    reason: Annotated[str, typer.Argument(metavar="[REASON]")] = "",
    as_json: Json = False,
    server: Server = DEFAULT_SERVER,
) -> None:
    """End a table that has not started. Its record says whether any share had been shown."""
    game_id = game_id_in(game)
    with connect(server_of(game, server)) as client:
        receipt = client.host(game_id).cancel(reason)
        print_step(client.spectate(game_id), receipt, as_json)
