"""The promises that clans make, and the outcomes that a condition can name (RS-24, D-6)."""

from collections.abc import Sequence
from typing import Literal

from kifu_domain.games.rising_sun import revisions, sayings, state
from kifu_domain.games.rising_sun.facts import BattleWon, ControlTaken
from kifu_domain.games.rising_sun.moves import (
    BuySamurai,
    BuyShip,
    DeclareWar,
    Fight,
    JoinBattle,
    Kill,
    MovePiece,
    Pick,
    PlayWeapon,
    StayOut,
    Support,
    Withdraw,
)
from kifu_domain.games.rising_sun.play.battle import join_order
from kifu_domain.games.rising_sun.play.outlook import moves_to_come
from kifu_domain.games.rising_sun.state import NOBODY, Sight
from kifu_domain.kit import Bearing, Fact, Move, Outcome, Promise, Question, plain


def _not_another(t: Sight, seat: int, other: int, what: str) -> str:
    if other not in t.seats:
        return f"There is no seat {other}."
    return f"{t.name(seat)} cannot {what} itself." if other == seat else ""


def _may_meet(t: Sight, other: int, moves: Sequence[Move]) -> bool:
    """Whether another clan is in the battle or may yet be in one, given a seat's moves to come."""
    if other in t.value(state.ENTRANTS) or JoinBattle() in moves:
        return True
    return t.value(state.BATTLE) is not None and JoinBattle() in moves_to_come(t, other, "battle")


def _meeting(t: Sight, seat: int, other: int, move: Move, stance: Move) -> Bearing:
    """How a move bears on taking a certain stance in a battle that another clan is in."""
    if not isinstance(move, StayOut | Withdraw | Fight | Support):
        return Bearing.NONE
    if other in t.value(state.ENTRANTS):
        return Bearing.KEEPS if move == stance else Bearing.BREAKS
    if isinstance(move, StayOut):
        order = join_order(t)
        if order.index(other) > order.index(seat):  # it may yet join
            return Bearing.MISSES
    return Bearing.NONE


class Withdrawal(Promise, frozen=True):
    """A promise to stay out of the battle, or else to choose the withdraw stance."""

    sayings = sayings.WITHDRAWAL
    phrases = ("withdraw", "withdraw from the battle", "stay out", "stay out of the battle")
    needs_a_move, scope, each_battle = True, "battle", True

    def words(self, t: Sight) -> str:
        return "withdraw from the battle"

    def weigh(self, t: Sight, seat: int, question: Question, move: Move) -> Bearing:
        if isinstance(move, StayOut | Withdraw):
            return Bearing.KEEPS
        return Bearing.BREAKS if isinstance(move, Fight | Support) else Bearing.NONE

    def confirm(self, t: Sight, seat: int, move: Move, bearing: Bearing) -> Bearing:
        in_vain = isinstance(move, Support) and t.value(state.SIDES)[seat] == NOBODY
        return Bearing.KEEPS if in_vain else bearing  # it counts as withdrawing (RS-25)

    def can_apply(self, t: Sight, seat: int, moves: Sequence[Move]) -> bool:
        return Withdraw() in moves


class Backing(Promise, frozen=True):
    """A promise of support, which is kept only by joining and supporting the ally."""

    sayings = sayings.BACKING
    phrases, needs_a_move, scope = ("support {ally}",), True, "battle"
    seat_fields, each_battle = ("ally",), True
    ally: int

    def words(self, t: Sight) -> str:
        return f"support {t.name(self.ally)}"

    def fault(self, t: Sight, seat: int) -> str:
        return _not_another(t, seat, self.ally, "support")

    def weigh(self, t: Sight, seat: int, question: Question, move: Move) -> Bearing:
        return _meeting(t, seat, self.ally, move, Support(self.ally))

    def confirm(self, t: Sight, seat: int, move: Move, bearing: Bearing) -> Bearing:
        return bearing if self.ally in t.value(state.ENTRANTS) else Bearing.NONE

    def can_apply(self, t: Sight, seat: int, moves: Sequence[Move]) -> bool:
        return Support(self.ally) in moves and _may_meet(t, self.ally, moves)


