"""What every call goes through: who sent it, whether it may come in, and how it is refused."""

import asyncio
import itertools
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

import grpc
from eventsourcing.persistence import PersistenceError
from google.protobuf import any_pb2
from google.protobuf.message import DecodeError, Message
from google.rpc import error_details_pb2, status_pb2

from kifu.home import is_game_id
from kifu.v1.service_pb2 import CreateTableRequest
from kifu_domain.kit import Refusal
from kifu_replays.codec.size_limits import field_size
from kifu_replays.record import DamagedRecord
from kifu_service.logs import log, log_fault
from kifu_service.server.access import Caller
from kifu_service.server.errors import ApiError, server_fault, shutting_down, store_unavailable
from kifu_service.server.limits import Throttle
from kifu_service.server.live.registry import GameRegistry

M = TypeVar("M", bound=Message)

_PARSED_BYTES = 512 << 10
_MESSAGE_BYTES = 1500  # a status travels in metadata, which clients limit to 8 KiB


def parse(kind: type[M], encoded: bytes) -> M:
    """Parsing takes many times a message's size, but for a pack, which stays as bytes."""
    if len(encoded) > _PARSED_BYTES and kind is CreateTableRequest:
        pack = field_size(encoded, CreateTableRequest.CONTENT_FIELD_NUMBER)
        if len(encoded) - pack > _PARSED_BYTES:
            message = (
                f"A table and its fork have at most {_PARSED_BYTES:,} bytes, besides the pack."
            )
            raise ApiError("LIMIT", message)
    try:
        return kind.FromString(encoded)
    except DecodeError:
        raise ApiError("INVALID", f"The bytes are not a valid {kind.__name__}.") from None


class Calls:
    """Admits, counts and logs calls, and turns their errors into gRPC statuses."""

    def __init__(self, registry: GameRegistry) -> None:
        self.registry = registry
        self.next_request = itertools.count(1).__next__
        self.commands = Throttle(
            registry.limits.commands_per_second, "commands a second from a seat"
        )
        self._calls = Throttle(registry.limits.calls_per_second, "calls a second from an address")

    def sweep(self) -> None:
        self.commands.sweep()
        self._calls.sweep()

    def handler(
        self, method: str, kind: type[Message] | None, serve: Callable[..., Awaitable[Any]]
    ) -> Callable[[Any, Any], Awaitable[bytes | None]]:
        """`serve(request, caller, context)` as gRPC calls it. With no `kind`, it reads a stream.

        It gives a message, or the bytes of one that a worker has encoded.
        """
        counter = self.registry.metrics.calls.labels(method)

        async def handle(received: Any, context: Any) -> bytes | None:
            counter.inc()
            self.registry.pacer.note_call()
            number, request = self.next_request(), None
            try:
                caller = self._admit(context, number)
                request = kind and parse(kind, received)
                response = await serve(request, caller, context)
                if response is None or type(response) is bytes:
                    return response
                return bytes(response.SerializeToString())
            except (Exception, asyncio.CancelledError) as error:
                if isinstance(error, asyncio.CancelledError) or context.done():
                    raise
                game_id = getattr(request, "game_id", "")
                game_id = game_id if is_game_id(game_id) else None  # it could be a token
                refusal = _as_api_error(error, game_id, number)
            self.note_refusal(refusal, method, game_id, number)
            await _abort(context, refusal)
            return None

        return handle

    def note_refusal(self, error: ApiError, method: str, game_id: str | None, request: int) -> None:
        """Only the reason is logged: the sentence could say what a seat tried in secret."""
        self.registry.metrics.refusals.labels(error.reason).inc()
        actor = self.registry.actors.get(game_id or "")
        step = actor.length - 1 if actor and actor.length else None
        log.info(
            "refused", game=game_id, step=step, request=request, call=method, reason=error.reason
        )

    def _admit(self, context: Any, number: int) -> Caller:
        if self.registry.closing:
            raise shutting_down()
        address, token = context.peer().rpartition(":")[0], ""
        self._calls.admit(address)
        for key, value in context.invocation_metadata() or ():
            if key == "authorization":
                scheme, _, token = value.partition(" ")
                if scheme.lower() != "bearer" or not token.strip():
                    raise ApiError("BAD_TOKEN", 'A token is sent as "authorization: Bearer TOKEN".')
        return Caller(token.strip(), address, number)


def _as_api_error(error: Exception, game_id: str | None, request: int) -> ApiError:
    if isinstance(error, ApiError):
        return error
    if isinstance(error, Refusal):
        return ApiError.of(error)
    if isinstance(error, PersistenceError):
        return store_unavailable(error, game_id, None, request)
    if isinstance(error, DamagedRecord):
        return ApiError("DAMAGED_GAME", str(error))
    log_fault(error, game_id, None, request)
    return server_fault()


async def _abort(context: Any, error: ApiError) -> None:
    code = grpc.StatusCode[error.code]
    message = error.message.encode(errors="replace")[:_MESSAGE_BYTES].decode(errors="ignore")
    message += "" if len(message) == len(error.message) else " …"
    info = any_pb2.Any()
    info.Pack(
        error_details_pb2.ErrorInfo(
            reason=error.reason, domain="kifu", metadata={"clause": error.clause}
        )
    )
    status = status_pb2.Status(code=code.value[0], message=message, details=[info])
    await context.abort(code, message, (("grpc-status-details-bin", status.SerializeToString()),))
