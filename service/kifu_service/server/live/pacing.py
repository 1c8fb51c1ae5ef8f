"""Sharing the event loop between the games that have work and the calls that wait to come in.

grpcio takes in one new call for every three or four passes of the loop. If each pass served every
game that is ready, a crowded server would take in a few calls a second, and those who already
have streams would keep all others out.
"""

import asyncio
from collections import deque

FEW_GAMES = 48  # so few make short passes anyway, and cost less when they go on together
_PASSES_A_CALL = 6  # after so many with no call, one more game is admitted in each


class Pacer:
    """Admits games to an `async with` block in the order in which they come.

    When many have work, it admits one in each pass of the loop while calls are coming in, and
    more and more once they have stopped.
    """

    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._waiting: deque[asyncio.Future[None]] = deque()
        self._games = 0  # that wait or are in the block
        self._passes = 0  # in which games waited, since the last call came in

    def note_call(self) -> None:
        """A call came in, so others may be waiting behind it."""
        self._passes = 0

    async def __aenter__(self) -> None:
        self._games += 1
        if self._games <= FEW_GAMES and not self._waiting:
            return
        if not self._waiting:
            self._loop.call_soon(self._admit)
        self._waiting.append(admitted := self._loop.create_future())
        try:
            await admitted
        except asyncio.CancelledError:
            self._games -= 1
            raise

    async def __aexit__(self, *_: object) -> None:
        self._games -= 1

    def _admit(self) -> None:
        for _ in range(min(1 + self._passes // _PASSES_A_CALL, len(self._waiting))):
            if not (admitted := self._waiting.popleft()).done():
                admitted.set_result(None)
        self._passes += 1
        if self._waiting:
            self._loop.call_soon(self._admit)
