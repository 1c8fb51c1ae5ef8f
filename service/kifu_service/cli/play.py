"""`kifu play`."""

import math
import re
import time
from functools import partial
from typing import Annotated

import typer

from kifu import AsyncClient, Client
from kifu.addresses import ARBITER, HOST, LeagueInvitation
from kifu.home import Home, Ticket, is_game_id
from kifu.v1.view_pb2 import PHASE_ABORTED, PHASE_FINISHED, Table
from kifu_catalog import games
from kifu_domain.kit import Rules, listed, quoted
from kifu_domain.kit.common import VERSION
from kifu_service import loop
from kifu_service.cli import before_play, memberships, tickets
from kifu_service.cli.options import DEFAULT_SERVER, Options, Pack, Server, command, read_options
from kifu_service.cli.output import bad_usage, fail, has_terminal
from kifu_service.cli.servers import connect
from kifu_service.cli.table_setup import BotCount, BotNames, Seed, bots_of, encoded_pack
from kifu_service.cli.tickets import Brought, Name, SeatOption
from kifu_service.clients.local_game import LocalGame
from kifu_service.tui.connection import GameConnection
from kifu_service.tui.status import status_sentence

app = command()
_MOST_LISTED = 10


@app.command()
def play(
    what: Annotated[
        str,
        typer.Argument(
            metavar="[GAME or INVITATION or GAME_ID or LEAGUE]",
            help="A game's name, to play it against bots on this machine; an invitation; the id "
            "of a game that you have joined or that is open; or a league of yours. "
            "With none, list your local games.",
        ),
    ] = "",
    bots: BotCount = None,
    bot: BotNames = None,
    bring: Brought = None,
    option: Options = None,
    pack: Pack = None,
    seed: Seed = None,
    name: Name = None,
    named_seat: SeatOption = None,
    web: Annotated[bool, typer.Option("--web", help="Play in a browser.")] = False,
    server: Server = DEFAULT_SERVER,
) -> None:
    """Play a game yourself, against people or bots. Leave with q, and come back by its id."""
    what = what.strip()
    league = None if what in games.names() else Home().membership(what)
    is_new = bool(what) and not (is_game_id(what) or "kifu://" in what or league)
    settings = {"--bots": bots, "--bot": bot, "--option": option, "--pack": pack, "--seed": seed}
    if not is_new and (given := [flag for flag, value in settings.items() if value is not None]):
        bad_usage(f"Give a game's name with {listed(given)}: they set up a new game.")
    rules = games.find(what) if is_new else None
    seat = _new_seat(named_seat) if rules else tickets.seat_number(named_seat, what, server)
    if rules:
        names = _opponents(rules, bots, bot, seat)
        new_table = partial(
            Client.create_table,
            game=rules.name,
            seats=len(names) + 1,
            bots=names,
            bot_seats=[each for each in range(len(names) + 1) if each != (seat or 0)],
            options=read_options(option),
            seed=seed,
            content=encoded_pack(rules.name, pack),
        )
    if web:
        from kifu_service.cli.web_play import open_in_browser

        if bring or LocalGame.find(what):
            bad_usage(
                "With --web, you join in the browser: choose what to bring there."
                if bring
                else "That game was begun in the terminal, and goes on there."
            )
        if league:  # a browser is another device
            with memberships.opened(what, server) as (_, own):
                what = own.invite()
        open_in_browser(
            server if rules or not what else tickets.server_of(what, server),
            lambda client: (
                new_table(client).invitations[0] if rules else _place(client, what, seat)
            ),
        )
        return
    if not what:
        _list_games()
        return
    brought = tickets.text_to_bring(bring)
    if not has_terminal():
        bad_usage("kifu play needs a terminal, or --web. A program can play through kifu bot.")

    def create(client: Client) -> Table:
        made = new_table(client)
        client.join(made.invitations[0], name or tickets.free_name(made.table), bring=brought)
        return made.table

    if rules:
        what = LocalGame.create(create).game_id
    if LeagueInvitation.is_in(what):
        league = memberships.join(what, server)
        print(f"You are {quoted(league.member)} in {quoted(league.name)}.")
    if league:
        what = memberships.next_game(league, server)
    is_seated = any(each.seat >= 0 and each.joined for each in Home().tickets(what))
    if is_game_id(what) and not is_seated and memberships.member_ticket(what, server, brought):
        brought = None
    address = tickets.server_of(what, server)
    ticket = _ticket(what, address, name, brought, seat)
    connection = loop.run(_run_app(address, ticket), shares_grpc=True)
    _say_goodbye(connection)


