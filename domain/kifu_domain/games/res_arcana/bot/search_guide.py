"""Where the expert searches: the turns near the end, played on through the next round."""

from random import Random

from kifu_domain.bots import Bot
from kifu_domain.games.res_arcana import moves as m
from kifu_domain.games.res_arcana import state
from kifu_domain.games.res_arcana.bot.smart import SmartBot
from kifu_domain.games.res_arcana.bot.style import EXPERT
from kifu_domain.kit import ROUND, Move, Rules
from kifu_domain.kit.search_guide import SearchGuide, SearchPlan
from kifu_domain.prompt import Prompt

NEAR_THE_END = 5  # points
MOST_MOVES = 6
WORK_A_MOVE = 45


class Guide(SearchGuide):
    """Plays in a style of its own, and weighs what to play and to buy once someone is well on."""

    def policy(self, rules: Rules, seed: int) -> Bot:
        return SmartBot(seed, EXPERT)

    def plan(self, prompt: Prompt, usual: Move, random: Random) -> SearchPlan | None:
        t, round = prompt.table, prompt.table.value(ROUND)
        if max(t.rules.scores(t)) < NEAR_THE_END or t.value(state.ACTIVE) != prompt.seat:
            return None
        if not isinstance(usual, m.Play | m.Convert | m.Buy | m.EndTurn):
            return None
        kinds = m.Play if t.value(state.PLAYS_LEFT) else m.Buy | m.EndTurn
        moves = [move for move in prompt.moves if isinstance(move, kinds)][:MOST_MOVES]
        work = WORK_A_MOVE * (1 + len(moves))
        return SearchPlan(moves, work, lambda later: later.value(ROUND) > round + 1)
