"""The Play streams that `turns` reads, on which `act` sends its commands between two turns."""

from collections import deque
from collections.abc import AsyncGenerator
from contextlib import suppress

import grpc

from kifu.client.transport import Transport, TwoWayCall, error_of, refusal_of
from kifu.errors import Refused, Unavailable
from kifu.v1 import service_pb2 as api
from kifu.v1.record_pb2 import Command, Receipt

_POLL_SECONDS = 0.005  # while another thread or task waits on the stream for its reply


class _Stream:
    """One Play call, with what was read from it in search of a reply."""

    def __init__(self, call: TwoWayCall) -> None:
        self.call = call
        self.unread: deque[api.PlayResponse | Exception | None] = deque()
        self.is_broken = self.is_closed = False


class PlayStreams:
    """One seat's Play streams. Each has one reader at a time: whoever takes it from `_idle`."""

    def __init__(self, transport: Transport) -> None:
        self._transport = transport
        self._idle: list[_Stream] = []

    async def batches(
        self, watch: api.WatchRequest, token: str
    ) -> AsyncGenerator[api.PlayResponse, None]:
        """Open a stream, and give its responses. It takes commands while the caller has one."""
        stream = _Stream(await self._transport.two_way("Play", watch, token))
        is_held = True
        try:
            await stream.call.write(api.PlayRequest(watch=watch))
            while batch := stream.unread.popleft() if stream.unread else await stream.call.read():
                if isinstance(batch, Exception):
                    raise batch
                is_held = False
                self._idle.append(stream)
                yield batch
                while not (is_held := self._take(stream)):
                    await self._transport.sleep(_POLL_SECONDS)
        finally:
            stream.is_closed = True
            if is_held or self._take(stream):
                stream.call.cancel()

    async def act(self, command: Command) -> Receipt | None:
        """Send a command on an idle stream. With None, it needs a call: it may have been stored."""
        try:
            stream = self._idle.pop()
        except IndexError:
            return None
        try:
            reply = None if stream.is_broken else await self._exchange(stream, command)
        finally:
            self._idle.append(stream)
            if stream.is_closed and self._take(stream):
                stream.call.cancel()
        if reply is None or not reply.HasField("refusal"):
            return reply.receipt if reply else None
        refusal = reply.refusal
        error = refusal_of(refusal.message, refusal.reason, refusal.clause, refusal.code)
        if isinstance(error, Refused):
            raise error
        return None

    async def _exchange(self, stream: _Stream, command: Command) -> api.PlayResponse.Reply | None:
        ending: Exception | None = Unavailable("The wait for a reply was cut short.", "UNREACHABLE")
        stream.is_broken = True
        try:
            await stream.call.write(api.PlayRequest(command=command))
            while batch := await stream.call.read():
                stream.unread.append(batch)
                if batch.replies:
                    stream.is_broken = False
                    reply: api.PlayResponse.Reply = batch.replies[0]
                    return reply
            ending = None
        except grpc.RpcError as error:
            ending = error
            if (refusal := error_of(error, self._transport.server)).reason == "STEPS_LOST":
                raise refusal from None
        finally:
            if stream.is_broken:
                stream.unread.append(ending)
        return None

    def _take(self, stream: _Stream) -> bool:
        with suppress(ValueError):
            self._idle.remove(stream)
            return True
        return False
