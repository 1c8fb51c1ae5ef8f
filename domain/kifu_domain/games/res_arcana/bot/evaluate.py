"""What cards and effects are worth to a seat, in rough units of one gold.

It reads only card data, so it can judge any pack.
"""

from collections.abc import Iterable
from functools import cached_property
from typing import Any

from msgspec.structs import astuple

from kifu_domain.games.res_arcana import state
from kifu_domain.games.res_arcana.content import effects as fx
from kifu_domain.games.res_arcana.content.goods import NOTHING, Goods
from kifu_domain.games.res_arcana.content.passives import Bargain, Discount, Passive, Whenever
from kifu_domain.games.res_arcana.content.schema import Card
from kifu_domain.games.res_arcana.content.scores import Score
from kifu_domain.games.res_arcana.play.effects import times_paid
from kifu_domain.games.res_arcana.play.scoring import count_of, points_of
from kifu_domain.games.res_arcana.play.targets import targets
from kifu_domain.games.res_arcana.state import Sight
from kifu_domain.kit import ROUND, Handlers

POINT = 4.5
_BASE_RATES = (1.0, 1.0, 1.0, 1.15, 0.3)  # in the order of the fields of `Goods`
_PLENTY = (2.5, 2.5, 2.5, 2.5, 12)  # the surplus beyond which more of it is worth less and less
_SCARCE, _AMPLE = 1.25, 0.8  # of the base rate, for what the hand lacks and what it does not
_PACE = 1.6  # points that the leader gains in a turn
_DELAY_FACTOR = 0.75  # what is left of a card's worth for each turn spent saving up for it
# How much a tally is expected to grow in a turn, if not by 0.3.
_GROWTH = {
    "converted": 0.5,
    "retired": 0.2,
    "wounds": 1.0,
    "gold": 0.6,
    "elixir": 0.6,
    "death": 0.6,
}
# What the goods that rivals gain or lose are worth to the seat, as a share of their value.
_SHARES = {fx.Gift: -0.5, fx.Drain: 0.5, fx.Strike: 0.5, fx.Steal: 0.8}


