"""Games of Rising Sun that a test arranges and plays move by move."""

import pytest

from kifu_catalog import games
from kifu_domain import deals
from kifu_domain.bots import RandomBot
from kifu_domain.games.rising_sun import RULES
from kifu_domain.games.rising_sun.moves import (
    Commit,
    DeclareWar,
    Enact,
    Fight,
    JoinBattle,
    Pick,
    StayOut,
)
from kifu_domain.games.rising_sun.play.setup import ClanChoice
from kifu_domain.games.rising_sun.state import BUSHIDO, CLANS, FIRST, WEAPONS
from kifu_domain.kit import ROUND, WAITING, Refusal, Zone
from kifu_sim.playout import Playout

RED, BLUE, GREEN, YELLOW, PURPLE = range(5)
PACK = games.content_of(RULES)


class Staged:
    """Seats hold the clans in order, and Red is first. Nobody holds a weapon unless `armed`."""

    def __init__(self, seats=2, *, armed=False, pack=PACK, **options):
        brought = [ClanChoice(clan) for clan in CLANS[:seats]]
        texts = {name: str(value) for name, value in options.items()}
        play = Playout(RULES, pack, [RandomBot(0)] * seats, 1, texts, brought)
        self.referee, self.t, self.steps = play.referee, play.table, []
        self.arrange(FIRST, {None: RED})
        if not armed:
            self.arrange(WEAPONS, dict.fromkeys(self.t.seats, ()))

    def arrange(self, var, values):
        for key, value in values.items():
            (self.t.fill if isinstance(var, Zone) else self.t.set)(var, key, value)
        self.referee.fold(self.t.step, ())

    def __getitem__(self, var):
        return self.t[var]

    @property
    def asked(self):
        return sorted(self.t[WAITING])

    def kind(self, seat):
        return self.t[WAITING][seat][1]

    def moves(self, seat):
        return list(self.referee.prompt(seat).moves)

    def view(self, viewer):
        return RULES.view(self.t.seen_by(viewer))

    def act(self, seat, *actions):
        for action in actions:
            self.steps.append(self.referee.act(seat, action))

    def refused(self, seat, action):
        with pytest.raises(Refusal) as raised:
            self.referee.act(seat, action)
        return raised.value

    def facts(self, kind):
        return [fact for step in self.steps for fact, _ in step.told if isinstance(fact, kind)]

    def deal(self, offerer, text, taker, *, secure=False):
        """Make a deal from its typed form, and give its id."""
        self.act(offerer, deals.Propose(text))
        self.act(taker, deals.Accept(self.t.step, secure))
        return self.t.step - 1

    @property
    def verdicts(self):
        """Those given so far, in the order of their terms."""
        judged = [fact.judgement for fact in self.facts(deals.TermJudged | deals.TermBroken)]
        return [each.verdict for each in sorted(judged, key=lambda j: (j.deal, j.number))]

    def pick(self, *mandates):
        """Seats that are left out pick Buy."""
        for seat in self.t.seats:
            self.act(seat, Pick(mandates[seat] if seat < len(mandates) else "buy"))

    def idle(self, until):
        """Play defaults until something holds."""
        while not until():
            seat = self.asked[0]
            self.act(seat, self.referee.default(seat))

    def idle_until(self, kind):
        self.idle(lambda: self.kind(self.asked[0]) == kind)

    def end_round(self):
        now = self.t.value(ROUND)
        self.idle(lambda: self.t.over or self.t.value(ROUND) > now)

    def declare(self, region="Tani", *, by=RED, law=None):
        """Open a battle. The law, if any, is enacted by the next seat."""
        emperor = (by + 1) % len(self.t.seats) if law else None
        self.pick(*({by: "war", emperor: "emperor"}.get(seat, "buy") for seat in self.t.seats))
        if law:
            self.act(emperor, Enact(law))
        self.idle_until("declare a battle")
        self.act(by, DeclareWar(region))

    def join(self, *joiners):
        while self.kind(seat := self.asked[0]) == "join or stay out":
            self.act(seat, JoinBattle() if seat in joiners else StayOut())

    def stand(self, stances):
        for seat, stance in stances.items():
            self.act(seat, stance)

    def fight(self, cards, region="Tani", *, by=RED, law=None, others=None):
        """Play a battle until its cards are shown. Each fighter holds its card, a 1 and a 2."""
        self.arrange(BUSHIDO, {seat: (card, 1, 2) if card else () for seat, card in cards.items()})
        stances = dict.fromkeys(cards, Fight()) | (others or {})
        self.declare(region, by=by, law=law)
        self.join(*stances)
        self.stand(stances)
        self.stand({seat: Commit(card) for seat, card in cards.items() if card})
