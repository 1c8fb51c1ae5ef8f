"""Turning the referee's steps into salted, hashed and chained bytes (D-19)."""

import os
import struct
import time
from collections.abc import Sequence
from hashlib import sha256
from itertools import repeat

from kifu import proofs
from kifu_domain.kit import ALL_SEEING, Rules
from kifu_domain.kit.secrecy import split
from kifu_domain.kit.step import Part, Step
from kifu_replays.codec.framing import Link
from kifu_replays.codec.steps import SALT_BYTES, Header, StepCodec


def now_ms() -> int:
    return time.time_ns() // 1_000_000


def utc(time_ms: int) -> str:
    """A header's or a seal's time as text, which a record can give as any number."""
    try:
        return time.strftime("%Y-%m-%d %H:%M:%S UTC", time.gmtime(time_ms // 1000))
    except (OverflowError, OSError, ValueError):
        return "at an impossible time"


def own_part(viewer: int) -> int:
    """The index of a viewer's own part among a step's. A spectator's is the public one."""
    return -1 if viewer == ALL_SEEING else viewer + 1


def redact(step: bytes, viewer: int) -> bytes:
    """An encoded step as a seat or a spectator may have it."""
    return step if viewer == ALL_SEEING else Link.decode(step).encode(viewer)


class Chain:
    """Adds steps to one game's chain."""

    __slots__ = ("_salts", "codec", "head", "seats")

    def __init__(self, rules: Rules, seats: int, head: bytes) -> None:
        self.codec, self.seats, self.head = StepCodec.of(rules), seats, head
        self._salts = struct.Struct(f"{SALT_BYTES}s" * (seats + 1))  # for all parts but the public

    @classmethod
    def start(cls, game_id: str, rules: Rules, seats: int) -> "Chain":
        return cls(rules, seats, proofs.first_head(game_id))

    def add(self, step: Step, command: bytes = b"", time_ms: int = 0) -> tuple[Link, list[Part]]:
        """Chain a step. `command` is the encoded Command that a client sent, if one did."""
        parts = split(step, self.seats)
        command = command or self.codec.command(step.action, step.prompt_id)
        header = Header(step.number, time_ms or now_ms(), step.by, step.seat)
        return self.add_parts(header, parts, command), parts

    def add_parts(self, header: Header, parts: Sequence[Part], command: bytes) -> Link:
        """Salt, hash and chain a step that is cut into its parts already."""
        salts = (b"", *self._salts.unpack(os.urandom(self._salts.size)))
        bodies = [*map(self.codec.encode, parts, repeat(command), salts)]
        encoded, digests = header.encode(), [sha256(body).digest() for body in bodies]
        self.head = proofs.next_head(self.head, encoded, digests)
        return Link(encoded, bodies, digests, self.head)
