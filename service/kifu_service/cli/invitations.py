"""Making a one-time invitation to a seat that is held, as its player or as the arbiter."""

from typing import Annotated

import typer

from kifu.v1 import seating_pb2
from kifu_service.cli.acting import send
from kifu_service.cli.output import print_json
from kifu_service.cli.tickets import connect, game_id_in, server_of, ticket_for

Takeover = Annotated[
    bool,
    typer.Option("--takeover", help="For another person, who replaces the seat's player."),
]
Withdraw = Annotated[bool, typer.Option("--withdraw", help="Withdraw the open invitation.")]


def invite(
    game: str, inviter: int, seat: int, takeover: bool, withdraw: bool, as_json: bool, server: str
) -> None:
    if withdraw:
        send(game, inviter, server, seating_pb2.InviteToSeat(seat=seat), as_json)
        return
    ticket = ticket_for(game_id_in(game), inviter)
    with connect(server_of(game, server)) as client:
        invitation = client.seat(ticket).invite(seat, takeover=takeover)
    if as_json:
        report = {"game_id": ticket.game_id, "seat": seat, "takeover": takeover}
        print_json(report | {"invitation": invitation})
        return
    does = "takes over" if takeover else "adds its device's key to"
    print(f"Whoever runs this first {does} seat {seat}, and sees its secrets. Keep it private.")
    print(f"kifu join '{invitation}'")
