"""Where the expert searches: its plan and its turns, played to the end of the round."""

from random import Random

from kifu_domain.games.lacrimosa.bot.smart import ranked_moves
from kifu_domain.games.lacrimosa.play.hand import WhatToPlan
from kifu_domain.kit import ROUND, Move
from kifu_domain.kit.search_guide import SearchGuide, SearchPlan
from kifu_domain.prompt import Prompt

PLANS, PLAN_WORK = 4, 400
MOVES, MOVE_WORK = 3, 200
HOPELESS = 3.5  # points below the best move, by the smart bot's estimate


class Guide(SearchGuide):
    """Tries the moves that the smart bot values nearly as much as its own."""

    def plan(self, prompt: Prompt, usual: Move, random: Random) -> SearchPlan | None:
        ranked, round = ranked_moves(prompt), prompt.table.value(ROUND)
        close = [move for worth, move in ranked if worth > ranked[0][0] - HOPELESS]
        planning = isinstance(prompt.question, WhatToPlan)
        count, work = (PLANS, PLAN_WORK) if planning else (MOVES, MOVE_WORK)
        return SearchPlan(close[:count], work, lambda t: t.value(ROUND) != round)
