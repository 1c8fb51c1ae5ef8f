"""The part of `kifu seat` that changes the table: leaving, voting and inviting."""

import re
from typing import Annotated

import typer

from kifu.v1 import seating_pb2
from kifu.v1.seating_pb2 import MOTION_ARBITER, MOTION_DRAW, MOTION_PAUSE, MOTION_RESUME, Vote
from kifu_service.cli import before_play, seat_invitations
from kifu_service.cli.acting import print_step, send
from kifu_service.cli.links import Qr
from kifu_service.cli.options import DEFAULT_SERVER, Json, Server, Text
from kifu_service.cli.output import bad_usage, print_json
from kifu_service.cli.seat_invitations import Takeover, Withdraw
from kifu_service.cli.servers import connect
from kifu_service.cli.tickets import (
    GameId,
    SeatOption,
    game_id_in,
    own_seat,
    own_ticket,
    server_of,
    text_to_bring,
)

app = typer.Typer()
Decline = Annotated[bool, typer.Option("--decline", help="Refuse it, which ends it for all.")]


@app.command()
def leave(
    game: GameId, seat: SeatOption = None, as_json: Json = False, server: Server = DEFAULT_SERVER
) -> None:
    """Give your seat up, until the first share of the seed is shown.

    Its invitation works again. Its next player can read what you brought and were told.
    """
    with own_seat(game, seat, server) as (client, own):
        print_step(client.spectate(own.game_id), own.leave(), as_json)


@app.command()
def bring(
    game: GameId,
    what: Annotated[
        str, typer.Argument(metavar="NAME or FILE", help="A clan or deck, or a deck list's file.")
    ],
    seat: SeatOption = None,
    as_json: Json = False,
    server: Server = DEFAULT_SERVER,
) -> None:
    """Change your clan or deck, until the first share of the seed is shown."""
    with own_seat(game, seat, server) as (_, own):
        print_step(own, own.change_bring(text_to_bring(what) or ""), as_json)


@app.command()
def share(
    game: GameId,
    wait: Annotated[bool, typer.Option("--wait", help="Stay until the game starts.")] = False,
    as_json: Json = False,
    server: Server = DEFAULT_SERVER,
) -> None:
    """Show your share of the seed. A full table starts once every player with a key has."""
    game_id = game_id_in(game)
    with connect(server_of(game, server)) as client:
        table = before_play.show_shares(client, game_id, wait=wait)
    awaited = before_play.awaited(table)
    if as_json:
        print_json({"game_id": game_id, "waiting": awaited or None})
    elif table.HasField("cancelled"):
        print("The table was cancelled.")
    else:
        print(awaited or f"The game has started: kifu play {game_id}")


def _add_vote(name: str, motion: seating_pb2.Motion.ValueType, help: str) -> None:
    @app.command(name, help=help)
    def vote(
        game: GameId,
        decline: Decline = False,
        seat: SeatOption = None,
        as_json: Json = False,
        server: Server = DEFAULT_SERVER,
    ) -> None:
        send(game, seat, server, Vote(motion=motion, decline=decline), as_json)


_add_vote("draw", MOTION_DRAW, "Propose a draw, or agree to one. It takes all who can still win.")
_add_vote("pause", MOTION_PAUSE, "Propose a pause of moves and clocks, or agree to one.")
_add_vote("resume", MOTION_RESUME, "Propose to end an agreed pause, or agree to that.")


@app.command()
def appoint(
    game: GameId,
    name: Annotated[str, typer.Option("--name", help="The arbiter's name.")] = "",
    key: Annotated[str, typer.Option("--key", metavar="KEY", help="Its key, in hex.")] = "",
    decline: Decline = False,
    seat: SeatOption = None,
    as_json: Json = False,
    server: Server = DEFAULT_SERVER,
) -> None:
    """Agree to an arbiter, in a game that has none. `kifu arbiter join` prints this command."""
    vote = Vote(motion=MOTION_ARBITER, decline=decline)
    if not decline:
        if not (name and re.fullmatch("[0-9a-fA-F]{64}", key)):
            bad_usage("Give the arbiter's --name, and its --key of 64 hex digits.")
        vote.nominee.name, vote.nominee.key = name, bytes.fromhex(key)
    send(game, seat, server, vote, as_json)


@app.command()
def invite(
    game: GameId,
    takeover: Takeover = False,
    withdraw: Withdraw = False,
    qr: Qr = False,
    seat: SeatOption = None,
    as_json: Json = False,
    server: Server = DEFAULT_SERVER,
) -> None:
    """Print a one-time invitation to your seat: for another device of yours, or a substitute."""
    own = own_ticket(game, seat, server).seat
    seat_invitations.invite(
        game, own, own, server, takeover=takeover, withdraw=withdraw, qr=qr, as_json=as_json
    )


@app.command("tell-arbiter")
def tell_arbiter(
    game: GameId,
    text: Text,
    seat: SeatOption = None,
    as_json: Json = False,
    server: Server = DEFAULT_SERVER,
) -> None:
    """Speak to the arbiter in private, as in answer to its question."""
    send(game, seat, server, seating_pb2.TellArbiter(text=text), as_json)
