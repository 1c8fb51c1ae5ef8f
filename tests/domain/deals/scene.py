"""A game to play by hand, with every step kept. In Rising Sun, Red is seat 0 and goes first."""

import pytest

import bluff
from kifu_catalog import games
from kifu_domain import deals
from kifu_domain.engine.arbiter import JoinAsArbiter
from kifu_domain.engine.referee import Referee, new_setup
from kifu_domain.engine.seating import Join
from kifu_domain.games.rising_sun import moves, state
from kifu_domain.games.rising_sun.play.setup import ClanChoice
from kifu_domain.kit import PHASE, ROUND, WAITING, By, Refusal, chance
from kifu_domain.kit.flow import NO_SEAT
from kifu_domain.kit.secrecy import split

RED, BLUE, GREEN = range(3)
FIGHT, WITHDRAW = moves.Fight(), moves.Withdraw()


class Scene:
    def __init__(self, game="rising-sun", seats=3, **options):
        rules, secret = games.find(game), chance.fixed_secret(1)
        texts = {name: str(value) for name, value in options.items()}
        setup = new_setup(rules, seats, games.content_of(rules), secret, texts, fixed_seed=True)
        self.referee, first = Referee.create(rules, setup, secret)
        self.t, self.steps = self.referee.table, [first]
        self.rule(JoinAsArbiter("Arbiter"))
        for seat in range(seats):
            clan = ClanChoice(state.CLANS[seat]) if game == "rising-sun" else None
            self.act(seat, Join(f"Player {seat}", bring=clan))
        if game == "rising-sun":
            self.arrange(state.FIRST, None, RED)

    def arrange(self, var, key, value):
        self.referee.fold(self.t.step, [(var, key, value)])

    def act(self, seat, action, by=By.SEAT):
        self.steps.append(self.referee.act(seat, action, by))
        return self.t.step

    def rule(self, action):
        return self.act(NO_SEAT, action, By.ARBITER)

    def refused(self, seat, action, by=By.SEAT):
        """The refusal of an action, which must leave the table as it was."""
        before = self.t.clone()
        with pytest.raises(Refusal) as caught:
            self.act(seat, action, by)
        assert (self.t, self.t.step) == (before, before.step)
        return caught.value

    def offer(self, seat, text):
        return self.act(seat, deals.Propose(text))

    def deal(self, seat, text):
        number = self.offer(seat, text)
        for other in self.t[deals.DEALS][number].awaiting:
            self.act(other, deals.Accept(number))
        return number

    def legal(self, seat):
        return list(self.referee.prompt(seat).moves)

    # Playing on

    def asked(self, kind):
        return any(its == kind for _, its in self.t[WAITING].values())

    def idle(self, until):
        """Play defaults until something holds, or the game ends."""
        while self.t.value(PHASE) == "playing" and not until():
            seat = min(self.t[WAITING])
            self.act(seat, self.referee.default(seat))

    def end_battle(self):
        self.idle(lambda: not self.t[deals.SCOPES]["battle"])

    def settle(self):
        self.idle(lambda: self.asked(deals.SettleDebts.kind))

    def end_round(self):
        round = self.t.value(ROUND)
        self.idle(lambda: self.t.value(ROUND) > round)

    def end_game(self):
        self.idle(lambda: False)

    def declare(self, region="Tani"):
        """Red picks War and declares it, and Blue is asked to join."""
        self.act(RED, moves.Pick("war"))
        self.idle(lambda: self.asked("declare a battle"))
        self.act(RED, moves.DeclareWar(region))

    def join(self, *joiners):
        for seat in self.t.seats[1:]:
            self.act(seat, moves.JoinBattle() if seat in joiners else moves.StayOut())

    def battle(self, *joiners):
        """On to the stances of a battle that Red declares."""
        self.declare()
        self.join(*joiners)

    def stances(self, *stances):
        """By seat, from Red on."""
        for seat, stance in enumerate(stances):
            self.act(seat, stance)

    def duel(self, red, blue):
        """Red and Blue fight with these bushido cards and no weapon, to the battle's end."""
        self.stances(FIGHT, FIGHT)
        for seat, card in ((RED, red), (BLUE, blue)):
            self.arrange(state.BUSHIDO, seat, (card, *self.t[state.BUSHIDO][seat][1:]))
            self.act(seat, moves.Commit(card))
        self.end_battle()

    # Looking

    def coins(self):
        return [self.t[state.COINS][seat] for seat in self.t.seats]

    def cards(self):
        return [self.t[state.BETRAYAL_CARDS][seat] for seat in self.t.seats]

    def facts(self, kind=object, viewer=None):
        """The facts of a kind: all of them, or those that a viewer was told."""
        return [
            fact
            for step in self.steps
            for fact, to in step.told
            if isinstance(fact, kind) and (viewer is None or to is None or viewer in to)
        ]

    def judgements(self, deal):
        judged = self.facts(deals.TermJudged | deals.TermBroken)
        return {f.judgement.number: f.judgement for f in judged if f.judgement.deal == deal}

    def verdicts(self, deal):
        """Each term's verdict and cause, such as "kept paid", or "open"."""
        (made,) = (fact for fact in self.facts(deals.DealMade) if fact.deal == deal)
        judged = self.judgements(deal)
        return [
            f"{judged[number].verdict} {judged[number].cause}" if number in judged else "open"
            for number in range(1, len(made.terms) + 1)
        ]

    def parts(self, seat):
        """All that a seat has been sent: the public part and its own, of each step."""
        cut = [split(step, len(self.t.seats)) for step in self.steps]
        return [(parts[0], parts[1 + seat]) for parts in cut]


def bluffing(*hands):
    """A game of Bluff in which the seats hold these cards."""
    scene = Scene("bluff", len(hands))
    for seat, hand in enumerate(hands):
        scene.arrange(bluff.HAND, seat, hand)
    return scene
