"""Whom a move helps or harms."""

from kifu_domain.games.l5r import moves as m
from kifu_domain.games.l5r import state as s
from kifu_domain.games.l5r.play import harm
from kifu_domain.games.l5r.state import Sight
from kifu_domain.kit import Move


def impact(t: Sight, seat: int, move: Move) -> dict[int, float]:
    campaign = t.value(s.CAMPAIGN)
    if isinstance(move, m.Attack):
        return {move.defender: -1}
    if campaign and isinstance(move, m.Ally | m.Assign):
        side = t[s.SIDE][move.leader if isinstance(move, m.Ally) else seat]
        if side is None or move == m.Assign(()):
            return {}
        return {campaign.leader(side): 1, campaign.leader(s.other_side(side)): -1}
    return dict.fromkeys(harm.harmed(t, seat, move), -1)
