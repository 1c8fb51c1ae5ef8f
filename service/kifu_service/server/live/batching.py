"""On a busy server, seats that are only watching hear of several moves in one message.

A message costs the server more than the move in it does. Whoever a step concerns is told at once.
"""

import asyncio
from collections.abc import Callable

_TICK_SECONDS = 0.005  # callbacks that are due so close together run together


class UpdateBatcher:
    """Runs each callback once, when the first request for it has waited so many seconds."""

    def __init__(self, seconds: float) -> None:
        self._seconds, self._loop = seconds, asyncio.get_running_loop()
        self._due: dict[Callable[[], None], float] = {}  # the soonest first
        self._timer: asyncio.TimerHandle | None = None

    def later(self, callback: Callable[[], None]) -> None:
        if callback not in self._due:
            self._due[callback] = self._loop.time() + self._seconds
            self._timer = self._timer or self._loop.call_later(self._seconds, self._run)

    def cancel(self, callback: Callable[[], None]) -> None:
        self._due.pop(callback, None)

    def _run(self) -> None:
        self._timer, now = None, self._loop.time()
        while self._due:
            callback, due = next(iter(self._due.items()))
            if due > now + _TICK_SECONDS:
                self._timer = self._loop.call_later(due - now, self._run)
                return
            del self._due[callback]
            callback()