class Peace(Promise, frozen=True):
    """A promise neither to go for a clan's regions nor to oppose it when it fights."""

    sayings = sayings.PEACE
    phrases = (
        "keep peace with {clan}",
        "keep the peace with {clan}",
        "peace with {clan}",
        "not fight {clan}",
        "not attack {clan}",
    )
    needs_a_move, scope, seat_fields = False, "round", ("clan",)
    clan: int

    def words(self, t: Sight) -> str:
        return f"keep the peace with {t.name(self.clan)}"

    def fault(self, t: Sight, seat: int) -> str:
        return _not_another(t, seat, self.clan, "make peace with")

    def weigh(self, t: Sight, seat: int, question: Question, move: Move) -> Bearing:
        if isinstance(move, DeclareWar):
            hostile = t[state.CONTROL][move.region] == self.clan
        elif isinstance(move, Fight | Support):  # the other's stance is secret, so it may fight
            is_there = self.clan in t.value(state.ENTRANTS) or self._holds_the_region(t)
            hostile = is_there and move != Support(self.clan)
        elif isinstance(move, PlayWeapon):
            hostile = _is_full_peace(t) and self._is_opposed(t, seat)
        elif isinstance(move, Kill) and move.owner == self.clan and _is_full_peace(t):
            kills = question.moves(t, seat)
            hostile = any(isinstance(each, Kill) and each.owner != self.clan for each in kills)
        else:
            hostile = False
        return Bearing.BREAKS if hostile else Bearing.NONE

    def confirm(self, t: Sight, seat: int, move: Move, bearing: Bearing) -> Bearing:
        if not isinstance(move, Fight | Support):
            return bearing
        return bearing if self._is_opposed(t, seat) else Bearing.NONE

    def can_apply(self, t: Sight, seat: int, moves: Sequence[Move]) -> bool:
        if any(isinstance(move, DeclareWar) for move in moves):
            return True
        if t.value(state.SIDES) and JoinBattle() not in moves:
            armed = t.size(state.WEAPONS, seat) and any(type(m) is PlayWeapon for m in moves)
            return bool(armed) and self._is_opposed(t, seat)
        return Fight() in moves and (self._holds_the_region(t) or _may_meet(t, self.clan, moves))

    def provocation(self, t: Sight, seat: int) -> Literal["", "declared", "under_way"]:
        battle = t.value(state.BATTLE)
        if battle and battle.declarer == self.clan and t.value(state.DEFENDER) == seat:
            return "under_way"
        wars = (war for war in t.value(state.DECLARED) if war.declarer == self.clan)
        return "declared" if any(t[state.CONTROL][war.region] == seat for war in wars) else ""

    def _holds_the_region(self, t: Sight) -> bool:
        return t.value(state.DEFENDER) == self.clan and _is_full_peace(t)

    def _is_opposed(self, t: Sight, seat: int) -> bool:
        """Whether a seat's side is against the clan, once the stances are shown."""
        sides = t.value(state.SIDES)
        if sides[seat] in (NOBODY, sides[self.clan]):
            return False
        return sides[self.clan] == self.clan or self._holds_the_region(t)


def _is_full_peace(t: Sight) -> bool:
    return t.follows(revisions.FULL_PEACE)


def _is_fought_for(t: Sight, region: str) -> bool:
    battle = t.value(state.BATTLE)
    return battle is not None and battle.region == region


