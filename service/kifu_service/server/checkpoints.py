"""Loading a game from its nearest checkpoint, so that the cost does not grow with its length."""

import sys
import zlib
from contextlib import suppress
from importlib.metadata import version
from typing import Any, NamedTuple

import msgspec
from eventsourcing.persistence import EventStore, PersistenceError

from kifu_replays.replay import DECODE_ERRORS
from kifu_service.logs import log
from kifu_service.server.limits import Limits
from kifu_service.server.loaded_game import LoadedGame, Snapshot
from kifu_service.server.step_index import ENTRY_BYTES, StepIndex
from kifu_service.storage.checkpoints import Checkpoint, CheckpointStore
from kifu_service.storage.events import ChainedEvent

INTERVAL = 200  # steps from one checkpoint to the next
_BYTES_A_STEP = 2_000  # a larger state is kept less often, so that it costs a step no more
_PAGE = 1000
_LAST_STEP = 2**31 - 1
_CRC_BYTES = 4
_RELEASE = f"{version('kifu')} {sys.byteorder}"


class Loaded(NamedTuple):
    """A game, if there is one, and the last of the events that were folded for it."""

    game: LoadedGame | None
    events: list[ChainedEvent]


class TooManySteps(Exception):
    """A game has more steps after its last checkpoint than were to be folded."""

    def __init__(self, game: str) -> None:
        self.game = game


def is_due(game: LoadedGame) -> bool:
    step, size = game.last_checkpoint
    return game.version - step >= max(INTERVAL, size // _BYTES_A_STEP)


def take(game: LoadedGame) -> Checkpoint:
    """A checkpoint of a game whose steps are all stored. The next will follow on from this one."""
    first, entries = game.last_checkpoint[0] + 1, game.index.entries
    state = msgspec.msgpack.encode(game.snapshot())
    game.last_checkpoint = (game.version, len(state))
    added = bytes(entries[first * ENTRY_BYTES :])
    return Checkpoint(
        game.version, first, added, _checksum(game, entries, state) + zlib.compress(state, 1)
    )


def _checksum(game: LoadedGame, entries: bytearray, state: bytes) -> bytes:
    """It covers the release and the variables too, since others might fold the steps otherwise."""
    reader = " ".join([_RELEASE, *sorted(game.table)]).encode()
    return zlib.crc32(state, zlib.crc32(entries, zlib.crc32(reader))).to_bytes(_CRC_BYTES)


class GameLoader:
    """Loads games, and stores the checkpoints that it finds missing on its way."""

    def __init__(self, events: EventStore[str], store: CheckpointStore, limits: Limits) -> None:
        self._events, self._store, self._limits = events, store, limits

    def load(self, game_id: str, step: int | None = None, *, briefly: bool = False) -> Loaded:
        """A game as it is stored, or after a step. `briefly` may raise `TooManySteps`."""
        step = _LAST_STEP if step is None else step
        events = self._read(game_id, 0, 0)
        if not events:
            events = self._read(game_id, 0, step, 1)  # so that a lost step 0 shows as damage
        if not events:
            return Loaded(None, [])
        game, events = self._resume(events[0], step) or (
            LoadedGame.restore(events[0], self._limits),
            events,
        )
        if briefly and self._read(game_id, game.length + _PAGE, step, 1):
            raise TooManySteps(game.table.rules.name)
        while True:
            page = self._read(game_id, game.length, step, _PAGE)
            for event in page:
                game.follow(event)
                if is_due(game):
                    self.keep(game_id, take(game))
            events = [*events[-_PAGE:], *page]
            if len(page) < _PAGE:
                return Loaded(game, events)

    def keep(self, game_id: str, checkpoint: Checkpoint) -> None:
        with suppress(PersistenceError):  # a game can do without
            self._store.put(game_id, checkpoint)

    def _read(
        self, game_id: str, first: int, last: int, limit: int | None = None
    ) -> list[ChainedEvent]:
        events: Any = self._events.get(game_id, gt=first - 1, lte=last, limit=limit)
        return list(events)

    def _resume(
        self, created: ChainedEvent, step: int
    ) -> tuple[LoadedGame, list[ChainedEvent]] | None:
        """The game at its last checkpoint up to a step, and that step, if they fit each other."""
        game_id = created.originator_id
        if not (found := self._store.up_to(game_id, step)):
            return None
        game, last = LoadedGame.restore(created, self._limits), found[-1]
        stored = self._read(game_id, last.step, last.step)
        with suppress(*DECODE_ERRORS, msgspec.DecodeError, zlib.error):
            entries = bytearray()
            for each in found:
                entries[each.first * ENTRY_BYTES :] = each.entries
            index, state = StepIndex(entries), zlib.decompress(last.state[_CRC_BYTES:])
            is_whole = last.state[:_CRC_BYTES] == _checksum(game, entries, state)
            if is_whole and index.head(last.step) == stored[0].link.head:
                game.resume(index, msgspec.msgpack.decode(state, type=Snapshot))
                game.last_checkpoint, game.ending = (last.step, len(state)), stored[0].ending
                return game, stored
        log.warning("checkpoints dropped", game=game_id, step=last.step)
        with suppress(PersistenceError):
            self._store.delete(game_id)
        return None
