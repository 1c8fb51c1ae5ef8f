"""The verdict on every term of a game, by the clauses of deal_rules.md."""

from tests.domain.deals.second_judge.meanings import DID, PASSED_UP, WENT_AGAINST, name
from tests.domain.deals.second_judge.wishes import GAMES, Wish

WIDTH = {"battle": 0, "turn": 1, "round": 2, "game": 3}


def verdicts(log):
    """The verdict of every term, by deal and number."""
    judge = SecondJudge(log.game)
    for event, *details in log.events:
        getattr(judge, event)(*details)
    return {(each.deal, each.number): each.verdict for each in judge.ended + judge.open}


class Obligation:
    """One term of a deal that was made, and how far it has come."""

    def __init__(self, game, made, number, siblings):
        self.deal, self.number, self.siblings = made.deal, number, siblings
        self.term = term = made.terms[number - 1]
        self.is_secured = made.secured_by is not None
        self.wish = Wish(game, term.debtor, term, term.kind == "will_not", made.deal)
        if condition := term.condition:
            self.awaits = Wish(game, condition.seat, condition, condition.negated, made.deal)
        meaning = self.wish.meaning
        recurs = meaning and meaning.owed_in_battle and term.kind == "will"
        self.in_every_battle = recurs and term.scope != "battle"
        self.verdict, self.ended_at = "open", 0
        self.due_since = 0
        self.unpaid = term.coins
        self.sealed = []  # the moves that it binds and that are not shown yet
        self.passed_up = None  # the last chance that its debtor let go by
        self.done_before = self.done_in_this_battle = False

    @property
    def is_about_moves(self):
        return self.term.kind in ("will", "will_not")

    def ends_with(self, scope, round):
        runs_on = self.term.scope == scope == "round" and self.term.last_round > round
        return WIDTH[scope] >= WIDTH[self.term.scope] and not runs_on

    def wronged_at(self):
        """The step that first showed a breach by the seat to which this is owed, or None."""
        broken = (each for each in self.siblings if each.verdict == "broken")
        steps = (each.ended_at for each in broken if each.term.debtor == self.term.creditor)
        return min(steps, default=None)


