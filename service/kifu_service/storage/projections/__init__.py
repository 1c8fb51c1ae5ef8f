"""The read models, and feeding them the events."""

import threading
from collections.abc import Sequence
from contextlib import suppress
from hashlib import sha256

from eventsourcing.persistence import Notification, Tracking

from kifu_service.storage.database import Database, TrackingConflict
from kifu_service.storage.events import StepMapper
from kifu_service.storage.projections.base import NOTE, ReadModel, skipping_damage
from kifu_service.storage.projections.disputes import Disputes
from kifu_service.storage.projections.league_games import LeagueGames
from kifu_service.storage.projections.lobby import Lobby
from kifu_service.storage.projections.standings import Standings
from kifu_service.storage.projections.turns import Turns

_BATCH = 500


class _EventsLost(Exception):
    """The store has lost events since a catch-up began."""


class Projections:
    """A database's read models. Each takes in each event exactly once, however many servers try:
    its id is tracked in the transaction that changes the tables."""

    def __init__(self, database: Database) -> None:
        self._database, self._lock = database, threading.Lock()
        self.lobby, self.disputes = Lobby(database), Disputes(database)
        self.standings, self.league_games = Standings(database), LeagueGames(database)
        self.turns = Turns(database)
        self.all: list[ReadModel] = [
            self.lobby,
            self.disputes,
            self.standings,
            self.league_games,
            self.turns,
        ]

    def catch_up(self, *wanted: ReadModel) -> None:
        """Bring some read models, or all, up to the events that are stored now."""
        while True:
            with suppress(_EventsLost):
                return self._catch_up(wanted or self.all)

    def _catch_up(self, wanted: Sequence[ReadModel]) -> None:
        positions = self._sound_positions()
        last = self._database.recorder.max_notification_id() or 0
        for model in wanted:
            while positions[model] < last:
                with self._lock, suppress(TrackingConflict):  # another server was first
                    self._advance(model, last)
                positions = self._positions()

    def _positions(self) -> dict[ReadModel, int]:
        with self._database.transaction() as sql:
            found = self._database.positions(sql, NOTE)
        return {model: found[model.name][0] for model in self.all}

    def _sound_positions(self) -> dict[ReadModel, int]:
        """Where each read model stands, once those that are ahead of the store are emptied."""
        database, positions = self._database, {}
        with database.transaction() as sql:
            found = database.positions(sql, NOTE)
            ids = {found[model.name][0] for model in self.all}
            stored = {each: database.fingerprint(sql, each) for each in ids}
        for model in self.all:
            position, noted = found[model.name]
            if position and model.is_ahead_of_store(position, stored[position], noted):
                model.clear()
                position = 0
            positions[model] = position
        return positions

    def rebuild(self) -> None:
        for model in self.all:
            model.clear()
        self.catch_up()
        self.standings.tally()

    def _advance(self, model: ReadModel, last: int) -> None:
        """Feed one batch to a read model and to those level with it, in one transaction."""
        positions = self._positions()
        done = positions[model]
        if done >= last:
            return
        models = [each for each in self.all if positions[each] == done]
        stop = min([last, *(position for position in positions.values() if position > done)])
        topics = sorted({topic for each in models for topic in each.topics})
        with self._database.transaction() as sql:
            fingerprint = self._database.fingerprint(sql, stop)
        if fingerprint is None:
            raise _EventsLost
        stored = self._database.recorder.select_notifications(done + 1, _BATCH, stop, topics)
        if len(stored) == _BATCH:
            stop, fingerprint = stored[-1].id, sha256(stored[-1].state).digest()
        self._process(models, stored, done, stop, fingerprint)

    def _process(
        self,
        models: Sequence[ReadModel],
        stored: Sequence[Notification],
        done: int,
        until: int,
        fingerprint: bytes,
    ) -> None:
        events = []
        for each in stored:
            with skipping_damage(str(each.originator_id), each.originator_version):
                events.append((each, StepMapper().to_domain_event(each)))
        with self._database.transaction(commit=True) as sql:
            for model in models:
                model.advance(sql, done, until, fingerprint)
                model.sql = sql
                for each, event in events:
                    if each.topic in model.topics:
                        with skipping_damage(event.originator_id, event.originator_version):
                            model.process_event(event, Tracking(model.name, each.id))
            if self._database.fingerprint(sql, until) != fingerprint:
                raise _EventsLost  # they were read before a failover
