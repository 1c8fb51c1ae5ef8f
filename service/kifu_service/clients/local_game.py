"""Games that need no server running. Each is a SQLite file in the data folder, served on demand."""

import asyncio
import logging
import secrets
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Self

from kifu.errors import KifuError
from kifu.home import Home, is_game_id

if TYPE_CHECKING:
    from kifu import Client
    from kifu.v1.view_pb2 import Table

# Nobody else is kept waiting, so bots leave the person ample time to answer an offer.
BOT_PATIENCE_SECONDS = 600


@dataclass(frozen=True)
class LocalGame:
    """A game in the file GAME.ID.db. While it is served, GAME.ID.address beside it says where."""

    path: Path

    @property
    def game(self) -> str:
        return self.path.stem.rpartition(".")[0]

    @property
    def game_id(self) -> str:
        return self.path.stem.rpartition(".")[2]

    @classmethod
    def find(cls, game_id: str) -> Self | None:
        found = _folder().glob(f"*.{game_id}.db") if is_game_id(game_id) else ()
        return next(map(cls, found), None)

    @classmethod
    def all(cls) -> list[Self]:
        """The latest played first."""
        paths = sorted(_folder().glob("*.*.db"), key=lambda path: -path.stat().st_mtime)
        return [cls(path) for path in paths]

    @classmethod
    def create(cls, make_table: "Callable[[Client], Table]") -> Self:
        """Keep the table that `make_table` makes and joins. If that raises, nothing is kept."""
        from kifu import Client

        Home().path.mkdir(mode=0o700, parents=True, exist_ok=True)
        _folder().mkdir(mode=0o700, exist_ok=True)
        draft = _folder() / f"{secrets.token_hex(8)}.new"
        try:
            with _server(draft) as address, Client(address) as client:
                try:
                    table = make_table(client)
                except BaseException:
                    for dropped in client.tables():
                        for ticket in Home().tickets(dropped.game_id):
                            Home().forget(ticket)
                    raise
            return cls(draft.rename(_folder() / f"{table.game}.{table.game_id}.db"))
        finally:
            for path in _folder().glob(f"{draft.name}*"):
                path.unlink()

    @contextmanager
    def served(self) -> Iterator[str]:
        """The address of a server for it: another command's if there is one, or else a new one."""
        address_file = self.path.with_suffix(".address")
        with ExitStack() as stack:
            try:
                address = stack.enter_context(_server(self.path))
            except KifuError:
                if not address_file.exists():
                    raise
                address = address_file.read_text()
            else:
                address_file.write_text(address)
                stack.callback(address_file.unlink, missing_ok=True)
            yield address


def _folder() -> Path:
    return Home().path / "local"


@contextmanager
def _server(database: Path) -> Iterator[str]:
    """A server on a free loopback port. It has a thread, so that a bot's turn holds up no key."""
    from kifu_service import loop
    from kifu_service.server.app import Settings, serving
    from kifu_service.server.limits import Limits

    limits = Limits(bot_patience_seconds=BOT_PATIENCE_SECONDS)
    started: Future[str] = Future()
    stop: Future[None] = Future()

    async def serve() -> None:
        try:
            async with serving(Settings(str(database), "127.0.0.1:0", limits=limits)) as server:
                started.set_result(str(server.local))
                await asyncio.wrap_future(stop)
        except Exception as error:
            if started.done():
                raise
            started.set_exception(error)

    with _logging_to(_folder() / "server.log"):
        thread = threading.Thread(target=lambda: loop.run(serve(), shares_grpc=True))
        thread.start()
        try:
            yield started.result()
        finally:
            stop.set_result(None)
            thread.join()


@contextmanager
def _logging_to(path: Path) -> Iterator[None]:
    """Log to a file, asyncio too: gRPC fills its log when one of two event loops has closed."""
    from kifu_service import logs

    with path.open("a") as file:
        handler = logging.StreamHandler(file)
        logs.configure("console", "warning", file)
        logging.getLogger("asyncio").addHandler(handler)
        try:
            yield
        finally:
            logging.getLogger("asyncio").removeHandler(handler)
            logs.configure("console", "warning")
