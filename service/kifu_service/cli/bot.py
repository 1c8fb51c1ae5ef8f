"""`kifu bot`."""

from typing import Annotated

import typer
from google.protobuf.message import Message

from kifu import AsyncClient, AsyncSeat, Refused
from kifu_catalog.bots import load_bot
from kifu_domain.engine.seating import GameEnded
from kifu_domain.kit import RESULT, Sight, quoted
from kifu_replays.codec import Codec
from kifu_service import loop
from kifu_service.cli.common import DEFAULT_SERVER, Json, Server, command, fail, print_json
from kifu_service.cli.places import (
    Brought,
    SeatNumber,
    free_name,
    game_id_in,
    server_of,
    text_to_bring,
    ticket_for,
)
from kifu_service.clients.bot_runner import BotRunner, first_table

app = command()


@app.command()
def bot(
    invitation: Annotated[
        str,
        typer.Argument(
            metavar="INVITATION",
            help="An invitation, or the id of a game that you have joined or that is open.",
        ),
    ],
    kind: Annotated[
        str,
        typer.Option(
            "--bot",
            metavar="BOT",
            help="random, smart, honest, opportunist, treacherous, or your own module:Class.",
        ),
    ] = "smart",
    name: Annotated[str | None, typer.Option(help="The name that it plays under.")] = None,
    bring: Brought = None,
    seat: SeatNumber = None,
    patience: Annotated[
        float,
        typer.Option(min=0, metavar="SECONDS", help="How long a bot that deals leaves for talk."),
    ] = 10.0,
    seed: Annotated[int | None, typer.Option(metavar="N", help="Fix the bot's own chance.")] = None,
    as_json: Json = False,
    server: Server = DEFAULT_SERVER,
) -> None:
    """Let a bot play a seat to the end of the game. Run it again to resume."""
    game_id, text = game_id_in(invitation), text_to_bring(bring)

    async def play() -> Sight:
        async with AsyncClient(server_of(invitation, server), patience=600) as client:
            first = await first_table(client, game_id)
            player = load_bot(kind, first.rules, seed)
            table = (await client.spectate(game_id).view()).table
            has_room = table.open and not all(each.HasField("player") for each in table.seats)
            if "kifu://" in invitation or has_room:
                own = None if first.setup.parent else player.bring(first.rules, first.content)
                brought = text or (None if own is None else Codec.of(first.rules).pack(own))
                place = await _join(client, invitation.strip(), kind, name, brought, seat)
            else:
                place = client.seat(ticket_for(game_id, seat))
            if place.number < 0:
                fail("That invitation is the arbiter's, and a bot plays a seat.")
            if not as_json:
                print(
                    f"{quoted(place.ticket.name)} plays seat {place.number} of {game_id}.",
                    flush=True,
                )
            sitter = BotRunner(place, player, patience)
            await sitter.play()
            return sitter.table

    t = loop.run(play())
    result = t.value(RESULT)
    if as_json:
        winners, scores = (result.winners, result.scores) if result else ((), ())
        print_json({"game_id": game_id, "seat": t.viewer, "winners": winners, "scores": scores})
    else:
        print(GameEnded(result).story(t) if result else "The game was aborted.")


async def _join(
    client: AsyncClient,
    invitation: str,
    kind: str,
    name: str | None,
    bring: str | Message | None,
    seat: int | None,
) -> AsyncSeat:
    """Bots that start together can choose the same name, and so the same key. One tries again."""
    wanted = f"{kind.rpartition(':')[2].capitalize()} bot"
    while True:
        table = (await client.spectate(game_id_in(invitation)).view()).table
        chosen = name or free_name(table, wanted)
        try:
            return await client.join(invitation, chosen, bring=bring, seat=seat)
        except Refused:
            if (await client.spectate(table.game_id).view()).table == table:
                raise