def _place(client: Client, what: str, seat: int | None) -> str:
    """Where a browser goes for a game. For a seat that is held here, it is another device."""
    if not is_game_id(what):
        return what
    held = [each for each in Home().tickets(what) if each.seat >= 0 and each.joined and each.key]
    if not held or client.spectate(what).view().table.phase in (PHASE_FINISHED, PHASE_ABORTED):
        return f"/game/{what}"
    return client.seat(
        held[0] if seat is None and not held[1:] else tickets.ticket_for(what, seat)
    ).invite()


def _new_seat(typed: str | None) -> int | None:
    if typed is not None and not re.fullmatch("-?[0-9]{1,9}", typed.strip()):
        bad_usage("The seats of a new game have no names yet: give --seat a number.")
    return None if typed is None else int(typed)


def _opponents(
    rules: Rules, count: int | None, names: list[str] | None, seat: int | None
) -> list[str]:
    bots = bots_of(rules.usual_seats - 1 if count is None and not names else count, names)
    least, most = rules.seat_counts[0] - 1, rules.seat_counts[-1] - 1
    if len(bots) + 1 not in rules.seat_counts:
        bad_usage(f"{rules.title} takes you and {least} to {most} bots, not {len(bots)}.")
    if not 0 <= (seat or 0) <= len(bots):
        bad_usage(f"The seats go from 0 to {len(bots)}, so there is no seat {seat}.")
    return bots


def _ticket(
    what: str, address: str, name: str | None, bring: str | None, seat: int | None
) -> Ticket:
    """This user's ticket for the game, after joining if it has none yet."""
    game_id = tickets.game_id_in(what)
    held = {each.seat: each for each in Home().tickets(game_id) if each.seat != HOST}
    mine = [each for each in held.values() if seat in (None, each.seat)]
    with connect(address) as client:
        if "kifu://" not in what and mine and all(each.joined for each in mine) and not bring:
            return mine[0] if len(mine) == 1 else tickets.ticket_for(game_id)
        table = client.spectate(game_id).view().table
        if not ("kifu://" in what or tickets.has_open_seat(table) or mine):
            which = "such seat" if held else "seat"
            fail(
                f"You hold no {which} in game {game_id}, and it has none open."
                f" Use an invitation, or follow it: kifu watch {game_id}"
            )
        seat = mine[0].seat if mine and "kifu://" not in what else seat
        name = name or tickets.free_name(table)
        return before_play.take_seat(client, what, name, bring, seat=seat).ticket


async def _run_app(address: str, ticket: Ticket) -> GameConnection:
    from kifu_service.tui.play_app import PlayApp
    from kifu_service.tui.watch_app import WatchApp

    async with AsyncClient(address, patience=math.inf) as client:
        connection = await GameConnection.open(client.seat(ticket))
        t = connection.table
        if t.value(VERSION) > t.rules.version and not t.over:
            fail(f"This game is under version {t.value(VERSION)} of its rules: upgrade kifu.")
        web_url = (await client.server()).web_url
        screen = WatchApp(connection) if ticket.seat == ARBITER else PlayApp(connection, web_url)
        await screen.run_async()
        if screen.return_code:
            raise typer.Exit(screen.return_code)
        return connection


def _say_goodbye(connection: GameConnection) -> None:
    game_id = connection.replay.game_id
    if connection.has_left:
        print("You have left the table.")
        return
    if connection.failure:
        fail(connection.failure)
    if not connection.table.over:
        goes_on = "is saved" if LocalGame.find(game_id) else "goes on"
        print(f"The game {goes_on}. Come back to it: kifu play {game_id}")
        return
    connection.is_lost = False
    print(status_sentence(connection))
    print(f"  kifu replay {game_id}  step through it")
    print(f"  kifu audit {game_id}   every deal and its verdicts")
    print(f"  kifu export {game_id}  save its record to a file")


def _list_games() -> None:
    saved = LocalGame.all()
    for each in saved[:_MOST_LISTED]:
        when = time.strftime("%Y-%m-%d %H:%M", time.localtime(each.path.stat().st_mtime))
        print(f"kifu play {each.game_id}  {when}  {each.game}")
    if older := saved[_MOST_LISTED:]:
        print(f"… and {len(older)} more, in {older[0].path.parent}")
    print(f"Start a game against bots: kifu play GAME, one of {listed(games.names(), 'or')}.")
