"""Where notices go, and those that are to be sent.

Destinations are no events: they hold credentials, so one that is replaced must be gone.
"""

from collections.abc import Collection
from typing import NamedTuple

from kifu.v1.league_pb2 import League
from kifu_service.storage.database import Database, Sql

DESTINATIONS, OUTBOX = "kifu_destinations", "kifu_outbox"
SHARED_CHANNEL = ""
MOST_TRIES = 10
_OF_DESTINATION = "league_id = ? AND member = ?"


class Notice(NamedTuple):
    """Something to tell a member, or the shared channel, for as long as it holds."""

    member: str
    subject: str  # what tells it from the game's other notices, such as "turn 12 0"
    text: str
    from_ms: int  # when it becomes true


class Batch(NamedTuple):
    """The notices that one server has claimed for one message."""

    league_id: str
    member: str
    url: str
    texts: list[str]
    tries: int  # with this one
    claim: str


class Outbox:
    """A notice is `waiting`, then `claimed` by one server, and then `sent`, `failed` or `waiting`.

    One that stays claimed, since its server died, may have gone out, and is not sent again.
    """

    def __init__(self, database: Database) -> None:
        self._database = database

    def set_destination(self, league_id: str, member: str, url: str) -> None:
        with self._database.transaction(commit=True) as sql:
            sql.run(
                f"DELETE FROM {OUTBOX} WHERE {_OF_DESTINATION} AND state <> 'sent'",
                league_id,
                member,
            )
            if not url:
                sql.run(f"DELETE FROM {DESTINATIONS} WHERE {_OF_DESTINATION}", league_id, member)
                return
            sql.run(
                f"INSERT INTO {DESTINATIONS} VALUES (?, ?, ?) ON CONFLICT (league_id, member)"
                " DO UPDATE SET url = excluded.url",
                *(league_id, member, url),
            )

    def destinations(self, league_id: str) -> list[League.Destination]:
        with self._database.transaction() as sql:
            query = f"SELECT * FROM {DESTINATIONS} WHERE league_id = ? ORDER BY member"
            rows = sql.rows(query, league_id)
            counted = sql.rows(
                f"SELECT member, state, COUNT(*) AS notices FROM {OUTBOX} WHERE league_id = ?"
                " AND (state = 'failed' OR tries > 0) GROUP BY member, state",
                league_id,
            )
        counts = {(row["member"], row["state"]): row["notices"] for row in counted}
        return [
            League.Destination(
                member=row["member"],
                scheme=row["url"].partition(":")[0].lower(),
                waiting=counts.get((row["member"], "waiting"), 0),
                failed=counts.get((row["member"], "failed"), 0),
            )
            for row in rows
        ]

    def replace(
        self, sql: Sql, league_id: str, game_id: str, notices: Collection[Notice], delay_ms: int
    ) -> None:
        """Make these a game's notices. Those that no longer hold go, and none is added twice."""
        query = f"SELECT member FROM {DESTINATIONS} WHERE league_id = ?"
        reachable = {row["member"] for row in sql.rows(query, league_id)}
        wanted = {(n.member, n.subject): n for n in notices if n.member in reachable}
        for row in sql.rows(f"SELECT member, subject FROM {OUTBOX} WHERE game_id = ?", game_id):
            if not wanted.pop((row["member"], row["subject"]), None):
                statement = f"DELETE FROM {OUTBOX} WHERE game_id = ? AND member = ? AND subject = ?"
                sql.run(statement, game_id, row["member"], row["subject"])
        for member, subject, text, from_ms in wanted.values():
            sql.run(
                f"INSERT INTO {OUTBOX} VALUES (?, ?, ?, ?, ?, ?, ?, 0, 'waiting', '')",
                *(game_id, member, subject, league_id, text, from_ms, from_ms + delay_ms),
            )

    def due(self, now_ms: int) -> list[tuple[str, str]]:
        """Each league and member with a notice that is due, the longest waiting first."""
        with self._database.transaction() as sql:
            rows = sql.rows(
                f"SELECT league_id, member FROM {OUTBOX} WHERE state = 'waiting' AND due_ms <= ?"
                " GROUP BY league_id, member ORDER BY MIN(due_ms)",
                now_ms,
            )
        return [(row["league_id"], row["member"]) for row in rows]

    def claim(self, league_id: str, member: str, now_ms: int, claim: str) -> Batch | None:
        """Take all of a destination's notices that hold now, if any of them is due."""
        whose = (league_id, member)
        waiting = f"{_OF_DESTINATION} AND state = 'waiting'"
        with self._database.transaction(commit=True) as sql:
            # This locks the destination, so that two servers do not split one message.
            if not sql.run(f"UPDATE {DESTINATIONS} SET url = url WHERE {_OF_DESTINATION}", *whose):
                sql.run(f"DELETE FROM {OUTBOX} WHERE {_OF_DESTINATION}", *whose)
                return None
            if not sql.rows(
                f"SELECT 1 FROM {OUTBOX} WHERE {waiting} AND due_ms <= ?", *whose, now_ms
            ):
                return None
            sql.run(
                f"UPDATE {OUTBOX} SET state = 'claimed', claim = ?, tries = tries + 1"
                f" WHERE {waiting} AND from_ms <= ?",
                *(claim, *whose, now_ms),
            )
            rows = sql.rows(
                f"SELECT text, tries FROM {OUTBOX} WHERE {_OF_DESTINATION} AND claim = ?"
                " ORDER BY game_id, from_ms, subject",
                *(*whose, claim),
            )
            url = sql.rows(f"SELECT url FROM {DESTINATIONS} WHERE {_OF_DESTINATION}", *whose)
        if not rows:
            return None
        texts, tries = [row["text"] for row in rows], max(row["tries"] for row in rows)
        return Batch(league_id, member, url[0]["url"], texts, tries, claim)

    def settle(self, batch: Batch, retry_ms: int | None) -> None:
        """Note that a batch was sent, or else when to try it again."""
        state = f"CASE WHEN tries < {MOST_TRIES} THEN 'waiting' ELSE 'failed' END"
        with self._database.transaction(commit=True) as sql:
            sql.run(
                f"UPDATE {OUTBOX} SET state = {state if retry_ms else repr('sent')}, due_ms = ?"
                f" WHERE {_OF_DESTINATION} AND claim = ?",
                *(retry_ms or 0, batch.league_id, batch.member, batch.claim),
            )
