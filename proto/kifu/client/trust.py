"""Checking the server's signature on receipts, across rotations of its key."""

from itertools import pairwise

from kifu import proofs
from kifu.client.transport import Transport
from kifu.errors import KifuError
from kifu.v1.record_pb2 import Receipt
from kifu.v1.service_pb2 import GetServerRequest


class TrustedKeys:
    """The keys that a server's receipts may bear: the pinned one, and those that it endorsed.

    With no pin, the first key seen is trusted.
    """

    def __init__(self, transport: Transport) -> None:
        self._transport = transport
        pinned = transport.server.key
        self._keys = {bytes.fromhex(pinned)} if pinned else set()

    async def check(self, receipt: Receipt, game_id: str) -> None:
        self._keys = self._keys or {receipt.key}
        if receipt.key not in self._keys:
            await self._follow_rotations()
        if receipt.key not in self._keys:
            raise KifuError("The receipt is not signed with the server's key.", "WRONG_SERVER")
        if receipt.game_id != game_id or not proofs.receipt_is_signed(receipt):
            raise KifuError("The server's receipt is not valid.", "BAD_RECEIPT", "D-20")

    async def _follow_rotations(self) -> None:
        keys = (await self._transport.call("GetServer", GetServerRequest())).keys
        for old, new in pairwise(keys):
            endorsed = proofs.signed_by(old.key, new.endorsement, proofs.rotation_bytes(new.key))
            if endorsed and old.key in self._keys:
                self._keys.add(new.key)
