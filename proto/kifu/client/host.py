"""Changing a table before play, as its host."""

import secrets
from typing import Any

from kifu.client.transport import Transport
from kifu.v1 import service_pb2 as api
from kifu.v1.record_pb2 import Receipt


class AsyncHost:
    """The maker of a table. `AsyncClient.host` gives one."""

    def __init__(self, transport: Transport, game_id: str, token: str) -> None:
        self._transport, self.game_id, self.token = transport, game_id, token

    async def remove(self, seat: int) -> str:
        """Free a seat, until the first share of the seed is shown. Return its new invitation."""
        return (await self._manage(remove={"seat": seat})).invitation

    async def seat_bot(self, seat: int, bot: str) -> Receipt:
        """Give a free seat to one of the server's bots."""
        return (await self._manage(seat_bot={"seat": seat, "bot": bot})).receipt

    async def cancel(self, reason: str = "") -> Receipt:
        """End a table that has not started. The record says whether any share had been shown."""
        return (await self._manage(cancel={"reason": reason})).receipt

    async def _manage(self, **change: Any) -> api.ManageTableResponse:
        key = secrets.token_urlsafe(9)
        request = api.ManageTableRequest(game_id=self.game_id, idempotency_key=key, **change)
        response: api.ManageTableResponse = await self._transport.call(
            "ManageTable", request, self.token
        )
        return response
