"""A bot in a seat of a server. It folds the seat's own stream, so it sees what the seat sees."""

import asyncio
import time
from contextlib import aclosing, suppress

from kifu import AsyncClient, AsyncSeat, Refused
from kifu.v1.record_pb2 import Step
from kifu_catalog.bots import describe_error
from kifu_domain import deals
from kifu_domain.bots import Bot
from kifu_domain.kit import PHASE, SPECTATOR, WAITING, Action, Datum, Move, Reason, Refusal, Sight
from kifu_domain.kit.common import PAUSED
from kifu_domain.prompt import prompt_of
from kifu_replays.codec import Codec
from kifu_replays.replay import Replay
from kifu_replays.verify.live import LiveCheck
from kifu_service.loop import run_together

# Refusals that only mean that another step came first.
_RACE_REASONS = ("STALE_PROMPT", "NOT_ASKED", "WRONG_PHASE")


async def first_table(client: AsyncClient, game_id: str) -> Sight:
    """A game's table after step 0, for its rules and its content."""
    async with aclosing(client.spectate(game_id).follow(record=True)) as batches:
        first = (await anext(batches)).steps[0]
    return Replay(game_id, [first.SerializeToString()], SPECTATOR).table


class BotRunner:
    """Plays one seat with a bot. While others may answer an offer, it waits `patience` seconds."""

    def __init__(self, seat: AsyncSeat, bot: Bot, patience: float = 0.0) -> None:
        self.seat, self._bot = seat, bot
        self._patience = patience if type(bot).negotiate is not Bot.negotiate else 0.0
        self._replay: Replay | None = None
        self._check: LiveCheck | None = None
        self._steps = 0  # how many had been folded when the stream last caught up
        self._changed = asyncio.Event()
        self._asked = (0, 0.0)  # a prompt's id, and when it was first seen

    @property
    def table(self) -> Sight:
        assert self._replay is not None
        return self._replay.table

    async def listen(self) -> None:
        """Fold steps as they come, until the game is over. A false one raises `Tampered`."""
        async for batch in self.seat.follow(record=True):
            for step in batch.steps:
                self._fold(step)
            if batch.caught_up and self._replay:
                self._check = self._check or LiveCheck(self._replay)
                self._check.catch_up()
                self._steps = len(self._replay)
                self._changed.set()

    async def reach(self, step: int) -> None:
        """Wait for a step, or for the end of the game: talk can follow it, but the stream stops."""
        while self._steps <= step and not (self._replay and self.table.over):
            self._changed.clear()
            await self._changed.wait()

    async def play(self) -> None:
        """Play to the end of the game."""
        await run_together(self.listen(), self._take_turns())

    async def negotiate(self) -> bool:
        """Say, offer, accept or pay one thing. Return whether the bot wanted to."""
        t = self.table
        if t.value(PHASE) != "playing" or t.value(PAUSED):
            return False
        action = self._call_bot("negotiate", t, self.seat.number)
        if action is None:
            return False
        try:
            await self._send(action, 0)
        except Refused as error:  # such as accepting an offer that has just been withdrawn
            reason = Reason.__members__.get(error.reason, Reason.ILLEGAL_MOVE)
            self._call_bot("refused", action, Refusal(error.message, error.clause, reason))
            return False
        return True

    async def move(self) -> None:
        prompt = prompt_of(self.table, self.seat.number)
        assert prompt is not None
        move, step = self._call_bot("choose", prompt), self.table.step
        try:
            await self._send(move, prompt.id)
        except Refused as refusal:
            # A deal secured meanwhile can make a listed move illegal.
            if refusal.reason not in _RACE_REASONS and (await self.seat.view()).step == step:
                raise
            await self.reach(step + 1)

    async def _take_turns(self) -> None:
        await self.reach(0)
        number = self.seat.number
        while not (t := self.table).over:
            step, wait = t.step, None
            is_asked = number in t[WAITING] and not t.value(PAUSED) and not t.resigned(number)
            if is_asked and t.value(PHASE) == "sharing":
                await self.seat.show_share()
            elif await self.negotiate() or self.table.step != step:
                continue
            elif is_asked and (wait := self._time_for_talk(t)) <= 0:
                await self.move()
                continue
            with suppress(TimeoutError):
                await asyncio.wait_for(self.reach(step + 1), wait)

    def _time_for_talk(self, t: Sight) -> float:
        """How long a bot that deals still waits, while others are asked too or owe it a reply."""
        number = self.seat.number
        if self._asked[0] != t[WAITING][number][0]:
            self._asked = (t[WAITING][number][0], time.monotonic())
        others = [seat for seat in t.seats if seat != number]
        if len(t[WAITING]) > 1 or deals.awaited_offer(t, number, others):
            return self._asked[1] + self._patience - time.monotonic()
        return 0.0

    def _call_bot(self, method: str, *arguments: object) -> Datum | None:
        try:
            chosen: Datum | None = getattr(self._bot, method)(*arguments)
        except Exception as error:
            message = f"The bot's {method} raised {describe_error(error)}."
            raise Refusal(message, reason=Reason.ILLEGAL_MOVE) from error
        return chosen

    async def _send(self, action: Datum | None, prompt_id: int) -> None:
        if not isinstance(action, Move | Action):
            raise Refusal(f"The bot gave {type(action).__name__}, which is no move or action.")
        receipt = await self.seat.act(Codec.of(self.table.rules).pack(action), prompt_id)
        await self.reach(receipt.step)

    def _fold(self, step: Step) -> None:
        if self._replay is None:
            self._replay = Replay(self.seat.game_id, [step.SerializeToString()], self.seat.number)
        else:
            self._replay.add(step.SerializeToString())
        if self._bot.listens:
            self._call_bot("hear", self._replay.steps[-1].seen_by(self.seat.number))
