"""Shortcuts for staging Rising Sun."""

from kifu_catalog import games
from kifu_domain.games.rising_sun import RULES, moves, state
from kifu_domain.games.rising_sun.play.setup import ClanChoice
from kifu_sim.testing import Scenario

RED, BLUE, GREEN, YELLOW, PURPLE = range(5)
PACK = games.content_of(RULES)


class ClanScenario(Scenario):
    """A game in which the seats hold the clans in order, Red is first, and nobody has a weapon."""

    def __init__(self, seats=2, **options):
        brought = [ClanChoice(clan) for clan in state.CLANS[:seats]]
        super().__init__(RULES, seats, pack=PACK, brought=brought, **options)
        self.arrange(state.FIRST, {None: RED})
        self.arrange(state.WEAPONS, dict.fromkeys(self.t.seats, ()))

    def coins(self):
        return [self[state.COINS][seat] for seat in self.t.seats]

    def pick(self, *mandates):
        """Seats that are left out pick Buy."""
        for seat in self.t.seats:
            self.act(seat, moves.Pick(mandates[seat] if seat < len(mandates) else "buy"))

    def declare(self, region="Tani", *, by=RED, law=None):
        """Open a battle. The law, if any, is enacted by the next seat."""
        emperor = (by + 1) % len(self.t.seats) if law else None
        self.pick(*({by: "war", emperor: "emperor"}.get(seat, "buy") for seat in self.t.seats))
        if law:
            self.act(emperor, moves.Enact(law))
        self.play_defaults("declare a battle").act(by, moves.DeclareWar(region))

    def join(self, *joiners):
        """These seats join the battle, and the others stay out."""
        while self.kind() == "join or stay out":
            self.play(moves.JoinBattle() if self.asked in joiners else moves.StayOut())

    def choose(self, by_seat):
        """Make one secret choice, such as a stance, for each of some seats."""
        for seat, move in by_seat.items():
            self.act(seat, move)

    def fight(self, cards, region="Tani", *, by=RED, law=None, others=None):
        """Play a battle until its cards are shown. Each fighter holds its card, a 1 and a 2."""
        hands = {seat: (card, 1, 2) if card else () for seat, card in cards.items()}
        stances = dict.fromkeys(cards, moves.Fight()) | (others or {})
        self.arrange(state.BUSHIDO, hands).declare(region, by=by, law=law)
        self.join(*stances)
        self.choose(stances)
        self.choose({seat: moves.Commit(card) for seat, card in cards.items() if card})
