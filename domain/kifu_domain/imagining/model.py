"""A seat's model of a game: one whole table that fits all that the seat has seen.

The agenda and rivals' questions cannot be read from a sight. So the model takes each step by the
real rules, on a guess at what is hidden, and corrects the guess until the step comes out as seen.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from random import Random
from typing import Any, ClassVar, NamedTuple

from kifu_domain import deals
from kifu_domain.deals.judging.conduct import choices
from kifu_domain.deals.state import SECRET_CHOICES
from kifu_domain.imagining.cards import HiddenCards, Pool, is_hidden
from kifu_domain.imagining.repair import repair
from kifu_domain.imagining.tracking import Tracker
from kifu_domain.imagining.trial import Cell, Guess, GuessedTable, Observation, Trial
from kifu_domain.kit import (
    BROUGHT,
    OWNER,
    PARTIES,
    PHASE,
    WAITING,
    Action,
    By,
    Move,
    Rules,
    Secrecy,
    Sight,
    Table,
    Zone,
)
from kifu_domain.kit.common import QUESTIONS, Setup
from kifu_domain.kit.rules import DeckGuess
from kifu_domain.kit.step import GONE, SeenStep
from kifu_domain.prompt import prompt_of

_SAMPLED_BRINGS = 20


class CannotImagine(Exception):
    """No whole game could be found that fits what a seat has seen. The message says why."""


class SealedCards(NamedTuple):
    """A rival's sealed move that laid cards aside, and has not been shown."""

    seat: int
    move: Move
    laid: list[tuple[int, Any]]  # each slot, and the card that `move` names for it
    # If a deal may bind the move: the table before it, and the slots of the rival's zones then.
    before: Table | None
    held: Mapping[Zone[Any, Any], list[int]]


class _Start(Action, frozen=True):
    """Stands for the step that ends the seating, after which the referee sets the game up."""

    actors: ClassVar[tuple[By, ...]] = (By.HOST,)
    phases: ClassVar[tuple[str, ...]] = ("sharing",)
    while_paused: ClassVar[bool] = True

    def perform(self, t: Table, seat: int) -> None:
        pass


