"""The verdict on every term of a game, by the clauses of deal_rules.md."""

from tests.domain.deals.second_judge.meanings import DID, PASSED_UP, WENT_AGAINST, name
from tests.domain.deals.second_judge.obligations import WIDTH, Obligation, Opening
from tests.domain.deals.second_judge.wishes import GAMES


def verdicts(log):
    """The verdict of every term, by deal and number."""
    judge = SecondJudge(log.game)
    for event, *details in log.events:
        getattr(judge, event)(*details)
    return {(each.deal, each.number): each.verdict for each in judge.ended + judge.open}


class SecondJudge:
    """Reads a log's events in order. Each public method is one kind of event."""

    def __init__(self, game):
        self.game, self.step = game, 0
        self.open, self.ended = [], []  # the deal that was made first comes first
        self.coins_moved, self.penniless = [], set()
        self.round, self.region, self.openings = 0, "", []

    def step_begins(self, step, coins_moved, penniless):
        self.step, self.coins_moved, self.penniless = step, list(coins_moved), penniless

    def step_ends(self):
        assert not self.coins_moved, f"the judges differ: step {self.step} moved {self.coins_moved}"

    def agreed(self, made):
        terms = []
        terms += [Obligation(self.game, made, n + 1, terms) for n in range(len(made.terms))]
        self.open += terms
        for each in terms:
            each.has_begun |= any(map(each.begins_with, self.openings))
            if each.is_paid_at_once:
                each.due_since = self.step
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
                for part in each.watched():
                    if (reading := part.wish.reading(choice)) in (DID, WENT_AGAINST):
                        part.holds = reading == DID
        self._draw_conclusions()

    def told(self, fact):
        if name(fact) == "BattleBegan":
            self.region = getattr(fact, "region", "")
        for part in (part for each in self.open for part in each.watched()):
            condition = part.condition
            outcome = condition.outcome
            if outcome and GAMES[self.game].happened(outcome, condition.seat, fact):
                part.holds = not condition.negated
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
        self.round = round
        self.openings.append(Opening(self.step, scope, round, self.region))
        for each in self.open:
            each.has_begun |= each.begins_with(self.openings[-1])
        self._draw_conclusions()

    def last_prompt(self, scope, round):
        """No move is left in the round, so its promises are judged before debts are asked for."""
        self._run_out([each for each in self.open if not each.term.words], scope, round)

    def closed(self, scope, round):
        for each in list(self.open):
            if scope == "battle" and each.in_every_battle:
                self._judge_battle(each)
            elif each.term.coins and each.passed_up and WIDTH[scope] >= WIDTH["round"]:
                self._end(each, "broken")
        self._run_out(self.open, scope, round)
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

    def _run_out(self, among, scope, round):
        """Judge the terms and conditions whose time is up. Payments can still be made."""
        terms = [each for each in among if each.ends_with(scope, round)]
        for each in among:
            each.close_conditions(scope, round)
        for each in terms:
            each.is_over = True
            if each.term.words:
                self._end(each, "unjudged")
            elif each.is_about_moves and each.due_since:
                self._end(each, self._verdict_at_the_end(each))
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
        early = [
            each
            for each in self.open
            if each.deal == action.deal and each.term.debtor == seat and each.unpaid
            if not each.due_since and each.condition_holds()
        ]
        for debt in self._debts(seat) + early:
            is_meant = debt.term.creditor == action.to and action.deal in (0, debt.deal)
            if coins and is_meant and debt.verdict == "open":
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

    def _draw_conclusions(self):
        while any(self._follows(each) for each in sorted(self.open, key=lambda e: e.deal)):
            pass

    def _follows(self, each):
        """Take a term one step further, if what has happened calls for that."""
        term, holds = each.term, each.condition_holds()
        has_chosen = each.passed_up or any(map(each.wish.may_concern, each.sealed))
        is_wronged = each.wronged_at() and not term.words and not has_chosen
        if is_wronged or holds is False:
            self._end(each, "excused")
        elif holds and not each.due_since and each.is_time(self.round):
            each.due_since = self.step
        elif each.unpaid and each.due_since and each.is_secured:
            self._collect(each)
        else:
            return False
        return True
