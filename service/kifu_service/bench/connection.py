"""A minimal gRPC client for the load driver, on the `h2` library.

On a small machine, grpcio's own client would take as much CPU as the server that it measures.
"""

import asyncio
import struct
from collections.abc import Callable
from typing import Any, Self

from google.protobuf.message import Message
from h2 import events
from h2.config import H2Configuration
from h2.connection import H2Connection
from h2.settings import SettingCodes

from kifu.addresses import GAME_HEADER, Address
from kifu.errors import KifuError

# A connection lasts for one game, so it never uses up this window, nor the server's.
_WINDOW = 1 << 30
_PREFIX = struct.Struct(">BI")  # of a gRPC message: whether it is compressed, and its length
# The driver's own headers are fixed and it reads none of the server's, so checks only cost CPU.
_CONFIG = H2Configuration(
    validate_outbound_headers=False,
    normalize_outbound_headers=False,
    validate_inbound_headers=False,
    normalize_inbound_headers=False,
)


class LoadError(KifuError):
    """The server did not do what the load needs, so there is no measurement."""

    def __init__(self, message: str) -> None:
        super().__init__(message, "INTERNAL")


class Connection(asyncio.Protocol):
    """One client's connection. Each call's `receive` gets its messages, and then None."""

    _transport: asyncio.Transport

    def __init__(self) -> None:
        self._h2 = H2Connection(_CONFIG)
        self._receivers: dict[int, Callable[[bytes | None], None]] = {}
        self._partial: dict[int, bytes] = {}
        self.game_id = ""  # that its calls name

    @classmethod
    async def to(cls, server: Address) -> Self:
        loop = asyncio.get_running_loop()
        return (await loop.create_connection(cls, server.host, server.port))[1]

    def open(self, method: str, token: str, receive: Callable[[bytes | None], None]) -> int:
        """Begin a call, and give its stream. Its headers go out with its first message."""
        headers = {
            ":method": "POST",
            ":scheme": "http",
            ":path": f"/kifu.v1.KifuService/{method}",
            ":authority": "localhost",
            "content-type": "application/grpc",
            "te": "trailers",
            GAME_HEADER: self.game_id,
        } | ({"authorization": f"Bearer {token}"} if token else {})
        stream = self._h2.get_next_available_stream_id()
        self._receivers[stream] = receive
        self._h2.send_headers(stream, headers.items())
        return stream

    def send(self, stream: int, message: bytes, *, last: bool = False) -> None:
        self._h2.send_data(stream, _PREFIX.pack(0, len(message)) + message, end_stream=last)
        self._flush()

    def end(self, stream: int) -> None:
        if stream in self._receivers:  # or else the server has ended it
            self._h2.end_stream(stream)
            self._flush()

    async def call(self, method: str, request: Message) -> bytes:
        answer: asyncio.Future[bytes | None] = asyncio.get_running_loop().create_future()
        stream = self.open(
            method, "", lambda got: None if answer.done() else answer.set_result(got)
        )
        self.send(stream, request.SerializeToString(), last=True)
        if (response := await answer) is None:
            raise LoadError(f"The server did not answer {method}.")
        return response

    def close(self) -> None:
        self._receivers.clear()
        self._transport.close()

    def connection_made(self, transport: Any) -> None:
        self._transport = transport
        self._h2.initiate_connection()
        self._h2.update_settings({SettingCodes.INITIAL_WINDOW_SIZE: _WINDOW})
        self._h2.increment_flow_control_window(_WINDOW)

    def connection_lost(self, exc: Exception | None) -> None:
        while self._receivers:
            self._receivers.popitem()[1](None)

    def data_received(self, data: bytes) -> None:
        for event in self._h2.receive_data(data):
            if isinstance(event, events.DataReceived):
                self._deliver(event.stream_id, event.data)
            elif isinstance(event, events.StreamEnded | events.StreamReset):
                self._receivers.pop(event.stream_id, lambda _: None)(None)
        self._flush()

    def _flush(self) -> None:
        if data := self._h2.data_to_send():
            self._transport.write(data)

    def _deliver(self, stream: int, data: bytes) -> None:
        data = self._partial.pop(stream, b"") + data
        while len(data) >= _PREFIX.size and stream in self._receivers:
            if (end := _PREFIX.size + _PREFIX.unpack_from(data)[1]) > len(data):
                break
            self._receivers[stream](data[_PREFIX.size : end])
            data = data[end:]
        if data:
            self._partial[stream] = data
