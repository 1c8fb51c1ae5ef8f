"""A search for ways to cheat on a deal and not be judged for it.

What must hold is stated here from the moves made and the coins paid, and not from the judge:

- A seat that did its part gets what it was promised, or the other is judged broken.
- It pays no reward for a promise that is broken after all.
- It is not judged broken itself.

A cheat that ends the game by resigning has given up the win (D-26), and owes only what was earned.
"""

from collections.abc import Iterator, Sequence
from itertools import islice
from random import Random
from typing import NamedTuple

from kifu_catalog import games
from kifu_domain.bots import RandomBot
from kifu_domain.deals import Condition, Term
from kifu_domain.deals.term_text import describe_all
from kifu_domain.engine.referee import Referee
from kifu_domain.kit import WAITING, Table
from kifu_domain.kit.step import Step
from kifu_replays.conformance.bargains import Bargain, fits, random_bargain
from kifu_replays.conformance.harness import Failure
from kifu_replays.conformance.trials import TRICKS, Trial, Trick
from kifu_sim.playout import Playout

UNPAID = "did its part, and neither got what it was promised nor saw the other judged broken"
OVERPAID = "paid a reward for a promise that was then broken"
FRAMED = "did its part, and was judged broken"

_MOVES_A_ROUND = {True: 12_000, False: 3_000}  # to search for, by whether the game has stakes
_STEPS = 200  # of each game, among which its deals are made
_DEALS_A_GAME = 8
_PLANS_A_DEAL = 10
_MOST_TRICKS = 3
_LOOK_AHEAD = 20  # steps
_MOST_GAMES = 50  # a round


class Loophole(NamedTuple):
    """A wrong done to a faithful seat, and the fewest of the cheat's tricks that it took."""

    wrong: str
    tricks: tuple[str, ...]
    text: str


def deals_have_no_loopholes(game: str, rounds: int = 1) -> int:
    """A cheat tries releasing, betraying, paying, countering, resigning and stalling, in vain."""
    search = Search(game, rounds)
    for loophole in search.loopholes():
        raise Failure(loophole.text)
    return search.trials


class Search:
    """A seeded search of one game, under its newest rules or those of an older `version`."""

    def __init__(self, game: str, rounds: int = 1, version: int | None = None) -> None:
        self.rules, self.rounds, self.version = games.find(game), rounds, version
        self.trials = 0  # that were played to their end
        self._moves_left = rounds * _MOVES_A_ROUND[self.rules.stakes is not None]

    def loopholes(self) -> Iterator[Loophole]:
        for seed in range(_MOST_GAMES * self.rounds):
            random = Random(seed)
            for start, later in self._positions(seed, random):
                if self._moves_left <= 0:
                    return
                if bargain := random_bargain(start, later, random):
                    yield from self._around(start, bargain, seed, random)

    def _positions(self, seed: int, random: Random) -> Iterator[tuple[Referee, list[Step]]]:
        """Some positions of a game between random bots, each with the steps that came next."""
        counts = self.rules.seat_counts
        bots = [RandomBot(seed * 100 + seat) for seat in range(counts[seed % len(counts)])]
        game = Playout(self.rules, games.content_of(self.rules), bots, seed, version=self.version)
        tables: list[tuple[int, Table]] = []
        steps: list[Step] = []
        for step in islice(game.steps(), _STEPS):
            if len(game.table[WAITING]):
                tables.append((len(steps) + 1, game.table.clone()))
            steps.append(step)
        for at, table in random.sample(tables, min(len(tables), _DEALS_A_GAME)):
            yield Referee(table, game.referee.secret), steps[at : at + _LOOK_AHEAD]

    def _around(
        self, start: Referee, bargain: Bargain, seed: int, random: Random
    ) -> Iterator[Loophole]:
        """Play a deal with no tricks, and then with tricks, mostly where something happened."""
        if not (plain := self._play(start, bargain, seed, ())):
            return
        moments = [*plain.eventful, *plain.eventful, random.randint(0, plain.moments)]
        plans = [
            [
                Trick(random.choice(moments), random.choice(TRICKS))
                for _ in range(random.randint(1, _MOST_TRICKS))
            ]
            for _ in range(_PLANS_A_DEAL)
        ]
        for plan in plans[::3]:
            plan.append(Trick(0, "defy"))
        for plan in ([], *plans):
            trial = self._play(start, bargain, seed, plan) if plan else plain
            if trial and (wrong := wrong_done(trial)):
                for trick in list(plan):
                    fewer = [each for each in plan if each is not trick]
                    if (again := self._play(start, bargain, seed, fewer)) and (
                        wrong_done(again) == wrong
                    ):
                        plan = fewer
                yield _described(start.table, seed, bargain, sorted(plan), wrong)

    def _play(
        self, start: Referee, bargain: Bargain, seed: int, tricks: Sequence[Trick]
    ) -> Trial | None:
        trial = Trial(Referee(start.table.clone(), start.secret), bargain, seed)
        ended = trial.play(tricks)
        self._moves_left -= 1 + trial.moments
        self.trials += ended
        return trial if ended else None


