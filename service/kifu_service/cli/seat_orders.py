"""The part of `kifu seat` that leaves orders: standing ones, and queued moves."""

from collections.abc import Sequence
from typing import Annotated, Any, TypeVar

import typer
from google.protobuf.any_pb2 import Any as Packed

from kifu.v1.orders_pb2 import CancelOrder, OrderChoice
from kifu.v1.service_pb2 import ListOrdersResponse
from kifu_domain.kit import listed, plain, quoted, suggestion
from kifu_service.cli.acting import send
from kifu_service.cli.options import DEFAULT_SERVER, Json, Server
from kifu_service.cli.output import bad_usage, print_json
from kifu_service.cli.tickets import (
    GameId,
    SeatOption,
    own_seat,
)

T = TypeVar("T")

app = typer.Typer()
Label = Annotated[
    str, typer.Argument(metavar="LABEL", help="As `kifu seat orders --all` lists it, or a part.")
]
Conditions = Annotated[
    list[str] | None,
    typer.Option("--if", metavar="CONDITION", help="A public fact that must hold. Repeatable."),
]
_MOST_SHOWN = 4  # of the labels that fit


@app.command()
def orders(
    game: GameId,
    everything: Annotated[
        bool, typer.Option("--all", help="Also the moves to queue, and the conditions.")
    ] = False,
    seat: SeatOption = None,
    as_json: Json = False,
    server: Server = DEFAULT_SERVER,
) -> None:
    """List your standing orders and queued moves, and those that you can give."""
    report = _report(_listing(game, seat, server))
    if as_json:
        print_json(report)
        return
    in_force = [f"{o['id']}: {o['text']} {o['stopped']}".strip() for o in report["in_force"]]
    sections = {"In force": in_force or ["nothing"], "For `kifu seat order`": report["orders"]}
    if everything:
        for kind, labels in report["queues"].items():
            sections[f"For `kifu seat queue`, when asked to {kind}"] = labels
        sections["For --if"] = report["conditions"]
    for title, lines in sections.items():
        if lines:
            print(f"{plain(title)}:", *(f"  {plain(line)}" for line in lines), sep="\n")
    if report["queues"] and not everything:
        print("Add --all for the moves that you can queue, and the conditions.")


@app.command()
def order(
    game: GameId,
    label: Label,
    conditions: Conditions = None,
    seat: SeatOption = None,
    as_json: Json = False,
    server: Server = DEFAULT_SERVER,
) -> None:
    """Give a standing order, which moves for you until you cancel it."""
    listing = _listing(game, seat, server)
    choice = _find("standing order", label, [(each.label, "", each) for each in listing.orders])
    send(game, seat, server, _action(choice, listing, conditions or ()), as_json)


@app.command()
def queue(
    game: GameId,
    label: Label,
    conditions: Conditions = None,
    when: Annotated[
        str, typer.Option(metavar="KIND", help="The kind of prompt, if several take the move.")
    ] = "",
    seat: SeatOption = None,
    as_json: Json = False,
    server: Server = DEFAULT_SERVER,
) -> None:
    """Queue a move, which is played once, when you are next asked for one like it."""
    listing = _listing(game, seat, server)
    queues = list(listing.queues)
    if when:
        queues = [_find("kind of prompt", when, [(each.kind, "", each) for each in queues])]
    moves = [(move.label, f" (--when '{q.kind}')", move) for q in queues for move in q.moves]
    choice = _find("move to queue", label, moves)
    send(game, seat, server, _action(choice, listing, conditions or ()), as_json)


@app.command("cancel-order")
def cancel_order(
    game: GameId,
    number: Annotated[
        int | None,
        typer.Argument(metavar="[ORDER]", min=1, max=2**31 - 1, help="The step that gave it."),
    ] = None,
    everything: Annotated[bool, typer.Option("--all", help="Cancel all of them.")] = False,
    seat: SeatOption = None,
    as_json: Json = False,
    server: Server = DEFAULT_SERVER,
) -> None:
    """Cancel a standing order or a queued move."""
    if everything == bool(number):
        bad_usage("Name one order by its number, or give --all.")
    send(game, seat, server, CancelOrder(order=number or 0), as_json)


def _listing(game: str, seat: str | None, server: str) -> ListOrdersResponse:
    with own_seat(game, seat, server) as (_, own):
        return own.orders()


def _report(listing: ListOrdersResponse) -> dict[str, Any]:
    return {
        "in_force": [
            {"id": each.id, "text": each.text, "queued": each.queued, "stopped": each.stopped}
            for each in listing.in_force
        ],
        "orders": [each.label for each in listing.orders],
        "queues": {each.kind: [move.label for move in each.moves] for each in listing.queues},
        "conditions": [each.label for each in listing.conditions],
    }


def _find(what: str, typed: str, known: Sequence[tuple[str, str, T]]) -> T:
    """The one thing whose label is the text, begins with it or holds it. Each comes with a note."""
    wanted = " ".join(typed.casefold().split())
    for fits in (str.__eq__, str.startswith, str.__contains__):
        found = [each for each in known if wanted and fits(each[0].casefold(), wanted)]
        if len(found) == 1:
            return found[0][2]
        if found:
            some = [quoted(label) + note for label, note, _ in found[:_MOST_SHOWN]]
            some += ["others"] if found[_MOST_SHOWN:] else []
            bad_usage(f"{quoted(typed[:60])} could be {listed(some, 'or')}.")
    close = suggestion(typed[:60], [label for label, _, _ in known])
    return bad_usage(
        f"There is no {what} {quoted(typed[:60])} now.{close} See: kifu seat orders --all"
    )


def _action(choice: OrderChoice, listing: ListOrdersResponse, conditions: Sequence[str]) -> Packed:
    if conditions and not choice.takes_conditions:
        bad_usage("That order takes no condition.")
    known = [(each.label, "", each.encoded) for each in listing.conditions]
    added = b"".join(_find("condition", text, known) for text in conditions)
    return Packed(type_url=choice.action.type_url, value=choice.action.value + added)
