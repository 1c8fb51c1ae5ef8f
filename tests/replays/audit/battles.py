"""A scripted battle of Rising Sun, for deals to be made and broken in."""

from kifu_domain import deals
from kifu_domain.engine.arbiter import JoinAsArbiter
from kifu_domain.games.rising_sun.moves import Fight, JoinBattle, Pick, Withdraw
from kifu_domain.games.rising_sun.play.setup import ClanChoice
from kifu_domain.kit import WAITING, By
from tests.support.signed import SignedGame

RED, BLUE, GREEN, ARBITER = 0, 1, 2, -1
STANCE = "choose a stance"


class Battle(SignedGame):
    """Red has declared war, `joiners` have joined, and all are to choose their stances."""

    def __init__(self, names=("Ann", "Bo", "guest"), joiners=(BLUE,), stop_at=STANCE, **more):
        super().__init__("rising-sun", names, **more)
        self.act(ARBITER, JoinAsArbiter("Judge"), By.ARBITER)
        self.start([ClanChoice(clan) for clan in ("red", "blue", "green")])
        while not self.asked(stop_at):
            seat = min(self.table[WAITING])
            moves = self.referee.prompt(seat).moves
            wanted = Pick("war") if seat == RED else JoinBattle() if seat in joiners else None
            self.act(seat, wanted if wanted in moves else moves[0])

    def asked(self, kind):
        return any(each == kind for _, each in self.table[WAITING].values())

    def deal(self, seat, text, *takers):
        deal = self.act(seat, deals.Propose(text))
        for taker in takers:
            self.act(taker, deals.Accept(deal))
        return deal

    def defaults(self, moves=None):
        """Play passively for so many moves, or to the end."""
        while self.table[WAITING] and moves != 0:
            seat = min(self.table[WAITING])
            self.act(seat, self.referee.default(seat))
            moves = moves and moves - 1
        return self

    def rule(self, text, **fields):
        return self.act(ARBITER, deals.Ruling(text, **fields), By.ARBITER)


def betrayal(words="Trust me.", **more):
    """Blue takes 3 coins to withdraw, fights, and wins. `made` and `fought` are steps."""
    game = Battle(**more)
    game.act(RED, deals.Say("Leave this one to me?", (BLUE,)))
    game.act(GREEN, deals.Say("A word, Red.", (RED,)))
    first = game.act(RED, deals.Propose("I pay blue 2; blue withdraws"))
    game.made = game.act(BLUE, deals.Propose("red pays me 3; I withdraw", counters=first))
    game.act(RED, deals.Accept(game.made))
    game.act(BLUE, deals.Say(words, (RED,)))
    game.fought = game.act(BLUE, Fight())
    game.act(RED, Fight())
    game.act(RED, game.referee.prompt(RED).moves[0])
    game.act(BLUE, game.referee.prompt(BLUE).moves[-1])
    return game


def kept_word(**more):
    game = Battle(**more)
    game.made = game.deal(RED, "I pay blue 3; blue withdraws", BLUE)
    game.act(BLUE, Withdraw())
    game.act(RED, Fight())
    return game
