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
from kifu_service.server.access import Caller, access_of, digest_of_caller
from kifu_service.server.api.calls import Calls, parse
from kifu_service.server.commands import acting
from kifu_service.server.errors import ApiError, steps_lost
from kifu_service.server.live.actor import Job
from kifu_service.server.live.subscription import Subscription
from kifu_service.server.loaded_game import LoadedGame, StepHead
from kifu_service.server.responses import StreamForm

_Reply = api.PlayResponse.Reply


class Streams:
    """Opens streams within the limits, and passes a Play stream's commands to its game."""

    def __init__(self, calls: Calls) -> None:
        self._calls, self._registry = calls, calls.registry
        self._open: Counter[str | bytes | None] = Counter()

    async def watch(self, request: api.WatchRequest, caller: Caller, context: Any) -> None:
        with self._counted(request, caller):
            subscription = await self._subscribe(request, caller)
            try:
                await subscription.run(context.write)
            finally:
                subscription.actor.subscriptions.discard(subscription)

    async def play(self, _: None, caller: Caller, context: Any) -> None:
        with self._counted(None, caller):
            try:
                first = await asyncio.wait_for(context.read(), self._registry.limits.stall_seconds)
            except TimeoutError:
                first = EOF
        request = api.PlayRequest() if first is EOF else parse(api.PlayRequest, first)
        if not request.HasField("watch"):
            raise ApiError(
                "INVALID", "The first message of Play is a `watch`, which names the game."
            )
        with self._counted(request.watch, caller):
            subscription = await self._subscribe(request.watch, caller)
            subscription.takes_commands = True
            reader = asyncio.create_task(self._read_commands(subscription, caller, context))
            try:
                await subscription.run(context.write)
            finally:
                subscription.actor.subscriptions.discard(subscription)
                reader.cancel()

    async def _subscribe(self, request: api.WatchRequest, caller: Caller) -> Subscription:
        form, actor = StreamForm.of(request), self._registry.actor(request.game_id)
        digest = digest_of_caller(actor.game_id, caller)
        subscription = Subscription(actor, digest, request.from_step, form, caller.address)

        def admit(game: LoadedGame) -> int:
            viewer = access_of(game, caller).viewer
            if request.after_head and request.from_step:
                last = request.from_step - 1
                if game.head(last).head != request.after_head:
                    raise steps_lost(game.id, last)
            if request.from_step > game.length:
                message = f"There is no step {request.from_step}: the last is {game.length - 1}."
                raise ApiError("NO_SUCH_STEP", message)
            return viewer

        # It is added first, so that it hears of a token that is replaced meanwhile.
        actor.subscriptions.add(subscription)
        try:
            subscription.viewer = await actor.query(admit, caller.request)
        except BaseException:
            actor.subscriptions.discard(subscription)
            raise
        return subscription

    async def _read_commands(
        self, subscription: Subscription, caller: Caller, context: Any
    ) -> None:
        try:
            while (received := await context.read()) is not EOF:
                request = parse(api.PlayRequest, received)
                if request.HasField("watch"):
                    raise ApiError("INVALID", "Only the first message of Play is a `watch`.")
                await subscription.expect_reply()
                game_id, digest = subscription.actor.game_id, subscription.digest
                confirmed = await self._registry.confirm(game_id, digest, request.command)
                if self._registry.closing:
                    return
                number = self._calls.next_request()
                done = partial(self._reply, subscription, request.command, number)
                act = partial(self._act, subscription, request.command, confirmed)
                subscription.actor.submit(Job(act, done, number, subscription.digest))
        except ApiError as error:
            subscription.end(error)
        finally:
            subscription.no_more_commands()

    def _act(
        self, subscription: Subscription, command: Command, confirmed: acting.Signed | None
    ) -> StepHead:
        self._calls.commands.admit(subscription.digest or subscription)
        return self._registry.app.act(
            subscription.actor.game_id, subscription.digest, command, confirmed
        )

    def _reply(
        self, subscription: Subscription, command: Command, request: int, result: Any
    ) -> None:
        key, actor = command.idempotency_key[: acting.MAX_KEY], subscription.actor
        if isinstance(result, ApiError):
            self._calls.note_refusal(result, "Play", actor.game_id, request)
            refusal = api.PlayResponse.Refusal(
                code=result.code, reason=result.reason, message=result.message, clause=result.clause
            )
            reply = _Reply(idempotency_key=key, refusal=refusal)
        else:
            reply = _Reply(
                idempotency_key=key, receipt=self._registry.keyring.receipt(actor.game_id, *result)
            )
        subscription.reply(reply.SerializeToString())

    @contextmanager
    def _counted(self, request: api.WatchRequest | None, caller: Caller) -> Iterator[None]:
        limits = self._registry.limits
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
