"""`kifu play --web`: a game in the browser, on a server that is started if none runs."""

import asyncio
import socket
import webbrowser
from collections.abc import Callable

from kifu import Client
from kifu.addresses import DEFAULT_SERVER, DEFAULT_WEB, Address, web_link
from kifu_service import logs, loop
from kifu_service.cli.options import location_of
from kifu_service.cli.output import fail
from kifu_service.cli.serve import serve_until_stopped
from kifu_service.cli.servers import connect
from kifu_service.clients.local_game import BOT_PATIENCE_SECONDS
from kifu_service.server.app import Server, Settings
from kifu_service.server.limits import Limits


def open_in_browser(server: str, place: Callable[[Client], str]) -> None:
    """Open the app at the place that `place` gives: an invitation, or a path within the app."""
    if server != DEFAULT_SERVER or _is_listening(Address.parse(server)):
        _open(server, place)
        return
    logs.configure("console", "warning")
    limits = Limits(bot_patience_seconds=BOT_PATIENCE_SECONDS)

    async def started(running: Server) -> None:
        await asyncio.to_thread(_open, str(running.local), place)
        print(
            "Your games are saved. Stop with Ctrl-C, and come back with: kifu play --web",
            flush=True,
        )

    # A browser keeps its key by the page's address, so the port is always the same.
    settings = Settings(location_of(None), web=DEFAULT_WEB, limits=limits)
    loop.run(serve_until_stopped(settings, started), shares_grpc=True)


def _is_listening(address: Address) -> bool:
    try:
        socket.create_connection((address.host, address.port), timeout=2).close()
    except OSError:
        return False
    return True


def _open(server: str, place: Callable[[Client], str]) -> None:
    with connect(server) as client:
        if not (web_url := client.server().web_url):
            fail(f"The server at {Address.parse(server).target} was started without --web.")
        link = web_link(web_url, place(client))
    print(f"Play at {link}", flush=True)
    webbrowser.open(link)
