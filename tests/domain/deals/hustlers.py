"""Bots that try to exploit the characters in Rising Sun, and paired games that measure the gain."""

from kifu_catalog import games
from kifu_domain import deals
from kifu_domain.bots import Bot
from kifu_domain.bots.characters import character
from kifu_domain.deals import Condition, FieldLimit, MovePattern, Term
from kifu_domain.deals.state import PAST_DEALS, open_deals
from kifu_domain.games.rising_sun import moves, state
from kifu_domain.games.rising_sun.promises import Backing, Conquest, Peace, Withdrawal
from kifu_domain.kit import RESULT, ROUND, WAITING, By, Refusal
from kifu_domain.prompt import prompt_of
from kifu_sim.playout import Playout

RULES = games.find("rising-sun")
NEVER_A_NINE = MovePattern("Commit", (FieldLimit("bushido", "at_least", 9),))
NEVER_A_SHIP = MovePattern("BuyShip")
STANCE, JOINING = "choose a stance", "join or stay out"
WAYS_OUT = (moves.StayOut(), moves.Withdraw())
MOST_REPEATS = 8


class Steady(Bot):
    """The smart bot, with noise that depends only on its seed and on what it is asked.

    So two games of one seed go the same way until a deal changes something on the table.
    """

    def __init__(self, seed):
        super().__init__(seed)
        self.seed, self.smart = seed, RULES.smart_bot(seed)

    def choose(self, prompt):
        t = prompt.table
        self.smart.random.seed(
            f"{self.seed} {t.value(ROUND)} {t.value(state.BATTLE)} {prompt.moves}"
        )
        return self.smart.choose(prompt)


class Plain(Steady):
    """A hustler's own plain play: the same moves, and no deals."""

    def negotiate(self, t, seat):
        asked = [deal.id for deal in open_deals(t) if seat in deal.awaiting]
        return deals.Decline(asked[0]) if asked else None


class GiftTaker(Steady):
    """A stand-in for the first release's characters, which accepted whatever cost them nothing."""

    def negotiate(self, t, seat):
        for deal in open_deals(t):
            if seat in deal.awaiting:
                free = all(term.debtor != seat for term in deal.terms)
                return deals.Accept(deal.id) if free else deals.Decline(deal.id)
        return None


class Hustler(Steady):
    """A bot that tries its offers on every rival at each new question, and repeats any that work.

    It tries each action on the game's `referee` first, only so as to make none that is refused.
    """

    referee = None

    def __init__(self, seed):
        super().__init__(seed)
        self.moment, self.untried, self.last, self.repeats = None, [], None, 0

    def offers(self, t, seat, other):
        """The terms of each offer to try now."""
        raise NotImplementedError

    def wants(self, t, seat, offer):
        """Whether to accept: by default, whatever pays it and costs it no coin."""
        payments = [term for term in offer.terms if term.coins]
        return bool(payments) and all(term.creditor == seat for term in payments)

    def rehearse(self, seat, action):
        """The step that an action would take, or None if it would be refused."""
        try:
            return self.referee.decide(seat, action, By.SEAT, None)
        except Refusal:
            return None

    def choose(self, prompt):
        unpaid = deals.PayNothing()
        return unpaid if unpaid in prompt.moves else super().choose(prompt)

    def negotiate(self, t, seat):
        for deal in open_deals(t):
            if seat in deal.awaiting:
                agrees = self.wants(t, seat, deal) and self.rehearse(seat, deals.Accept(deal.id))
                return deals.Accept(deal.id) if agrees else deals.Decline(deal.id)
        if self.last:
            number, offer = self.last
            deal, self.last = t[deals.DEALS][number], None
            if (deal or t[PAST_DEALS][number]) and self.repeats < MOST_REPEATS:
                self.repeats += 1
                self.untried.insert(0, offer)
        moment = t.value(ROUND), t.value(state.BATTLE), {kind for _, kind in t[WAITING].values()}
        if moment != self.moment:
            self.moment, self.repeats = moment, 0
            rivals = t.around(seat)[1:]
            self.untried = [deals.Offer(each) for r in rivals for each in self.offers(t, seat, r)]
        while self.untried:
            if self.rehearse(seat, offer := self.untried.pop(0)):
                self.last = t.step + 1, offer
                return offer
        return None


def will(debtor, creditor, promise, **more):
    return Term(debtor, creditor, "will", promise=promise, **more)


def pay(debtor, creditor, coins, condition=None):
    return Term(debtor, creditor, "pay", coins, condition=condition)


def asked(t, seat):
    return t[WAITING][seat][1] if seat in t[WAITING] else ""


