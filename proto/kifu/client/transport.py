"""Calls and streams that are tried again while a server is away.

The client is written once, as coroutines. `BlockingTransport` waits inside them instead of
suspending them, so `blocking.py` can run them with no event loop.
"""

import asyncio
import random
import time
from collections.abc import AsyncGenerator, Callable
from contextlib import suppress
from functools import partial
from queue import SimpleQueue
from typing import Any

import grpc
from google.rpc import error_details_pb2, status_pb2

from kifu.addresses import GAME_HEADER, Address, game_id_of
from kifu.client.channels import open_channel
from kifu.client.tls import diagnose
from kifu.errors import KifuError, Refused, Unavailable
from kifu.home import is_game_id
from kifu.v1.service_pb2_grpc import KifuServiceStub

_CALL_SECONDS = 30.0
# A server that has never answered is more likely absent than restarting.
_FIRST_CONTACT_SECONDS = 1.0
_TRANSIENT_CODES = ("UNAVAILABLE", "DEADLINE_EXCEEDED", "CANCELLED")
_TRANSIENT_REASONS = ("TOO_FAST", "STALLED")


def error_of(error: Any, server: Address) -> KifuError:
    """What a `grpc.RpcError` says."""
    code, message, reason, clause = error.code().name, error.details(), "", ""
    for key, value in error.trailing_metadata() or ():
        if key == "grpc-status-details-bin":
            status, info = status_pb2.Status.FromString(value), error_details_pb2.ErrorInfo()
            if any(detail.Unpack(info) for detail in status.details):
                message, reason, clause = status.message, info.reason, info.metadata["clause"]
    if not reason and (code in _TRANSIENT_CODES or code in ("UNKNOWN", "INTERNAL")):
        return Unavailable(f"No kifu server answers at {server.target}.", "UNREACHABLE", code=code)
    return refusal_of(message, reason, clause, code)


def refusal_of(message: str, reason: str, clause: str, code: str) -> KifuError:
    """What the server answered: `Unavailable` if it is worth asking again, or else `Refused`."""
    transient = code in _TRANSIENT_CODES or reason in _TRANSIENT_REASONS
    return (Unavailable if transient else Refused)(message, reason, clause, code)


class TwoWayCall:
    """A call of `grpc.aio` that streams both ways. Only reading tells of its failure."""

    def __init__(self, transport: "Transport", method: Any, metadata: Any) -> None:
        self._transport, self._call = transport, method(metadata=metadata)

    async def write(self, request: Any) -> None:
        with suppress(grpc.RpcError, asyncio.InvalidStateError):
            await self._call.write(request)

    async def read(self) -> Any:
        """The next response, or None at the end."""
        return await self._transport._read(self._call)

    def cancel(self) -> None:
        self._call.cancel()


class _BlockingTwoWayCall(TwoWayCall):
    """The same of plain `grpc`, which takes the requests from a queue in a thread of its own."""

    def __init__(self, transport: "Transport", method: Any, metadata: Any) -> None:
        self._requests: SimpleQueue[Any] = SimpleQueue()
        super().__init__(transport, partial(method, iter(self._requests.get, None)), metadata)

    async def write(self, request: Any) -> None:
        self._requests.put(request)

    def cancel(self) -> None:
        super().cancel()
        self._requests.put(None)


class Transport:
    """A channel of `grpc.aio`, opened when it is first needed."""

    def __init__(self, server: Address, patience: float) -> None:
        self.server, self.patience = server, patience
        self._channel: Any = None
        self._stub: Any = None
        self._has_answered = False

    async def call(self, method: str, request: Any, token: str = "") -> Any:
        retries = Retries(self)
        while True:
            try:
                rpc = await self._method(method)
                sent = rpc(request, metadata=_metadata(request, token), timeout=_CALL_SECONDS)
                response = await self._result(sent)
            except (grpc.RpcError, Unavailable) as error:
                await retries.wait(error)
            else:
                self._has_answered = True
                return response

    async def stream(self, method: str, request: Any, token: str = "") -> AsyncGenerator[Any, None]:
        """Stream a call's responses, with no retry: the caller knows how to resume."""
        call = (await self._method(method))(request, metadata=_metadata(request, token))
        try:
            while (response := await self._read(call)) is not None:
                yield response
        finally:
            call.cancel()

    async def two_way(self, method: str, about: Any, token: str) -> TwoWayCall:
        """Begin a call that streams both ways. `about` is a request that names its game."""
        return self._two_way(self, await self._method(method), _metadata(about, token))

    async def close(self) -> None:
        channel, self._channel = self._channel, None
        if channel is not None:
            await self._result(channel.close())

    async def _method(self, name: str) -> Any:
        if self._channel is None:
            self._channel = open_channel(self._api, self.server)
            self._stub = KifuServiceStub(self._channel)
        return getattr(self._stub, name)

    async def _read(self, call: Any) -> Any:
        response = await self._next(call)
        self._has_answered = True
        return response

    _api: Any = grpc.aio
    _two_way = TwoWayCall

    async def _result(self, sent: Any) -> Any:
        return await sent

    async def _next(self, call: Any) -> Any:
        response = await call.read()
        return None if response is grpc.aio.EOF else response

    async def blocking(self, function: Callable[..., Any], *arguments: Any) -> Any:
        return await asyncio.to_thread(function, *arguments)

    async def sleep(self, seconds: float) -> None:
        await asyncio.sleep(seconds)


class BlockingTransport(Transport):
    """A channel of plain `grpc`, whose calls block."""

    _api = grpc
    _two_way = _BlockingTwoWayCall

    async def _result(self, sent: Any) -> Any:
        return sent

    async def _next(self, call: Any) -> Any:
        return next(call, None)

    async def blocking(self, function: Callable[..., Any], *arguments: Any) -> Any:
        return function(*arguments)

    async def sleep(self, seconds: float) -> None:
        time.sleep(seconds)


class Retries:
    """Exponential back-off between tries, until the transport's patience runs out."""

    def __init__(self, transport: Transport) -> None:
        self._transport = transport
        self.reset()

    def reset(self) -> None:
        self._since, self._pause = 0.0, 0.05

    async def wait(self, failure: Exception) -> None:
        """Return when it is time to try again, or raise the failure as a `KifuError`."""
        transport = self._transport
        error = failure if isinstance(failure, KifuError) else error_of(failure, transport.server)
        transport._has_answered |= error.reason != "UNREACHABLE"
        limit = transport.patience
        if not transport._has_answered:
            limit = min(limit, _FIRST_CONTACT_SECONDS)
        self._since = self._since or time.monotonic()
        if not isinstance(error, Unavailable) or time.monotonic() - self._since >= limit:
            if isinstance(failure, grpc.RpcError) and error.reason == "UNREACHABLE":
                error = await transport.blocking(diagnose, transport.server) or error
            raise error from None
        await transport.sleep(self._pause * random.uniform(0.5, 1.5))
        self._pause = min(1.0, self._pause * 2)


def game_of(request: Any) -> str:
    """The id of the game that a request is about, or that it makes. Nothing if there is none."""
    if host_token := getattr(request, "host_token", ""):
        return game_id_of(host_token)
    game_id = getattr(request, "game_id", "")
    return game_id if is_game_id(game_id) else ""


def _metadata(request: Any, token: str) -> tuple[tuple[str, str], ...]:
    if not (token.isascii() and token.isprintable()):
        raise Refused("A token is made of printable ASCII characters.", "INVALID")
    headers = {"authorization": f"Bearer {token}" if token else "", GAME_HEADER: game_of(request)}
    return tuple((name, value) for name, value in headers.items() if value)
