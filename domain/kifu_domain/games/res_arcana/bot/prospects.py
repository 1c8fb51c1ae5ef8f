"""What a forecast is worth in points, to rank the forecasts of one turn."""

from typing import NamedTuple

from msgspec.structs import astuple

from kifu_domain.games.res_arcana import state
from kifu_domain.games.res_arcana.bot.forecast import Forecast, Forecaster, Names
from kifu_domain.games.res_arcana.content import effects as fx
from kifu_domain.games.res_arcana.content.goods import NOTHING, Goods
from kifu_domain.games.res_arcana.content.passives import Bargain, Discount, Whenever
from kifu_domain.games.res_arcana.content.schema import Card
from kifu_domain.games.res_arcana.content.scores import Score

PACE = 1.4  # points that a seat gains in a turn
# In points.
FIRST_RESOURCE, USUAL_RESOURCE = 0.25, 0.15  # to a seat that has none, and as a card gives it
SHORTFALL = 0.12  # off a card in hand, for each resource that next turn will not bring
CONDITIONAL_SCORE, SCORE_GROWTH = 1.7, 0.12  # of a card in hand, and for each turn in play
EXTRA_PLAY, OTHER_EFFECT = 0.5, 0.1
# In resources.
POWER, LIFE = 1.3, 0.1
# Shares that count.
LASTING = 0.8  # of what a card brings in each turn to come
CONVERSION = 0.8  # of what converting a card would bring
END_POINTS = 0.3  # of points that count only at the end
LEFT_OVER = 0.3  # of the goods left at the end, which are a margin against rivals' attacks
COST = 0.5  # of a card's cost
BEST_CARDS = (0.6, 0.36, 0.18)  # of the best cards in hand


class CardWorth(NamedTuple):
    """What a card is worth in the front line, beside its points and goods, and in the hand."""

    in_front: float
    in_hand: float


class Front(NamedTuple):
    """What the cards of a front line add up to."""

    worth: float  # of their abilities
    supply: tuple[float, ...]  # of each good, in the turns to come
    within_reach: Goods  # what the next turn brings, and converting them all
    most_raised: Goods  # by converting and channelling, at the very most
    scores: tuple[Score, ...]
    end_scores: tuple[Score, ...]
    counts_conversions: bool  # whether converting a card can change their points


