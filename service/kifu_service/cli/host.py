"""`kifu host`: what the maker of a table does to it before play."""

from typing import Annotated

import typer

from kifu_service.cli.acting import print_step, typed
from kifu_service.cli.options import DEFAULT_SERVER, Json, Server, command
from kifu_service.cli.output import print_json
from kifu_service.cli.tickets import GameId, connect, game_id_in, named_seat, server_of

app = command("Before play: remove a player, seat a bot, or cancel a table that you made.")
Seat = Annotated[str, typer.Option("--seat", metavar="SEAT", help="The seat, by number or name.")]


@app.command()
def remove(
    game: GameId, seat: Seat, as_json: Json = False, server: Server = DEFAULT_SERVER
) -> None:
    """Free a seat, until the first share of the seed is shown, and print its new invitation."""
    game_id, number = game_id_in(game), named_seat(seat, game, server)
    with connect(server_of(game, server)) as client:
        invitation = client.host(game_id).remove(number)
    if as_json:
        print_json({"game_id": game_id, "seat": number, "invitation": invitation})
    else:
        print(f"Seat {number} is free. Its old invitation no longer works. The new one:")
        print(invitation)


@app.command("seat-bot")
def seat_bot(
    game: GameId,
    seat: Seat,
    bot: Annotated[str, typer.Option(metavar="NAME", help="One of the server's bots.")] = "honest",
    as_json: Json = False,
    server: Server = DEFAULT_SERVER,
) -> None:
    """Give a free seat to one of the server's bots."""
    game_id, number = game_id_in(game), named_seat(seat, game, server)
    with connect(server_of(game, server)) as client:
        receipt = client.host(game_id).seat_bot(number, typed(bot))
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
        receipt = client.host(game_id).cancel(typed(reason))
        print_step(client.spectate(game_id), receipt, as_json)
