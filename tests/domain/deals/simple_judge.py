"""A second judge, slow and plain: it reads a finished game's log, one term at a time.

Each term lists every way that it could have ended, and the earliest one counts.
"""

from kifu_domain import deals
from kifu_domain.kit import Bearing
from tests.domain.deals.game_log import When

WIDTH = {"battle": 0, "turn": 1, "round": 2, "game": 3}
NEVER = When(10**9, 0)


def verdicts(log):
    """The verdict of every term, by deal and number."""
    found = {}
    for deal in log.made:
        judged = DealVerdicts(log, deal)
        while fresh := judged.breaches_not_yet_known():
            judged.breaches += [breach for breach in fresh if breach[0] == min(fresh)[0]]
        for number in range(1, len(judged.terms) + 1):
            found[deal, number] = judged.ending(number)[1]
    return found


def takes_a_move(conduct):
    return (conduct.promise.needs_a_move if conduct.promise else True) != conduct.negated


def effect(choice, conduct):
    """Whether a move did the conduct ("yes"), undid it ("no") or passed it up ("missed")."""
    bearing = choice.bearings.get(conduct.promise or conduct.pattern)
    abstention = conduct.promise and not conduct.promise.needs_a_move
    if conduct.negated:
        return (
            {Bearing.BREAKS: "yes"}.get(bearing)
            if abstention
            else {Bearing.KEEPS: "no"}.get(bearing)
        )
    if abstention:
        return {Bearing.BREAKS: "no"}.get(bearing)
    return {Bearing.KEEPS: "yes", Bearing.BREAKS: "no", Bearing.MISSES: "missed"}.get(bearing)


def first_end(times, after, term):
    """The first of these closings that the term's scope does not outlast."""
    for when, scope, round in times:
        longer = term.scope == scope == "round" and term.last_round > round
        if when > after and WIDTH[scope] >= WIDTH[term.scope] and not longer:
            return when
    return NEVER


class DealVerdicts:
    """How each term of one deal ended, given the breaches found so far."""

    def __init__(self, log, deal):
        self.log, self.deal = log, deal
        self.made, fact = log.made[deal]
        self.terms, self.secured = fact.terms, fact.secured_by is not None
        self.breaches = []  # when, who, and which term

    def breaches_not_yet_known(self):
        endings = [(*self.ending(n), term.debtor, n) for n, term in enumerate(self.terms, 1)]
        broken = [(when, seat, n) for when, verdict, seat, n in endings if verdict == "broken"]
        return [breach for breach in broken if breach not in self.breaches]

    def ending(self, number):
        term = self.terms[number - 1]
        end = first_end(self.log.closings, self.made, term)
        excuse = min(
            (when for when, seat, _ in self.breaches if seat != term.debtor), default=NEVER
        )
        ways = list(self.by_action(number, term))
        start, holds = self.start(term, end)
        if term.kind == "words":
            ways.append((end, "unjudged"))
        elif not holds or start >= excuse:
            ways.append((min(start, excuse), "excused"))
        elif term.kind == "pay":
            ways += self.by_paying(number, term, start, excuse)
        else:
            ways += self.by_moving(term, start, end, excuse)
        return min(ways, key=lambda way: way[0])

    def by_action(self, number, term):
        for when, seat, action in self.log.actions:
            if isinstance(action, deals.Release) and action.deal == self.deal:
                if seat == term.creditor and action.number in (0, number):
                    yield when, "released"
            elif isinstance(action, deals.Betray) and action.deal == self.deal:
                mine = "broken" if seat == term.debtor else "excused"
                yield when, "unjudged" if term.kind == "words" else mine

    def start(self, term, end):
        """When the term's condition was decided, and whether it held."""
        condition, log = term.condition, self.log
        if condition is None:
            return self.made, True
        if condition.kept:
            awaited = self.terms[condition.kept - 1]
            when, verdict = self.ending(condition.kept)
            ways = [(when, verdict == "kept")]
            if not (awaited.kind == term.kind == "pay"):
                ways.append((end, False))
            if term.kind == "pay" and awaited.kind != "pay" and not takes_a_move(awaited):
                begun, _ = self.start(awaited, first_end(log.closings, self.made, awaited))
                if begun < (settling := first_end(log.settlings, self.made, awaited)):
                    ways.append((settling, True))
            return min(ways, key=lambda way: way[0])
        ways = [(end, not takes_a_move(condition))]
        if term.kind == "pay" and not takes_a_move(condition):
            ways.append((first_end(log.settlings, self.made, term), True))
        times = log.outcomes.get((condition.seat, condition.outcome), ())
        ways += [(when, not condition.negated) for when in times if when > self.made]
        for choice in log.choices:
            if choice.seat == condition.seat and choice.shown and choice.shown > self.made:
                did = effect(choice, condition)
                ways += [(choice.shown, did == "yes")] if did in ("yes", "no") else []
        return min(ways, key=lambda way: way[0])

    def by_paying(self, number, term, start, excuse):
        log, paid = self.log, 0
        payments = log.payments[self.deal, number]
        if self.secured and term.condition:
            # Payments that fall due together are collected in the order of their terms.
            turn = When(start.step, start.tick + number / 100)
            full = sum(coins for _, coins in payments) == term.coins
            yield (excuse, "excused") if excuse < turn else (turn, "kept" if full else "broken")
            return
        for when, coins in payments:
            if (paid := paid + coins) == term.coins:
                yield when, "kept"
        asked = [
            choice.shown
            for choice in log.choices
            if isinstance(choice.question, deals.SettleDebts)
            and choice.seat == term.debtor
            and start <= choice.shown < excuse
        ]
        rounds = [when for when, scope, _ in log.closings if scope == "round"]
        if asked:
            yield min(when for when in rounds if when > asked[0]), "broken"
        else:
            yield min(excuse, log.closings[-1][0]), "excused"

    def by_moving(self, term, start, end, excuse):
        own = [
            choice
            for choice in self.log.choices
            if choice.seat == term.debtor and choice.step > start.step and choice.shown
        ]
        before = [choice for choice in own if choice.step <= excuse.step and choice.shown <= end]
        missed = any(effect(choice, term) == "missed" for choice in before)
        for choice in own:
            did = effect(choice, term)
            if did == "yes":
                yield choice.shown, "kept"
            elif did and choice.step > excuse.step:
                yield choice.shown, "excused"
            elif did == "no":
                yield choice.shown, "broken"
        if missed:
            yield end, "broken"
            return
        idle = takes_a_move(term) or (term.condition and start.step == end.step)
        yield end, "excused" if idle else "kept"
        secret = [c.shown for c in before if (term.promise or term.pattern) in c.touched]
        yield max([excuse, *secret]), "excused"