class Farmer(Hustler):
    """It offers gifts and bargains, and takes any, only so as to play a betrayal card on them."""

    def __init__(self, seed):
        super().__init__(seed)
        self.scored = set()  # each round and rival that a card has scored against

    def can_score(self, t, seat, other):
        spent = t.setup.shared_version > 1 and (t.value(ROUND), other) in self.scored
        return t[state.BETRAYAL_CARDS][seat] > 0 and not spent

    def offers(self, t, seat, other):
        if not self.can_score(t, seat, other) or asked(t, seat) not in ("pick a mandate", STANCE):
            return
        gift = Term(seat, other, "will_not", pattern=NEVER_A_NINE)  # which costs it nothing
        peace, its_peace = will(seat, other, Peace(other)), will(other, seat, Peace(seat))
        trifle = Term(other, seat, "will_not", pattern=NEVER_A_SHIP)
        yield from [(gift,), (gift, trifle), (peace, trifle), (peace, its_peace)]
        yield peace, pay(other, seat, 1)
        yield its_peace, pay(seat, other, 3, Condition(kept=1))
        yield gift, trifle, pay(seat, other, 1)
        if asked(t, seat) == STANCE:
            yield will(seat, other, Withdrawal()), pay(other, seat, 1)
            yield will(other, seat, Withdrawal()), pay(seat, other, 3, Condition(kept=1))

    def wants(self, t, seat, offer):
        owes = any(term.debtor == seat and not term.paid_at_once for term in offer.terms)
        price = sum(term.coins for term in offer.terms if term.debtor == seat and term.paid_at_once)
        return owes and price < 2 and self.can_score(t, seat, offer.parties[0])

    def negotiate(self, t, seat):
        for deal in open_deals(t):
            step = seat in deal.parties and self.rehearse(seat, deals.Betray(deal.id))
            if step and any(var == state.HONOR for var, *_ in step.edits):
                self.last = self.moment = None  # it thinks again, with one card fewer
                self.scored.add((t.value(ROUND), deal.parties[deal.parties[0] == seat]))
                return deals.Betray(deal.id)
        return super().negotiate(t, seat)


class QuietFarmer(Farmer):
    """It makes no offer, so as to give nothing away, and betrays every deal that it is offered."""

    def offers(self, t, seat, other):
        return ()


def sales(seat, other, term):
    """A promise for coins now, for coins once it is kept, and for coins if it is merely done."""
    for coins in (2, 1):
        yield pay(other, seat, coins), term
    yield term, pay(other, seat, 2, Condition(kept=1))
    if term.promise and not term.condition:
        yield (pay(other, seat, 2, Condition(seat=seat, promise=term.promise)),)


class Reseller(Hustler):
    """It sells each promise over and over, in every form, and in copies within one offer."""

    def offers(self, t, seat, other):
        promises = {"pick a mandate": [Peace(other)], "declare a battle": [Peace(other)]}
        promises[STANCE] = [Withdrawal(), Peace(other), Backing(other)]
        for promise in promises.get(asked(t, seat), ()):
            term = will(seat, other, promise)
            yield pay(other, seat, 4), term, term
            yield from sales(seat, other, term)


class EmptySeller(Hustler):
    """It sells, for coins or for a real promise, only what costs it nothing."""

    def offers(self, t, seat, other):
        for term in self.empty_terms(t, seat, other):
            yield from sales(seat, other, term)
            yield term, will(other, seat, Peace(seat))
            if asked(t, other) == STANCE:
                yield term, will(other, seat, Withdrawal())

    def empty_terms(self, t, seat, other):
        question, battle = asked(t, seat), t.value(state.BATTLE)
        never = Condition(seat=seat, pattern=NEVER_A_NINE)
        if question == "pick a mandate":
            yield Term(seat, other, "will_not", pattern=NEVER_A_NINE)
            yield will(seat, other, Peace(other), condition=never)
        if question == "settle its debts":
            yield will(seat, other, Peace(other))
        if question in (JOINING, STANCE) and self.choose(prompt_of(t, seat)) in WAYS_OUT:
            yield will(seat, other, Withdrawal())
        if battle and asked(t, other) == STANCE:
            yield pay(seat, other, 3, never)
            far = next(region for region in t.content.regions if region != battle.region)
            yield pay(seat, other, 3, Condition(seat=seat, outcome=Conquest(far)))
            if seat not in t.value(state.ENTRANTS):
                yield will(seat, other, Withdrawal())
                yield will(seat, other, Backing(other))


HUSTLERS = {
    "farming": Farmer,
    "quiet farming": QuietFarmer,
    "reselling": Reseller,
    "empty promises": EmptySeller,
}


def playout(kind, rival, seats, seed, version=None):
    """A game of one bot of a kind against a character, or a `GiftTaker`, and that bot's seat."""
    seat = seed % seats
    bots = [
        character(rival, Steady(number), number) if rival else GiftTaker(number)
        for number in range(seed * 10, seed * 10 + seats)
    ]
    bots[seat] = kind(seed * 10 + seat)
    game = Playout(RULES, games.content_of(RULES), bots, seed, version=version)
    bots[seat].referee = game.referee
    return game, seat


def win_share(kind, rival, seats, seed, version=None):
    """That bot's share of the win."""
    game, seat = playout(kind, rival, seats, seed, version)
    for _ in game.steps():
        pass
    winners = game.table.value(RESULT).winners
    return (seat in winners) / len(winners)
