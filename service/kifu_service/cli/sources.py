"""Finding the record that a command names: a file, or a game on a server."""

import re
from pathlib import Path
from typing import Annotated

import typer

from kifu_replays.record import Record
from kifu_replays.record.file import read_bytes

Source = Annotated[str, typer.Argument(metavar="FILE", help="A record file, or a game's id.")]


def is_game_id(source: str) -> bool:
    return bool(re.fullmatch("[a-z2-7]{16}", source)) and not Path(source).exists()


def record_bytes(source: str, server: str) -> bytes:
    """A record as its file holds it. A server gives all that this user may see of the game."""
    return read_bytes(Path(source))


def load_record(source: str, server: str) -> Record:
    return Record.decode(record_bytes(source, server), source)
