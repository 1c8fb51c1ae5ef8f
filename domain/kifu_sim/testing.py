"""Staging a position for a test, and playing on from it through the real referee."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Self, TypeVar

from kifu_catalog import games
from kifu_domain.bots import RandomBot
from kifu_domain.kit import WAITING, Action, Bring, By, Datum, Move, Refusal, Rules, Table, Task
from kifu_domain.kit.state import Var, Zone
from kifu_domain.kit.step import Step
from kifu_domain.prompt import Prompt
from kifu_sim.playout import Playout

__all__ = ["Scenario"]

F = TypeVar("F")

_MOST_DEFAULTS = 5000


class _Resume(Action, frozen=True):
    """Forget what the game waited for, and go on from some tasks."""

    tasks: tuple[Task, ...]

    def perform(self, t: Table, seat: int) -> None:
        for each in t.seats:
            t.unask(each)
        t.cancel(lambda task: True)
        t.then(*self.tasks)


class Scenario:
    """A seeded game at its first prompt, whose table `t` a test arranges and then plays on.

    >>> from kifu_domain.games.rising_sun.state import COINS
    >>> game = Scenario("rising-sun", seats=2, rounds=3).arrange(COINS, {0: 9})
    >>> game[COINS][0], game.waiting
    (9, [0, 1])
    >>> game.play_defaults(lambda: game.t.over).waiting
    []
    """

    def __init__(
        self,
        game: Rules | str,
        seats: int = 2,
        *,
        seed: int = 1,
        pack: Datum | None = None,
        brought: Sequence[Bring | None] | None = None,
        **options: object,
    ) -> None:
        rules = games.find(game) if isinstance(game, str) else game
        bots = [RandomBot(seed + seat) for seat in range(seats)]
        texts = {name: str(value) for name, value in options.items()}
        play = Playout(rules, pack or games.content_of(rules), bots, seed, texts, brought)
        self.referee, self.t, self.steps = play.referee, play.table, play.opening

    def __getitem__(self, var: Var[Any, F]) -> Mapping[Any, F]:
        return self.t[var]

    def arrange(self, var: Var[Any, Any], values: Mapping[Any, Any]) -> Self:
        """Set a variable's values by key, outside any step."""
        self.t.edits = []
        for key, value in values.items():
            if isinstance(var, Zone):
                self.t.fill(var, key, value)
            else:
                self.t.set(var, key, value)
        return self

    def resume(self, *tasks: Task) -> Self:
        """Drop the open prompts and the agenda, and run these tasks."""
        self.act(0, _Resume(tasks))
        return self

    def act(self, seat: int, *actions: Datum, by: By = By.SEAT) -> Step:
        """Take steps for one seat, and return the last."""
        self.referee.forget_prompts()
        for action in actions:
            self.steps.append(self.referee.act(seat, action, by))
        return self.steps[-1]

    def play(self, *moves: Move) -> Self:
        """Make each move for the first seat that is asked."""
        for move in moves:
            self.act(self.asked, move)
        return self

    def play_defaults(self, until: Callable[[], object] | str) -> Self:
        """Play defaults until a test holds, a kind of question is asked, or the game ends."""
        for _ in range(_MOST_DEFAULTS):
            if self.t.over or (until() if callable(until) else self.kind() == until):
                return self
            self.play(self.moves()[0])
        raise AssertionError(f"{until} never came.")

    def refused(self, action: Datum, seat: int | None = None, by: By = By.SEAT) -> Refusal:
        """The refusal of an action. It fails if the action is taken, or changes the table."""
        before = self.t.clone()
        try:
            self.act(self.asked if seat is None else seat, action, by=by)
        except Refusal as refusal:
            if (self.t, self.t.step) == (before, before.step):
                return refusal
        raise AssertionError(f"{action} changed the table.")

    @property
    def waiting(self) -> list[int]:
        """The seats that are asked."""
        return sorted(self.t[WAITING])

    @property
    def asked(self) -> int:
        """The first seat that is asked, which is the default `seat` of the other methods."""
        return min(self.t[WAITING])

    def prompt(self, seat: int | None = None) -> Prompt:
        self.referee.forget_prompts()
        prompt = self.referee.prompt(self.asked if seat is None else seat)
        assert prompt is not None, f"Seat {seat} is not asked."
        return prompt

    def moves(self, seat: int | None = None) -> list[Move]:
        return list(self.prompt(seat).moves)

    def kind(self, seat: int | None = None) -> str:
        """The kind of question that a seat is asked."""
        return self.t[WAITING][self.asked if seat is None else seat][1]

    def view(self, viewer: int) -> Any:
        return self.t.rules.view(self.t.seen_by(viewer))

    def facts(self, kind: type[F]) -> list[F]:
        """The facts of one kind that `steps` told, to anyone."""
        return [fact for step in self.steps for fact, _ in step.told if isinstance(fact, kind)]
