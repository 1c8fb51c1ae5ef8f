"""Many games between bots, in process."""

import multiprocessing
import os
import signal
import sys
from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import redirect_stdout
from dataclasses import dataclass, field
from functools import cached_property
from hashlib import sha256
from itertools import islice
from typing import Any, NamedTuple, TypeVar

from kifu_catalog import games
from kifu_catalog.bots import describe_error, load_bot
from kifu_domain.bots import Bot
from kifu_domain.engine.holders import MAX_NAME
from kifu_domain.engine.referee import Referee, new_setup
from kifu_domain.kit import RESULT, Action, Bring, Datum, Move, Refusal, Rules, Sight, plain
from kifu_domain.kit.chance import fixed_secret
from kifu_domain.kit.options import check_bots_allowed
from kifu_domain.kit.step import SeenStep, Step
from kifu_domain.prompt import Prompt
from kifu_sim.playout import Playout
from kifu_sim.schedule import Schedule

T = TypeVar("T")

STEP_LIMIT = 100_000  # a game that goes on for longer is given up
UNFINISHED = "unfinished"
_TALK_LIMIT = 200  # things that a user's bot may say or offer in a row
_BATCH = 10  # games that a worker plays between reports


class SimulationError(Exception):
    """A game could not be played out. The message says how to play that game alone."""


class GameResult(NamedTuple):
    """The result of one simulated game. Its bots and traits are by seat."""

    moves: int
    reason: str
    winners: tuple[int, ...]
    bots: Sequence[str]
    traits: Sequence[Mapping[str, str]]
    feats: Mapping[str, int]
    seed: int = 0
    refusals: int = 0  # of talk and deals