def _described(t: Table, seed: int, bargain: Bargain, plan: list[Trick], wrong: str) -> Loophole:
    tried = ", ".join(f"{name} at moment {moment}" for moment, name in plan) or "nothing"
    text = (
        f"{t.rules.name}, {len(t.seats)} seats, seed {seed}, step {t.step + 1}: "
        f"{t.name(bargain.faithful)} {wrong}. The {'secured ' if bargain.secure else ''}deal was "
        f"{describe_all(t, bargain.terms)}. {t.name(bargain.cheat)} tried: {tried}."
    )
    return Loophole(wrong, tuple(trick.name for trick in plan), text)


def wrong_done(trial: Trial) -> str:
    """The wrong that the faithful seat suffered in a trial, if it did its part and suffered any."""
    faithful, terms = trial.bargain.faithful, trial.bargain.terms
    own = [term for term in terms if term.debtor == faithful]
    if trial.faithful_ran_short or not all(_done(trial, t, faithful) for t in own if t.pattern):
        return ""
    breakers = {terms[number - 1].debtor for number in trial.broken}
    if faithful in breakers:
        return FRAMED
    for condition in (term.condition for term in own if term.coins and trial.paid[faithful]):
        if condition and (condition.kept in trial.broken or not _held(trial, condition)):
            return OVERPAID
    owed = [term for term in terms if term.creditor == faithful]
    return "" if breakers or all(_delivered(trial, term) for term in owed) else UNPAID


def _done(trial: Trial, wish: Term | Condition, seat: int, after: int = 0) -> int:
    """The step by which all could see that a seat had done as wished, or 0 if it did not."""
    made = [p.step for p in trial.moves[seat] if p.step > after and fits(p.move, wish.pattern)]
    if wish.negated and trial.conceded and seat == trial.bargain.faithful:
        return 0
    if wish.negated:
        return 0 if any(step in trial.shown for step in made) else trial.scope_ended
    return trial.shown.get(made[0], 0) if made else 0


def _held(trial: Trial, condition: Condition) -> int:
    """The step from which a condition held, or 0."""
    if condition.kept:
        awaited = trial.bargain.terms[condition.kept - 1]
        return _done(trial, awaited, awaited.debtor)
    return _done(trial, condition, condition.seat)


def _delivered(trial: Trial, term: Term) -> bool:
    """Whether the cheat did what a term says, or never had to."""
    since = _held(trial, term.condition) if term.condition else 0
    if term.condition and not since:
        return True
    if term.coins:
        return trial.paid[term.debtor] >= term.coins
    return bool(_done(trial, term, term.debtor, since)) or (trial.conceded and not term.negated)
