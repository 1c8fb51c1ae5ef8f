"""Sending what is due in the outbox, as one message for each destination."""

import asyncio
import secrets
from concurrent.futures import ThreadPoolExecutor

from eventsourcing.persistence import PersistenceError

from kifu_replays.record.chain import now_ms
from kifu_service.logs import log
from kifu_service.server.notices.destinations import AllowedDestinations
from kifu_service.storage.leagues import LeagueRepository
from kifu_service.storage.outbox import Batch, Outbox

_AT_ONCE = 4
_MOST_LINES = 10  # of a message, which chat services cut short


class NoticeSender:
    """Sends in threads of its own, so that a silent host holds up no game and few notices."""

    def __init__(
        self, outbox: Outbox, leagues: LeagueRepository, allowed: AllowedDestinations, seconds: int
    ) -> None:
        self._outbox, self._leagues, self._allowed = outbox, leagues, allowed
        self._first_retry_ms = seconds * 1000
        self._threads = ThreadPoolExecutor(_AT_ONCE, "kifu-notices")
        self._sending: set[tuple[str, str]] = set()

    async def send_due(self) -> None:
        if not self._allowed.places:
            return
        due = asyncio.wrap_future(self._threads.submit(self._outbox.due, now_ms()))
        for destination in await due:
            if destination not in self._sending:
                self._sending.add(destination)
                self._threads.submit(self._send_to, *destination)

    def close(self) -> None:
        """Wait for the messages that are on their way, so that each is noted as sent or not."""
        self._threads.shutdown(cancel_futures=True)

    def _send_to(self, league_id: str, member: str) -> None:
        try:
            if batch := self._outbox.claim(league_id, member, now_ms(), secrets.token_hex(8)):
                retry_ms = now_ms() + (self._first_retry_ms << (batch.tries - 1))
                self._outbox.settle(batch, None if self._deliver(batch) else retry_ms)
        except PersistenceError:
            log.warning("notice not noted", league=league_id)
        finally:
            self._sending.discard((league_id, member))

    def _deliver(self, batch: Batch) -> bool:
        import apprise

        cause = "it was not accepted"
        try:
            league = self._leagues.get(batch.league_id)
            sender = apprise.Apprise()
            sender.add(
                self._allowed.service_for(batch.url)
            )  # the operator's rules may have changed
            title = _inert(f"kifu: {league.name}" if league else "kifu")
            body = _inert(_body(batch.texts))
            if sender.notify(body, title, body_format=apprise.NotifyFormat.TEXT):
                return True
        except Exception as error:
            cause = type(error).__name__  # its text could hold the URL
        log.warning("notice failed", league=batch.league_id, tries=batch.tries, cause=cause)
        return False


def _body(texts: list[str]) -> str:
    lines = list(dict.fromkeys(texts))
    more = len(lines) - _MOST_LINES
    return "\n".join(lines[:_MOST_LINES] + ([f"And {more} more."] if more > 0 else []))


def _inert(text: str) -> str:
    """A text in which no name mentions a chat's users, or hides a link."""
    return text.replace("@", "@\u200b").replace("](", "]\u200b(")
