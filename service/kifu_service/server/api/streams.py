"""Watch and Play."""

import asyncio
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from grpc.aio import EOF

from kifu.v1 import service_pb2 as api
from kifu.v1.record_pb2 import Command
from kifu_service.server.api import commands
from kifu_service.server.api.access import Caller, access_of, digest_of_caller
from kifu_service.server.api.calls import Calls, parse
from kifu_service.server.errors import ApiError
from kifu_service.server.live.actor import Job
from kifu_service.server.live.loaded_game import LoadedGame
from kifu_service.server.live.subscription import Subscription

_Reply = api.PlayResponse.Reply


class Streams:
    def __init__(self, calls: Calls) -> None:
        self._calls, self._hall = calls, calls.hall
        self._open: Counter[str | bytes | None] = Counter()

    async def watch(self, request: api.WatchRequest, caller: Caller, context: Any) -> None:
        with self._counted(request, caller):
            feed = await self._feed(request, caller)
            try:
                await feed.run(context.write)
            finally:
                feed.room.feeds.discard(feed)

    async def play(self, _: None, caller: Caller, context: Any) -> None:
        with self._counted(None, caller):
            try:
                first = await asyncio.wait_for(context.read(), self._hall.limits.stall_seconds)
            except TimeoutError:
                first = EOF
        request = api.PlayRequest() if first is EOF else parse(api.PlayRequest, first)
        if not request.HasField("watch"):
            raise ApiError(
                "INVALID", "The first message of Play is a `watch`, which names the game."
            )
        with self._counted(request.watch, caller):
            feed = await self._feed(request.watch, caller)
            feed.takes_commands = True
            reader = asyncio.create_task(self._read_commands(feed, caller, context))
            try:
                await feed.run(context.write)
            finally:
                feed.room.feeds.discard(feed)
                reader.cancel()

    async def _feed(self, request: api.WatchRequest, caller: Caller) -> Subscription:
        if request.form not in api.Form.values():
            raise ApiError("INVALID", f"There is no form {request.form}.")
        room = self._hall.room(request.game_id)
        digest = digest_of_caller(room.game_id, caller)
        feed = Subscription(room, digest, request.from_step, request.form == api.FORM_RECORD)

        def admit(match: LoadedGame) -> int:
            viewer = access_of(match, caller).viewer
            if request.from_step > match.length:
                message = f"There is no step {request.from_step}: the last is {match.length - 1}."
                raise ApiError("NO_SUCH_STEP", message)
            return viewer

        room.feeds.add(feed)  # first, so that it hears of a token replaced meanwhile
        try:
            feed.viewer = await room.ask(admit, caller.request)
        except BaseException:
            room.feeds.discard(feed)
            raise
        return feed

    async def _read_commands(self, feed: Subscription, caller: Caller, context: Any) -> None:
        try:
            while (received := await context.read()) is not EOF:
                request = parse(api.PlayRequest, received)
                if request.HasField("watch"):
                    raise ApiError("INVALID", "Only the first message of Play is a `watch`.")
                await feed.expect_reply()
                if self._hall.closing:
                    return
                number = self._calls.next_request()
                done = partial(self._reply, feed, request.command, number)
                feed.room.submit(Job(partial(self._act, feed, request.command), done, number))
        except ApiError as denial:
            feed.end(denial)
        finally:
            feed.no_more_commands()

    def _act(self, feed: Subscription, command: Command, match: LoadedGame) -> tuple[int, bytes]:
        self._calls.commands.admit(feed.digest or feed)
        step = commands.act(match, feed.digest, command)
        return step, match.head(step)

    def _reply(self, feed: Subscription, command: Command, request: int, result: Any) -> None:
        key, room = command.idempotency_key[: commands.MAX_KEY], feed.room
        if isinstance(result, ApiError):
            self._calls.note_refusal(result, "Play", room.game_id, request)
            refusal = api.PlayResponse.Refusal(
                code=result.code, reason=result.reason, message=result.message, clause=result.clause
            )
            reply = _Reply(idempotency_key=key, refusal=refusal)
        else:
            reply = _Reply(
                idempotency_key=key, receipt=self._hall.keyring.receipt(room.game_id, *result)
            )
        feed.reply(reply.SerializeToString())

    @contextmanager
    def _counted(self, request: api.WatchRequest | None, caller: Caller) -> Iterator[None]:
        limits = self._hall.limits
        bounds: dict[str | bytes | None, tuple[int, str]] = {
            None: (limits.streams, "on this server"),
            caller.address: (limits.streams_per_address, "from one address"),
        }
        if request is not None and caller.token:
            bounds[digest_of_caller(request.game_id, caller)] = (
                limits.streams_per_seat,
                "for a seat",
            )
        for who, (limit, whose) in bounds.items():
            if self._open[who] >= limit:
                raise ApiError("LIMIT", f"The limit is {limit:,} open streams {whose}.")
        self._open.update(bounds.keys())
        try:
            yield
        finally:
            for who in bounds:
                self._open[who] -= 1
                if not self._open[who]:
                    del self._open[who]