class Model:
    """One whole table that a seat cannot tell from the real one, and how else it could be."""

    def __init__(self, rules: Rules, setup: Setup, seat: int) -> None:
        self.seat, self.table, self.hidden = seat, GuessedTable(rules, setup), HiddenCards()
        # For each secret move that laid no card aside, the hidden values that each answer leaves.
        self.open_choices: list[list[dict[Cell, Any]]] = []
        self.sealed_cards: list[SealedCards] = []
        self._whisperers: set[int] = set()  # rivals whose hidden actions may have left orders

    def follow(self, step: SeenStep) -> None:
        """Take the next step, or raise `CannotImagine`."""
        t, starts = self.table, (PHASE, None, "playing")
        if t[PHASE][None] != "playing" and starts in step.changes:
            self._start(step, step.changes.index(starts))
        elif t[PHASE][None] != "playing" or any(name == PHASE for name, _, _ in step.changes):
            t.fold(step.changes)  # before the start or at the end, nothing hidden matters
        elif step.action is not None:
            self._take(step, Guess(step.action, self.hidden.cards))
        elif any(name == WAITING and key == step.seat for name, key, _ in step.changes):
            self._take_secret_move(step)
        else:
            self._whisperers |= {step.seat} & set(t.seats)
            t.fold(step.changes)
        t.step = step.number

    def deck_guesses(self, t: Sight, seat: int, unseen: Mapping[str, int]) -> Sequence[DeckGuess]:
        seen = {pool: self.hidden.seen[pool, seat] for pool in unseen}
        return t.rules.guess_decks(t, seat, seen, unseen, Random(0))

    def find_secret_decks(self, t: Table) -> Iterator[tuple[int, DeckGuess]]:
        """Note the seats whose own cards are unknown, and give a first guess for each."""
        zones = [var for var in t.rules.vars.values() if isinstance(var, Zone) and var.personal]
        sight = t.seen_by(self.seat)
        for seat in t.seats:
            unseen = Counter[str]()
            for zone in zones:
                unseen[zone.pool] += t.size(zone, seat) if is_hidden(zone, seat, self.seat) else 0
            if sight[BROUGHT][seat] is None and (guesses := self.deck_guesses(sight, seat, unseen)):
                pools: list[Pool] = [(pool, seat) for pool in unseen]
                self.hidden.secret_decks.update(pools)
                yield seat, guesses[0]

    def _start(self, step: SeenStep, at: int) -> None:
        t = self.table
        if t.setup.parent is not None:
            raise CannotImagine("A seat has not seen the steps that led to a fork's position.")
        t.fold(step.changes[:at])
        t.fold(change for change in step.changes[at:] if change[0] == BROUGHT)
        step = step._replace(by=By.HOST, changes=step.changes[at:])
        after = t.clone()
        after.fold(step.changes)
        cells = {(BROUGHT, seat): deck.bring for seat, deck in self.find_secret_decks(after)}
        # The facts of the seating, which come first, are not told again.
        first = Guess(_Start(), self.hidden.cards, cells)
        told = Observation(t, self.hidden, step).attempt(first).facts
        kinds = {type(fact) for _, fact in told}
        begins = next((n for n, fact in enumerate(step.facts) if type(fact) in kinds), None)
        self._take(step._replace(facts=[] if begins is None else step.facts[begins:]), first)

    def _take(self, step: SeenStep, first: Guess) -> None:
        seen = Observation(self.table, self.hidden, step)
        if isinstance(first.action, Move | _Start):
            self._keep(seen, repair(seen, first, self._other_guesses))
        elif (trial := seen.attempt(first)).failed:
            self.table.fold(step.changes)
        else:
            self._keep(seen, trial)

    def _take_secret_move(self, step: SeenStep) -> None:
        t, hidden, seat = self.table, self.hidden, step.seat
        prompt = prompt_of(t.seen_by(seat), seat)
        allowed = [m for m in choices(prompt) if m not in (prompt.barred or ())] if prompt else []
        if not (moves := [move for move in allowed if move.secrecy is not Secrecy.OPEN]):
            raise _lost(t, step)

        def others(guess: Guess) -> Iterator[Guess]:
            yield from (guess._replace(action=move) for move in moves)
            yield from self._other_guesses(guess)

        seen = Observation(t, hidden, step)
        trial = repair(seen, Guess(moves[0], hidden.cards), others)
        move = trial.guess.action
        assert isinstance(move, Move)
        held = {
            zone: list(slots)
            for (zone, key), slots in hidden.places.items()
            if zone.audience is OWNER and key == seat
        }
        if not any(var in held and key == seat for var, key, _, _ in trial.edits):
            self._keep_choice(seen, trial, moves)
            return
        before = t.clone() if t[deals.DEALS] else None
        laid = [(slot, hidden.cards[slot].value) for slot in self._keep(seen, trial)]
        if move.secrecy is Secrecy.SEALED and seat in t[SECRET_CHOICES]:
            self.sealed_cards.append(SealedCards(seat, move, laid, before, held))

    def _keep_choice(self, seen: Observation, trial: Trial, moves: list[Move]) -> None:
        """Keep a secret move, with the hidden values that the other answers would have left."""
        trials = [seen.attempt(trial.guess._replace(action=move)) for move in moves]
        trials = [each for each in trials if each.fits] or [trial]
        # The facts of deals tell answers apart too, as when a debt is paid.
        told = Counter(seen.step.facts)
        errors = [_differing(told, Counter(fact for _, fact in each.facts)) for each in trials]
        trials = [each for each, error in zip(trials, errors, strict=True) if error == min(errors)]
        choice = differing_values(self.table, [self._hidden_values(each) for each in trials])
        self._keep(seen, trials[0])
        if choice[0]:
            self.open_choices.append(choice)

    def _hidden_values(self, trial: Trial) -> dict[Cell, Any]:
        return {
            (var, key): new
            for var, key, _, new in trial.edits
            if var.audience is not PARTIES and is_hidden(var, key, self.seat)
        }

    def _keep(self, seen: Observation, trial: Trial) -> list[int]:
        """Make a trial's hidden edits and the seen changes. Give the slots that the mover chose."""
        t, step, guess = self.table, seen.step, trial.guess
        cells = {cell: value for cell, value in guess.cells.items() if is_hidden(*cell, self.seat)}
        seen.set_up(guess._replace(cells=cells))
        self.hidden.cards = guess.cards
        tracker = Tracker(self.hidden, step, trial, isinstance(guess.action, _Start))
        tracker.follow()
        values = self._hidden_values(trial)
        t.fold((var, key, value) for (var, key), value in values.items())
        t.fold(step.changes)
        if not trial.fits and (trial.failed or not self._is_playable()):
            raise _lost(t, step)
        self.open_choices = [
            [{cell: each[cell] for cell in open_cells} for each in choice]
            for choice in self.open_choices
            if (open_cells := [cell for cell in choice[0] if cell not in values])
        ]
        unshown = t[SECRET_CHOICES]
        self.sealed_cards = [each for each in self.sealed_cards if each.seat in unshown]
        return tracker.chosen

    def _is_playable(self) -> bool:
        """Whether the hidden questions and zones agree with what everyone is told of them."""
        t = self.table
        asked = {seat: question.kind for seat, question in t[QUESTIONS].items() if question}
        places = self.hidden.places.items()
        return asked == {seat: kind for seat, (_, kind) in t[WAITING].items()} and all(
            len(slots) == t.size(zone, key) for (zone, key), slots in places
        )

    def _other_guesses(self, guess: Guess) -> Iterator[Guess]:
        """Guesses with another secret answer, standing order, or thing that a rival brought."""
        t, cells = self.table, dict(guess.cells)
        for choice in self.open_choices:
            yield from (guess._replace(cells=cells | answer) for answer in choice)
        for seat in sorted(self._whisperers):
            yield from (guess._replace(cells=cells | each) for each in self._orders(cells, seat))
        if isinstance(guess.action, _Start):
            sampled = (t.rules.sample_bring(t.content, Random(n)) for n in range(_SAMPLED_BRINGS))
            brings = dict.fromkeys([*t.rules.ready_made(t.content).values(), *sampled])
            decided = {self.seat, *(seat for _, seat in self.hidden.secret_decks)}
            for seat in sorted(set(t.seats) - decided):
                yield from (guess._replace(cells=cells | {(BROUGHT, seat): b}) for b in brings)

    def _orders(self, cells: Mapping[Cell, Any], seat: int) -> Iterator[dict[Cell, Any]]:
        t = self.table.clone()
        t.fold((var, key, value) for (var, key), value in cells.items())
        for order in t.rules.standing_orders(t.seen_by(seat), seat).values():
            t.edits = []
            order.perform(t, seat)
            t.undo()
            yield {(var, key): new for var, key, _, new in t.edits}


def differing_values(t: Sight, answers: list[dict[Cell, Any]]) -> list[dict[Cell, Any]]:
    """Each answer's value of every cell that the answers do not all leave alike."""
    cells = dict.fromkeys(cell for answer in answers for cell in answer)
    whole = [{(v, k): each.get((v, k), t[v].get(k, GONE)) for v, k in cells} for each in answers]
    differing = [cell for cell in cells if any(each[cell] != whole[0][cell] for each in whole)]
    return [{cell: each[cell] for cell in differing} for each in whole]


def _differing(one: Counter[Any], other: Counter[Any]) -> int:
    return (one - other).total() + (other - one).total()


def _lost(t: Sight, step: SeenStep) -> CannotImagine:
    return CannotImagine(
        f"No guess at what is hidden explains step {step.number} of {t.rules.title}."
    )
