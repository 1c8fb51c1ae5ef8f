"""`kifu new`."""

from typing import Annotated

import typer

from kifu_service.cli import table_setup
from kifu_service.cli.links import Qr
from kifu_service.cli.options import (
    DEFAULT_SERVER,
    Json,
    Options,
    Pack,
    Server,
    command,
    read_options,
)
from kifu_service.cli.servers import connect
from kifu_service.cli.table_setup import BotCount, BotNames, OperatorToken, Seed

app = command()


@app.command()
def new(
    game: Annotated[str, typer.Argument(metavar="GAME", help="A name from `kifu rules`.")],
    players: Annotated[
        int | None,
        typer.Option(min=1, max=99, metavar="N", help="How many seats, the bots' included."),
    ] = None,
    bots: BotCount = None,
    bot: BotNames = None,
    option: Options = None,
    pack: Pack = None,
    seed: Seed = None,
    arbiter: Annotated[bool, typer.Option("--arbiter", help="Invite an arbiter too.")] = False,
    is_open: Annotated[
        bool, typer.Option("--open", help="Let anyone take a free seat by the table's id.")
    ] = False,
    operator_token: OperatorToken = "",
    qr: Qr = False,
    as_json: Json = False,
    server: Server = DEFAULT_SERVER,
) -> None:
    """Make a table and print its invitations."""
    names, content = table_setup.bots_of(bots, bot), table_setup.encoded_pack(game, pack)
    with connect(server, operator_token) as client:
        made = client.create_table(
            game,
            players or (len(names) + 1 if names else 0),
            bots=names,
            options=read_options(option),
            seed=seed,
            open=is_open,
            arbiter=arbiter,
            content=content,
        )
        table_setup.print_invitations(made, client.server().web_url, as_json, qr)
