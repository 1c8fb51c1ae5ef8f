"""The part of `kifu arbiter` about players: talk, sanctions, substitutes and joining late."""

import shlex
from contextlib import closing
from typing import Annotated

import typer

from kifu.addresses import ARBITER
from kifu.home import Home
from kifu.proofs import public_key
from kifu.v1 import seating_pb2
from kifu_domain.kit import plain, quoted
from kifu_service.cli import seat_invitations, tickets
from kifu_service.cli.acting import number, send
from kifu_service.cli.links import Qr
from kifu_service.cli.options import DEFAULT_SERVER, Json, Server, Text
from kifu_service.cli.output import fail, print_json
from kifu_service.cli.seat_invitations import Takeover, Withdraw
from kifu_service.cli.servers import connect
from kifu_service.cli.tickets import (
    AnySeat,
    GameId,
    Name,
    game_id_in,
    named_seat,
    own_seat,
    server_of,
)

app = typer.Typer()
Reason = Annotated[str, typer.Argument(metavar="REASON", help="Your reasons, which are public.")]
_PRIVATE_TALK = (seating_pb2.AskSeat.DESCRIPTOR, seating_pb2.TellArbiter.DESCRIPTOR)


@app.command()
def join(
    game: GameId, name: Name = None, as_json: Json = False, server: Server = DEFAULT_SERVER
) -> None:
    """Become the arbiter of a game that has started. It says what each seat must run first."""
    game_id = game_id_in(game)
    with connect(server_of(game, server)) as client:
        table = client.spectate(game_id).view().table
        if table.HasField("arbiter"):
            fail(f"This game already has an arbiter: {quoted(table.arbiter.name)}.")
        name = name or tickets.free_name(table)
        key = public_key(Home().player_key(name))
        nominee = seating_pb2.Player(name=name, key=key)
        is_appointed = any(poll.carried and poll.nominee == nominee for poll in table.polls)
        if is_appointed:
            client.join(game_id, name, seat=ARBITER)
    consent = shlex.join(["kifu", "seat", "appoint", game_id, "--name", name, "--key", key.hex()])
    if as_json:
        print_json({"game_id": game_id, "name": name, "key": key.hex(), "joined": is_appointed})
    elif is_appointed:
        print(f"{quoted(name)} is the arbiter of game {game_id}.")
    else:
        print("You are not the arbiter yet. Ask every player to run this, and then try again:")
        print(plain(consent))


@app.command()
def say(game: GameId, text: Text, as_json: Json = False, server: Server = DEFAULT_SERVER) -> None:
    """Speak to the table."""
    send(game, ARBITER, server, seating_pb2.Announce(text=text), as_json)


@app.command()
def ask(
    game: GameId, text: Text, seat: AnySeat, as_json: Json = False, server: Server = DEFAULT_SERVER
) -> None:
    """Speak to one seat in private. `kifu arbiter answers` shows what it says."""
    question = seating_pb2.AskSeat(seat=named_seat(seat, game, server), text=text)
    send(game, ARBITER, server, question, as_json)


@app.command()
def answers(game: GameId, as_json: Json = False, server: Server = DEFAULT_SERVER) -> None:
    """Print all that you and the seats have said to each other in private."""
    said = []
    with own_seat(game, ARBITER, server) as (_, own), closing(own.follow()) as batches:
        for batch in batches:
            said += [each for each in batch.updates if any(map(each.action.Is, _PRIVATE_TALK))]
            if batch.caught_up:
                break
    if as_json:
        print_json({"steps": [{"step": each.step, "story": list(each.story)} for each in said]})
        return
    for update in said:
        print(f"Step {update.step}:", *map(plain, update.story))
    if not said:
        print("Nothing has been said in private.")


@app.command()
def eject(
    game: GameId,
    reason: Reason,
    seat: AnySeat,
    bot: Annotated[str, typer.Option(metavar="NAME", help="The bot that plays on.")] = "honest",
    resign: Annotated[
        bool, typer.Option("--resign", help="Resign the seat, so that nobody can take it over.")
    ] = False,
    as_json: Json = False,
    server: Server = DEFAULT_SERVER,
) -> None:
    """Send a player from the table for good. A bot plays the seat until someone takes it over."""
    ejected, stand_in = named_seat(seat, game, server), "" if resign else bot
    action = seating_pb2.Eject(seat=ejected, reason=reason, bot=stand_in)
    send(game, ARBITER, server, action, as_json)


@app.command()
def penalise(
    game: GameId,
    reason: Reason,
    seat: AnySeat,
    points: Annotated[int, number("The points that it loses in standings.")] = 0,
    forfeit: Annotated[bool, typer.Option("--forfeit", help="It comes last, with no win.")] = False,
    former: Annotated[
        str, typer.Option(metavar="NAME", help="The player from whom the seat was taken over.")
    ] = "",
    as_json: Json = False,
    server: Server = DEFAULT_SERVER,
) -> None:
    """Set one player's penalty, or with no --points and no --forfeit, lift it."""
    action = seating_pb2.Penalise(
        seat=named_seat(seat, game, server),
        reason=reason,
        points=points,
        forfeit=forfeit,
        name=former,
    )
    send(game, ARBITER, server, action, as_json)


@app.command()
def invite(
    game: GameId,
    seat: AnySeat,
    takeover: Takeover = False,
    withdraw: Withdraw = False,
    qr: Qr = False,
    as_json: Json = False,
    server: Server = DEFAULT_SERVER,
) -> None:
    """Print a one-time invitation to a seat: for its player's new device, or a substitute."""
    invited = named_seat(seat, game, server)
    seat_invitations.invite(
        game, ARBITER, invited, server, takeover=takeover, withdraw=withdraw, qr=qr, as_json=as_json
    )
