"""What a family can leave to be played while it is away, beside its orders to pass (L5-30)."""

from collections.abc import Mapping, Sequence

from kifu_domain.games.l5r import moves as m
from kifu_domain.games.l5r import state as s
from kifu_domain.games.l5r.play.attack import WhetherToAlly, WhetherToAttack, WhomToInvite
from kifu_domain.games.l5r.play.conditions import is_in_battle
from kifu_domain.games.l5r.play.duel import WhetherToDuel
from kifu_domain.games.l5r.play.priority import BattleAction, PhaseAction
from kifu_domain.games.l5r.play.reactions import WhetherToReact
from kifu_domain.games.l5r.state import Sight
from kifu_domain.kit import Move, Question, StandingOrder


def _invite_all(t: Sight, seat: int, moves: Sequence[Move]) -> Move:
    return moves[-1]


def _pass_unless_fighting(t: Sight, seat: int, moves: Sequence[Move]) -> Move | None:
    return None if is_in_battle(t, seat) else m.PASS


def _pass_unless_active(t: Sight, seat: int, moves: Sequence[Move]) -> Move | None:
    return None if t.value(s.ACTIVE) == seat else m.PASS


ORDERS = {
    "invite all": StandingOrder("Invite every family that has no side", WhomToInvite, _invite_all),
    "no open actions": StandingOrder(
        "Pass in other families' action phases", PhaseAction, _pass_unless_active
    ),
    "no distant battles": StandingOrder(
        "Pass in battles where I have no unit", BattleAction, _pass_unless_fighting
    ),
}


def conditions(t: Sight, seat: int) -> Mapping[str, bool]:
    campaign = t.value(s.CAMPAIGN)
    sides = (campaign.attacker, campaign.defender) if campaign else (None, None)
    found = {
        "it is my turn": t.value(s.ACTIVE) == seat,
        "I have a unit in the battle": is_in_battle(t, seat),
        "I am attacked": sides[1] == seat,
    }
    for other in t.around(seat)[1:]:
        found[f"{t.name(other)} attacks"] = sides[0] == other
        found[f"{t.name(other)} is attacked"] = sides[1] == other
    return found


def moves_to_queue(t: Sight, seat: int) -> Mapping[type[Question], Sequence[Move]]:
    rivals = [other for other in t.around(seat)[1:] if other not in t[s.OUT]]
    return {
        PhaseAction: [m.PASS],
        BattleAction: [m.PASS],
        WhetherToReact: [m.PASS],
        WhetherToAttack: [m.StayHome(), *map(m.Attack, rivals)],
        WhomToInvite: [m.Invite(()), *(m.Invite((rival,)) for rival in rivals)],
        WhetherToAlly: [m.StayOut(), *map(m.Ally, rivals)],
        WhetherToDuel: [m.RefuseDuel(), m.AcceptDuel()],
    }
