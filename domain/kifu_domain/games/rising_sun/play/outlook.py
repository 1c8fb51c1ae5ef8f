"""The moves that a clan may yet make, as far as everyone can tell."""

from kifu_domain.games.rising_sun import moves as m
from kifu_domain.games.rising_sun import state
from kifu_domain.games.rising_sun.play.battle import WhetherToJoin, WhichStance, join_order
from kifu_domain.games.rising_sun.play.combat import WhichBushido, WhichWeapon
from kifu_domain.games.rising_sun.play.gods import WhichPiece
from kifu_domain.games.rising_sun.play.rounds import MANDATE_QUESTIONS, WhichMandate
from kifu_domain.games.rising_sun.state import NOBODY, Mandate, Sight
from kifu_domain.kit import ROUND, WAITING, Move, Scope

_BUSHIDO_VALUES = range(1, 6)
# The kinds of a battle's questions, in their order.
_BATTLE = (WhetherToJoin.kind, WhichStance.kind, WhichBushido.kind, WhichWeapon.kind)


def moves_to_come(t: Sight, seat: int, scope: Scope, *, later: bool = False) -> list[Move]:
    """What `Rules.moves_to_come` asks for."""
    asked = {kind for _, kind in t[WAITING].values()}
    has_more_rounds, is_picking = (
        t.value(ROUND) < t.option(state.ROUNDS),
        WhichMandate.kind in asked,
    )
    if scope == "battle" and later:
        may_come = has_more_rounds or is_picking or _has_more_battles(t, asked)
        return _of_battle(t, seat, 0) if may_come else []
    if scope == "battle":
        return _in_this_battle(t, seat, asked)
    if later or is_picking or (scope == "game" and has_more_rounds):
        moves = [move for each in state.MANDATES for move in _of_mandate(t, each)]
        return [*map(m.Pick, state.MANDATES), *moves, *_of_battle(t, seat, 0)]
    moves = _in_this_battle(t, seat, asked) if t.value(state.BATTLE) else []
    if seat in _mandates_left(t, asked):
        moves += _of_mandate(t, t.value(state.PICKS)[seat])
    if _has_more_battles(t, asked):
        moves += _of_battle(t, seat, 0)
    return moves


def _has_more_battles(t: Sight, asked: set[str]) -> bool:
    """Whether a battle of this round has yet to begin, once the picks are shown."""
    undeclared = (t.value(state.PICKS)[seat] == "war" for seat in _mandates_left(t, asked))
    return bool(t.value(state.DECLARED)) or any(undeclared)


def _mandates_left(t: Sight, asked: set[str]) -> list[int]:
    """The clans that have yet to finish their mandates, once the picks are shown."""
    if asked.isdisjoint((WhichPiece.kind, *(each.kind for each in MANDATE_QUESTIONS.values()))):
        return []
    picks = t.value(state.PICKS)
    order = sorted(state.turn_order(t), key=lambda seat: state.MANDATES.index(picks[seat]))
    return order[order.index(min(t[WAITING])) :]


def _in_this_battle(t: Sight, seat: int, asked: set[str]) -> list[Move]:
    stage = next((at for at, kind in enumerate(_BATTLE) if kind in asked), len(_BATTLE))
    if stage == 0:
        order = join_order(t)
        if seat in order[order.index(min(t[WAITING])) :]:
            return _of_battle(t, seat, 0)
    sides = t.value(state.SIDES)
    if seat not in t.value(state.ENTRANTS) or (sides and sides[seat] == NOBODY):
        return []
    is_supporter = bool(sides) and sides[seat] != seat
    moves = _of_battle(t, seat, max(stage, 1))
    return [each for each in moves if not (is_supporter and isinstance(each, m.Commit | m.Kill))]


def _of_battle(t: Sight, seat: int, stage: int) -> list[Move]:
    """A battle's moves, from the question with this place in `_BATTLE`."""
    others = [other for other in t.seats if other != seat]
    stages: list[list[Move]] = [
        [m.StayOut(), m.JoinBattle()],
        [m.Withdraw(), m.Fight(), *map(m.Support, others)],
        [*map(m.Commit, _BUSHIDO_VALUES)],
        [m.Pass(), *map(m.PlayWeapon, state.WEAPON_KINDS)],
        [m.Kill(owner, region) for owner in others for region in t.content.regions],
    ]
    return [move for moves in stages[stage:] for move in moves]


def _of_mandate(t: Sight, mandate: Mandate) -> list[Move]:
    index, regions = t.content, t.content.regions
    if mandate == "emperor":
        return [*map(m.Enact, index.laws)]
    if mandate == "buy":
        return [m.BuyNothing(), *map(m.BuySamurai, regions), *map(m.BuyShip, regions)]
    if mandate == "war":
        return [*map(m.DeclareWar, regions)]
    pieces = [
        m.MovePiece(piece, origin, destination)
        for piece in state.ON_MAP
        for origin in regions
        for destination in (index.sea_neighbors if piece == "ship" else index.neighbors)[origin]
    ]
    return [m.CallNoGod(), *map(m.CallGod, state.GODS), *pieces]
