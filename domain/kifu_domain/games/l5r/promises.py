"""The promises that players make, and the outcomes that a deal can depend on (D-6, D-9)."""

from kifu_domain.games.l5r import facts, revisions, sayings
from kifu_domain.games.l5r import moves as m
from kifu_domain.games.l5r import state as s
from kifu_domain.games.l5r.play import ally_promise, by_hand_rules, harm
from kifu_domain.games.l5r.state import Sight
from kifu_domain.kit import Bearing, Fact, Move, Outcome, Promise, Question

SendUnit = ally_promise.SendUnit


def _not_another(t: Sight, seat: int, other: int) -> str:
    if other == seat or other not in t.seats or other in t[s.OUT]:
        return "That has to name another family that is still in the game."
    return ""


def _side_with(t: Sight, leader: int) -> s.Side | None:
    campaign = t.value(s.CAMPAIGN)
    leads = campaign and leader in (campaign.attacker, campaign.defender)
    return t[s.SIDE][leader] if leads else None


def _in_full(t: Sight) -> bool:
    return t.follows(revisions.FULL_PROMISES)


def _attacks(t: Sight, seat: int, move: Move, rival: int) -> bool:
    """Whether a move attacks a family, or adds to an attack on it."""
    defending = _side_with(t, rival) == "defense"
    match move:
        case m.Attack(defender):
            return defender == rival
        case m.Ally(leader):
            return defending and leader != rival
        case m.Assign(postings):
            return defending and bool(postings) and t[s.SIDE][seat] == "attack"
    moves_in = defending and _in_full(t) and ally_promise.sending(t, seat, "attack", move)
    return moves_in is Bearing.KEEPS


class Support(Promise, frozen=True):
    """To send a unit to a leader's side, if invited to it."""

    sayings = sayings.SUPPORT
    phrases, needs_a_move, scope = ("support {ally}", "help {ally}"), True, "round"
    seat_fields, each_battle = ("ally",), True
    ally: int

    def words(self, t: Sight) -> str:
        return f"send a unit to {t.name(self.ally)}'s side when invited"

    def fault(self, t: Sight, seat: int) -> str:
        return _not_another(t, seat, self.ally)

    def weigh(self, t: Sight, seat: int, question: Question, move: Move) -> Bearing:
        if _in_full(t) and _attacks(t, seat, move, self.ally):
            return Bearing.BREAKS
        return ally_promise.sending(t, seat, _side_with(t, self.ally), move)


class _AboutRival(Promise, frozen=True):
    """A promise about another family, for this round unless the offer says otherwise."""

    scope, seat_fields = "round", ("rival",)
    rival: int

    def fault(self, t: Sight, seat: int) -> str:
        return _not_another(t, seat, self.rival)


class JoinAttack(_AboutRival, frozen=True):
    """To send a unit against a family, as the attacker or as an ally."""

    sayings = sayings.JOIN_ATTACK
    phrases, needs_a_move, hostile = ("attack {rival}", "join the attack on {rival}"), True, True

    def words(self, t: Sight) -> str:
        return f"send a unit against {t.name(self.rival)}"

    def weigh(self, t: Sight, seat: int, question: Question, move: Move) -> Bearing:
        if isinstance(move, m.StayHome | m.Attack):
            passed_up = move != m.Attack(self.rival) and self.rival not in t[s.OUT]
            return Bearing.MISSES if passed_up else Bearing.NONE
        return ally_promise.sending(
            t, seat, "attack" if _side_with(t, self.rival) == "defense" else None, move
        )


class Peace(_AboutRival, frozen=True):
    """Not to attack a family, join an attack on it, or harm it, except in defence."""

    sayings = sayings.PEACE
    phrases = ("keep peace with {rival}", "keep the peace with {rival}", "not attack {rival}")
    needs_a_move = False

    def words(self, t: Sight) -> str:
        return f"keep the peace with {t.name(self.rival)}"

    def weigh(self, t: Sight, seat: int, question: Question, move: Move) -> Bearing:
        resists = (t[s.SIDE][seat], t[s.SIDE][self.rival]) == ("defense", "attack")
        if duel := t.value(s.DUEL):
            resists = resists or {seat, self.rival} == set(duel.seats)
        harms = _in_full(t) and not resists and self.rival in harm.harmed(t, seat, move)
        return Bearing.BREAKS if harms or _attacks(t, seat, move, self.rival) else Bearing.NONE


class Spare(_AboutRival, frozen=True):
    """Not to attack a family, nor to harm it even in defence."""

    sayings = sayings.SPARE
    phrases, needs_a_move = ("spare {rival}",), False

    def words(self, t: Sight) -> str:
        if _in_full(t):
            return f"spare {t.name(self.rival)}"
        return f"aim no action at {t.name(self.rival)} or its cards"

    def weigh(self, t: Sight, seat: int, question: Question, move: Move) -> Bearing:
        if _in_full(t):
            broken = _attacks(t, seat, move, self.rival) or self.rival in harm.harmed(t, seat, move)
            return Bearing.BREAKS if broken else Bearing.NONE
        if not isinstance(move, m.Play | m.Use | m.UseFavor):
            return Bearing.NONE
        aimed_at = (t[s.CONTROLLER][move.target], getattr(move, "family", None))
        return Bearing.BREAKS if self.rival in aimed_at else Bearing.NONE


