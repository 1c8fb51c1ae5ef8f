"""Finding a league and its server from this user's data folder, and a member's place in it."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, Annotated

import typer

from kifu.addresses import DEFAULT_SERVER, Address, LeagueInvitation
from kifu.errors import KifuError
from kifu.home import Home, Membership, Ticket
from kifu.v1.league_pb2 import LeagueTable
from kifu_domain.kit import quoted
from kifu_service.cli.output import fail
from kifu_service.cli.servers import chosen_server, connect

if TYPE_CHECKING:
    from kifu.client.blocking import Client, League

LeagueName = Annotated[str, typer.Argument(metavar="LEAGUE", help="A league's name or id.")]


@contextmanager
def opened(name: str, server: str) -> Iterator[tuple["Client", "League"]]:
    kept = Home().membership(name)
    with connect(chosen_server(Address.parse(kept.server), server) if kept else server) as client:
        yield client, client.league(kept or name)


def join(invitation: str, server: str) -> Membership:
    with connect(chosen_server(LeagueInvitation.parse(invitation).server, server)) as client:
        return client.join_league(invitation).membership


def next_game(membership: Membership, server: str) -> str:
    """The id of the table that most needs a member: one that waits for it, or else the oldest."""
    if not membership.member:
        fail(f"You are not a member of {quoted(membership.name)}. Use your own invitation first.")
    with opened(membership.league_id, server) as (_, league):
        seats = [each for each in league.seats() if each.table.state == LeagueTable.STATE_OPEN]
    if not seats:
        fail(f"{quoted(membership.member)} has no table in {quoted(membership.name)} just now.")
    return min(seats, key=lambda each: each.seated and not each.your_move).table.game_id


def member_ticket(game_id: str, server: str, bring: str | None = None) -> Ticket | None:
    """This user's seat at a table of one of its leagues, which is taken if it is not yet."""
    for membership in Home().memberships():
        if membership.member:
            with opened(membership.league_id, server) as (_, league):
                if game_id in _open_games(league):
                    return league.sit(game_id, bring=bring).ticket
    return None


def _open_games(league: "League") -> list[str]:
    try:
        seats = league.seats()
    except KifuError:  # the game may well be another server's
        return []
    return [each.table.game_id for each in seats if each.table.state == LeagueTable.STATE_OPEN]


def seats_to_take(server: str) -> list[tuple[Membership, LeagueTable]]:
    """The tables of this user's leagues at which it has not sat down yet."""
    found = []
    for membership in Home().memberships():
        if membership.member:
            # A league whose server is away must not hide the other tables.
            with suppress(KifuError), opened(membership.league_id, server) as (_, league):
                found += [
                    (membership, each.table)
                    for each in league.seats()
                    if each.table.state == LeagueTable.STATE_OPEN and not each.seated
                ]
    return found


def fetch_past_ticket(game_id: str) -> None:
    """If this user held a seat when a league's game ended, get this device into that seat."""
    for membership in Home().memberships():
        if membership.member:
            with suppress(KifuError), opened(membership.league_id, DEFAULT_SERVER) as (_, league):
                states = {each.table.game_id: each.table.state for each in league.seats()}
                if states.get(game_id, LeagueTable.STATE_OPEN) != LeagueTable.STATE_OPEN:
                    league.sit(game_id)
                    return


def fetch_arbiter_ticket(game_id: str) -> None:
    """If a game is a table of a league that this user organises, keep its arbiter's ticket."""
    for membership in Home().memberships():
        if membership.organiser_token:
            with suppress(KifuError), opened(membership.league_id, DEFAULT_SERVER) as (_, league):
                league.arbiter(game_id)
                return
