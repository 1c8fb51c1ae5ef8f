"""A forecast of one seat's own turns, for the expert to plan with.

It is far quicker than a table. Rivals stand still in it, and no card is drawn.
"""

from collections.abc import Iterable, Iterator
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from kifu_domain.games.res_arcana import moves as m
from kifu_domain.games.res_arcana import state
from kifu_domain.games.res_arcana.content import effects as fx
from kifu_domain.games.res_arcana.content.goods import MOST_LIFE, NOTHING, Goods
from kifu_domain.games.res_arcana.content.passives import Event, reduced
from kifu_domain.games.res_arcana.content.scores import Score
from kifu_domain.games.res_arcana.content.tallies import Tally
from kifu_domain.games.res_arcana.play.effects import exposed_rivals
from kifu_domain.games.res_arcana.play.scoring import count_of
from kifu_domain.games.res_arcana.play.targets import targets
from kifu_domain.games.res_arcana.state import Sight
from kifu_domain.kit import Handlers, Move

Names = tuple[str, ...]
CHANNEL = ""  # stands for channelling among the names of what has been used
HARM = 0.12  # points, for each resource that a rival loses
CARD_DRAWN = 0.05  # points
MOST_WAYS = 12  # that are followed from one effect to the next


class Forecast(Struct, frozen=True, gc=False):
    """What a seat has after some moves. Its cards are sorted by name."""

    stock: Goods
    front: Names
    hand: Names
    bought: Names
    row: Names
    reserve: Names
    retired: Names
    converted: int
    printed: int
    plays: int
    used: Names  # a card or the mage is named once for each use this turn
    extra: float = 0  # the worth in points of what is not forecast, such as harm to rivals
    moves: tuple[Move, ...] = ()


