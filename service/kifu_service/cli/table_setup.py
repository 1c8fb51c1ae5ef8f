"""What the commands that make a table share: its bots, its pack and its invitations."""

from collections.abc import Sequence
from itertools import cycle, islice
from pathlib import Path
from typing import Annotated

import typer

from kifu.v1.service_pb2 import CreateTableResponse
from kifu_domain.bots.characters import CHARACTERS
from kifu_domain.kit import plain
from kifu_service.cli.links import how_to_use, link_to, print_invitation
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
        help="Which bots: random, smart, expert, honest, opportunist or treacherous. "
        "Repeat it for more. "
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


def print_invitations(made: CreateTableResponse, web_url: str, as_json: bool, qr: bool) -> None:
    """Where the server has a browser app, each invitation is printed as a link to it."""

    def show(place: str, invitation: str) -> None:
        print_invitation(f"  {place:8} ", invitation, web_url, qr)

    table, invitations = made.table, iter(made.invitations)
    by_seat = ["" if seat.bot else next(invitations) for seat in table.seats]
    if as_json:
        seats = [
            {
                "seat": at,
                "bot": table.seats[at].bot,
                "invitation": each,
                "link": link_to(each, web_url),
            }
            for at, each in enumerate(by_seat)
        ]
        report = {"game_id": table.game_id, "game": table.game, "invitations": [*made.invitations]}
        arbiter = made.arbiter_invitation
        print_json(
            report
            | {
                "arbiter_invitation": arbiter or None,
                "arbiter_link": link_to(arbiter, web_url),
                "seats": seats,
                "notes": [*made.notes],
            }
        )
        return
    print(f"Table {table.game_id}: {table.game}, {len(by_seat)} seats.")
    for note in made.notes:
        print(f"Note: {plain(note)}")
    if made.arbiter_invitation:
        show("arbiter", made.arbiter_invitation)
    for at, invitation in enumerate(by_seat):
        if invitation:
            show(f"seat {at}", invitation)
        else:
            print(f"  seat {at}   the {table.seats[at].bot} bot")
    if made.arbiter_invitation:
        print("The arbiter must join before the last seat does: kifu join 'INVITATION'")
    if made.invitations:
        print("Send each player one invitation.", how_to_use("play", web_url))
    page = f", or {link_to(f'/game/{table.game_id}', web_url)}" if web_url else ""
    print(f"Anyone can follow it: kifu watch {table.game_id}{page}")


def encoded_pack(game: str, path: Path | None) -> bytes:
    if path is None:
        return b""
    from kifu_replays.codec import Codec
    from kifu_service.cli.content import load_pack

    rules, content = load_pack(path, game)
    return Codec.of(rules).values.encode(content)
