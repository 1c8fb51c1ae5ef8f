"""A record as one self-contained file (D-23), and the seal that ends it (D-20)."""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from google.protobuf.message import DecodeError

from kifu import proofs
from kifu.files import write_whole
from kifu.v1 import record_pb2
from kifu_domain.kit import ALL_SEEING, SPECTATOR, plain
from kifu_replays.codec.framing import join_record, split_record
from kifu_replays.record.chain import now_ms, redact

FORMAT = 1
_MAGIC = b"kifu record "
MAGIC = b"%s%d\n" % (_MAGIC, FORMAT)
MAX_BYTES = 512 * 1024 * 1024
MAX_STEPS = 2_000_000
_ID = re.compile(rb"[!-~]{1,64}")


class RecordError(Exception):
    """A file that is no record, or a record that does not hold what was asked of it."""


class DamagedRecord(RecordError):
    """A record whose bytes cannot be decoded from some step on."""

    def __init__(self, message: str, step: int) -> None:
        super().__init__(message, step)
        self.message, self.step = message, step

    def __str__(self) -> str:
        return self.message


@dataclass(frozen=True)
class Record:
    """A game's id, its encoded steps and its encoded seal. Reading one checks no proof."""

    game_id: str
    steps: Sequence[bytes]
    seal: bytes = b""

    @cached_property
    def statement(self) -> record_pb2.Statement:
        """What the seal says, whether or not it is true."""
        try:
            return record_pb2.Statement.FromString(record_pb2.Seal.FromString(self.seal).statement)
        except DecodeError:
            raise DamagedRecord("The record's seal is damaged.", len(self.steps)) from None

    def encode(self) -> bytes:
        return MAGIC + join_record(self.game_id.encode(), self.steps, self.seal)

    @classmethod
    def decode(cls, data: bytes, name: str = "That") -> "Record":
        record, whole = decode_prefix(data, name)
        steps = len(record.steps)
        if not whole:
            raise DamagedRecord(f"{name} is damaged or cut short at step {steps}.", steps)
        if not steps:
            raise DamagedRecord(f"{name} holds no steps.", 0)
        return record

    @classmethod
    def read(cls, path: Path) -> "Record":
        return cls.decode(read_bytes(path), plain(str(path)))

    def write(self, path: Path) -> None:
        """Write the file whole or not at all. It may hold secrets, so only its owner reads it."""
        write_whole(path, self.encode())


def read_bytes(path: Path) -> bytes:
    """A record file's bytes. Any other file is refused at its first line."""
    name = plain(str(path))
    try:
        with path.open("rb") as file:
            data = file.read(len(MAGIC) + 8)
            _check_magic(data, name)
            too_big = os.fstat(file.fileno()).st_size > MAX_BYTES
            data += b"" if too_big else file.read(MAX_BYTES)
    except OSError as error:
        raise RecordError(f"Cannot read {name}: {error.strerror}.") from None
    if too_big or len(data) > MAX_BYTES:
        raise RecordError(f"{name} is larger than a record can be, {MAX_BYTES >> 20} MiB.")
    return data


def _check_magic(data: bytes, name: str) -> None:
    if data.startswith(MAGIC):
        return
    version = data[len(_MAGIC) : len(MAGIC) + 8].partition(b"\n")[0]
    if data.startswith(_MAGIC) and version.isdigit() and int(version) > FORMAT:
        raise RecordError(f"{name} is in record format {int(version)}: it needs a newer kifu.")
    raise RecordError(f"{name} is not a kifu record.")


def decode_prefix(data: bytes, name: str = "That") -> tuple[Record, bool]:
    """The record up to where a file's framing breaks, and whether that is the whole file."""
    _check_magic(data, name)
    game_id, steps, seal, whole = split_record(data, len(MAGIC), MAX_STEPS + 1)
    if not _ID.fullmatch(game_id):
        return Record("", []), False
    if len(steps) > MAX_STEPS:
        raise RecordError(f"{name} is longer than a record can be, {MAX_STEPS:,} steps.")
    return Record(game_id.decode(), steps, seal), whole


def seal_record(
    game_id: str,
    steps: Sequence[bytes],
    key: Ed25519PrivateKey,
    *,
    viewer: int = ALL_SEEING,
    whole_steps: int = 0,
    secret: bytes = b"",
) -> Record:
    """An export of whole steps, redacted for a viewer from step `whole_steps` on."""
    whole = len(steps) if viewer == ALL_SEEING else whole_steps
    statement = record_pb2.Statement(
        game_id=game_id,
        steps=len(steps),
        head=record_pb2.Step.FromString(steps[-1]).head,
        time_ms=now_ms(),
        key=key.public_key().public_bytes_raw(),
        whole_steps=whole,
        seat=None if viewer in (ALL_SEEING, SPECTATOR) else viewer,
        secret=secret,
    ).SerializeToString()
    seal = record_pb2.Seal(statement=statement, signature=key.sign(proofs.seal_bytes(statement)))
    shown = [*steps[:whole], *(redact(step, viewer) for step in steps[whole:])]
    return Record(game_id, shown, seal.SerializeToString())
