"""The smart bot: it builds early, scores late, and converts cards to pay for better ones."""

from collections.abc import Sequence
from itertools import combinations

from kifu_domain.bots import Bot
from kifu_domain.games.res_arcana import moves as m
from kifu_domain.games.res_arcana import targets
from kifu_domain.games.res_arcana.appraisal import POINT, Appraisal
from kifu_domain.games.res_arcana.goods import NOTHING, Goods
from kifu_domain.games.res_arcana.state import (
    CHANNEL_COST,
    CHANNEL_GAIN,
    FRONT_SIZE,
    GOAL,
    HAND,
    MAGE,
    PLAYS_LEFT,
    POINTS,
    STOCK,
)
from kifu_domain.games.res_arcana.turn import WhichAction
from kifu_domain.kit import Move
from kifu_domain.prompt import Prompt


class Planner(Bot):
    def choose(self, prompt: Prompt) -> Move:
        moves, question = prompt.moves, prompt.question
        if isinstance(moves[0], m.ChooseMage | m.ChooseDeck):
            return self.random.choice(moves)
        a = Appraisal(prompt.table, prompt.seat)
        if selection := prompt.selection:
            return selection.move(sorted(selection.items, key=a.holding)[: selection.least])
        if isinstance(question, WhichAction):
            return _profit(a, moves) or _play(a, moves) or _tidy(a, moves) or moves[0]
        if isinstance(question, targets.WhichTarget):
            return max(moves, key=lambda move: _target(a, question.effect, move))
        return max(moves, key=lambda move: _placing(a, move))


def _placing(a: Appraisal, move: Move) -> float:
    match move:
        case m.OpenWith(card):
            return a.having(card)
        case m.MakeRoom(card):
            return -a.staying(card)
    return 0.0


def _ability(a: Appraisal, move: Move) -> tuple[Goods, float] | None:
    """The cost of a move that uses an ability, and what it gains on top of that."""
    match move:
        case m.UseMage():
            mage = a.library.mages[a.t[MAGE][a.seat]]
            return mage.cost, a.ability(mage.cost, mage.ability, now=True)
        case m.Activate(name):
            card = a.library.cards[name]
            return card.activation_cost, a.activation(card, now=True)
        case m.Channel():
            full = a.stock + CHANNEL_GAIN != (a.stock + CHANNEL_GAIN).capped()
            return CHANNEL_COST, (0 if full else a.goods(CHANNEL_GAIN)) - a.outlay(CHANNEL_COST)
    return None


def _profit(a: Appraisal, moves: Sequence[Move]) -> Move | None:
    """An ability that pays, and that leaves enough for the best card that can be played."""
    plays = [move.card for move in moves if isinstance(move, m.Play)]
    wanted = max(plays, key=a.playing, default=None)
    needed = a.library.cost(a.t, a.seat, wanted) if wanted else NOTHING
    for move in moves:
        ability = _ability(a, move)
        if ability and ability[1] > 0.01 and (a.stock - ability[0]).covers(needed):
            return move
    return None


def _play(a: Appraisal, moves: Sequence[Move]) -> Move | None:
    """The first move of the best plan to play a card, which may need conversions first."""
    if not a.t.value(PLAYS_LEFT):
        return None
    best, first = 0.2, None
    losses = {name: max(0.0, a.keeping(name)) for name in a.front}
    spare = sorted(a.front, key=losses.__getitem__)
    for name in dict.fromkeys(a.t[HAND][a.seat]):
        cost = a.library.cost(a.t, a.seat, name)
        worth = a.playing(name) + _winning(a, name)
        if worth <= best:
            continue
        loss, steps = _funding(a, cost, spare, losses, moves)
        if len(a.front) >= FRONT_SIZE and not steps and losses[spare[0]] < 1:
            steps = [m.Convert(spare[0])]
        step = steps[0] if steps else m.Play(name)
        if worth - loss > best and step in moves:
            best, first = worth - loss, step
    return first


def _winning(a: Appraisal, name: str) -> float:
    points = a.t[POINTS][a.seat]
    return 2 * POINT * (points < GOAL <= points + a.library.cards[name].points)


