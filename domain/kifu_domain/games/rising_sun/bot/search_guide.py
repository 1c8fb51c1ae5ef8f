"""Where the expert searches: all that decides a round, played to the end of that round."""

from random import Random

from kifu_domain.games.rising_sun import moves, state
from kifu_domain.games.rising_sun.bot.evaluate import MoveEvaluator
from kifu_domain.games.rising_sun.bot.smart import NOISE
from kifu_domain.games.rising_sun.state import Table
from kifu_domain.kit import ROUND, Move
from kifu_domain.kit.search_guide import SearchGuide, SearchPlan
from kifu_domain.prompt import Prompt

MOST_MOVES = 5
# By the kind of move that is on offer. Giving a card and killing a samurai are left to habit.
WORK: dict[type[Move], int] = {
    moves.Pick: 650,
    moves.DeclareWar: 400,
    moves.CallGod: 250,
    moves.MovePiece: 200,
    moves.BuySamurai: 200,
    moves.BuyShip: 200,
    moves.Enact: 150,
    moves.JoinBattle: 100,
    moves.Fight: 100,
    moves.Commit: 160,
    moves.PlayWeapon: 50,
}


class Guide(SearchGuide):
    """Tries the moves that the smart bot values most."""

    def plan(self, prompt: Prompt, usual: Move, random: Random) -> SearchPlan | None:
        if not (work := max(WORK.get(type(move), 0) for move in prompt.moves)):
            return None
        ev, round = MoveEvaluator(prompt.table, prompt.seat), prompt.table.value(ROUND)
        best = sorted(prompt.moves, key=lambda move: -ev.value(move))[:MOST_MOVES]
        if len(prompt.table.seats) == 2:
            best = [move for move in best if not isinstance(move, moves.Support)]
        return SearchPlan(best, work, lambda t: t.value(ROUND) != round)

    def refine(self, world: Table, seat: int, random: Random) -> None:
        for rival in world.around(seat)[1:]:
            ev = MoveEvaluator(world, rival)
            if world[state.SEALED_PICK][rival]:
                pick = max(
                    state.MANDATES, key=lambda m: ev.pick(moves.Pick(m)) + NOISE * random.random()
                )
                world.set(state.SEALED_PICK, rival, pick)
            if world[state.SEALED_SIDE][rival] is not None and ev.fight(moves.Fight()) > 0:
                world.set(state.SEALED_SIDE, rival, rival)
            if sealed := world[state.SEALED_CARD][rival]:
                cards = [*sealed, *world[state.BUSHIDO][rival]]
                card = max(cards, key=lambda each: ev.commit(moves.Commit(each)))
                cards.remove(card)
                world.fill(state.BUSHIDO, rival, sorted(cards))
                world.fill(state.SEALED_CARD, rival, [card])
