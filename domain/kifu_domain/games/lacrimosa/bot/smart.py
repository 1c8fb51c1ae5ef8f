"""The smart bot: it tries each answer on its estimates of the table, and takes the best."""

from collections.abc import Iterator

from kifu_domain.bots import Bot
from kifu_domain.games.lacrimosa import moves
from kifu_domain.games.lacrimosa.bot.evaluate import TURN_WORTH, Forecast, MoveEvaluator
from kifu_domain.games.lacrimosa.play.effects import WhichEffect
from kifu_domain.games.lacrimosa.play.hand import WhatToPlan, WhatToShed
from kifu_domain.games.lacrimosa.play.market import WhatToBuy
from kifu_domain.games.lacrimosa.play.score_cards import WhichPile, WhichToSell
from kifu_domain.games.lacrimosa.state import HAND, MARKET, PRIORITIES
from kifu_domain.kit import Move, Question
from kifu_domain.prompt import Prompt


class SmartBot(Bot):
    """A player that looks ahead through its own plan for the round, and no further."""

    def choose(self, prompt: Prompt) -> Move:
        if len(prompt.moves) == 1 and prompt.selection is None:
            return prompt.moves[0]
        ev, hand = MoveEvaluator(prompt.table, prompt.seat), prompt.table[HAND][prompt.seat]
        if isinstance(prompt.question, WhatToPlan):
            plans = _plans(ev, hand, ev.now, min(PRIORITIES, len(hand)))
            return moves.Plan(max(plans, key=lambda plan: plan[0])[1])
        if isinstance(prompt.question, WhatToShed):
            weak = (name for name in hand if _card_worth(ev, name) < TURN_WORTH)
            return moves.ShedCards(tuple(weak) if ev.rounds_left else ())
        return max(prompt.moves, key=lambda move: _worth(ev, prompt.question, move))


def ranked_moves(prompt: Prompt) -> list[tuple[float, Move]]:
    """The moves with their worth, the best first. Of plans with the same cards it gives one."""
    ev, hand = MoveEvaluator(prompt.table, prompt.seat), prompt.table[HAND][prompt.seat]
    if not isinstance(prompt.question, WhatToPlan):
        valued = [(_worth(ev, prompt.question, move), move) for move in prompt.moves]
        return sorted(valued, key=lambda each: -each[0])
    best: dict[tuple[str, ...], tuple[float, Move]] = {}
    plans = _plans(ev, hand, ev.now, min(PRIORITIES, len(hand)))
    for worth, cards in sorted(plans, key=lambda plan: -plan[0]):
        best.setdefault(tuple(sorted(cards)), (worth, moves.Plan(cards)))
    return list(best.values())


def _plans(
    ev: MoveEvaluator, hand: tuple[str, ...], before: Forecast, size: int
) -> Iterator[tuple[float, tuple[str, ...]]]:
    """Each order of `size` cards, with its worth. Coins that come early can be spent early."""
    if not size:
        yield ev.worth(before), ()
        return
    for name in dict.fromkeys(hand):
        at = hand.index(name)
        after = ev.played(ev.index.actions[name], before)
        for worth, rest in _plans(ev, hand[:at] + hand[at + 1 :], after, size - 1):
            yield worth + 0.02 * after.coins, (name, *rest)


def _card_worth(ev: MoveEvaluator, name: str, spare: int = 3) -> float:
    """What an action card would bring, with a few coins more in hand than now."""
    before = ev.now._replace(coins=ev.now.coins + spare)
    return ev.worth(ev.played(ev.index.actions[name], before)) - ev.worth(before)


def _worth(ev: MoveEvaluator, question: Question, move: Move) -> float:
    cards = ev.index.score_cards
    match move, question:
        case ((moves.PayCost(name) | moves.RepeatCard(name)), _):
            return _card_worth(ev, name, spare=0)
        case moves.RecallCard(name), _:
            return _card_worth(ev, name)
        case ((moves.MovePawn(origin, space) | moves.ReturnPawn(origin, space)), _):
            return ev.worth(ev.moved(origin, space, ev.now))
        case moves.ChooseEffect() as choice, WhichEffect() as asked:
            return ev.worth(ev.after((asked.chosen(choice),), ev.now))
        case moves.TakeFromPile(pile), WhichPile(_, among):
            return ev.draw(pile, among)
        case moves.KeepCard(name), _:
            return ev.gain(cards[name])
        case moves.BuyCard(name), WhatToBuy(rebate):
            return ev.purchase(name, rebate)
        case moves.RefreshRow(pile), _:
            return -max(map(ev.purchase, ev.t[MARKET][pile]), default=0)
        case moves.DiscardScoreCard(name), _:
            return -ev.loss(cards[name])
        case moves.SellCard(name), WhichToSell(premium):
            return ev.sale(cards[name], premium)
    return 0
