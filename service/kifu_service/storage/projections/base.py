"""What every read model is built on: its tables, its place in the events, and paged queries."""

from abc import abstractmethod
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any, ClassVar

from eventsourcing.persistence import PersistenceError, Tracking, TrackingRecorder
from eventsourcing.projection import Projection

from kifu_domain.engine.game import Game
from kifu_domain.kit import Refusal, invalid
from kifu_replays.record import RecordError
from kifu_service.logs import log, log_fault
from kifu_service.storage.database import Database, Sql
from kifu_service.storage.events import ChainedEvent

NOTE = "last of "  # with a read model's name, the setting that knows its last event
PAGE, LARGEST_PAGE = 50, 500
_DRIVERS = ("sqlite3", "psycopg")  # their errors are translated only as a transaction ends


class ReadModel(Projection[TrackingRecorder]):
    """A projection into SQL tables of its own.

    Its name and its tables' names end in its version. Raise that with any change to what it
    stores, and it is built anew from the first event, beside the version that older servers use.
    """

    topics = (Game.Created.TOPIC, Game.Acted.TOPIC)
    tables: ClassVar[Mapping[str, str]]  # the columns of each
    indexes: ClassVar[tuple[str, ...]] = ()
    sql: Sql  # the transaction that takes in a batch of events, and tracks them

    def __init__(self, database: Database) -> None:
        super().__init__(database.tracker)
        self.database = database
        if self.view.max_tracking_id(self.name) is None:
            with database.transaction(commit=True) as sql:
                if database.start_tracking(sql, self.name):
                    for table, columns in self.tables.items():
                        sql.run(f"CREATE TABLE {table} ({columns})")
                    for index in self.indexes:
                        sql.run(f"CREATE INDEX {index}")

    @abstractmethod
    def process_event(self, chained: ChainedEvent, tracking: Tracking) -> None:
        """Write what one event means, through `self.sql`."""

    def advance(self, sql: Sql, done: int, until: int, fingerprint: bytes) -> None:
        """Move on to an event, and note which event has that id."""
        self.database.advance(sql, self.name, done, until)
        self.database.write_setting(sql, NOTE + self.name, b"%d " % until + fingerprint)

    def is_ahead_of_store(self, position: int, stored: bytes | None, noted: bytes | None) -> bool:
        """Whether the event that it took in last is gone, given what is `stored` under that id."""
        noted_id, _, fingerprint = (noted or b"").partition(b" ")
        return stored is None or (noted_id == b"%d" % position and fingerprint != stored)

    def clear(self) -> None:
        """Empty it, to be built again."""
        with self.database.transaction(commit=True) as sql:
            self.database.rewind(sql, self.name)
            for table in self.tables:
                sql.run(f"DELETE FROM {table}")

    def select(
        self, query: str, filters: Mapping[str, Any], order: str, size: int, skip: int = 0
    ) -> list[Any]:
        """A page and one row more, under the filters that have a value."""
        used = {condition: value for condition, value in filters.items() if value}
        if not all(value.isprintable() for value in used.values() if isinstance(value, str)):
            raise invalid("A game's name and id hold only printable characters.")
        query += f" WHERE {' AND '.join(used)}" if used else ""
        with self.database.transaction() as sql:
            return sql.rows(f"{query} {order} LIMIT ? OFFSET ?", *used.values(), size + 1, skip)


def paging(request: Any) -> tuple[int, int]:
    """The size of the page that a request asks for, and the number in its token."""
    token = request.page_token or "0"
    if not (token.isascii() and token.isdigit() and len(token) < 19):
        raise invalid("That page token is not one that the server gave.")
    return min(request.page_size or PAGE, LARGEST_PAGE), int(token)


@contextmanager
def skipping_damage(game_id: str, step: int) -> Iterator[None]:
    """Log a game that cannot be read, so that it stops no other game's listing or clock."""
    try:
        yield
    except (RecordError, Refusal) as error:
        log.error("not projected", game=game_id, step=step, cause=str(error))
    except Exception as error:
        if isinstance(error, PersistenceError) or type(error).__module__.startswith(_DRIVERS):
            raise
        log_fault(error, game_id, step)
