"""`kifu play`."""

import math
import time
from pathlib import Path
from typing import Annotated

import typer

from kifu import AsyncClient, Client
from kifu.addresses import ARBITER, HOST
from kifu.home import Home, Ticket, is_game_id
from kifu.v1.view_pb2 import Table
from kifu_catalog import games
from kifu_domain.kit import Rules, listed
from kifu_domain.kit.common import VERSION
from kifu_service import loop
from kifu_service.cli.common import (
    BAD_USAGE,
    DEFAULT_SERVER,
    Options,
    Server,
    command,
    fail,
    read_options,
)
from kifu_service.cli.hosting import BotCount, BotNames, Seed, bots_of
from kifu_service.cli.new import encoded_pack
from kifu_service.cli.places import (
    Brought,
    Name,
    SeatNumber,
    connect,
    free_name,
    game_id_in,
    server_of,
    text_to_bring,
    ticket_for,
)
from kifu_service.cli.watch import has_terminal
from kifu_service.clients.local_game import LocalGame
from kifu_service.tui.connection import Link
from kifu_service.tui.situation import situation

app = command()
_MOST_LISTED = 10


@app.command()
def play(
    what: Annotated[
        str,
        typer.Argument(
            metavar="[GAME or INVITATION or GAME_ID]",
            help="A game's name, to play it against bots on this machine; an invitation; or the id "
            "of a game that you have joined or that is open. With none, list your local games.",
        ),
    ] = "",
    bots: BotCount = None,
    bot: BotNames = None,
    bring: Brought = None,
    option: Options = None,
    pack: Annotated[
        Path | None, typer.Option(metavar="PATH", help="Play with your own content pack.")
    ] = None,
    seed: Seed = None,
    name: Name = None,
    seat: SeatNumber = None,
    server: Server = DEFAULT_SERVER,
) -> None:
    """Play a game yourself, against people or bots. Leave with q, and come back by its id."""
    what = what.strip()
    is_new = bool(what) and not (is_game_id(what) or "kifu://" in what)
    settings = {"--bots": bots, "--bot": bot, "--option": option, "--pack": pack, "--seed": seed}
    if not is_new and (given := [flag for flag, value in settings.items() if value is not None]):
        fail(f"Give a game's name with {listed(given)}: they set up a new game.", BAD_USAGE)
    if not what:
        _list_games()
        return
    rules, brought = games.find(what) if is_new else None, text_to_bring(bring)
    if not has_terminal():
        fail("kifu play needs a terminal. A program can play through kifu bot.", BAD_USAGE)
    if rules:
        names = _opponents(rules, bots, bot, seat)
        options, content = read_options(option), encoded_pack(rules.name, pack)

        def create(client: Client) -> Table:
            seats = range(len(names) + 1)
            made = client.create_table(
                rules.name,
                len(seats),
                bots=names,
                bot_seats=[each for each in seats if each != (seat or 0)],
                options=options,
                seed=seed,
                content=content,
            )
            client.join(made.invitations[0], name or free_name(made.table), bring=brought)
            return made.table

        what = LocalGame.found(create).game_id
    address = server_of(what, server)
    link = loop.run(_sit(address, _ticket(what, address, name, brought, seat)))
    _say_goodbye(link)


def _opponents(
    rules: Rules, count: int | None, names: list[str] | None, seat: int | None
) -> list[str]:
    bots = bots_of(rules.usual_seats - 1 if count is None and not names else count, names)
    least, most = rules.seat_counts[0] - 1, rules.seat_counts[-1] - 1
    if len(bots) + 1 not in rules.seat_counts:
        fail(f"{rules.title} takes you and {least} to {most} bots, not {len(bots)}.", BAD_USAGE)
    if not 0 <= (seat or 0) <= len(bots):
        fail(f"The seats go from 0 to {len(bots)}, so there is no seat {seat}.", BAD_USAGE)
    return bots


def _ticket(
    what: str, address: str, name: str | None, bring: str | None, seat: int | None
) -> Ticket:
    """The place that this user has already, or else the one that it takes now."""
    game_id = game_id_in(what)
    held = {each.seat: each for each in Home().tickets(game_id) if each.seat != HOST}
    mine = [each for each in held.values() if seat in (None, each.seat)]
    with connect(address) as client:
        if "kifu://" not in what and mine and all(each.joined for each in mine):
            return mine[0] if len(mine) == 1 else ticket_for(game_id)
        table = client.spectate(game_id).view().table
        has_room = table.open and not all(each.HasField("player") for each in table.seats)
        if not ("kifu://" in what or has_room or mine):
            fail(
                f"You hold no {'such ' * bool(held)}seat in game {game_id}, and it has none open."
                f" Use an invitation, or follow it: kifu watch {game_id}"
            )
        seat = mine[0].seat if mine and "kifu://" not in what else seat
        return client.join(what, name or free_name(table), bring=bring, seat=seat).ticket


async def _sit(address: str, ticket: Ticket) -> Link:
    from kifu_service.tui.player import Player
    from kifu_service.tui.watcher import Watcher

    async with AsyncClient(address, patience=math.inf) as client:
        link = await Link.open(client.seat(ticket))
        t = link.table
        if t.value(VERSION) > t.rules.version and not t.over:
            fail(f"This game is under version {t.value(VERSION)} of its rules: upgrade kifu.")
        screen = Watcher(link) if ticket.seat == ARBITER else Player(link)
        await screen.run_async()
        if screen.return_code:
            raise typer.Exit(screen.return_code)
        return link


def _say_goodbye(link: Link) -> None:
    game_id = link.replay.game_id
    if link.failure:
        fail(link.failure)
    if not link.table.over:
        goes_on = "is saved" if LocalGame.find(game_id) else "goes on"
        print(f"The game {goes_on}. Come back to it: kifu play {game_id}")
        return
    link.is_lost = False
    print(situation(link))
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
