"""A Game aggregate, with all that serving it needs to find quickly."""

from array import array
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple, Self

from kifu import proofs
from kifu.v1.store_pb2 import Custody
from kifu_domain import deals
from kifu_domain.bots.characters import CHARACTERS
from kifu_domain.engine.game import Game
from kifu_domain.kit import WAITING, By, Datum, Move, Rules, Table
from kifu_domain.kit.common import BOTS, PAUSED, RESIGNED, VERSION, Setup
from kifu_domain.kit.options import DEADLINE
from kifu_domain.kit.step import Change, Step
from kifu_replays.codec import Codec
from kifu_replays.codec.steps import Header, ShallowCommand
from kifu_replays.record import Chain, DamagedRecord
from kifu_replays.record.chain import now_ms
from kifu_service.server.limits import Limits
from kifu_service.storage.events import Entry
from kifu_service.storage.listing import new_listing, update_listing

_HEAD = 32


class Holder(NamedTuple):
    """Whose a token is, and since which step."""

    place: int
    step: int


class Answer(NamedTuple):
    """The step that an idempotency key led to, and a hash of what was sent with it."""

    step: int
    content: int


class LoadedGame:
    """It may hold steps that are not stored yet. Its `GameActor` tells nobody of those."""

    def __init__(self, game: Game, created: Game.Event, limits: Limits) -> None:
        self.game, self.id, self.limits = game, game.id, limits
        self.referee, self.table = game.referee, game.referee.table
        self.codec = Codec.of(self.table.rules)
        first: Entry = created.written
        assert first.custody is not None
        self.custody = first.custody
        self.listing = new_listing(
            self.id, self.table.setup, first.header.time_ms, self.custody.open
        )
        self.holders: dict[bytes, Holder] = {}  # by the digest of a token
        self.answers: dict[str, Answer] = {}  # by place and idempotency key
        self.talk: Counter[int] = Counter()  # by place: how many of its steps were not moves
        self._chain = Chain(self.table.rules, self.table.setup.seats, proofs.first_head(self.id))
        self._heads, self._times = bytearray(), array("q")
        self._deadline_ms = (self.table.option(DEADLINE) or 0) * 1000
        self._resumed_ms = self._due_ms = 0
        self._follow(created)

    @classmethod
    def found(
        cls,
        game_id: str,
        rules: Rules,
        setup: Setup,
        position: Iterable[Change],
        custody: Custody,
        limits: Limits,
    ) -> Self:
        def scribe(_: Table, step: Step) -> tuple[Entry, bool]:
            link, _parts = Chain.start(game_id, rules, setup.seats).add(step)
            return Entry(rules.name, Header.decode(link.header), link, b"", custody, 0), False

        game = Game.create(game_id, rules, setup, custody.secret, position, scribe)
        (created,) = game.pending_events
        assert isinstance(created, Game.Event)
        return cls(game, created, limits)

    @classmethod
    def load(cls, events: Sequence[Game.Event], limits: Limits) -> Self:
        """Fold stored steps. No rule runs."""
        if not isinstance(events[0], Game.Created) or events[0].originator_version:
            raise DamagedRecord("Step 0 is missing.", 0)
        game: Game | None = events[0].mutate(None)
        assert game is not None
        match = cls(game, events[0], limits)
        match.extend(events[1:])
        return match

    def extend(self, events: Iterable[Game.Event]) -> None:
        """Fold steps that were stored since."""
        for event in events:
            if event.originator_version != self.length:
                raise DamagedRecord(f"Step {self.length} is missing.", self.length)
            self._follow(event)
            event.mutate(self.game)

    @property
    def length(self) -> int:
        return len(self._times)

    @property
    def is_under_newer_rules(self) -> bool:
        return self.table[VERSION][None] > self.table.rules.version

    @property
    def talk_limit(self) -> int:
        """Seats and arbiter together cannot talk away more than half of a game's steps."""
        return min(self.limits.talk, self.limits.steps // (2 * (self.table.setup.seats + 1)))

    def head(self, step: int) -> bytes:
        return bytes(self._heads[step * _HEAD : (step + 1) * _HEAD])

    def take(
        self,
        seat: int,
        action: Datum,
        by: By,
        prompt_id: int | None = None,
        command: bytes = b"",
        custody: Custody | None = None,
    ) -> int:
        """Take a step and give its number, or raise a `Refusal` with nothing changed."""

        def scribe(table: Table, step: Step) -> tuple[Entry, bool]:
            header = Header(step.number, max(now_ms(), self._times[-1]), by, seat)
            link, parts = self._chain.add(step, command, header.time_ms)
            was_due = self._due_ms
            entry = Entry(
                table.rules.name, header, link, command, custody, 0, isinstance(action, Move)
            )
            routine = isinstance(action, Move) and not table.over
            self._note(entry, () if routine else parts[0].changes)
            self._due_ms = self.due_ms()
            if self._due_ms:
                entry = entry._replace(due_ms=self._due_ms)
            return entry, bool(was_due or self._due_ms)

        self.game.act(seat, action, by, prompt_id, scribe)
        return self.table.step

    def concerned_in(self, latest: Sequence[Entry]) -> list[int] | None:
        """The seats that took these steps or are asked by them, which is all public.

        Any step but a move concerns everyone, as the end of the game does, and gives None.
        """
        t, first = self.table, latest[0].header.number
        movers = [entry.header.seat for entry in latest if entry.is_move]
        if len(movers) < len(latest) or t.over:
            return None
        return movers + [seat for seat, (asked, _) in t[WAITING].items() if asked >= first]

    def due_ms(self) -> int:
        """When the server must next act for a seat, or 0 if it never has to."""
        t = self.table
        if not self._deadline_ms and not t[BOTS] and not t[RESIGNED]:
            return 0
        return min(filter(None, map(self.acts_at, t[WAITING])), default=0)

    def acts_at(self, seat: int) -> int:
        """When the server acts for a seat that the game waits for, or 0 if it does not."""
        t = self.table
        if t[PAUSED][None]:
            return 0
        asked = max(self._times[t[WAITING][seat][0]], self._resumed_ms)
        clock = asked + self._deadline_ms if self._deadline_ms else 0
        if t[RESIGNED][seat]:
            return asked
        if not t[BOTS][seat]:
            return clock
        since = self._waits_for_a_person_since(seat, asked) if t[BOTS][seat] in CHARACTERS else 0
        patience = since + self.limits.bot_patience_seconds * 1000 if since else asked
        return min(patience, clock or patience)

    def _waits_for_a_person_since(self, seat: int, asked: int) -> int:
        """A bot that deals leaves time to talk: while a person is asked too, or owes an answer."""
        t = self.table
        people = [each for each in t.seats if not (t[BOTS][each] or t[RESIGNED][each])]
        if any(person in t[WAITING] for person in people):
            return asked
        offer = deals.awaited_offer(t, seat, people) if people else 0
        return offer and self._times[offer]

    def _follow(self, event: Game.Event) -> None:
        entry: Entry = event.written
        link, number = entry.link, event.originator_version
        head = proofs.next_head(self._chain.head, link.header, link.digests)
        if head != link.head or entry.header.number != number:
            raise DamagedRecord(f"Step {number} does not fit the chain.", number)
        self._chain.head, self._due_ms = head, entry.due_ms
        self._note(entry, () if type(event) is Game.Moved else event.changes)

    def _note(self, entry: Entry, changes: Sequence[Change]) -> None:
        header = entry.header
        self._heads += entry.link.head
        self._times.append(header.time_ms)
        if changes:
            was_paused = self.listing.paused
            update_listing(self.listing, changes)
            if was_paused and not self.listing.paused:
                self._resumed_ms = header.time_ms
        if not entry.is_move:
            self.talk[header.seat] += 1
        command = ShallowCommand.FromString(entry.command)
        if command.idempotency_key:
            answer = Answer(header.number, hash((command.action, command.prompt_id)))
            self.answers[f"{header.by[0]}{header.seat} {command.idempotency_key}"] = answer
        for token in entry.custody.tokens if entry.custody else ():
            self.holders = {
                k: held for k, held in self.holders.items() if held.place != token.place
            }
            self.holders[token.digest] = Holder(token.place, header.number)

    def answer_to(self, by: By, seat: int, key: str) -> Answer | None:
        return self.answers.get(f"{by[0]}{seat} {key}")