class _AboutRegion(Promise, frozen=True):
    """The base of promises to leave a region alone, in one way or another."""

    needs_a_move, scope, revision = False, "round", revisions.MORE_PROMISES
    region: str

    def fault(self, t: Sight, seat: int) -> str:
        unknown = t.content.unknown_region(self.region, "RS-3")
        return unknown.message if unknown else ""

    def weigh(self, t: Sight, seat: int, question: Question, move: Move) -> Bearing:
        if isinstance(move, Fight | Support | PlayWeapon):
            side = move.ally if isinstance(move, Support) else seat
            side = t.value(state.SIDES)[seat] if isinstance(move, PlayWeapon) else side
            broken = _is_fought_for(t, self.region) and self.bars_side(t, side)
        else:
            broken = self.bars_move(t, seat, move)
        return Bearing.BREAKS if broken else Bearing.NONE

    def confirm(self, t: Sight, seat: int, move: Move, bearing: Bearing) -> Bearing:
        in_vain = isinstance(move, Support) and t.value(state.SIDES)[seat] == NOBODY
        return Bearing.NONE if in_vain else bearing

    def can_apply(self, t: Sight, seat: int, moves: Sequence[Move]) -> bool:
        if any(self.bars_move(t, seat, move) for move in moves):
            return True
        if _is_fought_for(t, self.region):
            return any(isinstance(move, Fight | PlayWeapon) for move in moves)
        is_declared = any(war.region == self.region for war in t.value(state.DECLARED))
        return JoinBattle() in moves and (is_declared or t.value(state.BATTLE) is None)

    def bars_side(self, t: Sight, side: int) -> bool:
        """Whether it is a breach to take this fighter's side in a battle for the region."""
        raise NotImplementedError

    def bars_move(self, t: Sight, seat: int, move: Move) -> bool:
        """Whether a move outside a battle is a breach."""
        raise NotImplementedError


class LeaveRegion(_AboutRegion, frozen=True):
    """A promise to put no piece in a region, declare no war there, and take no side there."""

    sayings = sayings.LEAVE_REGION
    phrases = ("stay out of {region}", "keep out of {region}", "leave {region} alone")

    def words(self, t: Sight) -> str:
        return f"stay out of {plain(self.region)}"

    def bars_side(self, t: Sight, side: int) -> bool:
        return True

    def bars_move(self, t: Sight, seat: int, move: Move) -> bool:
        if isinstance(move, MovePiece):
            return move.destination == self.region
        return isinstance(move, DeclareWar | BuySamurai | BuyShip) and move.region == self.region


class SpareRegion(_AboutRegion, frozen=True):
    """A promise to declare no war in a region, and to take no side there but its holder's."""

    sayings = sayings.SPARE_REGION
    phrases = ("make no attack on {region}", "not attack {region}", "spare {region}")

    def words(self, t: Sight) -> str:
        return f"make no attack on {plain(self.region)}"

    def bars_side(self, t: Sight, side: int) -> bool:
        return side != t.value(state.DEFENDER)

    def bars_move(self, t: Sight, seat: int, move: Move) -> bool:
        return move == DeclareWar(self.region) and t[state.CONTROL][self.region] != seat


class NoWeapons(Promise, frozen=True):
    """A promise to play no weapon."""

    sayings = sayings.NO_WEAPONS
    phrases = ("use no weapons", "play no weapons", "not use weapons", "not use any weapons")
    needs_a_move, scope, revision = False, "battle", revisions.MORE_PROMISES

    def words(self, t: Sight) -> str:
        return "use no weapons"

    def weigh(self, t: Sight, seat: int, question: Question, move: Move) -> Bearing:
        return Bearing.BREAKS if isinstance(move, PlayWeapon) else Bearing.NONE

    def can_apply(self, t: Sight, seat: int, moves: Sequence[Move]) -> bool:
        may_hold_one = t.size(state.WEAPONS, seat) > 0 or Pick("war") in moves
        return may_hold_one and any(isinstance(move, PlayWeapon) for move in moves)


class _AgainstClan(Promise, frozen=True):
    """The base of promises to act against a clan."""

    needs_a_move, hostile, revision = True, True, revisions.MORE_PROMISES
    seat_fields = ("clan",)
    clan: int

    def fault(self, t: Sight, seat: int) -> str:
        return _not_another(t, seat, self.clan, "go against")