class SecondJudge:
    """Reads a log's events in order. Each public method is one kind of event."""

    def __init__(self, game):
        self.game, self.step = game, 0
        self.open, self.ended = [], []  # the deal that was made first comes first
        self.coins_moved, self.penniless = [], set()

    def step_begins(self, step, coins_moved, penniless):
        self.step, self.coins_moved, self.penniless = step, list(coins_moved), penniless

    def step_ends(self):
        assert not self.coins_moved, f"the judges differ: step {self.step} moved {self.coins_moved}"

    def agreed(self, made):
        terms = []
        terms += [Obligation(self.game, made, n + 1, terms) for n in range(len(made.terms))]
        self.open += terms
        for each in terms:
            if each.term.condition is None:
                each.due_since = self.step
                if each.term.coins:
                    self._collect(each)
        self._draw_conclusions()

    def chose(self, choice):
        for each in self.open:
            if each.is_about_moves and each.due_since and each.term.debtor == choice.seat:
                each.sealed.append(choice)

    def shown(self, choices):
        """Moves that are shown together. None of them excuses another (D-13)."""
        for choice in choices:
            if choice.kind in ("PayNothing", "PayWhatIsDue"):
                self._settle(choice)
            for each in list(self.open):
                if choice in each.sealed:
                    each.sealed.remove(choice)
                    self._judge_move(each, choice)
                elif not each.due_since:
                    reading = each.awaits.reading(choice)
                    if reading in (DID, WENT_AGAINST):
                        self._decide(each, reading == DID)
        self._draw_conclusions()

    def told(self, fact):
        for each in list(self.open):
            condition = each.term.condition
            outcome = None if each.due_since else condition.outcome
            if outcome and GAMES[self.game].happened(outcome, condition.seat, fact):
                self._decide(each, not condition.negated)
        self._draw_conclusions()

    def acted(self, seat, action):
        terms = [each for each in self.open if each.deal == getattr(action, "deal", 0)]
        if name(action) == "Pay":
            self._pay(seat, action)
        elif name(action) == "Release":
            for each in terms:
                if each.term.creditor == seat and action.number in (0, each.number):
                    self._end(each, "released")
        elif name(action) == "Betray":
            for each in terms:
                if seat in (each.term.debtor, each.term.creditor):
                    judged = "broken" if seat == each.term.debtor else "excused"
                    self._end(each, "unjudged" if each.term.kind == "words" else judged)
        self._draw_conclusions()

    def opened(self, scope, round):
        pass

    def last_prompt(self, scope, round):
        """No move is left in the round, so its promises are judged before debts are asked for."""
        self._run_out([e for e in self.open if e.ends_with(scope, round) and not e.term.words])

    def closed(self, scope, round):
        for each in list(self.open):
            if scope == "battle" and each.in_every_battle:
                self._judge_battle(each)
            elif each.term.coins and each.passed_up and WIDTH[scope] >= WIDTH["round"]:
                self._end(each, "broken")
        self._run_out([each for each in self.open if each.ends_with(scope, round)])
        while scope == "game" and self.open:
            self._end(self.open[0], "broken" if self.open[0].due_since else "excused")
            self._draw_conclusions()

    # Moves

    def _judge_move(self, each, choice):
        reading, wronged_at = each.wish.reading(choice), each.wronged_at()
        if reading == DID and each.in_every_battle:
            each.done_before = each.done_in_this_battle = True
            each.passed_up = None
        elif reading == DID:
            self._end(each, "kept")
        elif reading and wronged_at and wronged_at < choice.step:
            self._end(each, "excused")
        elif reading == WENT_AGAINST:
            self._end(each, "broken")
        elif reading == PASSED_UP and not each.done_in_this_battle:
            each.passed_up = choice

    def _judge_battle(self, each):
        chance, each.passed_up, each.done_in_this_battle = each.passed_up, None, False
        if chance and each.wish.meaning.owed_in_battle(each.term.promise, chance):
            self._end(each, "broken")

    def _run_out(self, terms):
        """Judge the terms whose time is up. Payments can still be made."""
        for each in terms:
            if each.term.words:
                self._end(each, "unjudged")
            elif each.is_about_moves and each.due_since:
                self._end(each, self._verdict_at_the_end(each))
            elif not each.due_since and not each.term.condition.kept:
                self._decide(each, not each.awaits.takes_a_deed)
        self._draw_conclusions()
        for each in terms:
            if each.is_about_moves and each.verdict == "open":
                self._end(each, "excused")
                self._draw_conclusions()

    def _verdict_at_the_end(self, each):
        if each.passed_up:
            return "broken"
        never_bound = each.term.condition and each.due_since == self.step
        idle = each.wish.takes_a_deed or never_bound
        return "excused" if idle and not each.done_before else "kept"

    # Coins

    def _debts(self, seat):
        return [e for e in self.open if e.term.debtor == seat and e.unpaid and e.due_since]

    def _take_payment(self, payer, payee, most):
        """The coins of the step's payment between two seats that comes nearest to `most`."""
        moved = [p for p in self.coins_moved if (p.payer, p.payee) == (payer, payee)]
        payment = max((p for p in moved if p.coins <= most), key=lambda p: p.coins, default=None)
        if payment is None:
            return 0
        self.coins_moved.remove(payment)
        return payment.coins

    def _credit(self, debt, coins):
        debt.unpaid -= coins
        if not debt.unpaid:
            self._end(debt, "kept")

    def _collect(self, debt):
        term = debt.term
        self._credit(debt, self._take_payment(term.debtor, term.creditor, debt.unpaid))
        if debt.unpaid:
            assert term.debtor in self.penniless, f"the judges differ: {term} was not collected"
            self._end(debt, "broken")

    def _pay(self, seat, action):
        coins = self._take_payment(seat, action.to, action.coins)
        for debt in self._debts(seat):
            if coins and debt.term.creditor == action.to and action.deal in (0, debt.deal):
                share = min(coins, debt.unpaid)
                coins -= share
                self._credit(debt, share)
                self._draw_conclusions()

    def _settle(self, choice):
        while choice.kind == "PayWhatIsDue" and (debts := self._debts(choice.seat)):
            oldest = debts[0]
            if not (coins := self._take_payment(choice.seat, oldest.term.creditor, oldest.unpaid)):
                break
            self._credit(oldest, coins)
            self._draw_conclusions()
        for debt in self._debts(choice.seat):
            debt.passed_up = choice

    # What follows

    def _end(self, each, verdict):
        each.verdict, each.ended_at = verdict, self.step
        self.open.remove(each)
        self.ended.append(each)

    def _decide(self, each, holds):
        if holds:
            each.due_since = self.step
        else:
            self._end(each, "excused")

    def _draw_conclusions(self):
        while any(self._follows(each) for each in sorted(self.open, key=lambda e: e.deal)):
            pass

    def _follows(self, each):
        """Take a term one step further, if what has happened calls for that."""
        term, awaited = each.term, "open"
        if not each.due_since and term.condition.kept:
            awaited = each.siblings[term.condition.kept - 1].verdict
        has_chosen = each.passed_up or any(map(each.wish.may_concern, each.sealed))
        if each.wronged_at() and not term.words and not has_chosen:
            self._end(each, "excused")
        elif awaited != "open":
            self._decide(each, awaited in ("kept", "released"))
        elif each.unpaid and each.due_since and each.is_secured:
            self._collect(each)
        else:
            return False
        return True
