"""What cards and effects are worth to a seat, in rough units of one gold.

It reads only card data, so it can judge any pack.
"""

from collections.abc import Iterable
from functools import cached_property

from msgspec.structs import astuple

from kifu_domain.games.res_arcana import effects as fx
from kifu_domain.games.res_arcana import state, targets
from kifu_domain.games.res_arcana.cards import Card
from kifu_domain.games.res_arcana.goods import NOTHING, Goods
from kifu_domain.games.res_arcana.library import Library
from kifu_domain.games.res_arcana.passives import Bargain, Discount, Passive, Whenever
from kifu_domain.games.res_arcana.scores import Score
from kifu_domain.games.res_arcana.state import FRONT, FRONT_SIZE, GOAL, POINTS, STOCK
from kifu_domain.games.res_arcana.tallies import TALLIES
from kifu_domain.kit import ROUND, Sight

POINT = 4.5
_BASE_RATES = (1.0, 1.0, 1.0, 1.15, 0.3)  # in the order of the fields of `Goods`
_PLENTY = (2.5, 2.5, 2.5, 2.5, 12)  # the surplus beyond which more of it is worth less and less
_SCARCE, _AMPLE = 1.25, 0.8  # of the base rate, for what the hand lacks and what it does not
_PACE = 1.6  # points that the leader gains in a turn
_PATIENCE = 0.75  # what is left of a card's worth for each turn spent saving up for it
# How much a tally is expected to grow in a turn, if not by 0.3.
_GROWTH = {
    "converted": 0.5,
    "retired": 0.2,
    "wounds": 1.0,
    "gold": 0.6,
    "elixir": 0.6,
    "death": 0.6,
}


