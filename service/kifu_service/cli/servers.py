"""Choosing the server to call, and connecting to it."""

from dataclasses import replace
from typing import TYPE_CHECKING

from kifu.addresses import DEFAULT_SERVER, Address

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


def connect(server: str, operator_token: str = "") -> "Client":
    from kifu import Client

    return Client(server, operator_token=operator_token, patience=_PATIENCE_SECONDS)