class Forecaster:
    """The rules of a turn, as they change one seat's forecast."""

    def __init__(self, t: Sight, seat: int) -> None:
        self.t, self.seat, self.index, self.cards = t, seat, t.content, t.content.cards
        self.mage = t.content.mages[t[state.MAGE][seat]]

    def now(self) -> Forecast:
        t, seat = self.t, self.seat
        is_active = t.value(state.ACTIVE) == seat
        used = [name for name, uses in t[state.USES].items() for _ in range(uses)]
        used += [CHANNEL] if t.value(state.CHANNELLED) else []
        return Forecast(
            stock=t[state.STOCK][seat],
            front=tuple(sorted(t[state.FRONT][seat])),
            hand=tuple(sorted(t[state.HAND][seat])),
            bought=tuple(sorted(t[state.BOUGHT][seat])),
            row=tuple(sorted(t.value(state.ROW))),
            reserve=tuple(sorted(t[state.RESERVE][seat])),
            retired=tuple(sorted(t[state.RETIRED][seat])),
            converted=len(t[state.CONVERTED][seat]),
            printed=t[state.PRINTED][seat],
            plays=t.value(state.PLAYS_LEFT) if is_active else 0,
            used=tuple(sorted(used)) if is_active else (),
        )

    # Counting

    def count(self, f: Forecast, tally: Tally) -> int:
        match tally:
            case "creature" | "artifact" | "place" | "spell":
                return [self.index.kinds[name] for name in f.front].count(tally)
            case "gold" | "elixir" | "death" | "power" | "life":
                return int(getattr(f.stock, tally))
            case "kinds":
                return len({self.index.kinds[name] for name in f.front})
            case "art":
                return sum(name in self.index.art for name in f.front)
            case "wounds":
                return MOST_LIFE - f.stock.life
            case "hand":
                return len(f.hand) + len(f.bought)
            case "retired":
                return len(f.retired)
            case "converted":
                return f.converted

    def scored(self, f: Forecast, scores: Iterable[Score]) -> int:
        t, points = self.t, 0
        for score in scores:
            rivals = (count_of(t, rival, score.tally) for rival in t.seats if rival != self.seat)
            points += score.points_at(self.count(f, score.tally), rivals)
        return points

    def cost(self, f: Forecast, name: str, *, to_buy: bool = False) -> Goods:
        """What it costs to play a card, or to buy it."""
        card = self.cards[name]
        cost = card.price if to_buy else card.cost
        by_owner = self.index.bargains if to_buy else self.index.discounts
        for owner in (self.mage.name, *f.front):
            if owner in by_owner:
                cost = reduced(cost, card.kind, by_owner[owner])
        return cost

    # Actions. Each gives a forecast for every way to answer what it asks.

    def collect(self, f: Forecast) -> list[Forecast]:
        stock, effects = f.stock + state.TURN_INCOME, list[fx.Effect]()
        for name in f.front:
            stock += self.cards[name].produces
            effects += self.cards[name].each_turn
        hand = tuple(sorted(f.hand + f.bought)) if f.bought else f.hand
        f = replace(f, stock=stock.capped(), hand=hand, bought=(), plays=1, used=())
        return self.resolve(f, effects)

    def open_with(self, f: Forecast, name: str) -> list[Forecast]:
        f = self._enter(f, name, NOTHING, m.OpenWith(name))
        return self.resolve(f, self.cards[name].on_play)

    def play(self, f: Forecast, name: str, cost: Goods) -> list[Forecast]:
        card = self.cards[name]
        effects = (*card.on_play, *self._triggered(f, "play", card.kind))
        return self.resolve(self._enter(f, name, cost, m.Play(name)), effects)

    def buy(self, f: Forecast, name: str, price: Goods) -> list[Forecast]:
        f = _acquire(replace(f, stock=f.stock - price), name, m.Buy(name))
        return self.resolve(f, self._triggered(f, "buy", self.index.kinds[name]))

    def convert(self, f: Forecast, name: str) -> list[Forecast]:
        card = self.cards[name]
        f = replace(
            f,
            stock=(f.stock + card.converts).capped(),
            front=_without(f.front, name),
            converted=f.converted + 1,
            moves=(*f.moves, m.Convert(name)),
        )
        return self.resolve(f, self._triggered(f, "convert", card.kind))

    def channel(self, f: Forecast) -> list[Forecast]:
        if CHANNEL in f.used or not f.stock.covers(state.CHANNEL_COST):
            return []
        effects = (fx.Gain(state.CHANNEL_GAIN), *self._triggered(f, "channel", None))
        return self.resolve(_use(f, CHANNEL, state.CHANNEL_COST, m.Channel()), effects)

    def use_mage(self, f: Forecast) -> list[Forecast]:
        mage = self.mage
        if f.used.count(mage.name) >= mage.uses or not f.stock.covers(mage.cost):
            return []
        return self.resolve(_use(f, mage.name, mage.cost, m.UseMage()), mage.ability)

    def activate(self, f: Forecast, name: str) -> list[Forecast]:
        card, allowed = self.cards[name], state.allowance(self.t, name) * f.front.count(name)
        if f.used.count(name) >= allowed or not f.stock.covers(card.activation_cost):
            return []
        found = self.resolve(_use(f, name, card.activation_cost, m.Activate(name)), card.activation)
        return [_retire(g, name) if card.once_only and name in g.front else g for g in found]

    def resolve(self, f: Forecast, effects: Iterable[fx.Effect]) -> list[Forecast]:
        found = [f]
        for effect in effects:
            found = [way for each in found[:MOST_WAYS] for way in ways(effect, self, each)]
        return found

    def _enter(self, f: Forecast, name: str, cost: Goods, move: Move) -> Forecast:
        return replace(
            f,
            stock=f.stock - cost,
            front=tuple(sorted((*f.front, name))),
            hand=_without(f.hand, name),
            printed=f.printed + self.cards[name].points,
            plays=f.plays - 1,
            moves=(*f.moves, move),
        )

    def _triggered(self, f: Forecast, event: Event, kind: str | None) -> list[fx.Effect]:
        triggers = self.index.triggers
        return [
            effect
            for owner in (self.mage.name, *f.front)
            if owner in triggers
            for trigger in triggers[owner]
            if trigger.event == event and trigger.kind in (None, kind)
            for effect in trigger.then
        ]


