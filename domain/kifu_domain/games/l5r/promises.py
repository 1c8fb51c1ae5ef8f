"""The promises that lords make, and the outcomes that a deal can depend on (D-6, D-9)."""

from kifu_domain.games.l5r import abilities, attack, battle, duel, favor, picks
from kifu_domain.games.l5r import moves as m
from kifu_domain.games.l5r import state as s
from kifu_domain.games.l5r.vocabulary import JoinBattle
from kifu_domain.kit import Bearing, Fact, Move, Outcome, Promise, Question, Sight


def _not_another(t: Sight, seat: int, other: int) -> str:
    if other == seat or other not in t.seats or other in t[s.OUT]:
        return "That has to name another family that is still in the game."
    return ""


def _side_with(t: Sight, leader: int) -> s.Side | None:
    campaign = t.value(s.CAMPAIGN)
    return (
        t[s.SIDE][leader] if campaign and leader in (campaign.attacker, campaign.defender) else None
    )


def _sending(t: Sight, seat: int, side: s.Side | None, move: Move) -> Bearing:
    """How a move bears on sending a unit to one side."""
    if side is None:
        return Bearing.NONE
    if isinstance(move, m.Ally):
        return Bearing.NONE if t[s.SIDE][move.leader] == side else Bearing.BREAKS
    if isinstance(move, m.StayOut):
        return Bearing.MISSES if seat in t[s.INVITED][side] else Bearing.NONE
    if t[s.SIDE][seat] != side:
        return Bearing.NONE
    if isinstance(move, m.Assign):
        return Bearing.KEEPS if move.postings else Bearing.MISSES
    if isinstance(move, m.Play | m.Use) and t.value(s.BATTLEFIELD):
        ability, source = abilities.read(t, seat, move)
        moved = [picks.reached(t, source, e.on) for e in ability.do if isinstance(e, JoinBattle)]
        if any(t[s.CONTROLLER][piece] == seat for pieces in moved for piece in pieces):
            return Bearing.KEEPS
    return Bearing.NONE


class SendUnit(Promise, frozen=True):
    """What accepting an invitation promises (D-9)."""

    phrases, needs_a_move, scope = ("send a unit",), True, "battle"

    def words(self, t: Sight) -> str:
        return "send a unit"

    def weigh(self, t: Sight, seat: int, question: Question, move: Move) -> Bearing:
        if isinstance(move, m.StayOut):
            return Bearing.MISSES
        return _sending(t, seat, t[s.SIDE][seat], move)


class Support(Promise, frozen=True):
    phrases, needs_a_move, scope = ("support {ally}", "help {ally}"), True, "round"
    seat_fields = ("ally",)
    ally: int

    def words(self, t: Sight) -> str:
        return f"send a unit to {t.name(self.ally)}'s side when invited"

    def fault(self, t: Sight, seat: int) -> str:
        return _not_another(t, seat, self.ally)

    def weigh(self, t: Sight, seat: int, question: Question, move: Move) -> Bearing:
        return _sending(t, seat, _side_with(t, self.ally), move)


class JoinAttack(Promise, frozen=True):
    phrases, hostile = ("attack {rival}", "join the attack on {rival}"), True
    needs_a_move, scope, seat_fields = True, "round", ("rival",)
    rival: int

    def words(self, t: Sight) -> str:
        return f"send a unit against {t.name(self.rival)}"

    def fault(self, t: Sight, seat: int) -> str:
        return _not_another(t, seat, self.rival)

    def weigh(self, t: Sight, seat: int, question: Question, move: Move) -> Bearing:
        if isinstance(move, m.StayHome | m.Attack):
            passed_up = move != m.Attack(self.rival) and self.rival not in t[s.OUT]
            return Bearing.MISSES if passed_up else Bearing.NONE
        return _sending(t, seat, "attack" if _side_with(t, self.rival) == "defense" else None, move)


