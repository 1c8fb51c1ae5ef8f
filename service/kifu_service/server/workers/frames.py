"""The messages between the server and a worker: a kind, a length, and that many bytes."""

import struct
from enum import IntEnum
from typing import IO

_HEADER = struct.Struct("<BQ")


class Kind(IntEnum):
    """What a frame holds."""

    VALUE = 0  # pickled
    BYTES = 1  # as they are, so that the server need not copy a large answer
    ERROR = 2  # a pickled exception
    OUT_OF_MEMORY = 3
    READY = 4  # follows an answer, if the worker stays for another job


def write_frame(pipe: IO[bytes], kind: Kind, data: bytes = b"") -> None:
    pipe.write(_HEADER.pack(kind, len(data)))
    pipe.write(data)
    pipe.flush()


def read_frame(pipe: IO[bytes]) -> tuple[Kind, bytes]:
    """The next frame, or an `EOFError` if the other side has gone."""
    header = pipe.read(_HEADER.size)
    if len(header) == _HEADER.size:
        kind, size = _HEADER.unpack(header)
        if len(data := pipe.read(size)) == size:
            return Kind(kind), data
    raise EOFError
