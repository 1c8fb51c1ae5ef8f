"""The League aggregate. A command that is given again changes nothing more."""

from base64 import b32encode
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from hashlib import sha256

from eventsourcing.domain import BaseAggregate

from kifu_domain.engine.holders import MAX_NAME
from kifu_domain.engine.takeover import MAX_KEYS
from kifu_domain.kit import Reason, Refusal, invalid, name_key, plain, quoted
from kifu_domain.kit.text import no_such
from kifu_domain.league import events
from kifu_domain.league.values import (
    Ending,
    Fixture,
    LeagueTable,
    Member,
    Pairing,
    Round,
    Season,
    Substitution,
)

ORGANISER = "Organiser"  # the name of every table's arbiter
MAX_MEMBERS = 256
MAX_SEASONS = 100
MAX_FORMER_KEYS = 100  # of one member
MAX_SEATING = timedelta(days=30)


def league_id_of(name: str) -> str:
    """A league's id. It follows from its name, so that no two leagues have the same name."""
    digest = sha256(f"kifu/league/{name_key(name)}".encode(errors="replace")).digest()
    return b32encode(digest).decode().lower()[:16]


def checked_name(name: str) -> str:
    """A league's or a member's name, with single spaces."""
    name = " ".join(name[: 10 * MAX_NAME].split())
    if not name_key(name) or len(name) > MAX_NAME or plain(name) != name:
        raise invalid(f"A name has 1 to {MAX_NAME} printable characters, not {quoted(name[:60])}.")
    return name


