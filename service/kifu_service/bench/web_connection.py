"""A minimal Connect client for the load driver, which sends what the browser app sends."""

import asyncio
from typing import Any, Self

import httptools

from kifu.addresses import GAME_HEADER, Address
from kifu_service.bench.connection import Connection, Receive, deliver, prefixed

_HEADERS = (
    "POST /kifu.v1.KifuService/{method} HTTP/1.1\r\n"
    "Host: {host}\r\nConnection: keep-alive\r\nContent-Length: {size}\r\n"
    'sec-ch-ua-platform: "Linux"\r\nsec-ch-ua: "Chromium";v="156"\r\nsec-ch-ua-mobile: ?0\r\n'
    "User-Agent: Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko)\r\n"
    "connect-protocol-version: 1\r\nAccept: */*\r\nOrigin: http://{host}\r\n"
    "Sec-Fetch-Site: same-origin\r\nSec-Fetch-Mode: cors\r\nSec-Fetch-Dest: empty\r\n"
    "Accept-Encoding: gzip, deflate, br, zstd\r\nAccept-Language: en-US,en;q=0.9\r\n"
    f"{GAME_HEADER}: {{game_id}}\r\n{{others}}\r\n"
)
_UNARY = "content-type: application/proto\r\nconnect-timeout-ms: 15000\r\n"
_STREAM = "content-type: application/connect+proto\r\n"
_OK = 200


class _Socket(asyncio.Protocol):
    """One HTTP/1.1 connection, which carries one call at a time."""

    transport: asyncio.Transport

    def __init__(self, *, streams: bool) -> None:
        self.receive: Receive = lambda _: None
        self._streams, self._body = streams, b""
        self._parser = httptools.HttpResponseParser(self)

    def connection_made(self, transport: Any) -> None:
        self.transport = transport

    def connection_lost(self, exc: Exception | None) -> None:
        self.receive(None)

    def data_received(self, data: bytes) -> None:
        self._parser.feed_data(data)

    def on_body(self, data: bytes) -> None:
        self._body += data
        if self._streams:
            self._body = deliver(self._body, self.receive)

    def on_message_complete(self) -> None:
        body, self._body = self._body, b""
        self.receive(body if self._parser.get_status_code() == _OK and not self._streams else None)


class WebConnection(Connection):
    """One tab's two connections: one for its stream, and one for its calls."""

    def __init__(self, server: Address) -> None:
        self._host = server.target
        self._calls, self._stream = _Socket(streams=False), _Socket(streams=True)

    @classmethod
    async def to(cls, server: Address) -> Self:
        tab, loop = cls(server), asyncio.get_running_loop()
        await loop.create_connection(lambda: tab._calls, server.host, server.port)
        await loop.create_connection(lambda: tab._stream, server.host, server.port)
        return tab

    def begin(self, method: str, request: bytes, token: str, receive: Receive) -> None:
        self._post(self._calls, method, _UNARY, request, token, receive)

    def watch(self, request: bytes, token: str, receive: Receive) -> None:
        self._post(self._stream, "Watch", _STREAM, prefixed(request), token, receive)

    def close(self) -> None:
        for socket in (self._calls, self._stream):
            socket.receive = lambda _: None
            socket.transport.close()

    def _post(
        self, socket: _Socket, method: str, others: str, body: bytes, token: str, receive: Receive
    ) -> None:
        others += f"authorization: Bearer {token}\r\n" if token else ""
        head = _HEADERS.format(
            method=method, host=self._host, size=len(body), game_id=self.game_id, others=others
        )
        socket.receive = receive
        socket.transport.write(head.encode() + body)