class Appraisal:
    """One seat's estimates at one prompt."""

    def __init__(self, t: Sight, seat: int) -> None:
        self.t, self.seat = t, seat
        self.library: Library = t.content
        self.stock, self.front = t[STOCK][seat], t[FRONT][seat]
        self.hand = t[state.HAND][seat] + t[state.BOUGHT][seat]
        self.income = sum((self.library.produces.get(c, NOTHING) for c in self.front), NOTHING)
        self.income += state.TURN_INCOME
        lead = max(t[POINTS][each] for each in t.seats)
        # How many more turns the seat expects to have after this one.
        self.turns = 0.0
        if not t.value(state.REACHED):
            self.turns = max(0.6, min((GOAL - lead) / _PACE - 0.5, max(2.5, 8 - t.value(ROUND))))
        self.rates = self._rates()
        cards = [self.library.cards[name] for name in self.front]
        scores = [score for card in cards for score in card.scores + card.end_scores]
        self.hoards = [score for score in scores if score.tally in Goods.__struct_fields__]
        self._playing: dict[str, float] = {}

    def _rates(self) -> list[float]:
        """Goods are worth more if the hand needs them, and less in plenty or near the end."""
        cards = sorted((self.library.cards[name] for name in self.hand), key=lambda c: -c.points)
        needs = sum((card.cost for card in cards[:2]), NOTHING)
        use = min(1.0, 0.05 + self.turns / 2)
        supply = self.stock + self.income
        return [
            use * rate * (_SCARCE if need > held else min(_AMPLE, plenty / (held - need + 1)))
            for rate, plenty, held, need in zip(
                _BASE_RATES, _PLENTY, astuple(supply), astuple(needs), strict=True
            )
        ]

    def goods(self, goods: Goods) -> float:
        gold, elixir, death, power, life = self.rates
        return (
            gold * goods.gold
            + elixir * goods.elixir
            + death * goods.death
            + power * goods.power
            + life * goods.life
        )

    def outlay(self, cost: Goods) -> float:
        """What paying costs: the goods, and the points that the front line gives for them."""
        t, seat, points = self.t, self.seat, 0
        for score in self.hoards:
            held, paid = getattr(self.stock, score.tally), getattr(cost, score.tally)
            left = max(0, held - paid)
            points += score.points_at(held, t, seat) - score.points_at(left, t, seat)
        return self.goods(cost) + POINT * points / (1 + self.turns / 2)

    def effects(self, effects: Iterable[fx.Effect], now: bool) -> float:
        """What effects would bring on the table as it is `now`, or in a usual turn."""
        return sum(self._effect(effect, now) for effect in effects)

    def _effect(self, effect: fx.Effect, now: bool) -> float:
        t, seat = self.t, self.seat
        match effect:
            case fx.Gain(goods):
                return self.goods((self.stock + goods).capped() - self.stock if now else goods)
            case fx.GainPer(goods):
                return self.goods(goods) * min(effect.most, effect.times(t, seat) + (not now))
            case targets.GainOneOf(choices):
                return max(map(self.goods, choices))
            case fx.Gift(goods):
                return -0.5 * self.goods(goods)
            case fx.Drain(goods):
                return 0.5 * self.goods(goods)
            case targets.Strike(goods):
                return 0.5 * self.goods(goods) / (len(t.seats) - 1)
            case targets.Steal(goods):
                return 0.8 * self.goods(goods)
            case fx.Draw(cards):
                return 0.3 * cards
            case fx.ExtraPlay():
                return 0.0 if now else 1.5
            case fx.When():
                return self.effects(effect.then, now) * (1 if effect.holds(t, seat) else 0.2)
            case targets.Shelve(reward):
                return self.goods(reward)
            case targets.Withdraw(reward):
                return max(0.0, self.goods(reward) - 2)
            case targets.Targeted():
                found = bool(effect.targets(t, seat, ""))
                return 1.4 if found else 0.0 if now else 0.6
        return 0.0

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
        gain = self.effects(effects, now) - self.outlay(cost)
        if now and fx.ExtraPlay() in effects and not self.t.value(state.PLAYS_LEFT):
            t, left = self.t, self.stock - cost
            hand = t[state.HAND][self.seat]
            cards = [name for name in hand if left.covers(self.library.cost(t, self.seat, name))]
            gain += 0.6 * max(map(self.playing, cards), default=0.0)
        return gain

    def activation(self, card: Card, now: bool) -> float:
        return self.ability(card.activation_cost, card.activation, now)

    def _counts(self, score: Score, card: Card, entering: bool) -> bool:
        """Whether a card adds to a score's tally by being in the front line."""
        if score.tally == "kinds":
            return TALLIES[card.kind].of(self.t, self.seat) == (0 if entering else 1)
        return score.tally == card.kind or (score.tally == "art" and card.name in self.library.art)

    def _score(self, score: Score, card: Card, entering: bool) -> float:
        """The points that it gives at once, and a share of those that it should grow to."""
        t, seat = self.t, self.seat
        count = TALLIES[score.tally].of(t, seat)
        if entering:
            count += self._counts(score, card, entering)
            count -= getattr(card.cost, score.tally, 0)
        count = max(0, count)
        later = count + int(self.turns * _GROWTH.get(score.tally, 0.3))
        return (score.points_at(count, t, seat) + score.points_at(later, t, seat)) / 2

    def staying(self, name: str, entering: bool = False) -> float:
        """What a card brings by being in the front line from now on."""
        card = self.library.cards[name]
        a_turn = self.goods(card.produces) + self.effects(card.each_turn, now=False)
        a_turn += sum(map(self._passive, card.passives))
        once = 0.0
        if card.activation:
            gain = max(0.0, self.activation(card, now=False))
            once = gain if card.once_only or entering else 0.0
            a_turn += 0.0 if card.once_only else 0.85 * gain
        points = sum(self._score(score, card, entering) for score in card.scores)
        points += 0.4 * sum(self._score(score, card, entering) for score in card.end_scores)
        return 0.9 * self.turns * a_turn + once + POINT * points + self.company(card, entering)

    def company(self, card: Card, entering: bool) -> float:
        """The points that other cards in the front line give for this one."""
        t, seat, points = self.t, self.seat, 0
        for name in self.front:
            for score in self.library.cards[name].scores:
                if self._counts(score, card, entering) and (entering or name != card.name):
                    count = TALLIES[score.tally].of(t, seat) + entering
                    points += score.points_at(count, t, seat) - score.points_at(count - 1, t, seat)
        return POINT * points

    def keeping(self, name: str) -> float:
        """What is lost by converting a front-line card now."""
        return self.staying(name) - self.goods(self.library.cards[name].converts)

    @cached_property
    def room(self) -> float:
        """What a place in the front line costs."""
        return max(0.0, min(map(self.keeping, self.front))) if len(self.front) >= FRONT_SIZE else 0

    def playing(self, name: str) -> float:
        """What playing a card gains, once it is paid for."""
        if name not in self._playing:
            cost = self.outlay(self.library.cost(self.t, self.seat, name))
            self._playing[name] = self.having(name) - 0.7 * cost
        return self._playing[name]

    def having(self, name: str) -> float:
        """What a card would bring if it were played for nothing."""
        card = self.library.cards[name]
        stay = self.staying(name, entering=True) - 0.5 * self.goods(card.converts) - self.room
        gains = self.effects(card.on_play, now=False) + 0.7 * self.goods(card.converts)
        return POINT * card.points + max(0.0, stay) + gains

    def holding(self, name: str, spent: Goods = NOTHING) -> float:
        """What a card is worth in hand: less, the longer it will take to afford."""
        cost = self.library.cost(self.t, self.seat, name)
        short = cost - ((self.stock - spent) + self.income)
        wait = sum(
            lack / (income + 0.6)
            for lack, income in zip(astuple(short), astuple(self.income), strict=True)
        )
        return max(0.0, self.playing(name)) * _PATIENCE**wait