class League(BaseAggregate[str]):
    """A roster, and the seasons that it plays."""

    TOPIC = "kifu.League"

    def __init__(self, name: str, secret: str, organiser: bytes) -> None:
        self.name, self.secret, self.organiser = name, secret, organiser
        self.members: dict[str, Member] = {}  # by `name_key`
        self.owners: dict[bytes, str] = {}  # the member of each key that there has been
        self.seasons: list[Season] = []

    @classmethod
    def create(cls, name: str, secret: str, organiser: bytes) -> "League":
        name = checked_name(name)
        fields = {"name": name, "secret": secret, "organiser": organiser}
        return cls._create(events.LeagueCreated, id=league_id_of(name), **fields)

    def member(self, name: str) -> Member:
        if member := self.members.get(name_key(name[: 10 * MAX_NAME])):
            return member
        raise invalid(no_such("member", name, (each.name for each in self.members.values())))

    @property
    def regulars(self) -> list[str]:
        return [member.name for member in self.members.values() if not member.reserve]

    @property
    def season(self) -> Season:
        """The latest."""
        if not self.seasons:
            raise Refusal("This league has had no season yet.", reason=Reason.WRONG_PHASE)
        return self.seasons[-1]

    @property
    def tables(self) -> list[LeagueTable]:
        return [table for season in self.seasons for table in season.tables]

    def season_of(self, table: LeagueTable) -> Season:
        return self.seasons[table.fixture.season - 1]

    def round_of(self, table: LeagueTable) -> Round:
        return self.season_of(table).rounds[table.fixture.round - 1]

    def table_at(self, fixture: Fixture) -> LeagueTable:
        round = self.seasons[fixture.season - 1].rounds[fixture.round - 1]
        return round.tables[fixture.number - 1]

    def table_of(self, game_id: str) -> LeagueTable:
        for table in self.tables:
            if game_id and table.game_id == game_id:
                return table
        raise invalid(f"Game {quoted(game_id[:40])} is not one of this league's.")

    def tables_to_make(self) -> list[LeagueTable]:
        rounds = self.season.started_rounds if self.seasons else []
        return [table for each in rounds for table in each.tables if table.state == "scheduled"]

    def rounds_being_seated(self) -> list[Round]:
        rounds = self.season.started_rounds if self.seasons else []
        return [each for each in rounds if not (each.is_seating_closed or each.is_over)]

    def due(self) -> datetime | None:
        """When there is next something to do unasked: make a table, or close a round's seating."""
        if self.tables_to_make():
            return self.modified_on
        ends = (self.season.seating_ends(each) for each in self.rounds_being_seated())
        return min(ends, default=None)

    def add_members(self, names: Iterable[str]) -> list[str]:
        """Put people on the roster, and return those who were not on it."""
        new: dict[str, str] = {}
        for name in map(checked_name, names):
            if name_key(name) == name_key(ORGANISER):
                raise invalid(f"No member can be called {ORGANISER}, which is the arbiter's name.")
            if name_key(name) in new:
                raise invalid(f"{quoted(name)} is listed twice. Give two people different names.")
            if name_key(name) not in self.members:
                new[name_key(name)] = name
            if len(self.members) + len(new) > MAX_MEMBERS:
                raise Refusal(f"A league has at most {MAX_MEMBERS} members.", reason=Reason.LIMIT)
        if new:
            self.trigger_event(events.MembersAdded, names=tuple(new.values()))
        return list(new.values())

    def invite(self, name: str, *, renew: bool = False) -> None:
        member = self.member(name)
        if renew or not member.is_invited:
            if member.invitation >= MAX_FORMER_KEYS:
                message = f"A member gets at most {MAX_FORMER_KEYS} invitations."
                raise Refusal(message, reason=Reason.LIMIT)
            self.trigger_event(events.MemberInvited, member=member.name)

    def add_key(self, name: str, key: bytes, token: bytes) -> None:
        """Use a member's invitation."""
        member = self.member(name)
        if not member.is_invited:
            raise Refusal("That invitation has been used.", reason=Reason.FORBIDDEN)
        if self.owners.get(key, member.name) != member.name:
            raise Refusal("That key is another member's.", reason=Reason.FORBIDDEN)
        if len(member.tokens) >= MAX_KEYS:
            message = f"A member has at most {MAX_KEYS} keys. Remove one first."
            raise Refusal(message, reason=Reason.LIMIT)
        self._check_token_is_new(token)
        self.trigger_event(events.KeyAdded, member=member.name, key=key, token=token)

    def replace_token(self, key: bytes, token: bytes) -> None:
        member = self.holder_of(key)
        if member is None:
            raise Refusal("That key is no member's. Use an invitation.", reason=Reason.FORBIDDEN)
        if member.tokens[key] != token:
            self._check_token_is_new(token)
            self.trigger_event(events.TokenReplaced, member=member.name, key=key, token=token)

    def holder_of(self, key: bytes) -> Member | None:
        return next((each for each in self.members.values() if key in each.tokens), None)

    def _check_token_is_new(self, token: bytes) -> None:
        if token == self.organiser or any(
            token in member.tokens.values() for member in self.members.values()
        ):
            raise invalid("That token is in use in this league. Make a new one.")

    def remove_key(self, name: str, key: bytes) -> None:
        member = self.member(name)
        if self.owners.get(key) != member.name:
            raise invalid(f"That is not a key of {quoted(member.name)}.")
        if key in member.tokens:
            self.trigger_event(events.KeyRemoved, member=member.name, key=key)

    def set_reserve(self, name: str, reserve: bool) -> None:
        member = self.member(name)
        if member.reserve != reserve:
            self.trigger_event(events.ReserveSet, member=member.name, reserve=reserve)

    def start_season(
        self, game: str, options: Mapping[str, str], seating: timedelta, rounds: Sequence[Pairing]
    ) -> None:
        if self.seasons and not self.season.is_over:
            message = f"Season {self.season.number} is still being played."
            raise Refusal(message, reason=Reason.WRONG_PHASE)
        if len(self.seasons) >= MAX_SEASONS:
            raise Refusal(f"A league has at most {MAX_SEASONS} seasons.", reason=Reason.LIMIT)
        if seating > MAX_SEATING:
            raise invalid(f"The time to sit down is at most {MAX_SEATING.days} days.")
        self.trigger_event(
            events.SeasonScheduled,
            game=game,
            options=dict(options),
            seating_seconds=int(seating.total_seconds()),
            rounds=tuple(rounds),
        )
        self.start_round(1)

    def start_round(self, number: int) -> None:
        started, rounds = len(self.season.started_rounds), len(self.season.rounds)
        if not 1 <= number <= rounds:
            raise invalid(f"This season has rounds 1 to {rounds}, and no round {number}.")
        if number > started + 1:
            raise Refusal(f"Round {started + 1} comes first.", reason=Reason.WRONG_PHASE)
        if number > started:
            self.trigger_event(events.RoundStarted, round=number)

    def note_table(self, fixture: Fixture, game_id: str) -> None:
        if not self.table_at(fixture).game_id:
            self.trigger_event(events.TableMade, fixture=fixture, game_id=game_id)

    def close_seating(self, season: int, round: int) -> None:
        if season == self.season.number and not self.season.rounds[round - 1].is_seating_closed:
            self.trigger_event(events.SeatingClosed, round=round)

    def substitute(self, name: str, other: str, game_id: str = "") -> list[LeagueTable]:
        """Give a member's seats to another: at one table, or at all that have not ended."""
        member, substitute = self.member(name).name, self.member(other).name
        asked = [self.table_of(game_id)] if game_id else self.season.tables
        asked = [table for table in asked if not table.ending]
        done = [t for t in asked if any(s[1:] == (member, substitute) for s in t.substitutions)]
        tables = [table for table in asked if member in table.members]
        if not (tables or done):
            raise invalid(f"{quoted(member)} has no seat there that is still to be played.")
        for table in tables:
            if table.has_seated(substitute):
                at = table.fixture
                raise invalid(
                    f"{quoted(substitute)} has or had a seat at table {at.number} of round"
                    f" {at.round}. Choose a reserve, or name one table."
                )
        if tables:
            fixtures = tuple(table.fixture for table in tables)
            self.trigger_event(
                events.Substituted, fixtures=fixtures, member=member, substitute=substitute
            )
        return tables or done

    def end_table(self, game_id: str, ending: Ending) -> None:
        """Note how a table ended. If it was its round's last, the next round starts."""
        table = self.table_of(game_id)
        if old := table.ending:
            is_same = replace(ending, steps=old.steps) == old
            if is_same or ending.steps <= old.steps:
                return
        self.trigger_event(events.TableEnded, fixture=table.fixture, ending=ending)
        latest = self.season.started_rounds[-1]
        if latest.is_over and latest is not self.season.rounds[-1]:
            self.start_round(latest.number + 1)

    def apply(self, event: events.LeagueEvent) -> None:
        match event:
            case events.MembersAdded():
                self.members |= {name_key(name): Member(name) for name in event.names}
            case events.MemberInvited():
                self.member(event.member).invitation += 1
                self.member(event.member).is_invited = True
            case events.KeyAdded():
                self.member(event.member).tokens[event.key] = event.token
                self.member(event.member).is_invited = False
                self.owners[event.key] = event.member
            case events.TokenReplaced():
                self.member(event.member).tokens[event.key] = event.token
            case events.KeyRemoved():
                del self.member(event.member).tokens[event.key]
            case events.ReserveSet():
                self.member(event.member).reserve = event.reserve
            case events.SeasonScheduled():
                self.seasons.append(_season(len(self.seasons) + 1, event))
            case events.RoundStarted():
                self.season.rounds[event.round - 1].started = event.timestamp
            case events.TableMade():
                self.table_at(event.fixture).game_id = event.game_id
            case events.SeatingClosed():
                self.season.rounds[event.round - 1].is_seating_closed = True
            case events.Substituted():
                for table in map(self.table_at, event.fixtures):
                    seat = table.members.index(event.member)
                    table.members[seat] = event.substitute
                    table.substitutions.append(Substitution(seat, event.member, event.substitute))
            case events.TableEnded():
                self.table_at(event.fixture).ending = event.ending


def _season(number: int, event: events.SeasonScheduled) -> Season:
    rounds = []
    for round, pairing in enumerate(event.rounds, 1):
        tables = [
            LeagueTable(Fixture(number, round, at), list(members))
            for at, members in enumerate(pairing.tables, 1)
        ]
        rounds.append(Round(round, tables, pairing.byes))
    seating = timedelta(seconds=event.seating_seconds)
    return Season(number, event.game, event.options, seating, rounds)
