"""Res Arcana's shortcuts for staging a position."""

from kifu_catalog import games
from kifu_domain.games.res_arcana import RULES, state
from kifu_domain.games.res_arcana.content.goods import Goods
from kifu_domain.games.res_arcana.moves import EndTurn, Play
from kifu_domain.kit import ALL_SEEING, RESULT, ROUND
from kifu_sim.testing import Scenario

PACK = games.content_of(RULES)
INDEX = RULES.prepared(PACK)
RICH = Goods(20, 20, 20, 10, 20)


class ResArcanaScenario(Scenario):
    """A scenario that knows the turn order: `me` is the first player, and `rival` the second."""

    def __init__(self, seats=2, pack=PACK, **options):
        super().__init__(RULES, seats, pack=pack, **options)
        self.order = self.t.around(self.t.value(state.FIRST))
        self.me, self.rival = self.order[:2]

    @property
    def result(self):
        return self.t.value(RESULT)

    @property
    def told(self):
        """Each fact, with the seats that were told it."""
        return [told for step in self.steps for told in step.told]

    def stage(self, seat=None, **values):
        """Set the central row and a seat's variables, by their names."""
        seat = self.me if seat is None else seat
        for name, value in values.items():
            self.arrange(RULES.vars[name], {None if name == "row" else seat: value})
        return self

    def play_card(self, card, *picks):
        """Put a card in the hand of the seat that is asked, and play it."""
        self.stage(self.asked, hand=(*self[state.HAND][self.asked], card))
        return self.play(Play(card), *picks)

    def refuses(self, move, clause, words=""):
        refusal = self.refused(move)
        assert refusal.clause == clause
        assert words in str(refusal)

    def next_round(self):
        """Everyone plays defaults until the next round's first prompt."""
        number = self.t.value(ROUND)
        return self.play_defaults(lambda: self.t.value(ROUND) > number)

    def end_turn(self):
        return self.play(EndTurn())

    def seat(self, seat=None, viewer=ALL_SEEING):
        """A seat's part of the view: by default the first player's, as the referee sees it."""
        return self.view(viewer).seats[self.me if seat is None else seat]

    def front(self, seat=None):
        return [card.name for card in self.seat(seat).front]


def at_openers(seats=2, **options):
    return ResArcanaScenario(seats, **options).play_defaults("choose a first card")


def first_turn(seats=2, options=None, **values):
    """The first action phase. All are Gatekeepers with 20 life and nothing else, but for decks."""
    game = at_openers(seats, **(options or {}))
    for seat in game.order:
        game.stage(seat, hand=["Alchemist"], mage="Gatekeeper")
    game.next_round()
    for seat in game.order:
        game.stage(seat, front=(), reserve=(), stock=Goods(life=20))
    game.steps.clear()
    return game.stage(**values)
