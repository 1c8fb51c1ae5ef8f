"""What an action is worth, with what it does to the battle being fought."""

from dataclasses import dataclass

from kifu_domain.games.l5r import abilities, attack, favor, figures, picks
from kifu_domain.games.l5r import state as s
from kifu_domain.games.l5r import vocabulary as v
from kifu_domain.games.l5r.bot.appraisal import Appraisal
from kifu_domain.games.l5r.moves import Play, Use, UseFavor
from kifu_domain.kit import Sight

PROVINCE = 14.0
_FAVOR = 2.0


def province_worth(t: Sight, seat: int) -> float:
    """The last one is the game."""
    return PROVINCE * (6 if len(t[s.PROVINCES][seat]) == 1 else 1)


@dataclass(slots=True)
class Forecast:
    """A battle as it would stand after some effects."""

    t: Sight
    forces: dict[int, float]  # of each personality's unit
    strength: int

    @classmethod
    def of(cls, t: Sight) -> "Forecast":
        there = [piece for piece in sorted(t[s.ASSIGNED]) if picks.is_at_battle(t, piece)]
        strength = figures.province_strength(t, attack.campaign(t).defender)
        forecast = cls(t, {piece: figures.unit_force(t, piece) for piece in there}, strength)
        if laid := t.value(s.TERRAIN):
            terrain = s.printed(t, laid.card).abilities[laid.ability]
            for effect in terrain.do if isinstance(terrain, v.Terrain) else ():
                forecast.feel(s.Source(laid.seat, laid.card), effect)
        return forecast

    def copy(self) -> "Forecast":
        return Forecast(self.t, dict(self.forces), self.strength)

    def feel(self, source: s.Source, effect: v.Effect) -> None:
        t = self.t
        if isinstance(effect, v.Alter) and effect.rule == "province_strength":
            if attack.campaign(t).defender in picks.concerned(t, source, effect.who):
                self.strength = max(0, self.strength + effect.amount)
        elif isinstance(effect, v.Challenge):
            self.forces.pop(source.target, None)
        elif not isinstance(effect, v.Create) and hasattr(effect, "on"):
            for piece in picks.reached(t, source, effect.on):
                self.touch(effect, piece)

    def touch(self, effect: v.Effect, piece: int) -> None:
        t, forces = self.t, self.forces
        leader = t[s.HOST][piece] or piece
        if isinstance(effect, v.JoinBattle) and t[s.CONTROLLER][piece] in t[s.SIDE]:
            forces[leader] = figures.unit_force(t, leader)
        if leader not in forces:
            return
        counts = piece not in t[s.BOWED] and leader not in t[s.BOWED]
        match effect:
            case v.Boost("force", amount) if counts:
                forces[leader] += max(amount, -figures.force(t, piece))
            case v.Boost("chi", amount) if piece == leader and figures.chi(t, piece) + amount < 0:
                del forces[leader]
            case v.Straighten() if piece in t[s.BOWED]:
                forces[leader] += figures.force(t, piece)
            case v.Bow() | v.Destroy() if piece != leader:
                forces[leader] -= figures.force(t, piece) * counts
            case v.Bow():
                forces[leader] = 0
            case v.Destroy() | v.SendHome() | v.TakeControl():
                del forces[leader]

    def worth(self, view: Appraisal) -> float:
        """To the viewer's side. A narrow lead counts for less, since the enemy has cards too."""
        t = self.t
        total = {"attack": 0.0, "defense": 0.0}
        stake = dict(total)
        for piece, force in self.forces.items():
            side = str(t[s.SIDE][t[s.CONTROLLER][piece]])
            total[side] += force
            stake[side] += view.piece(piece) + 1.5 * len(s.unit(t, piece))
        lead = total["attack"] - total["defense"]
        worth = _odds(lead) * stake["defense"] - _odds(-lead) * stake["attack"]
        if stake["attack"]:
            razing = province_worth(t, attack.campaign(t).defender)
            margin = lead - self.strength
            worth += razing * (_odds(margin - 0.5) if stake["defense"] else margin > 0)
        return worth if view.side == "attack" else -worth


def _odds(lead: float) -> float:
    return 0.5 + 0.5 * lead / (abs(lead) + 0.8)


def action_worth(view: Appraisal, move: Play | Use | UseFavor, now: Forecast | None) -> float:
    """`now` is the battle that the seat has a side in, if any."""
    t, seat = view.t, view.seat
    pending = t.value(s.PENDING)
    if isinstance(move, UseFavor):
        ability: v.Usable = v.Open((favor.POWERS[move.use],), cost=("favor",))
        source = s.Source(seat, favor.NAME, target=move.target)
    else:
        ability, source = abilities.read(t, seat, move, pending[-1] if pending else None)
    worth = sum(view.lasting(source, effect) for effect in ability.do)
    worth += view.honor(seat, -ability.honor) - view.gold(ability.gold)
    worth -= _FAVOR * ("favor" in ability.cost) + 0.05
    if isinstance(move, Play):
        worth -= 0.7 * view.in_hand(move.card) - view.must_empty_hand
    if not isinstance(move, UseFavor):
        card = s.printed(t, source.card)
        worth += view.deed("spells_cast") * (card.kind == "spell" or "kiho" in card.words)
        worth += view.deed("battle_actions") * isinstance(ability, v.Battle | v.Terrain)
    after = now.copy() if now else None
    for cost in ability.cost:
        piece = source.performer if cost.endswith("performer") else source.piece
        if cost != "favor":
            bows = cost.startswith("bow")
            worth -= view.bowing(piece) * (not now) if bows else view.piece(piece)
            if after:
                after.touch(v.Bow() if bows else v.Destroy(), piece)
    if now and after:
        for effect in ability.do:
            if not isinstance(effect, v.Challenge) or view.lasting(source, effect) > 0:
                after.feel(source, effect)
        worth += after.worth(view) - now.worth(view)
    return worth
