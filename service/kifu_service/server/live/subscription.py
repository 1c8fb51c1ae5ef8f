"""One stream's place in a game. It queues no steps, so a slow reader costs no memory."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Container, Sequence
from itertools import islice

from kifu_domain.kit import SPECTATOR
from kifu_replays.codec.wire import nested
from kifu_service.server.errors import ApiError
from kifu_service.server.live.actor import GameActor
from kifu_service.server.live.loaded_game import LoadedGame
from kifu_service.server.views import update_message, view_message
from kifu_service.storage.events import Entry

_PAGE = 200
_UNANSWERED = 64  # commands of one stream, before it is no longer read
# The fields that WatchResponse and PlayResponse share, and PlayResponse.replies.
_UPDATES, _STEPS, _VIEW, _REPLIES, _CAUGHT_UP = 1, 2, 3, 5, b"\x20\x01"


class Subscription:
    def __init__(self, room: GameActor, digest: bytes, start: int, as_record: bool) -> None:
        self.room, self.digest, self.viewer = room, digest, SPECTATOR
        self.takes_commands = False
        self._next, self._as_record = start, as_record
        self._owed = 0  # how many steps must be sent without waiting for more
        self._replies: list[bytes] = []
        self._unanswered = 0
        self._news, self._has_room = asyncio.Event(), asyncio.Event()
        self._ending: ApiError | None = None
        self._writing_since = 0.0
        self._task = asyncio.current_task()

    def hear(self, match: LoadedGame, concerned: Container[int] | None) -> None:
        """More steps are stored. Only the seats concerned need them at once, or with None, all."""
        if self.digest and self.digest not in match.holders:
            self.end(ApiError("BAD_TOKEN", "This seat's token has been replaced."))
        if concerned is None or self.viewer in concerned:
            self._hurry()
        else:
            self.room.hall.courier.later(self._hurry)

    def _hurry(self) -> None:
        self._owed = self.room.length
        self._news.set()

    def end(self, denial: ApiError) -> None:
        self._ending = self._ending or denial
        self._news.set()

    async def expect_reply(self) -> None:
        while self._unanswered >= _UNANSWERED:
            self._has_room.clear()
            await self._has_room.wait()
        self._unanswered += 1

    def reply(self, encoded: bytes) -> None:
        self._replies.append(nested(_REPLIES, encoded))
        self._news.set()

    def no_more_commands(self) -> None:
        self.takes_commands = False
        self._news.set()

    def cut_off_if_stalled(self, since: float) -> None:
        if 0 < self._writing_since < since and self._task:
            self._writing_since = 0
            message = "The stream was not read. Resume from the step after the last that you got."
            self._ending = ApiError("STALLED", message)
            self._task.cancel()

    async def run(self, write: Callable[[bytes], Awaitable[None]]) -> None:
        """Write until the game is over and all is answered, or raise why the stream ends."""
        room, is_first = self.room, True
        while True:
            self._news.clear()
            if self._ending and not (self._replies and self._ending.reason == "SHUTTING_DOWN"):
                raise self._ending
            if is_first or self._replies or self._next < self._owed:
                await self._send(write, await self._next_message())
                is_first = False
            elif room.over and not (self.takes_commands or self._unanswered):
                return
            else:
                await self._news.wait()

    async def _send(self, write: Callable[[bytes], Awaitable[None]], message: bytes) -> None:
        if self._ending and self._ending.reason == "BAD_TOKEN":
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
        room = self.room
        behind = room.length - self._next
        if behind <= len(room.recent):
            entries = list(islice(room.recent, len(room.recent) - behind, None))
        else:
            events = await room.hall.in_thread(
                room.hall.games.read, room.game_id, self._next, min(behind, _PAGE)
            )
            entries = [event.written for event in events]
        if self._as_record:
            message = b"".join([nested(_STEPS, each.link.encode(self.viewer)) for each in entries])
            self._next += len(entries)
        elif match := room.settled:
            message, self._next = self._tell(match, entries)
        else:
            message, self._next = await room.ask(lambda match: self._tell(match, entries))
        if self._next < room.length:
            self._owed = room.length
            return message
        room.hall.courier.cancel(self._hurry)
        replies, self._replies = self._replies, []
        if replies:
            self._unanswered -= len(replies)
            self._has_room.set()
        return message + _CAUGHT_UP + b"".join(replies)

    def _tell(self, match: LoadedGame, entries: Sequence[Entry]) -> tuple[bytes, int]:
        """Steps as facts, with the view if they are the last ones, and the step to send next."""
        sight, after = match.table.seen_by(self.viewer), self._next + len(entries)
        told = [update_message(entry, sight).SerializeToString() for entry in entries]
        message = b"".join([nested(_UPDATES, update) for update in told])
        if after == match.length:
            message += nested(_VIEW, view_message(match, self.viewer).SerializeToString())
        return message, after
