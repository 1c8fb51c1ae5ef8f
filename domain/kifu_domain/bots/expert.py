"""The expert bot."""

from kifu_domain.bots.imagining import ImaginingBot
from kifu_domain.bots.search import Budget, Search
from kifu_domain.deals import DEALS, SettleDebts
from kifu_domain.engine.referee import Referee
from kifu_domain.imagining import CannotImagine
from kifu_domain.kit import Move
from kifu_domain.kit.search_guide import SearchGuide
from kifu_domain.prompt import Prompt


class Expert(ImaginingBot):
    """A bot that tries a quick player's move and a few others in imagined games.

    It does `effort` times the work that the game's guide asks for, so a seed repeats its play.
    With `seconds` it searches each move for that long instead.
    """

    def __init__(
        self, seed: int | None = None, *, effort: float = 1, seconds: float | None = None
    ) -> None:
        super().__init__(seed)
        self.effort, self.seconds = effort, seconds

    def choose(self, prompt: Prompt) -> Move:
        if len(prompt.moves) == 1 and prompt.selection is None:
            return prompt.moves[0]
        rules = prompt.table.rules
        guide = rules.search_guide or SearchGuide()
        usual = guide.policy(rules, self.random.getrandbits(32)).choose(prompt)
        if isinstance(prompt.question, SettleDebts):  # it keeps its word as the smart bot does
            return usual
        plan = guide.plan(prompt, usual, self.random)
        barred = prompt.barred or ()
        moves = [
            m for m in dict.fromkeys([usual, *(plan.moves if plan else ())]) if m not in barred
        ]
        if plan is None or len(moves) < 2:
            return moves[0] if moves else prompt.moves[0]
        budget = Budget(self.seconds or self.effort * plan.work, timed=bool(self.seconds))
        search = Search(
            prompt.seat,
            lambda: self._world(prompt, guide),
            guide,
            plan.is_leaf,
            budget,
            self.random,
        )
        try:
            return search.best(moves[0], moves[1:])
        except CannotImagine:
            return moves[0]

    def _world(self, prompt: Prompt, guide: SearchGuide) -> Referee:
        world = self.imagine(prompt.table)
        if not world.table[DEALS]:  # or else a deal may have settled what a rival chose
            guide.refine(world.table, prompt.seat, self.random)
        return world
