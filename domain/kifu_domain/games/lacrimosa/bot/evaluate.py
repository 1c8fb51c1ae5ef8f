"""What the smart bot thinks that cards, coins and pawns are worth, in points."""

from functools import cached_property, lru_cache
from typing import NamedTuple, get_args

from kifu_domain.games.lacrimosa import state
from kifu_domain.games.lacrimosa.bot import collection
from kifu_domain.games.lacrimosa.content import effects as fx
from kifu_domain.games.lacrimosa.content.schema import ActionCard, ScoreCard
from kifu_domain.games.lacrimosa.content.terms import Pile
from kifu_domain.games.lacrimosa.play.effects import payout, possible
from kifu_domain.games.lacrimosa.play.market import on_sale
from kifu_domain.games.lacrimosa.play.score_cards import stocked
from kifu_domain.games.lacrimosa.play.scoring import cards_of
from kifu_domain.games.lacrimosa.play.track import is_clear, occupied, stops
from kifu_domain.games.lacrimosa.state import Sight
from kifu_domain.kit import ROUND, Handlers

TURN_WORTH = 4.5  # what an ordinary card brings
# How often a turn sets each ability off.
USES = {
    "discount": 0.4,
    "thrift": 0.25,
    "income": 0.27,
    "royalty": 0.6,
    "lodging": 0.6,
    "brokerage": 0.3,
}


class Forecast(NamedTuple):
    """Where some effects would leave the seat: the points won beside coins, and what it has."""

    points: float
    coins: int
    pawns: tuple[int, ...]
    opened: tuple[int, ...]


@lru_cache(maxsize=4096)
def _progress(pawns: tuple[int, ...], end: int, turns_left: int) -> float:
    reach, progress, weight = 2.2 * turns_left, 0.0, 0.6
    for pawn in reversed(pawns):
        reach -= end - pawn
        progress += weight * pawn / end * min(1, max(0, 1 + reach / 4))
        weight *= 0.7
    return progress


class MoveEvaluator:
    """One seat's estimates, at one prompt, from what that seat sees."""

    def __init__(self, t: Sight, seat: int) -> None:
        self.t, self.seat, self.index = t, seat, t.content
        self.held, self.spent = cards_of(t, seat), t[state.SPENT][seat]
        self._names = tuple(sorted(t[state.HELD][seat]))
        self.now = Forecast(0, t[state.COINS][seat], t[state.PAWNS][seat], t[state.OPENED][seat])
        turn = t.value(state.TURN)
        self.rounds_left = state.ROUNDS - t.value(ROUND)
        self.turns_left = state.PRIORITIES * (self.rounds_left + 1) - (turn[0] if turn else 1)
        # A coin is worth more than its point while there is time to spend it well.
        self.coin = 1 + 0.06 * min(self.turns_left, 8)
        own = (state.START, *self.now.pawns)
        self.blockers = [pawn for pawn in occupied(t, seat) if pawn not in own]
        self._piles: dict[tuple[Pile, int], float] = {}
        self._gains: dict[str, float] = {}

    def worth(self, forecast: Forecast) -> float:
        """A forecast in points. Progress counts as far as there are turns to finish in."""
        progress = _progress(forecast.pawns, self.index.end, self.turns_left)
        return forecast.points + self.coin * forecast.coins + progress * self.index.end_points

    # Score cards

    def collection(self) -> float:
        """What the seat's cards should score in the end, with those that may yet join them."""
        return collection.worth(self.index, self._names, self.spent, self.turns_left)

    def loss(self, card: ScoreCard) -> float:
        """What parting with a card would cost."""
        return collection.loss(self.index, self._names, card.name, self.spent, self.turns_left)

    def gain(self, card: ScoreCard) -> float:
        """What getting a card would bring."""
        if card.name not in self._gains:
            gain = collection.gain(self.index, self._names, card.name, self.spent, self.turns_left)
            gain += self.coin * state.perk_of(self.t, self.seat, "royalty", card.pile)
            self._gains[card.name] = gain  # its effects may lead back to it
            if card.effects:
                self._gains[card.name] += self.benefit(self.after(card.effects, self.now))
        return self._gains[card.name]

    def purchase(self, name: str, rebate: int = 0) -> float:
        """What buying a card would bring, less its price and any planned card left unpaid."""
        card, coins = self.index.score_cards[name], self.now.coins
        price = state.price_of(self.t, self.seat, card, rebate)
        if price > coins:
            return self.gain(card) - self.coin * price
        return self.gain(card) + self._with_plan(coins - price) - self._with_plan(coins)

    @cached_property
    def _unseen(self) -> list[ScoreCard]:
        seen = self.t.items_in(state.MARKET, state.HELD, state.RETIRED, state.AUDITIONING)
        cards = self.index.score_cards.values()
        return [card for card in cards for _ in range(card.copies - seen.count(card.name))]

    def draw(self, pile: Pile, among: int = 1) -> float:
        """What the best of some cards from a pile should bring."""
        if (pile, among) not in self._piles:
            self._piles[pile, among] = TURN_WORTH  # a card in the pile may take from it in turn
            gains = sorted(self.gain(card) for card in self._unseen if card.pile == pile)
            weights = [(rank + 0.5) ** (among - 1) for rank in range(len(gains))]
            total = sum(gain * weight for gain, weight in zip(gains, weights, strict=True))
            self._piles[pile, among] = total / sum(weights) if gains else 0
        return self._piles[pile, among]

    def take(self, effect: fx.Take) -> float:
        """What taking from the best pile should bring."""
        return max((self.draw(p, effect.among) for p in stocked(self.t, effect.pile)), default=0)

    # Effects

    def benefit(self, forecast: Forecast) -> float:
        return self.worth(forecast) - self.worth(self.now)

    def played(self, card: ActionCard, before: Forecast) -> Forecast:
        """After a card is executed, if it can be paid for and is worth it."""
        cost = state.cost_of(self.t, self.seat, card)
        if cost > before.coins:
            return before
        after = self.after(card.effects, before._replace(coins=before.coins - cost))
        return before if cost and self.worth(after) <= self.worth(before) else after

    def _with_plan(self, coins: int) -> float:
        """What the rest of the round's plan is worth to the seat, starting with these coins."""
        forecast = self.now._replace(coins=coins)
        for name in self.t[state.PLAN][self.seat]:
            forecast = self.played(self.index.actions[name], forecast)
        return self.worth(forecast)

    def after(self, effects: tuple[fx.Effect, ...], forecast: Forecast) -> Forecast:
        for effect in effects:
            forecast = max(ways(effect, self, forecast), key=self.worth, default=forecast)
        return forecast

    def moved(self, origin: int, space: int, now: Forecast) -> Forecast:
        pawns = list(now.pawns)
        pawns.remove(origin)
        route = stops(self.t, space, pawns + self.blockers)
        points, coins = now.points, now.coins
        if last := self.index.spaces.get(route[-1]):
            pawns.append(route[-1])
            if last.reward == "coins":
                coins += last.amount
            elif last.reward == "score_card":
                points += last.amount * self.take(fx.Take())
        else:
            points += self.index.end_points
        coins += (len(route) - (last is None)) * state.perk_of(self.t, self.seat, "lodging")
        opened = {*now.opened, *route} - {self.index.end}
        return Forecast(points, coins, tuple(sorted(pawns)), tuple(sorted(opened)))

    def sale(self, card: ScoreCard, premium: int) -> float:
        return self.coin * (card.price + premium) - self.loss(card)


