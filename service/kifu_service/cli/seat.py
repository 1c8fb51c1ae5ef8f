"""`kifu seat`: what a player does with a seat, short of playing it."""

from dataclasses import replace
from typing import Annotated

import typer

from kifu.addresses import ARBITER, HOST
from kifu.home import Home, Ticket
from kifu.proofs import public_key
from kifu.v1 import deals_pb2, seating_pb2
from kifu_service.cli import seat_changes, seat_orders
from kifu_service.cli.acting import send, send_offer
from kifu_service.cli.options import DEFAULT_SERVER, Json, Server, ServerBot, Text, command
from kifu_service.cli.output import bad_usage, fail, print_json
from kifu_service.cli.servers import connect
from kifu_service.cli.tickets import (
    GameId,
    SeatOption,
    game_id_in,
    own_ticket,
    seat_number,
    server_of,
)

app = command("Speak, deal, give orders, vote, resign, leave, link a device, or replace a token.")
app.add_typer(seat_changes.app)
app.add_typer(seat_orders.app)


@app.command()
def say(
    game: GameId,
    text: Text,
    seat: SeatOption = None,
    as_json: Json = False,
    server: Server = DEFAULT_SERVER,
) -> None:
    """Speak to the table, or whisper with "to NAME: words", "@NAME words" or "/w NAME words"."""
    send(game, seat, server, text, as_json)


@app.command()
def offer(
    game: GameId,
    text: Text,
    seat: SeatOption = None,
    as_json: Json = False,
    server: Server = DEFAULT_SERVER,
    counter: Annotated[
        int, typer.Option(min=0, max=2**31 - 1, metavar="DEAL", help="The offer that it answers.")
    ] = 0,
    preview: Annotated[bool, typer.Option("--preview", help="Show it, and offer nothing.")] = False,
) -> None:
    """Offer a deal, such as "Red, withdraw and I'll pay you 2"."""
    propose = deals_pb2.Propose(text=text, counters=counter)
    send_offer(game, seat, server, propose, as_json, only_preview=preview)


@app.command()
def accept(
    game: GameId,
    deal: Annotated[
        int, typer.Argument(metavar="DEAL", min=0, max=2**31 - 1, help="The step of the offer.")
    ],
    seat: SeatOption = None,
    as_json: Json = False,
    server: Server = DEFAULT_SERVER,
) -> None:
    """Accept an offer."""
    send(game, seat, server, deals_pb2.Accept(deal=deal), as_json)


@app.command()
def resign(
    game: GameId, seat: SeatOption = None, as_json: Json = False, server: Server = DEFAULT_SERVER
) -> None:
    """Give up. The seat plays its defaults from now on, and cannot win."""
    send(game, seat, server, seating_pb2.Resign(), as_json)


@app.command("hand-over")
def hand_over(
    game: GameId,
    bot: ServerBot = "honest",
    seat: SeatOption = None,
    as_json: Json = False,
    server: Server = DEFAULT_SERVER,
) -> None:
    """Let one of the server's bots play your seat."""
    number = own_ticket(game, seat, server).seat
    send(game, number, server, seating_pb2.HandToBot(seat=number, bot=bot), as_json)


@app.command("take-back")
def take_back(
    game: GameId, seat: SeatOption = None, as_json: Json = False, server: Server = DEFAULT_SERVER
) -> None:
    """Take your seat back from the bot."""
    number = own_ticket(game, seat, server).seat
    send(game, number, server, seating_pb2.HandToBot(seat=number), as_json)


@app.command("new-token")
def new_token(
    game: GameId,
    named: Annotated[
        str | None,
        typer.Option("--seat", metavar="SEAT", help="The seat. By default, the one with your key."),
    ] = None,
    as_json: Json = False,
    server: Server = DEFAULT_SERVER,
) -> None:
    """Replace a lost or leaked token: your own by your key, or a guest's as its host or arbiter."""
    game_id, home, seat = game_id_in(game), Home(), seat_number(named, game, server)
    held = {ticket.seat: ticket for ticket in home.tickets(game_id)}
    with connect(server_of(game, server)) as client:
        keys = {public_key(private): private for private in home.players().values()}
        for number, each in enumerate(client.spectate(game_id).view().table.seats):
            mine = [key for key in (each.player.key, *each.added_keys) if key in keys]
            if mine and number not in held:
                name, key = each.player.name, keys[mine[0]].hex()
                held[number] = Ticket(str(client.address), game_id, number, "", name, key, "", True)
        own = [number for number in held if number >= 0]
        if seat is None and len(own) != 1:
            bad_usage("Name the seat with --seat.")
        seat = own[0] if seat is None else seat
        asker = held.get(seat) or held.get(ARBITER) or held.get(HOST)
        if asker is None or not 0 <= seat < 100:
            fail(f"You have neither seat {seat}'s key, nor the host's or the arbiter's token.")
        token = client.seat(asker).replace_token(seat)
    if as_json:
        print_json({"game_id": game_id, "seat": seat, "token": token})
    elif asker.seat == seat:
        print(f"Seat {seat} has a new token, which is kept in your data folder.")
    else:
        print(f"Seat {seat}'s new token, for its player alone: {token}")
        use = f"kifu seat use-token {game_id} TOKEN --server '{client.address}'"
        print(f"It is taken up with: {use}")


@app.command("use-token")
def use_token(
    game: GameId,
    token: Annotated[str, typer.Argument(metavar="TOKEN")],
    server: Server = DEFAULT_SERVER,
) -> None:
    """Keep a guest's token that the host or the arbiter gave you, to play on with it."""
    game_id = game_id_in(game)
    with connect(server_of(game, server)) as client:
        ticket = Ticket(str(client.address), game_id, 0, token.strip(), joined=True)
        view = client.seat(ticket).view()
    if view.viewer < 0:
        fail("That token is not a seat's.")
    Home().keep(replace(ticket, seat=view.viewer, name=view.table.seats[view.viewer].player.name))
    print(f"You hold seat {view.viewer}. Play it: kifu play {game_id}")
