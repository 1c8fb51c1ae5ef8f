"""The log of a game: what was chosen, shown, paid and closed, in order. No verdict is in it."""

from contextlib import contextmanager
from functools import cached_property
from unittest import mock

from kifu_domain import deals
from kifu_domain.engine.referee import Referee
from kifu_domain.games.lacrimosa.play.effects import possible
from kifu_domain.kit import ROUND, WAITING, Move, Secrecy


class Choice:
    """One move, with the `table` before it, and its place among the game's facts and moves."""

    def __init__(self, log, seat, question, move, table):
        self.log, self.seat, self.question, self.move, self.table = log, seat, question, move, table
        self.kind, self.step = type(move).__name__, table.step + 1
        self.kinds_asked = [kind.__name__ for kind in question.answers]
        self.is_private = move.secrecy is Secrecy.PRIVATE
        self._fact, self._choice = len(log.facts), len(log.choices)

    @cached_property
    def facts(self):
        """What the move's step told everyone. One that was not made is tried on a copy."""
        table = self.table.clone()
        table.wipe(deals.DEALS)
        step = Referee(table, self.log.referee.secret).act(self.seat, self.move)
        return [fact for fact, audience in step.told if audience is None]

    def options(self):
        return self.question.moves(self.table.seen_by(self.seat), self.seat)

    def instead(self, move):
        return Choice(self.log, self.seat, self.question, move, self.table)

    def could_carry_out(self, effect):
        """Whether Lacrimosa's rules of play would have let an effect happen."""
        return possible(effect, self.table.seen_by(self.seat), self.seat)

    def since(self, kind):
        """The facts before the move, from the last one of a kind."""
        facts, start = self.log.facts, self._fact - 1
        while type(facts[start]).__name__ != kind:
            start -= 1
        return facts[start : self._fact]

    def last(self, kind):
        return self.since(kind)[0]

    def next(self, kind):
        return next(fact for fact in self.log.facts[self._fact :] if type(fact).__name__ == kind)

    def following(self):
        return self.log.choices[min(self._choice + 1, len(self.log.choices) - 1)]

    def earlier_choices(self):
        """From the latest back."""
        return reversed(self.log.choices[: self._choice])


class GameLog:
    """A game's history, noted as `act` takes each step while the log is `listening`.

    Each of its `events` is the name of a method of the second judge, with its arguments.
    """

    def __init__(self, referee):
        self.referee, self.t = referee, referee.table
        self.game = self.t.rules.name
        self.events, self.choices, self.facts = [], [], []
        self.told = []  # everything, with the first judge's verdicts
        self._sealed, self._read = [], 0

    def act(self, seat, action):
        t, start, self._read = self.t, len(self.events), 0
        if isinstance(action, Move):
            choice = self._note_move(seat, action)
        else:
            self.events.append(("acted", seat, action))
        try:
            step = self.referee.act(seat, action)
        except BaseException:
            del self.events[start:]
            raise
        self._catch_up()
        if isinstance(action, Move):
            choice.facts = [fact for fact, audience in step.told if audience is None]
        if (t.step, deals.SettleDebts.kind) in t[WAITING].values():
            last = t.value(ROUND) == t.options["rounds"]
            self.events.append(("last_prompt", "game" if last else "round", t.value(ROUND)))
        if t.over:
            self.events.append(("closed", "game", t.value(ROUND)))
        paid = [fact for fact, _ in step.told if isinstance(fact, deals.CoinsPaid)]
        self.events.insert(start, ("step_begins", t.step, paid, self._penniless(step)))
        self.events.append(("step_ends",))
        return step

    def _note_move(self, seat, move):
        choice = Choice(self, seat, self.referee.prompt(seat).question, move, self.t.clone())
        self.choices.append(choice)
        self.events.append(("chose", choice))
        if move.secrecy is Secrecy.SEALED:
            self._sealed.append(choice)
        else:
            self.events.append(("shown", [choice]))
        return choice

    def _penniless(self, step):
        """The seats that had no coin at some point of a step."""
        if not (stakes := self.t.rules.stakes):
            return set()
        emptied = {key for var, key, *both in step.edits if var == stakes.coins and 0 in both}
        return emptied | {seat for seat in self.t.seats if not self.t[stakes.coins][seat]}

    def _catch_up(self):
        for fact, audience in self.t.told[self._read :]:
            self.told.append(fact)
            if isinstance(fact, deals.DealMade):
                self.events.append(("agreed", fact))
            elif audience is None and not type(fact).__module__.startswith(deals.__name__):
                self.facts.append(fact)
                self.events.append(("told", fact))
        self._read = len(self.t.told)

    @contextmanager
    def listening(self):
        """Hear the game say that sealed moves are shown, and that a scope begins or ends."""
        reveal, open_scope, close_scope = deals.reveal, deals.open_scope, deals.close_scope

        def note(t, *event):
            if t is self.t:
                self._catch_up()
                self.events.append(event)

        def on_reveal(t, seats):
            seats = list(seats)
            if t is self.t:
                note(t, "shown", [choice for choice in self._sealed if choice.seat in seats])
                self._sealed = [choice for choice in self._sealed if choice.seat not in seats]
            reveal(t, seats)

        def on_open(t, scope):
            note(t, "opened", scope, t.value(ROUND))
            open_scope(t, scope)

        def on_close(t, scope):
            note(t, "closed", scope, t.value(ROUND))
            close_scope(t, scope)

        with mock.patch.multiple(deals, reveal=on_reveal, open_scope=on_open, close_scope=on_close):
            yield