class Assault(_AgainstClan, frozen=True):
    """A promise to fight for one of a clan's regions, in a war of one's own or another's."""

    sayings = sayings.ASSAULT
    phrases, scope = ("attack {clan}", "fight for a region of {clan}"), "round"

    def words(self, t: Sight) -> str:
        return f"fight for a region of {t.name(self.clan)}"

    def weigh(self, t: Sight, seat: int, question: Question, move: Move) -> Bearing:
        control = t[state.CONTROL]
        if isinstance(move, Pick):
            passes_up = move.mandate != "war" and self.clan in control.values()
        elif isinstance(move, DeclareWar):
            passes_up = control[move.region] != self.clan and self.clan in control.values()
        elif t.value(state.DEFENDER) != self.clan:
            passes_up = False
        elif isinstance(move, Fight):
            return Bearing.KEEPS
        else:
            passes_up = isinstance(move, StayOut | Withdraw | Support)
        return Bearing.MISSES if passes_up else Bearing.NONE

    def can_apply(self, t: Sight, seat: int, moves: Sequence[Move]) -> bool:
        if any(isinstance(move, DeclareWar) for move in moves):
            return True
        holders = [t[state.CONTROL][war.region] for war in t.value(state.DECLARED)]
        is_at_stake = self.clan in (t.value(state.DEFENDER), *holders)
        return Fight() in moves and (is_at_stake or t.value(state.BATTLE) is None)


class Opposition(_AgainstClan, frozen=True):
    """A promise to join a battle that a clan is in, and to choose the fight stance."""

    sayings = sayings.OPPOSITION
    phrases = ("fight {clan}", "fight against {clan}", "fight against {clan} in the battle")
    scope, each_battle = "battle", True

    def words(self, t: Sight) -> str:
        return f"fight against {t.name(self.clan)} in the battle"

    def weigh(self, t: Sight, seat: int, question: Question, move: Move) -> Bearing:
        return _meeting(t, seat, self.clan, move, Fight())

    def confirm(self, t: Sight, seat: int, move: Move, bearing: Bearing) -> Bearing:
        return bearing if self.clan in t.value(state.ENTRANTS) else Bearing.NONE

    def can_apply(self, t: Sight, seat: int, moves: Sequence[Move]) -> bool:
        return Fight() in moves and _may_meet(t, self.clan, moves)


class Victory(Outcome, frozen=True):
    """The outcome that a clan wins a battle, opposed or not."""

    sayings = sayings.VICTORY
    phrases = ("win the battle", "win")

    def words(self, t: Sight) -> str:
        return "win the battle"

    def happened(self, t: Sight, seat: int, fact: Fact) -> bool:
        return isinstance(fact, BattleWon) and fact.winner == seat


class Defeat(Outcome, frozen=True):
    """The outcome that a clan fights a battle and another wins it."""

    sayings = sayings.DEFEAT
    phrases = ("lose the battle", "lose")

    def words(self, t: Sight) -> str:
        return "lose the battle"

    def happened(self, t: Sight, seat: int, fact: Fact) -> bool:
        if not isinstance(fact, BattleWon) or fact.winner == seat:
            return False
        return any(force.seat == seat for force in fact.forces)


class Conquest(Outcome, frozen=True):
    """The outcome that a clan gains control of a region, by battle or by occupying it."""

    sayings = sayings.CONQUEST
    phrases = ("take {region}",)
    region: str

    def words(self, t: Sight) -> str:
        return f"take {plain(self.region)}"

    def fault(self, t: Sight, seat: int) -> str:
        unknown = t.content.unknown_region(self.region, "RS-3")
        return unknown.message if unknown else ""

    def happened(self, t: Sight, seat: int, fact: Fact) -> bool:
        return isinstance(fact, ControlTaken) and (fact.seat, fact.region) == (seat, self.region)
