"""A game in memory, with the indexes that serve it."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Any, NamedTuple, Self

import msgspec

from kifu import proofs
from kifu.v1.store_pb2 import Custody
from kifu_domain import deals
from kifu_domain.bots.characters import CHARACTERS
from kifu_domain.engine.arbiter import Abort
from kifu_domain.engine.clocks import Clocks
from kifu_domain.engine.game import Game
from kifu_domain.engine.orders import ORDERS
from kifu_domain.engine.step_limits import Runaway
from kifu_domain.kit import WAITING, By, Datum, Move, Rules
from kifu_domain.kit.common import BOTS, PAUSED, RESIGNED, VERSION, Setup
from kifu_domain.kit.options import FORCED_MOVES
from kifu_domain.kit.step import Change, Part
from kifu_domain.kit.typecheck import retyped, var_checks, var_types
from kifu_domain.kit.versions import SHARED_VERSION
from kifu_replays.codec import Codec
from kifu_replays.codec.steps import Header, ShallowCommand
from kifu_replays.record import Chain, DamagedRecord
from kifu_replays.record.chain import now_ms
from kifu_service.logs import log
from kifu_service.server.errors import GameStopped
from kifu_service.server.limits import Limits
from kifu_service.server.step_index import AppliedCommand, StepIndex, content_digest
from kifu_service.server.tokens import TokenHolder, Tokens
from kifu_service.storage.events import ChainedEvent, time_of
from kifu_service.storage.listing import new_listing, update_listing

_MOST_RUNAWAYS = 8  # after which even a resignation is not tried
# A table's pace is the longest gap between its last steps, but for a few breaks.
_PACE_STEPS, _BREAKS, _SLOWEST_PACE_MS = 48, 2, 24 * 3600 * 1000


class StepHead(NamedTuple):
    """A step's number, and the chain's head after it: what a receipt signs."""

    step: int
    head: bytes


class Snapshot(msgspec.Struct):
    """All that a `LoadedGame` has from its steps after the first, but for its index."""

    table: bytes  # an encoded Part that sets every value
    listing: bytes
    tokens: Tokens
    talk: dict[int, int]
    resumed_ms: int
    due_ms: int
    clocks: Clocks | None


class LoadedGame:
    """A Game aggregate with the indexes that serve it. It hashes and chains each new event.

    It can be ahead of the store until its actor commits.
    """

    def __init__(self, aggregate: Game, custody: Custody, limits: Limits) -> None:
        self.aggregate, self.custody, self.limits = aggregate, custody, limits
        self.id, self.referee, self.table = aggregate.id, aggregate.referee, aggregate.table
        self.codec = Codec.of(self.table.rules)
        self.tokens = Tokens()
        self.talk: Counter[int] = Counter()  # by place: how many of its steps were not moves
        self.index = StepIndex()
        # Why its rules take no more moves, if a step has run away since it was loaded.
        self.stop, self._runaways = "", 0
        self.last_checkpoint = (-1, 0)  # its step, and the size of its state
        self._chain = Chain.start(self.id, self.table.rules, self.table.setup.seats)
        # Every step, once a bot that listens has needed them, and until then None.
        self.history: list[ChainedEvent] | None = None
        self._pending: list[ChainedEvent] = []
        self.clocks = Clocks.of(self.table.setup)
        self._resumed_ms = self._due_ms = 0
        self.ending = b""  # of its last step, as that is stored

    @classmethod
    def create(
        cls,
        game_id: str,
        rules: Rules,
        setup: Setup,
        position: Iterable[Change],
        custody: Custody,
        limits: Limits,
    ) -> Self:
        now = now_ms()
        aggregate = Game.create(game_id, rules, setup, custody.secret, position, time_of(now))
        game = cls(aggregate, custody, limits)
        game._chain_new_event(now, b"", custody)
        return game

    @classmethod
    def restore(cls, first: ChainedEvent, limits: Limits) -> Self:
        """A game after its stored step 0."""
        if not isinstance(first.event, Game.Created) or first.originator_version:
            raise DamagedRecord("Step 0 is missing.", 0)
        aggregate = first.mutate(None)
        assert aggregate is not None and first.custody is not None
        game = cls(aggregate, first.custody, limits)
        game._check_and_index(first)
        game._retype(first.event.changes)
        return game

    def follow(self, stored: ChainedEvent) -> None:
        """Fold the next stored step. No rule runs."""
        if stored.originator_version != self.length:
            raise DamagedRecord(f"Step {self.length} is missing.", self.length)
        self._check_and_index(stored)
        stored.mutate(self.aggregate)
        self._retype(stored.event.changes)

    def _retype(self, changes: Iterable[Change]) -> None:
        """A store can hold `True` for 1, or the reverse. The game goes on with the right one."""
        t = self.table
        checks = var_checks(t.rules)
        for name, key, _ in changes:
            cells: Any = t.get(name, ())
            if key in cells and not (checks[name][0](key) and checks[name][1](cells[key])):
                types = var_types(t.rules)[name]
                values = [
                    (retyped(k, types.key), retyped(v, types.value)) for k, v in cells.items()
                ]
                cells.clear()
                cells.update(values)

    def snapshot(self) -> Snapshot:
        values = [(var, key, cells[key]) for var, cells in self.table.items() for key in cells]
        table = self._chain.codec.encode(Part(None, values, []), b"", b"")
        listing = self.listing.SerializeToString()
        return Snapshot(
            table,
            listing,
            self.tokens,
            dict(self.talk),
            self._resumed_ms,
            self._due_ms,
            self.clocks,
        )

    def resume(self, index: StepIndex, snapshot: Snapshot) -> None:
        """Go from step 0 to where a snapshot was taken."""
        step, (part, _) = len(index) - 1, self._chain.codec.decode(snapshot.table)
        for cells in self.table.values():
            cells.clear()
        self.referee.fold(step, part.changes)
        self.aggregate.version, self.aggregate.modified_on = step, time_of(index.time_ms(step))
        self.index, self._chain.head = index, index.head(step)
        self.listing.ParseFromString(snapshot.listing)
        self.tokens, self.talk = snapshot.tokens, Counter(snapshot.talk)
        self._resumed_ms, self._due_ms = snapshot.resumed_ms, snapshot.due_ms
        self.clocks = snapshot.clocks

    def collect_events(self) -> list[ChainedEvent]:
        collected, self._pending = self._pending, []
        return collected

    @property
    def holders(self) -> dict[bytes, TokenHolder]:
        return self.tokens.holders

    @property
    def version(self) -> int:
        return self.aggregate.version

    @property
    def length(self) -> int:
        return len(self.index)

    @property
    def is_under_newer_rules(self) -> bool:
        t = self.table
        return t[VERSION][None] > t.rules.version or t.setup.shared_version > SHARED_VERSION

    @property
    def talk_limit(self) -> int:
        """Seats and arbiter together cannot talk away more than half of a game's steps."""
        return min(self.limits.talk, self.limits.steps // (2 * (self.table.setup.seats + 1)))

    def head(self, step: int) -> StepHead:
        return StepHead(step, self.index.head(step))

    def applied_command(self, by: By, seat: int, key: str) -> AppliedCommand | None:
        """The step that an idempotency key led to, unless that was a former player's."""
        found = self.index.applied_command(by, seat, key)
        return found if found and found.step > self.tokens.changed_hands.get(seat, -1) else None

    def act(
        self,
        seat: int,
        action: Datum,
        by: By,
        prompt_id: int | None = None,
        command: bytes = b"",
        custody: Custody | None = None,
    ) -> StepHead:
        """Take a step, or raise a `Refusal` with nothing changed."""
        now = max(now_ms(), self.index.time_ms(self.version))
        is_tried = not isinstance(action, Move) and self._runaways < _MOST_RUNAWAYS
        if self.stop and not (is_tried or isinstance(action, Abort)):
            raise GameStopped(self.stop)
        try:
            self.aggregate.act(seat, action, by, prompt_id, time_of(now))
        except Runaway as runaway:
            log.error("game stopped", game=self.id, step=self.version, cause=runaway.message)
            self.stop, self._runaways = runaway.message, self._runaways + 1
            raise GameStopped(self.stop) from None
        return self._chain_new_event(now, command, custody)

    def seats_asked(self, latest: Sequence[ChainedEvent]) -> list[int] | None:
        """The seats that these steps ask something new, which is public.

        Any step but a move concerns everyone, as a pause and the end do, and gives None.
        """
        t, first = self.table, latest[0].originator_version
        if t.over or t[PAUSED][None] or any(type(e.event) is not Game.Moved for e in latest):
            return None
        return [seat for seat, (asked, _) in t[WAITING].items() if asked >= first]

    def due_ms(self) -> int:
        """When the server must next act for a seat, or 0 if it never has to."""
        t = self.table
        forced, bots, resigned, orders = t.option(FORCED_MOVES), t[BOTS], t[RESIGNED], t[ORDERS]
        if not (self.clocks or bots or resigned or orders or forced):
            return 0
        return min(filter(None, map(self.acts_at, t[WAITING])), default=0)

    def acts_at(self, seat: int) -> int:
        """When the server acts for a seat that the game waits for, or 0 if it does not."""
        t = self.table
        if t[PAUSED][None]:
            return 0
        asked = max(self.index.time_ms(t[WAITING][seat][0]), self._resumed_ms)
        clock = self.clocks.deadline(seat) if self.clocks else 0
        if t[RESIGNED][seat] or self.automatic_move(seat):
            return asked
        if not t[BOTS][seat]:
            return clock
        since = self._waits_for_a_person_since(seat, asked) if t[BOTS][seat] in CHARACTERS else 0
        patience = since + self._patience_ms() if since else asked
        return min(patience, (self.clocks and self.clocks.bank_from(seat)) or clock or patience)

    def automatic_move(self, seat: int) -> tuple[Move, By] | None:
        """The forced or ordered move that is due. Past the limit on steps there is none."""
        can_play = self.length < self.limits.steps and not self.is_under_newer_rules
        return self.referee.automatic_move(seat) if can_play else None

    def _patience_ms(self) -> int:
        """Half of the table's pace: its deadline, or else what its slower steps took lately."""
        if self.clocks:
            pace = self.clocks.allowed
        else:
            times = map(self.index.time_ms, range(self.length)[-_PACE_STEPS:])
            gaps = sorted((later - earlier for earlier, later in pairwise(times)), reverse=True)
            pace = min(_SLOWEST_PACE_MS, gaps[_BREAKS] if len(gaps) > _BREAKS else 0)
        return max(self.limits.bot_patience_seconds * 1000, pace // 2)

    def _waits_for_a_person_since(self, seat: int, asked: int) -> int:
        """A bot that deals leaves time to talk: while a person is asked too, or owes an answer."""
        t = self.table
        people = [each for each in t.seats if not (t[BOTS][each] or t[RESIGNED][each])]
        if any(person in t[WAITING] for person in people):
            return asked
        offer = deals.awaited_offer(t, seat, people) if people else 0
        return offer and self.index.time_ms(offer)

    def _chain_new_event(self, time_ms: int, command: bytes, custody: Custody | None) -> StepHead:
        (event,) = self.aggregate.collect_events()
        assert isinstance(event, Game.Event)
        prompt_id = event.prompt_id if isinstance(event, Game.Moved) else 0
        command = command or self._chain.codec.command(event.action, prompt_id)
        header = Header(event.originator_version, time_ms, event.by, event.seat)
        link = self._chain.add_parts(header, event.parts, command)
        is_routine = bool(prompt_id) and not (
            self.table.over or self._due_ms or self.custody.league
        )
        name = self.table.rules.name
        chained = ChainedEvent(
            event, name, time_ms, link, command, custody, 0, is_routine, self.ending
        )
        self._index(chained)
        self._due_ms = self.due_ms()
        if self._due_ms:
            chained = chained._replace(due_ms=self._due_ms, is_routine=False)
        self._pending.append(chained)
        self.ending = chained.ending
        return StepHead(header.number, link.head)

    def _check_and_index(self, stored: ChainedEvent) -> None:
        link, number = stored.link, stored.originator_version
        if link.head != proofs.next_head(self._chain.head, link.header, link.digests):
            raise DamagedRecord(f"Step {number} does not fit the chain.", number)
        self._chain.head, self._due_ms, self.ending = link.head, stored.due_ms, stored.ending
        self._index(stored)

    def _index(self, chained: ChainedEvent) -> None:
        event, number, head = chained.event, self.length, chained.link.head
        command = ShallowCommand.FromString(chained.command)
        if key := command.idempotency_key:
            content = content_digest(command.action, command.prompt_id)
            self.index.add_keyed(head, chained.time_ms, event.by, event.seat, key, content)
        else:
            self.index.add(head, chained.time_ms)
        if self.history is not None:
            self.history.append(chained)
        if not number:
            self.listing = new_listing(chained)
        if self.clocks:
            self.clocks.add(chained.time_ms, event.action, event.parts[0].changes)
        if not chained.is_routine:
            was_paused = self.listing.paused
            update_listing(self.listing, event.parts[0].changes)
            if was_paused and not self.listing.paused:
                self._resumed_ms = chained.time_ms
        if not isinstance(event, Game.Moved):
            self.talk[event.seat] += 1
            self.tokens.add(number, event.public_facts, chained.custody)
