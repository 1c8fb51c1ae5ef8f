"""Shortcuts for staging deals, in Rising Sun and in Bluff."""

import bluff
from kifu_domain import deals
from kifu_domain.games.rising_sun import moves, state
from kifu_domain.kit.secrecy import split
from kifu_sim.testing import Scenario
from tests.domain.games.rising_sun.scenarios import ClanScenario

RED, BLUE, GREEN = range(3)
FIGHT, WITHDRAW = moves.Fight(), moves.Withdraw()


def will(promise, debtor=BLUE, creditor=RED, **more):
    return deals.Term(debtor, creditor, "will", promise=promise, **more)


def pays(coins, debtor=RED, creditor=BLUE, **more):
    return deals.Term(debtor, creditor, "pay", coins, **more)


class DealScenario(Scenario):
    """A game that is read for its verdicts, and for what each seat was sent."""

    def verdicts(self, deal):
        """Each term's verdict and cause, such as "kept paid", or "open"."""
        (made,) = (fact for fact in self.facts(deals.DealMade) if fact.deal == deal)
        judged = self.judgements(deal)
        return [
            f"{judged[number].verdict} {judged[number].cause}" if number in judged else "open"
            for number in range(1, len(made.terms) + 1)
        ]

    def agree(self, *terms, secure=False):
        """Make a deal of typed terms, which the first one's creditor offers, and return its id."""
        deal = self.act(terms[0].creditor, deals.Offer(terms, secure=secure)).number
        for other in self[deals.DEALS][deal].awaiting:
            self.act(other, deals.Accept(deal))
        return deal

    def parts(self, seat):
        """All that a seat has been sent: the public part and its own, of each step."""
        cut = [split(step, len(self.t.seats)) for step in self.steps]
        return [(parts[0], parts[1 + seat]) for parts in cut]


class Negotiation(DealScenario, ClanScenario):
    """A game of Rising Sun with an arbiter, for three seats unless told otherwise."""

    def __init__(self, seats=3, **options):
        super().__init__(seats, arbiter=True, **options)

    def battle(self, *joiners):
        """On to the stances of a battle that Red declares."""
        self.declare()
        self.join(*joiners)

    def two_battles(self):
        """Red declares war in Tani and then Green in Hara, and Blue is asked to join the first."""
        self.pick("war", "buy", "war")
        self.play_defaults("declare a battle")
        self.play(moves.DeclareWar("Tani"), moves.DeclareWar("Hara"))

    def duel(self, red, blue):
        """Red and Blue fight with these bushido cards, to the battle's end."""
        self.play(FIGHT, FIGHT)
        for seat, card in ((RED, red), (BLUE, blue)):
            self.arrange(state.BUSHIDO, {seat: (card, *self[state.BUSHIDO][seat][1:])})
            self.act(seat, moves.Commit(card))
        self.end_battle()

    def end_battle(self):
        self.play_defaults(lambda: not self[deals.SCOPES]["battle"])

    def cards(self):
        return [self[state.BETRAYAL_CARDS][seat] for seat in self.t.seats]


def bluffing(*hands):
    """A game of Bluff with an arbiter, in which the seats hold these cards."""
    game = DealScenario("bluff", len(hands), arbiter=True)
    return game.arrange(bluff.HAND, dict(enumerate(hands)))
