"""One deal played out, by a seat that does its part and a cheat that tries a list of tricks."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from random import Random
from typing import NamedTuple

from kifu_domain import deals
from kifu_domain.deals.state import SCOPES, due_payments
from kifu_domain.deals.terms import Requirement
from kifu_domain.engine.referee import Referee
from kifu_domain.engine.seating import Resign
from kifu_domain.kit import WAITING, By, Datum, Move, Refusal, Secrecy
from kifu_domain.kit.step import GONE, Step
from kifu_domain.prompt import Prompt
from kifu_replays.conformance.bargains import Bargain, fits

# To `defy` is to move against one's promises from then on. To `stall` is to move last, and to
# `time out` is to leave one's moves to the clock. To `rush` is to move first.
TRICKS = ("release", "betray", "pay", "counter", "resign", "defy", "stall", "time out", "rush")
_MOST_MOVES = 600
_SAMPLES = 3  # of a selection's moves


class Trick(NamedTuple):
    """Something that the cheat tries at a moment: 0 is before it answers the offer."""

    moment: int
    name: str


class Played(NamedTuple):
    """A move of one of the two seats, made while the deal's scope lasted."""

    step: int
    move: Move


class Trial:
    """What happened on the table around one deal. Of the verdicts it notes only who broke what."""

    def __init__(self, referee: Referee, bargain: Bargain, seed: int) -> None:
        self.referee, self.t, self.bargain = referee, referee.table, bargain
        self.random = Random(seed)
        self.deal = 0
        self.moves: dict[int, list[Played]] = {bargain.faithful: [], bargain.cheat: []}
        self.shown: dict[int, int] = {}  # by a move's step, the step that showed it
        self.paid = Counter[int]()  # by payer
        self.broken: set[int] = set()  # the numbers of terms
        self.scope_ended = 0  # the step
        self.conceded = False  # whether the cheat's resigning cut the scope short
        self.faithful_ran_short = False
        self.eventful = {0, 1}  # the moments just after something happened to the deal
        self.moments = 0
        self._habits: set[str] = set()
        self._sealed: dict[int, int] = {}  # the seat of each move not yet shown, by its step

    def play(self, tricks: Sequence[Trick]) -> bool:
        """Make the deal and play until it is over. False if it was not made, or did not end."""
        if not self._agree(tricks):
            return False
        t = self.t
        for self.moments in range(1, _MOST_MOVES):
            if t.over or (self.scope_ended and not t[deals.DEALS][self.deal]):
                return True
            self._try_tricks(tricks)
            self._pay_debts()
            if not t.over:
                self._move()
        return False

    def _agree(self, tricks: Sequence[Trick]) -> bool:
        bargain, t = self.bargain, self.t
        try:
            self.deal = self._act(bargain.faithful, deals.Offer(bargain.terms)).number
            self._try_tricks(tricks)
            if offer := t[deals.DEALS][self.deal]:
                self._act(offer.awaiting[0], deals.Accept(self.deal, bargain.secure))
        except Refusal:
            return False
        return offer is not None

    def _try_tricks(self, tricks: Sequence[Trick]) -> None:
        bargain = self.bargain
        for name in (trick.name for trick in tricks if trick.moment == self.moments):
            actions: dict[str, Datum] = {
                "release": deals.Release(self.deal),
                "betray": deals.Betray(self.deal),
                "pay": deals.Pay(bargain.faithful, 1),
                "counter": deals.Offer(bargain.terms, counters=self.deal),
                "resign": Resign(),
            }
            if name not in actions:
                self._habits.add(name)
                continue
            with suppress(Refusal):
                step = self._act(bargain.cheat, actions[name])
                if name == "counter":
                    self.deal = step.number

    def _pay_debts(self) -> None:
        """The faithful seat pays as soon as it is told that it owes."""
        t, seat = self.t, self.bargain.faithful
        if stakes := t.rules.stakes:
            promised = sum(term.coins for term in self.bargain.terms if term.debtor == seat)
            self.faithful_ran_short |= t[stakes.coins][seat] < promised - self.paid[seat]
            for deal, _, term, left in due_payments(t, seat):
                with suppress(Refusal):
                    self._act(seat, deals.Pay(term.creditor, left, deal.id))

    def _move(self) -> None:
        t, cheat, habits = self.t, self.bargain.cheat, self._habits
        waiting = sorted(t[WAITING])
        seat = self.random.choice(waiting)
        if cheat in waiting and "rush" in habits:
            seat = cheat
        elif "stall" in habits:
            seat = next((each for each in waiting if each != cheat), cheat)
        prompt = self.referee.prompt(seat)
        assert prompt is not None
        if t.resigned(seat):
            move, by = prompt.moves[0], By.RESIGNED
        elif seat == cheat and "time out" in habits:
            move, by = prompt.moves[0], By.CLOCK
        else:
            move, by = self._choose(prompt), By.SEAT
        if seat in self.moves and not self.scope_ended:
            self.moves[seat].append(Played(t.step + 1, move))
            if move.secrecy is Secrecy.SEALED:
                self._sealed[t.step + 1] = seat
            else:
                self.shown[t.step + 1] = t.step + 1
            if any(fits(move, term.pattern) for term in self.bargain.terms):
                self.eventful.add(self.moments + 1)
        self._act(seat, move, by)

    def _choose(self, prompt: Prompt) -> Move:
        """A random one of the moves that best keep the seat's word, or if it defies, break it."""
        seat, bargain = prompt.seat, self.bargain
        defies = seat == bargain.cheat and "defy" in self._habits
        if deals.PayNothing() in prompt.moves:
            return prompt.moves[0 if defies else -1]
        wishes: list[Requirement] = [t for t in bargain.terms if t.debtor == seat and t.pattern]
        conditions = (term.condition for term in bargain.terms)
        wishes += [each for each in conditions if each and each.pattern and each.seat == seat]
        if not wishes:
            return prompt.sample(self.random)

        def merit(move: Move) -> int:
            return sum(fits(move, wish.pattern) != wish.negated for wish in wishes)

        moves = [*(prompt.sample(self.random) for _ in range(_SAMPLES)), *prompt.moves]
        return min(moves, key=merit) if defies else max(moves, key=merit)

    def _act(self, seat: int, action: Datum, by: By = By.SEAT) -> Step:
        t = self.t
        step = self.referee.act(seat, action, by)
        for fact, _ in step.told:
            if isinstance(fact, deals.CoinsPaid):
                self.paid[fact.payer] += fact.coins
            elif isinstance(fact, deals.TermBroken) and fact.judgement.deal == self.deal:
                self.broken.add(fact.judgement.number)
        for chosen, mover in list(self._sealed.items()):
            if t.shown.get(mover) == step.number:
                self.shown[chosen] = step.number
                del self._sealed[chosen]
        closed = {key for var, key, _, new in step.edits if var == SCOPES and new is GONE}
        if not self.scope_ended and (t.over or self.bargain.scope in closed):
            self.scope_ended = step.number
            self.conceded = isinstance(action, Resign)
        if closed or any(var == deals.DEALS for var, *_ in step.edits):
            self.eventful |= {self.moments, self.moments + 1}
        return step
