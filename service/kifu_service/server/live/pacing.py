"""Sharing the event loop between the games that have work and the calls that wait to come in.

grpcio takes in one new call for every three or four passes of the loop. If each pass served every
game that is ready, a crowded server would take in a few calls a second, and those who already
have streams would keep all others out.
"""

import asyncio
from collections import deque

_PASSES_A_CALL = 6  # after so many with no call, one more game is admitted in each


class Pacer:
    """Lets games go on in the order in which they asked: one in each pass of the loop while calls
    are coming in, and more and more once they have stopped."""

    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._waiting: deque[asyncio.Future[None]] = deque()
        self._passes = 0  # that admitted a game, since the last call came in
        self._admitted = 0  # in this pass

    def note_call(self) -> None:
        """A call came in, so others may be waiting behind it."""
        self._passes = 0

    async def admit(self) -> None:
        if not self._admitted:
            self._loop.call_soon(self._next_pass)
        if self._admitted < self._allowance and not self._waiting:
            self._admitted += 1
            return
        self._waiting.append(admitted := self._loop.create_future())
        await admitted

    @property
    def _allowance(self) -> int:
        return 1 + self._passes // _PASSES_A_CALL

    def _next_pass(self) -> None:
        self._passes += 1
        self._admitted = min(self._allowance, len(self._waiting))
        for _ in range(self._admitted):
            if not (admitted := self._waiting.popleft()).done():
                admitted.set_result(None)
        if self._admitted:
            self._loop.call_soon(self._next_pass)
