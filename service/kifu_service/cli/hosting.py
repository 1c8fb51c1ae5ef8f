"""What the commands that make a table share: its bots, its pack and its invitations."""

from collections.abc import Sequence
from itertools import cycle, islice
from pathlib import Path
from typing import Annotated

import typer

from kifu.v1.service_pb2 import CreateTableResponse
from kifu_domain.bots.characters import CHARACTERS
from kifu_service.cli.output import print_json

BotCount = Annotated[
    int | None,
    typer.Option(
        "--bots", min=0, max=99, metavar="N", help="How many seats the server's bots take."
    ),
]
BotNames = Annotated[
    list[str] | None,
    typer.Option(
        "--bot",
        metavar="NAME",
        help="Which bots: random, smart, honest, opportunist or treacherous. Repeat it for more. "
        "By default, the last three in turn.",
    ),
]
Seed = Annotated[
    int | None,
    typer.Option(min=0, max=2**60, metavar="N", help="Fix all chance. The record says so."),
]
OperatorToken = Annotated[
    str,
    typer.Option(envvar="KIFU_OPERATOR_TOKEN", metavar="TOKEN", help="If the server asks for one."),
]


def bots_of(count: int | None, names: Sequence[str] | None) -> list[str]:
    return list(islice(cycle(names or CHARACTERS), len(names or ()) if count is None else count))


def print_invitations(made: CreateTableResponse, as_json: bool) -> None:
    table, invitations = made.table, iter(made.invitations)
    seats = [
        {"seat": number, "bot": seat.bot, "invitation": "" if seat.bot else next(invitations)}
        for number, seat in enumerate(table.seats)
    ]
    if as_json:
        report = {"game_id": table.game_id, "game": table.game, "invitations": [*made.invitations]}
        print_json(report | {"arbiter_invitation": made.arbiter_invitation or None, "seats": seats})
        return
    print(f"Table {table.game_id}: {table.game}, {len(seats)} seats.")
    if made.arbiter_invitation:
        print(f"  arbiter  {made.arbiter_invitation}")
    for seat in seats:
        print(f"  seat {seat['seat']}  ", seat["invitation"] or f"the {seat['bot']} bot")
    if made.arbiter_invitation:
        print("The arbiter must join before the last seat does: kifu join 'INVITATION'")
    if made.invitations:
        print("Send each player one invitation, for: kifu play 'INVITATION'")
    print(f"Anyone can follow it: kifu watch {table.game_id}")


def encoded_pack(game: str, path: Path | None) -> bytes:
    if path is None:
        return b""
    from kifu_replays.codec import Codec
    from kifu_service.cli.content import load_pack

    rules, content = load_pack(path, game)
    return Codec.of(rules).values.encode(content)
