"""What a league is made of. The frozen classes are stored inside events, by their fields' names."""

from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Literal, NamedTuple

State = Literal["scheduled", "open", "finished", "cancelled", "void"]


@dataclass(frozen=True)
class Fixture:
    """Where a table stands in the schedule. Each number is from 1."""

    season: int
    round: int
    number: int


@dataclass(frozen=True)
class Pairing:
    """One round's plan: the members at each table in seat order, and those who sit it out."""

    tables: tuple[tuple[str, ...], ...]
    byes: tuple[str, ...] = ()


@dataclass(frozen=True)
class Terms:
    """How many terms of deals a member kept, broke, and was excused."""

    kept: int = 0
    broken: int = 0
    excused: int = 0
    private_left_out: bool = False


@dataclass(frozen=True)
class Result:
    """One member's part in a finished table."""

    member: str
    seat: int
    place: int  # 0 in a voided game, and if the seat counts for another member
    won: bool = False
    absent: bool = False
    forfeited: bool = False
    penalty: int = 0
    missed_deadlines: int = 0
    terms: Terms = Terms()
    public_terms: Terms = Terms()


@dataclass(frozen=True)
class Ending:
    """How a table ended, as its game's first `steps` steps have it."""

    state: Literal["finished", "cancelled", "void"]
    steps: int
    results: tuple[Result, ...] = ()
    reason: str = ""  # for a cancellation


class Substitution(NamedTuple):
    """A member who was put in another's seat."""

    seat: int
    replaced: str
    substitute: str


@dataclass
class Member:
    """One person on the roster."""

    name: str
    tokens: dict[bytes, bytes] = field(default_factory=dict)  # each key's token, as a digest
    reserve: bool = False
    invitation: int = 1  # the number of its latest
    is_invited: bool = True  # whether that one is still unused


@dataclass
class LeagueTable:
    """A table of a season, from its scheduling to its end."""

    fixture: Fixture
    members: list[str]
    game_id: str = ""
    ending: Ending | None = None
    substitutions: list[Substitution] = field(default_factory=list)

    @property
    def state(self) -> State:
        if self.ending:
            return self.ending.state
        return "open" if self.game_id else "scheduled"

    @property
    def results(self) -> tuple[Result, ...]:
        return self.ending.results if self.ending else ()

    def has_seated(self, member: str) -> bool:
        """Whether a member has a seat here, or had one."""
        return member in self.members or any(s.replaced == member for s in self.substitutions)


@dataclass
class Round:
    """Tables that are played at the same time."""

    number: int
    tables: list[LeagueTable]
    byes: tuple[str, ...]
    started: datetime | None = None
    is_seating_closed: bool = False

    @property
    def is_over(self) -> bool:
        return all(table.ending for table in self.tables)


@dataclass
class Season:
    """A run of rounds of one game."""

    number: int
    game: str
    options: dict[str, str]
    seating: timedelta  # how long after its round starts a seat waits for its member
    rounds: list[Round]

    @property
    def tables(self) -> list[LeagueTable]:
        return [table for each in self.rounds for table in each.tables]

    @property
    def started_rounds(self) -> list[Round]:
        return [each for each in self.rounds if each.started]

    @property
    def is_over(self) -> bool:
        return all(each.is_over for each in self.rounds)

    def seating_ends(self, round: Round) -> datetime:
        assert round.started is not None
        return round.started + self.seating
