"""What the load driver needs of a connection, whether it speaks gRPC or the browser's Connect."""

import asyncio
import struct
from abc import ABC, abstractmethod
from collections.abc import Callable

from google.protobuf.message import Message

from kifu.errors import KifuError

Receive = Callable[[bytes | None], None]  # gets a call's messages, and then None
_PREFIX = struct.Struct(">BI")  # of a message in a stream: its flags, and its length


class LoadError(KifuError):
    """The server did not do what the load needs, so there is no measurement."""

    def __init__(self, message: str) -> None:
        super().__init__(message, "INTERNAL")


class Connection(ABC):
    """One seat's way to a server."""

    game_id = ""  # that its calls name
    cause = ""  # why a call last failed, if the server said

    @abstractmethod
    def begin(self, method: str, request: bytes, token: str, receive: Receive) -> None:
        """Make a call that has one response."""

    @abstractmethod
    def close(self) -> None: ...

    async def call(self, method: str, request: Message, token: str = "") -> bytes:
        answer: asyncio.Future[bytes | None] = asyncio.get_running_loop().create_future()
        encoded = request.SerializeToString()
        self.begin(
            method, encoded, token, lambda got: None if answer.done() else answer.set_result(got)
        )
        if (response := await answer) is None:
            raise LoadError(f"The server did not answer {method}. {self.cause}".rstrip())
        return response


def prefixed(message: bytes) -> bytes:
    return _PREFIX.pack(0, len(message)) + message


def deliver(data: bytes, receive: Receive) -> bytes:
    """Pass on each whole message at the start of a stream's data, and return the rest."""
    while len(data) >= _PREFIX.size:
        flags, size = _PREFIX.unpack_from(data)
        if (end := _PREFIX.size + size) > len(data):
            break
        receive(None if flags else data[_PREFIX.size : end])  # Connect flags a stream's end
        data = data[end:]
    return data
