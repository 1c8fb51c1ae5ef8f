"""Finding the record that a command names: a file, or a game on a server."""

from pathlib import Path
from typing import Annotated

import typer

from kifu import home
from kifu_replays.record import Record
from kifu_replays.record.file import read_bytes
from kifu_service.cli.servers import connect
from kifu_service.cli.tickets import best_witness, server_of

Source = Annotated[str, typer.Argument(metavar="FILE", help="A record file, or a game's id.")]


def is_game_id(source: str) -> bool:
    return home.is_game_id(source) and not Path(source).exists()


def record_bytes(source: str, server: str) -> bytes:
    """A record as its file holds it. A server gives all that this user may see of the game."""
    if not is_game_id(source):
        return read_bytes(Path(source))
    with connect(server_of(source, server)) as client:
        return best_witness(client, source).export()


def load_record(source: str, server: str) -> Record:
    return Record.decode(record_bytes(source, server), source)
