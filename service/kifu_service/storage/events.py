"""The Game aggregate's events as they are stored: hashed, chained, and with their commands."""

from datetime import UTC, datetime
from typing import Any, NamedTuple

from eventsourcing.persistence import AggregateRecorder, Mapper, StoredEvent

from kifu.v1.store_pb2 import Custody
from kifu_catalog import games
from kifu_domain.engine.game import Game
from kifu_domain.kit import Action, Move, Refusal, Rules
from kifu_domain.kit.chance import commitment
from kifu_domain.kit.common import Setup
from kifu_replays.codec.server_messages import ShallowStoredStep, after_stored_step, stored_step
from kifu_replays.codec.steps import Header, ShallowCommand, StepCodec
from kifu_replays.record import DamagedRecord, Link
from kifu_replays.replay import DECODE_ERRORS
from kifu_service.storage.database import NextEvent


class ChainedEvent(NamedTuple):
    """A game's event with its place in the chain, and what the server keeps beside it."""

    event: Game.Event
    game: str  # the name of its rules
    time_ms: int
    link: Link
    command: bytes  # the encoded Command
    custody: Custody | None
    due_ms: int  # when the server must next act by itself, or 0
    # A move that matters to this game alone: it ends nothing, and starts or stops no clock. Only
    # those are stored under the topic of moves, so that projections can skip most events.
    is_routine: bool
    follows: bytes = b""  # of a new event: the `ending` of the one that it was decided on

    @property
    def ending(self) -> bytes:
        """Its stored bytes from its head on, by which a database knows it without decoding it."""
        return self.link.head + after_stored_step(self.custody, self.due_ms)

    @property
    def originator_id(self) -> str:
        return self.event.originator_id

    @property
    def originator_version(self) -> int:
        return self.event.originator_version

    def mutate(self, game: Game | None) -> Game | None:
        return self.event.mutate(game)


def time_of(time_ms: int) -> datetime:
    return datetime.fromtimestamp(time_ms / 1000, UTC)


def read_steps(recorder: AggregateRecorder, game_id: str, count: int) -> list[bytes]:
    """A game's first steps, encoded, with every part."""
    return [_parse(stored).step for stored in recorder.select_events(game_id, lte=count - 1)]


class StepMapper(Mapper[str]):
    """Maps chained events to stored ones, and back. A step is protobuf, so needs no transcoder."""

    def __init__(self) -> None:
        pass

    def to_stored_event(self, domain_event: Any) -> StoredEvent:
        chained: ChainedEvent = domain_event
        event = chained.event
        kind = Game.Moved if chained.is_routine else Game.Acted
        topic = kind.TOPIC if event.originator_version else Game.Created.TOPIC
        state = stored_step(chained.game, chained.link.encode(), chained.custody, chained.due_ms)
        return NextEvent(
            event.originator_id, event.originator_version, topic, state, chained.follows
        )

    def to_domain_event(self, stored_event: StoredEvent) -> ChainedEvent:
        """Raises `DamagedRecord`, or a `Refusal` for a game that is not installed."""
        stored = _parse(stored_event)
        rules = games.find(stored.game)
        try:
            return _decode(stored_event, stored, rules)
        except (*DECODE_ERRORS, Refusal, OverflowError):
            raise _damaged(stored_event) from None


def _parse(stored: StoredEvent) -> Any:
    try:
        message = ShallowStoredStep.FromString(stored.state)
    except DECODE_ERRORS:
        raise _damaged(stored) from None
    if not message.game:
        raise _damaged(stored)
    return message


def _decode(row: StoredEvent, stored: Any, rules: Rules) -> ChainedEvent:
    link = Link.decode(stored.step)
    header = Header.decode(link.header)
    parts, commands = zip(*map(StepCodec.of(rules).decode, link.bodies), strict=True)
    shown = 0 if commands[0] else -1
    action, command = parts[shown].action, commands[shown]
    custody = Custody.FromString(stored.custody) if stored.custody else None
    number, at = row.originator_version, time_of(header.time_ms)
    fields = (str(row.originator_id), number, at, header.by, header.seat, list(parts))
    event: Game.Event
    if header.number != number or (row.topic == Game.Created.TOPIC) != isinstance(action, Setup):
        raise ValueError("The step is out of place.")
    if isinstance(action, Move):
        event = Game.Moved(*fields, action, ShallowCommand.FromString(command).prompt_id)
    elif isinstance(action, Action):
        event = Game.Acted(*fields, action)
    elif custody is not None and commitment(custody.secret) == action.commitment:
        event = Game.Created(*fields, action, Game.TOPIC, rules, custody.secret)
    else:
        raise ValueError("The secret is not the one that was committed to.")
    is_routine = {Game.Moved.TOPIC: True, Game.Acted.TOPIC: False, Game.Created.TOPIC: False}
    return ChainedEvent(
        event,
        rules.name,
        header.time_ms,
        link,
        command,
        custody,
        stored.due_ms,
        is_routine[row.topic],
    )


def _damaged(stored: StoredEvent) -> DamagedRecord:
    number = stored.originator_version
    return DamagedRecord(f"Step {number} of game {stored.originator_id} is damaged.", number)