class Peace(Promise, frozen=True):
    phrases = ("keep peace with {rival}", "keep the peace with {rival}", "not attack {rival}")
    needs_a_move, scope, seat_fields = False, "round", ("rival",)
    rival: int

    def words(self, t: Sight) -> str:
        return f"keep the peace with {t.name(self.rival)}"

    def fault(self, t: Sight, seat: int) -> str:
        return _not_another(t, seat, self.rival)

    def weigh(self, t: Sight, seat: int, question: Question, move: Move) -> Bearing:
        besieged = _side_with(t, self.rival) == "defense"
        match move:
            case m.Attack(defender):
                broken = defender == self.rival
            case m.Ally(leader):
                broken = besieged and leader != self.rival
            case m.Assign(postings):
                broken = besieged and bool(postings) and t[s.SIDE][seat] == "attack"
            case _:
                broken = False
        return Bearing.BREAKS if broken else Bearing.NONE


class Spare(Promise, frozen=True):
    phrases, needs_a_move, scope, seat_fields = ("spare {rival}",), False, "round", ("rival",)
    rival: int

    def words(self, t: Sight) -> str:
        return f"aim no action at {t.name(self.rival)} or its cards"

    def fault(self, t: Sight, seat: int) -> str:
        return _not_another(t, seat, self.rival)

    def weigh(self, t: Sight, seat: int, question: Question, move: Move) -> Bearing:
        if not isinstance(move, m.Play | m.Use | m.UseFavor):
            return Bearing.NONE
        aimed_at = (t[s.CONTROLLER][move.target], getattr(move, "family", None))
        return Bearing.BREAKS if self.rival in aimed_at else Bearing.NONE


class StayNeutral(Promise, frozen=True):
    phrases, needs_a_move, scope = ("stay neutral", "stay out"), False, "turn"

    def words(self, t: Sight) -> str:
        return "join neither side of an attack"

    def weigh(self, t: Sight, seat: int, question: Question, move: Move) -> Bearing:
        return Bearing.BREAKS if isinstance(move, m.Ally) else Bearing.NONE


class YieldFavor(Promise, frozen=True):
    phrases, needs_a_move, scope = ("yield the favor",), False, "round"

    def words(self, t: Sight) -> str:
        return "neither ask for the favor nor contest it"

    def weigh(self, t: Sight, seat: int, question: Question, move: Move) -> Bearing:
        return Bearing.BREAKS if isinstance(move, m.Lobby | m.Plead | m.Gift) else Bearing.NONE


class StrikeAtOnce(Promise, frozen=True):
    phrases, needs_a_move, scope = ("strike at once",), False, "turn"

    def words(self, t: Sight) -> str:
        return "focus no card in a duel"

    def weigh(self, t: Sight, seat: int, question: Question, move: Move) -> Bearing:
        return Bearing.BREAKS if isinstance(move, m.Focus) else Bearing.NONE


class WinsBattle(Outcome, frozen=True):
    phrases = ("win a battle", "win the battle")

    def words(self, t: Sight) -> str:
        return "win a battle"

    def happened(self, t: Sight, seat: int, fact: Fact) -> bool:
        return isinstance(fact, battle.BattleFought) and fact.winner == seat


class LosesProvince(Outcome, frozen=True):
    phrases = ("lose a province",)

    def words(self, t: Sight) -> str:
        return "lose a province"

    def happened(self, t: Sight, seat: int, fact: Fact) -> bool:
        return isinstance(fact, battle.ProvinceDestroyed) and fact.seat == seat


class ComesUnderAttack(Outcome, frozen=True):
    phrases = ("come under attack",)

    def words(self, t: Sight) -> str:
        return "come under attack"

    def happened(self, t: Sight, seat: int, fact: Fact) -> bool:
        return isinstance(fact, attack.AttackDeclared) and fact.defender == seat


class WinsDuel(Outcome, frozen=True):
    phrases = ("win a duel", "win the duel")

    def words(self, t: Sight) -> str:
        return "win a duel"

    def happened(self, t: Sight, seat: int, fact: Fact) -> bool:
        return isinstance(fact, duel.DuelFought) and fact.winner == seat


class TakesFavor(Outcome, frozen=True):
    phrases = ("take the favor",)

    def words(self, t: Sight) -> str:
        return "take the favor"

    def happened(self, t: Sight, seat: int, fact: Fact) -> bool:
        return isinstance(fact, favor.FavorDecided) and fact.won and fact.seat == seat
