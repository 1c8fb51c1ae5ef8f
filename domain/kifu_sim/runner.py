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
from hashlib import sha256
from itertools import islice
from typing import Any, NamedTuple, TypeVar

from kifu_catalog import games
from kifu_catalog.bots import describe_error, load_bot
from kifu_domain.bots import Bot
from kifu_domain.engine.referee import new_setup
from kifu_domain.kit import RESULT, Action, Bring, Datum, Move, Refusal, Rules, Sight, plain
from kifu_domain.kit.chance import fixed_secret
from kifu_domain.prompt import Prompt
from kifu_sim.playout import Playout

T = TypeVar("T")

STEP_LIMIT = 100_000  # a game that goes on for longer is given up
UNFINISHED = "unfinished"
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


@dataclass(frozen=True)
class Simulation:
    """A series of games to play. Each depends on its number alone, so any process can play it."""

    game: str
    content: Datum | None
    players: int
    seed: int
    bots: Sequence[str] = ("random",)
    options: Mapping[str, str] = field(default_factory=dict)

    def check(self) -> None:
        """Raise a `Refusal` if the seats, options or bots are not valid."""
        rules = games.find(self.game)
        new_setup(rules, self.players, self.content, fixed_secret(self.seed), self.options)
        with redirect_stdout(sys.stderr):
            for spec in self.bots:
                load_bot(spec, rules, self.seed)

    def play(self, number: int) -> GameResult:
        """Play one game. The first has the simulation's own seed, so any can be played alone."""
        seed = _derived(self.seed, "game", number) if number else self.seed
        specs = [self.bots[(seat + number) % len(self.bots)] for seat in range(self.players)]
        try:
            # What a user's bot prints must not get into a report that a program reads.
            with redirect_stdout(sys.stderr):
                return self._play(games.find(self.game), seed, specs)
        except Exception as error:
            known = isinstance(error, _BotError | Refusal)
            cause = error if known else f"The game raised {describe_error(error)}."
            raise SimulationError(
                f"{cause}\nThat was game {number + 1}, with the seed {seed}. To play it alone,"
                f" use --games 1 --seed {seed} --bots {plain(','.join(specs))}"
            ) from error

    def _play(self, rules: Rules, seed: int, specs: Sequence[str]) -> GameResult:
        bots, last = [], deque(["A bot"], maxlen=1)  # who acted last, in case it is refused
        for seat, spec in enumerate(specs):
            bot = load_bot(spec, rules, _derived(seed, "bot", seat))
            who = f"The bot {plain(spec)} in seat {seat}"
            bots.append(_CheckedBot(bot, who, last) if ":" in spec else bot)
        try:
            playout = Playout(rules, self.content, bots, seed, self.options)
            steps = islice(playout.steps(), STEP_LIMIT)
            moves = sum(isinstance(step.action, Move) for step in steps)
        except Refusal as refusal:
            raise _BotError(f"{last[0]} was refused: {refusal}") from refusal
        t = playout.table
        traits = [rules.traits(t, seat) for seat in t.seats]
        if result := t.value(RESULT):
            return GameResult(moves, result.reason, result.winners, specs, traits, rules.feats(t))
        return GameResult(moves, UNFINISHED, (), specs, traits, {})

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

    def bring(self, rules: Rules, content: Any) -> Bring | None:
        return self._call(self._bot.bring, rules, content)

    def negotiate(self, t: Sight, seat: int) -> Action | None:
        return self._call(self._bot.negotiate, t, seat)

    def choose(self, prompt: Prompt) -> Move:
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
