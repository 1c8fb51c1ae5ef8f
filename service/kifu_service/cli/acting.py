"""Sending one action from the command line."""

from typing import Any

import typer
from google.protobuf.json_format import MessageToDict
from google.protobuf.message import Message

from kifu_domain.kit import plain
from kifu_service.cli.output import print_json
from kifu_service.cli.tickets import connect, game_id_in, server_of, ticket_for


def send(game: str, seat_number: int | None, server: str, action: Message, as_json: bool) -> None:
    """Act from one of this user's seats, and print what came of it."""
    ticket = ticket_for(game_id_in(game), seat_number)
    with connect(server_of(game, server)) as client:
        seat = client.seat(ticket)
        receipt = seat.act(action)
        story = list(next(seat.watch(receipt.step)).story)
    if as_json:
        report = {"game_id": receipt.game_id, "step": receipt.step, "story": story}
        print_json(report | {"receipt": MessageToDict(receipt)})
    else:
        print(f"Step {receipt.step}:", *map(plain, story))


def typed(text: str) -> str:
    """An argument as a message can hold it, whatever bytes the shell passed."""
    return text.encode(errors="replace").decode()


def number(help: str) -> Any:
    """An option that names a seat, a step, a deal or a term."""
    return typer.Option(min=0, max=2**31 - 1, metavar="N", help=help)
