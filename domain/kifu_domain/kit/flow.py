"""What a game is written in: tasks that run, questions that wait, moves, actions and facts."""

from __future__ import annotations

from collections.abc import Sequence
from enum import Enum, IntEnum, StrEnum
from typing import TYPE_CHECKING, Any, ClassVar, Literal

from kifu_domain.kit.datum import Datum
from kifu_domain.kit.refusal import Refusal
from kifu_domain.kit.versions import Revision

if TYPE_CHECKING:
    from kifu_domain.kit.selection import Selection
    from kifu_domain.kit.sight import Sight
    from kifu_domain.kit.table import Table

# Some seats, or everyone if None. The referee is in every audience.
Seats = tuple[int, ...] | None
NO_SEAT = -1


class By(StrEnum):
    """The kind of actor that took a step."""

    HOST = "host"  # whoever made the table, or the server itself
    SEAT = "seat"
    CLOCK = "clock"  # a deadline played the seat's default
    BOT = "bot"  # a bot that the server runs for the seat
    ARBITER = "arbiter"
    RESIGNED = "resigned"  # the default of a seat that has resigned
    ORDER = "order"  # a standing order or a queued move of the seat's player
    FORCED = "forced"  # what everyone can tell was the seat's only move


class Secrecy(Enum):
    """The visibility of a move."""

    OPEN = "open"  # everyone, at once
    SEALED = "sealed"  # the mover, until the game calls `deals.reveal`
    PRIVATE = "private"  # the mover alone


class Weight(IntEnum):
    """How much a fact matters to the story."""

    DETAIL = 0
    NORMAL = 1
    HEADLINE = 2


class Fact(Datum, frozen=True):
    """A domain event: what some changes meant. It carries every figure that its story shows."""

    weight: ClassVar[Weight] = Weight.NORMAL
    # What a viewer can jump to: "round", "turn", "battle", "outcome", "deal" or "betrayal".
    mark: ClassVar[str] = ""
    # The clause under which it shows something of cards that stay in a hidden zone, as a look at
    # a deck does. To the secrecy suite, any other fact that depends on such cards is a leak.
    discloses: ClassVar[str] = ""
    # Whether the arbiter is told it as well as the seats in its audience (D-29).
    reaches_arbiter: ClassVar[bool] = False
    # Its place in something that the players settle by agreement, and no rule checks. The audit
    # lists all such facts, and verification counts the steps in which agreement is "reached".
    agreement: ClassVar[Literal["", "sought", "reached"]] = ""
    # The kinds of sealed move that it shows, just before `deals.reveal`. With `shown_moves`, this
    # lets whoever has a redacted record judge the deals that those moves decide.
    shows: ClassVar[tuple[type[Move], ...]] = ()

    def story(self, t: Sight[Any]) -> str:
        """One sentence. The table is for the names of seats and cards only."""
        raise NotImplementedError

    def shown_moves(self) -> dict[int, Move]:
        """The sealed move that it shows of each seat, if it `shows` any."""
        return {}


class Move(Datum, frozen=True):
    """An answer to a question."""

    secrecy: ClassVar[Secrecy] = Secrecy.OPEN
    verbs: ClassVar[str] = ""  # that a deal can put before a value in place of its name: "play|bid"

    def label(self, t: Sight[Any]) -> str:
        """The move as a menu shows it, such as "Buy a samurai in Kai for 3 coins"."""
        raise NotImplementedError

    def forgoes(self) -> tuple[type[Move], ...]:
        """The kinds of move that another answer would have led to, and this one does not (D-10)."""
        return ()


class Task(Datum, frozen=True):
    """Something that the rules do by themselves. Tasks run while no seat is being asked."""

    def run(self, t: Table[Any]) -> None:
        raise NotImplementedError


class Question(Datum, frozen=True):
    """A decision that a seat must make. Only `answer` gets to see more than that seat does."""

    clause: ClassVar[str]
    # What everyone is told that the seat has to do, such as "choose a stance".
    kind: ClassVar[str]
    # The kinds of move that can answer, whether or not the seat can afford one now.
    answers: ClassVar[tuple[type[Move], ...]]
    # Whether everyone can tell its legal answers, so that they are evidence at once (D-14).
    open_moves: ClassVar[bool] = False

    def text(self, t: Sight[Any], seat: int) -> str:
        return f"{self.kind[0].upper()}{self.kind[1:]}."

    def moves(self, t: Sight[Any], seat: int) -> Sequence[Move]:
        """The legal answers, never none. The first is the default: the most passive."""
        raise NotImplementedError

    def selection(self, t: Sight[Any], seat: int) -> Selection | None:
        """The limits of further legal answers, where they are too many to list."""
        return None

    def is_forced(self, t: Sight[Any], seat: int) -> bool:
        """Whether a spectator, whose sight `t` is, can tell that it has one answer only (D-33)."""
        if not self.open_moves or len(moves := self.moves(t, seat)) > 1:
            return False
        limits = self.selection(t, seat)
        if limits is None:
            return True
        takes_all = limits.least == len(limits.items) and not (limits.ordered and limits.least > 1)
        return takes_all and limits.move(limits.items) == moves[0]

    def why_not(self, t: Sight[Any], seat: int, move: Any) -> Refusal | None:
        """The exact cause of refusing a move of one of the `answers` kinds, if there is one."""
        return None

    def forgone(self, t: Sight[Any], seat: int, move: Any) -> tuple[type[Move], ...]:
        """`move.forgoes()`, unless that depends on what is public on the table."""
        kinds: tuple[type[Move], ...] = move.forgoes()
        return kinds

    @classmethod
    def all_possible(cls, t: Sight[Any]) -> Sequence[Question]:
        """Every question of this class that the pack allows, if they are few, or else none.

        A redacted record lacks a rival's question, and its answer is tried against each of these.
        """
        return ()

    def answer(self, t: Table[Any], seat: int, move: Any) -> None:
        """Carry out a legal move."""
        raise NotImplementedError


class Action(Datum, frozen=True):
    """Something done without being asked, such as joining, speaking or making an offer."""

    actors: ClassVar[tuple[By, ...]] = (By.SEAT, By.BOT)
    phases: ClassVar[tuple[str, ...]] = ("playing",)
    while_paused: ClassVar[bool] = False
    reaches_arbiter: ClassVar[bool] = False  # as for a `Fact`
    revision: ClassVar[Revision | None] = None  # that brought it; older games refuse it

    def audience(self, t: Sight[Any], seat: int) -> Seats:
        """Who sees the action. It is asked before `perform`, on the actor's own sight."""
        return None

    def perform(self, t: Table[Any], seat: int) -> None:
        """Raise a `Refusal` before changing anything, or carry the action out."""
        raise NotImplementedError
