"""Tables with no seed that are played alike in every run, if their server is in this process."""

import os
from random import Random

from kifu.client import lobby
from kifu_service.server.commands import create_table
from kifu_service.server.commands.auto_moves import AutoMover


class _SeededOs:
    """The module `os`, with a `urandom` that follows a seed."""

    def __init__(self, seed):
        self.urandom = Random(seed).randbytes

    def __getattr__(self, name):
        return getattr(os, name)


def seed_tables(patch, seed):
    """Fix the server's secrets, the players' shares and the choices of the server's bots."""
    patch.setattr(create_table, "os", _SeededOs(f"server {seed}"))
    patch.setattr(lobby, "os", _SeededOs(f"client {seed}"))
    bot_seed = AutoMover._seed

    def seed_of(mover, seat):
        return bot_seed(mover, seat) or int.from_bytes(mover._table.setup.commitment[-6:]) + seat

    patch.setattr(AutoMover, "_seed", seed_of)
