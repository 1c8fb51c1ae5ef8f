"""What a game tells the deal mechanism: its named promises, its outcomes and its stakes."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum
from typing import Any, ClassVar, Literal

from kifu_domain.kit.datum import Datum
from kifu_domain.kit.flow import Fact, Move, Question
from kifu_domain.kit.sayings import Sayings
from kifu_domain.kit.sight import Sight
from kifu_domain.kit.state import Var
from kifu_domain.kit.versions import Revision

Scope = Literal["battle", "turn", "round", "game"]


class Bearing(Enum):
    """The effect of a move on a promise."""

    NONE = "none"
    KEEPS = "keeps"
    BREAKS = "breaks"
    MISSES = "misses"  # passes up a chance to keep it; broken unless kept before the scope ends


class Phrase(Datum, frozen=True):
    """The base of promises and outcomes: something that a player can type in a deal.

    Each of `phrases` is a verb in its plain form and more words, with `{field}` for each field:
    "support {ally}". An `int` field listed in `seat_fields` is typed as a seat's name; what any
    other field can be typed as comes from `Rules.vocabulary`.
    """

    phrases: ClassVar[tuple[str, ...]]
    sayings: ClassVar[Sayings] = Sayings()  # more ways to say it
    seat_fields: ClassVar[tuple[str, ...]] = ()
    # Whether it is against the seats that it names, so that help and bots name a third seat.
    hostile: ClassVar[bool] = False
    # The change that brought it, if older versions of the rules cannot name it.
    revision: ClassVar[Revision | None] = None

    def words(self, t: Sight[Any]) -> str:
        """The plain words that follow "will", such as "withdraw from the battle"."""
        raise NotImplementedError

    def fault(self, t: Sight[Any], seat: int) -> str:
        """Why this makes no sense for that seat, from public facts alone, or nothing."""
        return ""


class Promise(Phrase, frozen=True):
    """A promise that the game's players really make (D-6).

    One that `needs_a_move` is kept by a move that keeps it, and excused if no chance comes. Any
    other is kept unless a move breaks it.
    """

    needs_a_move: ClassVar[bool]
    scope: ClassVar[Scope]  # when the offer names none
    # Whether, given for longer than a battle, it has to be kept in each one.
    each_battle: ClassVar[bool] = False

    def weigh(self, t: Sight[Any], seat: int, question: Question, move: Move) -> Bearing:
        """What a move that the debtor could make now would do, by what the debtor can see."""
        raise NotImplementedError

    def confirm(self, t: Sight[Any], seat: int, move: Move, bearing: Bearing) -> Bearing:
        """What a sealed move did, now that it and those chosen with it are shown.

        With `each_battle`, it is also asked of a chance that was passed up, as that battle ends.
        """
        return bearing

    def can_apply(self, t: Sight[Any], seat: int, moves: Sequence[Move]) -> bool:
        """Whether one of the `Rules.moves_to_come` could keep or break it, by public facts."""
        return bool(moves)

    def provocation(self, t: Sight[Any], seat: int) -> Literal["", "declared", "under_way"]:
        """How far an attack on the debtor has come, which it may resist if it promised first."""
        return ""


class Outcome(Phrase, frozen=True):
    """Something public that can happen to a seat, for a condition to name (D-4)."""

    def happened(self, t: Sight[Any], seat: int, fact: Fact) -> bool:
        raise NotImplementedError


@dataclass(frozen=True)
class Stakes:
    """The variables that deals can change, if a game lets them (D-7). All are public, by seat."""

    coins: Var[int, int]
    cards: Var[int, int]  # betrayal cards in hand
    honor: Var[int, int]  # what a betrayal takes 1 of
    paying_clause: str
    securing_clause: str
    betraying_clause: str
    settling_clause: str
