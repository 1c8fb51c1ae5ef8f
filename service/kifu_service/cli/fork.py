"""`kifu fork`."""

from typing import Annotated

import typer

from kifu import Client
from kifu.v1 import record_pb2
from kifu.v1.service_pb2 import CreateTableRequest, CreateTableResponse
from kifu.v1.view_pb2 import Table
from kifu_domain.engine.forking import position_of
from kifu_domain.kit import ALL_SEEING
from kifu_replays.codec import Codec
from kifu_replays.record import RecordError
from kifu_replays.replay import Replay
from kifu_service.cli.links import Qr
from kifu_service.cli.options import DEFAULT_SERVER, Json, Server, command, read_viewer
from kifu_service.cli.output import bad_usage, print_json
from kifu_service.cli.servers import connect
from kifu_service.cli.sources import Source, load_record
from kifu_service.cli.table_setup import (
    BotCount,
    BotNames,
    OperatorToken,
    bots_of,
    print_invitations,
)
from kifu_service.cli.tickets import Name, free_name
from kifu_service.clients.local_game import LocalGame

app = command()


@app.command()
def fork(
    source: Source,
    step: Annotated[int, typer.Option(metavar="N", help="Start from the table after this step.")],
    played_as: Annotated[
        str | None,
        typer.Option(
            "--as", metavar="SEAT", help="Keep this seat for you, and give bots the rest."
        ),
    ] = None,
    local: Annotated[
        bool,
        typer.Option("--local", help="With --as: keep it in your data folder, with no server."),
    ] = False,
    name: Name = None,
    bots: BotCount = None,
    bot: BotNames = None,
    operator_token: OperatorToken = "",
    qr: Qr = False,
    as_json: Json = False,
    server: Server = DEFAULT_SERVER,
) -> None:
    """Start a new game from a step of a full record, with a fresh seed, to try another choice."""
    if local and played_as is None:
        bad_usage("--local needs --as, for the seat that you play.")
    replay = Replay.open(load_record(source, server))
    replay.check(step)
    if replay.viewer != ALL_SEEING or replay.seen_steps <= step:
        raise RecordError("A fork needs the full record, and this one is redacted.")
    seats, bot_seats = replay.setup.seats, []
    if played_as is not None:
        own = read_viewer(played_as, replay.table)
        if own < 0 or bots is not None:
            bad_usage("--as takes one seat, and leaves no choice of --bots.")
        bots, bot_seats = seats - 1, [seat for seat in range(seats) if seat != own]

    def create(client: Client) -> CreateTableResponse:
        return client.create_table(
            replay.rules.name,
            seats,
            bots=bots_of(bots, bot),
            bot_seats=bot_seats,
            options=dict(replay.setup.options),
            content=Codec.of(replay.rules).values.encode(replay.setup.content),
            fork=fork_of(replay, step),
        )

    def create_and_join(client: Client) -> Table:
        made = create(client)
        client.join(made.invitations[0], name or free_name(made.table))
        return made.table

    if not local:
        with connect(server, operator_token) as client:
            print_invitations(create(client), client.server().web_url, as_json, qr)
        return
    game = LocalGame.create(create_and_join)
    if as_json:
        print_json({"game_id": game.game_id, "game": game.game})
    else:
        print(f"Forked at step {step}. Play it: kifu play {game.game_id}")


def fork_of(replay: Replay, step: int) -> CreateTableRequest.Fork:
    encoded = Codec.of(replay.rules).values.encoded_changes
    part = b"".join([encoded[change] for change in position_of(replay.at(step))])
    return CreateTableRequest.Fork(
        parent=record_pb2.Parent(game_id=replay.game_id, step=step, head=replay.steps[step].head),
        position=record_pb2.Part.FromString(part).changes,
    )
