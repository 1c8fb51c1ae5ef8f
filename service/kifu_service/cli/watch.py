"""`kifu watch`."""

import json
import math
import sys
from typing import Annotated

import typer

from kifu import AsyncClient
from kifu.addresses import ARBITER
from kifu.client.witness import AsyncWitness
from kifu.home import Home
from kifu_domain.kit import Weight, plain
from kifu_replays.story import Story
from kifu_service import loop
from kifu_service.cli.options import DEFAULT_SERVER, Server, command
from kifu_service.cli.output import FAILED, has_terminal
from kifu_service.cli.tickets import game_id_in, seat_number, server_of, ticket_for
from kifu_service.tui.connection import GameConnection

app = command()


@app.command()
def watch(
    game: Annotated[str, typer.Argument(metavar="GAME_ID", help="A game's id, or an invitation.")],
    named: Annotated[
        str | None,
        typer.Option(
            "--seat", metavar="SEAT", help="See what this seat of yours sees, not just the public."
        ),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print a line of JSON a step.")] = False,
    server: Server = DEFAULT_SERVER,
) -> None:
    """Follow a live game: in the viewer on a terminal, as plain text when piped."""
    game_id, address = game_id_in(game), server_of(game, server)
    seat = seat_number(named, game, server)

    async def follow() -> None:
        async with AsyncClient(address, patience=math.inf) as client:
            connection = await GameConnection.open(_witness(client, game_id, seat))
            if as_json or not has_terminal():
                await _print_story(connection, as_json)
            else:
                from kifu_service.tui.watch_app import WatchApp

                await WatchApp(connection).run_async()

    loop.run(follow(), shares_grpc=True)


def _witness(client: AsyncClient, game_id: str, seat: int | None) -> AsyncWitness:
    """The arbiter sees what the public does, until the game's end opens the record to it."""
    if seat is not None:
        return client.seat(ticket_for(game_id, seat))
    held = [each for each in Home().tickets(game_id) if each.seat == ARBITER and each.joined]
    return client.seat(held[0]) if held else client.spectate(game_id)


async def _print_story(connection: GameConnection, as_json: bool) -> None:
    story, printed, has_warned = Story(connection.replay), 0, False

    def tell() -> None:
        nonlocal printed, has_warned
        if connection.tampered and not has_warned:
            print(f"ALERT {plain(str(connection.tampered))}", file=sys.stderr)
            has_warned = True
        if connection.is_lost:
            print("The connection is lost. Trying again until it is back.", file=sys.stderr)
        story.catch_up()
        for step, lines in enumerate(story.told[printed:], printed):
            if as_json:
                print(json.dumps({"step": step, "story": [line.text for line in lines]}))
            for line in () if as_json else lines:
                if line.weight > Weight.DETAIL:
                    print(f"{step:>4}  {line.text}")
        printed = len(story.told)
        sys.stdout.flush()

    connection.on_change = tell
    tell()
    await connection.follow()
    if connection.tampered:
        raise typer.Exit(FAILED)
