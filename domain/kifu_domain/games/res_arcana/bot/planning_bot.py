"""The player that makes the expert's moves, by planning its next turns."""

from collections import Counter

from kifu_domain.games.res_arcana import state
from kifu_domain.games.res_arcana.bot.forecast import UNPLANNED, Forecast, Forecaster, ways
from kifu_domain.games.res_arcana.bot.planner import Planner
from kifu_domain.games.res_arcana.bot.prospects import Prospects
from kifu_domain.games.res_arcana.bot.smart import SmartBot
from kifu_domain.games.res_arcana.play.rounds import CutHand
from kifu_domain.games.res_arcana.play.setup import WhichOpener, WhichReserve
from kifu_domain.games.res_arcana.play.targets import WhichTarget
from kifu_domain.games.res_arcana.play.turn import WhichAction
from kifu_domain.kit import Move, Question, Selection
from kifu_domain.prompt import Prompt


class PlanningBot(SmartBot):
    """A bot that plans at each prompt, and makes the plan's first move if that is allowed."""

    def choose(self, prompt: Prompt) -> Move:
        if not _is_planned(prompt.question) or (len(prompt.moves) == 1 and not prompt.selection):
            return super().choose(prompt)
        rules = Forecaster(prompt.table, prompt.seat)
        plan = _best_plan(prompt, rules)
        if prompt.selection:
            return _cut_hand(prompt.selection, plan, Prospects(rules, 0))
        return plan.moves[0] if plan.moves[0] in prompt.moves else super().choose(prompt)


def _is_planned(question: Question) -> bool:
    if isinstance(question, WhichTarget):
        return not isinstance(question.effect, UNPLANNED)
    return isinstance(question, WhichAction | WhichOpener | CutHand)


def _best_plan(prompt: Prompt, rules: Forecaster) -> Forecast:
    now, question = rules.now(), prompt.question
    starts = [now]
    if isinstance(question, WhichTarget):
        starts = ways(question.effect, rules, now)
    elif isinstance(question, WhichOpener | WhichReserve):
        starts = [way for name in dict.fromkeys(now.hand) for way in rules.open_with(now, name)]
    in_turn = prompt.table.value(state.ACTIVE) == prompt.seat
    return Planner(rules).best(starts, in_turn=in_turn)


def _cut_hand(selection: Selection, plan: Forecast, prospects: Prospects) -> Move:
    """Give up the cards that the plan leaves unplayed, the least valuable first."""
    held = Counter(selection.items)
    unplayed = held & Counter(plan.hand)
    cards = [
        name
        for group in (unplayed, held - unplayed)
        for name in sorted(group.elements(), key=lambda name: prospects.card(name).in_hand)
    ]
    return selection.move(cards[: selection.least])
