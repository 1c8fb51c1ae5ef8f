"""The variables and values that every game has: setup, players, phase and result."""

from typing import Literal

from kifu_domain.kit.datum import Datum
from kifu_domain.kit.flow import Question, Task
from kifu_domain.kit.state import OWNER, PUBLIC, REFEREE, SHARED, Var

Phase = Literal["joining", "sharing", "playing", "finished", "aborted"]


class Parent(Datum, frozen=True):
    """The game and step that a fork starts from."""

    game_id: str
    step: int
    head: bytes


class Setup(Datum, frozen=True):
    """A game's fixed settings, which step 0 stores (D-19)."""

    game: str
    version: int
    seats: int
    options: tuple[tuple[str, str], ...]
    content: Datum | None
    commitment: bytes
    fixed_seed: bool = False
    parent: Parent | None = None
    shared_version: int = 1


class Player(Datum, frozen=True):
    """The holder of a seat, or the arbiter. One with no key is a guest (D-22)."""

    name: str
    key: bytes = b""
    share_commitment: bytes = b""


class Result(Datum, frozen=True):
    """How a game ended. The reason is a word or two that the game chooses, such as "honor"."""

    winners: tuple[int, ...]
    scores: tuple[int, ...]
    reason: str
    clause: str


PHASE: Var[None, Phase] = SHARED.var("phase", "joining", PUBLIC)
PAUSED: Var[None, bool] = SHARED.var("paused", False, PUBLIC)
VERSION: Var[None, int] = SHARED.var("version", 0, PUBLIC)
RESULT: Var[None, Result | None] = SHARED.var("result", None, PUBLIC)
ROUND: Var[None, int] = SHARED.var("round", 0, PUBLIC)

PLAYERS: Var[int, Player | None] = SHARED.var("players", None, PUBLIC)
BROUGHT: Var[int, Datum | None] = SHARED.var("brought", None, OWNER)
RESIGNED: Var[int, bool] = SHARED.var("resigned", False, PUBLIC)
# The name of the bot that the server runs for a seat.
BOTS: Var[int, str] = SHARED.var("bots", "", PUBLIC)

ARBITER: Var[None, Player | None] = SHARED.var("arbiter", None, PUBLIC)
# The arbiter sees everything up to and including this step.
UNSEALED: Var[None, int] = SHARED.var("unsealed", -1, PUBLIC)

SHARES: Var[int, bytes] = SHARED.var("shares", b"", PUBLIC)
DRAWS: Var[None, int] = SHARED.var("draws", 0, REFEREE)

# For each seat that the game waits for: its prompt's id, which is the step that asked, and kind.
WAITING: Var[int, tuple[int, str]] = SHARED.var("waiting", (0, ""), PUBLIC)
QUESTIONS: Var[int, Question | None] = SHARED.var("questions", None, OWNER)
# What the rules do once nobody is being asked. The last task is next.
AGENDA: Var[None, tuple[Task, ...]] = SHARED.var("agenda", (), REFEREE)
