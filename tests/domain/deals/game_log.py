"""The log of a game: what was chosen, shown, paid and closed, and when. No verdict is read."""

from collections import defaultdict
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple
from unittest import mock

from kifu_domain import deals
from kifu_domain.deals.judging.conduct import choices
from kifu_domain.kit import ROUND, SPECTATOR, WAITING, Bearing, Move, Secrecy


class When(NamedTuple):
    """A point in a game's order of events. What is shown together has the same one."""

    step: int
    tick: int


@dataclass
class Choice:
    """One move, with when it was shown and how it bears on what deals name."""

    seat: int
    question: object
    move: Move
    step: int
    shown: When | None = None
    bearings: dict = field(default_factory=dict)  # by promise or pattern
    touched: set = field(default_factory=set)  # those that some legal move bore on


def bearing(t, seat, question, move, what):
    hidden = move.secrecy is Secrecy.PRIVATE
    if not isinstance(what, deals.MovePattern):
        return Bearing.NONE if hidden else what.weigh(t, seat, question, move)
    if what.fits(move):
        return Bearing.KEEPS
    kinds = [*question.answers, *(() if hidden else question.forgone(t, seat, move))]
    return Bearing.MISSES if what.move in [kind.__name__ for kind in kinds] else Bearing.NONE


class GameLog:
    """A game's history for the second judge, noted as `act` takes each step."""

    def __init__(self, referee):
        self.referee, self.t = referee, referee.table
        self.made = {}  # by deal: when, and its DealMade
        self.choices, self.actions, self.closings, self.settlings = [], [], [], []
        self.payments = defaultdict(list)  # by deal and term: when, and coins
        self.outcomes = defaultdict(list)  # by seat and outcome: when
        self.facts = []
        self._named = defaultdict(set)  # by seat, the promises and patterns that deals name
        self._tick = self._read = 0

    def act(self, seat, action):
        t, self._read = self.t, 0
        if isinstance(action, Move):
            prompt = self.referee.prompt(seat)
            choice = Choice(seat, prompt.question, action, t.step + 1)
            self._weigh(choice, choices(prompt))
            if action.secrecy is not Secrecy.SEALED:
                choice.shown = When(choice.step, self._tick)
            self.choices.append(choice)
        with self._listening():
            step = self.referee.act(seat, action)
        if not isinstance(action, Move):
            self.actions.append((self._now(), seat, action))
        self._catch_up()
        if (t.step, deals.SettleDebts.kind) in t[WAITING].values():
            last = t.value(ROUND) == t.options["rounds"]
            self.settlings.append((self._now(), "game" if last else "round", t.value(ROUND)))
            self._tick += 1
        if t.over:
            self._close("game")
        return step

    def _weigh(self, choice, legal):
        sight, seat, question = self.t.seen_by(choice.seat), choice.seat, choice.question
        for what in self._named[seat] - set(choice.bearings):
            choice.bearings[what] = bearing(sight, seat, question, choice.move, what)
            if any(bearing(sight, seat, question, m, what) is not Bearing.NONE for m in legal):
                choice.touched.add(what)

    def _now(self):
        return When(self.t.step, self._tick)

    def _catch_up(self):
        t = self.t
        for fact, audience in t.told[self._read :]:
            self.facts.append(fact)
            if isinstance(fact, deals.DealMade):
                self._note_deal(fact)
            elif isinstance(fact, deals.TermPaid):
                self.payments[fact.deal, fact.number].append((self._now(), fact.coins))
            elif audience is None:
                for (seat, outcome), times in self.outcomes.items():
                    if outcome.happened(t.seen_by(SPECTATOR), seat, fact):
                        times.append(self._now())
        self._read = len(t.told)
        self._tick += 1

    def _note_deal(self, made):
        self.made[made.deal] = (self._now(), made)
        for term in made.terms:
            self._named[term.debtor] |= {term.promise, term.pattern} - {None}
            if condition := term.condition:
                self._named[condition.seat] |= {condition.promise, condition.pattern} - {None}
                if condition.outcome:
                    self.outcomes.setdefault((condition.seat, condition.outcome), [])
        for choice in self.choices:
            if choice.shown is None:
                self._weigh(choice, ())

    def _show(self, seats):
        for choice in self.choices:
            if choice.shown is None and choice.seat in seats:
                choice.shown, sight = self._now(), self.t.seen_by(choice.seat)
                for what, first in choice.bearings.items():
                    if not isinstance(what, deals.MovePattern):
                        choice.bearings[what] = what.confirm(sight, choice.seat, choice.move, first)

    def _close(self, scope):
        self.closings.append((self._now(), scope, self.t.value(ROUND)))
        self._tick += 1

    @contextmanager
    def _listening(self):
        reveal, close_scope = deals.reveal, deals.close_scope

        def on_reveal(t, seats):
            seats = list(seats)
            self._show(seats)
            reveal(t, seats)
            self._catch_up()

        def on_close(t, scope):
            self._catch_up()
            self._close(scope)
            close_scope(t, scope)

        with mock.patch.multiple(deals, reveal=on_reveal, close_scope=on_close):
            yield
