"""What the smart bot thinks that cards, coins and pawns are worth, in points."""

from functools import cached_property
from typing import NamedTuple

from kifu_domain.games.lacrimosa import purse, state
from kifu_domain.games.lacrimosa.cards import PILES, ActionCard, Bonus, Effect, Pile, ScoreCard
from kifu_domain.games.lacrimosa.collection import Sell, Take, stocked
from kifu_domain.games.lacrimosa.content import Library
from kifu_domain.games.lacrimosa.effects import Either, Gain, GainPer, Learn, Levy, Repeat
from kifu_domain.games.lacrimosa.hand import Recall, Shed
from kifu_domain.games.lacrimosa.market import Purchase, on_sale
from kifu_domain.games.lacrimosa.scoring import (
    Matching,
    Sets,
    Spending,
    Suites,
    cards_of,
    different,
)
from kifu_domain.games.lacrimosa.track import Advance, Revisit, is_clear, occupied, stops
from kifu_domain.kit import ROUND, Sight

TURN_WORTH = 4.5  # what an ordinary card brings
# How often a turn sets each ability off.
_USES = {
    "discount": 0.4,
    "thrift": 0.25,
    "income": 0.27,
    "royalty": 0.6,
    "lodging": 0.6,
    "brokerage": 0.3,
}


class Outlook(NamedTuple):
    """Where some effects would leave the seat: the points won beside coins, and what it has."""

    points: float
    coins: int
    pawns: tuple[int, ...]
    opened: tuple[int, ...]


