"""The seeded games that every check looks at, and what the checks share."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache
from itertools import chain, cycle, islice, zip_longest
from random import Random
from typing import NamedTuple

from kifu_catalog import games
from kifu_catalog.bots import describe_error, load_bot
from kifu_domain.bots.characters import CHARACTERS
from kifu_domain.engine.referee import Referee
from kifu_domain.kit import SPECTATOR, Move, Refusal, Rules, Sight, Table, chance
from kifu_domain.kit.step import Step
from kifu_replays.conformance.random_deals import random_action
from kifu_sim.playout import Playout
from kifu_sim.runner import STEP_LIMIT

GAME_ID = "conformance"
_SKILLED = (*reversed(CHARACTERS), "random")
_DEAL_ODDS = 0.4  # the chance that a seat tries something after a move
_EAGER_STEPS = 200  # after which that chance falls, so that a long game is not mostly talk
_REPEATS = 4
_CHECKPOINT_STEPS = 50


class Failure(AssertionError):
    """A check that a game does not pass."""


def require(condition: object, problem: str) -> None:
    if not condition:
        raise Failure(problem)


class GameSpec(NamedTuple):
    """The settings of one game to play. The bots are dealt round the seats."""

    game: str
    seats: int
    seed: int
    options: tuple[tuple[str, str], ...] = ()
    bots: tuple[str, ...] = ("random",)
    random_deals: bool = False

    def __str__(self) -> str:
        options = "".join(f", {name}={value}" for name, value in self.options)
        bots = "/".join(self.bots) + (" haggling" if self.random_deals else "")
        return f"{self.game}, {self.seats} seats, seed {self.seed}{options}, {bots}"


def specs(rules: Rules, rounds: int = 1) -> list[GameSpec]:
    """Games at every seat count, and with each option at each word and both ends of its range.

    Random bots play every seat count. The other games go in turn to random bots that also deal
    at random, and to bots that play and deal well, since those reach what chance seldom does.
    """
    counts = rules.seat_counts
    settings: list[tuple[tuple[str, str], ...]] = [(), ()]
    for option in rules.options:
        ends = map(str, [*option.numbers[:1], *option.numbers[-1:]])
        values = dict.fromkeys([*option.words, *ends])
        settings += [((option.name, value),) for value in values if value != option.default]
    found: list[GameSpec] = []
    for turn in range(rounds):
        found += [GameSpec(rules.name, seats, len(found) + at) for at, seats in enumerate(counts)]
        for at, options in enumerate(settings):
            seats, skilled = counts[(at + turn + 1) % len(counts)], (at + turn) % 2
            bots = _SKILLED if skilled else ("random",)
            found.append(GameSpec(rules.name, seats, len(found), options, bots, not skilled))
    return found


def viewers(t: Sight) -> list[int]:
    """Everyone from whom something can be hidden."""
    return [*t.seats, SPECTATOR]


def take_again(referee: Referee, step: Step) -> Step:
    return referee.act(step.seat, step.action, step.by)


class PlayedGame:
    """A seeded game that has been played to its end."""

    def __init__(self, spec: GameSpec) -> None:
        self.spec, self.secret = spec, chance.fixed_secret(spec.seed)
        with self.reporting():
            rules, names = games.find(spec.game), islice(cycle(spec.bots), spec.seats)
            bots = [load_bot(name, rules, spec.seed * 100 + at) for at, name in enumerate(names)]
            playout = Playout(rules, games.content_of(rules), bots, spec.seed, dict(spec.options))
            self.steps = [*playout.opening, *islice(self._play(playout), STEP_LIMIT)]
            require(playout.table.over, f"the game has not ended after {STEP_LIMIT:,} steps.")
        self.end, self.rules, self.setup = playout.table, rules, playout.table.setup
        self.start = playout.opening[-1].number  # the step that sets the game up
        self._checkpoints: list[Table] = []
        table = Table(self.rules, self.setup)
        for step in self.steps:
            if step.number % _CHECKPOINT_STEPS == 0:
                self._checkpoints.append(table.clone())
            _fold(table, step)

    @contextmanager
    def reporting(self, number: int | None = None) -> Iterator[None]:
        """Turn any exception inside into a `Failure` that names this game and a step."""
        place = f"{self.spec}, step {number}" if number is not None else str(self.spec)
        try:
            yield
        except Failure as failure:
            raise Failure(f"{place}: {failure}") from None
        except Refusal as refusal:
            raise Failure(f"{place}: an action was refused: {refusal}") from refusal
        except Exception as error:
            raise Failure(f"{place}: the game raised {describe_error(error)}.") from error

    def _play(self, playout: Playout) -> Iterator[Step]:
        t, random = playout.table, Random(self.spec.seed)
        for step in playout.steps():
            yield step
            odds = _DEAL_ODDS * min(1, _EAGER_STEPS / t.step) if self.spec.random_deals else 0
            while not t.over and random.random() < odds:
                seat = random.choice(t.seats)
                with suppress(Refusal):
                    yield playout.act(seat, random_action(t.seen_by(seat), seat, random))

    def before(self, number: int, kind: type[Table] = Table) -> Referee:
        """A new referee, in the position before a step."""
        index = min(number // _CHECKPOINT_STEPS, len(self._checkpoints) - 1)
        table, checkpoint = kind(self.rules, self.setup), self._checkpoints[index]
        for var in self.rules.vars.values():
            dict.update(table[var], checkpoint[var])
        for step in self.steps[index * _CHECKPOINT_STEPS : number]:
            _fold(table, step)
        table.step = number - 1
        return Referee(table, self.secret)

    def replayed(self) -> Iterator[tuple[Step, Table]]:
        """Each step as the rules take it once more, with the live table after it."""
        referee, first = Referee.create(self.rules, self.setup, self.secret)
        yield first, referee.table
        for step in self.steps[1:]:
            with self.reporting(step.number):
                taken = take_again(referee, step)
            yield taken, referee.table


def _fold(table: Table, step: Step) -> None:
    table.fold((var, key, new) for var, key, _, new in step.edits)


@cache
def played_games(game: str, rounds: int = 1) -> Sequence[PlayedGame]:
    return [PlayedGame(spec) for spec in specs(games.find(game), rounds)]


def sample_moves(
    game: str, rounds: int, per_round: int, only_secret: bool = False
) -> list[tuple[PlayedGame, Step]]:
    """Some of the games' moves. Each kind comes in turn, and a rare one's can come again."""
    kinds, count = defaultdict(list), per_round * rounds
    for played in played_games(game, rounds):
        for step in played.steps[1:]:
            if isinstance(step.action, Move) and (step.audience or not only_secret):
                told = frozenset(type(fact) for fact, _ in step.told)
                kinds[type(step.action), told].append((played, step))
    random, groups = Random(count), list(kinds.values())
    for group in groups:
        random.shuffle(group)
    random.shuffle(groups)
    turns = zip_longest(*(group * _REPEATS for group in groups))
    return list(islice(filter(None, chain.from_iterable(turns)), count))
