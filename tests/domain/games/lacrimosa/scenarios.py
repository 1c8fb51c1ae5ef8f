"""Lacrimosa's shortcuts for staging a position."""

import re

from kifu_catalog import games
from kifu_domain.games.lacrimosa import RULES, state
from kifu_domain.games.lacrimosa.moves import Plan
from kifu_domain.games.lacrimosa.play.market import WhatToBuy
from kifu_domain.kit import ROUND
from kifu_sim.testing import Scenario

PACK = games.content_of(RULES)
IDLE = "Talent"  # does nothing for a player whose pawns have not moved
# A card of each pile that has no ability.
PLAIN = {"composer": "Town Organist", "work": "Double Concerto", "patron": "The Widow"}


class LacrimosaScenario(Scenario):
    """Round 1 before planning, with seat 0 first and only plain cards in the piles."""

    def __init__(self, seats=2, pack=PACK, **options):
        super().__init__(RULES, seats, pack=pack, **options)
        self.steps.clear()
        self.arrange(state.FIRST, {None: 0})
        for pile, card in PLAIN.items():
            self.arrange(state.STACKS[pile], {None: [card] * 6})

    def stage(self, seat=0, **values):
        """Set a seat's variables by their names. The pawns that are left out go on the start."""
        if "pawns" in values:
            values["pawns"] = [0] * (5 - len(values["pawns"])) + sorted(values["pawns"])
        for name, value in values.items():
            self.arrange(RULES.vars[name], {seat: value})
        return self

    def offer(self, name):
        """Make a card the only one in its row of the market."""
        return self.arrange(state.MARKET, {self.t.content.score_cards[name].pile: [name]})

    def refuses(self, move, clause, pattern=""):
        refusal = self.refused(move)
        assert refusal.clause == clause
        assert re.search(pattern, str(refusal))

    def plan(self, *plans):
        """Give each seat the cards of its plan, filled up with idle ones, and lay them."""
        for seat in self.t.seats:
            cards = (*(plans[seat] if seat < len(plans) else ()), *[IDLE] * 3)[:3]
            self.stage(seat, hand=(*cards, "Move 1", "Move 3")).act(seat, Plan(cards))
        return self

    def execute(self, *cards):
        """Seat 0 plans these cards, the others plan idle ones, and the first card is shown."""
        return self.plan(cards)

    def next_turn(self):
        """Play defaults up to seat 0's next card."""
        priority, _ = self.t.value(state.TURN)
        return self.play_defaults(lambda: self.t.value(state.TURN) == (priority + 1, 0))

    def finish_round(self):
        number = self.t.value(ROUND)
        return self.play_defaults(lambda: self.t.value(ROUND) != number)

    def finish_game(self):
        """Make this the last round, and let nothing happen in it."""
        return self.arrange(ROUND, {None: state.ROUNDS}).plan().finish_round()

    @property
    def at_market(self):
        return self.prompt().question == WhatToBuy()

    def coins(self, seat=0):
        return self[state.COINS][seat]

    def pawns(self, seat=0):
        """The spaces of the pawns that have left the start."""
        return [pawn for pawn in self[state.PAWNS][seat] if pawn]

    def held(self, seat=0):
        return list(self[state.HELD][seat])

    def score(self, seat=0):
        return RULES.scores(self.t)[seat]