def _without(names: Names, name: str) -> Names:
    at = names.index(name)
    return names[:at] + names[at + 1 :]


def _with(names: Names, name: str) -> Names:
    return tuple(sorted((*names, name)))


def _gain(f: Forecast, goods: Goods, *picks: Move) -> Forecast:
    return replace(f, stock=(f.stock + goods).capped(), moves=f.moves + picks)


def _use(f: Forecast, name: str, cost: Goods, move: Move) -> Forecast:
    return replace(f, stock=f.stock - cost, used=_with(f.used, name), moves=(*f.moves, move))


def _acquire(f: Forecast, name: str, move: Move) -> Forecast:
    return replace(
        f, row=_without(f.row, name), bought=_with(f.bought, name), moves=(*f.moves, move)
    )


def _retire(f: Forecast, name: str) -> Forecast:
    return replace(f, front=_without(f.front, name), retired=_with(f.retired, name))


def _harm(f: Forecast, lost: Goods, rate: float = HARM) -> Forecast:
    resources = lost.gold + lost.elixir + lost.death + lost.power
    return replace(f, extra=f.extra + rate * (resources + lost.life / 10))


# Each forecast that an effect can lead to from an earlier one.
ways: Handlers[[Forecaster, Forecast], list[Forecast]] = Handlers(fx.Effect, "ways")
# The same for the answers that pick something.
_picks: Handlers[[Forecaster, Forecast], Iterable[Forecast]] = Handlers(fx.Targeted, "picks")
UNPLANNED = (fx.Bury, fx.Banish)  # a plan holds no answer to these


@ways.on(fx.Gain)
def _plain_gain(effect: fx.Gain, rules: Forecaster, f: Forecast) -> list[Forecast]:
    return [_gain(f, effect.goods)]


