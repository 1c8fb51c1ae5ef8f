"""Finding this user's ticket for a table, and the server that has the table."""

import getpass
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, overload

import typer

from kifu.addresses import ARBITER, HOST, Address, Invitation, LeagueInvitation
from kifu.home import Home, Ticket, is_game_id
from kifu_domain.kit import SeatNames, listed, quoted
from kifu_service.cli.memberships import fetch_arbiter_ticket, fetch_past_ticket
from kifu_service.cli.options import COMMAND_SCOPE, seat_among
from kifu_service.cli.output import bad_usage, fail
from kifu_service.cli.servers import chosen_server, connect
from kifu_service.clients.local_game import LocalGame

if TYPE_CHECKING:
    from kifu import Client, Seat
    from kifu.client.blocking import Witness
    from kifu.v1.view_pb2 import Table

GameId = Annotated[str, typer.Argument(metavar="GAME_ID", help="A game's id.")]
SeatOption = Annotated[
    str | None,
    typer.Option(
        "--seat",
        metavar="SEAT",
        help="Which seat, if you hold several: its number, its name or its player's.",
    ),
]
AnySeat = Annotated[
    str, typer.Option("--seat", metavar="SEAT", help="The seat, by number or name.")
]
Name = Annotated[
    str | None,
    typer.Option(envvar="KIFU_NAME", help="Your player's name. Each name has its own lasting key."),
]
Brought = Annotated[
    str | None,
    typer.Option(
        "--bring",
        "--deck",
        metavar="NAME or FILE",
        help="What you bring: a clan or ready-made deck by name, or the file of a deck list.",
    ),
]


def game_id_in(text: str) -> str:
    """A game's id, given alone or inside an invitation."""
    if is_game_id(text.strip()):
        return text.strip()
    if "kifu://" not in text:
        bad_usage(f"{quoted(text[:60])} is neither a game's id nor an invitation.")
    return Invitation.parse(text).game_id


def server_of(text: str, server: str) -> str:
    """Where a game is: at `--server` if given, or else where its invitation or ticket says.

    A game that is kept in the data folder is served from there until the command ends.
    """
    if local := LocalGame.find(text.strip()):
        return COMMAND_SCOPE.enter_context(local.served())
    for fetch in (fetch_arbiter_ticket, fetch_past_ticket):
        if is_game_id(text.strip()) and not Home().tickets(text.strip()):
            fetch(text.strip())
    if LeagueInvitation.is_in(text):
        known = LeagueInvitation.parse(text).server
    elif "kifu://" in text:
        known = Invitation.parse(text).server
    elif tickets := Home().tickets(text.strip()):
        known = Address.parse(tickets[0].server)
    else:
        return server
    return chosen_server(known, server)


def names_at(client: "Client", game_id: str) -> SeatNames:
    view = client.spectate(game_id).view()
    return SeatNames(view.names, [seat.player.name for seat in view.table.seats])


@overload
def seat_number(typed: str | int, game: str, server: str) -> int: ...
@overload
def seat_number(typed: None, game: str, server: str) -> None: ...
def seat_number(typed: str | int | None, game: str, server: str) -> int | None:
    """The number of the seat that `--seat` names. Only a name takes a call to the server."""
    if not isinstance(typed, str):
        return typed
    if re.fullmatch("-?[0-9]{1,9}", typed.strip()):
        return int(typed)
    with connect(server_of(game, server)) as client:
        return seat_among(typed, names_at(client, game_id_in(game)))


def named_seat(typed: str, game: str, server: str) -> int:
    """As `seat_number`, for a `--seat` that is required, and need not be this user's."""
    number = seat_number(typed, game, server)
    if number is None or number < 0:
        bad_usage(f"There is no seat {quoted(typed)}.")
    return number


def ticket_for(game_id: str, number: int | None = None) -> Ticket:
    """This user's ticket for a seat, or with none given, for its only seat."""
    if number == ARBITER and all(each.seat != ARBITER for each in Home().tickets(game_id)):
        fetch_arbiter_ticket(game_id)
    held = {ticket.seat: ticket for ticket in Home().tickets(game_id)}
    seats = [seat for seat in held if seat >= 0]
    if number is None and len(seats) > 1:
        bad_usage(f"You hold seats {listed(map(str, seats))} of that game: choose with --seat.")
    ticket = held.get(min(seats, default=0) if number is None else number)
    if ticket is None:
        names = {None: "hold a seat in", ARBITER: "arbitrate", HOST: "host"}
        fail(f"You do not {names.get(number, f'hold seat {number} in')} game {game_id}.")
    return ticket


def own_ticket(game: str, seat: str | int | None, server: str) -> Ticket:
    """This user's ticket for the seat that a command's arguments name."""
    return ticket_for(game_id_in(game), seat_number(seat, game, server))


@contextmanager
def own_seat(game: str, seat: str | int | None, server: str) -> Iterator[tuple["Client", "Seat"]]:
    """That seat, with the client that is connected to its server."""
    ticket = own_ticket(game, seat, server)
    with connect(server_of(game, server)) as client:
        yield client, client.seat(ticket)


def best_witness(client: "Client", game_id: str, seat: int | None = None) -> "Witness":
    """This user's best reader of a game: the seat asked for, the arbiter, a seat, or the public."""
    held = [ticket for ticket in Home().tickets(game_id) if ticket.joined and ticket.seat != HOST]
    held.sort(key=lambda ticket: (ticket.seat != seat, ticket.seat != ARBITER))
    return client.seat(held[0]) if held else client.spectate(game_id)


def has_open_seat(table: "Table") -> bool:
    return table.open and not all(seat.HasField("player") for seat in table.seats)


def free_name(table: "Table", wanted: str = "") -> str:
    """A name that nobody at the table has: the wanted one or this user's, perhaps with a number."""
    try:
        wanted = (wanted or getpass.getuser())[:36]
    except (KeyError, OSError):
        wanted = "player"
    taken = {table.arbiter.name, *(seat.player.name for seat in table.seats)}
    names = [wanted, *(f"{wanted} {number}" for number in range(2, len(taken) + 3))]
    return next(name for name in names if name not in taken)


def text_to_bring(given: str | None) -> str | None:
    """The text of the file that `--bring` names, or else the name itself."""
    from kifu_catalog.decks import MAX_LIST
    from kifu_catalog.packs import decode_text

    if given is None or not (Path(given).suffix or "/" in given or Path(given).is_file()):
        return given
    with Path(given).open("rb") as file:
        return decode_text(file.read(4 * MAX_LIST + 4)) + "\n"
