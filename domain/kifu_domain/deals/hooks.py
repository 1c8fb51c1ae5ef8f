"""Where games and the referee call the deal mechanism."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from kifu_domain.kit import PARTIES, PUBLIC, Move, Promise, Scope, Table, Task, Var
from kifu_domain.kit.state import SHARED

if TYPE_CHECKING:
    from kifu_domain.prompt import Prompt

# Open offers and deals. While there is none, the referee skips `narrow` and `after_step`.
DEALS: Var[int, Any] = SHARED.var("deals", None, PARTIES)
SCOPES: Var[Scope, bool] = SHARED.var("scopes", False, PUBLIC)


# For games


def open_scope(t: Table, scope: Scope) -> None:
    """A battle, turn or round begins. A game sets `ROUND` before it opens a round."""
    t.set(SCOPES, scope, True)


def close_scope(t: Table, scope: Scope) -> None:
    """A battle, turn or round has ended: its offers expire and its terms get their verdicts."""
    t.drop(SCOPES, scope)


def reveal(t: Table, seats: Iterable[int]) -> None:
    """These seats' sealed moves are shown together. Call it once they are on the public table."""


def record_promise(t: Table, debtor: int, creditor: int, promise: Promise, scope: Scope) -> None:
    """The move being made is itself a public promise (D-9). Call it from `Question.answer`."""


def staked(t: Table, seat: int) -> int:
    """How many of a seat's betrayal cards are out of its hand, staked or spent."""
    return 0


class Settle(Task, frozen=True):
    """Ask all seats at once to pay or refuse what has fallen due, in a game with stakes."""

    def run(self, t: Table) -> None:
        pass


# For the referee


def narrow(prompt: "Prompt") -> None:
    """Cut a prompt's answers down to those that keep the seat's secured terms (D-8)."""


def observe(t: Table, prompt: "Prompt", move: Move) -> None:
    """A legal move is about to be carried out."""


def after_step(t: Table) -> None:
    """The step's rules have run."""


def close_all(t: Table) -> None:
    """The game has ended."""
