"""The promises that clans make, and the outcomes that a condition can name (RS-24, D-6)."""

from kifu_domain.games.rising_sun import state
from kifu_domain.games.rising_sun.facts import BattleWon, ControlTaken
from kifu_domain.games.rising_sun.moves import DeclareWar, Fight, StayOut, Support, Withdraw
from kifu_domain.games.rising_sun.play.battle import join_order
from kifu_domain.games.rising_sun.state import NOBODY, Sight
from kifu_domain.kit import Bearing, Fact, Move, Outcome, Promise, Question, plain


def _not_another(t: Sight, seat: int, other: int, what: str) -> str:
    if other not in t.seats:
        return f"There is no seat {other}."
    return f"{t.name(seat)} cannot {what} itself." if other == seat else ""


class Withdrawal(Promise, frozen=True):
    """A promise to stay out of the battle, or else to choose the withdraw stance."""

    phrases = ("withdraw", "withdraw from the battle", "stay out", "stay out of the battle")
    needs_a_move, scope = True, "battle"

    def words(self, t: Sight) -> str:
        return "withdraw from the battle"

    def weigh(self, t: Sight, seat: int, question: Question, move: Move) -> Bearing:
        if isinstance(move, StayOut | Withdraw):
            return Bearing.KEEPS
        return Bearing.BREAKS if isinstance(move, Fight | Support) else Bearing.NONE

    def confirm(self, t: Sight, seat: int, move: Move, bearing: Bearing) -> Bearing:
        in_vain = isinstance(move, Support) and t.value(state.SIDES)[seat] == NOBODY
        return Bearing.KEEPS if in_vain else bearing  # it counts as withdrawing (RS-25)


class Backing(Promise, frozen=True):
    """A promise of support, which is kept only by joining and supporting the ally."""

    phrases, needs_a_move, scope = ("support {ally}",), True, "battle"
    seat_fields = ("ally",)
    ally: int

    def words(self, t: Sight) -> str:
        return f"support {t.name(self.ally)}"

    def fault(self, t: Sight, seat: int) -> str:
        return _not_another(t, seat, self.ally, "support")

    def weigh(self, t: Sight, seat: int, question: Question, move: Move) -> Bearing:
        if not isinstance(move, StayOut | Withdraw | Fight | Support):
            return Bearing.NONE
        if self.ally in t.value(state.ENTRANTS):
            return Bearing.KEEPS if move == Support(self.ally) else Bearing.BREAKS
        if isinstance(move, StayOut):
            order = join_order(t)
            if order.index(self.ally) > order.index(seat):  # the ally may yet join
                return Bearing.MISSES
        return Bearing.NONE


class Peace(Promise, frozen=True):
    """A promise neither to declare war on a clan's region nor to oppose it when it fights."""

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
        else:  # the other's stance is secret yet, so it is taken to fight
            opposes = isinstance(move, Fight | Support) and move != Support(self.clan)
            hostile = opposes and self.clan in t.value(state.ENTRANTS)
        return Bearing.BREAKS if hostile else Bearing.NONE

    def confirm(self, t: Sight, seat: int, move: Move, bearing: Bearing) -> Bearing:
        if not isinstance(move, Fight | Support):
            return bearing
        sides = t.value(state.SIDES)
        return bearing if sides[self.clan] == self.clan and sides[seat] != NOBODY else Bearing.NONE


class Victory(Outcome, frozen=True):
    """The outcome that a clan wins a battle, opposed or not."""

    phrases = ("win the battle", "win")

    def words(self, t: Sight) -> str:
        return "win the battle"

    def happened(self, t: Sight, seat: int, fact: Fact) -> bool:
        return isinstance(fact, BattleWon) and fact.winner == seat


class Defeat(Outcome, frozen=True):
    """The outcome that a clan fights a battle and another wins it."""

    phrases = ("lose the battle", "lose")

    def words(self, t: Sight) -> str:
        return "lose the battle"

    def happened(self, t: Sight, seat: int, fact: Fact) -> bool:
        if not isinstance(fact, BattleWon) or fact.winner == seat:
            return False
        return any(force.seat == seat for force in fact.forces)


class Conquest(Outcome, frozen=True):
    """The outcome that a clan gains control of a region, by battle or by occupying it."""

    phrases = ("take {region}",)
    region: str

    def words(self, t: Sight) -> str:
        return f"take {plain(self.region)}"

    def fault(self, t: Sight, seat: int) -> str:
        unknown = t.content.unknown_region(self.region, "RS-3")
        return unknown.message if unknown else ""

    def happened(self, t: Sight, seat: int, fact: Fact) -> bool:
        return isinstance(fact, ControlTaken) and (fact.seat, fact.region) == (seat, self.region)
