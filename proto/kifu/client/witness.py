"""Reading one game, as a spectator or with a token."""

from collections.abc import AsyncGenerator, Callable
from contextlib import aclosing

import grpc

from kifu.audit_pages import add_page
from kifu.client.transport import Retries, Transport
from kifu.errors import Refused, Unavailable
from kifu.v1 import service_pb2 as api
from kifu.v1.audit_pb2 import Audit
from kifu.v1.view_pb2 import Update, View

AUDIT_PAGE_BYTES = 1 << 20
_AUDIT_RESTARTS = 3  # the game's end or an unsealing between two pages makes it start again


class AsyncWitness:
    """A reader of one game. With no token, that is a spectator."""

    def __init__(self, transport: Transport, game_id: str, token: str = "") -> None:
        self._transport, self.game_id, self.token = transport, game_id, token
        self._seen = (-1, b"")

    async def view(self, step: int | None = None, viewer: int | None = None) -> View:
        """The table now, or after a past step. Another viewer needs disclosure or unsealing."""
        request = api.GetViewRequest(game_id=self.game_id, step=step, viewer=viewer)
        seen = self._seen
        view: View = (await self._transport.call("GetView", request, self.token)).view
        if step is None and self._seen == seen:  # it is the latest, even if the store lost steps
            self._seen = (view.step, view.head)
        self._saw(view.step, view.head)
        return view

    async def follow(
        self, from_step: int = 0, *, record: bool = False, lost: Callable[[], None] | None = None
    ) -> AsyncGenerator[api.WatchResponse, None]:
        """Batches of steps until the game is over, with none lost or repeated on a reconnection.

        They hold `updates`, and a `view` when caught up; with `record`, they hold `steps`.
        `lost` is called before each try to reconnect. A batch follows a try that succeeds.
        If the store loses steps that were given, this raises `Refused` with STEPS_LOST.
        """
        form = api.FORM_RECORD if record else api.FORM_FACTS
        retries, head = Retries(self._transport), b""
        while True:
            request = api.WatchRequest(
                game_id=self.game_id, from_step=from_step, form=form, after_head=head
            )
            try:
                async with aclosing(self._transport.stream("Watch", request, self.token)) as stream:
                    async for batch in stream:
                        retries.reset()
                        if steps := batch.steps or batch.updates:
                            from_step, head = from_step + len(steps), steps[-1].head
                            self._saw(from_step - 1, head)
                        yield batch
                return
            except (grpc.RpcError, Unavailable) as error:
                await retries.wait(error)
                if lost:
                    lost()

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

    async def _audit_pages(self, request: api.GetAuditRequest) -> Audit:
        audit, request.page_token = Audit(), ""
        while True:
            page = await self._transport.call("GetAudit", request, self.token)
            add_page(audit, page.audit)
            if not page.next_page_token:
                return audit
            request.page_token = page.next_page_token

    def _saw(self, step: int, head: bytes) -> None:
        if step > self._seen[0]:
            self._seen = (step, head)
