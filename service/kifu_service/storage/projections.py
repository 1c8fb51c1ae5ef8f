"""Tables made from the events: the lobby, who plays where, open disputes and standings."""

import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from eventsourcing.persistence import IntegrityError, Notification, PersistenceError

from kifu.v1.audit_pb2 import Standing
from kifu.v1.view_pb2 import PHASE_FINISHED, Table
from kifu_catalog import games
from kifu_domain.deals import DisputeRaised, Ruled
from kifu_domain.engine.game import Game
from kifu_domain.kit import SPECTATOR, Refusal
from kifu_replays import standings
from kifu_replays.codec import Codec
from kifu_replays.record import Record, RecordError, redact
from kifu_service.logs import log, log_fault
from kifu_service.storage.database import Database, Overtaken, Sql
from kifu_service.storage.events import Entry, Games, StepMapper
from kifu_service.storage.listing import new_listing, update_listing

_NAME = "projections"
_TOPICS = (Game.Created.TOPIC, Game.Stepped.TOPIC)
_BATCH = 500
_DRIVERS = ("sqlite3", "psycopg")  # their errors are translated only as a transaction ends
_SET_UP = (
    """CREATE TABLE IF NOT EXISTS kifu_tables (
        game_id TEXT PRIMARY KEY, position BIGINT NOT NULL, game TEXT NOT NULL,
        phase BIGINT NOT NULL, due_ms BIGINT NOT NULL, listing BYTEA NOT NULL)""",
    "CREATE INDEX IF NOT EXISTS kifu_tables_newest ON kifu_tables (position)",
    "CREATE INDEX IF NOT EXISTS kifu_tables_phase ON kifu_tables (phase, position)",
    "CREATE INDEX IF NOT EXISTS kifu_tables_due ON kifu_tables (due_ms) WHERE due_ms > 0",
    """CREATE TABLE IF NOT EXISTS kifu_players (
        player BYTEA, game_id TEXT, PRIMARY KEY (player, game_id))""",
    """CREATE TABLE IF NOT EXISTS kifu_disputes (
        game_id TEXT, step BIGINT, position BIGINT NOT NULL, seat BIGINT NOT NULL,
        time_ms BIGINT NOT NULL, fact BYTEA NOT NULL, PRIMARY KEY (game_id, step))""",
    # Finished games whose results are still to be counted, from their first `steps` steps.
    """CREATE TABLE IF NOT EXISTS kifu_untallied (
        game_id TEXT PRIMARY KEY, steps BIGINT NOT NULL, position BIGINT NOT NULL,
        listing BYTEA NOT NULL)""",
    # Each result stands twice: as the public may know it, and `whole`, with private deals.
    """CREATE TABLE IF NOT EXISTS kifu_results (
        game_id TEXT, player BYTEA, whole BIGINT, position BIGINT NOT NULL, game TEXT NOT NULL,
        name BYTEA NOT NULL, wins BIGINT NOT NULL, kept BIGINT NOT NULL, broken BIGINT NOT NULL,
        excused BIGINT NOT NULL, PRIMARY KEY (game_id, player, whole))""",
    "CREATE INDEX IF NOT EXISTS kifu_results_player ON kifu_results (player, position)",
)
TABLES = ("kifu_untallied", "kifu_tables", "kifu_players", "kifu_disputes", "kifu_results")