class MoveEvaluator:
    """The worth of goods, cards and abilities to one seat, at one prompt."""

    def __init__(self, t: Sight, seat: int) -> None:
        self.t, self.seat = t, seat
        self.cards = t.content.cards
        self.stock, self.front = t[state.STOCK][seat], t[state.FRONT][seat]
        self.hand = t[state.HAND][seat] + t[state.BOUGHT][seat]
        self.income = sum((self.cards[c].produces for c in self.front), NOTHING)
        self.income += state.TURN_INCOME
        lead = max(t[state.POINTS][each] for each in t.seats)
        # How many more turns the seat expects to have after this one.
        self.turns = 0.0
        if not t.value(state.REACHED):
            at_pace = (state.GOAL - lead) / _PACE - 0.5
            self.turns = max(0.6, min(at_pace, max(2.5, 8 - t.value(ROUND))))
        self.rates = self._rates()
        cards = [self.cards[name] for name in self.front]
        scores = [score for card in cards for score in card.scores + card.end_scores]
        self.stock_scores = [score for score in scores if score.tally in Goods.__struct_fields__]
        self._play_values: dict[str, float] = {}

    def _rates(self) -> list[float]:
        """Goods are worth more if the hand needs them, and less in plenty or near the end."""
        cards = sorted((self.cards[name] for name in self.hand), key=lambda c: -c.points)
        needs = sum((card.cost for card in cards[:2]), NOTHING)
        use = min(1.0, 0.05 + self.turns / 2)
        supply = astuple(self.stock + self.income)
        by_good = zip(_BASE_RATES, _PLENTY, supply, astuple(needs), strict=True)
        return [
            use * rate * (_SCARCE if need > held else min(_AMPLE, plenty / (held - need + 1)))
            for rate, plenty, held, need in by_good
        ]

    def goods(self, goods: Goods) -> float:
        gold, elixir, death, power, life = self.rates
        resources = gold * goods.gold + elixir * goods.elixir + death * goods.death
        return resources + power * goods.power + life * goods.life

    def _points(self, score: Score, count: int) -> int:
        return points_of(self.t, self.seat, score, count)

    def expense(self, cost: Goods) -> float:
        """What paying costs: the goods, and the points that the front line gives for them."""
        points = 0
        for score in self.stock_scores:
            held, paid = getattr(self.stock, score.tally), getattr(cost, score.tally)
            left = max(0, held - paid)
            points += self._points(score, held) - self._points(score, left)
        return self.goods(cost) + POINT * points / (1 + self.turns / 2)

    def effects(self, effects: Iterable[fx.Effect], now: bool) -> float:
        """What effects would bring on the table as it is `now`, or in a usual turn."""
        return sum(effect_value(effect, self, now) for effect in effects)

    def _passive(self, passive: Passive) -> float:
        match passive:
            case Discount(goods, kind):
                return self.goods(goods) * (0.4 if kind else 0.8)
            case Bargain(goods, kind):
                return self.goods(goods) * (0.1 if kind else 0.3)
            case Whenever(_, then, kind):
                return self.effects(then, now=False) * (0.35 if kind else 0.6)
        return 0.15

    def ability(self, cost: Goods, effects: fx.Effects, now: bool) -> float:
        """What an ability gains beyond its cost. An extra play waits until it can be used."""
        gain = self.effects(effects, now) - self.expense(cost)
        if now and fx.ExtraPlay() in effects and not self.t.value(state.PLAYS_LEFT):
            t, left = self.t, self.stock - cost
            hand = t[state.HAND][self.seat]
            cards = [name for name in hand if left.covers(state.cost_of(t, self.seat, name))]
            gain += 0.6 * max(map(self.play_value, cards), default=0.0)
        return gain

    def activation(self, card: Card, now: bool) -> float:
        return self.ability(card.activation_cost, card.activation, now)

    def _counts(self, score: Score, card: Card, entering: bool) -> bool:
        """Whether a card adds to a score's tally by being in the front line."""
        if score.tally == "kinds":
            return count_of(self.t, self.seat, card.kind) == (0 if entering else 1)
        return card.name in self.t.content.art if score.tally == "art" else score.tally == card.kind

    def _score(self, score: Score, card: Card, entering: bool) -> float:
        """The points that it gives at once, and a share of those that it should grow to."""
        count = count_of(self.t, self.seat, score.tally)
        if entering:
            count += self._counts(score, card, entering)
            count -= getattr(card.cost, score.tally, 0)
        count = max(0, count)
        later = count + int(self.turns * _GROWTH.get(score.tally, 0.3))
        return (self._points(score, count) + self._points(score, later)) / 2

    def front_value(self, name: str, entering: bool = False) -> float:
        """What a card brings by being in the front line from now on."""
        card = self.cards[name]
        a_turn = self.goods(card.produces) + self.effects(card.each_turn, now=False)
        a_turn += sum(map(self._passive, card.passives))
        once = 0.0
        if card.activation:
            gain = max(0.0, self.activation(card, now=False))
            once = gain if card.once_only or entering else 0.0
            a_turn += 0.0 if card.once_only else 0.85 * gain
        points = sum(self._score(score, card, entering) for score in card.scores)
        points += 0.4 * sum(self._score(score, card, entering) for score in card.end_scores)
        return 0.9 * self.turns * a_turn + once + POINT * points + self.synergy(card, entering)

    def synergy(self, card: Card, entering: bool) -> float:
        """The points that other cards in the front line give for this one."""
        t, seat, points = self.t, self.seat, 0
        for name in self.front:
            for score in self.cards[name].scores:
                if self._counts(score, card, entering) and (entering or name != card.name):
                    count = count_of(t, seat, score.tally) + entering
                    points += self._points(score, count) - self._points(score, count - 1)
        return POINT * points

    def conversion_loss(self, name: str) -> float:
        """What is lost by converting a front-line card now."""
        return self.front_value(name) - self.goods(self.cards[name].converts)

    @cached_property
    def slot_cost(self) -> float:
        """What a place in the front line costs."""
        is_full = len(self.front) >= state.FRONT_SIZE
        return max(0.0, min(map(self.conversion_loss, self.front))) if is_full else 0

    def play_value(self, name: str) -> float:
        """What playing a card gains, once it is paid for."""
        if name not in self._play_values:
            cost = self.expense(state.cost_of(self.t, self.seat, name))
            self._play_values[name] = self.free_play_value(name) - 0.7 * cost
        return self._play_values[name]

    def free_play_value(self, name: str) -> float:
        """What a card would bring if it were played for nothing."""
        card = self.cards[name]
        converted = self.goods(card.converts)
        stay = self.front_value(name, entering=True) - 0.5 * converted - self.slot_cost
        gains = self.effects(card.on_play, now=False) + 0.7 * converted
        return POINT * card.points + max(0.0, stay) + gains

    def hand_value(self, name: str, spent: Goods = NOTHING) -> float:
        """What a card is worth in hand: less, the longer it will take to afford."""
        cost = state.cost_of(self.t, self.seat, name)
        short = cost - ((self.stock - spent) + self.income)
        by_good = zip(astuple(short), astuple(self.income), strict=True)
        wait = sum(lack / (income + 0.6) for lack, income in by_good)
        return max(0.0, self.play_value(name)) * _DELAY_FACTOR**wait


