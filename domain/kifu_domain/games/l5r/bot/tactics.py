"""What an action is worth, with what it does to the battle being fought."""

from dataclasses import dataclass

from kifu_domain.games.l5r import state as s
from kifu_domain.games.l5r.bot.effect_values import effect_worth
from kifu_domain.games.l5r.bot.evaluate import Evaluator
from kifu_domain.games.l5r.content import abilities as ab
from kifu_domain.games.l5r.content import effects as fx
from kifu_domain.games.l5r.moves import Play, Use, UseFavor
from kifu_domain.games.l5r.play import actions, armies, conditions, favor, stats, targeting
from kifu_domain.games.l5r.state import Sight

PROVINCE = 14.0
_FAVOR = 2.0


def province_worth(t: Sight, seat: int) -> float:
    """What a province is worth. Losing the last one loses the game."""
    return PROVINCE * (6 if len(t[s.PROVINCES][seat]) == 1 else 1)


@dataclass(slots=True)
class Forecast:
    """A battle as it would stand after some effects."""

    t: Sight
    forces: dict[int, float]  # of each personality's unit
    strength: int
    units: dict[int, tuple[str, float]]  # each one's side and worth, as they are needed

    @classmethod
    def of(cls, t: Sight) -> "Forecast":
        there = [piece for piece in sorted(t[s.ASSIGNED]) if conditions.is_at_battle(t, piece)]
        strength = stats.province_strength(t, armies.campaign(t).defender)
        forecast = cls(t, {piece: stats.unit_force(t, piece) for piece in there}, strength, {})
        if (laid := t.value(s.TERRAIN)) and not s.printed(t, laid.card).is_by_hand:
            for effect in s.printed(t, laid.card).action(laid.ability).do:
                forecast.apply(s.Source(laid.seat, laid.card), effect)
        return forecast

    def copy(self) -> "Forecast":
        return Forecast(self.t, dict(self.forces), self.strength, self.units)

    def apply(self, source: s.Source, effect: fx.Effect) -> None:
        t = self.t
        if isinstance(effect, fx.Alter) and effect.rule == "province_strength":
            if armies.campaign(t).defender in targeting.affected_families(t, source, effect.who):
                self.strength = max(0, self.strength + effect.amount)
        elif isinstance(effect, fx.Challenge):
            self.forces.pop(source.target, None)
        elif isinstance(effect, fx.CardEffect):
            for piece in targeting.affected_pieces(t, source, effect.on):
                self.apply_to(effect, piece)

    def apply_to(self, effect: fx.Effect, piece: int) -> None:
        t, forces = self.t, self.forces
        leader = t[s.HOST][piece] or piece
        if isinstance(effect, fx.JoinBattle) and t[s.CONTROLLER][piece] in t[s.SIDE]:
            forces[leader] = stats.unit_force(t, leader)
        if leader not in forces:
            return
        counts = piece not in t[s.BOWED] and leader not in t[s.BOWED]
        match effect:
            case fx.Boost("force", amount) if counts:
                forces[leader] += max(amount, -stats.force(t, piece))
            case fx.Boost("chi", amount) if piece == leader and stats.chi(t, piece) + amount < 0:
                del forces[leader]
            case fx.Straighten() if piece in t[s.BOWED]:
                forces[leader] += stats.force(t, piece)
            case fx.Bow() | fx.Destroy() if piece != leader:
                forces[leader] -= stats.force(t, piece) if counts else 0
            case fx.Bow():
                forces[leader] = 0
            case fx.Destroy() | fx.SendHome() | fx.TakeControl():
                del forces[leader]

    def worth(self, ev: Evaluator) -> float:
        """Its worth to the seat's side. A narrow lead counts for less: the enemy has cards too."""
        t, units = self.t, self.units
        total = {"attack": 0.0, "defense": 0.0}
        stake = dict(total)
        for piece, force in self.forces.items():
            if piece not in units:
                side = str(t[s.SIDE][t[s.CONTROLLER][piece]])
                units[piece] = side, ev.piece(piece) + 1.5 * len(s.unit(t, piece))
            side, at_stake = units[piece]
            total[side] += force
            stake[side] += at_stake
        lead = total["attack"] - total["defense"]
        worth = _odds(lead) * stake["defense"] - _odds(-lead) * stake["attack"]
        if stake["attack"]:
            province = province_worth(t, armies.campaign(t).defender)
            margin = lead - self.strength
            worth += province * (_odds(margin - 0.5) if stake["defense"] else margin > 0)
        return worth if ev.side == "attack" else -worth


def _odds(lead: float) -> float:
    return 0.5 + 0.5 * lead / (abs(lead) + 0.8)


def action_worth(ev: Evaluator, move: Play | Use | UseFavor, now: Forecast | None) -> float:
    """What an action is worth. `now` is the battle that the seat has a side in, if any."""
    t, seat = ev.t, ev.seat
    pending = t.value(s.PENDING)
    if isinstance(move, UseFavor):
        ability: ab.Usable = ab.Open((favor.POWERS[move.use],), cost=("favor",))
        source = s.Source(seat, favor.NAME, target=move.target)
    else:
        ability, source = actions.ability_of(t, seat, move, pending[-1] if pending else None)
    worth = sum(effect_worth(effect, ev, source) for effect in ability.do)
    worth += ev.honor(seat, -ability.honor) - ev.gold(ability.gold)
    worth -= (_FAVOR if "favor" in ability.cost else 0) + 0.05
    if isinstance(move, Play):
        worth -= 0.7 * ev.in_hand(move.card) - ev.must_empty_hand
    if not isinstance(move, UseFavor):
        worth += ev.deed("spells_cast") if s.printed(t, source.card).is_magic else 0
        worth += ev.deed("battle_actions") if isinstance(ability, ab.Battle | ab.Terrain) else 0
    after = now.copy() if now else None
    for cost in ability.cost:
        piece = source.performer if cost.endswith("performer") else source.piece
        if cost != "favor":
            bows = cost.startswith("bow")
            worth -= (0 if now else ev.bowing(piece)) if bows else ev.piece(piece)
            if after:
                after.apply_to(fx.Bow() if bows else fx.Destroy(), piece)
    if now and after:
        for effect in ability.do:
            if not isinstance(effect, fx.Challenge) or effect_worth(effect, ev, source) > 0:
                after.apply(source, effect)
        worth += after.worth(ev) - now.worth(ev)
    return worth
