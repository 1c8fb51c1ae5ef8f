"""The API by Connect and gRPC-Web, as an adapter over the handlers that gRPC calls."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple, NoReturn

import grpc
from connectrpc.code import Code
from connectrpc.errors import ConnectError
from connectrpc.method import IdempotencyLevel, MethodInfo, StreamType
from connectrpc.request import RequestContext
from connectrpc.server import ConnectASGIApplication, Endpoint
from google.protobuf import json_format, message_factory
from google.protobuf.descriptor import ServiceDescriptor
from google.protobuf.message import Message
from google.rpc import status_pb2
from protobuf.wkt import Any as Detail

# HTTP/1.1 has no pings. An empty message keeps a quiet stream open through proxies, and lets a
# browser tell it from a dead one.
HEARTBEAT_SECONDS = 20.0

Handler = Callable[[bytes, Any], Awaitable[bytes | None]]


class _Encoded(NamedTuple):
    """A response as its handler encoded it."""

    kind: type[Message]
    data: bytes


class _BinaryCodec:
    """Protobuf's own encoding, in which the handlers take and give messages already."""

    def name(self) -> str:
        return "proto"

    def encode(self, message: _Encoded) -> bytes:
        return message.data

    def decode(self, data: bytes | bytearray, message_class: Any) -> bytes:
        return bytes(data)


class _JsonCodec:
    """Protobuf's JSON mapping."""

    def __init__(self, name: str) -> None:
        self._name = name

    def name(self) -> str:
        return self._name

    def encode(self, message: _Encoded) -> bytes:
        return json_format.MessageToJson(
            message.kind.FromString(message.data), indent=None
        ).encode()

    def decode(self, data: bytes | bytearray, message_class: Any) -> bytes:
        try:
            return bytes(json_format.Parse(bytes(data), message_class()).SerializeToString())
        except (json_format.ParseError, ValueError, RecursionError) as error:
            problem = f"The JSON is not a valid {message_class.__name__}: {str(error)[:200]}"
            raise ConnectError(Code.INVALID_ARGUMENT, problem) from None


class _Context:
    """What a handler uses of gRPC's context, for a call that came over HTTP."""

    def __init__(self, request: RequestContext[Any, Any]) -> None:
        self._request = request
        self.written: asyncio.Queue[bytes | None] = asyncio.Queue()  # None follows the last

    def peer(self) -> str:
        """As gRPC writes it, so that an address has one limit for both."""
        host, _, port = (self._request.client_address or "").rpartition(":")
        return f"ipv6:%5B{host}%5D:{port}" if ":" in host else f"ipv4:{host}:{port}"

    def invocation_metadata(self) -> list[tuple[str, str]]:
        return list(self._request.request_headers.allitems())

    def done(self) -> bool:
        return False

    async def write(self, message: bytes) -> None:
        """Wait until the message is sent, so that a reader that stalls is noticed."""
        self.written.put_nowait(message)
        await self.written.join()

    async def abort(
        self, code: grpc.StatusCode, message: str, trailers: Sequence[tuple[str, bytes]]
    ) -> NoReturn:
        status = status_pb2.Status.FromString(dict(trailers)["grpc-status-details-bin"])
        details = [Detail(type_url=each.type_url, value=each.value) for each in status.details]
        raise ConnectError(Code[code.name], message, details)


async def _unary(
    handle: Handler, kind: type[Message], data: bytes, request: RequestContext[Any, Any]
) -> _Encoded:
    return _Encoded(kind, await handle(data, _Context(request)) or b"")


async def _stream(
    handle: Handler, kind: type[Message], data: bytes, request: RequestContext[Any, Any]
) -> AsyncIterator[_Encoded]:
    context = _Context(request)
    task = asyncio.ensure_future(handle(data, context))
    task.add_done_callback(lambda _: context.written.put_nowait(None))
    try:
        while True:
            try:
                async with asyncio.timeout(HEARTBEAT_SECONDS):
                    message = await context.written.get()
            except TimeoutError:
                yield _Encoded(kind, b"")
                continue
            if message is None:
                break
            yield _Encoded(kind, message)
            context.written.task_done()
    finally:
        task.cancel()
        await asyncio.gather(task, return_exceptions=True)
    task.result()


class RpcApp(ConnectASGIApplication[None]):
    """A service's calls as an ASGI app, less those with a two-way stream, which browsers lack."""

    def __init__(
        self, service: ServiceDescriptor, handlers: Mapping[str, Any], message_bytes: int
    ) -> None:
        self._path = f"/{service.full_name}"
        endpoints: dict[str, Any] = {}
        for method in service.methods:
            if method.client_streaming:
                continue
            output, handler = (
                message_factory.GetMessageClass(method.output_type),
                handlers[method.name],
            )
            info: MethodInfo[Any, Any] = MethodInfo(
                name=method.name,
                service_name=service.full_name,
                input=message_factory.GetMessageClass(method.input_type),
                output=output,
                idempotency_level=IdempotencyLevel.UNKNOWN,  # so nothing travels in a query string
                stream_type=StreamType.SERVER_STREAM
                if method.server_streaming
                else StreamType.UNARY,
            )
            endpoints[f"{self._path}/{method.name}"] = (
                Endpoint.server_stream(info, partial(_stream, handler.unary_stream, output))
                if method.server_streaming
                else Endpoint.unary(info, partial(_unary, handler.unary_unary, output))
            )
        codecs: Any = [_BinaryCodec(), _JsonCodec("json"), _JsonCodec("json; charset=utf-8")]
        # The size of a compressed message would tell of the secrets beside a rival's words.
        super().__init__(
            service=None,
            endpoints=lambda _: endpoints,
            read_max_bytes=message_bytes,
            compressions=(),
            codecs=codecs,
        )

    @property
    def path(self) -> str:
        return self._path
