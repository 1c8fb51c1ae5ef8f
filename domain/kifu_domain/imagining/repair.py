"""The search for a guess under which a step comes out as a seat saw it."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from heapq import heappop, heappush
from itertools import chain, product
from typing import Any

from msgspec.structs import astuple

from kifu_domain.imagining.cards import Cards
from kifu_domain.imagining.trial import Guess, Observation, Roll, Shuffle, Trial, leaves
from kifu_domain.kit import OWNER, Datum, Fact, Move

_MOST_TRIALS = 3000
_MOST_FACES = 200  # of a roll that are tried

Placing = Callable[[Cards, int, Any], Iterator[Cards]]


def repair(seen: Observation, first: Guess, others: Callable[[Guess], Iterable[Guess]]) -> Trial:
    """A trial that fits, or else the closest. It goes on from the best so far, as far as it must.

    It corrects cards and chance. `others` gives the guesses that differ in anything else.
    """
    best = seen.attempt(first)
    if best.fits:
        return best
    tried = {_outcome(best)}
    pending = [(best.score, 0, _corrections(seen, best, others))]
    for number in range(1, _MOST_TRIALS):
        while pending and (guess := next(pending[0][2], None)) is None:
            heappop(pending)
        if not pending or guess is None:
            break
        trial = seen.attempt(guess)
        if trial.fits:
            return trial
        if (outcome := _outcome(trial)) not in tried:
            tried.add(outcome)
            heappush(pending, (trial.score, number, _corrections(seen, trial, others)))
            best = min(best, trial, key=lambda each: each.score)
    return best


def _outcome(trial: Trial) -> object:
    return trial.failed, trial.agreed, *trial.differences


def _corrections(
    seen: Observation, trial: Trial, others: Callable[[Guess], Iterable[Guess]]
) -> Iterator[Guess]:
    hidden, pairs = seen.hidden, _wrong_values(trial)
    if trial.failed:
        yield from _holding_the_move(seen, trial.guess, hidden.with_card)
    yield from _other_cards(seen, trial, pairs, hidden.with_card)
    yield from _other_shuffles(trial, pairs)
    yield from others(trial.guess)
    yield from _other_rolls(trial)
    if trial.failed:
        yield from _holding_the_move(seen, trial.guess, hidden.with_card_anyhow)
    yield from _other_cards(seen, trial, pairs, hidden.with_card_anyhow)


def _wrong_values(trial: Trial) -> list[tuple[Any, Any]]:
    """Values in the first difference, each with one that may belong in its place."""
    if not trial.differences:
        return []
    got, wanted = (list(leaves(each)) for each in trial.differences[0])
    extra, missing = Counter(got) - Counter(wanted), Counter(wanted) - Counter(got)
    misplaced = [pair for pair in zip(got, wanted, strict=False) if pair[0] != pair[1]]
    misplaced.sort(key=lambda pair: pair[0] not in extra or pair[1] not in missing)
    pairs = dict.fromkeys(chain(misplaced, product(extra, missing)))
    return [(one, other) for one, other in pairs if type(one) is type(other)]


def _other_cards(
    seen: Observation, trial: Trial, pairs: list[tuple[Any, Any]], place: Placing
) -> Iterator[Guess]:
    """Guesses in which a card that came out of a hidden zone is another."""
    guess, places = trial.guess, seen.hidden.places
    touched: list[Any] = [(var, key) for var, key, _, _ in trial.edits if (var, key) in places]
    if pairs and isinstance(fact := trial.differences[0][0], Fact) and fact.discloses:
        touched += sorted(places, key=lambda each: each[0].audience is not OWNER)
    slots = [slot for each in dict.fromkeys(touched) for slot in reversed(places[each])]
    for wrong, right in pairs:
        action = guess.action
        for slot in slots:
            if guess.cards[slot].value == wrong:
                for cards in place(guess.cards, slot, right):
                    if seen.step.action is None:
                        yield guess._replace(cards=cards, action=renamed(action, [(wrong, right)]))
                    yield guess._replace(cards=cards)


def _holding_the_move(seen: Observation, guess: Guess, place: Placing) -> Iterator[Guess]:
    """Guesses in which a rival holds the cards that its move names."""
    if not isinstance(move := seen.step.action, Move):
        return
    for (zone, key), slots in seen.hidden.places.items():
        if zone.audience is OWNER and key == seen.step.seat and slots:
            kind = type(guess.cards[slots[0]].value)
            named = Counter(value for value in leaves(move) if type(value) is kind)
            for wanted in dict.fromkeys([tuple(named.elements()), *((each,) for each in named)]):
                if cards := _holding(guess.cards, slots, Counter(wanted), place):
                    yield guess._replace(cards=cards)


def _holding(cards: Cards, slots: list[int], wanted: Counter[Any], place: Placing) -> Cards | None:
    def lacking(guess: Cards) -> Counter[Any]:
        return wanted - Counter(guess[slot].value for slot in slots)

    while missing := lacking(cards):
        guesses = (each for slot in slots for each in place(cards, slot, next(iter(missing))))
        closer = next((each for each in guesses if lacking(each).total() < missing.total()), None)
        if closer is None:
            return None
        cards = closer
    return cards


def _other_shuffles(trial: Trial, pairs: list[tuple[Any, Any]]) -> Iterator[Guess]:
    """Guesses in which two items of one of the step's own shuffles lie the other way round."""
    chance = dict(enumerate(trial.chance))
    for (wrong, right), (number, drawn) in product(pairs, chance.items()):
        if isinstance(drawn, Shuffle):
            wrongs = [at for at, item in enumerate(drawn.order) if item == wrong]
            rights = [at for at, item in enumerate(drawn.order) if item == right]
            for other, one in product(rights, reversed(wrongs)):
                order = list(drawn.order)
                order[one], order[other] = right, wrong
                changed = drawn._replace(order=tuple(order))
                yield trial.guess._replace(chance=chance | {number: changed})


def _other_rolls(trial: Trial) -> Iterator[Guess]:
    chance = dict(enumerate(trial.chance))
    for number, drawn in chance.items():
        if isinstance(drawn, Roll):
            for face in range(min(drawn.below, _MOST_FACES)):
                if face != drawn.number:
                    changed = drawn._replace(number=face)
                    yield trial.guess._replace(chance=chance | {number: changed})


def renamed(action: Any, names: list[tuple[Any, Any]]) -> Any:
    """An action with other cards in it. Each pair of an old and a new value is used once."""
    left = list(names)

    def rename(value: Any) -> Any:
        if isinstance(value, tuple):
            return tuple(map(rename, value))
        if isinstance(value, Datum):
            return type(value)(*map(rename, astuple(value)))
        at = next((at for at, (old, _) in enumerate(left) if old == value), None)
        return value if at is None else left.pop(at)[1]

    return rename(action)
