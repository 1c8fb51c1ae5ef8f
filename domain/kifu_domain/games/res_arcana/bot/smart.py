"""The smart bot: it builds early, scores late, and converts cards to pay for better ones."""

from collections.abc import Sequence
from itertools import combinations

from kifu_domain.bots import Bot
from kifu_domain.games.res_arcana import moves as m
from kifu_domain.games.res_arcana import state
from kifu_domain.games.res_arcana.bot.evaluate import POINT, MoveEvaluator
from kifu_domain.games.res_arcana.bot.targets import pick_value
from kifu_domain.games.res_arcana.content.goods import NOTHING, Goods
from kifu_domain.games.res_arcana.play.targets import WhichTarget
from kifu_domain.games.res_arcana.play.turn import WhichAction
from kifu_domain.games.res_arcana.state import CHANNEL_COST, CHANNEL_GAIN
from kifu_domain.kit import Move
from kifu_domain.prompt import Prompt


class SmartBot(Bot):
    """A greedy player: abilities that pay, then the best play, then purchases."""

    def choose(self, prompt: Prompt) -> Move:
        moves, question = prompt.moves, prompt.question
        if isinstance(moves[0], m.ChooseMage | m.ChooseDeck):
            return self.random.choice(moves)
        ev = MoveEvaluator(prompt.table, prompt.seat)
        if selection := prompt.selection:
            return selection.move(sorted(selection.items, key=ev.hand_value)[: selection.least])
        if isinstance(question, WhichAction):
            return _use_ability(ev, moves) or _play(ev, moves) or _after_play(ev, moves) or moves[0]
        if isinstance(question, WhichTarget):
            return max(moves, key=lambda move: pick_value(ev, question.effect, move))
        return max(moves, key=lambda move: _placement_value(ev, move))


def _placement_value(ev: MoveEvaluator, move: Move) -> float:
    match move:
        case m.OpenWith(card):
            return ev.free_play_value(card)
        case m.MakeRoom(card):
            return -ev.front_value(card)
    return 0.0


def _ability(ev: MoveEvaluator, move: Move) -> tuple[Goods, float] | None:
    """The cost of a move that uses an ability, and what it gains on top of that."""
    match move:
        case m.UseMage():
            mage = ev.t.content.mages[ev.t[state.MAGE][ev.seat]]
            return mage.cost, ev.ability(mage.cost, mage.ability, now=True)
        case m.Activate(name):
            card = ev.cards[name]
            return card.activation_cost, ev.activation(card, now=True)
        case m.Channel():
            full = ev.stock + CHANNEL_GAIN != (ev.stock + CHANNEL_GAIN).capped()
            return CHANNEL_COST, (0 if full else ev.goods(CHANNEL_GAIN)) - ev.expense(CHANNEL_COST)
    return None


def _use_ability(ev: MoveEvaluator, moves: Sequence[Move]) -> Move | None:
    """An ability that pays, and that leaves enough for the best card that can be played."""
    plays = [move.card for move in moves if isinstance(move, m.Play)]
    wanted = max(plays, key=ev.play_value, default=None)
    needed = state.cost_of(ev.t, ev.seat, wanted) if wanted else NOTHING
    for move in moves:
        ability = _ability(ev, move)
        if ability and ability[1] > 0.01 and (ev.stock - ability[0]).covers(needed):
            return move
    return None


def _play(ev: MoveEvaluator, moves: Sequence[Move]) -> Move | None:
    """The first move of the best plan to play a card, which may need conversions first."""
    if not ev.t.value(state.PLAYS_LEFT):
        return None
    best, first = 0.2, None
    losses = {name: max(0.0, ev.conversion_loss(name)) for name in ev.front}
    for name in dict.fromkeys(ev.t[state.HAND][ev.seat]):
        cost = state.cost_of(ev.t, ev.seat, name)
        worth = ev.play_value(name) + _win_bonus(ev, name)
        if worth <= best:
            continue
        loss, steps = _funding(ev, cost, losses, moves)
        if len(ev.front) >= state.FRONT_SIZE and not steps and min(losses.values()) < 1:
            steps = [m.Convert(min(losses, key=losses.__getitem__))]
        step = steps[0] if steps else m.Play(name)
        if worth - loss > best and step in moves:
            best, first = worth - loss, step
    return first


def _win_bonus(ev: MoveEvaluator, name: str) -> float:
    points = ev.t[state.POINTS][ev.seat]
    return 2 * POINT if points < state.GOAL <= points + ev.cards[name].points else 0


def _funding(
    ev: MoveEvaluator, cost: Goods, losses: dict[str, float], moves: Sequence[Move]
) -> tuple[float, list[Move]]:
    """The cheapest few conversions, and perhaps a channelling, after which a cost can be paid."""
    if ev.stock.covers(cost):
        return 0.0, []
    spare = sorted(ev.front, key=losses.__getitem__)
    best: tuple[float, list[Move]] = (float("inf"), [])
    for size in range(4):
        for names in combinations(spare, size):
            loss = sum(losses[name] + 0.3 for name in names)
            if loss >= best[0]:
                continue
            stock = sum((ev.cards[name].converts for name in names), ev.stock).capped()
            steps: list[Move] = [m.Convert(name) for name in names]
            if stock.covers(cost):
                best = loss, steps
            elif m.Channel() in moves and (stock + CHANNEL_GAIN).covers(cost + CHANNEL_COST):
                best = loss + ev.goods(CHANNEL_COST) / 2, [*steps, m.Channel()]
    return best


def _after_play(ev: MoveEvaluator, moves: Sequence[Move]) -> Move | None:
    """With the play behind it: use what is left, buy for next turn, and clear out idle cards."""
    for move in moves:
        if (ability := _ability(ev, move)) and ability[1] > 0.01:
            return move
    best, bought = 0.3, None
    held = max(map(ev.hand_value, ev.hand), default=0.0)
    for move in moves if ev.turns else ():
        if isinstance(move, m.Buy):
            price = state.price_of(ev.t, ev.seat, move.card)
            gain = ev.hand_value(move.card, price) - 0.65 * held - 0.5 * ev.expense(price)
            if gain > best:
                best, bought = gain, move
    idle = (move for move in moves if isinstance(move, m.Convert) and _is_idle(ev, move.card))
    return bought or next(idle, None)


def _is_idle(ev: MoveEvaluator, name: str) -> bool:
    """A card that does nothing is converted once the front line is full, or the game is ending."""
    if not ev.turns:  # only the points that it may bring as a converted card are still of use
        cards = map(ev.cards.__getitem__, ev.front)
        if all(s.tally != "converted" for card in cards for s in card.scores + card.end_scores):
            return False
    return ev.front_value(name) <= 0 and (len(ev.front) >= state.FRONT_SIZE or ev.turns < 2)
