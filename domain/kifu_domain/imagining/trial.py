"""Taking a step on a guess at what is hidden, and comparing that with what a seat saw."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from msgspec.structs import astuple

from kifu_domain.engine.referee import Referee
from kifu_domain.imagining.cards import Cards, HiddenCards, is_hidden
from kifu_domain.kit import PARTIES, PHASE, WAITING, By, Datum, Fact, Move, Seats, Table, Var
from kifu_domain.kit.common import QUESTIONS
from kifu_domain.kit.step import GONE, Edit, SeenStep, Splice
from kifu_domain.prompt import Prompt, prompt_of

Cell = tuple[Var[Any, Any], Any]  # a variable and a key
_SHARED_FACTS = ("kifu_domain.deals.", "kifu_domain.engine.")
_FACTS = None  # in place of a cell, for the series of facts


class Shuffle(NamedTuple):
    """One call of `Table.shuffled`."""

    items: tuple[Any, ...]
    order: tuple[Any, ...]
    after: int  # edits of the step


class Roll(NamedTuple):
    """One call of `Table.roll`."""

    below: int
    number: int
    after: int


class Guess(NamedTuple):
    """All that a step depends on and the seat cannot see."""

    action: Datum
    cards: Cards
    cells: Mapping[Cell, Any] = {}  # hidden values that are not as the table has them
    chance: Mapping[int, Shuffle | Roll] = {}  # by their order in the step


class GuessedTable(Table):
    """A table whose chance is given. Where none is, a roll is 0 and a shuffle moves nothing."""

    given: Mapping[int, Shuffle | Roll]
    chance: list[Shuffle | Roll]
    told_after: list[int]  # by fact, the edits that came before it

    def roll(self, below: int) -> int:
        given = self.given.get(len(self.chance))
        number = given.number if isinstance(given, Roll) and given.below == below else 0
        self.chance.append(Roll(below, number, len(self.edits)))
        return number

    def shuffled(self, items: Iterable[Any]) -> list[Any]:
        given, held = self.given.get(len(self.chance)), tuple(items)
        order = given.order if isinstance(given, Shuffle) and given.items == held else held
        self.chance.append(Shuffle(held, order, len(self.edits)))
        return list(order)

    def tell(self, fact: Fact, to: Seats = None) -> None:
        self.told_after.append(len(self.edits))
        super().tell(fact, to)


class _LenientReferee(Referee):
    """A referee for steps that are known to have been taken. Only the game's rules must agree."""

    def _admit_move(self, seat: int, move: Move, by: By, prompt_id: int | None) -> Prompt:
        prompt = prompt_of(self.table.seen_by(seat), seat, secured=False)
        assert prompt is not None
        prompt.check(move)
        return prompt


class Trial(NamedTuple):
    """What came of a guess."""

    guess: Guess
    edits: list[Edit]
    facts: list[tuple[int, Fact]]  # that the seat would see, each after so many edits
    chance: list[Shuffle | Roll]
    failed: bool  # the rules refused the action, or raised
    agreed: int  # edits and facts that were as the seat saw them, before the first that was not
    differences: list[tuple[Any, Any]]  # each thing that came out, and what the seat saw instead

    @property
    def fits(self) -> bool:
        return not self.failed and not self.differences

    @property
    def score(self) -> tuple[bool, int, int]:
        """Lower for a trial that is closer to what was seen."""
        return self.failed, -self.agreed, sum(_distance(*each) for each in self.differences[:4])


class Observation:
    """One step as a seat saw it, against which guesses are tried.

    What deals do is left out of the comparison, since the seat does not know of them all.
    """

    def __init__(self, t: GuessedTable, hidden: HiddenCards, step: SeenStep) -> None:
        self.t, self.hidden, self.step = t, hidden, step
        self._compared = {*t.rules.state.vars, WAITING, QUESTIONS, PHASE}
        if stakes := t.rules.stakes:
            self._compared -= {stakes.coins, stakes.cards}
        # Each cell's values in order, and the facts in order.
        self._seen: defaultdict[Any, list[Any]] = defaultdict(list)
        for name, key, value in step.changes:
            if name in self._compared:
                values = self._seen[name, key]
                if type(value) is Splice:
                    old = values[-1] if values else t[t.rules.vars[name]][key]
                    value = old[: value.at] + value.items + old[value.at + value.cut :]
                values.append(value)
        self._seen[_FACTS] = [fact for fact in step.facts if _is_the_games(fact)]

    def set_up(self, guess: Guess) -> None:
        """Put a guess on the table, as `edits` that can be undone."""
        t, cards = self.t, guess.cards
        t.edits = []
        if cards is not self.hidden.cards:
            for (zone, key), slots in self.hidden.places.items():
                t.set(zone, key, tuple([cards[slot].value for slot in slots]))
        for (var, key), value in guess.cells.items():
            t.drop(var, key) if value is GONE else t.set(var, key, value)

    def attempt(self, guess: Guess) -> Trial:
        """Take the step on a guess. The table is left as it was."""
        t, step = self.t, self.step
        self.set_up(guess)
        prepared, t.edits, t.told, failed = t.edits, [], [], False
        t.given, t.chance, t.told_after, t.step = guess.chance, [], [], step.number - 1
        try:
            _LenientReferee(t, b"").act(step.seat, guess.action, step.by)
            t.undo()
        except Exception:  # on a wrong guess, a game's rules can raise anything
            failed = True
        edits, t.edits, t.step = t.edits, prepared, step.number - 1
        t.undo()
        told = zip(t.told_after, t.told, strict=False)
        facts = [(after, fact) for after, (fact, to) in told if to is None or step.viewer in to]
        return Trial(guess, edits, facts, t.chance, failed, *self._compare(edits, facts))

    def _compare(
        self, edits: list[Edit], facts: list[tuple[int, Fact]]
    ) -> tuple[int, list[tuple[Any, Any]]]:
        viewer, compared = self.step.viewer, self._compared
        events = [(after, _FACTS, fact) for after, fact in facts if _is_the_games(fact)]
        events += [
            (at, (var, key), new)  # type: ignore[misc]
            for at, (var, key, _, new) in enumerate(edits)
            if var in compared and var.audience is not PARTIES and not is_hidden(var, key, viewer)
        ]
        expected = {series: iter(values) for series, values in self._seen.items()}
        agreed, differences = 0, []
        for _, series, value in sorted(events, key=lambda event: event[0]):
            seen = next(expected[series], ...) if series in expected else ...
            if seen != value:
                differences.append((value, seen))
            elif not differences:
                agreed += 1
        return agreed, differences + [(..., seen) for rest in expected.values() for seen in rest]


def _is_the_games(fact: Fact) -> bool:
    return not type(fact).__module__.startswith(_SHARED_FACTS)


def leaves(value: Any) -> Iterator[Any]:
    """The plain values inside a value, in order."""
    if isinstance(value, tuple | Datum):
        for inner in value if isinstance(value, tuple) else astuple(value):
            yield from leaves(inner)
    else:
        yield value


def _distance(one: Any, other: Any) -> int:
    ones, others = list(leaves(one)), list(leaves(other))
    misplaced = sum(a != b for a, b in zip(ones, others, strict=False))
    return 100 * (Counter(others) - Counter(ones)).total() + misplaced
