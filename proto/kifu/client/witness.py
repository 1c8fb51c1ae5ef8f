"""Reading one game, as a spectator or with a token."""

from collections.abc import AsyncGenerator, Callable, Iterator
from contextlib import aclosing, contextmanager
from functools import partial
from itertools import zip_longest
from typing import Any

import grpc

from kifu.audit_pages import add_page
from kifu.checks import StreamCheck
from kifu.client.transport import Retries, Transport
from kifu.errors import Refused, Tampered, Unavailable
from kifu.v1 import service_pb2 as api
from kifu.v1.analysis_pb2 import Analysis
from kifu.v1.audit_pb2 import Audit
from kifu.v1.record_pb2 import Step
from kifu.v1.view_pb2 import Update, View

AUDIT_PAGE_BYTES = 1 << 20
_AUDIT_RESTARTS = 3  # the game's end or an unsealing between two pages makes it start again


class AsyncWitness:
    """A reader of one game. With no token, that is a spectator.

    It checks each step that it follows. A false one raises `Tampered`, or if `on_tampered` is
    set, is passed to that instead, and following goes on.
    """

    def __init__(self, transport: Transport, game_id: str, token: str = "") -> None:
        self._transport, self.game_id, self.token = transport, game_id, token
        self.on_tampered: Callable[[Tampered], None] | None = None
        self._seen = (-1, b"")
        self._check = StreamCheck(game_id)

    async def view(self, step: int | None = None, viewer: int | None = None) -> View:
        """The table now, or after a past step. Another viewer needs disclosure or unsealing."""
        request = api.GetViewRequest(game_id=self.game_id, step=step, viewer=viewer)
        seen = self._seen
        view: View = (await self._transport.call("GetView", request, self.token)).view
        if step is None and self._seen == seen:  # it is the latest, even if the store lost steps
            self._seen = (view.step, view.head)
        self._saw(view.step, view.head)
        return view

    async def describe(self, *, rules: bool = True) -> str:
        """The table as text, with its cards' texts, the news and the labels that `act` takes."""
        request = api.GetViewRequest(game_id=self.game_id, text=True, rules=rules)
        text: str = (await self._transport.call("GetView", request, self.token)).text
        return text

    async def follow(
        self, from_step: int = 0, *, record: bool = False, lost: Callable[[], None] | None = None
    ) -> AsyncGenerator[api.WatchResponse, None]:
        """Batches of steps until the game is over, with none lost or repeated on a reconnection.

        They hold `updates`, and a `view` when caught up; with `record`, they hold `steps`.
        `lost` is called before each try to reconnect. A batch follows a try that succeeds.
        If the store loses steps that were given, this raises `Refused` with STEPS_LOST.
        """
        form = api.FORM_RECORD if record else api.FORM_FACTS
        request = api.WatchRequest(from_step=from_step, form=form, with_steps=not record)
        watch = partial(self._transport.stream, "Watch")
        async with aclosing(self._checked(watch, request, lost)) as batches:
            async for batch in batches:
                batch.ClearField("updates" if record else "steps")
                yield batch

    async def watch(self, from_step: int = 0) -> AsyncGenerator[Update, None]:
        """Each step as it happens, until the game is over."""
        async with aclosing(self.follow(from_step)) as batches:
            async for batch in batches:
                for update in batch.updates:
                    yield update

    async def export(self, viewer: int | None = None) -> bytes:
        """The record file, with all that this witness may see, or redacted for a viewer."""
        request = api.ExportRecordRequest(game_id=self.game_id, viewer=viewer)
        retries = Retries(self._transport)
        while True:
            try:
                pieces = self._transport.stream("ExportRecord", request, self.token)
                return b"".join([piece.data async for piece in pieces])
            except (grpc.RpcError, Unavailable) as error:
                await retries.wait(error)

    async def audit(
        self, *, seat: int | None = None, deal: int | None = None, verdict: str = ""
    ) -> Audit:
        """The whole audit, fetched page by page."""
        request = api.GetAuditRequest(
            game_id=self.game_id, seat=seat, deal=deal, verdict=verdict, page_bytes=AUDIT_PAGE_BYTES
        )
        for _ in range(_AUDIT_RESTARTS):
            try:
                return await self._audit_pages(request)
            except Refused as refusal:
                if refusal.reason != "STALE_PAGE":
                    raise
        return await self._audit_pages(request)

    async def analyze(self, *, seconds: int = 0, seed: int = 0) -> Analysis:
        """Win chances, mistakes and the cost of betrayals, once the game is over."""
        request = api.AnalyzeRequest(game_id=self.game_id, seconds=seconds, seed=seed)
        found: Analysis = (await self._transport.call("Analyze", request, self.token)).analysis
        return found

    async def _audit_pages(self, request: api.GetAuditRequest) -> Audit:
        audit, request.page_token = Audit(), ""
        while True:
            page = await self._transport.call("GetAudit", request, self.token)
            add_page(audit, page.audit)
            if not page.next_page_token:
                return audit
            request.page_token = page.next_page_token

    async def _checked(
        self,
        stream_of: Callable[[api.WatchRequest, str], AsyncGenerator[Any, None]],
        request: api.WatchRequest,
        lost: Callable[[], None] | None = None,
    ) -> AsyncGenerator[Any, None]:
        """A stream's batches, checked, and resumed after a failure.

        Earlier steps that are not checked yet come on the same stream, and are not given out.
        """
        retries, wanted = Retries(self._transport), request.from_step
        request.game_id, request.from_step = self.game_id, min(wanted, self._check.length)
        while True:
            try:
                async with aclosing(stream_of(request, self.token)) as stream:
                    async for batch in stream:
                        retries.reset()
                        first = request.from_step
                        if steps := await self._check_batch(batch, first):
                            request.from_step += len(steps)
                            request.after_head = steps[-1].head
                            self._saw(request.from_step - 1, request.after_head)
                        if first < wanted:
                            del batch.steps[: wanted - first], batch.updates[: wanted - first]
                        if request.from_step < wanted and batch.caught_up:
                            raise _no_such_step(wanted, request.from_step - 1)
                        if request.from_step > wanted or batch.caught_up:
                            yield batch
                return
            except (grpc.RpcError, Unavailable) as error:
                try:
                    await retries.wait(error)
                except Refused as refusal:
                    if refusal.reason == "STEPS_LOST":  # the caller now knows of the other history
                        self._check.restart()
                    raise
                if lost:
                    lost()

    async def _check_batch(self, batch: Any, first: int) -> list[Step]:
        """Check a batch and any steps before it. Return its steps."""
        await self._check_up_to(first)
        steps, updates = batch.steps[:], batch.updates[:]
        if updates and len(steps) != len(updates):  # as from an older server
            steps = await self._fetch(first, first + len(updates))
        for number, (step, update) in enumerate(zip_longest(steps, updates), first):
            with self._alerting():
                self._check.add(number, step, update)
        if batch.HasField("view"):
            await self._check_up_to(batch.view.step + 1)
            with self._alerting():
                self._check.expect(batch.view.step, batch.view.head)
        return list(steps)

    async def _check_up_to(self, end: int) -> None:
        first = self._check.length
        for number, step in enumerate(await self._fetch(first, end), first):
            with self._alerting():
                self._check.add(number, step)

    async def _fetch(self, first: int, end: int) -> list[Step]:
        """Steps that the server has told of, as they are recorded."""
        steps: list[Step] = []
        if first >= end:
            return steps
        request = api.WatchRequest(game_id=self.game_id, from_step=first, form=api.FORM_RECORD)
        async with aclosing(self._transport.stream("Watch", request, self.token)) as stream:
            async for batch in stream:
                steps += batch.steps
                if len(steps) >= end - first:
                    return steps[: end - first]
                if batch.caught_up:
                    break
        raise Tampered.at(first + len(steps), "was told of, but is not in the record")

    @contextmanager
    def _alerting(self) -> Iterator[None]:
        try:
            yield
        except Tampered as error:
            if self.on_tampered is None:
                raise
            self.on_tampered(error)

    def _saw(self, step: int, head: bytes) -> None:
        if step > self._seen[0]:
            self._seen = (step, head)


def _no_such_step(step: int, last: int) -> Refused:
    message = f"There is no step {step}: the last is {last}."
    return Refused(message, "NO_SUCH_STEP", code="OUT_OF_RANGE")