def _funding(
    a: Appraisal, cost: Goods, spare: list[str], losses: dict[str, float], moves: Sequence[Move]
) -> tuple[float, list[Move]]:
    """The cheapest few conversions, and perhaps a channelling, after which a cost can be paid."""
    if a.stock.covers(cost):
        return 0.0, []
    best: tuple[float, list[Move]] = (float("inf"), [])
    for size in range(4):
        for names in combinations(spare, size):
            loss = sum(losses[name] + 0.3 for name in names)
            if loss >= best[0]:
                continue
            stock = sum((a.library.cards[name].converts for name in names), a.stock).capped()
            steps: list[Move] = [m.Convert(name) for name in names]
            if stock.covers(cost):
                best = loss, steps
            elif m.Channel() in moves and (stock + CHANNEL_GAIN).covers(cost + CHANNEL_COST):
                best = loss + a.goods(CHANNEL_COST) / 2, [*steps, m.Channel()]
    return best


def _tidy(a: Appraisal, moves: Sequence[Move]) -> Move | None:
    """With the play behind it: use what is left, buy for next turn, and clear out idle cards."""
    for move in moves:
        if (ability := _ability(a, move)) and ability[1] > 0.01:
            return move
    best, bought = 0.3, None
    held = max(map(a.holding, a.hand), default=0.0)
    for move in moves if a.turns else ():
        if isinstance(move, m.Buy):
            price = a.library.price(a.t, a.seat, move.card)
            gain = a.holding(move.card, price) - 0.65 * held - 0.5 * a.outlay(price)
            if gain > best:
                best, bought = gain, move
    idle = (move for move in moves if isinstance(move, m.Convert) and _is_idle(a, move.card))
    return bought or next(idle, None)


def _is_idle(a: Appraisal, name: str) -> bool:
    """A card that does nothing is converted once the front line is full, or the game is ending."""
    if not a.turns:  # only the points that it may bring as a converted card are still of use
        cards = map(a.library.cards.__getitem__, a.front)
        if all(s.tally != "converted" for card in cards for s in card.scores + card.end_scores):
            return False
    return a.staying(name) <= 0 and (len(a.front) >= FRONT_SIZE or a.turns < 2)


def _target(a: Appraisal, effect: targets.Targeted, move: Move) -> float:
    t, library = a.t, a.library
    match effect, move:
        case _, m.PickGoods(goods):
            return a.goods(goods) + 0.1 * _unlocked(a, goods)
        case targets.Harvest() | targets.Mimic(), m.PickOwn(card) | m.PickRivalCard(_, card):
            return a.goods(library.produces[card]) + 0.1 * _unlocked(a, library.produces[card])
        case targets.Take() | targets.Retrieve(), m.PickFromRow(card) | m.PickHidden(card):
            return 0.1 + a.holding(card)
        case targets.Bury(), m.PickFromRow(card):
            return library.cards[card].points - a.holding(card) / POINT
        case targets.Shelve(reward), m.PickHidden(card):
            return a.goods(reward) + 0.3 - 0.2 * a.holding(card)
        case targets.Withdraw(reward), m.PickOwn(card):
            return a.goods(reward) - max(a.staying(card), a.goods(library.cards[card].converts))
        case targets.Recall(), m.PickOwn(card):
            return a.staying(card, entering=True) + a.goods(library.cards[card].converts)
        case targets.Ready(), m.PickOwn(card):
            return a.activation(library.cards[card], now=True)
        case targets.Strike(goods) | targets.Steal(goods), m.PickRival(rival):
            return a.goods(goods - (goods - t[STOCK][rival])) * (1 + t[POINTS][rival] / 10)
        case targets.Banish(), m.PickRivalCard(rival, card):
            return Appraisal(t, rival).staying(card) * (1 + t[POINTS][rival] / 5)
    return 0.0


def _unlocked(a: Appraisal, goods: Goods) -> float:
    """How much nearer some goods bring the cards in hand, the best ones above all."""
    nearer = 0.0
    for name in a.hand:
        short = a.library.cost(a.t, a.seat, name) - a.stock
        if short:
            share = 1 - a.goods(short - goods) / a.goods(short)
            nearer = max(nearer, share * a.playing(name))
    return nearer
