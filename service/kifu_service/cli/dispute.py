"""`kifu dispute`."""

from typing import Annotated

import typer

from kifu.v1 import deals_pb2
from kifu_domain.kit import quoted
from kifu_service.cli.acting import number, send
from kifu_service.cli.options import DEFAULT_SERVER, Json, Server, command
from kifu_service.cli.output import bad_usage, print_json
from kifu_service.cli.servers import connect
from kifu_service.cli.tickets import SeatOption, game_id_in, server_of

app = command()


@app.command()
def dispute(
    game: Annotated[str, typer.Argument(metavar="[GAME_ID]", help="A game's id.")] = "",
    text: Annotated[
        str, typer.Argument(metavar="[TEXT]", help="Your complaint, which is public.")
    ] = "",
    deal: Annotated[int | None, number("The deal that it is about.")] = None,
    step: Annotated[int | None, number("The step that it is about.")] = None,
    seat: SeatOption = None,
    as_json: Json = False,
    server: Server = DEFAULT_SERVER,
) -> None:
    """Raise a dispute about a deal or a step. With no TEXT, list the open disputes."""
    if text:
        complaint = deals_pb2.Dispute(text=text, deal=deal or 0, step=step)
        send(game, seat, server, complaint, as_json)
    elif deal is not None or step is not None:
        bad_usage("Say what the complaint is: kifu dispute GAME_ID TEXT --deal N")
    else:
        _list(game and game_id_in(game), server_of(game, server), as_json)


def _list(game_id: str, server: str, as_json: bool) -> None:
    with connect(server) as client:
        found = [
            (entry.game_id, deals_pb2.DisputeRaised.FromString(entry.fact.value))
            for entry in client.disputes(game_id)
        ]
    if as_json:
        reports = [
            {
                "game_id": game,
                "dispute": raised.dispute,
                "seat": raised.seat,
                "deal": raised.deal or None,
                "step": raised.step if raised.HasField("step") else None,
                "text": raised.text,
            }
            for game, raised in found
        ]
        print_json({"disputes": reports})
        return
    for game, raised in found:
        about = f"deal {raised.deal}" if raised.deal else f"step {raised.step}"
        what = f"dispute {raised.dispute}, by seat {raised.seat}, about {about}"
        print(f"{game}  {what}: {quoted(raised.text)}")
    if not found:
        print("No dispute is open.")