@ways.on(fx.GainPer)
def _gain_per(effect: fx.GainPer, rules: Forecaster, f: Forecast) -> list[Forecast]:
    return [_gain(f, effect.goods * min(effect.most, rules.count(f, effect.tally) // effect.every))]


@ways.on(fx.Gift)
def _gift(effect: fx.Gift, rules: Forecaster, f: Forecast) -> list[Forecast]:
    return [_harm(f, effect.goods, -HARM)]


@ways.on(fx.Drain)
def _drain(effect: fx.Drain, rules: Forecaster, f: Forecast) -> list[Forecast]:
    return [_harm(f, effect.goods) if exposed_rivals(rules.t, rules.seat) else f]


@ways.on(fx.Draw)
def _draw(effect: fx.Draw, rules: Forecaster, f: Forecast) -> list[Forecast]:
    return [replace(f, extra=f.extra + CARD_DRAWN * effect.cards)]


@ways.on(fx.ExtraPlay)
def _extra_play(effect: fx.ExtraPlay, rules: Forecaster, f: Forecast) -> list[Forecast]:
    return [replace(f, plays=f.plays + 1)]


@ways.on(fx.When)
def _when(effect: fx.When, rules: Forecaster, f: Forecast) -> list[Forecast]:
    return rules.resolve(f, effect.then) if rules.count(f, effect.tally) >= effect.count else [f]


@ways.on(*fx.Targeted.__subclasses__())
def _asked(effect: fx.Targeted, rules: Forecaster, f: Forecast) -> list[Forecast]:
    found = list(_picks(effect, rules, f))
    if found and isinstance(effect, fx.Recall | fx.Shelve | fx.Withdraw):  # these can do harm
        found.append(replace(f, moves=(*f.moves, m.Decline())))
    return found or [f]


def _of_kind(rules: Forecaster, names: Names, kind: str | None) -> Iterator[str]:
    return (name for name in dict.fromkeys(names) if kind in (None, rules.index.kinds[name]))


@_picks.on(*UNPLANNED)
def _unplanned(effect: fx.Targeted, rules: Forecaster, f: Forecast) -> Iterable[Forecast]:
    if isinstance(effect, fx.Banish) and targets(effect, rules.t, rules.seat):
        yield replace(f, extra=f.extra + 3 * HARM)


@_picks.on(fx.GainOneOf)
def _one_of(effect: fx.GainOneOf, rules: Forecaster, f: Forecast) -> Iterable[Forecast]:
    return [_gain(f, goods, m.PickGoods(goods)) for goods in effect.choices]


@_picks.on(fx.Take)
def _take(effect: fx.Take, rules: Forecaster, f: Forecast) -> Iterable[Forecast]:
    return [_acquire(f, name, m.PickFromRow(name)) for name in _of_kind(rules, f.row, effect.kind)]


@_picks.on(fx.Recall)
def _recall(effect: fx.Recall, rules: Forecaster, f: Forecast) -> Iterable[Forecast]:
    for name in _of_kind(rules, f.retired, effect.kind):
        if len(f.front) < state.FRONT_SIZE:
            yield replace(
                f,
                front=_with(f.front, name),
                retired=_without(f.retired, name),
                used=_with(f.used, name),
                moves=(*f.moves, m.PickOwn(name)),
            )


@_picks.on(fx.Retrieve)
def _retrieve(effect: fx.Retrieve, rules: Forecaster, f: Forecast) -> Iterable[Forecast]:
    for name in dict.fromkeys(f.reserve):
        hand, reserve = _with(f.hand, name), _without(f.reserve, name)
        yield replace(f, hand=hand, reserve=reserve, moves=(*f.moves, m.PickHidden(name)))


@_picks.on(fx.Shelve)
def _shelve(effect: fx.Shelve, rules: Forecaster, f: Forecast) -> Iterable[Forecast]:
    for name in dict.fromkeys(f.hand):
        shelved = replace(f, hand=_without(f.hand, name), reserve=_with(f.reserve, name))
        yield _gain(shelved, effect.reward, m.PickHidden(name))


@_picks.on(fx.Withdraw)
def _withdraw(effect: fx.Withdraw, rules: Forecaster, f: Forecast) -> Iterable[Forecast]:
    for name in _of_kind(rules, f.front, effect.kind):
        yield _gain(_retire(f, name), effect.reward, m.PickOwn(name))


@_picks.on(fx.Harvest)
def _harvest(effect: fx.Harvest, rules: Forecaster, f: Forecast) -> Iterable[Forecast]:
    produces = rules.index.produces
    by_goods = {produces[name]: name for name in f.front if name in produces}
    return [_gain(f, goods, m.PickOwn(name)) for goods, name in by_goods.items()]


@_picks.on(fx.Mimic)
def _mimic(effect: fx.Mimic, rules: Forecaster, f: Forecast) -> Iterable[Forecast]:
    picks: Any = targets(effect, rules.t, rules.seat)
    by_goods = {rules.index.produces[pick.card]: pick for pick in picks}
    return [_gain(f, goods, pick) for goods, pick in by_goods.items()]


@_picks.on(fx.Ready)
def _ready(effect: fx.Ready, rules: Forecaster, f: Forecast) -> Iterable[Forecast]:
    for name in dict.fromkeys(f.front):
        if name in f.used and name not in rules.index.readiers:
            yield replace(f, used=_without(f.used, name), moves=(*f.moves, m.PickOwn(name)))


@_picks.on(fx.Strike, fx.Steal)
def _strike(effect: fx.Strike | fx.Steal, rules: Forecaster, f: Forecast) -> Iterable[Forecast]:
    t = rules.t
    if rivals := exposed_rivals(t, rules.seat):
        leader = max(rivals, key=lambda rival: t[state.POINTS][rival])
        lost = effect.goods - (effect.goods - t[state.STOCK][leader])
        gained = lost if isinstance(effect, fx.Steal) else NOTHING
        yield _gain(_harm(f, lost), gained, m.PickRival(leader))
