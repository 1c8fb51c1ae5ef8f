"""A league's events. Their topics and fields are stored, so they never change."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any, ClassVar

from eventsourcing.domain import CanInitAggregate, CanMutateAggregate
from eventsourcing.utils import register_topic

from kifu_domain.league.values import Ending, Fixture, Pairing

BY_TOPIC: dict[str, type["LeagueEvent"]] = {}


@dataclass(frozen=True)
class LeagueEvent(CanMutateAggregate[str]):
    """Something that happened in a league. Its topic follows from its class's name."""

    TOPIC: ClassVar[str]
    originator_id: str
    originator_version: int
    timestamp: datetime

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        cls.TOPIC = f"kifu.league.{cls.__name__}"
        BY_TOPIC[cls.TOPIC] = cls
        register_topic(cls.TOPIC, cls)

    def apply(self, aggregate: Any) -> None:
        aggregate.apply(self)


@dataclass(frozen=True)
class LeagueCreated(LeagueEvent, CanInitAggregate[str]):
    """A league was made. Its invitations and its tables' tokens follow from its `secret`."""

    originator_topic: str
    name: str
    secret: str
    organiser: bytes  # the digest of the organiser's token


@dataclass(frozen=True)
class MembersAdded(LeagueEvent):
    """People were put on the roster, each with an invitation."""

    names: tuple[str, ...]


@dataclass(frozen=True)
class MemberInvited(LeagueEvent):
    """A member got a new invitation, in place of any that was unused."""

    member: str


@dataclass(frozen=True)
class KeyAdded(LeagueEvent):
    """A member's invitation was used for a key."""

    member: str
    key: bytes
    token: bytes  # its digest


@dataclass(frozen=True)
class TokenReplaced(LeagueEvent):
    """A member's key got a new token."""

    member: str
    key: bytes
    token: bytes


@dataclass(frozen=True)
class KeyRemoved(LeagueEvent):
    """A key is no longer a member's. What it played still counts."""

    member: str
    key: bytes


@dataclass(frozen=True)
class ReserveSet(LeagueEvent):
    """A member became a reserve, or a regular again."""

    member: str
    reserve: bool


@dataclass(frozen=True)
class SeasonScheduled(LeagueEvent):
    """A season's rounds were planned."""

    game: str
    options: dict[str, str]
    seating_seconds: int
    rounds: tuple[Pairing, ...]


@dataclass(frozen=True)
class RoundStarted(LeagueEvent):
    """A round of the latest season started, so its tables are to be made."""

    round: int


@dataclass(frozen=True)
class TableMade(LeagueEvent):
    """A scheduled table has its game."""

    fixture: Fixture
    game_id: str


@dataclass(frozen=True)
class SeatingClosed(LeagueEvent):
    """The time to sit down at a round's tables is over."""

    round: int


@dataclass(frozen=True)
class Substituted(LeagueEvent):
    """One member's seats at some tables became another's."""

    fixtures: tuple[Fixture, ...]
    member: str
    substitute: str


@dataclass(frozen=True)
class TableEnded(LeagueEvent):
    """A table ended, or a ruling has since changed what it counts for."""

    fixture: Fixture
    ending: Ending