effect_value: Handlers[[MoveEvaluator, bool], float] = Handlers(fx.Effect, "effect_value")


@effect_value.on(fx.Gain)
def _gain(effect: fx.Gain, ev: MoveEvaluator, now: bool) -> float:
    return ev.goods((ev.stock + effect.goods).capped() - ev.stock if now else effect.goods)


@effect_value.on(fx.GainPer)
def _gain_per(effect: fx.GainPer, ev: MoveEvaluator, now: bool) -> float:
    times = times_paid(effect, ev.t, ev.seat)
    return ev.goods(effect.goods) * (times if now else min(effect.most, times + 1))


@effect_value.on(fx.GainOneOf)
def _gain_one_of(effect: fx.GainOneOf, ev: MoveEvaluator, now: bool) -> float:
    return max(map(ev.goods, effect.choices))


@effect_value.on(*_SHARES)
def _on_rivals(effect: Any, ev: MoveEvaluator, now: bool) -> float:
    value = _SHARES[type(effect)] * ev.goods(effect.goods)
    return value / (len(ev.t.seats) - 1) if isinstance(effect, fx.Strike) else value


@effect_value.on(fx.Draw)
def _draw(effect: fx.Draw, ev: MoveEvaluator, now: bool) -> float:
    return 0.3 * effect.cards


@effect_value.on(fx.ExtraPlay)
def _extra_play(effect: fx.ExtraPlay, ev: MoveEvaluator, now: bool) -> float:
    return 0.0 if now else 1.5


@effect_value.on(fx.When)
def _when(effect: fx.When, ev: MoveEvaluator, now: bool) -> float:
    holds = count_of(ev.t, ev.seat, effect.tally) >= effect.count
    return ev.effects(effect.then, now) * (1 if holds else 0.2)


@effect_value.on(fx.Shelve, fx.Withdraw)
def _for_a_reward(effect: fx.Shelve | fx.Withdraw, ev: MoveEvaluator, now: bool) -> float:
    reward = ev.goods(effect.reward)
    return reward if isinstance(effect, fx.Shelve) else max(0.0, reward - 2)


@effect_value.on(fx.Take, fx.Bury, fx.Mimic, fx.Banish)
@effect_value.on(fx.Recall, fx.Retrieve, fx.Harvest, fx.Ready)
def _on_a_card(effect: fx.Targeted, ev: MoveEvaluator, now: bool) -> float:
    return 1.4 if targets(effect, ev.t, ev.seat) else 0.0 if now else 0.6
