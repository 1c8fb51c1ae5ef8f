"""How servers tell each other of new steps: NOTIFY with each commit, and a poll behind it."""

import asyncio
import secrets
from collections.abc import AsyncIterator, Sequence
from typing import Any

import psycopg
from eventsourcing.persistence import StoredEvent
from psycopg import waiting
from psycopg.abc import PQGen

from kifu_service.storage.database import EVENTS
from kifu_service.storage.postgres.pool import session_settings

_POLL_SECONDS = 1.0
_RETRY_SECONDS = 0.25
_PAYLOAD_BYTES = 7900  # NOTIFY takes less than 8,000


class _Listener(psycopg.AsyncConnection[Any]):
    """A connection whose waits end at once when they are cancelled, with no word to the server."""

    async def wait(self, gen: PQGen[Any], *_: Any, **keywords: Any) -> Any:
        return await waiting.wait_async(gen, self.pgconn.socket, **{"interval": 0.1} | keywords)


class News:
    """One server's side of a store's channel."""

    def __init__(self, parameters: dict[str, Any], schema: str, number: int, seconds: float):
        self._parameters, self._seconds = parameters, seconds
        self._settings = session_settings(schema, seconds)
        self.channel = f"kifu_{number}"
        self._sender = secrets.token_hex(8)

    def payload(self, events: Sequence[StoredEvent]) -> str:
        """The sender, then each game and its last step. With too many games, the sender alone."""
        last = {each.originator_id: each.originator_version for each in events}
        text = " ".join([self._sender, *(f"{game}:{step}" for game, step in last.items())])
        return text if len(text) <= _PAYLOAD_BYTES else self._sender

    async def follow(self) -> AsyncIterator[dict[str, int] | None]:
        while True:
            try:
                connection = await _Listener.connect(autocommit=True, **self._parameters)
                try:
                    async for news in self._listen(connection):
                        yield news
                finally:
                    await connection.close()
            except (psycopg.Error, TimeoutError):
                await asyncio.sleep(_RETRY_SECONDS)

    async def _listen(self, connection: _Listener) -> AsyncIterator[dict[str, int] | None]:
        async def run(statement: str, values: Sequence[object] = ()) -> Any:
            async with asyncio.timeout(self._seconds):
                return await connection.execute(statement, values)

        overheard: list[psycopg.Notify] = []  # in the middle of a statement
        connection.add_notify_handler(overheard.append)
        await run(*self._settings)
        await run(f"LISTEN {self.channel}")
        cursor = await run(f"SELECT COALESCE(MAX(notification_id), 0) FROM {EVENTS}")
        ((seen,),) = await cursor.fetchall()
        yield None
        loop = asyncio.get_running_loop()
        while True:
            is_behind = any(not each.payload.startswith(self._sender) for each in overheard)
            overheard.clear()
            until = loop.time() + (0 if is_behind else _POLL_SECONDS)
            while loop.time() < until and (news := await self._next_notices(connection, until)):
                yield news
            cursor = await run(
                "SELECT originator_id, MAX(originator_version), MAX(notification_id)"
                f" FROM {EVENTS} WHERE notification_id > %s GROUP BY 1",
                [seen],
            )
            if rows := await cursor.fetchall():
                seen = max(row[2] for row in rows)
                yield {game_id: step for game_id, step, _ in rows}

    async def _next_notices(self, connection: _Listener, until: float) -> dict[str, int]:
        """What other servers notify next. Nothing, if it is time to poll or a notice has no list.

        It reads the socket itself: psycopg's `notifies` wakes a task for our own commits too.
        """
        loop, link = asyncio.get_running_loop(), connection.pgconn
        news: dict[str, int] = {}
        done, socket = asyncio.Event(), link.socket

        def read() -> None:
            try:
                link.consume_input()
            except psycopg.Error:  # the poll will find it broken
                loop.remove_reader(socket)
                done.set()
            while notice := link.notifies():
                sender, *games = notice.extra.decode(errors="replace").split(" ")
                if sender != self._sender:
                    news.update(_steps_in(games))
                    done.set()

        loop.add_reader(socket, read)
        timer = loop.call_at(until, done.set)
        try:
            await done.wait()
        finally:
            timer.cancel()
            loop.remove_reader(socket)
        return news


def _steps_in(games: Sequence[str]) -> dict[str, int]:
    try:
        return {game_id: int(step) for game_id, step in (each.split(":") for each in games)}
    except ValueError:  # anyone with a connection can notify
        return {}
