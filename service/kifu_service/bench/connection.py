"""The least of gRPC over HTTP/2 that the driver needs.

On a small machine, grpcio's own client would take as much CPU as the server that it measures.
"""

import asyncio
import struct
from collections.abc import Callable
from typing import Any, Self

from kifu.addresses import Address
from kifu.errors import KifuError

_DATA, _HEADERS, _RESET, _SETTINGS, _PING, _WINDOW_UPDATE = 0, 1, 3, 4, 6, 8
_END_STREAM = _ACK = 1
_END_HEADERS = _INITIAL_WINDOW_SIZE = 4
# A connection lasts for one game, so it never uses up this window, nor the server's.
_WINDOW = 1 << 30
_FRAME, _MESSAGE = struct.Struct(">IBI"), struct.Struct(">BI")


class LoadError(KifuError):
    """The server did not do what the load needs, so there is no figure."""

    def __init__(self, message: str) -> None:
        super().__init__(message, "INTERNAL")


def _frame(kind: int, flags: int, stream: int, payload: bytes = b"") -> bytes:
    return _FRAME.pack(len(payload) << 8 | kind, flags, stream) + payload


def _data(stream: int, message: bytes, flags: int = 0) -> bytes:
    return _frame(_DATA, flags, stream, _MESSAGE.pack(0, len(message)) + message)


def _headers(stream: int, method: str, token: str) -> bytes:
    fields = {
        ":method": "POST",
        ":scheme": "http",
        ":path": f"/kifu.v1.KifuService/{method}",
        ":authority": "localhost",
        "content-type": "application/grpc",
        "te": "trailers",
    } | ({"authorization": f"Bearer {token}"} if token else {})
    literals = [f"\0{chr(len(k))}{k}{chr(len(v))}{v}" for k, v in fields.items()]
    return _frame(_HEADERS, _END_HEADERS, stream, "".join(literals).encode("ascii"))


class Connection(asyncio.Protocol):
    """One client's connection. Each call's `receive` gets its messages, and then None."""

    _transport: asyncio.Transport

    def __init__(self) -> None:
        self._unread, self._last_stream = b"", -1
        self._receivers: dict[int, Callable[[bytes | None], None]] = {}
        self._partial: dict[int, bytes] = {}

    @classmethod
    async def to(cls, server: Address) -> Self:
        loop = asyncio.get_running_loop()
        return (await loop.create_connection(cls, server.host, server.port))[1]

    def open(self, method: str, token: str, receive: Callable[[bytes | None], None]) -> int:
        """Begin a call, and give its stream."""
        self._last_stream = stream = self._last_stream + 2
        self._receivers[stream] = receive
        self._transport.write(_headers(stream, method, token))
        return stream

    def send(self, stream: int, message: bytes) -> None:
        self._transport.write(_data(stream, message))

    def end(self, stream: int) -> None:
        self._transport.write(_frame(_DATA, _END_STREAM, stream))

    async def call(self, method: str, request: Any) -> bytes:
        answer: asyncio.Future[bytes | None] = asyncio.get_running_loop().create_future()
        stream = self.open(
            method, "", lambda got: None if answer.done() else answer.set_result(got)
        )
        self._transport.write(_data(stream, request.SerializeToString(), _END_STREAM))
        if (response := await answer) is None:
            raise LoadError(f"The server did not answer {method}.")
        return response

    def close(self) -> None:
        self._receivers.clear()
        self._transport.close()

    def connection_made(self, transport: Any) -> None:
        self._transport = transport
        transport.write(
            b"PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n"
            + _frame(_SETTINGS, 0, 0, struct.pack(">HI", _INITIAL_WINDOW_SIZE, _WINDOW))
            + _frame(_WINDOW_UPDATE, 0, 0, struct.pack(">I", _WINDOW))
        )

    def connection_lost(self, exc: Exception | None) -> None:
        while self._receivers:
            self._receivers.popitem()[1](None)

    def data_received(self, data: bytes) -> None:
        data, at = self._unread + data, 0
        while len(data) - at >= _FRAME.size:
            size_and_kind, flags, stream = _FRAME.unpack_from(data, at)
            start, kind = at + _FRAME.size, size_and_kind & 255
            if (end := start + (size_and_kind >> 8)) > len(data):
                break
            at = end
            if kind == _DATA:
                self._deliver(stream, data[start:end])
            elif kind in (_SETTINGS, _PING) and not flags & _ACK:
                self._transport.write(_frame(kind, _ACK, 0, data[start:end] * (kind == _PING)))
            elif kind == _RESET or (kind == _HEADERS and flags & _END_STREAM):
                self._receivers.pop(stream, lambda _: None)(None)
        self._unread = data[at:]

    def _deliver(self, stream: int, data: bytes) -> None:
        data = self._partial.pop(stream, b"") + data
        while len(data) >= _MESSAGE.size and stream in self._receivers:
            if (end := _MESSAGE.size + _MESSAGE.unpack_from(data)[1]) > len(data):
                break
            self._receivers[stream](data[_MESSAGE.size : end])
            data = data[end:]
        if data:
            self._partial[stream] = data