class StayNeutral(Promise, frozen=True):
    """Not to take part in an attack, except as its defender."""

    sayings = sayings.STAY_NEUTRAL
    phrases, needs_a_move, scope = ("stay neutral", "stay out"), False, "turn"

    def words(self, t: Sight) -> str:
        return "join neither side of an attack"

    def weigh(self, t: Sight, seat: int, question: Question, move: Move) -> Bearing:
        if _in_full(t):
            campaign = t.value(s.CAMPAIGN)
            side = t[s.SIDE][seat] if campaign and seat != campaign.defender else None
            sends = ally_promise.sending(t, seat, side, move)
            if isinstance(move, m.Attack) or sends is Bearing.KEEPS:
                return Bearing.BREAKS
        return Bearing.BREAKS if isinstance(move, m.Ally) else Bearing.NONE


class YieldFavor(Promise, frozen=True):
    """Not to lobby, add to a total in a contest for the favor, or take it from its holder."""

    sayings = sayings.YIELD_FAVOR
    phrases, needs_a_move, scope = ("yield the favor",), False, "round"

    def words(self, t: Sight) -> str:
        return "neither ask for the favor nor contest it"

    def weigh(self, t: Sight, seat: int, question: Question, move: Move) -> Bearing:
        if _in_full(t) and harm.revokes_favor(t, seat, move):
            return Bearing.BREAKS
        return Bearing.BREAKS if isinstance(move, m.Lobby | m.Plead | m.Gift) else Bearing.NONE


class StrikeAtOnce(Promise, frozen=True):
    """Not to focus in any duel."""

    sayings = sayings.STRIKE_AT_ONCE
    phrases, needs_a_move, scope = ("strike at once",), False, "turn"

    def words(self, t: Sight) -> str:
        return "focus no card in a duel"

    def weigh(self, t: Sight, seat: int, question: Question, move: Move) -> Bearing:
        return Bearing.BREAKS if isinstance(move, m.Focus) else Bearing.NONE


class SpareProvince(_AboutRival, frozen=True):
    """To send no unit against one of a family's provinces."""

    sayings = sayings.SPARE_PROVINCE
    phrases = (
        "stay out of province {province} of {rival}",
        "not attack province {province} of {rival}",
    )
    needs_a_move, revision = False, revisions.MORE_PROMISES
    province: int

    def words(self, t: Sight) -> str:
        return f"stay out of province {self.province} of {t.name(self.rival)}"

    def fault(self, t: Sight, seat: int) -> str:
        if fault := super().fault(t, seat):
            return fault
        is_standing = self.province in t[s.PROVINCES][self.rival]
        return "" if is_standing else f"{t.name(self.rival)} has no province {self.province}."

    def weigh(self, t: Sight, seat: int, question: Question, move: Move) -> Bearing:
        if isinstance(move, m.Assign):
            is_there = any(each.province == self.province for each in move.postings)
        else:
            acts = isinstance(move, m.Play | m.Use | m.ProposeEffects)
            is_there = acts and t.value(s.BATTLEFIELD) == self.province
        return Bearing.BREAKS if is_there and _attacks(t, seat, move, self.rival) else Bearing.NONE


class NoBattleActions(Promise, frozen=True):
    """To play and use no card while a province is fought over."""

    sayings = sayings.NO_BATTLE_ACTIONS
    phrases = ("take no actions in battle", "use no battle actions", "not use battle actions")
    needs_a_move, scope, revision = False, "battle", revisions.MORE_PROMISES

    def words(self, t: Sight) -> str:
        return "take no actions in battle"

    def weigh(self, t: Sight, seat: int, question: Question, move: Move) -> Bearing:
        acts = isinstance(move, m.Play | m.Use | m.UseFavor)
        if isinstance(move, m.ProposeEffects):
            acts = by_hand_rules.current(t).origin != "terrain"  # which was played earlier
        return Bearing.BREAKS if acts and t.value(s.BATTLEFIELD) else Bearing.NONE


class _Outcome(Outcome, frozen=True):
    """An outcome with no fields, worded as its first phrase."""

    def words(self, t: Sight) -> str:
        return self.phrases[0]


class WinsBattle(_Outcome, frozen=True):
    """The seat leads the side with more force in a battle (L5-39)."""

    sayings = sayings.WINS_BATTLE
    phrases = ("win a battle", "win the battle")

    def happened(self, t: Sight, seat: int, fact: Fact) -> bool:
        return isinstance(fact, facts.BattleFought) and fact.winner == seat


class LosesProvince(_Outcome, frozen=True):
    """An attack destroys one of the seat's provinces (L5-41)."""

    sayings = sayings.LOSES_PROVINCE
    phrases = ("lose a province",)

    def happened(self, t: Sight, seat: int, fact: Fact) -> bool:
        return isinstance(fact, facts.ProvinceDestroyed) and fact.seat == seat


class ComesUnderAttack(_Outcome, frozen=True):
    """The seat is named as a defender (L5-32)."""

    sayings = sayings.COMES_UNDER_ATTACK
    phrases = ("come under attack",)

    def happened(self, t: Sight, seat: int, fact: Fact) -> bool:
        return isinstance(fact, facts.AttackDeclared) and fact.defender == seat


class WinsDuel(_Outcome, frozen=True):
    """The seat's duelist wins. A refused challenge does not count (L5-51)."""

    sayings = sayings.WINS_DUEL
    phrases = ("win a duel", "win the duel")

    def happened(self, t: Sight, seat: int, fact: Fact) -> bool:
        return isinstance(fact, facts.DuelFought) and fact.winner == seat


class TakesFavor(_Outcome, frozen=True):
    """The seat's request for the favor succeeds (L5-44, L5-45)."""

    sayings = sayings.TAKES_FAVOR
    phrases = ("take the favor",)

    def happened(self, t: Sight, seat: int, fact: Fact) -> bool:
        return isinstance(fact, facts.FavorDecided) and fact.won and fact.seat == seat