class Projections:
    """Takes in each event exactly once, however many servers try: its id is tracked in the
    transaction that changes the tables."""

    def __init__(self, database: Database) -> None:
        self._database, self._games = database, Games(database)
        self._lock, self._tally_lock = threading.Lock(), threading.Lock()
        if database.setting(_NAME) is None:
            with suppress(IntegrityError), database.transaction(commit=True) as sql:
                sql.run("INSERT INTO kifu_settings VALUES (?, ?)", _NAME, b"1")
                for statement in _SET_UP:
                    sql.run(statement)

    def catch_up(self) -> None:
        """Take in every event that is stored now."""
        database, recorder = self._database, self._database.recorder
        last = recorder.max_notification_id() or 0
        with self._lock:
            while (done := database.tracked(_NAME)) < last:
                events = recorder.select_notifications(done + 1, _BATCH, last, _TOPICS)
                with suppress(Overtaken):  # another server was first, or is rebuilding
                    self._take_in(done, events, events[-1].id if len(events) == _BATCH else last)

    def tally(self) -> None:
        """Count the games that are finished. That reads whole games, so it is done outside any
        transaction, where it holds up no commit."""
        with self._tally_lock:
            while True:
                with self._database.transaction() as sql:
                    waiting = sql.rows("SELECT * FROM kifu_untallied LIMIT 1")
                if not waiting:
                    return
                (row,) = waiting
                self._tally(Table.FromString(row["listing"]), row["steps"], row["position"])

    def rebuild(self) -> None:
        with self._database.transaction(commit=True) as sql:
            self._database.rewind(sql, _NAME)
            for table in TABLES:
                sql.run(f"DELETE FROM {table}")
        self.catch_up()
        self.tally()

    def _take_in(self, done: int, stored: Sequence[Notification], until: int) -> None:
        events = []
        for each in stored:
            with _skipping_damage(str(each.originator_id), each.originator_version):
                events.append((StepMapper().to_domain_event(each), each.id))
        with self._database.transaction(commit=True) as sql:
            self._database.advance(sql, _NAME, done, until)
            for event, position in events:
                with _skipping_damage(event.originator_id, event.originator_version):
                    self._project(sql, event, position)

    def _project(self, sql: Sql, event: Game.Event, position: int) -> None:
        entry: Entry = event.written
        game_id = event.originator_id
        if isinstance(event, Game.Created):
            is_open = bool(entry.custody and entry.custody.open)
            listing = new_listing(game_id, event.setup, entry.header.time_ms, is_open)
        elif rows := sql.rows("SELECT listing FROM kifu_tables WHERE game_id = ?", game_id):
            listing = Table.FromString(rows[0]["listing"])
        else:
            return  # its step 0 is damaged
        was_finished, known = listing.phase == PHASE_FINISHED, _keys_at(listing)
        update_listing(listing, event.changes)
        sql.run(
            "INSERT INTO kifu_tables VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (game_id) DO UPDATE"
            " SET phase = excluded.phase, due_ms = excluded.due_ms, listing = excluded.listing",
            *(game_id, position, listing.game, listing.phase, entry.due_ms),
            listing.SerializeToString(deterministic=True),
        )
        for key in _keys_at(listing) - known:
            sql.run("INSERT INTO kifu_players VALUES (?, ?)", key, game_id)
        ruled = _project_disputes(sql, game_id, entry, position)
        counts = _keys_at(listing) and not listing.fixed_seed and not listing.HasField("parent")
        if counts and listing.phase == PHASE_FINISHED and (ruled or not was_finished):
            sql.run("DELETE FROM kifu_untallied WHERE game_id = ?", game_id)
            sql.run(
                "INSERT INTO kifu_untallied VALUES (?, ?, ?, ?)",
                *(game_id, entry.header.number + 1, position, listing.SerializeToString()),
            )

    def _tally(self, listing: Table, length: int, position: int) -> None:
        game_id = listing.game_id
        whole: list[Standing] = []
        public: list[Standing] = []
        with _skipping_damage(game_id, length - 1):
            steps = self._games.steps(game_id, length)
            whole = standings.tally(Record(game_id, steps))
            if listing.options["disclosure"] == "public":
                public = whole
            else:
                public = standings.tally(Record(game_id, [redact(s, SPECTATOR) for s in steps]))
        with self._database.transaction(commit=True) as sql:
            claim = "DELETE FROM kifu_untallied WHERE game_id = ? AND position = ? RETURNING 1"
            if not sql.rows(claim, game_id, position):
                return  # another server was first, or the arbiter has ruled since
            sql.run("DELETE FROM kifu_results WHERE game_id = ?", game_id)
            for is_whole, rows in enumerate((public, whole)):
                for row in rows:
                    sql.run(
                        "INSERT INTO kifu_results VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                        *(game_id, row.key, is_whole, position, listing.game, row.name.encode()),
                        *(row.wins, row.kept, row.broken, row.excused),
                    )


@contextmanager
def _skipping_damage(game_id: str, step: int) -> Iterator[None]:
    """One game that cannot be read must not stop the lobby and the clocks of all the others."""
    try:
        yield
    except (RecordError, Refusal) as error:
        log.error("not projected", game=game_id, step=step, cause=str(error))
    except Exception as error:
        if isinstance(error, PersistenceError) or type(error).__module__.startswith(_DRIVERS):
            raise
        log_fault(error, game_id, step)


def _keys_at(listing: Table) -> set[bytes]:
    return {listing.arbiter.key, *(seat.player.key for seat in listing.seats)} - {b""}


def _project_disputes(sql: Sql, game_id: str, entry: Entry, position: int) -> bool:
    """Open and close disputes. Return whether the arbiter ruled."""
    ruled = False
    for _, fact in entry.public_facts():
        if isinstance(fact, DisputeRaised):
            sql.run(
                "INSERT INTO kifu_disputes VALUES (?, ?, ?, ?, ?, ?)",
                *(game_id, fact.dispute, position, fact.seat, entry.header.time_ms),
                Codec.of(games.find(entry.game)).encode(fact),
            )
        elif isinstance(fact, Ruled):
            ruled = True
            sql.run(
                "DELETE FROM kifu_disputes WHERE game_id = ? AND step = ?", game_id, fact.dispute
            )
    return ruled
