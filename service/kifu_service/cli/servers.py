"""Choosing the server to call, and connecting to it."""

from dataclasses import replace
from typing import TYPE_CHECKING

from kifu.addresses import DEFAULT_SERVER, Address
from kifu.home import Home
from kifu_service.clients.local_game import LocalGame

if TYPE_CHECKING:
    from kifu import Client

# A command that a person waits for gives up on an absent server sooner than a bot does.
_PATIENCE_SECONDS = 10.0


def chosen_server(known: Address, server: str) -> str:
    """The known address, or `--server` if it is given, with the known pins if it has none."""
    if server == DEFAULT_SERVER:
        return str(known)
    given = Address.parse(server)
    return str(given if given.query else replace(known, host=given.host, port=given.port))


def own_servers(server: str) -> list[str]:
    """`--server` if it is given, or else each server at which this user has a seat or a league."""
    if server != DEFAULT_SERVER:
        return [server]
    home = Home()
    files = sorted(home.path.glob("seats/*.json"), key=lambda path: path.stat().st_mtime)
    served = (name for path in files if not LocalGame.find(name := path.name.partition(".")[0]))
    known = [ticket.server for game_id in served for ticket in home.tickets(game_id)]
    known += [membership.server for membership in home.memberships()]
    latest = {Address.parse(each).target: each for each in known}  # with its latest pins
    return list(latest.values()) or [server]


def connect(server: str, operator_token: str = "", patience: float = _PATIENCE_SECONDS) -> "Client":
    from kifu import Client

    return Client(server, operator_token=operator_token, patience=patience)
