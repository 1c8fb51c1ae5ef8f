"""A game whose table a test arranges, and then plays through the referee."""

import pytest

from kifu_catalog import games
from kifu_domain.bots import RandomBot
from kifu_domain.engine.referee import Referee
from kifu_domain.games.lacrimosa import RULES, state
from kifu_domain.games.lacrimosa.market import WhatToBuy
from kifu_domain.games.lacrimosa.moves import Plan
from kifu_domain.kit import ROUND, WAITING, Refusal
from kifu_sim.playout import Playout

PACK = games.content_of(RULES)
IDLE = "Talent"  # does nothing for a player whose pawns have not moved
# A card of each pile that has no ability.
PLAIN = {"composer": "Town Organist", "work": "Double Concerto", "patron": "The Widow"}


def dealt(seats=2, seed=1, pack=PACK, **options):
    return Playout(RULES, pack, [RandomBot(seed + seat) for seat in range(seats)], seed, options)


class Position:
    """Round 1 before planning, with seat 0 first and only plain cards in the piles."""

    def __init__(self, seats=2, pack=PACK, **options):
        playout = dealt(seats, pack=pack, **options)
        self.t, self._secret, self.facts = playout.table, playout.referee.secret, []
        self.t.put(state.FIRST, 0)
        for pile, card in PLAIN.items():
            self.t.fill(state.STACKS[pile], None, [card] * 6)

    def arrange(self, seat=0, *, coins=None, spent=None, pawns=None, opened=None, **zones):
        for var, value in ((state.COINS, coins), (state.SPENT, spent), (state.OPENED, opened)):
            if value is not None:
                self.t.set(var, seat, value)
        if pawns is not None:
            self.t.fill(state.PAWNS, seat, [0] * (5 - len(pawns)) + sorted(pawns))
        for name, cards in zones.items():
            self.t.fill(RULES.vars[name], seat, cards)
        return self

    def offer(self, name):
        """Make a card the only one in its row of the market."""
        self.t.fill(state.MARKET, self.t.content.score_cards[name].pile, [name])
        return self

    @property
    def referee(self):
        return Referee(self.t, self._secret)

    @property
    def prompt(self):
        return self.referee.prompt(min(self.t[WAITING]))

    def do(self, *moves, seat=None):
        for move in moves:
            step = self.referee.act(self.prompt.seat if seat is None else seat, move)
            self.facts += [fact for fact, _ in step.told]
        return self

    def refuses(self, move, clause, words=None):
        with pytest.raises(Refusal, match=words) as refused:
            self.do(move)
        assert refused.value.clause == clause

    def plan(self, *plans):
        """Give each seat the cards of its plan, filled up with idle ones, and lay them."""
        for seat in self.t.seats:
            cards = (*(plans[seat] if seat < len(plans) else ()), *[IDLE] * 3)[:3]
            self.t.fill(state.HAND, seat, (*cards, "Move 1", "Move 3"))
            self.do(Plan(cards), seat=seat)
        return self

    def play(self, *cards):
        return self.plan(cards)

    def defaults_while(self, condition):
        while self.t[WAITING] and condition():
            self.do(self.prompt.moves[0])
        return self

    def next_turn(self):
        """Play defaults up to seat 0's next card."""
        priority, _ = self.t.value(state.TURN)
        return self.defaults_while(lambda: self.t.value(state.TURN) != (priority + 1, 0))

    def finish_round(self):
        number = self.t.value(ROUND)
        return self.defaults_while(lambda: self.t.value(ROUND) == number)

    def finish_game(self):
        """Make this the last round, and let nothing happen in it."""
        self.t.put(ROUND, state.ROUNDS)
        return self.plan().finish_round()

    @property
    def at_market(self):
        return self.prompt.question == WhatToBuy()

    def told(self, kind):
        return [fact for fact in self.facts if isinstance(fact, kind)]

    def coins(self, seat=0):
        return self.t[state.COINS][seat]

    def pawns(self, seat=0):
        """The spaces of the pawns that have left the start."""
        return [pawn for pawn in self.t[state.PAWNS][seat] if pawn]

    def held(self, seat=0):
        return list(self.t[state.HELD][seat])

    def score(self, seat=0):
        return RULES.scores(self.t)[seat]
