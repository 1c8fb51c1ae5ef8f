"""`kifu fork`."""

from typing import Annotated

import typer

from kifu.v1 import record_pb2
from kifu.v1.service_pb2 import CreateTableRequest
from kifu_domain.forking import position_of
from kifu_domain.kit import ALL_SEEING
from kifu_replays.codec import Codec
from kifu_replays.record import RecordError
from kifu_replays.replay import Replay
from kifu_service.cli.common import (
    BAD_USAGE,
    DEFAULT_SERVER,
    Json,
    Server,
    command,
    fail,
    read_viewer,
)
from kifu_service.cli.hosting import BotCount, BotNames, OperatorToken, bots_of, print_invitations
from kifu_service.cli.places import connect
from kifu_service.cli.sources import Source, load_record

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
    bots: BotCount = None,
    bot: BotNames = None,
    operator_token: OperatorToken = "",
    as_json: Json = False,
    server: Server = DEFAULT_SERVER,
) -> None:
    """Start a new game from a step of a full record, with a fresh seed, to try another choice."""
    replay = Replay.open(load_record(source, server))
    replay.check(step)
    if replay.viewer != ALL_SEEING or replay.seen_steps <= step:
        raise RecordError("A fork needs the full record, and this one is redacted.")
    seats, bot_seats = replay.setup.seats, []
    if played_as is not None:
        own = read_viewer(played_as, replay.table)
        if own < 0 or bots is not None:
            fail("--as takes one seat, and leaves no choice of --bots.", BAD_USAGE)
        bots, bot_seats = seats - 1, [seat for seat in range(seats) if seat != own]
    with connect(server, operator_token) as client:
        made = client.create_table(
            replay.rules.name,
            seats,
            bots=bots_of(bots, bot),
            bot_seats=bot_seats,
            options=dict(replay.setup.options),
            content=Codec.of(replay.rules).values.encode(replay.setup.content),
            fork=fork_of(replay, step),
        )
    print_invitations(made, as_json)


def fork_of(replay: Replay, step: int) -> CreateTableRequest.Fork:
    encoded = Codec.of(replay.rules).values.encoded_changes
    part = b"".join([encoded[change] for change in position_of(replay.at(step))])
    return CreateTableRequest.Fork(
        parent=record_pb2.Parent(game_id=replay.game_id, step=step, head=replay.moments[step].head),
        position=record_pb2.Part.FromString(part).changes,
    )
