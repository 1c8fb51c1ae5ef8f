"""A table that a test arranges by hand, and then plays on through the referee."""

import pytest

from kifu_catalog import games
from kifu_domain.bots import RandomBot
from kifu_domain.games.res_arcana import RULES, state
from kifu_domain.games.res_arcana.goods import Goods
from kifu_domain.games.res_arcana.moves import EndTurn, OpenWith, Play
from kifu_domain.kit import RESULT, ROUND, WAITING, Refusal
from kifu_sim.playout import Playout

PACK = games.content_of(RULES)
LIBRARY = RULES.prepared(PACK)
RICH = Goods(20, 20, 20, 10, 20)
ZONES = {zone: zone for zone in state.OWN_ZONES}


class Scene:
    """A game at its first prompt. `order` is the turn order."""

    def __init__(self, seats=2, seed=1, pack=PACK, **options):
        play = Playout(RULES, pack, [RandomBot(0)] * seats, seed, options)
        self.referee, self.t = play.referee, play.table
        self.order = self.t.around(self.t.value(state.FIRST))
        self.me, self.rival = self.order[:2]
        self.told = [told for step in play.opening for told in step.told]

    @property
    def asked(self):
        return min(self.t[WAITING])

    @property
    def moves(self):
        return self.referee.prompt(self.asked).moves

    @property
    def result(self):
        return self.t.value(RESULT)

    def act(self, seat, action):
        step = self.referee.act(seat, action)
        self.told += step.told
        return step

    def do(self, *moves):
        for move in moves:
            self.act(self.asked, move)
        return self

    def play(self, card, *picks):
        """Put a card in the hand of the seat that is asked, and play it."""
        self.arrange(self.asked, hand=(*self.t[state.HAND][self.asked], card))
        return self.do(Play(card), *picks)

    def refuses(self, move, clause, words=""):
        before = self.t.clone()
        with pytest.raises(Refusal, match=words or None) as refusal:
            self.do(move)
        assert refusal.value.clause == clause
        assert self.t == before

    def pass_until(self, done):
        while not self.t.over and not done():
            self.do(self.moves[0])
        return self

    def next_round(self):
        """Everyone plays defaults until the next round's first prompt."""
        number = self.t.value(ROUND)
        return self.pass_until(lambda: self.t.value(ROUND) > number)

    def end_turn(self):
        return self.do(EndTurn())

    def arrange(self, seat=None, *, stock=None, mage=None, printed=None, row=None, **zones):
        t, seat = self.t, self.me if seat is None else seat
        t.edits = []
        for zone, cards in zones.items():
            t.fill(ZONES[zone], seat, cards)
        for var, value in ((state.STOCK, stock), (state.MAGE, mage), (state.PRINTED, printed)):
            if value is not None:
                t.set(var, seat, value)
        if row is not None:
            t.fill(state.ROW, None, row)
        self.referee.fold(t.step, ())
        return self

    def seat(self, seat=None, viewer=None):
        """A seat's part of the view: by default the first player's, as the referee sees it."""
        sight = self.t if viewer is None else self.t.seen_by(viewer)
        return RULES.view(sight).seats[self.me if seat is None else seat]

    def front(self, seat=None):
        return [card.name for card in self.seat(seat).front]

    def facts(self, kind):
        return [fact for fact, _ in self.told if isinstance(fact, kind)]


def at_openers(seats=2, **options):
    scene = Scene(seats, **options)
    return scene.pass_until(lambda: isinstance(scene.moves[0], OpenWith))


def first_turn(seats=2, options=None, **arrangement):
    """The first action phase. All are Gatekeepers with 20 life and nothing else, but for decks."""
    scene = at_openers(seats, **(options or {}))
    for seat in scene.order:
        scene.arrange(seat, hand=["Alchemist"], mage="Gatekeeper")
    scene.next_round()
    for seat in scene.order:
        scene.arrange(seat, front=(), reserve=(), stock=Goods(life=20))
    scene.told.clear()
    return scene.arrange(**arrangement)
