"""A minimal gRPC client for the load driver, on the `h2` library.

On a small machine, grpcio's own client would take as much CPU as the server that it measures.
So would `h2` if it framed each message, and it is given only the other frames. That is safe since
a connection lasts for one game, and so uses up neither side's flow-control window.
"""

import asyncio
import struct
from typing import Any, Self
from urllib.parse import unquote

from h2 import events
from h2.config import H2Configuration
from h2.connection import H2Connection
from h2.settings import SettingCodes

from kifu.addresses import GAME_HEADER, Address
from kifu_service.bench.connection import Connection, Receive, deliver, prefixed

_WINDOW = 1 << 30
_FRAME = struct.Struct(">IBI")  # its length and type, its flags, and its stream
_DATA = 0
# The driver's own headers are fixed and it trusts the server's, so checks only cost CPU.
_CONFIG = H2Configuration(
    validate_outbound_headers=False,
    normalize_outbound_headers=False,
    validate_inbound_headers=False,
    normalize_inbound_headers=False,
)


class GrpcConnection(Connection, asyncio.Protocol):
    """One client's HTTP/2 connection."""

    _transport: asyncio.Transport

    def __init__(self) -> None:
        self._h2 = H2Connection(_CONFIG)
        self._receivers: dict[int, Receive] = {}
        self._unread, self._partial = b"", dict[int, bytes]()  # of a frame, and of each message

    @classmethod
    async def to(cls, server: Address) -> Self:
        loop = asyncio.get_running_loop()
        return (await loop.create_connection(cls, server.host, server.port))[1]

    def begin(self, method: str, request: bytes, token: str, receive: Receive) -> None:
        def receive_once(response: bytes | None) -> None:
            self._receivers.pop(stream, None)
            receive(response)

        stream = self.open(method, request, token, receive_once, is_last=True)

    def open(
        self, method: str, request: bytes, token: str, receive: Receive, *, is_last: bool = False
    ) -> int:
        """Begin a call with its first message, and give its stream."""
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
        self._h2.send_data(stream, prefixed(request), end_stream=is_last)
        self._flush()
        return stream

    def send(self, stream: int, message: bytes) -> None:
        data = prefixed(message)
        self._transport.write(_FRAME.pack(len(data) << 8 | _DATA, 0, stream) + data)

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
        data = self._unread + data
        while len(data) >= _FRAME.size:
            about, flags, stream = _FRAME.unpack_from(data)
            if (end := _FRAME.size + (about >> 8)) > len(data):
                break
            if about & 255 != _DATA or flags:
                self._take_frame(data[:end])
            else:
                self._take_data(stream, data[_FRAME.size : end])
            data = data[end:]
        self._unread = data

    def _take_frame(self, frame: bytes) -> None:
        for event in self._h2.receive_data(frame):
            if isinstance(event, events.DataReceived):
                self._take_data(event.stream_id, event.data)
            elif isinstance(event, events.ResponseReceived | events.TrailersReceived):
                if (message := dict(event.headers).get(b"grpc-message")) is not None:
                    self.cause = unquote(message)
            elif isinstance(event, events.StreamEnded | events.StreamReset):
                self._receivers.pop(event.stream_id, lambda _: None)(None)
        self._flush()

    def _take_data(self, stream: int, data: bytes) -> None:
        if receive := self._receivers.get(stream):
            self._partial[stream] = deliver(self._partial.get(stream, b"") + data, receive)

    def _flush(self) -> None:
        if data := self._h2.data_to_send():
            self._transport.write(data)
