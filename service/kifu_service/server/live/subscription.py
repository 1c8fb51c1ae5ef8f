"""One stream's place in a game. It queues no steps, so a slow reader costs no memory."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Sequence
from itertools import islice

from kifu_domain.kit import SPECTATOR
from kifu_replays.codec import server_messages
from kifu_service.server import history
from kifu_service.server.access import bad_token, is_arbiter
from kifu_service.server.errors import ApiError, GameStopped
from kifu_service.server.live.actor import GameActor
from kifu_service.server.loaded_game import LoadedGame
from kifu_service.server.responses import (
    StreamForm,
    steps_response,
    updates_response,
    view_response,
)
from kifu_service.storage.events import ChainedEvent

_PAGE = 200
_WORKER_PAGE = 500  # a stream that is further behind than this gets its steps from a worker
_UNANSWERED = 64  # commands of one stream, before it is no longer read


class Subscription:
    """A Watch or Play stream: the next step that it needs, and the replies that wait for it."""

    def __init__(
        self, actor: GameActor, digest: bytes, start: int, form: StreamForm, address: str
    ) -> None:
        self.actor, self.digest, self.viewer = actor, digest, SPECTATOR
        self.takes_commands = False
        self._next, self._form, self._address = start, form, address
        self._batcher = actor.registry.long_batcher if form.can_lag else actor.registry.batcher
        self._is_asked = True  # whether its viewer may have more to do than in its last view
        self._owed = 0  # how many steps must be sent without waiting for more
        self._replies: list[bytes] = []
        self._unanswered = 0
        self._wake, self._has_room = asyncio.Event(), asyncio.Event()
        self._ending: ApiError | None = None
        self._writing_since = 0.0
        self._task = asyncio.current_task()

    def notify(self, game: LoadedGame, *, is_asked: bool, can_wait: bool) -> None:
        """More steps are stored. Those that do not concern the viewer can wait for others."""
        if self.digest and self.digest not in game.holders:
            self.end(bad_token(game, self.digest, "This seat's token has been replaced."))
        self._is_asked |= is_asked
        if can_wait:
            self._batcher.later(self._send_now)
        else:
            self._send_now()

    def _send_now(self) -> None:
        self._owed = self.actor.length
        self._wake.set()

    def end(self, error: ApiError) -> None:
        self._ending = self._ending or error
        self._wake.set()

    async def expect_reply(self) -> None:
        while self._unanswered >= _UNANSWERED:
            self._has_room.clear()
            await self._has_room.wait()
        self._unanswered += 1

    def reply(self, encoded: bytes) -> None:
        self._replies.append(encoded)
        self._wake.set()

    def no_more_commands(self) -> None:
        self.takes_commands = False
        self._wake.set()

    def cut_off_if_stalled(self, since: float) -> None:
        if 0 < self._writing_since < since and self._task:
            self._writing_since = 0
            message = "The stream was not read. Resume from the step after the last that you got."
            self._ending = ApiError("STALLED", message)
            self._task.cancel()

    async def run(self, write: Callable[[bytes], Awaitable[None]]) -> None:
        """Write until the game is over and all is answered, or raise why the stream ends."""
        actor, is_first = self.actor, True
        while True:
            self._wake.clear()
            if self._ending and not (self._replies and self._ending.reason == "SHUTTING_DOWN"):
                raise self._ending
            if is_first or self._replies or self._next < self._owed:
                await self._send(write, await self._next_message())
                is_first = False
            elif actor.over and not (self.takes_commands or self._unanswered):
                return
            elif (game := actor.settled) and game.stop and not (actor.over or self._unanswered):
                raise GameStopped(game.stop)
            else:
                await self._wake.wait()

    async def _send(self, write: Callable[[bytes], Awaitable[None]], message: bytes) -> None:
        if self._ending and self._ending.reason in ("BAD_TOKEN", "STEPS_LOST"):
            raise self._ending
        self._writing_since = time.monotonic()
        try:
            await write(message)
        except asyncio.CancelledError:
            if self._ending and self._ending.reason == "STALLED":
                raise self._ending from None
            raise
        self._writing_since = 0

    async def _next_message(self) -> bytes:
        actor = self.actor
        behind = actor.length - self._next
        if behind > _WORKER_PAGE:
            return await self._old_steps()
        if behind <= len(actor.recent):
            events = list(islice(actor.recent, len(actor.recent) - behind, None))
        else:
            page = (actor.game_id, self._next, min(behind, _PAGE))
            events = await actor.registry.in_thread(actor.registry.app.read, *page)
            if not events:  # the store has lost them
                actor.mark_stale()
        if not (self._form.updates or (self._form.views and self._is_asked)):
            message = steps_response(events, self.viewer)
            self._next += len(events)
        elif game := actor.settled:
            message, self._next = self._updates(game, events)
        else:
            message, self._next = await actor.query(lambda game: self._updates(game, events))
        if self._next < actor.length:
            self._owed = actor.length
            return message
        self._batcher.cancel(self._send_now)
        replies, self._replies = self._replies, []
        if replies:
            self._unanswered -= len(replies)
            self._has_room.set()
        return server_messages.caught_up(message, replies)

    async def _old_steps(self) -> bytes:
        actor, steps = self.actor, range(self._next, self._next + _WORKER_PAGE)
        game = await actor.query(lambda game: game.table.rules.name)
        arbiter = await actor.query(lambda game: is_arbiter(game, self.digest))
        job = (actor.game_id, steps, actor.length - 1, self.viewer, arbiter, self._form)
        pool = actor.registry.workers.history
        message = await pool.run(self._address, game, history.past_steps, *job)
        self._next, self._owed = steps.stop, actor.length
        return message

    def _updates(self, game: LoadedGame, events: Sequence[ChainedEvent]) -> tuple[bytes, int]:
        """Steps, with the view if they are the last ones, and the step to send next."""
        form, after = self._form, self._next + len(events)
        message = steps_response(events, self.viewer) if form.steps else b""
        if form.updates:
            sight, arbiter = game.table.seen_by(self.viewer), is_arbiter(game, self.digest)
            message += updates_response(events, sight, arbiter, drawn=form.drawn)
        if after == game.length:
            message += view_response(game, self.viewer, drawn=form.drawn)
            self._is_asked = False
        return message, after
