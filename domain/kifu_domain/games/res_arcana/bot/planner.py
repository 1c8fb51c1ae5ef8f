"""A beam search over a seat's own next turns, for the quickest way to 10 points."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from kifu_domain.games.res_arcana import moves as m
from kifu_domain.games.res_arcana import state
from kifu_domain.games.res_arcana.bot.forecast import Forecast, Forecaster
from kifu_domain.games.res_arcana.bot.prospects import Prospects
from kifu_domain.games.res_arcana.content.goods import Goods

TURNS, WIDTH = 4, 24  # that are planned, and the forecasts kept after each part of a turn
MOST_PLAYS, MOST_USES = 4, 2  # that are planned in a turn, and of one ability at a time
# A pack's triggers can multiply the ways to convert, or make them endless.
MOST_CONVERSIONS, MOST_MOVES = 10_000, 100  # that are tried in all, and in one plan
LATE_PURCHASE = 0.1  # points off a purchase in a later turn, since a rival may make it first
END_TURN = m.EndTurn()


class Planner:
    """A search of whole turns, each of which uses abilities, plays, buys and then channels."""

    def __init__(self, rules: Forecaster) -> None:
        self.rules, self.prospects = rules, Prospects(rules, 0)
        self._conversions = 0

    def best(self, starts: list[Forecast], *, in_turn: bool) -> Forecast:
        """The best forecast that follows from `starts`, which are in a turn or before one."""
        rules, beam = self.rules, starts
        is_last = bool(rules.t.value(state.REACHED))
        for depth in range(TURNS):
            self.prospects = prospects = Prospects(rules, depth)
            if depth or not in_turn:
                beam = self._keep(way for f in beam for way in rules.collect(f))
            played = self._play(self._use_abilities(beam))
            played += self._keep(self._cash_in(played))
            finished = [f for f in played if prospects.points(f) >= state.GOAL]
            if finished or is_last:
                return _end_turn(max(finished or played, key=prospects.final_worth))
            played = self._keep(played)
            beam = self._keep([*played, *self._buy(played, LATE_PURCHASE if depth else 0)])
            beam = self._keep([*beam, *(way for f in beam for way in rules.channel(f))])
            beam = list(map(_end_turn, beam))
        return beam[0]

    def _keep(self, forecasts: Iterable[Forecast]) -> list[Forecast]:
        """The best few that differ."""
        different: dict[object, Forecast] = {}
        for f in forecasts:
            different.setdefault((f.stock, f.front, f.hand, f.bought, f.plays, f.used), f)
        return sorted(different.values(), key=self.prospects.worth, reverse=True)[:WIDTH]

    def _use_abilities(self, beam: list[Forecast]) -> list[Forecast]:
        rules = self.rules
        for _ in range(min(MOST_USES, rules.mage.uses)):
            found = []
            for f in beam:
                used = rules.use_mage(f)
                found += used if used and not rules.mage.cost else [f, *used]
            beam = self._keep(found) if len(found) > WIDTH else found
        names = {name for f in beam for name in f.front} & rules.index.activatable
        for name in sorted(names, key=lambda name: (name in rules.index.readiers, name)):
            if used := [way for f in beam if name in f.front for way in rules.activate(f, name)]:
                beam = self._keep(beam + used)
        return beam

    def _play(self, beam: list[Forecast]) -> list[Forecast]:
        """Each forecast as it is, and after every card that it can play."""
        rules, done = self.rules, list(beam)
        for _ in range(MOST_PLAYS):
            found = [
                way
                for f in beam
                if f.plays > 0
                for name in dict.fromkeys(f.hand)
                for paid, cost in self._funded(f, name, to_buy=False)
                for way in rules.play(paid, name, cost)
            ]
            if not found:
                break
            done += [f for f in found if self.prospects.points(f) >= state.GOAL]
            beam = self._use_abilities(self._keep(found))
            done += beam
        return done

    def _buy(self, beam: list[Forecast], risk: float) -> Iterator[Forecast]:
        for f in beam:
            for name in dict.fromkeys(f.row):
                for paid, price in self._funded(f, name, to_buy=True):
                    yield from self.rules.buy(replace(paid, extra=paid.extra - risk), name, price)

    def _convert(self, f: Forecast, name: str) -> list[Forecast]:
        if self._conversions >= MOST_CONVERSIONS or len(f.moves) >= MOST_MOVES:
            return []
        found = self.rules.convert(f, name)
        self._conversions += len(found)
        return found

    def _cash_in(self, beam: list[Forecast]) -> Iterator[Forecast]:
        """The conversions that bring points by themselves."""
        points = self.prospects.final_points
        for f in beam:
            if self.prospects.front(f.front).counts_conversions:
                yield from self._better_by_converting(f, points(f), 2)

    def _better_by_converting(self, f: Forecast, points: int, most: int) -> Iterator[Forecast]:
        for name in dict.fromkeys(f.front):
            for way in self._convert(f, name):
                if (now := self.prospects.final_points(way)) > points:
                    yield way
                    yield from self._better_by_converting(way, now, 2)
                elif now == points and most > 1:
                    yield from self._better_by_converting(way, now, most - 1)

    def _funded(
        self, f: Forecast, name: str, *, to_buy: bool, first: str = ""
    ) -> Iterator[tuple[Forecast, Goods]]:
        """Each way to afford a card by conversions from `first` on, with what it then costs."""
        if name not in (f.row if to_buy else f.hand):  # a trigger has moved it
            return
        rules = self.rules
        cost = rules.cost(f, name, to_buy=to_buy)
        if f.stock.covers(cost):
            if to_buy or len(f.front) < state.FRONT_SIZE:
                yield f, cost
                return
            for spare in dict.fromkeys(f.front):
                for way in self._convert(f, spare):
                    cost = rules.cost(way, name, to_buy=False)
                    if name in way.hand and way.stock.covers(cost):
                        yield way, cost
            return
        short = cost - f.stock
        if not self.prospects.front(f.front).most_raised.covers(short):
            return
        if short.power == 1:
            for way in rules.channel(f):
                if way.stock.covers(cost):
                    yield from self._funded(way, name, to_buy=to_buy)
        for spare in dict.fromkeys(f.front):
            if spare >= first:
                for way in self._convert(f, spare):
                    if cost - way.stock != short or (short.power and way.stock.gold > f.stock.gold):
                        yield from self._funded(way, name, to_buy=to_buy, first=spare)


def _end_turn(f: Forecast) -> Forecast:
    return replace(f, moves=(*f.moves, END_TURN))
