"""Staging a position for a test, and playing on from it through the real referee."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Self, TypeVar

from kifu_catalog import games
from kifu_domain import deals
from kifu_domain.bots import RandomBot
from kifu_domain.engine.arbiter import JoinAsArbiter
from kifu_domain.engine.referee import Referee, new_setup
from kifu_domain.engine.seating import Join
from kifu_domain.kit import (
    ROUND,
    WAITING,
    Action,
    Bring,
    By,
    Datum,
    Move,
    Refusal,
    Rules,
    Table,
    Task,
    chance,
)
from kifu_domain.kit.flow import NO_SEAT
from kifu_domain.kit.state import Var, Zone
from kifu_domain.kit.step import Step
from kifu_domain.prompt import Prompt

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
        arbiter: bool = False,
        version: int | None = None,
        **options: object,
    ) -> None:
        rules = games.find(game) if isinstance(game, str) else game
        content, secret = pack or games.content_of(rules), chance.fixed_secret(seed)
        texts = {name: str(value) for name, value in options.items()}
        setup = new_setup(rules, seats, content, secret, texts, fixed_seed=True, version=version)
        self.referee, first = Referee.create(rules, setup, secret)
        self.t, self.steps = self.referee.table, [first]
        if arbiter:
            self.steps.append(self.referee.act(NO_SEAT, JoinAsArbiter("Arbiter"), By.ARBITER))
        for seat in self.t.seats:
            bot = RandomBot(seed + seat)
            bring = brought[seat] if brought else bot.bring(rules, self.t.content)
            self.steps.append(self.referee.act(seat, Join(f"Bot {seat}", bring=bring)))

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

    def end_round(self) -> Self:
        """Play defaults until the next round begins, or the game ends."""
        now = self.t.value(ROUND)
        return self.play_defaults(lambda: self.t.value(ROUND) > now)

    def end_game(self) -> Self:
        """Play defaults until the game ends."""
        return self.play_defaults(lambda: self.t.over)

    def offer(self, seat: int, text: str) -> int:
        """Offer a deal in its typed form, and return its id."""
        return self.act(seat, deals.Propose(text)).number

    def deal(self, seat: int, text: str, *, secure: bool = False) -> int:
        """Offer a typed deal, have the other parties accept it, and return its id."""
        deal = self.offer(seat, text)
        offer = self.t[deals.DEALS][deal]
        assert offer is not None, f"The offer closed at once: {text}"
        for other in offer.awaiting:
            self.act(other, deals.Accept(deal, secure))
        return deal

    def rule(self, action: Action) -> Step:
        """Take a step as the arbiter, whom `arbiter=True` seats."""
        return self.act(NO_SEAT, action, by=By.ARBITER)

    def refused(self, action: Datum, seat: int | None = None, by: By = By.SEAT) -> Refusal:
        """The refusal of an action. It fails if the action is taken, or changes the table."""
        assert isinstance(action, Datum), "The action comes first, and then the seat."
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

    def facts(self, kind: type[F], viewer: int | None = None) -> list[F]:
        """The facts of one kind that `steps` told: to anyone, or to one seat or `SPECTATOR`."""
        told = (each for step in self.steps for each in step.told)
        seen = (fact for fact, to in told if viewer is None or to is None or viewer in to)
        return [fact for fact in seen if isinstance(fact, kind)]

    def judgements(self, deal: int) -> dict[int, deals.Judgement]:
        """The verdicts given so far on a deal, by the number of the term."""
        given = [fact.judgement for fact in self.facts(deals.TermJudged)]
        given += [fact.judgement for fact in self.facts(deals.TermBroken)]
        return {each.number: each for each in given if each.deal == deal}
