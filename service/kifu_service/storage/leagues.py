"""Leagues as they are stored: their events, and the directory that is projected from them."""

from collections.abc import Callable
from hashlib import sha256
from typing import Any

import msgspec
from eventsourcing.domain import EventSourcingError

from kifu.v1.league_pb2 import ListLeaguesRequest, ListLeaguesResponse
from kifu_domain.kit import Refusal, name_key
from kifu_domain.league.events import BY_TOPIC, LeagueCreated, LeagueEvent
from kifu_domain.league.league import League
from kifu_replays.record import DamagedRecord
from kifu_service.storage.database import Database, Sql
from kifu_service.storage.migrations import LEAGUES_FORMAT
from kifu_service.storage.projections.base import paging

LEAGUE_EVENTS, DIRECTORY = "kifu_league_events", "kifu_leagues"


class LeagueConflict(Exception):
    """Another call or server has changed a league since it was read."""


class LeagueRepository:
    """Gets and saves leagues. The directory changes in the transaction that adds the events."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def get(self, league_id: str) -> League | None:
        with self._database.transaction() as sql:
            query = f"SELECT * FROM {LEAGUE_EVENTS} WHERE league_id = ? ORDER BY version"
            rows = sql.rows(query, league_id)
        league: League | None = None
        for version, row in enumerate(rows, 1):
            try:
                event = _decode(row)
                if isinstance(event, LeagueCreated) != (version == 1):
                    raise ValueError("The event is out of place.")
                league = event.mutate(league)
            except (ValueError, LookupError, TypeError, Refusal, EventSourcingError):
                message = f"Event {version} of league {league_id} is damaged or missing."
                raise DamagedRecord(message, version) from None
        return league

    def save(self, league: League) -> None:
        """Store all of a league's new events or none. Raises `LeagueConflict`."""
        events: Any = league.collect_events()
        if not events:
            return
        statement = f"INSERT INTO {LEAGUE_EVENTS} VALUES (?, ?, ?, ?, ?) ON CONFLICT DO NOTHING"
        with self._database.transaction(commit=True) as sql:
            for event in events:
                state = msgspec.json.encode(event)
                row = (league.id, event.originator_version, event.TOPIC, state)
                if not sql.run(statement, *row, sha256(state).digest()):
                    raise LeagueConflict
            _project(sql, league)

    def ids(self) -> list[str]:
        if self._database.format < LEAGUES_FORMAT:
            return []
        with self._database.transaction() as sql:
            rows = sql.rows(f"SELECT league_id FROM {LEAGUE_EVENTS} GROUP BY 1 ORDER BY 1")
        return [row["league_id"] for row in rows]

    def due(self, now_ms: int) -> list[str]:
        """The leagues that have tables to make, or a round's seating to close."""
        with self._database.transaction() as sql:
            query = f"SELECT league_id FROM {DIRECTORY} WHERE due_ms > 0 AND due_ms <= ?"
            return [row["league_id"] for row in sql.rows(query, now_ms)]

    def page(self, request: ListLeaguesRequest) -> ListLeaguesResponse:
        size, skipped = paging(request)
        with self._database.transaction() as sql:
            query = f"SELECT entry FROM {DIRECTORY} ORDER BY name LIMIT ? OFFSET ?"
            rows = sql.rows(query, size + 1, skipped)
        return ListLeaguesResponse(
            leagues=[ListLeaguesResponse.Entry.FromString(row["entry"]) for row in rows[:size]],
            next_page_token=str(skipped + size) if rows[size:] else "",
        )

    def rebuild(self) -> None:
        """Project each league again. A damaged one is left as it is listed."""

        def project(league: League) -> None:
            with self._database.transaction(commit=True) as sql:
                _project(sql, league)

        self._each(project)

    def damaged(self) -> dict[str, str]:
        """What is wrong with each league that cannot be loaded."""
        return self._each(lambda _: None)

    def _each(self, visit: Callable[[League], None]) -> dict[str, str]:
        damaged = {}
        for league_id in self.ids():
            try:
                if league := self.get(league_id):
                    visit(league)
            except DamagedRecord as error:
                damaged[league_id] = str(error)
        return damaged


def _decode(row: Any) -> LeagueEvent:
    if sha256(row["state"]).digest() != row["digest"]:
        raise ValueError("The event does not have its digest.")
    try:
        return msgspec.json.decode(row["state"], type=BY_TOPIC[row["topic"]])
    except msgspec.DecodeError as error:
        raise ValueError from error


def _project(sql: Sql, league: League) -> None:
    entry = ListLeaguesResponse.Entry(id=league.id, name=league.name, members=len(league.members))
    if league.seasons:
        season = league.season
        entry.season, entry.game = season.number, season.game
        entry.round = len(season.started_rounds)
    due = league.due()
    sql.run(
        f"INSERT INTO {DIRECTORY} VALUES (?, ?, ?, ?, ?) ON CONFLICT (league_id) DO UPDATE"
        " SET version = excluded.version, due_ms = excluded.due_ms, entry = excluded.entry"
        f" WHERE {DIRECTORY}.version <= excluded.version",
        *(league.id, name_key(league.name).encode(), league.version),
        *(int(due.timestamp() * 1000) if due else 0, entry.SerializeToString()),
    )