# Each forecast that an effect can lead to from an earlier one.
ways: Handlers[[MoveEvaluator, Forecast], list[Forecast]] = Handlers(fx.Effect, "ways")


@ways.on(fx.Gain, fx.GainPer)
def _gain(effect: fx.Gain | fx.GainPer, ev: MoveEvaluator, now: Forecast) -> list[Forecast]:
    return [now._replace(coins=now.coins + payout(effect, ev.t, ev.seat))]


@ways.on(fx.Advance)
def _advance(effect: fx.Advance, ev: MoveEvaluator, now: Forecast) -> list[Forecast]:
    pawns, steps = [*now.pawns, *ev.blockers], effect.steps
    free = (pawn for pawn in set(now.pawns) if is_clear(pawn, pawn + steps, pawns, ev.index.end))
    return [ev.moved(pawn, pawn + steps, now) for pawn in free]


@ways.on(fx.Revisit)
def _revisit(effect: fx.Revisit, ev: MoveEvaluator, now: Forecast) -> list[Forecast]:
    spaces = [each for each in now.opened if each not in (*now.pawns, *ev.blockers)]
    return [ev.moved(at, to, now) for at in now.pawns for to in spaces if to < at]


@ways.on(fx.Either)
def _either(effect: fx.Either, ev: MoveEvaluator, now: Forecast) -> list[Forecast]:
    return [way for option in effect.options for way in ways(option, ev, now)]


@ways.on(fx.Repeat)
def _repeat(effect: fx.Repeat, ev: MoveEvaluator, now: Forecast) -> list[Forecast]:
    shown = effect.whose == "rival" or ev.t[state.EXECUTED][ev.seat] or now != ev.now
    return [now._replace(points=now.points + TURN_WORTH) if shown else now]


# The effects that are valued in points alone. mypy checks that `_points` covers each.
_InPoints = fx.Take | fx.Sell | fx.Purchase | fx.Learn | fx.Levy | fx.Recall | fx.Shed | fx.Refresh


@ways.on(*get_args(_InPoints))
def _in_points(effect: _InPoints, ev: MoveEvaluator, now: Forecast) -> list[Forecast]:
    points = _points(effect, ev, now) if possible(effect, ev.t, ev.seat) else 0
    return [now._replace(points=now.points + points)]


def _points(effect: _InPoints, ev: MoveEvaluator, now: Forecast) -> float:
    t = ev.t
    match effect:
        case fx.Take():
            return ev.take(effect)
        case fx.Sell(premium):
            return max(ev.sale(card, premium) for card in ev.held)
        case fx.Purchase(rebate):
            cheapest = min(ev.index.score_cards[name].price for name in on_sale(t))
            return rebate * ev.coin if cheapest - rebate <= now.coins else 0
        case fx.Learn(perk, amount, pile):
            uses = USES[perk] * ev.turns_left * (0.45 if pile else 1)
            return ev.coin * amount * uses * (len(t.seats) - 1 if perk == "brokerage" else 1)
        case fx.Levy(amount):
            rivals = t.around(ev.seat)[1:]
            return sum(min(amount, t[state.COINS][rival]) for rival in rivals) / len(rivals)
        case fx.Recall():
            return 3 if ev.rounds_left else 0
        case fx.Shed():
            return 1 if ev.rounds_left else 0
        case fx.Refresh():
            return 0.5
