"""The connection to a live game."""

import asyncio
from collections.abc import Callable
from contextlib import aclosing, suppress
from math import ceil
from typing import Self

from kifu import AsyncSeat, Refused
from kifu.client.witness import AsyncWitness
from kifu.errors import KifuError, Tampered
from kifu.v1.service_pb2 import WatchResponse
from kifu_domain.engine.clocks import Clocks
from kifu_domain.kit import PHASE, SPECTATOR, WAITING, Datum, Sight
from kifu_domain.kit.common import BOTS
from kifu_replays.codec import Codec
from kifu_replays.record import Record, RecordError
from kifu_replays.record.chain import now_ms
from kifu_replays.replay import Replay
from kifu_replays.verify.live import LiveCheck

# A stream ends with its game, and talk, disputes and rulings can still follow.
_POLL_SECONDS = 3.0


class GameConnection:
    """A live game as one caller sees it: a replay that grows, and the state of the connection.

    `run` folds steps into `replay`, and calls `on_change` whenever anything here changes.
    """

    def __init__(
        self, witness: AsyncWitness, replay: Replay, tampered: Tampered | None = None
    ) -> None:
        self.witness, self.replay = witness, replay
        self.table: Sight = replay.at(len(replay) - 1)  # a copy, which later steps leave alone
        self.disclosed: Replay | None = None  # all that the finished game opens to this witness
        self.is_lost = self.has_left = False
        self.failure = ""  # why it has stopped following for good
        self.on_change: Callable[[], None] = lambda: None
        self._skew_ms = 0  # how far the server's clock is ahead of this machine's
        self.clocks = Clocks.of(self.table.setup)
        self._changed, self._poll_now = asyncio.Event(), asyncio.Event()
        self._run_clocks(0)
        self.tampered = tampered  # the first false step that the server sent, for good
        witness.on_tampered, self._check = self._alert, LiveCheck(replay)
        self._check_rules()

    @classmethod
    async def open(cls, witness: AsyncWitness) -> Self:
        """Fetch the game so far."""
        viewer = max(SPECTATOR, witness.number) if isinstance(witness, AsyncSeat) else SPECTATOR
        steps: list[bytes] = []
        alerts: list[Tampered] = []
        witness.on_tampered = alerts.append
        async with aclosing(witness.follow(record=True)) as batches:
            async for batch in batches:
                steps += [step.SerializeToString() for step in batch.steps]
                if batch.caught_up:
                    break
        return cls(witness, Replay(witness.game_id, steps, viewer), next(iter(alerts), None))

    async def run(self) -> None:
        """Follow until cancelled, or until the server refuses, as it does a replaced token."""
        try:
            while True:
                await self.follow()
                await self._disclose()
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._poll_now.wait(), _POLL_SECONDS)
                self._poll_now.clear()
        except (KifuError, RecordError) as error:
            self.failure = str(error)
            self._notify()

    async def follow(self) -> None:
        """Follow until the game is over."""
        is_current = False
        batches = self.witness.follow(len(self.replay), record=True, lost=self._mark_lost)
        async with aclosing(batches):
            async for batch in batches:
                self._fold(batch, is_current and not self.is_lost)
                is_current = batch.caught_up
                if is_current and (self.is_lost or self.table.step < len(self.replay) - 1):
                    self.is_lost, self.table = False, self.replay.at(len(self.replay) - 1)
                    self._notify()
                if is_current:
                    await self._show_share()

    async def act(self, action: Datum, prompt_id: int = 0) -> None:
        """Send a seat's move or action, and return once its step has come back."""
        assert isinstance(self.witness, AsyncSeat)
        receipt = await self.witness.act(Codec.of(self.replay.rules).pack(action), prompt_id)
        self._poll_now.set()
        while self.table.step < receipt.step and not self.failure:
            self._changed.clear()
            await self._changed.wait()

    async def leave(self) -> None:
        assert isinstance(self.witness, AsyncSeat)
        await self.witness.leave()
        self.has_left = True

    async def invite(self, takeover: bool) -> str:
        assert isinstance(self.witness, AsyncSeat)
        return await self.witness.invite(takeover=takeover)

    def seconds_left(self, seat: int) -> int | None:
        """How long a seat has before the clock answers for it, if a clock is running."""
        deadline = self.clocks.deadline(seat) if self.clocks else 0
        return self._seconds_until(deadline) if deadline and not self.table[BOTS][seat] else None

    def seconds_in_bank(self, seat: int) -> int:
        """How much of a seat's time bank is left, which `seconds_left` includes."""
        if not (self.clocks and self.clocks.banks):
            return 0
        bank, left = self.clocks.banks[seat] // 1000, self.seconds_left(seat)
        return bank if left is None else min(bank, left)

    def _seconds_until(self, time_ms: int) -> int:
        now = max(now_ms() + self._skew_ms, self.replay.steps[-1].time_ms)
        return max(0, ceil((time_ms - now) / 1000))

    def _fold(self, batch: WatchResponse, is_fresh: bool) -> None:
        first = len(self.replay)
        for step in batch.steps:
            self.replay.add(step.SerializeToString())
        self._run_clocks(first)
        self._check_rules()
        if batch.steps and is_fresh:
            self._skew_ms = self.replay.steps[-1].time_ms - now_ms()

    def _check_rules(self) -> None:
        try:
            self._check.catch_up()
        except Tampered as error:
            self._alert(error)

    def _alert(self, error: Tampered) -> None:
        if self.tampered is None:
            self.tampered = error
            self._notify()

    def _run_clocks(self, first: int) -> None:
        if self.clocks:
            for added in self.replay.steps[first:]:
                self.clocks.add(added.time_ms, added.action, added.changes)

    async def _show_share(self) -> None:
        t, seat = self.table, self.witness
        is_awaited = t.value(PHASE) == "sharing" and t.viewer in t[WAITING]
        if is_awaited and isinstance(seat, AsyncSeat) and seat.ticket.share:
            await seat.show_share()

    async def _disclose(self) -> None:
        if self.disclosed is None or len(self.disclosed) < len(self.replay):
            with suppress(Refused):  # what has been followed is all that there is to show
                record = Record.decode(await self.witness.export())
                steps = record.steps[: len(self.replay)]
                self.disclosed = Replay.open(Record(record.game_id, steps, b""))
                self._notify()

    def _mark_lost(self) -> None:
        if not self.is_lost:
            self.is_lost = True
            self._notify()

    def _notify(self) -> None:
        self._changed.set()
        self.on_change()
