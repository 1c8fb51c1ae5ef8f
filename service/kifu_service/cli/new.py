"""`kifu new`."""

from pathlib import Path
from typing import Annotated

import typer

from kifu_service.cli.common import (
    DEFAULT_SERVER,
    Json,
    Options,
    Server,
    command,
    read_options,
)
from kifu_service.cli.hosting import (
    BotCount,
    BotNames,
    OperatorToken,
    Seed,
    bots_of,
    print_invitations,
)
from kifu_service.cli.places import connect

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
    pack: Annotated[
        Path | None, typer.Option(metavar="PATH", help="Play with your own content pack.")
    ] = None,
    seed: Seed = None,
    arbiter: Annotated[bool, typer.Option("--arbiter", help="Invite an arbiter too.")] = False,
    is_open: Annotated[
        bool, typer.Option("--open", help="Let anyone take a free seat by the table's id.")
    ] = False,
    operator_token: OperatorToken = "",
    as_json: Json = False,
    server: Server = DEFAULT_SERVER,
) -> None:
    """Make a table and print its invitations."""
    names, content = bots_of(bots, bot), encoded_pack(game, pack)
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
    print_invitations(made, as_json)


def encoded_pack(game: str, path: Path | None) -> bytes:
    if path is None:
        return b""
    from kifu_replays.codec import Codec
    from kifu_service.cli.content import load_pack

    rules, content = load_pack(path, game)
    return Codec.of(rules).values.encode(content)
