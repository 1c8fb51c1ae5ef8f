"""The seeded games that every check looks at, and any position in them."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache
from itertools import chain, cycle, islice, zip_longest
from random import Random
from typing import NamedTuple

from kifu_catalog import games
from kifu_catalog.bots import describe_error, load_bot
from kifu_domain.bots.characters import CHARACTERS
from kifu_domain.engine.referee import Referee
from kifu_domain.kit import Refusal, Rules, Table, chance
from kifu_domain.kit.step import Step
from kifu_replays.conformance.haggling import haggle
from kifu_sim.playout import Playout
from kifu_sim.runner import STEP_LIMIT

_SKILLED = (*reversed(CHARACTERS), "random")
_HAGGLING = 0.4  # the chance that a seat tries something after a move
_EAGER_STEPS = 200  # after which that chance falls, so that a long game is not mostly talk
_REPEATS = 4
_CHECKPOINT_STEPS = 50


class Failure(AssertionError):
    """A check that a game does not pass."""


def require(condition: object, problem: str) -> None:
    if not condition:
        raise Failure(problem)


class Case(NamedTuple):
    """One game to play. The bots are dealt round the seats."""

    game: str
    seats: int
    seed: int
    options: tuple[tuple[str, str], ...] = ()
    bots: tuple[str, ...] = ("random",)
    haggling: bool = False

    def __str__(self) -> str:
        options = "".join(f", {name}={value}" for name, value in self.options)
        bots = "/".join(self.bots) + " haggling" * self.haggling
        return f"{self.game}, {self.seats} seats, seed {self.seed}{options}, {bots}"

    def playout(self) -> Playout:
        rules = games.find(self.game)
        names = islice(cycle(self.bots), self.seats)
        bots = [load_bot(name, rules, self.seed * 100 + seat) for seat, name in enumerate(names)]
        return Playout(rules, games.content_of(rules), bots, self.seed, dict(self.options))


def cases(rules: Rules, rounds: int = 1) -> list[Case]:
    """Every seat count, and each option at each of its words and at both ends of its numbers.

    Random bots play every seat count. The other games go in turn to random bots that haggle at
    random, and to bots that play and deal well, since those reach what chance seldom does.
    """
    counts = rules.seat_counts
    settings: list[tuple[tuple[str, str], ...]] = [(), ()]
    for option in rules.options:
        ends = map(str, [*option.numbers[:1], *option.numbers[-1:]])
        values = dict.fromkeys([*option.words, *ends])
        settings += [((option.name, value),) for value in values if value != option.default]
    found: list[Case] = []
    for turn in range(rounds):
        found += [Case(rules.name, seats, len(found) + at) for at, seats in enumerate(counts)]
        for at, options in enumerate(settings):
            case = Case(rules.name, counts[(at + turn + 1) % len(counts)], len(found), options)
            skilled = (at + turn) % 2
            found.append(case._replace(bots=_SKILLED) if skilled else case._replace(haggling=True))
    return found


@contextmanager
def blaming(case: Case, number: int | None = None) -> Iterator[None]:
    """Whatever goes wrong inside is a failure that says in which game, and where."""
    place = f"{case}, step {number}" if number is not None else str(case)
    try:
        yield
    except Failure as failure:
        raise Failure(f"{place}: {failure}") from None
    except Refusal as refusal:
        raise Failure(f"{place}: an action was refused: {refusal}") from refusal
    except Exception as error:
        raise Failure(f"{place}: the game raised {describe_error(error)}.") from error


def take(referee: Referee, step: Step) -> Step:
    """Take a step's action again."""
    return referee.act(step.seat, step.action, step.by)


class Trial:
    """A case that has been played to its end."""

    def __init__(self, case: Case) -> None:
        self.case, self.secret = case, chance.fixed_secret(case.seed)
        with blaming(case):
            playout = case.playout()
            self.steps = [*playout.opening, *islice(self._play(playout), STEP_LIMIT)]
            require(playout.table.over, f"the game has not ended after {STEP_LIMIT:,} steps.")
        self.end, self.rules, self.setup = playout.table, playout.table.rules, playout.table.setup
        self.start = playout.opening[-1].number  # the step that sets the game up
        self._checkpoints: list[Table] = []
        table = Table(self.rules, self.setup)
        for step in self.steps:
            if step.number % _CHECKPOINT_STEPS == 0:
                self._checkpoints.append(table.clone())
            _fold(table, step)

    def _play(self, playout: Playout) -> Iterator[Step]:
        t, random = playout.table, Random(self.case.seed)
        for step in playout.steps():
            yield step
            eagerness = self.case.haggling * _HAGGLING * min(1, _EAGER_STEPS / t.step)
            while not t.over and random.random() < eagerness:
                seat = random.choice(t.seats)
                with suppress(Refusal):
                    yield playout.referee.act(seat, haggle(t.seen_by(seat), seat, random))

    def before(self, number: int, kind: type[Table] = Table) -> Referee:
        """A referee of one's own, about to take a step."""
        skipped, rest = divmod(number, _CHECKPOINT_STEPS)
        if skipped == len(self._checkpoints):
            skipped, rest = skipped - 1, _CHECKPOINT_STEPS
        table, checkpoint = kind(self.rules, self.setup), self._checkpoints[skipped]
        for var in self.rules.vars.values():
            dict.update(table[var], checkpoint[var])
        for step in self.steps[number - rest : number]:
            _fold(table, step)
        table.step = number - 1
        return Referee(table, self.secret)

    def again(self) -> Iterator[tuple[Step, Table]]:
        """Each step as the rules take it once more, with the live table after it."""
        referee, first = Referee.create(self.rules, self.setup, self.secret)
        yield first, referee.table
        for step in self.steps[1:]:
            with blaming(self.case, step.number):
                taken = take(referee, step)
            yield taken, referee.table


def _fold(table: Table, step: Step) -> None:
    table.fold((var, key, new) for var, key, _, new in step.edits)


@cache
def trials(game: str, rounds: int = 1) -> Sequence[Trial]:
    return [Trial(case) for case in cases(games.find(game), rounds)]


def sample(
    played: Sequence[Trial], count: int, wanted: Callable[[Trial, Step], object]
) -> list[tuple[Trial, Step]]:
    """Some of the wanted steps. Each kind comes in turn, and a rare one's can come again."""
    kinds = defaultdict(list)
    for trial in played:
        for step in trial.steps[1:]:
            if wanted(trial, step):
                told = frozenset(type(fact) for fact, _ in step.told)
                kinds[type(step.action), told].append((trial, step))
    random, groups = Random(count), list(kinds.values())
    for group in groups:
        random.shuffle(group)
    random.shuffle(groups)
    turns = zip_longest(*(group * _REPEATS for group in groups))
    return list(islice(filter(None, chain.from_iterable(turns)), count))
