"""Where the expert searches: whether to attack, where to send units, and what to buy."""

from collections.abc import Callable
from random import Random

from kifu_domain.games.l5r import moves as m
from kifu_domain.games.l5r import state as s
from kifu_domain.games.l5r.bot.defense import plan_defense
from kifu_domain.games.l5r.bot.evaluate import Evaluator
from kifu_domain.games.l5r.play import armies, attack, dynasty, stats
from kifu_domain.games.l5r.state import Sight, Table
from kifu_domain.kit import Move
from kifu_domain.kit.search_guide import SearchGuide, SearchPlan
from kifu_domain.prompt import Prompt

ATTACK_WORK, ASSIGN_WORK = 220, 300
WORK_A_MOVE = 7  # in a turn's quiet phases, where one or two rollouts tell
MOST_MOVES = 7
USUAL_PIECES = 32  # in play, past which a move takes longer as their square


class Guide(SearchGuide):
    """Plays an attack on through the rival's reply, and all else to the end of the turn."""

    def plan(self, prompt: Prompt, usual: Move, random: Random) -> SearchPlan | None:
        t, seat, question = prompt.table, prompt.seat, prompt.question
        if isinstance(question, attack.WhetherToAttack):
            able = stats.army_force(t, armies.ready(t, seat, cavalry=False)) > 0
            return SearchPlan(prompt.moves, ATTACK_WORK, _after(t, 2)) if able else None
        if isinstance(question, attack.WhereToSend):
            ev = Evaluator(t, seat)
            units = sorted(question.units(t, seat), key=lambda piece: -stats.unit_force(t, piece))
            if ev.side == "attack":
                return SearchPlan(_attacks(t, units), ASSIGN_WORK, _after(t, 2))
            return SearchPlan(_defenses(ev, units), ASSIGN_WORK // 2, _after(t, 1))
        if isinstance(question, dynasty.WhatToBuy):
            moves = [move for move in prompt.moves if isinstance(move, m.Recruit)][:MOST_MOVES]
            return SearchPlan(moves, WORK_A_MOVE * len(moves), _after(t, 1))
        return None

    def move_cost(self, t: Table) -> float:
        return max(1, len(t[s.CONTROLLER]) / USUAL_PIECES) ** 2


def _after(t: Sight, turns: int) -> Callable[[Sight], bool]:
    last = t.value(s.TURN) + turns
    return lambda later: later.value(s.TURN) >= last


def _attacks(t: Sight, units: list[int]) -> list[Move]:
    """Every unit at one province or spread over several, or all but the strongest at one."""
    provinces = t[s.PROVINCES][armies.campaign(t).defender]
    provinces = tuple(sorted(provinces, key=lambda province: -armies.forces(t, province)[0]))
    spreads = [_spread(t, units, provinces[:count]) for count in (1, 2, 3)]
    return [*spreads, _spread(t, units[1:], provinces[:1])]


def _spread(t: Sight, units: list[int], provinces: tuple[int, ...]) -> Move:
    forces, postings = dict.fromkeys(provinces, 0), []
    for piece in units:
        weakest = min(forces, key=forces.__getitem__)
        forces[weakest] += stats.unit_force(t, piece)
        postings.append(m.Posting(piece, weakest))
    return m.Assign(tuple(postings))


def _defenses(ev: Evaluator, units: list[int]) -> list[Move]:
    """No unit, every unit at one province under attack, or enough to save all that can be."""
    t = ev.t
    attacked = [n for n in t[s.PROVINCES][armies.campaign(t).defender] if s.army(t, "attack", n)]
    if not attacked:
        return []
    forces = {piece: stats.unit_force(t, piece) for piece in units}
    stubborn = m.Assign(tuple(plan_defense(ev, units, forces, dearness=10)))
    return [m.Assign(()), stubborn, *(_spread(t, units, (province,)) for province in attacked)]