class Prospects:
    """One seat's estimates for the turn that is `depth` turns ahead."""

    def __init__(self, rules: Forecaster, depth: int) -> None:
        self.rules, self.cards = rules, rules.cards
        lacking = state.GOAL - rules.t[state.POINTS][rules.seat]
        self.turns = max(1.0, lacking / PACE - 1 - depth)  # to come after that one
        self._fronts: dict[Names, Front] = {}
        self._hands: dict[tuple[Names, Goods], float] = {}
        self._cards: dict[str, CardWorth] = {}

    def points(self, f: Forecast) -> int:
        """The points that count towards the goal."""
        scores = self.front(f.front).scores
        return f.printed + self.rules.scored(f, scores) if scores else f.printed

    def final_points(self, f: Forecast) -> int:
        return self.points(f) + self.rules.scored(f, self.front(f.front).end_scores)

    def final_worth(self, f: Forecast) -> float:
        """What a forecast is worth if the game ends with it."""
        left = f.stock + self.front(f.front).within_reach
        return self.final_points(f) + f.extra + LEFT_OVER * _goods(left)

    def worth(self, f: Forecast) -> float:
        """What a forecast is worth if the game goes on."""
        front = self.front(f.front)
        worth = self.points(f) + f.extra + front.worth + self._supply(f.stock, front)
        if front.end_scores:
            worth += END_POINTS * self.rules.scored(f, front.end_scores)
        return worth + self._hand(f.hand + f.bought, f.stock + front.within_reach)

    def _supply(self, stock: Goods, front: Front) -> float:
        """What goods are worth. Each resource adds less than the last, and power lasts longest."""
        gold, elixir, death, power, _ = front.supply
        plenty = 2 + self.turns
        resources = (
            _diminished(gold + stock.gold, 1.5 * plenty)
            + _diminished(elixir + stock.elixir, plenty)
            + _diminished(death + stock.death, plenty)
            + POWER * _diminished(power + stock.power, 2 * plenty)
        )
        return FIRST_RESOURCE * (resources + LIFE * stock.life)

    def _hand(self, names: Names, reach: Goods) -> float:
        if (found := self._hands.get((names, reach))) is None:
            values = [
                self.card(name).in_hand - SHORTFALL * sum(astuple(self.cards[name].cost - reach))
                for name in names
            ]
            best = zip(BEST_CARDS, sorted(values, reverse=True), strict=False)
            found = self._hands[names, reach] = sum([share * max(0, v) for share, v in best])
        return found

    def front(self, names: Names) -> Front:
        if (found := self._fronts.get(names)) is None:
            found = self._fronts[names] = self._front(names)
        return found

    def _front(self, names: Names) -> Front:
        cards = [self.cards[name] for name in names]
        raised = sum((card.converts for card in cards), NOTHING)
        income = sum((card.produces for card in cards), state.TURN_INCOME)
        by_good = zip(astuple(income), astuple(raised), strict=True)
        scores = tuple(score for card in cards for score in card.scores)
        end_scores = tuple(score for card in cards for score in card.end_scores)
        tallies = {score.tally for score in scores + end_scores}
        return Front(
            worth=sum(self.card(name).in_front for name in names),
            supply=tuple([LASTING * self.turns * n + CONVERSION * once for n, once in by_good]),
            within_reach=raised + income,
            most_raised=raised + state.CHANNEL_GAIN + self._most_triggered(names),
            scores=scores,
            end_scores=end_scores,
            counts_conversions=not tallies.isdisjoint(("converted", *Goods.__struct_fields__)),
        )

    def _most_triggered(self, names: Names) -> Goods:
        gains = (
            effect.goods * len(names)
            for owner in (self.rules.mage.name, *names)
            for trigger in self.rules.index.triggers.get(owner, ())
            if trigger.event in ("convert", "channel")
            for effect in trigger.then
            if isinstance(effect, fx.Gain)
        )
        return sum(gains, NOTHING)

    def card(self, name: str) -> CardWorth:
        if (found := self._cards.get(name)) is None:
            found = self._cards[name] = self._card(self.cards[name])
        return found

    def _card(self, card: Card) -> CardWorth:
        a_turn, converts = LASTING * _a_turn(card), CONVERSION * _goods(card.converts)
        once = max(0, _effects(card.activation) - converts) if card.once_only else 0
        growth = SCORE_GROWTH * min(3, self.turns) * len(card.scores)
        points = card.points + CONDITIONAL_SCORE * len(card.scores)
        points += END_POINTS * len(card.end_scores)
        later = (a_turn + LASTING * _goods(card.produces)) * (self.turns - 1)
        gains = later + converts + once + _effects(card.on_play)
        return CardWorth(
            a_turn * self.turns + once + growth, points + gains - COST * _goods(card.cost)
        )


def _diminished(amount: float, plenty: float) -> float:
    """An amount that counts in full at first, and never for more than `plenty`."""
    return plenty * amount / (amount + plenty)


def _a_turn(card: Card) -> float:
    worth = _effects(card.each_turn)
    if card.activation and not card.once_only:
        worth += max(0, _effects(card.activation) - _goods(card.activation_cost))
    for passive in card.passives:
        match passive:
            case Discount(goods, kind) | Bargain(goods, kind):
                worth += _goods(goods) * (0.25 if kind else 0.4)
            case Whenever(_, then, kind):
                worth += _effects(then) * (0.35 if kind else 0.6)
    return worth


def _effects(effects: fx.Effects) -> float:
    return sum(map(_effect, effects))


def _effect(effect: fx.Effect) -> float:
    match effect:
        case fx.Gain(goods) | fx.Steal(goods):
            return _goods(goods)
        case fx.GainPer(goods, _, every, most):
            return _goods(goods) * min(most, 2 / every)
        case fx.GainOneOf(choices):
            return max(map(_goods, choices))
        case fx.When(_, _, then):
            return 0.6 * _effects(then)
        case fx.ExtraPlay():
            return EXTRA_PLAY
        case fx.Gift():
            return 0
    return OTHER_EFFECT


def _goods(goods: Goods) -> float:
    resources = goods.gold + goods.elixir + goods.death
    return USUAL_RESOURCE * (resources + POWER * goods.power + LIFE * goods.life)
