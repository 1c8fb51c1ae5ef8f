"""How the expert searches: rivals seldom interfere, so it plans its own turns alone."""

from random import Random

from kifu_domain.bots import Bot
from kifu_domain.games.res_arcana.bot.planning_bot import PlanningBot
from kifu_domain.kit import Move, Rules
from kifu_domain.kit.search_guide import SearchGuide, SearchPlan
from kifu_domain.prompt import Prompt


class Guide(SearchGuide):
    """Leaves every move to the planning bot."""

    def policy(self, rules: Rules, seed: int) -> Bot:
        return PlanningBot(seed)

    def plan(self, prompt: Prompt, usual: Move, random: Random) -> SearchPlan | None:
        return None
