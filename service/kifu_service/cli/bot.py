"""`kifu bot`."""

from typing import Annotated

import typer
from google.protobuf.message import Message

from kifu import AsyncClient, AsyncSeat, Refused
from kifu.addresses import Invitation
from kifu.v1.view_pb2 import Table
from kifu_catalog.bots import load_bot
from kifu_domain.engine.result_text import result_sentence
from kifu_domain.kit import RESULT, Sight, quoted
from kifu_replays.codec import Codec
from kifu_service import loop
from kifu_service.cli import tickets
from kifu_service.cli.options import DEFAULT_SERVER, Json, Server, command
from kifu_service.cli.output import fail, print_json
from kifu_service.cli.tickets import Brought, SeatOption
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
            help="random, smart, expert, honest, opportunist, treacherous, or your own "
            "module:Class.",
        ),
    ] = "smart",
    name: Annotated[str | None, typer.Option(help="The name that it plays under.")] = None,
    bring: Brought = None,
    named_seat: SeatOption = None,
    patience: Annotated[
        float,
        typer.Option(min=0, metavar="SECONDS", help="How long a bot that deals leaves for talk."),
    ] = 10.0,
    seed: Annotated[int | None, typer.Option(metavar="N", help="Fix the bot's own chance.")] = None,
    as_json: Json = False,
    server: Server = DEFAULT_SERVER,
) -> None:
    """Let a bot play a seat to the end of the game. Run it again to resume."""
    game_id, text = tickets.game_id_in(invitation), tickets.text_to_bring(bring)
    seat = tickets.seat_number(named_seat, invitation, server)

    async def play() -> Sight:
        async with AsyncClient(tickets.server_of(invitation, server), patience=600) as client:
            first = await first_table(client, game_id)
            player = load_bot(kind, first.rules, seed)
            table = (await client.spectate(game_id).view()).table
            if "kifu://" in invitation or tickets.has_open_seat(table):
                is_settled = first.setup.parent or _is_held(invitation, table)
                own = None if is_settled else player.bring(first.rules, first.content)
                brought = text or (None if own is None else Codec.of(first.rules).pack(own))
                taken = await _join(client, invitation.strip(), kind, name, brought, seat)
            else:
                taken = client.seat(tickets.ticket_for(game_id, seat))
            if taken.number < 0:
                fail("That invitation is the arbiter's, and a bot plays a seat.")
            if not as_json:
                who = quoted(taken.ticket.name)
                print(f"{who} plays seat {taken.number} of {game_id}.", flush=True)
            runner = BotRunner(taken, player, patience)
            await runner.play()
            return runner.table

    t = loop.run(play(), shares_grpc=True)
    result = t.value(RESULT)
    if as_json:
        winners, scores = (result.winners, result.scores) if result else ((), ())
        print_json({"game_id": game_id, "seat": t.viewer, "winners": winners, "scores": scores})
    else:
        print(result_sentence(t))


def _is_held(invitation: str, table: Table) -> bool:
    """Whether the bot comes back to its seat or takes one over, and so brings nothing."""
    if "kifu://" not in invitation:
        return False
    seat = Invitation.parse(invitation).seat
    return 0 <= seat < len(table.seats) and table.seats[seat].HasField("player")


async def _join(
    client: AsyncClient,
    invitation: str,
    kind: str,
    name: str | None,
    bring: str | Message | None,
    seat: int | None,
) -> AsyncSeat:
    """Join, and try again if another bot took the same name, and so the same key, meanwhile."""
    wanted = f"{kind.rpartition(':')[2].capitalize()} bot"
    while True:
        table = (await client.spectate(tickets.game_id_in(invitation)).view()).table
        chosen = name or tickets.free_name(table, wanted)
        try:
            return await client.join(invitation, chosen, bring=bring, seat=seat)
        except Refused:
            if (await client.spectate(table.game_id).view()).table == table:
                raise