@dataclass(frozen=True)
class Simulation:
    """A series of games to play. Each depends on its number alone, so any process can play it."""

    game: str
    content: Datum | None
    players: int
    seed: int
    bots: Sequence[str] = ("random",)
    options: Mapping[str, str] = field(default_factory=dict)
    # Is given each game's number, referee and steps, in the process that played it.
    recorder: Callable[[int, Referee, Sequence[Step]], None] | None = None

    @cached_property
    def schedule(self) -> Schedule:
        return Schedule(self.bots, self.players)

    def check(self) -> None:
        """Raise a `Refusal` if the seats, options or bots are not valid."""
        rules = games.find(self.game)
        new_setup(rules, self.players, self.content, fixed_secret(self.seed), self.options)
        check_bots_allowed(rules.options, self.options)
        self.schedule.game(0)
        with redirect_stdout(sys.stderr):
            for spec in self.bots:
                load_bot(spec, rules, self.seed)

    def play(self, number: int) -> GameResult:
        """Play one game. The first has the simulation's own seed, so any can be played alone."""
        set_number, specs = self.schedule.game(number)
        seed = _derived(self.seed, "game", set_number) if set_number else self.seed
        try:
            # What a user's bot prints must not get into a report that a program reads.
            with redirect_stdout(sys.stderr):
                playout, steps = self._play(games.find(self.game), seed, specs)
                result = _result(playout, steps, seed, specs)
        except Exception as error:
            known = isinstance(error, _BotError | Refusal)
            cause = error if known else f"The game raised {describe_error(error)}."
            raise SimulationError(
                f"{cause}\nThat was game {number + 1}, with the seed {seed}. To play it alone,"
                f" use --games 1 --seed {seed} --bots {plain(','.join(specs))}"
            ) from error
        if self.recorder:
            self.recorder(number, playout.referee, steps)
        return result

    def _play(self, rules: Rules, seed: int, specs: Sequence[str]) -> tuple[Playout, list[Step]]:
        bots, last = [], deque(["A bot"], maxlen=1)  # who acted last, in case it is refused
        for seat, spec in enumerate(specs):
            bot = load_bot(spec, rules, _derived(seed, "bot", seat))
            who = f"The bot {plain(spec)} in seat {seat}"
            bots.append(_CheckedBot(bot, who, last) if ":" in spec else bot)
        try:
            names = [spec[-MAX_NAME:] for spec in specs]
            playout = Playout(
                rules, self.content, bots, seed, self.options, names=names, forgiving=True
            )
            return playout, [*playout.opening, *islice(playout.steps(), STEP_LIMIT)]
        except Refusal as refusal:
            raise _BotError(f"{last[0]} was refused: {refusal}") from refusal

    def run(self, count: int, jobs: int = 1) -> Iterator[GameResult]:
        """The games' results in order, the same for any number of jobs."""
        jobs = min(jobs, count // 2)
        if jobs <= 1:
            yield from map(self.play, range(count))
            return
        # A forked worker starts at once, and knows the games that were registered in this process.
        context = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
        pool = ProcessPoolExecutor(jobs, context, _start_worker, (self,))
        batch = max(1, min(_BATCH, count // (4 * jobs)))
        window = 200 * batch * jobs  # `map` submits all of its work before it yields any
        try:
            for first in range(0, count, window):
                numbers = range(first, min(count, first + window))
                yield from pool.map(_play_in_worker, numbers, chunksize=batch)
        except BrokenProcessPool as error:
            raise SimulationError("A worker process died. With --jobs 1 you see why.") from error
        finally:
            pool.shutdown(cancel_futures=True)


def _result(playout: Playout, steps: list[Step], seed: int, specs: Sequence[str]) -> GameResult:
    t, moves = playout.table, sum(isinstance(step.action, Move) for step in steps)
    traits, result = [t.rules.traits(t, seat) for seat in t.seats], t.value(RESULT)
    reason, winners = (result.reason, result.winners) if result else (UNFINISHED, ())
    feats = t.rules.feats(t) if result else {}
    return GameResult(moves, reason, winners, specs, traits, feats, seed, playout.refusals)


def cores() -> int:
    """The number of CPU cores that this process may use."""
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def _derived(seed: int, purpose: str, number: int) -> int:
    return int.from_bytes(sha256(f"{seed}/{purpose}/{number}".encode()).digest()[:6], "big")


_in_worker: Simulation


def _start_worker(simulation: Simulation) -> None:
    global _in_worker
    _in_worker = simulation
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to act on


def _play_in_worker(number: int) -> GameResult:
    return _in_worker.play(number)


class _BotError(Exception):
    """A bot raised an exception, or did something illegal."""


class _CheckedBot(Bot):
    """A wrapper of a user's bot that names it in any error that it causes."""

    def __init__(self, bot: Bot, who: str, last: deque[str]) -> None:
        self._bot, self._who, self._last = bot, who, last
        self._said = 0

    def bring(self, rules: Rules, content: Any) -> Bring | None:
        return self._call(self._bot.bring, rules, content)

    def negotiate(self, t: Sight, seat: int) -> Action | None:
        action = self._call(self._bot.negotiate, t, seat)
        self._said = 0 if action is None else self._said + 1
        if self._said > _TALK_LIMIT:
            raise _BotError(
                f"{self._who} negotiated {_TALK_LIMIT} times in a row. Nobody moves until its"
                " negotiate returns None."
            )
        return action

    @property
    def listens(self) -> bool:
        return self._bot.listens

    def hear(self, step: SeenStep) -> None:
        self._call(self._bot.hear, step)

    def refused(self, action: Action, refusal: Refusal) -> None:
        self._said -= 1
        self._call(self._bot.refused, action, refusal)

    def choose(self, prompt: Prompt) -> Move:
        self._said = 0
        move = self._call(self._bot.choose, prompt)
        shown = plain(repr(move)[:200])
        if not isinstance(move, Move):
            raise _BotError(f"{self._who} chose {shown}, not a move such as prompt.moves[0].")
        try:
            prompt.check(move)
        except Refusal as refusal:
            raise _BotError(f"{self._who} chose {shown}, an illegal move: {refusal}") from refusal
        return move

    def _call(self, method: Callable[..., T], *arguments: Any) -> T:
        try:
            answer = method(*arguments)
        except (Exception, SystemExit) as error:
            raise _BotError(f"{self._who} raised {describe_error(error)}.") from error
        if answer is not None:
            self._last.append(self._who)
        return answer
