"""Which families an action harms, for the promises of peace (D-6)."""

from kifu_domain.games.l5r import moves as m
from kifu_domain.games.l5r import state as s
from kifu_domain.games.l5r.content import effects as fx
from kifu_domain.games.l5r.content.vocabulary import Pick
from kifu_domain.games.l5r.play import actions, by_hand_rules, targeting
from kifu_domain.games.l5r.state import Sight
from kifu_domain.kit import Move

_ON_CARDS = (fx.Bow, fx.Destroy, fx.Dishonor, fx.SendHome, fx.TakeControl, fx.Boost)
_ON_FAMILIES = (fx.LoseHonor, fx.Discard, fx.Spy, fx.Raid, fx.Alter)
_LOWER_IS_BETTER = (
    *("honor_to_win", "honor_floor", "loses_honor", "minimum_honor"),
    *("holdings_enter_bowed", "returns_bowed"),
    *("personality_cost", "holding_cost", "follower_cost", "item_cost", "spell_cost"),
)


def harmed(t: Sight, seat: int, move: Move) -> set[int]:
    """The families that a move aims harm at. What falls on everyone alike is aimed at none."""
    if isinstance(move, m.UseFavor):
        return {t[s.CONTROLLER][move.target]} if move.use == "send_home" else set()
    aimed = effects_of(t, seat, move, _happening(t))
    return {family for source, effect in aimed for family in _harmed_by(t, source, effect)}


def effects_of(
    t: Sight, seat: int, move: Move, happening: s.Happening | None = None
) -> list[tuple[s.Source, fx.Effect]]:
    """The effects that a move sets off or proposes (L5-58), each with what it points at."""
    if isinstance(move, m.ProposeEffects):
        return list(by_hand_rules.aimed_effects(t, by_hand_rules.current(t)))
    if not isinstance(move, m.Play | m.Use):
        return []
    ability, source = actions.ability_of(t, seat, move, happening)
    return [(source, effect) for effect in ability.do]


def revokes_favor(t: Sight, seat: int, move: Move) -> bool:
    """Whether a move takes the favor from another family."""
    if t.value(s.FAVOR) in (seat, s.NOBODY):
        return False
    return any(isinstance(each, fx.RevokeFavor) for _, each in effects_of(t, seat, move))


def _happening(t: Sight) -> s.Happening | None:
    pending = t.value(s.PENDING)
    return pending[-1] if pending else None


def _harmed_by(t: Sight, source: s.Source, effect: fx.Effect) -> list[int]:
    if isinstance(effect, fx.Boost) and effect.amount > 0:
        return []
    if isinstance(effect, fx.Alter) and (effect.amount > 0) != (effect.rule in _LOWER_IS_BETTER):
        return []
    if isinstance(effect, fx.Challenge):
        return [t[s.CONTROLLER][source.target]]
    if isinstance(effect, fx.RevokeFavor):
        return [t.value(s.FAVOR)]
    if isinstance(effect, _ON_FAMILIES) and effect.who != "everyone":
        return targeting.affected_families(t, source, effect.who)
    if isinstance(effect, _ON_CARDS) and not (
        isinstance(effect.on, Pick) and effect.on.side == "any"
    ):
        return [t[s.CONTROLLER][piece] for piece in targeting.affected_pieces(t, source, effect.on)]
    return []
