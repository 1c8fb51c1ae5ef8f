"""The smart bot: it tries each answer on its appraisal of the table, and takes the best."""

from collections.abc import Iterator

from kifu_domain.bots import Bot
from kifu_domain.games.lacrimosa import moves
from kifu_domain.games.lacrimosa.appraisal import TURN_WORTH, Appraisal, Outlook
from kifu_domain.games.lacrimosa.collection import WhichPile, WhichToSell
from kifu_domain.games.lacrimosa.effects import WhichEffect
from kifu_domain.games.lacrimosa.hand import WhatToPlan, WhatToShed
from kifu_domain.games.lacrimosa.market import WhatToBuy
from kifu_domain.games.lacrimosa.state import HAND, MARKET, PRIORITIES
from kifu_domain.kit import Move, Question
from kifu_domain.prompt import Prompt


class Impresario(Bot):
    def choose(self, prompt: Prompt) -> Move:
        if len(prompt.moves) == 1 and prompt.selection is None:
            return prompt.moves[0]
        mind, hand = Appraisal(prompt.table, prompt.seat), prompt.table[HAND][prompt.seat]
        if isinstance(prompt.question, WhatToPlan):
            plans = _plans(mind, hand, mind.now, min(PRIORITIES, len(hand)))
            return moves.Plan(max(plans, key=lambda plan: plan[0])[1])
        if isinstance(prompt.question, WhatToShed):
            weak = (name for name in hand if _card_worth(mind, name) < TURN_WORTH)
            return moves.ShedCards(tuple(weak) if mind.rounds_left else ())
        return max(prompt.moves, key=lambda move: _worth(mind, prompt.question, move))


def _plans(
    mind: Appraisal, hand: tuple[str, ...], before: Outlook, size: int
) -> Iterator[tuple[float, tuple[str, ...]]]:
    """Each order of `size` cards, with its worth. Coins that come early can be spent early."""
    if not size:
        yield mind.worth(before), ()
        return
    for name in dict.fromkeys(hand):
        at = hand.index(name)
        after = mind.played(mind.library.actions[name], before)
        for worth, rest in _plans(mind, hand[:at] + hand[at + 1 :], after, size - 1):
            yield worth + 0.02 * after.coins, (name, *rest)


def _card_worth(mind: Appraisal, name: str, spare: int = 3) -> float:
    """What an action card would bring, with a few coins more in hand than now."""
    before = mind.now._replace(coins=mind.now.coins + spare)
    return mind.worth(mind.played(mind.library.actions[name], before)) - mind.worth(before)


def _worth(mind: Appraisal, question: Question, move: Move) -> float:
    cards = mind.library.score_cards
    match move, question:
        case ((moves.PayCost(name) | moves.RepeatCard(name)), _):
            return _card_worth(mind, name, spare=0)
        case moves.RecallCard(name), _:
            return _card_worth(mind, name)
        case ((moves.MovePawn(origin, space) | moves.ReturnPawn(origin, space)), _):
            return mind.worth(mind.moved(origin, space, mind.now))
        case moves.ChooseEffect() as choice, WhichEffect() as asked:
            return mind.worth(mind.after((asked.chosen(choice),), mind.now))
        case moves.TakeFromPile(pile), WhichPile(_, among):
            return mind.draw(pile, among)
        case moves.KeepCard(name), _:
            return mind.gain(cards[name])
        case moves.BuyCard(name), WhatToBuy(rebate):
            return mind.bargain(name, rebate)
        case moves.RefreshRow(pile), _:
            return -max(map(mind.bargain, mind.t[MARKET][pile]), default=0)
        case moves.DiscardScoreCard(name), _:
            return -mind.loss(cards[name])
        case moves.SellCard(name), WhichToSell(premium):
            return mind.sale(cards[name], premium)
    return 0