class Appraisal:
    """One seat's estimates, at one prompt, from what that seat sees."""

    def __init__(self, t: Sight, seat: int) -> None:
        self.t, self.seat = t, seat
        self.library: Library = t.content
        self.held, self.spent = cards_of(t, seat), t[state.SPENT][seat]
        self.now = Outlook(0, t[state.COINS][seat], t[state.PAWNS][seat], t[state.OPENED][seat])
        turn = t.value(state.TURN)
        self.rounds_left = state.ROUNDS - t.value(ROUND)
        self.turns_left = state.PRIORITIES * (self.rounds_left + 1) - (turn[0] if turn else 1)
        # A coin is worth more than its point while there is time to spend it well.
        self.coin = 1 + 0.06 * min(self.turns_left, 8)
        self._rivals = [
            pawn for pawn in occupied(t, seat) if pawn != state.START and pawn not in self.now.pawns
        ]
        self._piles: dict[tuple[Pile, int], float] = {}
        self._gains: dict[str, float] = {}

    def worth(self, outlook: Outlook) -> float:
        """An outlook in points. Progress counts as far as there are turns to finish in."""
        end, reach = self.library.end, 2.2 * self.turns_left
        progress, weight = 0.0, 0.6
        for pawn in reversed(outlook.pawns):
            reach -= end - pawn
            progress += weight * pawn / end * min(1, max(0, 1 + reach / 4))
            weight *= 0.7
        return outlook.points + self.coin * outlook.coins + progress * self.library.end_points

    # Score cards

    def collection(self, held: tuple[ScoreCard, ...]) -> float:
        """What some cards should score in the end, with those that may yet join them."""
        more = max(0, min(0.55 * self.turns_left, state.SCORE_CARD_LIMIT - len(held)))
        return sum(
            card.points + (self._bonus(card.bonus, held, more) if card.bonus else 0)
            for card in held
        )

    def _bonus(self, bonus: Bonus, held: tuple[ScoreCard, ...], more: float) -> float:
        hope = more / (more + 2.2)  # of getting one card that is needed
        match bonus:
            case Sets(points, size, label):
                count = different(held, label)
                hope *= 1 if label in PILES else 0.7
                return points * (count // size + hope ** (size - count % size))
            case Suites(points, labels):
                counts = [different(held, label) for label in labels]
                hope *= 1 if labels[0] in PILES else 0.7
                return points * (min(counts) + hope ** counts.count(min(counts)))
            case Spending(points, coins) if self.turns_left:
                return points * (self.spent + 4 + 2.3 * self.turns_left) / coins
            case Matching(points, composers):
                short = composers - sum(card.pile == "composer" for card in held)
                return 0 if short < 0 else points * (hope**short if short else 1 - 0.35 * hope)
        return bonus.worth(held, self.spent)

    @cached_property
    def _as_held(self) -> float:
        return self.collection(self.held)

    def loss(self, card: ScoreCard, held: tuple[ScoreCard, ...] | None = None) -> float:
        """What parting with a card would cost."""
        held = held or self.held
        at = held.index(card)
        return self.collection(held) - self.collection(held[:at] + held[at + 1 :])

    def gain(self, card: ScoreCard) -> float:
        """What getting a card would bring."""
        if card.name not in self._gains:
            held = (*self.held, card)
            gain = self.collection(held) - self._as_held
            if len(held) > state.SCORE_CARD_LIMIT:
                gain -= min(self.loss(each, held) for each in held)
            gain += self.coin * purse.perk_of(self.t, self.seat, "royalty", card.pile)
            self._gains[card.name] = gain  # its effects may lead back to it
            if card.effects:
                self._gains[card.name] += self.benefit(self.after(card.effects, self.now))
        return self._gains[card.name]

    def bargain(self, name: str, rebate: int = 0) -> float:
        """What buying a card would bring, less its price and any planned card left unpaid."""
        card, coins = self.library.score_cards[name], self.now.coins
        price = purse.price_of(self.t, self.seat, card, rebate)
        if price > coins:
            return self.gain(card) - self.coin * price
        return self.gain(card) + self._with_plan(coins - price) - self._with_plan(coins)

    @cached_property
    def _unseen(self) -> list[ScoreCard]:
        seen = self.t.items_in(state.MARKET, state.HELD, state.RETIRED, state.AUDITIONING)
        cards = self.library.score_cards.values()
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

    # Effects

    def benefit(self, outlook: Outlook) -> float:
        return self.worth(outlook) - self.worth(self.now)

    def played(self, card: ActionCard, before: Outlook) -> Outlook:
        """After a card is executed, if it can be paid for and is worth it."""
        cost = purse.cost_of(self.t, self.seat, card)
        if cost > before.coins:
            return before
        after = self.after(card.effects, before._replace(coins=before.coins - cost))
        return before if cost and self.worth(after) <= self.worth(before) else after

    def _with_plan(self, coins: int) -> float:
        """What the rest of the round's plan is worth to the seat, starting with these coins."""
        outlook = self.now._replace(coins=coins)
        for name in self.t[state.PLAN][self.seat]:
            outlook = self.played(self.library.actions[name], outlook)
        return self.worth(outlook)

    def after(self, effects: tuple[Effect, ...], outlook: Outlook) -> Outlook:
        for effect in effects:
            outlook = max(self._ways(effect, outlook), key=self.worth, default=outlook)
        return outlook

    def _ways(self, effect: Effect, now: Outlook) -> list[Outlook]:
        match effect:
            case Gain(coins):
                return [now._replace(coins=now.coins + coins)]
            case GainPer():
                return [now._replace(coins=now.coins + effect.amount(self.t, self.seat))]
            case Advance(steps):
                pawns, end = [*now.pawns, *self._rivals], self.library.end
                free = (pawn for pawn in set(now.pawns) if is_clear(pawn, pawn + steps, pawns, end))
                return [self.moved(pawn, pawn + steps, now) for pawn in free]
            case Revisit():
                spaces = [each for each in now.opened if each not in (*now.pawns, *self._rivals)]
                return [self.moved(at, to, now) for at in now.pawns for to in spaces if to < at]
            case Either(options):
                return [way for option in options for way in self._ways(option, now)]
        return [now._replace(points=now.points + self._points(effect, now))]

    def moved(self, origin: int, space: int, now: Outlook) -> Outlook:
        pawns = list(now.pawns)
        pawns.remove(origin)
        route = stops(self.t, space, pawns + self._rivals)
        points, coins = now.points, now.coins
        if last := self.library.spaces.get(route[-1]):
            pawns.append(route[-1])
            if last.reward == "coins":
                coins += last.amount
            elif last.reward == "score_card":
                points += last.amount * self._points(Take(), now)
        else:
            points += self.library.end_points
        coins += (len(route) - (last is None)) * purse.perk_of(self.t, self.seat, "lodging")
        opened = {*now.opened, *route} - {self.library.end}
        return Outlook(points, coins, tuple(sorted(pawns)), tuple(sorted(opened)))

    def _points(self, effect: Effect, now: Outlook) -> float:
        t, seat = self.t, self.seat
        if isinstance(effect, Repeat):
            shown = t[state.EXECUTED][seat] or now != self.now
            return TURN_WORTH if effect.whose == "rival" or shown else 0
        if not effect.possible(t, seat):
            return 0
        match effect:
            case Take(only, among):
                return max(self.draw(pile, among) for pile in stocked(t, only))
            case Sell(premium):
                return max(self.sale(card, premium) for card in self.held)
            case Purchase(rebate):
                cards = self.library.score_cards
                within = [name for name in on_sale(t) if cards[name].price - rebate <= now.coins]
                return rebate * self.coin if within else 0
            case Learn(perk, coins, pile):
                uses = _USES[perk] * self.turns_left * (0.45 if pile else 1)
                return self.coin * coins * uses * (len(t.seats) - 1 if perk == "brokerage" else 1)
            case Levy(coins):
                rivals = t.around(seat)[1:]
                return sum(min(coins, t[state.COINS][rival]) for rival in rivals) / len(rivals)
            case Recall():
                return 3 if self.rounds_left else 0
            case Shed():
                return 1 if self.rounds_left else 0
        return 0.5

    def sale(self, card: ScoreCard, premium: int) -> float:
        return self.coin * (card.price + premium) - self.loss(card)
