"""Making a one-time invitation to a seat that is held, as its player or as the arbiter."""

from typing import Annotated

import typer

from kifu.v1 import seating_pb2
from kifu_service.cli.acting import send
from kifu_service.cli.links import how_to_use, link_to, print_invitation
from kifu_service.cli.output import print_json
from kifu_service.cli.tickets import own_seat

Takeover = Annotated[
    bool,
    typer.Option("--takeover", help="For another person, who replaces the seat's player."),
]
Withdraw = Annotated[bool, typer.Option("--withdraw", help="Withdraw the open invitation.")]


def invite(
    game: str,
    inviter: int,
    seat: int,
    server: str,
    *,
    takeover: bool,
    withdraw: bool,
    qr: bool,
    as_json: bool,
) -> None:
    if withdraw:
        send(game, inviter, server, seating_pb2.InviteToSeat(seat=seat), as_json)
        return
    with own_seat(game, inviter, server) as (client, own):
        web_url, invitation = client.server().web_url, own.invite(seat, takeover=takeover)
    if as_json:
        report = {"game_id": own.game_id, "seat": seat, "takeover": takeover}
        print_json(report | {"invitation": invitation, "link": link_to(invitation, web_url)})
        return
    does = "takes over" if takeover else "adds its device's key to"
    print(f"Whoever uses this first {does} seat {seat}, and sees its secrets. Keep it private.")
    print_invitation("  ", invitation, web_url, qr)
    print(how_to_use("join", web_url))
