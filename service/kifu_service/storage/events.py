"""The Game aggregate's events as stored bytes, and the application that saves them."""

from datetime import UTC, datetime
from typing import Any, NamedTuple

from eventsourcing.application import Application
from eventsourcing.persistence import ApplicationRecorder, Mapper, StoredEvent
from eventsourcing.utils import Environment, EnvType

from kifu.v1 import store_pb2
from kifu_catalog import games
from kifu_domain.engine.game import Game
from kifu_domain.kit import Fact, Move, Refusal
from kifu_domain.kit.chance import commitment
from kifu_domain.kit.common import Setup
from kifu_replays.codec.steps import Header, StepCodec
from kifu_replays.codec.wire import nested, shallow, varint
from kifu_replays.record import DamagedRecord, Link
from kifu_replays.replay import DECODE_ERRORS
from kifu_service.storage.database import Database

_ShallowStoredStep = shallow(store_pb2.StoredStep)
_KINDS = {kind.TOPIC: kind for kind in (Game.Moved, Game.Stepped)}


class Entry(NamedTuple):
    """A step as the server keeps it."""

    game: str
    header: Header
    link: Link
    command: bytes  # the encoded Command
    custody: store_pb2.Custody | None
    due_ms: int
    is_move: bool = False

    def public_facts(self) -> list[tuple[int, Fact]]:
        return StepCodec.of(games.find(self.game)).decode(self.link.bodies[0])[0].facts


def step_of(stored: StoredEvent) -> bytes:
    """The encoded Step in a stored event."""
    try:
        step: bytes = _ShallowStoredStep.FromString(stored.state).step
    except DECODE_ERRORS:
        raise _damaged(stored) from None
    return step


def _damaged(stored: StoredEvent) -> DamagedRecord:
    number = stored.originator_version
    return DamagedRecord(f"Step {number} of game {stored.originator_id} is damaged.", number)


class StepMapper(Mapper[str]):
    def __init__(self) -> None:
        """It needs no transcoder: a step is protobuf already."""

    def to_stored_event(self, domain_event: Any) -> StoredEvent:
        entry: Entry = domain_event.written
        state = nested(1, entry.game.encode()) + nested(2, entry.link.encode())
        if entry.custody is not None:
            state += nested(3, entry.custody.SerializeToString())
        if entry.due_ms:
            state += b"\x20" + varint(entry.due_ms)
        return StoredEvent(
            domain_event.originator_id, entry.header.number, domain_event.TOPIC, state
        )

    def to_domain_event(self, stored_event: StoredEvent) -> Game.Event:
        """Raises `DamagedRecord`, or a `Refusal` for a game that is not installed."""
        try:
            stored = _ShallowStoredStep.FromString(stored_event.state)
        except DECODE_ERRORS:
            raise _damaged(stored_event) from None
        if not stored.game:
            raise _damaged(stored_event)
        rules = games.find(stored.game)
        try:
            link, decode = Link.decode(stored.step), StepCodec.of(rules).decode
            (public, shown), (secret, hidden) = decode(link.bodies[0]), decode(link.bodies[-1])
            header = Header.decode(link.header)
            custody = store_pb2.Custody.FromString(stored.custody) if stored.custody else None
            is_move = isinstance(public.action, Move) or isinstance(secret.action, Move)
            fields = (
                str(stored_event.originator_id),
                stored_event.originator_version,
                datetime.fromtimestamp(header.time_ms / 1000, UTC),
                public.changes + secret.changes,
                Entry(rules.name, header, link, shown or hidden, custody, stored.due_ms, is_move),
            )
            if stored_event.topic != Game.Created.TOPIC:
                return _KINDS[stored_event.topic](*fields)
            if custody is None or not isinstance(public.action, Setup):
                raise ValueError("Step 0 sets no game up.")
            if commitment(custody.secret) != public.action.commitment:
                raise ValueError("The secret is not the one that was committed to.")
            return Game.Created(*fields, Game.TOPIC, rules, public.action, custody.secret)
        except (*DECODE_ERRORS, Refusal, OverflowError):
            raise _damaged(stored_event) from None


class Games(Application[str]):
    """Saves and reads the events of games. The server keeps the aggregates themselves in memory."""

    def __init__(self, database: Database) -> None:
        self._database = database
        super().__init__()

    def construct_env(self, name: str, env: EnvType | None = None) -> Environment:
        return Environment(name, {})  # the library's own variables have no say

    def construct_recorder(self) -> ApplicationRecorder:
        return self._database.recorder

    def construct_mapper(self) -> Mapper[str]:
        return StepMapper()

    def read(self, game_id: str, start: int = 0, limit: int | None = None) -> list[Game.Event]:
        events: Any = self.events.get(game_id, gt=start - 1, limit=limit)
        return list(events)

    def steps(self, game_id: str, count: int) -> list[bytes]:
        """A game's first steps, encoded, with every part."""
        return [step_of(stored) for stored in self.recorder.select_events(game_id, lte=count - 1)]
