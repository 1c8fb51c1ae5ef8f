"""`kifu arbiter`: each of the arbiter's powers is a new step."""

from typing import Annotated, Literal

import typer

from kifu.addresses import ARBITER
from kifu.v1 import deals_pb2, seating_pb2
from kifu_service.cli import arbiter_players
from kifu_service.cli.acting import number, send
from kifu_service.cli.options import DEFAULT_SERVER, Json, Server, ServerBot, command
from kifu_service.cli.tickets import AnySeat, GameId, named_seat

app = command("Rule, ask, penalise or eject; pause, abort or unseal a game.")
app.add_typer(arbiter_players.app)


@app.command()
def rule(
    game: GameId,
    text: Annotated[str, typer.Argument(metavar="TEXT", help="Your reasons, which are public.")],
    dispute: Annotated[int, number("The dispute that this closes.")] = 0,
    deal: Annotated[int, number("With --term and --verdict: the deal.")] = 0,
    term: Annotated[int, number("The term whose verdict is set, from 1.")] = 0,
    verdict: Annotated[
        Literal["kept", "broken", "excused", "released", "unjudged"] | None,
        typer.Option(help="The verdict that is to count."),
    ] = None,
    void: Annotated[bool, typer.Option("--void", help="Void the game's result.")] = False,
    as_json: Json = False,
    server: Server = DEFAULT_SERVER,
) -> None:
    """Record a ruling. It stands beside the computed verdict, and counts in totals."""
    ruling = deals_pb2.Ruling(
        text=text,
        dispute=dispute,
        deal=deal,
        number=term,
        verdict=deals_pb2.Verdict.Value(f"VERDICT_{(verdict or 'unspecified').upper()}"),
        void=void,
    )
    send(game, ARBITER, server, ruling, as_json)


@app.command()
def pause(game: GameId, as_json: Json = False, server: Server = DEFAULT_SERVER) -> None:
    """Stop moves and clocks. Talk and disputes go on."""
    send(game, ARBITER, server, seating_pb2.Pause(), as_json)


@app.command()
def resume(game: GameId, as_json: Json = False, server: Server = DEFAULT_SERVER) -> None:
    """End a pause. Every clock starts afresh."""
    send(game, ARBITER, server, seating_pb2.Resume(), as_json)


@app.command()
def abort(
    game: GameId,
    reason: Annotated[str, typer.Argument(metavar="[REASON]")] = "",
    as_json: Json = False,
    server: Server = DEFAULT_SERVER,
) -> None:
    """End the game with no result."""
    send(game, ARBITER, server, seating_pb2.Abort(reason=reason), as_json)


@app.command()
def unseal(game: GameId, as_json: Json = False, server: Server = DEFAULT_SERVER) -> None:
    """Open every step so far to yourself. Everyone sees that you did."""
    send(game, ARBITER, server, seating_pb2.Unseal(), as_json)


@app.command("hand-over")
def hand_over(
    game: GameId,
    seat: AnySeat,
    bot: ServerBot = "honest",
    as_json: Json = False,
    server: Server = DEFAULT_SERVER,
) -> None:
    """Let one of the server's bots play a seat whose player is absent."""
    absent = named_seat(seat, game, server)
    send(game, ARBITER, server, seating_pb2.HandToBot(seat=absent, bot=bot), as_json)
